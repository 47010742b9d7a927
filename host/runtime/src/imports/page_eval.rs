//! `page-eval`: script in the page.

use std::time::Duration;

use tabwarden_audit::Action;
use tabwarden_browser::{Completion, Error, Exception, Result};
use tabwarden_policy::cap::PageEval;

use super::Reply;
use crate::call::Matter;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::page_eval as wit;

const MAX_SOURCE_BYTES: usize = 2 << 20;

impl wit::Host for Guest {
    async fn syntax_error(&mut self, source: String) -> Reply<Option<wit::Exception>> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let permit = scope.permit_inert::<PageEval>(&session.url())?;
            check_size(&source)?;
            Ok(session
                .syntax_error(&permit, &source)
                .await?
                .map(Into::into))
        })
        .await
    }

    async fn run(&mut self, source: String, timeout_ms: u32) -> Reply<wit::Completion> {
        self.import(|scope| async move {
            check_size(&source)?;
            let mut session = scope.session().await?;
            let action = Action::Script {
                source: source.clone(),
                args: "[]".into(),
            };
            let permit = scope
                .permit::<PageEval>(&source, Matter::new(&session.url(), action))
                .await?;

            // The script is stopped before the call's deadline could leave it running in the tab.
            let authority = scope.authority();
            let timeout =
                Duration::from_millis(timeout_ms.into()).min(authority.clock.left().mul_f32(0.8));
            authority.acting();
            Ok(
                match authority
                    .perform(
                        "run a script",
                        session.run_script(&permit, &source, timeout),
                    )
                    .await?
                {
                    Completion::Value(json) => wit::Completion::Value(json),
                    Completion::Thrown(exception) => wit::Completion::Thrown(exception.into()),
                },
            )
        })
        .await
    }
}

fn check_size(source: &str) -> Result<()> {
    match source.len() {
        ..=MAX_SOURCE_BYTES => Ok(()),
        bytes => Err(Error::Invalid(format!(
            "The script is {bytes} bytes with its arguments, over the limit of {} MiB. Send a shorter one.",
            MAX_SOURCE_BYTES >> 20
        ))),
    }
}

impl From<Exception> for wit::Exception {
    fn from(Exception { message, line }: Exception) -> Self {
        Self { message, line }
    }
}
