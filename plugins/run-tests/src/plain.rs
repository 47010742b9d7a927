//! Makes a terminal's text fit for a model.

/// A text's lines with no colours, blank lines or drawn boxes.
pub fn lines(text: &str) -> Vec<String> {
    let boxed = |line: &str| line.starts_with(['╔', '║', '╚']);
    text.lines()
        .map(line)
        .filter(|line| !line.is_empty() && !boxed(line))
        .collect()
}

/// One line, with no escape sequence or other control character.
pub fn line(text: &str) -> String {
    const MAX_LINE_CHARS: usize = 400;
    let mut out = String::new();
    let mut rest = text.chars().peekable();
    while let Some(c) = rest.next() {
        if c == '\u{1b}' && rest.next_if_eq(&'[').is_some() {
            rest.find(|c| ('@'..='~').contains(c));
        } else {
            out.push(if c.is_control() { ' ' } else { c });
        }
    }
    match out.trim_end().char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}…", &out[..end]),
        None => out.trim_end().into(),
    }
}

/// The host writes the workspace as `.`, which a relative path does not need.
pub fn path(text: &str) -> String {
    line(text.trim_start_matches("./").trim_start_matches(".\\"))
}

/// Indented, so that no line of a test's output reads as a line of the summary.
pub fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  {line}")).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn colours_and_boxes_go() {
        let text = "Expected: \u{1b}[32m2\u{1b}[39m\n\n╔══╗\n║ x ║\n╚══╝";
        assert_eq!(lines(text), ["Expected: 2"]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_line_never_holds_a_control_character(text in "[\u{1b}\\[0;mé\r\n\u{9b}]{0,600}") {
            prop_assert!(!line(&text).contains(char::is_control));
        }
    }
}
