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
    /// `text=` and then what may be Playwright's syntax, such as `>>`. The page decides.
    TextOrChain(String),
    /// It has no prefix, so the page decides.
    Bare(String),
}

pub(super) fn parse(selector: &str) -> Result<Selector> {
    let selector = selector.trim();
    let (parsed, body) = if let Some(css) = selector.strip_prefix("css=") {
        (Selector::Css(css.to_owned()), css)
    } else if let Some(text) = selector
        .strip_prefix("text=")
        .filter(|text| may_go_on(text))
    {
        (Selector::TextOrChain(text.to_owned()), text)
    } else if let Some(text) = selector.strip_prefix("text=") {
        let (text, exact) = unquoted(text);
        let whole = text.to_owned();
        (Selector::Text { text: whole, exact }, text)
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

/// Whether what follows `text=` can also be read as a chain, a regular expression or a text with a flag.
fn may_go_on(text: &str) -> bool {
    let is_between =
        |text: &str, mark| text.len() > 1 && text.starts_with(mark) && text.ends_with(mark);
    let unflagged = text.trim_end_matches(['i', 's']);
    text.contains(">>")
        || is_between(unflagged, '/')
        || unflagged != text && (is_between(unflagged, '"') || is_between(unflagged, '\''))
}

/// The text that `text=` asks for, and whether it is the whole. As in Playwright, quotes ask for that.
pub(super) fn unquoted(text: &str) -> (&str, bool) {
    let quoted = ['"', '\'']
        .into_iter()
        .find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
    (quoted.unwrap_or(text), quoted.is_some())
}

/// The ref in `e7`, `ref=e7`, `aria-ref=e7`, `[ref=e7]` or `@e7`.
pub(super) fn as_ref(text: &str) -> Option<&str> {
    let text = text.trim();
    let bare = text
        .strip_prefix("[ref=")
        .and_then(|rest| rest.strip_suffix(']'));
    let bare = bare
        .or(text.strip_prefix("ref="))
        .or(text.strip_prefix("aria-ref="))
        .or(text.strip_prefix('@'))
        .unwrap_or(text);
    let digits = bare.strip_prefix('e')?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(bare)
}

/// A `ref` argument, less the brackets or the prefix that it may have been copied with.
pub fn bare_ref(text: &str) -> &str {
    as_ref(text).unwrap_or(text)
}

/// Whether a string that is not a valid selector was surely meant as one, so that waiting for it as text is pointless.
pub(super) fn resembles_css(text: &str) -> bool {
    const STARTS: &str = "// (// ./ /html xpath= role= nth= internal: _react= _vue= getBy get_by_ locator( frameLocator( frame_locator( page.";
    const SIGNS: &str = ">> ## :: :visible :hidden :first :last";
    let is_unclosed = text.matches('[').count() > text.matches(']').count();
    let calls_pseudo_class = text.split(':').skip(1).any(|rest| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '-');
        after.len() < rest.len() && after.starts_with('(')
    });
    let text = text.strip_prefix("await ").unwrap_or(text);
    is_unclosed
        || calls_pseudo_class
        || STARTS.split(' ').any(|start| text.starts_with(start))
        || SIGNS.split(' ').any(|sign| text.contains(sign))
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
            let asked = parse(&format!("text=\"{text}\"")).ok().map(|parsed| match parsed {
                Selector::TextOrChain(written) => Selector::Text { text: unquoted(&written).0.into(), exact: unquoted(&written).1 },
                parsed => parsed,
            });
            let expected = Selector::Text { text: text.clone(), exact: true };
            prop_assert_eq!(asked, (!text.trim().is_empty()).then_some(expected));
        }

        #[test]
        fn only_a_ref_reads_as_one(text in "[\\[\\]@=ref0-9 ]{0,10}") {
            prop_assert!(as_ref(&text).is_none_or(|reference| reference[1..].parse::<u64>().is_ok() && text.contains(reference)));
        }

        #[test]
        fn any_text_is_a_selector_or_empty(text in r#"(css=|text=|ref=|\[ref=|await |>>|[\]\[@e1"'/is:( é😀]){0,8}"#) {
            prop_assert!(parse(&text).is_ok() || text.trim().len() <= "text=\"\"".len() + text.matches(' ').count());
            prop_assert!(text.contains(bare_ref(&text)));
            prop_assert!(!resembles_css(&text) || !text.is_empty());
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 6, ..config() })]

        /// Work that grows with the square would take minutes.
        #[test]
        fn a_huge_text_is_a_selector(start in "(text=|css=)?", unit in r#"[:a(\["/is>é]{1,3}"#) {
            let text = start + &unit.repeat(100_000);
            prop_assert!(parse(&text).is_ok());
            prop_assert!(resembles_css(&text) || !text.contains('['));
        }
    }
}
