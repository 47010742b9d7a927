//! Judges what a session's pages do on their own, when nothing is forced and nobody can be asked.

use std::path::Path;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use tabwarden_audit::{Action, AuditSubject, CallAudit, PageRefusals};
use tabwarden_browser::{
    Download, Error, HiddenEnv, OutgoingRequest, PolicyHooks, SharedMasker, origin_of,
};
use tabwarden_policy::{Capability, Decision, Grant, Policy, Refusal, Secrets, Verdict};
use tabwarden_system::{Folders, Logins};

/// What all the calls of one session are judged with.
pub struct IdleAuthorizer {
    pub policy: Arc<Policy>,
    pub secrets: Arc<Secrets>,
    pub masker: SharedMasker,
    pub folders: Arc<Folders>,
    pub logins: Option<Logins>,
    pub hidden_env: HiddenEnv,
    /// Makes another session for the same caller, and returns its token.
    pub new_session: Box<dyn Fn() -> Result<String, Error> + Send + Sync>,
    /// For what no tool did.
    pub audit: Arc<CallAudit>,
    pub refusals: Arc<PageRefusals>,
}

impl IdleAuthorizer {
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
    fn request<'a>(&'a self, request: &'a OutgoingRequest) -> BoxFuture<'a, Result<(), Refusal>> {
        let subject = request_subject(request);
        let verdict = self
            .policy
            .idle_request(&request.method, &request.url, &subject.url);
        ready(self.record(verdict, subject)).boxed()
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

pub fn request_subject(request: &OutgoingRequest) -> AuditSubject {
    AuditSubject::request(request.frame_url.as_deref(), &request.method, &request.url)
}
