//! Holds a route, at each request, to the rights of the call that added it.

use std::collections::HashSet;
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_browser::routes::{Declined, Entry, Guard, Mock, Usage};
use tabwarden_browser::{OutgoingRequest, Routed, Trigger, origin_of};
use tabwarden_policy::{Capability, Grant, PrivateOrigins};

use crate::access::Access;
use crate::idle::{IdleAuthorizer, request_subject};

/// For each route, how many different requests get an audit record. An action's write always does.
const MAX_LOGGED: usize = 100;

/// Where a person has let a mock go, though it may hold a private site's text.
pub enum Reviewed {
    Nowhere,
    At(Vec<String>),
    Everywhere,
}

pub struct RouteGuard {
    idle: Arc<IdleAuthorizer>,
    grant: Grant,
    runs_script: bool,
    /// The private sites that its author had been shown.
    knows: PrivateOrigins,
    reviewed: Reviewed,
    has_unchecked_connections: bool,
    /// Guards the methods and paths that the audit log has.
    logged: Mutex<HashSet<String>>,
}

impl RouteGuard {
    pub fn new(access: &Access, runs_script: bool, reviewed: Reviewed) -> Self {
        let knows = PrivateOrigins::default();
        knows.add_all(&access.call.shown);
        Self {
            idle: Arc::clone(&access.call.idle),
            grant: access.tool.grant.clone(),
            runs_script,
            knows,
            reviewed,
            has_unchecked_connections: access.session.has_unchecked_connections(),
            logged: Mutex::default(),
        }
    }

    fn reaches(&self, capability: Capability, sites: &[&str]) -> Result<(), Declined> {
        let reached = (sites.iter()).try_for_each(|site| self.grant.reaches(capability, site));
        reached.map_err(|refusal| {
            let rule = refusal.rule;
            Declined::Because(format!(
                "the policy withholds {capability} at a site that it matched ({rule})."
            ))
        })
    }

    fn check_script(&self, mock: &Mock, sites: &[&str], usage: Usage) -> Result<(), Declined> {
        // A selector can test a field's value, and so spell a secret out.
        let could_guess = usage == Usage::Stylesheet && !self.idle.secrets.masker().is_empty();
        if !is_script(mock, usage) && !could_guess {
            return Ok(());
        }
        if !self.runs_script && could_guess {
            return Err(Declined::Because(
                "it matched a style sheet, whose selectors could test a secret. Mocking that takes page-eval: add it with force.".into(),
            ));
        }
        if !self.runs_script {
            let what = match usage {
                Usage::Document => "a document",
                _ => "a script or a worker",
            };
            return Err(Declined::Because(format!(
                "it matched {what}, and mocking that takes page-eval. Narrow the pattern, or add it with force and a content type of HTML or JavaScript."
            )));
        }
        self.reaches(Capability::PageEval, sites)?;
        match mock.changes_storage() {
            true => self.reaches(Capability::Storage, sites),
            false => Ok(()),
        }
    }

    fn check_private(
        &self,
        mock: &Mock,
        request: &OutgoingRequest,
        usage: Usage,
    ) -> Result<(), Declined> {
        let policy = &self.idle.policy;
        let unchecked = PrivateOrigins::default();
        if self.has_unchecked_connections && is_script(mock, usage) {
            unchecked.add(policy, reader(request, usage));
        }
        let url = request.request.url.as_str();
        let cookie_site = mock.changes_storage().then(|| url.to_owned());
        let recipients = [reader(request, usage).to_owned()].into_iter();
        let mut unreviewed = (recipients.chain(cookie_site))
            .chain(mock.location(url).map(String::from))
            .filter(|site| mock.has_text() && !self.is_reviewed_for(site));
        let leak = unreviewed.find_map(|site| {
            (self.knows.leak_to(policy, &site)).or_else(|| unchecked.leak_to(policy, ""))
        });
        leak.map_or(Ok(()), |leak| {
            Err(Declined::Because(format!(
                "it could carry text of the private site {} to {}. Add it again with that origin in its pattern, and a person is asked.",
                leak.from,
                leak.to.as_deref().unwrap_or("any origin"),
            )))
        })
    }

    fn is_reviewed_for(&self, site: &str) -> bool {
        match &self.reviewed {
            Reviewed::Nowhere => false,
            Reviewed::At(origins) => origins.contains(&origin_of(site)),
            Reviewed::Everywhere => true,
        }
    }

    /// A page may load any URL that it finds in a mock, so from now on it is watched as after a script.
    fn note_exposure(&self, mock: &Mock, request: &OutgoingRequest, usage: Usage) {
        let exposure = &self.idle.traffic.exposure;
        if is_script(mock, usage) || usage == Usage::Stylesheet {
            // These can also read the page, which their author need not have seen.
            let read = PrivateOrigins::default();
            read.add(&self.idle.policy, reader(request, usage));
            if !read.list().is_empty() {
                exposure.forget_approvals();
                exposure.scripted.add_all(&read);
            }
        }
        if matches!(self.reviewed, Reviewed::Nowhere) {
            exposure.scripted.add_all(&self.knows);
        }
    }

    fn is_worth_logging(&self, request: &OutgoingRequest) -> bool {
        let (method, url) = (&request.request.method, &request.request.url);
        let mut logged = self.logged.lock();
        (request.is_write() && request.during_action && request.trigger != Trigger::Page)
            || (logged.len() < MAX_LOGGED
                && logged.insert(format!("{method} {}", &url[..url::Position::AfterPath])))
    }
}

impl Guard for RouteGuard {
    fn check(
        &self,
        route: &Entry,
        request: &OutgoingRequest,
        usage: Usage,
    ) -> Result<(), Declined> {
        // The page that a call leaves has no part in the one that it opens.
        let sender = (!request.is_requested).then(|| request.sender());
        let sites = Vec::from_iter([request.request.url.as_str()].into_iter().chain(sender));
        if sites.iter().any(|site| self.grant.sees(site).is_err()) {
            return Err(Declined::Withheld);
        }
        self.reaches(Capability::Route, &sites)?;
        route.rule.mock().map_or(Ok(()), |mock| {
            self.check_script(mock, &sites, usage)?;
            self.check_private(mock, request, usage)
        })
    }

    fn applied(&self, route: &Entry, request: &OutgoingRequest, usage: Usage) {
        let mock = route.rule.mock();
        if let Some(mock) = mock.filter(|mock| mock.has_text()) {
            self.note_exposure(mock, request, usage);
        }
        if self.is_worth_logging(request) {
            let effect = match route.rule.effect() {
                Routed::Mocked => "mocked",
                Routed::Delayed => "delayed",
                Routed::Aborted => "aborted",
            };
            let (status, subject) = (mock.map(Mock::status), request_subject(request));
            self.idle.audit.routed(route.id, effect, status, subject);
        }
    }

    fn shows_failure(&self, request: &OutgoingRequest) -> bool {
        let general = self.idle.policy.general_grant("", false);
        (general.decide_inert(Capability::NetworkRead, request.sender())).is_ok()
    }
}

fn is_script(mock: &Mock, usage: Usage) -> bool {
    mock.script_risk().is_some() || matches!(usage, Usage::Document | Usage::Script)
}

/// The site that gets a mock's body.
fn reader(request: &OutgoingRequest, usage: Usage) -> &str {
    match usage {
        Usage::Document => request.request.url.as_str(),
        _ => request.sender(),
    }
}
