//! Judges what a session's pages do during a call, when its force counts and a person can be asked.

use std::path::Path;
use std::sync::Arc;

use futures::future::{BoxFuture, ready};
use tabwarden_audit::AuditSubject;
use tabwarden_browser::{
    Download, Guarding, OutgoingRequest, PolicyHooks, Purpose, Release, Ruling, Session, Trigger,
};
use tabwarden_policy::{
    Answer, Capability, Hold, Refusal, RequestVerdict, Unapproved, Url, Verdict,
};

use crate::call::CallAuthorizer;
use crate::held::Waiting;
use crate::idle::request_subject;
use crate::plugin_hooks::guard_page_write;

pub struct CallHooks(pub Arc<CallAuthorizer>);

impl CallHooks {
    /// Asks about the requests that were left waiting, before the call does anything of its own.
    pub async fn ask_about_late_requests(&self, session: &Session) {
        let late = self.0.idle.traffic.held.take_late();
        let waited: Vec<_> = late.iter().map(|it| it.outgoing.clone()).collect();
        if !late.is_empty() {
            let _pause = self.0.clock.pause();
            let one_at_a_time = self.0.asking.lock().await;
            self.ask_about(late).await;
            drop(one_at_a_time);
            session.settle_writes(&waited).await;
        }
    }

    /// One question for them all. Hold `asking` meanwhile.
    async fn ask_about(&self, waiting: Vec<Waiting>) {
        let Some(first) = waiting.first() else { return };
        let (idle, called) = (&self.0.idle, self.0.tools.lock()[0].clone());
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
        let answer = self.0.ask(question).await;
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
        self.0
            .tool()
            .audit
            .allowed(&hold.approved(is_other), subject)?;
        if hold.is_leak() {
            self.0
                .idle
                .traffic
                .exposure
                .approve(outgoing.request.url.as_str());
        }
        self.note_sent(outgoing);
        Ok(!is_other)
    }

    /// Records a refusal of something that a page did.
    fn block(&self, refusal: Refusal, subject: AuditSubject, ends_call: bool) -> Refusal {
        if ends_call && self.0.steps.lock().denial.is_none() {
            return self.0.deny(refusal, subject);
        }
        self.0
            .idle
            .refusals
            .record(&self.0.tool().audit, &refusal, subject);
        refusal
    }

    /// A plugin cannot lead a tab out of its origins, by a link, a form, a pop-up or a redirect.
    fn keep_to_origins(&self, outgoing: &OutgoingRequest, is_seen: bool) -> Result<(), Refusal> {
        let is_caused = matches!(outgoing.trigger, Trigger::Input | Trigger::Load)
            || self.0.steps.lock().has_acted;
        let is_led = outgoing.purpose == Purpose::Page
            && (outgoing.is_requested || (is_seen && is_caused))
            && !self.0.ended.is_cancelled();
        match is_led {
            true => self.0.tool().grant.origin(outgoing.request.url.as_str()),
            false => Ok(()),
        }
    }

    async fn judge_request(&self, outgoing: &Arc<OutgoingRequest>) -> Ruling {
        let tool = self.0.tool();
        let hold = match (self.0.idle).verdict(outgoing, |it, at| tool.grant.request(it, at)) {
            RequestVerdict::Free(_) => return Ruling::Now(Ok(false)),
            RequestVerdict::Judged(verdict) => {
                return Ruling::Now(self.apply(verdict, outgoing).await);
            }
            RequestVerdict::Held(hold) => hold,
        };
        let (call, idle) = (&self.0, &self.0.idle);
        let mut release = match idle.hold(&hold, outgoing, &tool.audit, true) {
            Ok(ruling) => return ruling,
            Err(release) => release,
        };
        // The first of an action's requests to get here asks about them all.
        let _pause = call.clock.pause();
        let _one_at_a_time = call.asking.lock().await;
        if release.is_empty() {
            call.ended
                .run_until_cancelled(idle.traffic.held.until_quiet())
                .await;
            if call.ended.is_cancelled() && idle.traffic.held.postpone(outgoing) {
                return idle.later(hold, outgoing, release);
            }
            self.ask_about(idle.traffic.held.take_due()).await;
        }
        Ruling::Now(
            (release.try_recv()).unwrap_or_else(|_| Err(hold.refusal(Unapproved::TimedOut))),
        )
    }

    /// The verdict of a rule.
    async fn apply(&self, verdict: Verdict, outgoing: &OutgoingRequest) -> Release {
        let subject = request_subject(outgoing);
        let decision = match self.0.resolve(verdict).await {
            Ok(decision) => decision,
            Err(refusal) => {
                let is_own = outgoing.trigger == Trigger::Page && self.0.idle.policy.version() > 1;
                let stops_action = refusal.stops_action(&outgoing.request.method)
                    && self.0.steps.lock().has_acted
                    && !is_own;
                return Err(self.block(refusal, subject, outgoing.is_requested || stops_action));
            }
        };
        let is_red = decision.is_red();
        self.0.conclude(Ok(decision), subject)?;
        if is_red {
            self.note_sent(outgoing);
        }
        Ok(false)
    }

    /// Puts a request among the steps that ran, which a later refusal lists.
    fn note_sent(&self, OutgoingRequest { request, .. }: &OutgoingRequest) {
        let url = &request.url[..url::Position::AfterPath];
        let step = self
            .0
            .idle
            .masker
            .mask(&format!("request {} {url}", request.method));
        self.0.steps.lock().add_effect(&step);
    }
}

impl PolicyHooks for CallHooks {
    fn guard<'a>(&'a self, outgoing: &'a OutgoingRequest) -> Option<Guarding<'a>> {
        guard_page_write(&self.0.idle, Some(&self.0), outgoing)
    }

    fn request<'a>(&'a self, outgoing: &'a Arc<OutgoingRequest>) -> BoxFuture<'a, Ruling> {
        // The call has not acted in another tab, or in a frame that it may not see.
        let is_seen = self.0.tool().grant.sees(outgoing.sender()).is_ok();
        if let Err(refusal) = self.keep_to_origins(outgoing, is_seen) {
            let refusal = self.block(refusal, request_subject(outgoing), true);
            return Box::pin(ready(Ruling::Now(Err(refusal))));
        }
        match outgoing.from_current_tab
            && (is_seen || outgoing.is_requested)
            && !self.0.ended.is_cancelled()
        {
            true => Box::pin(self.judge_request(outgoing)),
            false => self.0.idle.request(outgoing),
        }
    }

    fn connection(&self, url: &Url) -> Result<(), Refusal> {
        self.0.idle.connection(url)
    }

    fn sent(&self, outgoing: &OutgoingRequest, status: Option<u16>) {
        match outgoing.trigger {
            Trigger::Page => self.0.idle.sent(outgoing, status),
            _ => self
                .0
                .idle
                .record_sent(&self.0.tool().audit, outgoing, status),
        }
    }

    fn context_opened(&self) {
        self.0.idle.context_opened();
    }

    fn waiting_for_person(&self, prompt: &str) -> Box<dyn Send + '_> {
        self.0.client.progress(prompt);
        Box::new(self.0.clock.pause())
    }

    fn refused(&self, refusal: &Refusal, url: &str, ends_call: bool) {
        self.block(refusal.clone(), AuditSubject::new(url, None), ends_call);
    }

    /// The host saves a download, so a tool need not declare `files` for it. The policy must still
    /// give that to each plugin in the call that caused it.
    fn download<'a>(
        &'a self,
        download: &'a Download,
        file: &'a Path,
    ) -> BoxFuture<'a, Result<String, String>> {
        let (tool, policy) = (self.0.tool(), &self.0.idle.policy);
        let grant = match tool.call.causes_requests() {
            true => tool.grant.declaring(Capability::Files),
            false => policy.general_grant(&tool.call.tool, false),
        };
        Box::pin(async move {
            let (verdict, subject) = self.0.idle.judge_download(&grant, download);
            match self.0.resolve(verdict).await {
                Ok(decision) => self.0.conclude(Ok(decision), subject),
                Err(refusal) => Err(self.block(refusal, subject, false)),
            }
            .map_err(|refusal| refusal.message())?;
            self.0.idle.keep(download, file).await
        })
    }
}
