//! Stacks, as the browser reports them and as V8 prints them.

use serde::Deserialize;

use super::console::CallFrame;

/// The name that the script which wraps `fetch` has in stacks.
pub const WRAPPER_URL: &str = "tabwarden";
const MAX_FRAMES: usize = 40;
const MAX_URL_BYTES: usize = 600;
const MAX_NAME_BYTES: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StackTrace {
    pub call_frames: Vec<Location>,
}

/// Both numbers are from 0.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Location {
    pub function_name: String,
    pub script_id: Option<String>,
    pub url: String,
    pub line_number: Option<i64>,
    pub column_number: i64,
}

impl StackTrace {
    pub fn frames(&self) -> Vec<CallFrame> {
        let frames = self.call_frames.iter().filter_map(Location::frame);
        frames.take(MAX_FRAMES).collect()
    }
}

impl Location {
    /// None for a wrapper of ours.
    pub fn frame(&self) -> Option<CallFrame> {
        let within = |text: &str, max| if text.len() <= max { text } else { "" }.to_owned();
        (self.url != WRAPPER_URL).then_some(())?;
        Some(CallFrame {
            function: within(&self.function_name, MAX_NAME_BYTES),
            url: within(&self.url, MAX_URL_BYTES),
            script: self.script_id.clone(),
            line: self.line_number?.try_into().ok()?,
            column: self.column_number.try_into().ok()?,
        })
    }
}

/// Takes the lines of a stack out of a text. One in which no line has a place is left alone.
pub fn split_stack(text: &str) -> (String, Vec<CallFrame>) {
    let lines = text.lines().filter_map(stack_line);
    let frames: Vec<_> = lines.filter_map(printed_frame).take(MAX_FRAMES).collect();
    if frames.is_empty() {
        return (text.to_owned(), frames);
    }
    let rest = text.lines().filter(|line| stack_line(line).is_none());
    (
        rest.collect::<Vec<_>>().join("\n").trim_end().into(),
        frames,
    )
}

fn stack_line(line: &str) -> Option<&str> {
    line.strip_prefix(' ')?.trim().strip_prefix("at ")
}

/// `name (URL:LINE:COLUMN)`, or the place alone. A URL may have brackets of its own.
fn printed_frame(line: &str) -> Option<CallFrame> {
    let (is_async, line) = (line.strip_prefix("async ")).map_or((false, line), |rest| (true, rest));
    let named = (line.strip_suffix(')')).and_then(|line| line.split_once(" ("));
    let (name, place) = named.unwrap_or(("", line));
    let mut fields = place.rsplitn(3, ':');
    let mut number = || fields.next()?.parse::<i64>().ok()?.checked_sub(1);
    let (column_number, line_number) = (number()?, number());
    let url = fields.next()?;
    (!url.starts_with("eval at ") && url != "<anonymous>").then_some(())?;
    let location = Location {
        function_name: format!("{}{name}", if is_async { "async " } else { "" }),
        script_id: None,
        url: url.into(),
        line_number,
        column_number,
    };
    location.frame()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_printed_frame_is_read_back(
            name in "([a-zA-Z.]{1,12})?",
            url in r"(http://a:80|webpack-internal://)/[a-z()./?=:]{1,30}",
            line in 0..100_000u32,
            column in 0..100_000u32,
        ) {
            let place = format!("{url}:{}:{}", line + 1, column + 1);
            let printed = if name.is_empty() { place } else { format!("{name} ({place})") };
            let (text, frames) = split_stack(&format!("Oops\n    at div\n    at {printed}\nMore"));
            prop_assert_eq!(text, "Oops\nMore");
            prop_assert_eq!(frames, [CallFrame { function: name, url, script: None, line, column }]);
        }

        #[test]
        fn a_text_with_no_frame_is_unchanged(text in r"( {0,4}(at )?[a-zé(): 0-9-]{0,12}\n?){0,6}") {
            let (rest, frames) = split_stack(&text);
            prop_assert!(!frames.is_empty() || rest == text);
        }
    }
}
