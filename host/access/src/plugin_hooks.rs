//! Where plugins' hooks are put in. The runtime runs them, and each answer can only refuse.

use std::sync::Arc;

use futures::future::BoxFuture;
use tabwarden_browser::{Guarding, OutgoingRequest, Trigger};
use tabwarden_policy::{Refusal, Request, RequestVerdict, Verdict};

use crate::call::CallAuthorizer;
use crate::idle::{IdleAuthorizer, request_subject};
use crate::pending_action::PendingAction;

/// Runs the hooks of one session. Each function returns None if no hook has anything to do.
pub trait HookRunner: Send + Sync {
    /// Runs those that have yet to get the current tab's document.
    fn after_load<'a>(&'a self, call: &'a Arc<CallAuthorizer>) -> Option<BoxFuture<'a, ()>>;

    fn guards_actions(&self) -> bool;

    fn before_action<'a>(
        &'a self,
        call: &'a Arc<CallAuthorizer>,
        action: PendingAction,
    ) -> Guarding<'a>;

    fn before_write<'a>(
        &'a self,
        call: Option<&'a Arc<CallAuthorizer>>,
        write: PendingWrite<'a>,
    ) -> Option<Guarding<'a>>;

    /// The lines about hooks for a result that ends now.
    fn lines(&self) -> Vec<String>;

    /// The same, which are then not shown again.
    fn take_lines(&self) -> Vec<String>;
}

/// A write that the policy has not refused. Nothing of it is masked.
#[derive(Clone, Copy)]
pub struct PendingWrite<'a> {
    pub request: &'a Request,
    pub source: WriteSource<'a>,
}

#[derive(Clone, Copy)]
pub enum WriteSource<'a> {
    Browser(&'a OutgoingRequest),
    /// The own request of the plugin of this name.
    Plugin(&'a str),
}

impl PendingWrite<'_> {
    /// Whether a page sends it by itself, and no action is waiting for it.
    pub fn is_unprompted(&self) -> bool {
        matches!(self.source, WriteSource::Browser(it) if it.trigger == Trigger::Page)
    }
}

/// Runs the `after-load` hooks that are due, unless the call is a hook's own or has no use for a page.
pub async fn run_after_load(call: &Arc<CallAuthorizer>) {
    let runner = call.idle.hook_runner().filter(|_| call.hooks.is_empty());
    let Some(running) = runner.and_then(|runner| runner.after_load(call)) else {
        return;
    };
    let declared = call.tools.lock()[0].call.declared();
    if (declared.iter()).any(|it| it.sees_page() || it.causes_requests()) {
        // A hook takes over the questions about the page's requests, so an open one ends first.
        drop(call.asking.lock().await);
        running.await;
    }
}

/// Takes the lines about hooks. They may tell of a private site that a guard saw meanwhile.
pub fn take_hook_lines(call: &CallAuthorizer) -> Vec<String> {
    let lines = call.idle.hook_runner().map(HookRunner::take_lines);
    let lines = lines.unwrap_or_default();
    if !lines.is_empty() {
        call.shown.add_all(&call.idle.traffic.exposure.shown);
    }
    lines
}

/// Puts a plugin's own request to the guards, if it is a write. It records nothing.
pub(crate) async fn guard_own_write(
    call: &Arc<CallAuthorizer>,
    plugin: &str,
    request: &Request,
) -> Result<(), Refusal> {
    let source = WriteSource::Plugin(plugin);
    let runner = call.idle.hook_runner().filter(|_| request.is_write());
    match runner.and_then(|it| it.before_write(Some(call), PendingWrite { request, source })) {
        Some(guarding) => guarding.await,
        None => Ok(()),
    }
}

/// Puts a page's write to the guards, and records a refusal.
pub(crate) fn guard_page_write<'a>(
    idle: &'a IdleAuthorizer,
    call: Option<&'a Arc<CallAuthorizer>>,
    outgoing: &'a OutgoingRequest,
) -> Option<Guarding<'a>> {
    let write = PendingWrite {
        request: &outgoing.request,
        source: WriteSource::Browser(outgoing),
    };
    let runner = idle.hook_runner().filter(|_| outgoing.is_write())?;
    let guarding = runner.before_write(call, write)?;
    if is_refused_anyway(idle, call, outgoing) {
        return None;
    }
    let audit = match call.filter(|_| outgoing.trigger != Trigger::Page) {
        Some(call) => call.tool().audit.clone(),
        None => idle.audit.clone(),
    };
    Some(Box::pin(async move {
        let record =
            |refusal: &_| (idle.refusals).record(&audit, refusal, request_subject(outgoing));
        guarding.await.inspect_err(record)
    }))
}

/// Whether the policy refuses it, whoever comes to judge it. It uses up none of the call's force.
fn is_refused_anyway(
    idle: &IdleAuthorizer,
    call: Option<&Arc<CallAuthorizer>>,
    outgoing: &OutgoingRequest,
) -> bool {
    let (request, sender) = (&outgoing.request, outgoing.sender());
    let refuses = |verdict| matches!(verdict, RequestVerdict::Judged(Verdict::Refuse(_)));
    refuses(idle.policy.idle_request(request, sender))
        && call.is_none_or(|call| {
            // No tool that runs inside it has more rights.
            let called = call.tools.lock()[0].clone();
            let grant = (idle.policy).grant(called.call.clone(), called.grant.forced());
            refuses(grant.request(request, sender))
        })
}
