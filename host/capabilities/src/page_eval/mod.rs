//! `page-eval`: script in the page.

mod on_element;
mod run;
mod syntax;

use std::time::Duration;

use tabwarden_access::{Access, Action, Error, Intent, Result, Thrown, ValueFor, cap};
use tabwarden_text::clip;

use crate::bindings::wit::page_eval as wit;
use crate::imports::{Imports, Reply};

const MAX_SOURCE_BYTES: usize = 2 << 20;
const MAX_MESSAGE_CHARS: usize = 4000;

impl wit::Host for Imports {
    async fn syntax_error(&mut self, source: String) -> Reply<Option<wit::Exception>> {
        self.import(|access| syntax_error(access, None, source))
            .await
    }

    async fn run(&mut self, source: String, timeout_ms: u32) -> Reply<wit::Completion> {
        self.import(|access| run(access, None, source, timeout_ms))
            .await
    }

    async fn syntax_error_on(
        &mut self,
        target: String,
        source: String,
    ) -> Reply<Option<wit::Exception>> {
        self.import(|access| syntax_error(access, Some(target), source))
            .await
    }

    async fn run_on(
        &mut self,
        target: String,
        source: String,
        timeout_ms: u32,
    ) -> Reply<wit::Completion> {
        self.import(|access| run(access, Some(target), source, timeout_ms))
            .await
    }
}

async fn syntax_error(
    access: Access,
    target: Option<String>,
    source: String,
) -> Result<Option<wit::Exception>> {
    check_size(&source)?;
    let error = syntax::check(&access, target.as_deref(), &source).await?;
    Ok(error.as_ref().map(exception))
}

async fn run(
    access: Access,
    target: Option<String>,
    source: String,
    timeout_ms: u32,
) -> Result<wit::Completion> {
    check_size(&source)?;
    let intent = Intent {
        question: Some(source.clone()),
        action: Some(Action::Script {
            source: source.clone(),
            args: "[]".into(),
        }),
        value: ValueFor::Page,
        ..Intent::step("run a script")
    };
    let permit = match &target {
        Some(target) => access.authorize_on::<cap::PageEval>(target, intent).await?,
        None => access.authorize::<cap::PageEval>(intent).await?,
    };
    // The script is stopped before the call's deadline could leave it running in the tab.
    let timeout = Duration::from_millis(timeout_ms.into()).min(access.clock().left().mul_f32(0.8));
    let running = async {
        let tab = permit.tab().await?;
        let element = target.map(|target| tab.element(&target)).transpose()?;
        run::run(&tab, element.as_ref(), &source, timeout).await
    };
    Ok(match permit.run(running).await? {
        Ok(json) => wit::Completion::Value(access.mask(&json)),
        Err(thrown) => wit::Completion::Thrown(exception(&thrown)),
    })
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

fn exception(thrown: &Thrown) -> wit::Exception {
    // An error's own stack names the line even when it came through a promise.
    let stack = thrown
        .exception
        .as_ref()
        .and_then(|error| error.description.as_deref());
    let place = stack.and_then(|stack| stack.split("<anonymous>:").nth(1));
    let in_stack = place.and_then(|place| place.split(':').next()?.parse().ok());
    wit::Exception {
        message: clip(&thrown.message(), MAX_MESSAGE_CHARS),
        line: in_stack.unwrap_or_else(|| u32::try_from(thrown.line_number + 1).unwrap_or(0)),
    }
}
