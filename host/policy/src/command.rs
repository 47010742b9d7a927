//! The commands that a policy names.

use std::time::Duration;

use crate::capabilities::Capability;
use crate::refusal::{Cause, Refusal, Rule};

/// One entry of `[commands]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    pub name: String,
    /// The program and its fixed arguments. Never empty.
    pub argv: Vec<String>,
    /// The names that a plugin may pass as `--name=value`.
    pub options: Vec<String>,
    pub timeout: Duration,
    pub(crate) with_keys: bool,
}

impl Command {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            argv: Vec::new(),
            options: Vec::new(),
            timeout: Duration::from_secs(600),
            with_keys: false,
        }
    }

    pub(crate) fn playwright() -> Self {
        Self {
            argv: ["npx", "--no", "playwright", "test"]
                .map(String::from)
                .into(),
            options: ["grep", "reporter"].map(String::from).into(),
            ..Self::new("playwright")
        }
    }

    /// The one argument `--name=value`, if the policy lists the name.
    pub fn option(&self, name: &str, value: &str) -> Result<String, Refusal> {
        if self.options.iter().any(|each| each == name) {
            return Ok(format!("--{name}={value}"));
        }
        let cause = Cause::UnknownOption {
            command: self.name.clone(),
            option: name.to_owned(),
        };
        Err(
            Refusal::black(Rule::CommandOptions(self.name.clone()), cause)
                .about(Capability::Command),
        )
    }
}
