//! `tabwarden tools`: the reference page, written from the tools' schemas.

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use tabwarden_runtime::Tool;

use crate::{flow, local::with_session, options::Options, status::Status};

/// The arguments that the host adds, which the introduction explains once.
const HOST_ARGUMENTS: [&str; 2] = ["_browserToken", "force"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print only these tools
    #[arg(value_name = "TOOL")]
    names: Vec<String>,
    /// Print the names, descriptions and schemas as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    with_session(options, async |local| {
        let all = local.tools();
        let tools: Vec<_> = if args.names.is_empty() {
            all.iter().collect()
        } else {
            let named = args.names.iter().map(|name| flow::find_tool(name, &all));
            named.collect::<Result<_, _>>()?
        };
        let text = if args.json {
            let entry = |tool: &Tool| json!({ "name": tool.name, "plugin": tool.plugin, "description": tool.description, "inputSchema": tool.input_schema });
            let json = format!("{:#}\n", Value::from_iter(tools.into_iter().map(entry)));
            tabwarden_text::escaped_json(&json).into_owned()
        } else {
            let introduction = args
                .names
                .is_empty()
                .then(|| include_str!("tools.md").into());
            let sections = introduction
                .into_iter()
                .chain(tools.into_iter().map(section));
            sections.collect::<Vec<_>>().join("\n")
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(Status::Done)
    })
}

pub fn section(tool: &Tool) -> String {
    let mut text = format!(
        "## `{}`\n\n{}\n\nPlugin: `{}`.",
        tool.name, tool.description, tool.plugin
    );
    if !tool.positional.is_empty() {
        text += &format!(
            " In `tabwarden run`, bare words fill {}.",
            code_list(tool.positional.iter().map(String::as_str))
        );
    }
    let rows = rows(&tool.input_schema, "");
    if !rows.is_empty() {
        text += &format!(
            "\n\n| Argument | Type | Notes |\n|---|---|---|\n{}",
            rows.join("\n")
        );
    }
    text + "\n"
}

fn rows(object: &Map<String, Value>, prefix: &str) -> Vec<String> {
    let required = object.get("required").and_then(Value::as_array);
    let properties = object
        .get("properties")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    let mut lines = Vec::new();
    for (name, schema) in properties.filter(|(name, _)| !HOST_ARGUMENTS.contains(&name.as_str())) {
        let notes = [
            required
                .is_some_and(|names| names.contains(&json!(name)))
                .then(|| "Required.".to_owned()),
            schema["description"]
                .as_str()
                .map(|text| format!("{}.", text.trim_end_matches('.'))),
            schema
                .get("default")
                .map(|value| format!("Default: `{value}`.")),
        ];
        let notes = notes
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
            .replace('\n', " ")
            .replace('|', r"\|");
        lines.push(format!("| `{prefix}{name}` | {} | {notes} |", kind(schema)));
        for (inner, step) in [(schema, "."), (&schema["items"], "[].")] {
            lines.extend(
                inner
                    .as_object()
                    .into_iter()
                    .flat_map(|inner| rows(inner, &format!("{prefix}{name}{step}"))),
            );
        }
    }
    lines
}

fn kind(schema: &Value) -> String {
    match (schema["enum"].as_array(), schema["type"].as_str()) {
        (Some(choices), _) => code_list(choices.iter().filter_map(Value::as_str)),
        (None, Some("array")) => format!("array of {}", kind(&schema["items"])),
        (None, kind) => kind.unwrap_or("any value").into(),
    }
}

fn code_list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names
        .map(|name| format!("`{name}`"))
        .collect::<Vec<_>>()
        .join(", ")
}
