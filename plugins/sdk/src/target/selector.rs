//! What a selector string may mean.

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Selector {
    Ref(String),
    Css(String),
    Text {
        text: String,
        exact: bool,
    },
    /// It has no prefix, so the page decides.
    Bare(String),
}

pub(super) fn parse(selector: &str) -> Result<Selector> {
    let selector = selector.trim();
    let (parsed, body) = if let Some(css) = selector.strip_prefix("css=") {
        (Selector::Css(css.to_owned()), css)
    } else if let Some(text) = selector.strip_prefix("text=") {
        // As in Playwright, quotes ask for the whole text.
        let quoted = ['"', '\'']
            .into_iter()
            .find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
        let text = quoted.unwrap_or(text);
        (
            Selector::Text {
                text: text.to_owned(),
                exact: quoted.is_some(),
            },
            text,
        )
    } else if let Some(reference) = as_ref(selector).filter(|&reference| reference != selector) {
        (Selector::Ref(reference.to_owned()), reference)
    } else {
        (Selector::Bare(selector.to_owned()), selector)
    };
    if body.trim().is_empty() {
        return Err(Error::invalid(
            "The selector is empty. Give a ref, CSS or visible text.",
        ));
    }
    Ok(parsed)
}

/// The ref in `e7`, `ref=e7`, `[ref=e7]` or `@e7`.
pub(super) fn as_ref(text: &str) -> Option<&str> {
    let text = text.trim();
    let bare = text
        .strip_prefix("[ref=")
        .and_then(|rest| rest.strip_suffix(']'));
    let bare = bare
        .or(text.strip_prefix("ref="))
        .or(text.strip_prefix('@'))
        .unwrap_or(text);
    let digits = bare.strip_prefix('e')?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(bare)
}

/// A `ref` argument, less the brackets or the prefix that it may have been copied with.
pub fn bare_ref(text: &str) -> &str {
    as_ref(text).unwrap_or(text)
}

/// Whether a string that is not valid CSS was surely meant as CSS, so that waiting for it as text is pointless.
pub(super) fn resembles_css(text: &str) -> bool {
    let is_unclosed = text.matches('[').count() > text.matches(']').count();
    is_unclosed
        || text.starts_with("//")
        || [":has-text(", ":contains(", ">>", "##", "::"]
            .iter()
            .any(|sign| text.contains(sign))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{config, hostile_text};

    #[test]
    fn a_prefix_says_which_reading_is_meant() {
        assert_eq!(parse("css=menu"), Ok(Selector::Css("menu".into())));
        assert_eq!(
            parse("text=Menu"),
            Ok(Selector::Text {
                text: "Menu".into(),
                exact: false
            })
        );
        assert_eq!(
            parse("text=\"Menu\""),
            Ok(Selector::Text {
                text: "Menu".into(),
                exact: true
            })
        );
        assert_eq!(parse("[ref=e12]"), Ok(Selector::Ref("e12".into())));
        assert_eq!(parse("e12"), Ok(Selector::Bare("e12".into())));
        assert!(parse("css= ").is_err());
    }

    proptest! {
        #![proptest_config(config())]

        #[test]
        fn any_text_can_be_asked_for_exactly(text in hostile_text()) {
            let expected = Selector::Text { text: text.clone(), exact: true };
            prop_assert_eq!(parse(&format!("text=\"{text}\"")).ok(), (!text.trim().is_empty()).then_some(expected));
        }

        #[test]
        fn only_a_ref_reads_as_one(text in "[\\[\\]@=ref0-9 ]{0,10}") {
            prop_assert!(as_ref(&text).is_none_or(|reference| reference[1..].parse::<u64>().is_ok() && text.contains(reference)));
        }
    }
}
