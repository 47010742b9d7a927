//! Which of `[commands]` may run.

use crate::capabilities::Capability;
use crate::command::Command;
use crate::config::Config;
use crate::refusal::{Cause, Refusal, Rule};

pub(super) fn find<'a>(config: &'a Config, name: &str) -> Result<&'a Command, Refusal> {
    match config.commands.get(name) {
        Some(command) if config.keyed && !command.with_keys => Err(off_with_keys(name)),
        Some(command) => Ok(command),
        None => Err(
            Refusal::black(Rule::Commands, Cause::UnknownCommand(name.into()))
                .about(Capability::Command),
        ),
    }
}

/// Refuses if no command at all can run, on a server with keys.
pub(super) fn check_any(config: &Config) -> Result<(), Refusal> {
    if config.keyed && !config.commands.values().any(|each| each.with_keys) {
        return Err(off_with_keys("NAME"));
    }
    Ok(())
}

fn off_with_keys(name: &str) -> Refusal {
    Refusal::black(
        Rule::CommandWithKeys(name.into()),
        Cause::CommandOffWithKeys(name.into()),
    )
    .about(Capability::Command)
}
