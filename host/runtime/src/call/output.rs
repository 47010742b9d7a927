//! A plugin's blocks on their way to the client: masked, printable and within the limit.

use std::borrow::Cow;

use serde_json::{Value, json};
use tabwarden_policy::{Masker, Refusal};
use tabwarden_system::Placeholders;

use crate::sandbox::Block;
use crate::{Content, text};

const MAX_BLOCKS: usize = 64;
/// Text that is a little over the limit is cut. This much more is a fault.
const MAX_EXCESS_BYTES: usize = 256 << 10;
const MAX_IMAGE_BYTES: usize = 20 << 20;
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/webp"];

/// Checks that some blocks can be a result. The error is a clause about the plugin.
pub(super) fn check(blocks: &[Block], max_chars: usize) -> Result<(), String> {
    if blocks.len() > MAX_BLOCKS {
        return Err(format!(
            "its output has {} blocks, over the limit of {MAX_BLOCKS}",
            blocks.len()
        ));
    }
    let (mut text_bytes, mut image_bytes) = (0, 0);
    for block in blocks {
        match block {
            Block::Text(text) | Block::Json(text) => text_bytes += text.len(),
            Block::Image(image) if IMAGE_TYPES.contains(&image.mime_type.as_str()) => {
                image_bytes += image.data.len()
            }
            Block::Image(_) => {
                return Err(format!(
                    "its output has an image that is none of {}",
                    IMAGE_TYPES.join(", ")
                ));
            }
        }
    }
    if text_bytes > max_chars.saturating_mul(3).saturating_add(MAX_EXCESS_BYTES) {
        return Err(format!(
            "its output of {text_bytes} bytes is far over the limit of {max_chars} characters"
        ));
    }
    if image_bytes > MAX_IMAGE_BYTES {
        return Err(format!(
            "its output has images over the limit of {} MiB",
            MAX_IMAGE_BYTES >> 20
        ));
    }
    Ok(())
}

pub(super) fn clean(block: Block, masker: &Masker, placeholders: &Placeholders) -> Block {
    match block {
        Block::Text(text) => {
            let masked = mask_visible(&text, |text| masker.mask(text));
            Block::Text(placeholders.restore(text::printable(&masked).into(), false))
        }
        Block::Json(json) => {
            let masked = mask_visible(&json, |json| mask_json(json, masker));
            Block::Json(placeholders.restore(text::printable_json(&masked).into(), true))
        }
        image => image,
    }
}

/// Masking comes first, since a secret may itself hold a control character or an invisible one.
/// It is repeated if invisible characters were dropped, which can join the parts of a secret.
pub(crate) fn mask_visible(text: &str, mask: impl Fn(&str) -> Cow<'_, str>) -> String {
    let masked = mask(text);
    match text::without_invisible(&masked) {
        Cow::Owned(visible) => mask(&visible).into_owned(),
        Cow::Borrowed(_) => masked.into_owned(),
    }
}

pub(super) fn length(blocks: &[Block]) -> usize {
    let length = |block: &Block| match block {
        // Clients join blocks with a line break.
        Block::Text(text) | Block::Json(text) => text::length(text) + 1,
        Block::Image(_) => 0,
    };
    blocks.iter().map(length).sum()
}

/// Cuts the blocks to `room` characters, says so where it does, and ends them with the trailer.
pub(super) fn assemble(blocks: Vec<Block>, room: usize, trailer: String) -> Vec<Content> {
    let mut blocks = if length(&blocks) > room {
        cut(blocks, room)
    } else {
        blocks
    };
    match blocks.last_mut() {
        _ if trailer.is_empty() => {}
        Some(Block::Text(text)) if !text.trim().is_empty() => {
            *text = format!("{}\n{trailer}", text.trim_end_matches('\n'))
        }
        _ => blocks.push(Block::Text(trailer)),
    }
    let content = |block| match block {
        // Some providers reject an empty block.
        Block::Text(text) | Block::Json(text) => (!text.is_empty()).then_some(Content::Text(text)),
        Block::Image(image) => Some(Content::Image {
            mime_type: image.mime_type,
            data: image.data,
        }),
    };
    blocks.into_iter().filter_map(content).collect()
}

/// The refusal's JSON. If it is too long, its steps give way first, and its advice never does.
pub(super) fn refusal(
    refusal: &Refusal,
    tool: &str,
    steps: &[String],
    masker: &Masker,
    room: usize,
) -> String {
    let mut shown = masker.mask(&refusal.reason()).into_owned();
    let steps: Vec<_> = steps.iter().map(|step| masker.mask(step)).collect();
    let mut listed = steps.len();
    loop {
        let rest =
            (listed < steps.len()).then(|| format!("and {} more", steps.len() - listed).into());
        let result: Vec<_> = steps[..listed].iter().cloned().chain(rest).collect();
        let json = refusal
            .to_json(
                tool,
                if result.is_empty() {
                    Value::Null
                } else {
                    json!(result)
                },
                &shown,
            )
            .to_string();
        let json = text::printable_json(&json);
        let (excess, reason) = (
            text::length(&json).saturating_sub(room),
            text::length(&shown),
        );
        match excess {
            1.. if listed > 0 => listed -= 1,
            1.. if reason > 40 => shown = text::line(&shown, reason.saturating_sub(excess).max(40)),
            _ => return json.into(),
        }
    }
}

fn cut(blocks: Vec<Block>, room: usize) -> Vec<Block> {
    const NOTICE_CHARS: usize = 100;
    let whole = length(&blocks);
    let mut left = room.saturating_sub(NOTICE_CHARS);
    let mut kept = Vec::new();
    for block in blocks {
        let size = length(std::slice::from_ref(&block));
        match block {
            block if size <= left => kept.push(block),
            _ if left == 0 => {}
            Block::Text(text) => kept.push(Block::Text(text::start(&text, left - 1).into())),
            Block::Json(json) => kept.extend(start_as_json(&json, left - 1).map(Block::Json)),
            Block::Image(_) => {}
        }
        left = left.saturating_sub(size);
    }
    kept.push(Block::Text(format!(
        "[Cut: the tool returned {whole} characters, which is over --max-chars. Ask it for less.]"
    )));
    kept
}

/// Half a document would not parse.
fn start_as_json(json: &str, room: usize) -> Option<String> {
    let mut chars = room;
    while chars > 0 {
        let wrapped = json!({"truncated": true, "start": text::start(json, chars)}).to_string();
        match text::length(&wrapped).saturating_sub(room) {
            0 => return Some(wrapped),
            excess => chars = chars.saturating_sub(excess.div_ceil(2)),
        }
    }
    None
}

/// A secret may look like a number, and masking its text would break the document.
fn mask_json<'a>(json: &'a str, masker: &Masker) -> Cow<'a, str> {
    fn walk(value: Value, masker: &Masker) -> Value {
        match value {
            Value::Array(items) => items.into_iter().map(|item| walk(item, masker)).collect(),
            Value::Object(fields) => fields
                .into_iter()
                .map(|(key, value)| (masker.mask(&key).into_owned(), walk(value, masker)))
                .collect(),
            Value::String(text) => masker.mask(&text).into(),
            other => match masker.mask(&other.to_string()) {
                Cow::Owned(masked) => masked.into(),
                Cow::Borrowed(_) => other,
            },
        }
    }
    match masker.mask(json) {
        Cow::Owned(masked) if serde_json::from_str::<Value>(&masked).is_err() => {
            serde_json::from_str(json)
                .map_or(masked, |value| walk(value, masker).to_string())
                .into()
        }
        masked => masked,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn texts(content: Vec<Content>) -> Vec<String> {
        let text = |content| match content {
            Content::Text(text) => text,
            Content::Image { .. } => unreachable!(),
        };
        content.into_iter().map(text).collect()
    }

    #[test]
    fn the_trailer_joins_text_and_never_json() {
        let assemble = |block| texts(assemble(vec![block], 100, "Console: clean".into()));
        assert_eq!(
            assemble(Block::Text("Done\n".into())),
            ["Done\nConsole: clean"]
        );
        assert_eq!(assemble(Block::Json("{}".into())), ["{}", "Console: clean"]);
    }

    #[test]
    fn a_secret_that_is_a_number_leaves_json_valid() {
        let mut masker = Masker::default();
        masker.learn("4111111111111111");
        assert_eq!(
            mask_json(r#"{"card":4111111111111111,"n":1}"#, &masker),
            r#"{"card":"[password]","n":1}"#
        );
    }

    #[test]
    fn a_long_refusal_gives_up_steps_and_keeps_its_advice() {
        let refused = Refusal::unaudited(&"disk full");
        let steps = vec!["click button \"Next\"".to_owned(); 100];
        let json = refusal(&refused, "click", &steps, &Masker::default(), 500);
        assert!(json.len() <= 500);
        let json: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json["message"], refused.message());
        let result = json["result"].as_array().unwrap();
        assert_eq!(
            result[result.len() - 1],
            format!("and {} more", 101 - result.len())
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_result_fits_and_a_cut_is_said(parts in prop::collection::vec((any::<bool>(), r#"(\PC|"){1,300}"#), 1..5), room in 150usize..900) {
            let block = |(is_json, text): &(bool, String)| match is_json {
                true => Block::Json(json!({"a": text}).to_string()),
                false => Block::Text(format!("a{text}")),
            };
            let blocks: Vec<_> = parts.iter().map(block).collect();
            let is_over = length(&blocks) > room;
            let texts = texts(assemble(blocks, room, String::new()));
            prop_assert!(text::length(&texts.join("\n")) <= room);
            prop_assert_eq!(texts.last().unwrap().starts_with("[Cut:"), is_over);
            for json in texts.iter().filter(|text| text.starts_with('{')) {
                prop_assert!(serde_json::from_str::<Value>(json).is_ok());
            }
        }
    }
}
