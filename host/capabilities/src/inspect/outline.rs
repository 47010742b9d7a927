//! Finds a rule in a style sheet's text, where the browser does not say where it is.

use super::cascade::Position;

/// Each block is compared with all those around it.
const MAX_DEPTH: usize = 100;
const CONDITIONS: [&str; 3] = ["@media", "@supports", "@container"];

pub struct Block<'a> {
    pub position: Position,
    first_property: &'a str,
}

/// Where the rule at `position` in `text` is in one of the texts that this was made from, with that
/// one's index. None unless they have as many rules like it as `text` does.
pub fn trace(
    text: &str,
    position: Position,
    path: &[String],
    originals: &[&str],
) -> Option<(usize, Position)> {
    let made = find(text, path);
    let own = made.iter().rfind(|block| block.position <= position)?;
    let written = originals.iter().enumerate().flat_map(|(index, original)| {
        let blocks = find(original, path).into_iter();
        blocks.map(move |block| (index, block))
    });
    let written: Vec<_> = written.collect();
    let is_like = |block: &Block| block.first_property == own.first_property;
    let twins: Vec<_> = made.iter().filter(|block| is_like(block)).collect();
    let sources: Vec<_> = written.iter().filter(|(_, block)| is_like(block)).collect();
    let nth = twins.iter().position(|it| it.position == own.position)?;
    (twins.len() == sources.len()).then(|| (sources[nth].0, sources[nth].1.position))
}

/// Each block that has this path of selectors, from the outermost on. Conditions
/// count only if the path has one.
pub fn find<'a>(text: &'a str, path: &[String]) -> Vec<Block<'a>> {
    let wanted: Vec<String> = path.iter().map(|head| comparable(head)).collect();
    let has_conditions = wanted.iter().any(|head| head.starts_with('@'));
    let counts = |head: &str| {
        !head.starts_with('@') || has_conditions && CONDITIONS.iter().any(|it| head.starts_with(it))
    };
    let (mut found, mut open, mut head) = (Vec::new(), Vec::<String>::new(), String::new());
    let (mut start, mut parentheses) = (None, 0_usize);
    for (at, position, c, is_literal) in characters(text) {
        match c {
            _ if is_literal => {}
            '(' => parentheses += 1,
            ')' => parentheses = parentheses.saturating_sub(1),
            '{' | '}' | ';' if parentheses == 0 => {
                if c == '}' {
                    open.pop();
                } else if c == '{' {
                    let own = comparable(&head);
                    let is_last = wanted.last() == Some(&own);
                    open.push(own);
                    if is_last
                        && open.len() <= MAX_DEPTH
                        && open.iter().filter(|it| counts(it)).eq(&wanted)
                    {
                        let body = text[at + 1..].split([':', '{', '}']).next();
                        let first_property = body.and_then(|it| it.split_whitespace().last());
                        found.extend(start.map(|position| Block {
                            position,
                            first_property: first_property.unwrap_or_default(),
                        }));
                    }
                }
                head.clear();
                start = None;
                continue;
            }
            _ => {}
        }
        if !c.is_whitespace() {
            start.get_or_insert(position);
            head.push(c);
        }
    }
    found
}

/// Less what the browser changes as it writes a selector or a condition out.
fn comparable(head: &str) -> String {
    let kept = head
        .chars()
        .filter(|c| !c.is_whitespace() && !"&\"'".contains(*c));
    kept.collect::<String>().to_lowercase().replace("::", ":")
}

/// Those outside comments, each with its offset and whether it is escaped or in a string.
fn characters(text: &str) -> impl Iterator<Item = (usize, Position, char, bool)> {
    let (mut line, mut column) = (0, 0);
    let (mut quote, mut is_escaped, mut comment_end) = (None, false, 0);
    text.char_indices().filter_map(move |(at, c)| {
        let position = (line, column);
        (line, column) = match c {
            '\n' => (line + 1, 0),
            _ => (line, column + c.len_utf16() as u32),
        };
        let is_literal = is_escaped || quote.is_some();
        if at >= comment_end && !is_literal && text[at..].starts_with("/*") {
            comment_end = (text[at + 2..].find("*/")).map_or(text.len(), |end| at + end + 4);
        }
        if at < comment_end {
            return None;
        }
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' | '\'' if quote.is_none() => quote = Some(c),
            _ if quote == Some(c) || c == '\n' => quote = None,
            _ => {}
        }
        Some((at, position, c, is_literal))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn lines(text: &str, path: &[&str]) -> Vec<u32> {
        let path: Vec<_> = path.iter().map(|&head| head.to_owned()).collect();
        find(text, &path)
            .into_iter()
            .map(|it| it.position.0)
            .collect()
    }

    #[test]
    fn a_rule_is_found_by_what_is_around_it() {
        let text = "a { b { top: 0 } }\n@layer x { @media (min-width:1px) {\n a { top: 0 } } }";
        assert_eq!(lines(text, &["a", "& b"]), [0]);
        assert_eq!(lines(text, &["@media (min-width: 1px)", "a"]), [2]);
        assert_eq!(lines(text, &["a"]), [0, 2]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn comments_and_strings_hold_no_rules(inner in "[a{};()'é ]{0,20}") {
            let text = format!("/*{inner}*/ b {{ content: \"{inner}\" }}\na {{}}");
            prop_assert_eq!(lines(&text, &["a"]), [1]);
        }

        #[test]
        fn any_text_is_read(text in "[a{};()'\"\\\\/*é\n]{0,30}") {
            prop_assert!(lines(&text, &["a"]).is_sorted());
        }
    }
}
