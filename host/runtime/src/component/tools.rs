//! The tools and hooks that `describe` lists, as they are stored in a custom section.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use tabwarden_policy::Capability;

use super::ComponentError;
use super::declared::{capabilities, check_words};
use super::hooks::{self, HookSpec, StoredHook};
use crate::sandbox::{Described, DescribedHook};
use crate::{schema, text};

pub(super) const SECTION: &str = "tabwarden:tools";
pub(super) const VERSION: u64 = 1;
pub(super) const MAX_TOOLS: usize = 64;
const MAX_SCHEMA_BYTES: usize = 32 * 1024;

/// One tool, as its plugin describes it.
#[derive(Debug, Clone, PartialEq)]
pub struct ToolSpec {
    pub name: String,
    pub description: String,
    pub input_schema: Map<String, Value>,
    /// The arguments that bare words fill, in order.
    pub positional: Vec<String>,
    /// The capabilities without which it cannot work.
    pub needs: Vec<Capability>,
    /// The capabilities that some calls use.
    pub may_use: Vec<Capability>,
}

#[derive(Serialize, Deserialize)]
struct Section {
    version: u64,
    tools: Vec<Stored>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hooks: Vec<StoredHook>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stored {
    name: String,
    description: String,
    input_schema: Value,
    positional: Vec<String>,
    needs: Vec<String>,
    may_use: Vec<String>,
}

/// Checks what `describe` returned and gives the section's content.
pub(super) fn encode(
    described: Vec<Described>,
    hooks: Vec<DescribedHook>,
) -> Result<Vec<u8>, ComponentError> {
    let mut tools = Vec::new();
    for tool in described {
        let input_schema = serde_json::from_str(&tool.input_schema)
            .map_err(|error| invalid(&tool.name, format!("its schema is not JSON ({error})")))?;
        tools.push(Stored {
            name: tool.name,
            description: tool.description,
            input_schema,
            positional: tool.positional,
            needs: tool.needs,
            may_use: tool.may_use,
        });
    }
    let bytes = serde_json::to_vec(&Section {
        version: VERSION,
        tools,
        hooks: hooks.into_iter().map(StoredHook::from).collect(),
    })
    .map_err(damaged)?;
    decode(&bytes)?;
    Ok(bytes)
}

/// Anyone can write a section, so it is checked in full each time that it is read.
pub(super) fn decode(bytes: &[u8]) -> Result<(Vec<ToolSpec>, Vec<HookSpec>), ComponentError> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let Header { version } = serde_json::from_slice(bytes).map_err(damaged)?;
    if version > VERSION {
        return Err(ComponentError::NewerTools(version, VERSION));
    }

    let Section { tools, hooks, .. } = serde_json::from_slice(bytes).map_err(damaged)?;
    if tools.len() > MAX_TOOLS || (tools.is_empty() && hooks.is_empty()) {
        return Err(ComponentError::ToolCount(tools.len(), MAX_TOOLS));
    }
    let mut specs: Vec<ToolSpec> = Vec::new();
    for tool in tools {
        let name = tool.name.clone();
        if specs.iter().any(|spec| spec.name == name) {
            return Err(invalid(
                &name,
                "the plugin has two tools of that name".into(),
            ));
        }
        specs.push(check(tool).map_err(|problem| invalid(&name, problem))?);
    }
    Ok((specs, hooks::check(hooks)?))
}

fn check(tool: Stored) -> Result<ToolSpec, String> {
    check_words(&tool.name, &tool.description)?;
    if tool.input_schema.to_string().len() > MAX_SCHEMA_BYTES {
        return Err(format!("its schema is over {MAX_SCHEMA_BYTES} bytes"));
    }
    let input_schema = schema::validate(tool.input_schema)?;

    let mut positional = tool.positional;
    if positional.is_empty() {
        positional = schema::required(&input_schema).map(str::to_owned).collect();
    }
    if let Some(name) = positional
        .iter()
        .find(|name| schema::property(&input_schema, name).is_none())
    {
        return Err(format!(
            "its positional argument {name:?} is not in its schema"
        ));
    }
    Ok(ToolSpec {
        name: tool.name,
        description: text::printable(&tool.description).into_owned(),
        input_schema,
        positional,
        needs: capabilities(&tool.needs)?,
        may_use: capabilities(&tool.may_use)?,
    })
}

fn invalid(tool: &str, problem: String) -> ComponentError {
    ComponentError::InvalidTool {
        tool: text::line(tool, 80),
        problem: text::line(&problem, 400),
    }
}

fn damaged(error: serde_json::Error) -> ComponentError {
    ComponentError::Damaged(text::line(&format!("its list of tools: {error}"), 200))
}
