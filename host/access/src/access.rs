//! What a capability starts with. It can ask for a permit, and nothing else.

use std::sync::Arc;

use secrecy::SecretString;
use tabwarden_audit::{Action, AuditSubject, AuditedElement};
use tabwarden_browser::{
    Destination, Element, Error, Result, Session, TabInfo, Thrown, View, origin_of,
};
use tabwarden_policy::{
    Decision, Kind, Leak, Piece, PrivateOrigins, Refusal, Secrets, Target, Verdict, cap,
    is_workspace_url, quoted_value,
};
use tabwarden_system::{Argument, Clock, Files, Finished, Job, SystemError};
use tabwarden_text::line;

use crate::call::{CallAuthorizer, ToolRights};
use crate::permit::Permit;
use crate::plugin_hooks::run_after_load;
use crate::private::Step;
use crate::workspace;

const MAX_STEP_CHARS: usize = 300;

/// One tool's way to its session.
#[derive(Clone)]
pub struct Access {
    pub(crate) call: Arc<CallAuthorizer>,
    pub(crate) tool: Arc<ToolRights>,
    pub(crate) session: Arc<Session>,
}

/// What a permit is wanted for. The default is to read the current page.
#[derive(Default)]
pub struct Intent {
    /// In words, for the list of what ran and for a person who is asked.
    pub step: String,
    /// What that person is shown instead, such as a script's source.
    pub question: Option<String>,
    /// For the audit log. A step with none is logged in words.
    pub action: Option<Action>,
    pub reach: Reach,
    pub value: ValueFor,
}

/// Who gets a value of the caller's, which the question shows.
#[derive(Clone, Copy, Default)]
pub enum ValueFor {
    #[default]
    Nobody,
    Page,
    /// For a setting that every later page can read, and for what leaves the browser.
    EverySite,
}

/// Whose `[[sites]]` modes apply.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reach {
    #[default]
    Page,
    /// Those of each frame in the tab, for what cannot leave a frame out.
    EveryFrame,
    /// No site's. What only leaves a page is judged so, or a site could hold an agent captive.
    NoSite,
}

/// The view of what is read only to decide. It lets no text of an event through.
struct BeforeVerdict;

impl View for BeforeVerdict {
    fn admit(&self, _: &str) -> Result<(), Refusal> {
        Ok(())
    }

    fn shows(&self, _: &str) -> bool {
        false
    }
}

impl Intent {
    pub fn step(step: impl Into<String>) -> Self {
        Self {
            step: step.into(),
            ..Self::default()
        }
    }
}

impl Access {
    pub fn new(call: Arc<CallAuthorizer>, tool: Arc<ToolRights>, session: Arc<Session>) -> Self {
        Self {
            call,
            tool,
            session,
        }
    }

    /// Decides, asks a person if the policy says so, and writes the audit log.
    pub async fn authorize<C: Kind>(&self, intent: Intent) -> Result<Permit<C>> {
        self.authorize_at(self.session.site(), None, intent).await
    }

    /// The same for work on an element, which is judged by the site of the element's own frame.
    pub async fn authorize_on<C: Kind>(
        &self,
        reference: &str,
        mut intent: Intent,
    ) -> Result<Permit<C>> {
        let element = self.unchecked_element::<C>(reference).await?;
        let site = element.frame.site()?;
        // Nothing of the element is read, even for the log, where the policy refuses.
        if self.tool.grant.decide_inert(C::CAPABILITY, &site).is_err() {
            return self.authorize_at(site, None, intent).await;
        }
        let mut target: Target = element.call("auditedTarget", (element.id,)).await?;
        let words = [&target.name, &target.css]
            .into_iter()
            .find(|it| !it.is_empty());
        let words = quoted_value(words.map_or("", |it| it), MAX_STEP_CHARS);
        let question = intent.question.as_ref().unwrap_or(&intent.step);
        intent.question = Some(format!("Element: {} {words}\n{question}", target.role));
        let frame = std::mem::take(&mut target.framed).then(|| site.clone());
        let audited = AuditedElement { target, frame };
        self.authorize_at(site, Some(audited), intent).await
    }

    async fn authorize_at<C: Kind>(
        &self,
        page: String,
        element: Option<AuditedElement>,
        intent: Intent,
    ) -> Result<Permit<C>> {
        let (call, grant) = (&self.call, &self.tool.grant);
        let question = intent.question.as_ref().unwrap_or(&intent.step);
        let decide = |site: &str| call.resolve(grant.decide(C::CAPABILITY, site, question));
        let is_of_site = intent.reach != Reach::NoSite;
        let site = if is_of_site { &page } else { "" };
        let verdict = grant.decide(C::CAPABILITY, site, question);
        let leak = match intent.value {
            ValueFor::Nobody => None,
            ValueFor::Page => call.leak_to(site),
            ValueFor::EverySite => call.leak_to(""),
        };
        let (exposure, is_reviewed) = (&call.idle.traffic.exposure, leak.is_some());
        let is_script = matches!(intent.action, Some(Action::Script { .. }));
        let leak = leak.or_else(|| is_script.then(|| self.leak_by_script(&[&page]))?);
        let outcome = call.resolve(self.with_leak(verdict, leak, question)).await;
        if is_script && outcome.is_ok() {
            exposure.forget_approvals();
            exposure.scripted.add(&call.idle.policy, &page);
            if !is_reviewed {
                exposure.scripted.add_all(&call.shown);
            }
        }
        if intent.reach == Reach::EveryFrame && outcome.is_ok() {
            for site in self.session.frame_sites() {
                if grant.reaches(C::CAPABILITY, &site).is_err() {
                    let subject = AuditSubject::new(&origin_of(&site), None);
                    call.conclude(decide(&site).await, subject)?;
                }
            }
        }
        self.issue(outcome, &page, element, intent)
    }

    /// Authorizes opening a URL, and fills in the secrets in its user and password. `intent` gets
    /// the URL without those.
    pub async fn authorize_url(
        &self,
        text: &str,
        intent: impl FnOnce(&str) -> Intent,
    ) -> Result<(Permit<cap::Navigate>, Destination)> {
        let (mut to, page) = (Destination::parse(text)?, self.session.site());
        if is_workspace_url(&to.url) {
            workspace::authorize(self, &to.url).await?;
        }
        let verdict = self.tool.grant.navigation(&page, &to.url);
        let fill_in = |text: &str, at: &str, is_password| self.reveal(text, at, is_password);
        let masker = self.session.masker();
        let (call, url) = (&self.call, to.url.to_string());
        let leak = call.leak_to(&url).filter(|_| url != "about:blank");
        let is_reviewed = leak.is_some();
        // As it was written, since a user and a password are values too.
        let verdict = self.with_leak(verdict, leak, &format!("Open {}", text.trim()));
        let outcome = call.resolve(verdict).await;
        let outcome = outcome.and_then(|decision| to.reveal(fill_in, masker).map(|()| decision));
        let permit = self.issue(outcome, &page, None, intent(to.url.as_str()))?;
        let exposure = &call.idle.traffic.exposure;
        if is_reviewed {
            exposure.approve(&url);
            *exposure.last_step.lock() = Step::ApprovedUrl;
        } else {
            exposure.supplied.add_all(&call.shown);
        }
        Ok((permit, to))
    }

    /// Authorizes one of the policy's commands and runs it, while the call's clock stands still.
    pub async fn run_command(&self, name: &str, arguments: &[Argument]) -> Result<Finished> {
        let (call, idle) = (&self.call, &self.call.idle);
        // First, so that a plugin without the right learns nothing of commands or paths.
        self.inert::<cap::Command>("")?;
        self.check(self.tool.grant.command(name), "")?;
        let command = self.check(idle.policy.command(name), "")?;
        let job = self.check_system(Job::new(command, arguments, &self.files()))?;
        let argv = job.argv().to_vec();
        let mut intent = Intent::step(format!("run {}", argv.join(" ")));
        (intent.action, intent.reach) = (Some(Action::Command { argv }), Reach::NoSite);
        intent.value = ValueFor::EverySite;
        let permit = self.authorize::<cap::Command>(intent).await?;
        let progress = |text: String| call.client.progress(&line(&self.mask(&text), 300));
        let (_pause, hidden) = (call.clock.pause(), idle.hidden_env.names());
        let running = async { self.check_system(job.run(&hidden, progress).await) };
        let mut done = permit.run(running).await?;
        (done.stdout, done.stderr) = (self.mask(&done.stdout), self.mask(&done.stderr));
        Ok(done)
    }

    /// Authorizes deleting a saved login, and deletes it. A policy that only lets an agent look still
    /// allows `session`, so the zone of `files` has a say too, whatever the tool declares.
    pub async fn delete_login(&self, name: &str) -> Result<()> {
        let intent = || Intent {
            reach: Reach::NoSite,
            ..Intent::step(format!("delete the login {name:?}"))
        };
        // First, so that nobody is asked for a plugin without the right.
        self.inert::<cap::Session>("")?;
        let general = self.with_general_grant(&self.tool.call.tool);
        general.authorize::<cap::Files>(intent()).await?;
        let permit = self.authorize::<cap::Session>(intent()).await?;
        let deleting = async { self.check_system(permit.logins()?.delete(name).await) };
        permit.run(deleting).await
    }

    /// Lists the tabs. It changes nothing, so nobody is asked.
    pub async fn list_tabs(&self) -> Result<Vec<TabInfo>> {
        Ok(self.inert::<cap::Navigate>("")?.tabs().list().await)
    }

    /// Refuses a page that is not at the plugin's origins, for what `[[sites]]` has no say in.
    pub fn require_origin(&self, url: &str) -> Result<()> {
        Ok(self.check(self.tool.grant.origin(url), &origin_of(url))?)
    }

    /// Refuses a use of `C` that reaches every site, if the plugin is kept to some origins.
    pub fn require_every_origin<C: Kind>(&self) -> Result<()> {
        let grant = &self.tool.grant;
        let checked =
            (grant.require(C::CAPABILITY)).and_then(|()| grant.every_origin(C::CAPABILITY));
        Ok(self.check(checked, "")?)
    }

    /// A permit to learn which page is open. At a site that is not its own, a plugin gets what a
    /// list of tabs would show, so that it can go to its own.
    pub async fn authorize_page_info(&self) -> Result<Permit<cap::PageRead>> {
        match self.tool.grant.origin(&self.session.site()) {
            Ok(()) => self.authorize(Intent::default()).await,
            Err(_) => self.inert(""),
        }
    }

    /// Compiles a script and never runs it, so nobody is asked. Returns its syntax error, if any.
    /// With a `target`, it is for the frame of that element.
    pub async fn compile(&self, target: Option<&str>, source: &str) -> Result<Option<Thrown>> {
        if let Some(target) = target {
            let frame = self.unchecked_element::<cap::PageEval>(target).await?.frame;
            self.inert::<cap::PageEval>(&frame.site()?)?;
            return frame.compile(source).await;
        }
        let permit = self.inert::<cap::PageEval>(&self.session.site())?;
        permit.tab().await?.main_frame()?.compile(source).await
    }

    /// Whether [`authorize`](Self::authorize) would allow or ask, and not refuse.
    pub fn is_available<C: Kind>(&self) -> bool {
        let page = self.session.site();
        self.tool.grant.decide_inert(C::CAPABILITY, &page).is_ok()
    }

    /// A permit for the result's closing lines. They go to the client and not to the plugin, so
    /// only zones and sites limit them. Asking for the session keeps this from capabilities.
    pub fn for_closing_lines<C: Kind>(&self, session: &Session) -> Option<Permit<C>> {
        let general = self.with_general_grant("");
        let verdict = (general.tool.grant).decide(C::CAPABILITY, &session.site(), "");
        verdict.unasked().ok().map(|_| Permit::new(&general))
    }

    /// For closing lines that take no capability. It hides only the sites that the call may not see.
    pub fn site_view(&self, _: &Session) -> Box<dyn View> {
        let mut client = self.clone();
        Arc::make_mut(&mut client.tool).grant = self.tool.grant.for_client();
        Box::new(Permit::<cap::Navigate>::new(&client))
    }

    /// Begins an import. A new page goes to the `after-load` hooks before the plugin gets to it.
    pub async fn begin_import(&self) {
        run_after_load(&self.call).await;
    }

    /// Whether the tool is a bundled plugin's.
    pub fn is_bundled(&self) -> bool {
        self.tool.call.bundled
    }

    /// Whether this is a hook, or a tool inside one. The client sees nothing of what it reads.
    pub fn is_in_hook(&self) -> bool {
        !self.call.hooks.is_empty()
    }

    /// Ends an import. It notes a denial before the plugin can swallow it, and waits while a person
    /// rules on something that the page tried to send.
    pub async fn end_import(&self, error: Option<&Error>) {
        if let Some(Error::Refused(refusal)) = error {
            self.call.steps.lock().deny_plugin(refusal);
        }
        drop(self.call.asking.lock().await);
    }

    /// How many refusals the call's plugins have been given.
    pub fn denials(&self) -> u32 {
        self.call.steps.lock().denials_seen
    }

    pub fn clock(&self) -> &Clock {
        &self.call.clock
    }

    pub fn mask(&self, text: &str) -> String {
        self.session.masker().mask(text)
    }

    /// Ends the call in the refusal, if there is one.
    pub(crate) fn check<T>(&self, outcome: Result<T, Refusal>, url: &str) -> Result<T, Refusal> {
        outcome.map_err(|refusal| self.call.deny(refusal, AuditSubject::new(url, None)))
    }

    /// The text with its secrets filled in, if the call's plugins may use each and it may go to that frame.
    pub(crate) fn reveal(
        &self,
        text: &str,
        url: &str,
        is_password: bool,
    ) -> Result<SecretString, Refusal> {
        for piece in Secrets::pieces(text) {
            if let Piece::Secret(name) = piece {
                self.tool.grant.secret(name)?;
            }
        }
        self.call.idle.secrets.reveal(text, url, is_password)
    }

    pub(crate) fn files(&self) -> Files<'_> {
        Files {
            folders: &self.call.idle.folders,
            placeholders: &self.call.placeholders,
        }
    }

    pub(crate) fn check_system<T>(&self, outcome: Result<T, SystemError>) -> Result<T> {
        match outcome {
            Ok(value) => Ok(value),
            Err(SystemError::Refused(refusal)) => Ok(self.check(Err(refusal), "")?),
            Err(SystemError::Invalid(message)) => Err(Error::Invalid(message)),
            Err(SystemError::Failed(message)) => Err(Error::Failed(message)),
        }
    }

    /// Makes a value that could come from a private site need a person.
    pub(crate) fn with_leak(&self, verdict: Verdict, leak: Option<Leak>, action: &str) -> Verdict {
        match leak {
            Some(leak) => self.tool.grant.with_leak(verdict, leak, action),
            None => verdict,
        }
    }

    /// The same call, limited only by zones and sites. `tool` is the name that a person is shown.
    pub(crate) fn with_general_grant(&self, tool: &str) -> Self {
        let (mut general, policy) = (self.clone(), &self.call.idle.policy);
        Arc::make_mut(&mut general.tool).grant =
            policy.general_grant(tool, self.tool.grant.forced());
        general
    }

    /// For finding out which site to judge by. It never leaves this crate.
    async fn unchecked_element<C: Kind>(&self, reference: &str) -> Result<Element> {
        self.check(self.tool.grant.require(C::CAPABILITY), "")?;
        let tab = self.session.tab(Arc::new(BeforeVerdict)).await?;
        tab.element(reference)
    }

    /// Where the connections of a script at `sites` cannot be held, a person has to see the script itself.
    pub(crate) fn leak_by_script(&self, sites: &[impl AsRef<str>]) -> Option<Leak> {
        if sites.is_empty() || !self.session.has_unchecked_connections() {
            return None;
        }
        let (policy, known) = (&self.call.idle.policy, PrivateOrigins::default());
        for site in sites {
            known.add(policy, site.as_ref());
        }
        known.add_all(&self.call.shown);
        known.leak_to(policy, "")
    }

    fn issue<C: Kind>(
        &self,
        outcome: Result<Decision, Refusal>,
        page: &str,
        element: Option<AuditedElement>,
        intent: Intent,
    ) -> Result<Permit<C>> {
        let what = Some(intent.step.clone()).filter(|step| !step.is_empty());
        let action = intent.action.or(what.map(|what| Action::Other { what }));
        let was_asked = outcome.as_ref().is_ok_and(|decision| decision.approved);
        let mut subject = AuditSubject::new(page, action);
        subject.element = element.filter(|_| outcome.is_ok());
        self.call.conclude(outcome, subject)?;
        let acts = C::CAPABILITY.causes_requests() || C::CAPABILITY.needs_page();
        if acts && !intent.step.is_empty() {
            let words = line(&self.mask(&intent.step), MAX_STEP_CHARS);
            let traffic = &self.call.idle.traffic;
            traffic.held.begin_action(words, was_asked);
            *traffic.exposure.last_step.lock() = Step::Other;
        }
        let mut permit = Permit::new(self);
        permit.step = intent.step;
        Ok(permit)
    }

    /// A permit with no question and no record. It never leaves this crate.
    pub(crate) fn inert<C: Kind>(&self, url: &str) -> Result<Permit<C>> {
        self.check(self.tool.grant.decide_inert(C::CAPABILITY, url), url)?;
        Ok(Permit::new(self))
    }
}
