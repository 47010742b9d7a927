//! `console`: the session's messages and uncaught exceptions.

mod log;
pub mod overlay;
mod traced;

use tabwarden_access::source_map::Effort;
use tabwarden_access::{Intent, Permit, cap, changes};

pub use self::log::ConsoleLog;
use self::log::{Entry, Unreported};
use crate::bindings::wit::console as wit;
use crate::imports::{Imports, Reply};

/// The errors that no result has shown yet.
#[derive(Default)]
pub struct ConsoleErrors {
    /// Each once, with its count.
    pub listed: Vec<wit::TracedMessage>,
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
            note_listing(&entries, &permit);
            Ok(wit::Log { messages, dropped })
        })
        .await
    }

    async fn traced(&mut self, level: Option<String>) -> Reply<wit::TracedLog> {
        self.import(|access| async move {
            let permit = access.authorize::<cap::Console>(Intent::default()).await?;
            permit.mark_used();
            let (mut entries, dropped) = permit.state::<ConsoleLog>().recent();
            note_listing(&entries, &permit);
            entries.retain(|entry| level.as_ref().is_none_or(|it| it == entry.message.level));
            let messages = traced::look_up(&entries, &permit, Effort::Stack).await;
            Ok(wit::TracedLog { messages, dropped })
        })
        .await
    }

    async fn clear(&mut self) -> Reply<()> {
        self.import(|access| async move {
            let intent = Intent::step("clear the console");
            let permit = access.authorize::<cap::Console>(intent).await?;
            let clearing = async {
                permit.state::<ConsoleLog>().clear();
                Ok(())
            };
            changes::note(&access, "cleared the console", permit.run(clearing).await)
        })
        .await
    }
}

/// As the browser gave them. They stay unreported.
pub fn peek_errors(permit: &Permit<cap::Console>) -> ConsoleErrors {
    let unreported = permit.state::<ConsoleLog>().unreported(false);
    let listed = traced::as_given(&unreported.listed, permit);
    errors(listed, &unreported, permit, false)
}

/// Each with its place in the source. They count as shown from now on. Without `may_wait`, nothing
/// is fetched and the page is not asked.
pub async fn take_errors(permit: &Permit<cap::Console>, may_wait: bool) -> ConsoleErrors {
    let unreported = permit.state::<ConsoleLog>().unreported(true);
    let effort = if may_wait {
        Effort::Place
    } else {
        Effort::Cached
    };
    let listed = traced::look_up(&unreported.listed, permit, effort).await;
    errors(listed, &unreported, permit, true)
}

fn errors(
    listed: Vec<wit::TracedMessage>,
    unreported: &Unreported,
    permit: &Permit<cap::Console>,
    take: bool,
) -> ConsoleErrors {
    let is_shown = |entry: &&Entry| entry.message.text.read(permit).is_some();
    let counts = unreported.overflow.iter().filter(is_shown);
    ConsoleErrors {
        more: counts.map(|entry| u64::from(entry.count)).sum(),
        listed,
        follows_listing: permit.state::<ConsoleLog>().is_listed(take),
    }
}

fn note_listing(entries: &[Entry], permit: &Permit<cap::Console>) {
    let is_problem = |Entry { message, .. }: &Entry| {
        matches!(message.level, "error" | "warning") && message.text.read(permit).is_some()
    };
    if entries.iter().any(is_problem) {
        permit.state::<ConsoleLog>().mark_listed();
    }
}

fn shown(entries: &[Entry], permit: &Permit<cap::Console>) -> Vec<wit::Message> {
    let read =
        |entry: &Entry| traced::message(entry, entry.message.text.read(permit)?.into(), permit);
    entries.iter().filter_map(read).collect()
}
