//! Splits a line into words.
//!
//! A shell's rules would strip the quotes from `input[name="q"]` and split `[1, 2]`. Here a quote
//! delimits a value only at its start, and brackets keep what is inside them as it is.

use super::Error;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub tool: String,
    pub words: Vec<Word>,
}

/// `VALUE` or `NAME=VALUE`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub name: Option<String>,
    pub value: String,
    pub quoted: bool,
}

impl Line {
    /// A line whose words a shell has split and unquoted, so each value is taken as it is.
    pub fn of_arguments(tool: &str, arguments: &[String]) -> Self {
        let word = |argument: &String| {
            let (name, value) = split_name(argument);
            Word {
                name,
                value: value.into(),
                // The flag itself is not among the arguments, so this one came after `--`.
                quoted: argument == "--force",
            }
        };
        Self {
            tool: tool.into(),
            words: arguments.iter().map(word).collect(),
        }
    }
}

/// Reads one line. A blank one or a comment returns `None`.
pub fn parse(line: &str) -> Result<Option<Line>, Error> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    if line.contains("\u{1b}[") {
        return Err(Error::ColourCodes);
    }
    let (tool, mut rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start();
        // `#main` is a selector, so a comment after a call needs a space after its sign.
        if rest.is_empty() || rest == "#" || rest.starts_with("# ") {
            return Ok(Some(Line {
                tool: tool.into(),
                words,
            }));
        }
        words.push(word(&mut rest)?);
    }
}

fn word(rest: &mut &str) -> Result<Word, Error> {
    let name;
    (name, *rest) = split_name(rest);
    let quotes = rest
        .chars()
        .next()
        .and_then(|open| Some((open, closing_quote(open)?)));
    let value = match quotes {
        Some((open, close)) => quoted(rest, open, close)?,
        None => bare(rest)?,
    };
    Ok(Word {
        name,
        value,
        quoted: quotes.is_some(),
    })
}

fn split_name(text: &str) -> (Option<String>, &str) {
    match text.split_once('=') {
        Some((name, value)) if is_name(name) => (Some(name.into()), value),
        _ => (None, text),
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
}

/// Curly quotes count, because word processors and chat programs put them in.
fn closing_quote(open: char) -> Option<char> {
    match open {
        '"' | '\'' => Some(open),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

fn quoted(rest: &mut &str, open: char, close: char) -> Result<String, Error> {
    let mut letters = rest[open.len_utf8()..].chars();
    let mut value = String::new();
    let mut next = || letters.next().ok_or(Error::Unclosed(open));
    loop {
        match next()? {
            letter if letter == close => break,
            '\\' if open == '"' => match next()? {
                'n' => value.push('\n'),
                't' => value.push('\t'),
                letter @ ('"' | '\\') => value.push(letter),
                // CSS and regular expressions have escapes of their own.
                letter => value.extend(['\\', letter]),
            },
            letter => value.push(letter),
        }
    }
    *rest = letters.as_str();
    if rest.starts_with(|letter: char| !letter.is_whitespace()) {
        return Err(Error::Glued(close));
    }
    Ok(value)
}

fn bare(rest: &mut &str) -> Result<String, Error> {
    let mut open = Vec::new();
    let mut end = rest.len();
    let mut letters = rest.char_indices();
    while let Some((index, letter)) = letters.next() {
        match (open.last(), letter) {
            (None, _) if letter.is_whitespace() => {
                end = index;
                break;
            }
            (Some('"' | '\''), '\\') => _ = letters.next(),
            (Some(&quote @ ('"' | '\'')), _) if letter == quote => _ = open.pop(),
            (Some('"' | '\''), _) => {}
            (Some(_), '"' | '\'') | (_, '(' | '[' | '{') => open.push(letter),
            (_, ')' | ']' | '}') => _ = open.pop(),
            _ => {}
        }
    }
    if let Some(&unclosed) = open.last() {
        return Err(Error::Unclosed(unclosed));
    }
    let (value, after) = rest.split_at(end);
    *rest = after;
    Ok(value.into())
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn values(line: &str) -> Vec<String> {
        parse(line)
            .unwrap()
            .unwrap()
            .words
            .into_iter()
            .map(|word| word.value)
            .collect()
    }

    #[test]
    fn selectors_json_and_urls_need_no_quotes() {
        assert_eq!(
            values(r#"t css=input[name="a ]"] args=[1, {"b": 2}] http://x/?a=b #main Don't # why"#),
            [
                r#"input[name="a ]"]"#,
                r#"[1, {"b": 2}]"#,
                "http://x/?a=b",
                "#main",
                "Don't"
            ]
        );
    }

    #[test]
    fn every_kind_of_quote_holds_spaces() {
        assert_eq!(
            values(r#"t a="x \"y\"\n" 'C:\new folder' “p q” b="" c="#),
            ["x \"y\"\n", r"C:\new folder", "p q", "", ""]
        );
    }

    #[test]
    fn each_slip_is_named() {
        assert_eq!(parse(r#"t a="b"#), Err(Error::Unclosed('"')));
        assert_eq!(parse("\u{1b}[32mt\u{1b}[0m"), Err(Error::ColourCodes));
        assert_eq!(parse("t a=[1, 2"), Err(Error::Unclosed('[')));
        assert_eq!(parse(r#"t a="b"c"#), Err(Error::Glued('"')));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_survives_quoting(text in any::<String>()) {
            prop_assume!(!text.contains("\u{1b}["));
            let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
            prop_assert_eq!(values(&format!("t value=\"{escaped}\" z")), [text, "z".into()]);
        }

        #[test]
        fn a_shell_argument_is_taken_as_it_is(text in any::<String>()) {
            let words = Line::of_arguments("t", &[format!("value={text}")]).words;
            prop_assert_eq!(words, [Word { name: Some("value".into()), value: text, quoted: false }]);
        }

        #[test]
        fn a_line_is_a_call_or_an_error(rest in r#"[a=é"'“”\\\[\]{}() #]{0,24}"#) {
            if let Ok(line) = parse(&format!("t {rest}")) {
                prop_assert_eq!(line.unwrap().tool, "t");
            }
        }

        #[test]
        fn any_text_is_a_line_or_an_error(text in any::<Vec<char>>()) {
            let text = String::from_iter(text);
            prop_assert!(parse(&text).ok().flatten().is_none_or(|line| line.words.len() <= text.len()));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        /// Recursion would overflow the stack, and work that grows with the square would take hours.
        #[test]
        fn a_huge_line_is_a_call_or_an_error(unit in r#"[a=é"'“\\\[\]{}() #]{1,3}"#) {
            if let Ok(line) = parse(&format!("t {}", unit.repeat(100_000))) {
                prop_assert_eq!(line.unwrap().tool, "t");
            }
        }
    }
}
