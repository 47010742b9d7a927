//! Judges what a session's pages do on their own, when nothing is forced and nobody can be asked.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use parking_lot::Mutex;
use tabwarden_audit::{Action, AuditSubject, CallAudit, PageRefusals};
use tabwarden_browser::{
    Download, Error, Guarding, HiddenEnv, HttpClient, OutgoingRequest, PolicyHooks, Release,
    Ruling, SharedMasker, Trigger, origin_of,
};
use tabwarden_policy::{
    Capability, Decision, Grant, Hold, Policy, Refusal, Request, RequestKind, RequestVerdict,
    Secrets, Unapproved, Url, Verdict,
};
use tabwarden_system::{Folders, Logins, PluginStores};
use tokio::sync::oneshot;

use crate::held::{HeldRequests, Turn};
use crate::plugin_hooks::{HookRunner, guard_page_write};
use crate::private::Exposure;

/// How many kinds of a page's own writes get a record.
const MAX_OWN_KINDS: usize = 200;

/// What all the calls of one session are judged with.
pub struct IdleAuthorizer {
    pub policy: Arc<Policy>,
    pub secrets: Arc<Secrets>,
    pub masker: SharedMasker,
    pub folders: Arc<Folders>,
    pub logins: Option<Logins>,
    pub stores: Option<PluginStores>,
    pub hidden_env: HiddenEnv,
    /// For plugins' own requests.
    pub http: Arc<HttpClient>,
    /// Makes another session for the same caller, and returns its token.
    pub new_session: Box<dyn Fn() -> Result<String, Error> + Send + Sync>,
    /// For what no tool did.
    pub audit: Arc<CallAudit>,
    pub refusals: Arc<PageRefusals>,
    pub traffic: Traffic,
    /// Set as the session is made.
    pub hook_runner: OnceLock<Box<dyn HookRunner>>,
}

/// What is known of all that a session's pages send.
#[derive(Default)]
pub struct Traffic {
    pub(crate) held: HeldRequests,
    pub(crate) exposure: Exposure,
    /// Guards the kinds of the pages' own writes that the audit log has.
    logged: Mutex<HashSet<RequestKind>>,
}

impl IdleAuthorizer {
    pub fn hook_runner(&self) -> Option<&dyn HookRunner> {
        self.hook_runner.get().map(Box::as_ref)
    }

    /// What the rules say through `judge`, and then what a private site has against it.
    pub(crate) fn verdict(
        &self,
        outgoing: &OutgoingRequest,
        judge: impl FnOnce(&Request, &str) -> RequestVerdict,
    ) -> RequestVerdict {
        let verdict = match outgoing.is_subject_to_rules() {
            true => judge(&outgoing.request, outgoing.sender()),
            false => RequestVerdict::Free(None),
        };
        match (
            verdict,
            self.traffic
                .exposure
                .leak_by_request(&self.policy, outgoing),
        ) {
            (refused @ RequestVerdict::Judged(Verdict::Refuse(_)), _) => refused,
            (_, Some(leak)) => RequestVerdict::Held(Hold::leak(&outgoing.request, leak)),
            (verdict, None) => verdict,
        }
    }

    /// Queues a held request. Returns its ruling or, if `can_ask` and it is due, where that will come.
    pub(crate) fn hold(
        &self,
        hold: &Hold,
        outgoing: &Arc<OutgoingRequest>,
        audit: &Arc<CallAudit>,
        can_ask: bool,
    ) -> Result<Ruling, oneshot::Receiver<Release>> {
        let subject = request_subject(outgoing);
        Ok(match self.traffic.held.add(hold, outgoing, can_ask) {
            Turn::Due(release) => return Err(release),
            Turn::Remembered if outgoing.trigger == Trigger::Page => Ruling::Now(Ok(false)),
            Turn::Remembered => {
                Ruling::Now(audit.allowed(&hold.approved(true), subject).map(|()| false))
            }
            Turn::Refused(why) => {
                let refusal = hold.refusal(why);
                self.refusals.record(audit, &refusal, subject);
                Ruling::Now(Err(refusal))
            }
            Turn::Late(release) => self.later(hold.clone(), outgoing, release),
        })
    }

    /// The ruling on a request that waits for the next call, and then for that call's question.
    pub(crate) fn later(
        &self,
        hold: Hold,
        outgoing: &OutgoingRequest,
        release: oneshot::Receiver<Release>,
    ) -> Ruling {
        let release = tokio::time::timeout(self.policy.limits().approval * 2, release);
        let (refusals, audit, subject) = (
            self.refusals.clone(),
            self.audit.clone(),
            request_subject(outgoing),
        );
        Ruling::Later(Box::pin(async move {
            release.await.ok().and_then(Result::ok).unwrap_or_else(|| {
                let refusal = hold.refusal(Unapproved::TimedOut);
                refusals.record(&audit, &refusal, subject);
                Err(refusal)
            })
        }))
    }

    /// A page's own writes get one record for each kind, or a heartbeat would fill the log.
    pub(crate) fn record_sent(
        &self,
        audit: &CallAudit,
        outgoing: &OutgoingRequest,
        status: Option<u16>,
    ) {
        let kind = RequestKind::of(&outgoing.request);
        let is_new = || {
            let mut logged = self.traffic.logged.lock();
            logged.len() < MAX_OWN_KINDS && logged.insert(kind.clone())
        };
        if outgoing.trigger != Trigger::Page || is_new() {
            audit.sent(kind, status, request_subject(outgoing));
        }
    }

    /// A download is content of its own site, and of the frame that started it.
    pub(crate) fn judge_download(
        &self,
        grant: &Grant,
        download: &Download,
    ) -> (Verdict, AuditSubject) {
        if let Err(refusal) = grant
            .sees(&download.frame_url)
            .and(grant.sees(&download.url))
        {
            return (
                Verdict::Refuse(refusal),
                AuditSubject::new(&origin_of(&download.frame_url), None),
            );
        }
        let what = format!("Save the download {:?}", self.masker.mask(&download.name));
        let verdict = grant.decide(Capability::Files, &download.url, &what);
        // A `data:` URL is the whole file.
        let url = if download.url.starts_with("data:") {
            "data:"
        } else {
            &download.url
        };
        (verdict, AuditSubject::new(url, Action::Other { what }))
    }

    pub(crate) async fn keep(&self, download: &Download, file: &Path) -> Result<String, String> {
        self.folders
            .keep_download(&self.masker.mask(&download.name), file)
            .await
    }

    /// Records a verdict that nobody can be asked about.
    fn record(
        &self,
        verdict: Result<Option<Decision>, Refusal>,
        subject: AuditSubject,
    ) -> Result<(), Refusal> {
        match verdict {
            Ok(decision) => {
                decision.map_or(Ok(()), |decision| self.audit.allowed(&decision, subject))
            }
            Err(refusal) => {
                self.refusals.record(&self.audit, &refusal, subject);
                Err(refusal)
            }
        }
    }
}

impl PolicyHooks for IdleAuthorizer {
    fn guard<'a>(&'a self, outgoing: &'a OutgoingRequest) -> Option<Guarding<'a>> {
        guard_page_write(self, None, outgoing)
    }

    fn request<'a>(&'a self, outgoing: &'a Arc<OutgoingRequest>) -> BoxFuture<'a, Ruling> {
        let ruling = match self.verdict(outgoing, |it, at| self.policy.idle_request(it, at)) {
            RequestVerdict::Free(_) => Ruling::Now(Ok(false)),
            RequestVerdict::Held(hold) => (self.hold(&hold, outgoing, &self.audit, false))
                .expect("nothing is due where nobody can be asked"),
            judged => {
                let recorded = self.record(judged.unasked(), request_subject(outgoing));
                Ruling::Now(recorded.map(|()| false))
            }
        };
        ready(ruling).boxed()
    }

    fn connection(&self, url: &Url) -> Result<(), Refusal> {
        let leak = self.traffic.exposure.leak_by_connection(&self.policy, url);
        leak.map_or(Ok(()), |leak| {
            let hold = Hold::leak(&Request::bare("CONNECT", url.clone()), leak);
            Err(hold.refusal(Unapproved::CannotAsk(Some("it shows no request".into()))))
        })
    }

    fn sent(&self, outgoing: &OutgoingRequest, status: Option<u16>) {
        self.record_sent(&self.audit, outgoing, status);
    }

    fn context_opened(&self) {
        self.traffic.exposure.forget_scripts();
    }

    fn refused(&self, refusal: &Refusal, url: &str, _ends_call: bool) {
        self.refusals
            .record(&self.audit, refusal, AuditSubject::new(url, None));
    }

    fn download<'a>(
        &'a self,
        download: &'a Download,
        file: &'a Path,
    ) -> BoxFuture<'a, Result<String, String>> {
        Box::pin(async {
            let (verdict, subject) =
                self.judge_download(&self.policy.general_grant("", false), download);
            self.record(verdict.unasked().map(Some), subject)
                .map_err(|refusal| refusal.message())?;
            self.keep(download, file).await
        })
    }
}

pub fn request_subject(outgoing: &OutgoingRequest) -> AuditSubject {
    let Request { method, url, .. } = &outgoing.request;
    AuditSubject::request(outgoing.frame_url.as_deref(), method, url)
}
