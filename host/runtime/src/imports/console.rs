//! `console`: the session's messages and uncaught exceptions.

use tabwarden_browser::ConsoleMessage;
use tabwarden_policy::cap::Console;

use super::Reply;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::console as wit;

impl wit::Host for Guest {
    async fn messages(&mut self) -> Reply<wit::Log> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<Console>().await?;
            let recent = session.console_messages(&permit);
            let convert = |ConsoleMessage {
                               level,
                               text,
                               source,
                               line,
                               count,
                           }| wit::Message {
                level: level.into(),
                text,
                source,
                line,
                count,
            };
            Ok(wit::Log {
                messages: recent.entries.into_iter().map(convert).collect(),
                dropped: recent.dropped,
            })
        })
        .await
    }

    async fn clear(&mut self) -> Reply<()> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<Console>().await?;
            session.clear_console(&permit);
            Ok(())
        })
        .await
    }
}
