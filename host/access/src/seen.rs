//! Recording what a tool was shown, and what it had checked.

use tabwarden_audit::CallAudit;
pub use tabwarden_audit::{By, Check, Search, Seen, Selection, Shown, names_total};
use tabwarden_policy::{PrivateOrigins, cap};

use crate::access::Access;
use crate::permit::Permit;

/// The part of the audit log that holds a page's text.
pub struct SeenLog<'a>(&'a Access);

impl<'a> SeenLog<'a> {
    /// None if no log is kept.
    pub fn of(permit: &'a Permit<cap::PageRead>) -> Option<Self> {
        Some(Self(&permit.access)).filter(|log| log.audit().is_kept())
    }

    /// A private site's text stays out of the log, which outlasts the label of the client that read it.
    pub fn may_hold(&self, site: &str) -> bool {
        let private = PrivateOrigins::default();
        private.add(&self.0.call.idle.policy, site);
        private.list().is_empty()
    }

    /// What this call has entered into fields.
    pub fn entered(&self) -> Vec<String> {
        self.audit().entered()
    }

    pub fn saw(&self, seen: Seen, url: &str) {
        self.audit().saw(seen, url);
    }

    pub fn checked(&self, check: Check, holds: bool) {
        self.audit().checked(check, holds, &self.0.session.site());
    }

    fn audit(&self) -> &CallAudit {
        &self.0.tool.audit
    }
}
