//! Reads a JavaScript plugin's tools and hooks, by running the SDK's `jsdoc/tools.js` on its source.

use std::path::Path;

use heck::ToSnakeCase;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{command, output};
use crate::{Error, Language, Project, files};

/// One exported function, as the SDK's `component.js` takes it.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    function: String,
    #[serde(skip_deserializing)]
    name: String,
    description: String,
    schema: Value,
    pub needs: Vec<String>,
    pub may_use: Vec<String>,
}

/// A function with a `@hook` tag.
#[derive(Debug, Serialize, Deserialize)]
pub struct Hook {
    function: String,
    #[serde(skip_deserializing)]
    name: String,
    description: String,
    pub event: String,
    pub needs: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct Exports {
    pub tools: Vec<Tool>,
    pub hooks: Vec<Hook>,
}

/// What `readTools` returns.
#[derive(Deserialize)]
#[serde(untagged)]
enum Parsed {
    Exports(Exports),
    Mistake { error: Mistake },
}

#[derive(Deserialize)]
struct Mistake {
    line: usize,
    problem: String,
}

pub fn exports(node: &Path, project: &Project) -> Result<Exports, Error> {
    let path = project.folder.join(Language::JavaScript.entry());
    let source = json!(tabwarden_text::decode(&files::read(&path)?).text);
    let script = project.generated().join("build/tools.mjs");
    let code = format!(
        "import {{ readTools }} from '../sdk/jsdoc/tools.js';
console.log(JSON.stringify(readTools({source})));
"
    );
    files::refresh(&script, &code)?;
    let printed = output(command(node, &project.folder).arg(&script))?;
    match serde_json::from_str(&printed).map_err(|error| Error::bad_file(&script, error))? {
        Parsed::Exports(mut exports) => {
            for tool in &mut exports.tools {
                tool.name = tool_name(&tool.function);
            }
            for hook in &mut exports.hooks {
                hook.name = tool_name(&hook.function);
            }
            Ok(exports)
        }
        Parsed::Mistake { error } => Err(Error::BadSource {
            path,
            line: error.line,
            problem: error.problem,
        }),
    }
}

/// `exportCSVFile` becomes `export_csv_file`. Unlike in heck, every underscore stays and a
/// capital after a digit always starts a word, because tools' names must not change.
fn tool_name(function: &str) -> String {
    let mut spaced = String::new();
    for letter in function.chars() {
        if letter.is_ascii_uppercase() && spaced.ends_with(|c: char| c.is_ascii_digit()) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let parts: Vec<_> = spaced.split('_').map(str::to_snake_case).collect();
    parts.join("_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_name_becomes_snake_case() {
        for (function, name) in [
            ("exportCSVFile", "export_csv_file"),
            ("readMP3ID", "read_mp3_id"),
            ("_my__tool_2", "_my__tool_2"),
        ] {
            assert_eq!(tool_name(function), name);
        }
    }
}
