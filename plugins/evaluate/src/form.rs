//! Telling the forms of a script apart, by asking what parses. Nothing is run to find out.
//!
//! Every wrapping starts on the script's first line, so line numbers stay the caller's.

use tabwarden_sdk::page_eval::Exception;
use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::{Result, text};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Function,
    /// An expression that would be misread as a statement, such as `{ a: 1 }`.
    Expression,
    Statements,
    /// With a top-level `return`.
    Body,
}

/// The source to run, or the script's syntax error.
pub fn source(
    script: &str,
    args: &[Value],
    has_element: bool,
    mut syntax_error: impl FnMut(&str) -> Result<Option<Exception>>,
) -> Result<Result<String, Exception>> {
    let args = literal(args);
    let mut errors = Vec::new();
    for (form, text) in readings(script) {
        let source = wrap(form, text, &args, has_element);
        match syntax_error(&source)? {
            None => return Ok(Ok(source)),
            Some(error) => errors.push((form, error)),
        }
    }
    // The reading that got furthest is the one that was meant, and a body allows the most.
    let best = errors
        .into_iter()
        .max_by_key(|(form, error)| (error.line, *form == Form::Function, *form == Form::Body));
    Ok(Err(best.map_or_else(
        || Exception {
            message: String::new(),
            line: 0,
        },
        |(_, error)| error,
    )))
}

/// The forms that the script may have, likeliest first, each with the text to wrap.
fn readings(script: &str) -> Vec<(Form, &str)> {
    let expression = without_ending(script);
    let code = skip_comments(expression);
    let mut readings = Vec::new();
    if is_function(code) {
        readings.push((Form::Function, expression));
    } else if code.starts_with('{') {
        readings.push((Form::Expression, expression));
    }
    readings.extend([(Form::Statements, script), (Form::Body, script)]);
    if starts_with_word(code, "function") || starts_with_word(code, "async") {
        readings.push((Form::Expression, expression));
    }
    readings
}

/// Blocks keep `const` and `let` from clashing with the page's, or with the last call's.
fn wrap(form: Form, script: &str, args: &str, has_element: bool) -> String {
    let first = if has_element { "element, " } else { "" };
    match form {
        Form::Function => format!("{{ const args = {args}; ({script}\n)({first}...args) }}"),
        Form::Expression => format!("{{ const args = {args}; ({script}\n) }}"),
        Form::Statements => format!("{{ const args = {args}; {{ {script}\n}} }}"),
        Form::Body => format!("(async (args) => {{ {{ {script}\n}} }})({args})"),
    }
}

/// JSON is JavaScript, but for `__proto__`, which is a plain key only in brackets.
fn literal(args: &[Value]) -> String {
    let json = text::inert_json(&Value::from(args).to_string());
    json.replace(r#"{"__proto__":"#, r#"{["__proto__"]:"#)
        .replace(r#","__proto__":"#, r#",["__proto__"]:"#)
}

/// Whether the code looks like one function literal. Whether it parses as one is asked later.
fn is_function(code: &str) -> bool {
    let rest = if starts_with_word(code, "async") {
        skip_comments(&code["async".len()..])
    } else {
        code
    };
    if starts_with_word(rest, "function") {
        // What follows the body would be a call, or a further statement.
        let body = rest
            .find('(')
            .and_then(|at| after_brackets(&rest[at..]))
            .map(skip_comments);
        return body
            .and_then(after_brackets)
            .map_or(rest.ends_with('}'), is_ending);
    }
    let Some(inside) = rest.strip_prefix('(') else {
        return skip_comments(rest.trim_start_matches(is_word_character)).starts_with("=>");
    };
    after_brackets(rest).is_some_and(|after| {
        let is_parenthesized = || {
            rest.len() == code.len()
                && is_ending(after)
                && code.len() - inside.trim_start_matches('(').len() < 8
        };
        skip_comments(after).starts_with("=>")
            || is_parenthesized()
                && is_function(skip_comments(
                    inside[..inside.len() - after.len() - 1].trim_end(),
                ))
    })
}

fn is_ending(code: &str) -> bool {
    skip_comments(skip_comments(code).trim_start_matches(';')).is_empty()
}

/// The script less a final semicolon, and the comment after that.
fn without_ending(script: &str) -> &str {
    let last = script.rfind(';').filter(|&at| is_ending(&script[at..]));
    last.map_or(script, |at| &script[..at])
        .trim_end_matches(|c: char| c == ';' || c.is_whitespace())
}

/// What follows the bracket that closes the first one. Strings, comments and regular expressions are skipped.
fn after_brackets(mut code: &str) -> Option<&str> {
    let (mut depth, mut last) = (0_usize, ' ');
    loop {
        code = skip_comments(code);
        let c = code.chars().next()?;
        code = &code[c.len_utf8()..];
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            '"' | '\'' | '`' => code = after_literal(code, c)?,
            '/' if "(,=:[!&|?{;>".contains(last) => code = after_literal(code, c)?,
            _ if starts_with_word(code, "eturn") && c == 'r' => {
                (code, last) = (&code["eturn".len()..], ';');
                continue;
            }
            _ => {}
        }
        if depth == 0 {
            return Some(code);
        }
        last = c;
    }
}

fn after_literal(code: &str, end: char) -> Option<&str> {
    let (mut chars, mut in_class) = (code.chars(), false);
    loop {
        match chars.next()? {
            '\\' => drop(chars.next()),
            c @ ('[' | ']') if end == '/' => in_class = c == '[',
            c if c == end && !in_class => return Some(chars.as_str()),
            _ => {}
        }
    }
}

fn skip_comments(mut code: &str) -> &str {
    loop {
        code = code.trim_start();
        code = match code.get(..2) {
            Some("//") => code.split_once('\n').map_or("", |(_, rest)| rest),
            Some("/*") => code[2..].split_once("*/").map_or("", |(_, rest)| rest),
            _ => return code,
        };
    }
}

fn starts_with_word(code: &str, word: &str) -> bool {
    code.strip_prefix(word)
        .is_some_and(|rest| !rest.starts_with(is_word_character))
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use tabwarden_sdk::json;

    use super::*;

    fn first_form(script: &str) -> Form {
        readings(script)[0].0
    }

    #[test]
    fn a_function_literal_is_called() {
        let scripts = [
            "(t) => document.title === t",
            "async x => x;",
            "// sum\n(a = ')', b) /* ) */ => a + b; // done",
            "function () { return /[}]/.test('}') }",
            "async function named({ a }) { return `}` };",
            "(() => 1)",
        ];
        for script in scripts {
            assert_eq!(first_form(script), Form::Function, "{script}");
        }
    }

    #[test]
    fn what_only_starts_like_a_function_is_not_called() {
        let scripts = [
            "(() => () => 1)()",
            "(function () {})()",
            "function t() { return 1 }; t()",
            "function t() { return 1 }\n[1].map(t)",
            "functional",
            "window.close",
            "(a) + (b)",
        ];
        for script in scripts {
            assert_eq!(first_form(script), Form::Statements, "{script}");
        }
    }

    #[test]
    fn a_proto_key_stays_a_key() {
        assert_eq!(
            literal(&[json!({ "__proto__": 1, "a": ",\"__proto__\":" })]),
            r#"[{["__proto__"]:1,"a":",\"__proto__\":"}]"#
        );
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_wrapping_moves_a_line(script in "(function|async|return|=>|é|[(){}\\[\\]'`/*;\\\\\n a]){0,14}") {
            for (form, text) in readings(&script) {
                let source = wrap(form, text, "[]", true);
                prop_assert!(script.starts_with(text) && source.lines().next().unwrap().contains(text.lines().next().unwrap_or_default()));
            }
        }
    }
}
