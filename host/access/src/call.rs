//! Turns the policy's verdicts into decisions during one call. It asks a person where it must,
//! writes the audit log before anything is dispatched, and keeps each denial.

use std::path::Path;
use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tabwarden_audit::{AuditSubject, CallAudit, StepLog};
use tabwarden_browser::{Download, OutgoingRequest, PolicyHooks};
use tabwarden_policy::{
    Answer, Call, Capabilities, Capability, Decision, Grant, Question, Refusal, Verdict,
};
use tabwarden_system::{Clock, Placeholders};
use tokio_util::sync::CancellationToken;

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
    /// Held while a person is being asked, so that they get one question at a time.
    pub(crate) asking: tokio::sync::Mutex<()>,
}

impl CallAuthorizer {
    pub fn new(
        idle: Arc<IdleAuthorizer>,
        client: Arc<dyn Client>,
        tool: Arc<ToolRights>,
    ) -> Arc<Self> {
        idle.refusals.restart();
        Arc::new(Self {
            clock: Clock::start(idle.policy.limits().time),
            idle,
            client,
            placeholders: Placeholders::default(),
            tools: Mutex::new(vec![tool]),
            steps: Mutex::default(),
            ended: CancellationToken::new(),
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
        pending.answer(tokio::select! {
            biased;
            () = self.ended.cancelled() => Answer::Unavailable(Some("the call had ended".into())),
            answer = async { self.client.approve(question).await } => answer,
            () = tokio::time::sleep(self.idle.policy.limits().approval) => Answer::TimedOut,
        })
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

    async fn judge_request(&self, request: &OutgoingRequest) -> Result<(), Refusal> {
        let subject = request_subject(request);
        let Some(verdict) = self
            .tool()
            .grant
            .request(&request.method, &request.url, &subject.url)
        else {
            return Ok(());
        };
        let decision = match self.resolve(verdict).await {
            Ok(decision) => decision,
            Err(refusal) => {
                let stops_action =
                    refusal.stops_action(&request.method) && self.steps.lock().has_acted;
                let ends_call = request.is_requested || stops_action;
                return Err(self.block(refusal, subject, ends_call));
            }
        };
        let is_red = decision.is_red();
        self.conclude(Ok(decision), subject)?;
        if is_red {
            let step = format!(
                "request {} {}",
                request.method,
                &request.url[..url::Position::AfterPath]
            );
            self.steps.lock().add_effect(&self.idle.masker.mask(&step));
        }
        Ok(())
    }
}

impl PolicyHooks for CallAuthorizer {
    fn request<'a>(&'a self, request: &'a OutgoingRequest) -> BoxFuture<'a, Result<(), Refusal>> {
        // The call has not acted in another tab, or in a frame that it may not see.
        let is_seen = self
            .tool()
            .grant
            .sees(request.frame_url.as_deref().unwrap_or_default())
            .is_ok();
        match request.from_current_tab
            && (is_seen || request.is_requested)
            && !self.ended.is_cancelled()
        {
            true => Box::pin(self.judge_request(request)),
            false => self.idle.request(request),
        }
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
