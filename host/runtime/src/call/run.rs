//! An admitted call: its turn in the session, its instance, and the tools that it calls.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use tabwarden_browser::Error;
use tabwarden_policy::{Capability, Policy, parse_url};

use super::admission::Admitted;
use super::authority::{Authority, Frame};
use super::finish::{Ending, finish};
use super::scope::Run;
use super::{Matter, Scope, output};
use crate::host::Shared;
use crate::plugins::{Entry, Plugin};
use crate::sandbox::bindings::wit::types::Content;
use crate::sandbox::{self, Fault, Linked};
use crate::schema::{self, FORCE, Object, TOKEN};
use crate::{Call, Client, LoadError, Outcome, Status};

/// How many tools may run one inside another. Each has an instance and a stack of its own.
const MAX_DEPTH: usize = 4;

pub(super) async fn run(host: Arc<Shared>, call: Call, admitted: Admitted) -> Outcome {
    let Admitted {
        toolbox,
        entry,
        arguments,
        frame,
        mut ticket,
    } = admitted;
    let slot = ticket.slot.clone();
    let cancelled = async {
        tokio::select! {
            () = call.cancel.cancelled() => {}
            () = slot.ended.cancelled() => {}
        }
    };
    let mut cancelled = pin!(cancelled);
    let unstarted = || {
        Outcome::unstarted(
            Status::Cancelled,
            "The call was cancelled before it started. Nothing ran.".into(),
        )
    };

    let ready = async {
        let linking = link(&host, &entry.plugin, &*call.client);
        let turn = async {
            ticket.wait().await;
            // The compiler is slow, and the browser can start beside it.
            if will_use_page(&entry, &arguments, call.principal.policy())
                && entry.plugin.needs_compiler(host.cache_dir.as_deref()).await
                && let Some(mut session) = slot.session().await
            {
                session.warm_up().await;
            }
        };
        tokio::join!(linking, turn).0
    };
    let linked = tokio::select! {
        biased;
        () = &mut cancelled => return unstarted(),
        linked = ready => match linked {
            Ok(linked) => linked,
            Err(error) => return Outcome::unstarted(Status::Failed, error.to_string()),
        },
    };

    let Some(mut session) = slot.session().await else {
        return unstarted();
    };
    let frame = Arc::new(frame);
    let authority = Arc::new(Authority::new(
        slot.sentry.clone(),
        call.client.clone(),
        frame.clone(),
        session.masker(),
    ));
    slot.sentry.call_begins();
    session.begin(authority.clone());
    drop(session);

    let stale = toolbox
        .problems
        .iter()
        .filter(|(plugin, _)| plugin == entry.plugin.name() && !entry.plugin.is_bundled());
    let stale = stale.map(|(_, error)| format!("The plugin's last good build ran. {error}"));
    let notices = slot.take_notice().into_iter().chain(stale).collect();
    let run = Run {
        host,
        slot: slot.clone(),
        authority: authority.clone(),
        files_written: Default::default(),
        bytes_written: Default::default(),
        has_closed: Default::default(),
        toolbox,
        notices,
        stand_ins: Default::default(),
        wanted: Default::default(),
    };
    let scope = Scope {
        run: Arc::new(run),
        frame,
    };
    let ending = tokio::select! {
        biased;
        () = cancelled => Ending::Cancelled,
        ending = scope.execute(&linked, arguments) => ending,
        () = authority.clock.expired() => Ending::fault(&Fault::Deadline(authority.clock.limit())),
    };
    finish(&scope, ending).await
}

impl Scope {
    /// Runs another tool with the rights that both have.
    pub async fn call_tool(&self, name: &str, arguments: &str) -> Result<Vec<Content>, Error> {
        let (run, authority) = (&self.run, self.authority());
        if authority.frames.lock().len() >= MAX_DEPTH {
            return Err(Error::Invalid(format!(
                "Tools may call each other only {MAX_DEPTH} deep."
            )));
        }
        let entry = run
            .toolbox
            .any(name)
            .map_or_else(|| run.toolbox.find(name), Ok)
            .map_err(Error::Invalid)?;
        let arguments =
            nested_arguments(entry, arguments, authority.clock.limit()).map_err(Error::Invalid)?;
        if let Err(refusal) = self.grant().nested(entry.declared()).start() {
            return Err(authority.deny(refusal, Matter::default()).into());
        }
        let linked = {
            let _pause = authority.clock.pause();
            let linked = link(&run.host, &entry.plugin, &*authority.client).await;
            linked.map_err(|error| Error::Failed(error.to_string()))?
        };

        let (sentry, audit) = (&authority.sentry, run.host.sessions.settings.audit.as_ref());
        let frame = Frame::new(
            entry,
            self.grant().nested(entry.requested()),
            &sentry.principal,
            sentry.id.clone(),
            audit,
        );
        let inner = Self {
            run: run.clone(),
            frame: Arc::new(frame),
        };
        let denials = self.denials();
        authority.frames.lock().push(inner.frame.clone());
        let ending = Box::pin(inner.execute(&linked, arguments)).await;
        authority.frames.lock().pop();

        let denial = authority.deeds().denial.clone();
        let result = match (denial, ending) {
            (Some(denial), _) if self.denials() > denials => Err(denial.into()),
            (_, Ending::Answered(blocks)) => Ok(blocks),
            (_, Ending::Failed(message)) => Err(Error::Failed(message)),
            (_, ending) => Err(Error::Failed(ending.explain(inner.plugin_name()))),
        };
        let url = self
            .session()
            .await
            .map(|session| session.url())
            .unwrap_or_default();
        inner
            .frame
            .journal
            .finished(result.is_ok(), &authority.mask(&url));
        result
    }

    async fn execute(&self, linked: &Linked, arguments: Object) -> Ending {
        let memory = self.grant().policy().limits().memory_bytes;
        let blocks = match sandbox::call(
            linked,
            self.clone(),
            memory,
            &Value::Object(arguments).to_string(),
        )
        .await
        {
            Ok(Ok(blocks)) => blocks,
            Ok(Err(message)) => return Ending::Failed(message),
            Err(fault) => return Ending::fault(&fault),
        };
        match output::check(&blocks, self.run.host.max_chars) {
            Ok(()) => Ending::Answered(blocks),
            Err(cause) => Ending::Stopped {
                cause,
                advice: "Ask the tool for less, or report this to the plugin's author.",
            },
        }
    }
}

fn nested_arguments(entry: &Entry, json: &str, limit: Duration) -> Result<Object, String> {
    let arguments: Object = serde_json::from_str(json)
        .map_err(|error| format!("The arguments must be a JSON object: {error}."))?;
    if let Some(name) = [FORCE, TOKEN]
        .iter()
        .find(|name| arguments.contains_key(**name))
    {
        return Err(format!(
            "A plugin cannot pass `{name}`. The tool runs with this call's force, in this call's session."
        ));
    }
    schema::check(&entry.spec().input_schema, arguments, limit)
}

/// Tells the client once a second while the compiler runs.
async fn link(
    host: &Shared,
    plugin: &Arc<Plugin>,
    client: &dyn Client,
) -> Result<Arc<Linked>, LoadError> {
    let mut linking = plugin.link(host.cache_dir.as_deref());
    let started = Instant::now();
    loop {
        if let Ok(linked) = tokio::time::timeout(Duration::from_secs(1), &mut linking).await {
            return linked;
        }
        let seconds = started.elapsed().as_secs();
        client.progress(&format!(
            "Compiling the plugin {}, which is done only once ({seconds} s)",
            plugin.name()
        ));
    }
}

/// Whether starting a browser early is likely to pay. A URL that will be refused starts none.
fn will_use_page(entry: &Entry, arguments: &Object, policy: &Policy) -> bool {
    let granted = policy.granted(&entry.requested());
    let needs_page = [
        Capability::PageRead,
        Capability::Capture,
        Capability::Input,
        Capability::PageEval,
    ];
    let url = arguments.get("url").and_then(Value::as_str);
    needs_page
        .into_iter()
        .any(|capability| granted.contains(capability))
        && url.is_none_or(|url| parse_url(url).is_ok_and(|url| policy.admits(&url).is_ok()))
}
