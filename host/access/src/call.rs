//! Turns the policy's verdicts into decisions during one call. It asks a person where it must,
//! writes the audit log before anything is dispatched, and keeps each denial.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::time::Duration;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tabwarden_audit::{AuditSubject, CallAudit, StepLog};
use tabwarden_policy::{
    Answer, Call, Capabilities, Decision, Grant, Leak, PrivateOrigins, Question, Refusal, Verdict,
};
use tabwarden_system::{Clock, Placeholders};
use tokio_util::sync::CancellationToken;

use crate::idle::IdleAuthorizer;

/// The way back to whoever made a call.
pub trait Client: Send + Sync {
    /// Asks a person. The future is dropped when the policy's time for an approval is up.
    fn approve(&self, question: Question) -> BoxFuture<'_, Answer>;

    /// Says how far the call is. It must not block.
    fn progress(&self, message: &str);
}

/// The rights and the record of one tool: the called one, or one that runs inside it.
#[derive(Clone)]
pub struct ToolRights {
    pub call: Call,
    pub grant: Grant,
    /// What it declares and its plugin does not import.
    pub not_imported: Capabilities,
    pub audit: Arc<CallAudit>,
    /// Of its plugin's file.
    pub digest: String,
}

/// What sets a hook's run apart from a call.
pub struct HookCall<'a> {
    /// `PLUGIN.HOOK`.
    pub label: String,
    pub limit: Duration,
    /// The call or the hook that it interrupts.
    pub parent: Option<&'a CallAuthorizer>,
    /// Whether its questions take turns with the parent's. Otherwise it waits for none of those.
    pub may_ask: bool,
    /// Those that its facts tell of.
    pub sites: &'a [&'a str],
}

pub struct CallAuthorizer {
    pub idle: Arc<IdleAuthorizer>,
    pub client: Arc<dyn Client>,
    pub clock: Clock,
    pub placeholders: Placeholders,
    /// Guards the tools that are running: the called one first, and the innermost last.
    pub tools: Mutex<Vec<Arc<ToolRights>>>,
    /// Guards what has run and what was denied.
    pub steps: Mutex<StepLog>,
    pub ended: CancellationToken,
    /// For a hook's run, the hooks that are running: itself last. Empty for a client's call.
    pub hooks: Vec<String>,
    /// Guards how long `after-load` hooks have run in this call.
    pub hook_time: Mutex<Duration>,
    /// The private sites that its client has been shown, in any session.
    pub(crate) shown: PrivateOrigins,
    /// How many requests its plugins have tried to send by themselves.
    pub(crate) own_requests: AtomicU32,
    /// Held while a person is being asked, so that they get one question at a time.
    pub(crate) asking: Arc<tokio::sync::Mutex<()>>,
}

impl CallAuthorizer {
    pub fn new(
        idle: Arc<IdleAuthorizer>,
        client: Arc<dyn Client>,
        tool: Arc<ToolRights>,
        shown: PrivateOrigins,
    ) -> Arc<Self> {
        // A session's token can pass from one connection to another.
        shown.add_all(&idle.traffic.exposure.shown);
        idle.refusals.restart();
        Arc::new(Self::start(idle, client, tool, shown))
    }

    /// A hook knows all that its parent's client has been shown, since its facts may hold that.
    pub fn for_hook(
        idle: Arc<IdleAuthorizer>,
        client: Arc<dyn Client>,
        rights: Arc<ToolRights>,
        hook: HookCall,
    ) -> Arc<Self> {
        let of_session = &idle.traffic.exposure.shown;
        let shown = hook.parent.map_or(of_session, |it| &it.shown).clone();
        let outer = hook.parent.into_iter().flat_map(|it| it.hooks.clone());
        let asking = hook.parent.filter(|_| hook.may_ask);
        let authorizer = Self {
            clock: Clock::start(hook.limit),
            hooks: outer.chain([hook.label]).collect(),
            asking: asking.map(|it| it.asking.clone()).unwrap_or_default(),
            ..Self::start(idle, client, rights, shown)
        };
        hook.sites.iter().for_each(|site| authorizer.show(site));
        Arc::new(authorizer)
    }

    fn start(
        idle: Arc<IdleAuthorizer>,
        client: Arc<dyn Client>,
        tool: Arc<ToolRights>,
        shown: PrivateOrigins,
    ) -> Self {
        Self {
            hooks: Vec::new(),
            hook_time: Mutex::default(),
            clock: Clock::start(idle.policy.limits().time),
            idle,
            client,
            placeholders: Placeholders::default(),
            tools: Mutex::new(vec![tool]),
            steps: Mutex::default(),
            ended: CancellationToken::new(),
            shown,
            own_requests: AtomicU32::default(),
            asking: Default::default(),
        }
    }

    /// Makes the call's result this refusal, whatever the plugin does with the error.
    pub fn deny(&self, mut refusal: Refusal, subject: AuditSubject) -> Refusal {
        let lacks_import = |tool: &&Arc<ToolRights>| {
            refusal
                .capability
                .is_some_and(|refused| tool.not_imported.contains(refused))
        };
        if let Some(tool) = self.tools.lock().iter().find(lacks_import) {
            refusal = refusal.not_imported(&tool.call.plugin);
        }
        self.tool().audit.refused(&refusal, subject);
        self.steps.lock().deny(&refusal);
        refusal
    }

    /// The one way from a verdict to an action. A red one that cannot be recorded is refused.
    pub(crate) fn conclude(
        &self,
        outcome: Result<Decision, Refusal>,
        subject: AuditSubject,
    ) -> Result<(), Refusal> {
        match outcome {
            Ok(decision) => (self.tool().audit.allowed(&decision, subject))
                .map_err(|refusal| self.deny(refusal, AuditSubject::default())),
            Err(refusal) => Err(self.deny(refusal, subject)),
        }
    }

    /// Asks a person if the verdict says so. It records nothing.
    pub(crate) async fn resolve(&self, verdict: Verdict) -> Result<Decision, Refusal> {
        let Verdict::Ask(pending) = verdict else {
            return verdict.unasked();
        };
        let _pause = self.clock.pause();
        let _one_at_a_time = self.asking.lock().await;
        let mut question = pending.question().clone();
        for text in [&mut question.action]
            .into_iter()
            .chain(&mut question.evidence)
        {
            *text = self.idle.masker.mask(text);
        }
        pending.answer(self.ask(question).await)
    }

    /// Notes that the client may be shown something of the site at `url`.
    pub(crate) fn show(&self, url: &str) {
        for shown in [&self.shown, &self.idle.traffic.exposure.shown] {
            shown.add(&self.idle.policy, url);
        }
    }

    /// The private site that stands in the way of a value for the origin of `url`, if one does.
    pub(crate) fn leak_to(&self, url: &str) -> Option<Leak> {
        self.shown.leak_to(&self.idle.policy, url)
    }

    /// Hold `asking` meanwhile.
    pub(crate) async fn ask(&self, question: Question) -> Answer {
        tokio::select! {
            biased;
            () = self.ended.cancelled() => Answer::Unavailable(Some("the call had ended".into())),
            answer = async { self.client.approve(question).await } => answer,
            () = tokio::time::sleep(self.idle.policy.limits().approval) => Answer::TimedOut,
        }
    }

    /// The innermost one that is running.
    pub fn tool(&self) -> Arc<ToolRights> {
        let innermost = self.tools.lock().last().cloned();
        innermost.expect("the called tool is never removed")
    }
}
