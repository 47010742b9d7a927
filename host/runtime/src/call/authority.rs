//! Turns the policy's verdicts into permits: it asks a person where it must,
//! writes the audit log before anything is dispatched, and keeps each denial.

use std::borrow::Cow;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use tabwarden_audit::{AuditLog, Caller};
use tabwarden_browser::{Error, Permit};
use tabwarden_policy::{
    self as policy, Capability, Decision, Grant, Kind, Masker, Pending, Refusal, Verdict,
};
use tokio_util::sync::CancellationToken;

use super::deeds::Deeds;
use super::journal::Journal;
use super::{Matter, Sentry};
use crate::plugins::Entry;
use crate::sandbox::Clock;
use crate::{Answer, Client, Principal};

/// The rights and the record of one tool: the called one, or one that runs inside it.
pub(crate) struct Frame {
    pub entry: Entry,
    pub grant: Grant,
    pub(super) journal: Journal,
}

impl Frame {
    pub fn new(
        entry: &Entry,
        grant: Grant,
        principal: &Principal,
        session: String,
        audit: Option<&AuditLog>,
    ) -> Self {
        let caller = Caller {
            session,
            key: None,
            plugin: entry.plugin.name().into(),
            digest: entry.plugin.info.inspection.digest.clone(),
            tool: entry.spec().name.clone(),
            force: grant.forced(),
        };
        Self {
            entry: entry.clone(),
            grant,
            journal: Journal::new(audit, principal, caller),
        }
    }

    /// Refuses a capability that this tool has at no site.
    pub fn require(&self, capability: Capability) -> Result<(), Refusal> {
        self.grant.require(capability)
    }
}

pub(crate) struct Authority {
    pub sentry: Arc<Sentry>,
    pub clock: Clock,
    pub(super) client: Arc<dyn Client>,
    /// The called tool first, and the one that is running now last.
    pub(super) frames: Mutex<Vec<Arc<Frame>>>,
    /// The secrets, and the passwords that were typed in the session.
    pub(super) masker: Mutex<Masker>,
    /// The decision behind input that has not yet reached the page.
    pub(super) input_in_flight: Mutex<Option<Decision>>,
    /// The paths of the upload in hand. The browser knows only the files' names.
    pub upload_paths: Mutex<Vec<String>>,
    pub(super) ended: CancellationToken,
    deeds: Mutex<Deeds>,
    /// Held while a person is being asked, so that they get one question at a time.
    asking: tokio::sync::Mutex<()>,
}

impl Authority {
    pub(super) fn new(
        sentry: Arc<Sentry>,
        client: Arc<dyn Client>,
        frame: Arc<Frame>,
        masker: Masker,
    ) -> Self {
        Self {
            clock: Clock::start(frame.grant.policy().limits().time),
            sentry,
            client,
            frames: Mutex::new(vec![frame]),
            masker: Mutex::new(masker),
            input_in_flight: Mutex::default(),
            upload_paths: Mutex::default(),
            ended: CancellationToken::new(),
            deeds: Mutex::default(),
            asking: Default::default(),
        }
    }

    /// The one way from a verdict to its permit.
    pub async fn settle<C: Kind>(
        &self,
        verdict: Verdict,
        matter: Matter,
    ) -> Result<Permit<C>, Refusal> {
        match self.resolve(verdict).await {
            Ok(allowed) => self
                .record(allowed, matter)
                .map(|()| Permit::new(&self.frame().grant)),
            Err(refusal) => Err(self.deny(refusal, matter)),
        }
    }

    /// Asks a person if the verdict says so. It records nothing.
    pub(super) async fn resolve(&self, verdict: Verdict) -> Result<Decision, Refusal> {
        match verdict {
            Verdict::Allow(allowed) => Ok(allowed),
            Verdict::Ask(pending) => self.ask(pending).await,
            Verdict::Refuse(refusal) => Err(refusal),
        }
    }

    pub(super) fn record(&self, allowed: Decision, matter: Matter) -> Result<(), Refusal> {
        match self.frame().journal.allowed(&allowed, self.masked(matter)) {
            Ok(()) => Ok(()),
            Err(refusal) => Err(self.deny(refusal, Matter::default())),
        }
    }

    /// Makes the call's result this refusal, whatever the plugin does with the error.
    pub fn deny(&self, mut refusal: Refusal, matter: Matter) -> Refusal {
        self.explain_missing_import(&mut refusal);
        self.frame().journal.refused(&refusal, self.masked(matter));
        self.deeds().deny(&refusal);
        refusal
    }

    /// Runs a permitted action, and notes whether it happened.
    pub async fn perform<T>(
        &self,
        step: &str,
        action: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Error> {
        let step = self.mask(step);
        self.deeds().begin(step);
        let result = action.await;
        match &result {
            Ok(_) => self.deeds().end_done(),
            Err(Error::Timeout(_) | Error::DialogOpen(_) | Error::Failed(_)) => {
                self.deeds().end_in_doubt()
            }
            Err(_) => self.deeds().end_undone(),
        }
        if result.is_err() {
            self.frame().journal.failed();
        }
        result
    }

    /// From now on, a request that the policy blocks is this call's doing.
    pub fn acting(&self) {
        self.deeds().has_acted = true;
    }

    /// Waits while a person is being asked about something that the page did.
    pub async fn quiet(&self) {
        drop(self.asking.lock().await);
    }

    pub fn mask(&self, text: &str) -> String {
        self.masker.lock().mask(text).into_owned()
    }

    pub(super) fn frame(&self) -> Arc<Frame> {
        self.frames
            .lock()
            .last()
            .cloned()
            .expect("the called tool's frame is never removed")
    }

    pub(super) fn deeds(&self) -> MutexGuard<'_, Deeds> {
        self.deeds.lock()
    }

    async fn ask(&self, pending: Pending) -> Result<Decision, Refusal> {
        let _pause = self.clock.pause();
        let _one_at_a_time = self.asking.lock().await;
        let mut question = pending.question().clone();
        for text in [&mut question.action]
            .into_iter()
            .chain(&mut question.evidence)
        {
            *text = self.mask(text);
        }
        let limit = self.sentry.principal.policy().limits().approval;
        let answer = tokio::select! {
            biased;
            () = self.ended.cancelled() => Answer::Unavailable("the call had ended".into()),
            answer = async { self.client.approve(question).await } => answer,
            () = tokio::time::sleep(limit) => Answer::TimedOut,
        };
        match answer {
            Answer::Approved => pending.answer(policy::Answer::Approved),
            Answer::Declined => pending.answer(policy::Answer::Declined),
            Answer::TimedOut => pending.answer(policy::Answer::TimedOut),
            Answer::Unavailable(cause) => pending.answer(policy::Answer::Unavailable(Some(cause))),
        }
    }

    /// The audit log knows the secrets, but not a password that a form has put in a URL.
    pub(super) fn masked(&self, mut matter: Matter) -> Matter {
        let masker = self.masker.lock();
        let request_url = match &mut matter.action {
            Some(tabwarden_audit::Action::Request { url, .. }) => Some(url),
            _ => None,
        };
        for url in [&mut matter.url].into_iter().chain(request_url) {
            if let Cow::Owned(masked) = masker.mask(url) {
                *url = masked;
            }
        }
        matter
    }

    /// The policy sees only what a tool both declares and imports, so it would blame the wrong one.
    fn explain_missing_import(&self, refusal: &mut Refusal) {
        let Some(capability) = refusal.capability else {
            return;
        };
        let frames = self.frames.lock();
        let lacks_import = |entry: &&Entry| {
            entry.declared().declared().contains(capability)
                && !entry.requested().declared().contains(capability)
        };
        if let Some(entry) = frames.iter().map(|frame| &frame.entry).find(lacks_import) {
            *refusal = refusal.clone().not_imported(entry.plugin.name());
        }
    }
}
