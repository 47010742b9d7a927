//! Says what became of one hop: to the plugin, in the result and in the audit log.

use tabwarden_audit::AuditSubject;
use tabwarden_browser::http::{HttpNotes, Progress};
use tabwarden_browser::{Error, Rank};
use tabwarden_policy::{EchoMasker, Request, RequestKind};
use tabwarden_text::{clip, sentence};

use super::error::Failure;
use super::hop::Hop;
use crate::access::Access;

const MAX_SUMMARY_CHARS: usize = 150;
const MAX_DETAIL_CHARS: usize = 100;

/// It writes when it is dropped, so a hop is reported even if its call is cancelled.
pub struct Report<'a> {
    access: &'a Access,
    request: &'a Request,
    /// Its method and URL, without the query.
    summary: String,
    /// Empty, or a space and what the summary leaves out.
    detail: String,
    is_redirect: bool,
    /// Why it ended early, as a clause.
    failure: Option<String>,
    pub progress: Progress,
    /// Whether it gets a line in the result.
    pub is_shown: bool,
}

impl<'a> Report<'a> {
    pub fn new(access: &'a Access, hop: &Hop, request: &'a Request, masker: &EchoMasker) -> Self {
        let detail = clip(&masker.text(&request.detail()), MAX_DETAIL_CHARS);
        Self {
            access,
            request,
            summary: clip(&masker.text(&request.summary("")), MAX_SUMMARY_CHARS),
            detail: format!(" {detail}").trim_end().into(),
            is_redirect: !hop.redirected_by.is_empty(),
            failure: None,
            progress: Progress::default(),
            is_shown: request.is_write(),
        }
    }

    /// The plugin's error. A refusal also becomes the result of the call.
    pub fn end_in(&mut self, failure: Failure) -> Error {
        if let Failure::Refused(refusal) = failure {
            let held = refusal.why_not_sent();
            self.is_shown |= held.is_some();
            self.failure =
                held.or_else(|| Some(format!("Blocked by the policy ({})", refusal.rule)));
            return self.access.call.deny(refusal, self.subject()).into();
        }
        let summary = &self.summary;
        let mut message = match (self.progress.has_left(), self.progress.status()) {
            (false, _) => format!("{summary} was not sent: {failure}."),
            (true, None) => format!("{summary} was sent, and got no answer: {failure}."),
            (true, Some(status)) => {
                format!("{summary} was sent and got the status {status}, but {failure}.")
            }
        };
        if self.is_redirect {
            message = format!("The request was sent, and redirected. Then {message}");
        }
        self.failure = Some(failure.to_string());
        match failure {
            Failure::Timeout(_) => Error::Timeout(message),
            // That kind promises that nothing was done.
            Failure::Bad(_) if !self.is_redirect => Error::Invalid(message),
            _ => Error::Failed(message),
        }
    }

    fn subject(&self) -> AuditSubject {
        AuditSubject::request(None, &self.request.method, &self.request.url)
    }

    fn note(&self, rank: Rank, line: &str) {
        if self.is_shown {
            let notes = self.access.session.subscriber::<HttpNotes>();
            let hook = self.access.call.hooks.last();
            let actor = hook.map_or(String::new(), |hook| format!("Hook {hook}: "));
            notes.add(rank, actor + &self.access.mask(line));
        }
    }
}

impl Drop for Report<'_> {
    fn drop(&mut self) {
        let (summary, detail) = (&self.summary, &self.detail);
        let why = self.failure.as_deref().unwrap_or("the call ended first");
        if !self.progress.has_left() {
            return self.note(
                Rank::NotSent,
                &sentence(&format!("Not sent: {summary}{detail}: {why}")),
            );
        }
        let status = self.progress.status();
        let outcome = status.map_or_else(|| format!("no answer: {why}"), |it| it.to_string());
        self.note(Rank::Sent, &format!("Sent: {summary} ({outcome}){detail}"));
        (self.access.call.steps.lock()).add_effect(&format!("request {summary}"));
        if self.request.is_write() {
            let kind = RequestKind::of(self.request);
            self.access.tool.audit.sent(kind, status, self.subject());
        }
    }
}
