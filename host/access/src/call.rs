//! Turns the policy's verdicts into decisions during one call. It asks a person where it must,
//! writes the audit log before anything is dispatched, and keeps each denial.

use std::path::Path;
use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tabwarden_audit::{AuditSubject, CallAudit, StepLog};
use tabwarden_browser::{
    Download, OutgoingRequest, PolicyHooks, Release, Ruling, Session, Trigger,
};
use tabwarden_policy::{
    Answer, Call, Capabilities, Capability, Decision, Grant, Hold, Leak, PrivateOrigins, Question,
    Refusal, RequestVerdict, Unapproved, Url, Verdict,
};
use tabwarden_system::{Clock, Placeholders};
use tokio_util::sync::CancellationToken;

use crate::held::Waiting;
use crate::idle::{IdleAuthorizer, request_subject};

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
    /// The private sites that its client has been shown, in any session.
    pub(crate) shown: PrivateOrigins,
    /// Held while a person is being asked, so that they get one question at a time.
    pub(crate) asking: tokio::sync::Mutex<()>,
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
        Arc::new(Self {
            clock: Clock::start(idle.policy.limits().time),
            idle,
            client,
            placeholders: Placeholders::default(),
            tools: Mutex::new(vec![tool]),
            steps: Mutex::default(),
            ended: CancellationToken::new(),
            shown,
            asking: Default::default(),
        })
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

    /// Asks about the requests that were left waiting, before the call does anything of its own.
    pub async fn ask_about_late_requests(&self, session: &Session) {
        let late = self.idle.traffic.held.take_late();
        let waited: Vec<_> = late.iter().map(|it| it.outgoing.clone()).collect();
        if !late.is_empty() {
            let _pause = self.clock.pause();
            let one_at_a_time = self.asking.lock().await;
            self.ask_about(late).await;
            drop(one_at_a_time);
            session.settle_writes(&waited).await;
        }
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

    async fn ask(&self, question: Question) -> Answer {
        tokio::select! {
            biased;
            () = self.ended.cancelled() => Answer::Unavailable(Some("the call had ended".into())),
            answer = async { self.client.approve(question).await } => answer,
            () = tokio::time::sleep(self.idle.policy.limits().approval) => Answer::TimedOut,
        }
    }

    /// One question for them all. Hold `asking` meanwhile.
    async fn ask_about(&self, waiting: Vec<Waiting>) {
        let Some(first) = waiting.first() else { return };
        let (idle, called) = (&self.idle, self.tools.lock()[0].clone());
        let mut causes: Vec<_> = waiting.iter().map(|it| it.cause.as_str()).collect();
        causes.sort_unstable();
        causes.dedup();
        let holds: Vec<_> = (waiting.iter().map(|it| (&it.hold, &it.outgoing.request))).collect();
        let about = (
            &*called.call.tool,
            first.outgoing.sender(),
            &*causes.join("\n"),
        );
        let question = Hold::question(&holds, about, &idle.policy, &idle.masker.current());
        let answer = self.ask(question).await;
        let others = idle.traffic.held.answered(&waiting, &answer);
        let all = (waiting.into_iter().map(|it| (it, false)))
            .chain(others.into_iter().map(|it| (it, true)));
        for (waiting, is_other) in all.filter(|(it, _)| !it.reply.is_closed()) {
            let release = self.rule_on(&waiting, &answer, is_other);
            let _ = waiting.reply.send(release);
        }
    }

    /// `is_other` says that the answer was given about other requests.
    fn rule_on(
        &self,
        Waiting { hold, outgoing, .. }: &Waiting,
        answer: &Answer,
        is_other: bool,
    ) -> Release {
        let subject = request_subject(outgoing);
        if let Some(why) = Unapproved::of(answer) {
            return Err(self.block(hold.refusal(why), subject, false));
        }
        self.tool()
            .audit
            .allowed(&hold.approved(is_other), subject)?;
        if hold.is_leak() {
            self.idle
                .traffic
                .exposure
                .approve(outgoing.request.url.as_str());
        }
        self.note_sent(outgoing);
        Ok(!is_other)
    }

    fn tool(&self) -> Arc<ToolRights> {
        let innermost = self.tools.lock().last().cloned();
        innermost.expect("the called tool is never removed")
    }

    /// Records a refusal of something that a page did.
    fn block(&self, refusal: Refusal, subject: AuditSubject, ends_call: bool) -> Refusal {
        if ends_call && self.steps.lock().denial.is_none() {
            return self.deny(refusal, subject);
        }
        self.idle
            .refusals
            .record(&self.tool().audit, &refusal, subject);
        refusal
    }

    async fn judge_request(&self, outgoing: &Arc<OutgoingRequest>) -> Ruling {
        let tool = self.tool();
        let hold = match (self.idle).verdict(outgoing, |it, at| tool.grant.request(it, at)) {
            RequestVerdict::Free(_) => return Ruling::Now(Ok(false)),
            RequestVerdict::Judged(verdict) => {
                return Ruling::Now(self.apply(verdict, outgoing).await);
            }
            RequestVerdict::Held(hold) => hold,
        };
        let unanswered = hold.refusal(Unapproved::TimedOut);
        let mut release = match self.idle.hold(hold, outgoing, &tool.audit, true) {
            Ok(ruling) => return ruling,
            Err(release) => release,
        };
        // The first of an action's requests to get here asks about them all.
        let _pause = self.clock.pause();
        let _one_at_a_time = self.asking.lock().await;
        if release.is_empty() {
            self.ask_about(self.idle.traffic.held.gather().await).await;
        }
        Ruling::Now(release.try_recv().unwrap_or(Err(unanswered)))
    }

    /// The verdict of a rule.
    async fn apply(&self, verdict: Verdict, outgoing: &OutgoingRequest) -> Release {
        let subject = request_subject(outgoing);
        let decision = match self.resolve(verdict).await {
            Ok(decision) => decision,
            Err(refusal) => {
                let is_own = outgoing.trigger == Trigger::Page && self.idle.policy.version() > 1;
                let stops_action = refusal.stops_action(&outgoing.request.method)
                    && self.steps.lock().has_acted
                    && !is_own;
                return Err(self.block(refusal, subject, outgoing.is_requested || stops_action));
            }
        };
        let is_red = decision.is_red();
        self.conclude(Ok(decision), subject)?;
        if is_red {
            self.note_sent(outgoing);
        }
        Ok(false)
    }

    /// Puts a request among the steps that ran, which a later refusal lists.
    fn note_sent(&self, OutgoingRequest { request, .. }: &OutgoingRequest) {
        let url = &request.url[..url::Position::AfterPath];
        let step = self
            .idle
            .masker
            .mask(&format!("request {} {url}", request.method));
        self.steps.lock().add_effect(&step);
    }
}

impl PolicyHooks for CallAuthorizer {
    fn request<'a>(&'a self, outgoing: &'a Arc<OutgoingRequest>) -> BoxFuture<'a, Ruling> {
        // The call has not acted in another tab, or in a frame that it may not see.
        let is_seen = self.tool().grant.sees(outgoing.sender()).is_ok();
        match outgoing.from_current_tab
            && (is_seen || outgoing.is_requested)
            && !self.ended.is_cancelled()
        {
            true => Box::pin(self.judge_request(outgoing)),
            false => self.idle.request(outgoing),
        }
    }

    fn connection(&self, url: &Url) -> Result<(), Refusal> {
        self.idle.connection(url)
    }

    fn sent(&self, outgoing: &OutgoingRequest, status: Option<u16>) {
        match outgoing.trigger {
            Trigger::Page => self.idle.sent(outgoing, status),
            _ => self.idle.record_sent(&self.tool().audit, outgoing, status),
        }
    }

    fn context_opened(&self) {
        self.idle.context_opened();
    }

    fn refused(&self, refusal: &Refusal, url: &str, ends_call: bool) {
        self.block(refusal.clone(), AuditSubject::new(url, None), ends_call);
    }

    /// The host saves a download, so a tool need not declare `files` for it. The policy must still
    /// give that to the plugin that caused it.
    fn download<'a>(
        &'a self,
        download: &'a Download,
        file: &'a Path,
    ) -> BoxFuture<'a, Result<String, String>> {
        let (tool, policy) = (self.tool(), &self.idle.policy);
        let may_use = tool.call.may_use | Capability::Files;
        let grant = match tool.call.causes_requests() {
            true => policy.grant(
                Call {
                    may_use,
                    ..tool.call.clone()
                },
                tool.grant.forced(),
            ),
            false => policy.general_grant(&tool.call.tool, false),
        };
        Box::pin(async move {
            let (verdict, subject) = self.idle.judge_download(&grant, download);
            match self.resolve(verdict).await {
                Ok(decision) => self.conclude(Ok(decision), subject),
                Err(refusal) => Err(self.block(refusal, subject, false)),
            }
            .map_err(|refusal| refusal.message())?;
            self.idle.keep(download, file).await
        })
    }
}
