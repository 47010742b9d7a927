//! The commands that a policy names.

use std::time::Duration;

use crate::refusal::quoted;
use crate::{Capability, Policy, Refusal, Zone};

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
        let (command, name) = (&self.name, quoted(name));
        Err(refuse(
            format!("commands.{command}.options"),
            format!("The command {command} takes no option {name} from a plugin."),
            format!(
                "An operator can add {name} to `options` under [commands.{command}] in the policy."
            ),
        ))
    }
}

impl Policy {
    /// The command of that name. Running it takes a `Permit<cap::Command>` as well.
    pub fn command(&self, name: &str) -> Result<&Command, Refusal> {
        match self.commands.get(name) {
            Some(command) if self.keyed && !command.with_keys => Err(off_with_keys(name)),
            Some(command) => Ok(command),
            None => {
                let name = quoted(name);
                Err(refuse(
                    "commands".into(),
                    format!("The policy names no command {name}."),
                    format!(
                        "An operator can add these lines to the policy:\n[commands.{name}]\nargv = [\"program\", \"argument\"]"
                    ),
                ))
            }
        }
    }

    /// Why no command at all can run, on a server with keys.
    pub(crate) fn commands_off(&self) -> Option<Refusal> {
        (self.keyed && !self.commands.values().any(|each| each.with_keys))
            .then(|| off_with_keys("NAME"))
    }
}

fn off_with_keys(name: &str) -> Refusal {
    refuse(
        format!("commands.{name}.with_keys"),
        "The command capability is off on a server with keys, since a command runs as the server's user.".into(),
        format!("An operator can set with_keys = true under [commands.{name}] in this key's policy."),
    )
}

fn refuse(rule: String, reason: String, how_to_run: String) -> Refusal {
    Refusal {
        capability: Some(Capability::Command),
        ..Refusal::new(Zone::Black, rule, reason, how_to_run)
    }
}
