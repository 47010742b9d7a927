//! `console`: the session's messages and uncaught exceptions.

mod log;

use tabwarden_access::{Intent, Permit, cap};

pub use self::log::ConsoleLog;
use self::log::Entry;
use crate::bindings::wit::console as wit;
use crate::imports::{Imports, Reply};

/// The errors that no result has shown yet.
#[derive(Default)]
pub struct ConsoleErrors {
    /// Each once, with its count.
    pub listed: Vec<wit::Message>,
    /// How many more were logged.
    pub more: u64,
    /// Whether the call has read errors or warnings itself, old ones included.
    pub follows_listing: bool,
}

impl wit::Host for Imports {
    async fn messages(&mut self) -> Reply<wit::Log> {
        self.import(|access| async move {
            let permit = access.authorize::<cap::Console>(Intent::default()).await?;
            permit.mark_used();
            let (entries, dropped) = permit.state::<ConsoleLog>().recent();
            let messages = shown(&entries, &permit);
            let is_problem =
                |message: &wit::Message| matches!(&*message.level, "error" | "warning");
            if messages.iter().any(is_problem) {
                permit.state::<ConsoleLog>().mark_listed();
            }
            Ok(wit::Log { messages, dropped })
        })
        .await
    }

    async fn clear(&mut self) -> Reply<()> {
        self.import(|access| async move {
            let permit = access.authorize::<cap::Console>(Intent::default()).await?;
            permit.state::<ConsoleLog>().clear();
            Ok(())
        })
        .await
    }
}

/// With `take`, they count as shown from now on.
pub fn unreported_errors(permit: &Permit<cap::Console>, take: bool) -> ConsoleErrors {
    let unreported = permit.state::<ConsoleLog>().unreported(take);
    let is_shown = |entry: &&Entry| entry.message.text.read(permit).is_some();
    let counts = unreported.overflow.iter().filter(is_shown);
    ConsoleErrors {
        more: counts.map(|entry| u64::from(entry.count)).sum(),
        listed: shown(&unreported.listed, permit),
        follows_listing: permit.state::<ConsoleLog>().is_listed(take),
    }
}

fn shown(entries: &[Entry], permit: &Permit<cap::Console>) -> Vec<wit::Message> {
    let read = |Entry { message, count }: &Entry| {
        Some(wit::Message {
            level: message.level.into(),
            text: message.text.read(permit)?.into(),
            source: message.source.read(permit)?.into(),
            line: message.line,
            count: *count,
        })
    };
    entries.iter().filter_map(read).collect()
}
