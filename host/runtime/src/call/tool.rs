//! One tool that is running: the called one, or one that runs inside it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use parking_lot::Mutex;
use serde_json::Value;
use tabwarden_access::{Access, CallAuthorizer, Client, ToolRights};
use tabwarden_audit::AuditSubject;
use tabwarden_browser::Error;

use super::admission::tool_rights;
use super::output;
use super::trailer::Trailer;
use crate::plugins::{Entry, Plugin, Toolbox};
use crate::sandbox::{self, Block, CallHost, Fault, Linked};
use crate::schema::{self, Checked, FORCE, Object, TOKEN};
use crate::services::Services;
use crate::sessions::Slot;
use crate::{LoadError, Principal, text};

/// How many tools may run one inside another. Each has an instance and a stack of its own.
const MAX_DEPTH: usize = 4;
/// An error may be logged between asking for the budget and the end of the call.
const LATE_TRAILER_CHARS: usize = 100;

/// What all the tools of one call share.
pub(crate) struct RunningCall {
    pub host: Arc<Services>,
    pub principal: Principal,
    pub session_id: String,
    pub slot: Arc<Slot>,
    pub authorizer: Arc<CallAuthorizer>,
    pub toolbox: Arc<Toolbox>,
    /// Guards the host's own lines for the trailer.
    pub notices: Mutex<Vec<String>>,
    /// The length that the plugin last budgeted the whole result for.
    pub wanted: AtomicUsize,
}

impl RunningCall {
    fn add_notices(&self, mut new: Vec<String>) {
        let mut notices = self.notices.lock();
        new.retain(|notice| !notices.contains(notice));
        notices.extend(new);
    }
}

pub(crate) struct RunningTool {
    pub call: Arc<RunningCall>,
    pub rights: Arc<ToolRights>,
    pub access: Access,
}

/// How an instance ended.
pub(crate) enum Ending {
    Answered(Vec<Block>),
    /// With the plugin's own message.
    Failed(String),
    /// By the sandbox. The cause is a clause about the plugin.
    Stopped {
        cause: String,
        advice: &'static str,
    },
    Cancelled,
}

impl Ending {
    pub fn fault(fault: &Fault) -> Self {
        Self::Stopped {
            cause: fault.to_string(),
            advice: fault.advice(),
        }
    }

    /// The host's words for an instance that gave no answer.
    pub fn explain(&self, plugin: &str) -> String {
        match self {
            Self::Stopped { cause, advice } => {
                format!("The plugin {plugin} was stopped: {cause}. {advice}")
            }
            _ => "The call was cancelled.".into(),
        }
    }
}

impl RunningTool {
    pub fn new(call: Arc<RunningCall>, rights: Arc<ToolRights>) -> Arc<Self> {
        let (authorizer, session) = (call.authorizer.clone(), call.slot.session.clone());
        let access = Access::new(authorizer, rights.clone(), session);
        Arc::new(Self {
            call,
            rights,
            access,
        })
    }

    pub async fn execute(self: &Arc<Self>, linked: &Linked, arguments: Object) -> Ending {
        let memory = self.call.principal.policy().limits().memory_bytes;
        let arguments = Value::Object(arguments).to_string();
        let blocks = match sandbox::call(linked, self.clone(), memory, &arguments).await {
            Ok(Ok(blocks)) => blocks,
            Ok(Err(message)) => return Ending::Failed(message),
            Err(fault) => return Ending::fault(&fault),
        };
        match output::check(&blocks, self.call.host.max_chars) {
            Ok(()) => Ending::Answered(blocks),
            Err(cause) => Ending::Stopped {
                cause,
                advice: "Ask the tool for less, or report this to the plugin's author.",
            },
        }
    }

    async fn run_inside(&self, name: &str, arguments: &str) -> Result<Vec<Block>, Error> {
        let (call, grant) = (&self.call, &self.rights.grant);
        let (authorizer, session) = (&call.authorizer, &call.slot.session);
        if authorizer.tools.lock().len() >= MAX_DEPTH {
            return Err(Error::Invalid(format!(
                "Tools may call each other only {MAX_DEPTH} deep."
            )));
        }
        let entry = call
            .toolbox
            .find_for(self.plugin_name(), name)
            .map_err(Error::Invalid)?;
        let Checked { arguments, notices } =
            nested_arguments(entry, arguments, authorizer.clock.limit()).map_err(Error::Invalid)?;
        call.add_notices(notices);
        let declared = grant.nested(entry.declared());
        if let Err(refusal) = declared.start() {
            return Err(authorizer.deny(refusal, AuditSubject::default()).into());
        }
        let linked = {
            let _pause = authorizer.clock.pause();
            let linked = link(&call.host, &entry.plugin, &*authorizer.client).await;
            linked.map_err(|error| Error::Failed(error.to_string()))?
        };

        let grant = grant.nested(entry.requested());
        let rights = tool_rights(
            &call.host,
            &call.principal,
            &call.session_id,
            entry,
            grant,
            session.masker(),
            Some(&self.rights.audit),
        );
        let (inner, denials) = (
            Self::new(call.clone(), rights.clone()),
            self.access.denials(),
        );
        authorizer.tools.lock().push(rights.clone());
        let ending = inner.execute(&linked, arguments).await;
        authorizer.tools.lock().pop();

        let denial = authorizer.steps.lock().denial.clone();
        let result = match (denial, ending) {
            (Some(denial), _) if self.access.denials() > denials => Err(denial.into()),
            (_, Ending::Answered(blocks)) => Ok(blocks),
            (_, Ending::Failed(message)) => Err(Error::Failed(message)),
            (_, ending) => Err(Error::Failed(ending.explain(inner.plugin_name()))),
        };
        rights.audit.finished(result.is_ok(), &session.site());
        result
    }
}

impl CallHost for RunningTool {
    fn access(&self) -> &Access {
        &self.access
    }

    fn plugin_name(&self) -> &str {
        &self.rights.call.plugin
    }

    fn tool_name(&self) -> &str {
        &self.rights.call.tool
    }

    fn settings(&self) -> Vec<(String, String)> {
        self.call
            .principal
            .policy()
            .plugin_settings(self.plugin_name())
    }

    fn progress(&self, message: &str) {
        self.call.authorizer.client.progress(message);
    }

    fn budget(&self, wanted: Option<usize>) -> usize {
        let (call, session) = (&self.call, &self.call.slot.session);
        let total = wanted.unwrap_or(usize::MAX).min(call.host.max_chars);
        call.wanted.store(total, Ordering::Relaxed);
        let mut trailer = Trailer::gather(
            &self.access,
            session,
            session.peek_report(),
            &call.notices.lock(),
            false,
        );
        let hooks = call.slot.idle.hook_runner();
        trailer.add_hook_lines(&hooks.map(|it| it.lines()).unwrap_or_default());
        let steps = call.authorizer.steps.lock();
        let refusal = (steps.denial.as_ref()).map(|denial| {
            output::refusal(
                denial,
                self.tool_name(),
                &steps.steps(),
                &Default::default(),
                total / 2,
            )
        });
        total.saturating_sub(
            text::length(&trailer.render(Trailer::share(total)))
                + text::length(&refusal.unwrap_or_default())
                + LATE_TRAILER_CHARS,
        )
    }

    fn call_tool<'a>(
        &'a self,
        name: &'a str,
        arguments: &'a str,
    ) -> BoxFuture<'a, Result<Vec<Block>, Error>> {
        Box::pin(self.run_inside(name, arguments))
    }
}

fn nested_arguments(entry: &Entry, json: &str, limit: Duration) -> Result<Checked, String> {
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
pub(crate) async fn link(
    host: &Services,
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
