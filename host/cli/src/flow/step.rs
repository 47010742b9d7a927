//! A line as a call of one of the tools.

use serde_json::{Map, Value};
use tabwarden_runtime::Tool;

use super::{Error, Line, bind, parse};

pub struct Step {
    pub tool: String,
    pub arguments: Map<String, Value>,
}

impl Step {
    /// A blank line or a comment returns `None`.
    pub fn read(text: &str, tools: &[Tool]) -> Result<Option<Self>, Error> {
        parse(text)?.map(|line| Self::of(line, tools)).transpose()
    }

    pub fn of(line: Line, tools: &[Tool]) -> Result<Self, Error> {
        let tool = find_tool(&line.tool, tools)?;
        Ok(Self {
            arguments: bind(&line, &tool.input_schema, &tool.positional)?,
            tool: line.tool,
        })
    }

    /// Forces the call, unless its line says otherwise.
    pub fn force(&mut self) {
        self.arguments.entry("force").or_insert(true.into());
    }
}

pub fn find_tool<'a>(name: &str, tools: &'a [Tool]) -> Result<&'a Tool, Error> {
    tools.iter().find(|tool| tool.name == name).ok_or_else(|| {
        let nearest = tabwarden_text::closest(name, tools.iter().map(|tool| tool.name.as_str()));
        Error::NoSuchTool {
            tool: name.into(),
            hint: (nearest.map(|name| format!("Did you mean `{name}`? "))).unwrap_or_default(),
        }
    })
}
