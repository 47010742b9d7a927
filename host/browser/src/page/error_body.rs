//! Adds the start of a failed request's body to the line about it.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::{Captures, Regex};
use tabwarden_cdp::network::StreamResourceContentParams;
use tabwarden_text::line;
use tokio::time::{Instant, sleep_until, timeout};

use super::pages::Pages;
use crate::events::{Bodies, Body};
use crate::notes::{Line, Rank};
use crate::view::Unrestricted;

const MAX_CHARS: usize = 300;
/// An error page can have this much style ahead of its first word.
const MAX_HTML_BYTES: usize = 256 << 10;
/// For a body to follow its headers.
const ARRIVAL: Duration = Duration::from_secs(1);
/// A body that the page does not read never ends, so a pause this long counts as its end.
const PAUSE: Duration = Duration::from_millis(60);
const TIMEOUT: Duration = Duration::from_secs(3);

/// What a page does not show, then the tags that part no words, then every other tag.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let unseen = ["script", "style", "svg", "template", "noscript"]
        .map(|name| format!(r"<{name}\b.*?(?:</{name}\s*>|$)"))
        .join("|");
    let inline = r"(</?(?:a|b|code|em|i|span|strong)\b[^>]*>)";
    Regex::new(&format!(
        "(?is)<!--.*?(?:-->|$)|{unseen}|{inline}|<[a-z!?/][^>]*>?"
    ))
    .expect("the expression is valid")
});
static ENTITY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("&(#?[0-9a-zA-Z]{1,8});").expect("the expression is valid"));

pub struct Failure {
    pub line: Line,
    pub bodies: Bodies,
    pub status_text: String,
    pub is_html: bool,
}

/// The call's result waits for it. A page with an open dialog answers nothing, so there the body
/// comes in the result that follows the dialog.
pub fn add(pages: &Arc<Pages>, failure: Failure) {
    let own = Arc::clone(pages);
    let reading = tokio::spawn(async move { read(&own, failure).await });
    let own = Arc::clone(pages);
    pages.clean_up(async move {
        let is_blocked = own.until(|state| state.blocker(state.current?).map(drop));
        tokio::select! {
            _ = timeout(TIMEOUT, reading) => {}
            () = is_blocked => {}
        }
    });
}

async fn read(pages: &Pages, failure: Failure) -> Option<()> {
    let masked = masked_body(pages, &failure.bodies).await?;
    let text = match failure.is_html && masked.trim_start().starts_with('<') {
        // Markup may have split a secret.
        true => pages.masker.mask(&text_of(&masked)),
        false => masked,
    };
    let text = line(&text, MAX_CHARS);
    if !text.is_empty() && !text.eq_ignore_ascii_case(&failure.status_text) {
        let detail = (pages.masker).text(failure.bodies.sites.clone(), &text, usize::MAX);
        let mut state = pages.lock();
        // Nothing of a closed session may be kept.
        state.tabs.first()?;
        state.notes.add_detail(Rank::Request, &failure.line, detail);
    }
    Some(())
}

async fn masked_body(pages: &Pages, bodies: &Bodies) -> Option<String> {
    let deadline = Instant::now() + ARRIVAL;
    // A page that leaves because of the status takes the body along, so it is read early too.
    wait_for_pause(pages, &bodies.id, Duration::ZERO, deadline).await;
    let early = masked_so_far(pages, bodies).await;
    wait_for_pause(pages, &bodies.id, PAUSE, deadline).await;
    masked_so_far(pages, bodies).await.or(early)
}

/// None if it is binary or gone.
async fn masked_so_far(pages: &Pages, bodies: &Bodies) -> Option<String> {
    // The first answers for a response that has not ended, as one that the page never reads does not.
    let open = (bodies.link).call(StreamResourceContentParams::new(bodies.id.clone()));
    let bytes = (open.await.ok()).and_then(|it| BASE64_STANDARD.decode(it.buffered_data).ok());
    if let Some(bytes) = bytes.filter(|bytes| !bytes.is_empty()) {
        return (!bytes.contains(&0)).then(|| pages.masker.mask(&String::from_utf8_lossy(&bytes)));
    }
    match bodies.of_response(&Unrestricted).await? {
        Body::Text(text) => Some(text),
        Body::Binary(_) => None,
    }
}

/// Ends when the request does, or `pause` after a part of its body.
async fn wait_for_pause(pages: &Pages, id: &str, pause: Duration, deadline: Instant) {
    loop {
        let changed = pages.next_change();
        let until = pages.lock().requests.get(id).map(|it| match it.parts {
            0 => deadline,
            _ => deadline.min(it.last_part + pause),
        });
        let Some(until) = until.filter(|until| *until > Instant::now()) else {
            return;
        };
        tokio::select! {
            () = changed => {}
            () = sleep_until(until) => {}
        }
    }
}

/// The words of a page. Most repeat their title as a heading, which is said once.
fn text_of(html: &str) -> String {
    let html = &html[..html.floor_char_boundary(MAX_HTML_BYTES)];
    let gap = |tag: &Captures<'_>| if tag.get(1).is_some() { "" } else { "\n" };
    let text = MARKUP.replace_all(html, gap);
    let text = ENTITY.replace_all(&text, |entity: &Captures<'_>| {
        character(&entity[1]).map_or_else(|| entity[0].to_owned(), String::from)
    });
    let mut lines = Vec::from_iter(text.lines().map(str::trim).filter(|it| !it.is_empty()));
    if lines.len() > 1 && lines[0] == lines[1] {
        lines.remove(0);
    }
    lines.join(" ")
}

fn character(entity: &str) -> Option<char> {
    Some(match entity {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" | "lsquo" | "rsquo" => '\'',
        "nbsp" => ' ',
        _ => {
            let number = entity.strip_prefix('#')?;
            let code = match number.strip_prefix(['x', 'X']) {
                Some(hex) => u32::from_str_radix(hex, 16),
                None => number.parse(),
            };
            char::from_u32(code.ok()?)?
        }
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_error_page_becomes_its_words() {
        let html = "<!doctype html><title>Oops</title><style>a>b{}</style><!-- <p>no --><h1>Oops</h1>\
            <p>No <b>us</b>er &#39;a&#x27; &amp; &what; 1 < 2<script>cut(";
        assert_eq!(text_of(html), "Oops No user 'a' & &what; 1 < 2");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_text_is_one_line_and_no_longer(html in "(<|>|</|<p|<style|<!--|&#|&lt;|;|x|9|é| |\n){0,30}") {
            let text = text_of(&html);
            prop_assert!(text.len() <= html.len() && !text.contains('\n'));
        }
    }
}
