//! Reads a JavaScript plugin's tools from its doc comments.
//!
//! Comments are gone by the time the code runs, so this happens at build time.
//! Each `export function` at the start of a line is a tool.

mod schema;

use serde::Serialize;
use serde_json::{Value, json};

/// One exported function, as the JavaScript SDK's `component.js` takes it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    function: String,
    name: String,
    description: String,
    schema: Value,
    pub needs: Vec<String>,
    pub may_use: Vec<String>,
}

#[derive(Debug)]
pub struct Fault {
    /// From 1.
    pub line: usize,
    pub problem: String,
}

pub fn tools(source: &str) -> Result<Vec<Tool>, Fault> {
    let lines: Vec<_> = source.lines().collect();
    let mut tools = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(declaration) = line.strip_prefix("export ") {
            tools.push(tool(declaration, &lines[..index]).map_err(|problem| Fault {
                line: index + 1,
                problem,
            })?);
        }
    }
    if tools.is_empty() {
        let problem = "There is no tool. Start a line with `export function`.".into();
        return Err(Fault { line: 1, problem });
    }
    Ok(tools)
}

fn tool(declaration: &str, above: &[&str]) -> Result<Tool, String> {
    if declaration.starts_with("async ") {
        return Err(
            "A tool cannot be async. Remove `async` and `await`: each function of the SDK \
                    returns when its work is done."
                .into(),
        );
    }
    let (function, parameters) = declaration
        .strip_prefix("function ")
        .and_then(|rest| rest.split_once('('))
        .ok_or(
            "Every export of this file is a tool, written `export function name(…)`. Move other \
             exports to another module.",
        )?;
    let function = function.trim();
    let comment = comment_above(above).unwrap_or_default();
    let mut sections = comment.split("\n@").map(one_line);
    let mut tool = Tool {
        function: function.into(),
        name: snake_case(function),
        description: sections.next().unwrap_or_default(),
        schema: json!({ "type": "object", "properties": {} }),
        needs: Vec::new(),
        may_use: Vec::new(),
    };
    if tool.description.is_empty() {
        return Err(format!(
            "{function} needs a /** doc comment */. It is the description that the model reads."
        ));
    }
    let mut documented = false;
    for section in sections {
        let (tag, text) = section.split_once(' ').unwrap_or((&section, ""));
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        match tag {
            "needs" => tool.needs.extend(words.map(Into::into)),
            "mayUse" => tool.may_use.extend(words.map(Into::into)),
            "param" => {
                documented = true;
                schema::add_parameter(&mut tool.schema, text)
                    .map_err(|problem| format!("In `@param {text}` of {function}: {problem}"))?;
            }
            // JSDoc has many tags of its own, so only a near miss of ours is an error.
            "need" | "mayuse" | "may_use" | "may-use" => {
                return Err(format!("Write @needs or @mayUse, not @{tag}."));
            }
            _ => {}
        }
    }
    if !documented && !parameters.trim_start().starts_with(')') {
        return Err(format!(
            "{function} takes arguments, so describe each: `@param {{object}} args`, then \
             `@param {{string}} args.name What it means.`"
        ));
    }
    Ok(tool)
}

/// The doc comment that ends on the last line that is not blank, with a line
/// break before each of its lines.
fn comment_above(lines: &[&str]) -> Option<String> {
    let end = lines.iter().rposition(|line| !line.trim().is_empty())?;
    let start = lines[..=end]
        .iter()
        .rposition(|line| line.trim_start().starts_with("/*"))?;
    let whole = lines[start..=end].join("\n");
    let inside = whole.trim().strip_prefix("/**")?.strip_suffix("*/")?;
    let bare = |line: &str| format!("\n{}", line.trim().trim_start_matches('*').trim());
    // JSDoc lets a tag follow text on one line.
    let text: String = inside.lines().map(bare).collect();
    let tags = ["@needs ", "@mayUse ", "@param ", "@returns "];
    Some(tags.iter().fold(text, |text, tag| {
        text.replace(&format!(" {tag}"), &format!("\n{tag}"))
    }))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `exportCSVFile` becomes `export_csv_file`.
fn snake_case(function: &str) -> String {
    let letters: Vec<_> = function.chars().collect();
    let mut name = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| letters[before]);
        let ends_acronym = letters.get(index + 1).is_some_and(char::is_ascii_lowercase);
        if letter.is_ascii_uppercase()
            && before.is_some_and(|c| c != '_' && (!c.is_ascii_uppercase() || ends_acronym))
        {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase());
    }
    name
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_documented_function_is_a_tool() {
        let source = "/** Not a tool. */\nfunction helper() {}\n\n/**\n * Saves a\r\n * table.\n \
            * @needs page-read, files\n * @mayUse input\n * @param {object} args\n \
            * @param {string} args.path - Where\n *   to.\n * @returns {string}\n */\n\
            export function exportCSVFile({ path }) {}";
        let expected = json!([{
            "function": "exportCSVFile",
            "name": "export_csv_file",
            "description": "Saves a table.",
            "schema": {
                "type": "object",
                "properties": { "path": { "type": "string", "description": "Where to." } },
                "required": ["path"],
            },
            "needs": ["page-read", "files"],
            "mayUse": ["input"],
        }]);
        assert_eq!(json!(tools(source).unwrap()), expected);
    }

    #[test]
    fn a_comment_may_take_one_line() {
        let found = tools("/** Mails a@b. @needs console */\nexport function f() {}").unwrap();
        assert_eq!(found[0].description, "Mails a@b.");
        assert_eq!(found[0].needs, ["console"]);
    }

    #[test]
    fn each_mistake_gets_its_line_and_its_fix() {
        for (second_line, fix) in [
            ("export async function f() {}", "cannot be async"),
            ("export const f = () => 1;", "export function name"),
            ("export function f(args) {}", "@param {object} args"),
        ] {
            let fault = tools(&format!("/** Does. */\n{second_line}")).unwrap_err();
            assert_eq!(fault.line, 2);
            assert!(fault.problem.contains(fix), "{}", fault.problem);
        }
        for above in ["/** Far. */\nlet a;", "/** Far. */\n/* Near. */", ""] {
            let fault = tools(&format!("{above}\nexport function f() {{}}")).unwrap_err();
            assert!(fault.problem.contains("doc comment"), "{above}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_comment_gives_an_object_schema_or_a_fault(
            tags in r"( \* @param \{(object|string|é|'a'|\[\]|[|(){}<>]|Array<){1,4}\} \[?args(\.[aé]|\[\]){0,3}=?\]? ?é?\n){0,4}",
        ) {
            let source = format!("/** Does.\n{tags} */\nexport function f() {{}}");
            match tools(&source) {
                Ok(found) => prop_assert_eq!(&found[0].schema["type"], "object"),
                Err(fault) => prop_assert_eq!(fault.line, source.lines().count()),
            }
        }
    }
}
