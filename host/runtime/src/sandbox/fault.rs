//! Why the sandbox ended a guest. Unlike an import's error, the guest cannot handle it.

use std::time::Duration;

use tabwarden_capabilities::ImportFault;
use wasmtime::Trap;

use super::guest::{MAX_LOG_BYTES, MAX_LOG_LINES, MAX_TRANSFER_BYTES};
use crate::text;

/// Each message is a clause that follows the plugin's name.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it ran past its time limit of {} s", .0.as_secs_f32())]
    Deadline(Duration),
    #[error("it asked for more than its memory limit of {} MiB", .0 >> 20)]
    Memory(usize),
    #[error("it overflowed its stack, most likely by endless recursion")]
    Stack,
    #[error(transparent)]
    Import(ImportFault),
    #[error("it logged more than {MAX_LOG_LINES} lines or {} KiB, the limit for one call", MAX_LOG_BYTES >> 10)]
    Logs,
    #[error("its output was over the limit of {} MiB", MAX_TRANSFER_BYTES >> 20)]
    Output,
    #[error("it crashed ({0})")]
    Crash(String),
}

impl Fault {
    /// `printed` is what the guest wrote to its standard streams, where a
    /// language's runtime explains a crash.
    pub(super) fn of(error: &wasmtime::Error, printed: &str) -> Self {
        if let Some(fault) = error.downcast_ref::<Self>() {
            return fault.clone();
        }
        if let Some(fault) = error.downcast_ref::<ImportFault>() {
            return Self::Import(fault.clone());
        }
        let cause = match error.downcast_ref::<Trap>() {
            Some(Trap::StackOverflow) => return Self::Stack,
            Some(trap) => trap.to_string(),
            None => text::line(&format!("{error:#}"), 300),
        };
        // wasmtime does not export the types of these errors, so their text is read, here alone.
        if cause.contains("fuel allocated for hostcalls") {
            return Self::Output;
        }
        if cause.contains("beyond capacity") || printed.len() >= MAX_LOG_BYTES {
            return Self::Logs;
        }
        match &printed[printed.ceil_char_boundary(printed.len().saturating_sub(800))..] {
            "" => Self::Crash(cause),
            last => Self::Crash(format!(
                "{cause}; it last printed: {}",
                text::line(last, 800)
            )),
        }
    }

    /// What to do about it.
    pub fn advice(&self) -> &'static str {
        match self {
            Self::Deadline(_) => {
                "If the work needs longer, raise `seconds` under [limits] in the policy."
            }
            Self::Memory(_) => {
                "If the work needs more, raise `memory_mib` under [limits] in the policy."
            }
            _ => "This is a fault in the plugin: report it to its author.",
        }
    }
}
