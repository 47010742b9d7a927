//! Judges what a session's pages do on their own, when nothing is forced.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use tabwarden_audit::{Action, AuditLog, Caller};
use tabwarden_browser::Permit;
use tabwarden_browser::{Attempt, RequestAttempt, Warden};
use tabwarden_policy::{Call, Capabilities, Capability, Grant, Refusal, cap};

use super::Matter;
use super::journal::Journal;
use crate::files::Folders;
use crate::{Principal, text};

/// A page that retries in a loop must not push the rest out of the audit log.
const MAX_RECORDS_BETWEEN_CALLS: u32 = 200;
/// The name in the audit log for what no tool did. No tool can have it.
const PAGE: &str = "(page)";

pub(crate) struct Sentry {
    /// The session's name in the audit log.
    pub id: String,
    pub principal: Principal,
    pub folders: Folders,
    journal: Journal,
    records: AtomicU32,
}

impl Sentry {
    pub fn new(
        id: String,
        principal: Principal,
        folders: Folders,
        audit: Option<AuditLog>,
    ) -> Self {
        let caller = Caller {
            session: id.clone(),
            tool: PAGE.into(),
            ..Caller::default()
        };
        let journal = Journal::new(audit.as_ref(), &principal, caller);
        Self {
            id,
            principal,
            folders,
            journal,
            records: AtomicU32::new(0),
        }
    }

    /// What the zones and the sites allow, whatever the plugin.
    pub(super) fn general_grant(&self, tool: &str, force: bool) -> Grant {
        let call = Call {
            plugin: String::new(),
            bundled: true,
            tool: tool.into(),
            needs: Capabilities::empty(),
            may_use: Capabilities::all(),
        };
        self.principal.policy().grant(call, force)
    }

    pub(super) fn call_begins(&self) {
        self.records.store(0, Ordering::Relaxed);
    }

    /// Whether one more of the page's own doings may go into the audit log.
    pub(super) fn may_record(&self) -> bool {
        let earlier = self.records.fetch_add(1, Ordering::Relaxed);
        if earlier == MAX_RECORDS_BETWEEN_CALLS {
            tracing::warn!(
                "A page in session {} was blocked {earlier} times since the last call. It still is, but the audit log omits the rest.",
                self.id
            );
        }
        earlier < MAX_RECORDS_BETWEEN_CALLS
    }

    pub(super) fn keep_download(&self, name: &str, file: &Path) -> Result<String, String> {
        let path = self
            .folders
            .keep_download(&self.principal.0.masker.mask(name), file);
        path.map(|path| path.display().to_string())
            .map_err(|error| format!("{error}."))
    }

    fn judge(&self, request: &RequestAttempt) -> Result<(), Refusal> {
        let matter = request_matter(request);
        match self
            .principal
            .policy()
            .idle_request(&request.method, &request.url, &matter.url)
        {
            Ok(None) => Ok(()),
            Ok(Some(decision)) => self.journal.allowed(&decision, matter),
            Err(refusal) => {
                self.note(&refusal, matter);
                Err(refusal)
            }
        }
    }

    fn note(&self, refusal: &Refusal, matter: Matter) {
        if self.may_record() {
            self.journal.refused(refusal, matter);
        }
    }
}

impl Warden for Sentry {
    fn input<'a>(&'a self, _: &'a Attempt) -> BoxFuture<'a, Result<Permit<cap::Input>, Refusal>> {
        let refusal = Refusal::no_call();
        ready(Err(refusal)).boxed()
    }

    fn delivered(&self, _: &Attempt) {}

    fn withdrawn(&self, _: &Attempt) {}

    fn refused(&self, refusal: &Refusal, url: &str, _ends_call: bool) {
        self.note(refusal, Matter::new(url, None));
    }

    fn request<'a>(&'a self, request: &'a RequestAttempt) -> BoxFuture<'a, Result<(), Refusal>> {
        ready(self.judge(request)).boxed()
    }

    fn download(&self, name: &str, url: &str, file: &Path) -> Result<String, String> {
        let (action, matter) = download_matter(name, url);
        match self
            .general_grant(PAGE, false)
            .decide(Capability::Files, url, &action)
            .unasked()
        {
            Ok(allowed) => {
                self.journal
                    .allowed(&allowed, matter)
                    .map_err(|refusal| refusal.message())?;
                self.keep_download(name, file)
            }
            Err(refusal) => {
                self.note(&refusal, matter);
                Err(refusal.message())
            }
        }
    }
}

pub(super) fn request_matter(request: &RequestAttempt) -> Matter {
    let action = Action::Request {
        method: request.method.clone(),
        url: request.url.to_string(),
    };
    Matter::new(request.frame_url.as_deref().unwrap_or_default(), action)
}

pub(super) fn download_matter(name: &str, url: &str) -> (String, Matter) {
    let action = format!("Save the download {name:?}");
    // A `data:` URL is the whole file.
    let url = if url.starts_with("data:") {
        text::start(url, 5)
    } else {
        url
    };
    let matter = Matter::other(url, &action);
    (action, matter)
}
