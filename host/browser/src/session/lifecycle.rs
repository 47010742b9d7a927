//! A session, from its first tab to its end.

use std::sync::Arc;

use parking_lot::Mutex;

use super::hand_over::{self, HandedOver, LoadedDocument};
use super::logins::{self, ProfileCookies};
use super::report::{self, Report, Usage};
use crate::cdp::Link;
use crate::error::{Error, Result};
use crate::events::{Event, Subscriber};
use crate::hooks::{OutgoingRequest, PolicyHooks};
use crate::instance::Context;
use crate::options::{SessionOptions, Upload};
use crate::page::{Dialog, Pages, Tab, settle};
use crate::pool::Browsers;
use crate::recording::{Kind, Recorder, Rules};
use crate::storage_state::StorageState;
use crate::view::{SharedMasker, View};

/// One agent's browser. It is the only source of handles on tabs and frames, so whoever holds it
/// decides what they may reach. Its calls must run one at a time.
pub struct Session {
    pub(super) pages: Arc<Pages>,
    browsers: Browsers,
    primary: bool,
    first_login: Option<Arc<StorageState>>,
    /// Guards the session's part of a browser, which is made on first need.
    context: Mutex<Option<Arc<Context>>>,
    /// Guards what the running call has done with the browser.
    usage: Mutex<Usage>,
    profile_cookies: ProfileCookies,
}

impl Session {
    pub fn new(browsers: &Browsers, options: SessionOptions) -> Self {
        Self {
            browsers: browsers.clone(),
            primary: options.primary,
            first_login: options.storage_state.clone(),
            pages: Pages::new(options, browsers.viewport()),
            context: Mutex::default(),
            usage: Mutex::default(),
            profile_cookies: ProfileCookies::default(),
        }
    }

    /// Starts a call. End it with [`finish_call`](Self::finish_call).
    pub fn begin_call(&self, hooks: Arc<dyn PolicyHooks>) {
        self.pages.set_call_hooks(Some(hooks));
        self.set_usage(Usage::Unused);
    }

    /// Lets another take the call's place until the result is dropped. `hooks` judge what the pages
    /// send meanwhile, and the lines about the writes that it causes start with `actor`.
    pub fn hand_over(&self, hooks: Arc<dyn PolicyHooks>, actor: String) -> HandedOver<'_> {
        HandedOver::begin(&self.pages, hooks, actor)
    }

    /// The current tab's document, if it is a site's and can be read now.
    pub fn loaded_document(&self) -> Option<LoadedDocument> {
        hand_over::loaded_document(&self.pages.lock())
    }

    /// Waits as an action would, if that document is still being parsed.
    pub async fn wait_until_parsed(&self) {
        if self.loaded_document().is_some_and(|it| it.is_parsing) {
            settle::wait_for_document(&self.pages).await;
        }
    }

    /// Waits for what follows when a person has answered for writes that were left waiting.
    pub async fn settle_writes(&self, waited: &[Arc<OutgoingRequest>]) {
        settle::settle_writes(&self.pages, waited).await;
    }

    /// What [`finish_call`](Self::finish_call) would return now.
    pub fn peek_report(&self) -> Report {
        let usage = *self.usage.lock();
        report::gather(&self.pages, &self.pages.lock(), usage)
    }

    pub async fn finish_call(&self) -> Report {
        self.pages.cleaned_up().await;
        self.notice_dead_browser();
        self.pages.set_call_hooks(None);
        let mut report = report::take(&self.pages, *self.usage.lock());
        report.notes.extend(self.recorder().take_closing_notes());
        if report.usage == Usage::Used {
            self.keep_session_cookies().await;
        }
        if let Some(context) = self.context() {
            context.release_uploads().await;
        }
        report
    }

    /// The current tab's URL, by which the policy judges an operation.
    pub fn site(&self) -> String {
        let site = self.pages.lock().current_tab().map(|tab| tab.site());
        site.unwrap_or_else(|| "about:blank".into())
    }

    /// The same for each frame of the current tab, the main one first.
    pub fn frame_sites(&self) -> Vec<String> {
        let current = self.pages.lock().current;
        let sites = current.and_then(|tab| Tab::unrestricted(&self.pages, tab).sites().ok());
        sites.unwrap_or_else(|| vec![self.site()])
    }

    /// Whether a script could open a connection or look up a name that no rule sees, as it can in
    /// an attached browser.
    pub fn has_unchecked_connections(&self) -> bool {
        self.browsers.are_attached()
    }

    pub fn masker(&self) -> &SharedMasker {
        &self.pages.masker
    }

    /// The subscriber of this type, which is made if the session has none.
    pub fn subscriber<S: Subscriber + Default>(&self) -> Arc<S> {
        self.pages.subscriber()
    }

    pub fn recorder(&self) -> Arc<Recorder> {
        self.pages.subscriber()
    }

    /// `path` is where it is saved if the session is closed first.
    pub async fn start_recording(
        &self,
        kind: Kind,
        path: String,
        rules: Arc<dyn Rules>,
    ) -> Result<()> {
        self.accept_loss();
        if kind != Kind::Har {
            self.current_or_new_tab().await?;
        }
        self.recorder().start(&self.pages, kind, path, rules).await
    }

    /// Makes the call's result carry the side lines, though it has used no tab.
    pub fn mark_used(&self) {
        self.set_usage(Usage::Used);
    }

    /// The current tab, made if there is none. It fails once after a loss,
    /// since the caller still has the lost page in mind.
    pub async fn tab(&self, view: Arc<dyn View>) -> Result<Tab> {
        self.pages.cleaned_up().await;
        self.mark_used();
        self.notice_dead_browser();
        let lost = self.pages.lock().lost.take();
        if let Some(lost) = lost {
            return Err(Error::Failed(
                lost.with_advice().read(&*view).unwrap_or_default(),
            ));
        }
        Ok(Tab {
            view,
            ..self.current_or_new_tab().await?
        })
    }

    /// The current tab, if there is one. It starts nothing, and leaves a loss to be reported.
    pub fn existing_tab(&self, view: Arc<dyn View>) -> Option<Tab> {
        let current = self.pages.lock().current?;
        Some(Tab {
            view,
            ..Tab::unrestricted(&self.pages, current)
        })
    }

    /// The link on which a tab takes input.
    pub fn input_link(&self, tab: &Tab) -> Result<Link> {
        tab.link()
    }

    /// The site and the message of a dialog, not masked, for the gate.
    pub fn dialog_facts<'a>(&self, dialog: &'a Dialog) -> (&'a str, &'a str) {
        (&dialog.open.site, &dialog.open.message)
    }

    /// Copies files to where the browser can read them, and returns their paths there.
    pub async fn stage(&self, uploads: Vec<Upload>) -> Result<Vec<String>> {
        self.ensure_context().await?.stage(uploads).await
    }

    /// The cookies and the storage, less those of the sites that the view withholds.
    pub async fn save_login(&self, view: Arc<dyn View>) -> Result<StorageState> {
        self.tab(Arc::clone(&view)).await?;
        let login = logins::export(&*self.ensure_context().await?, &*view).await?;
        logins::note_contents(&self.pages, &login);
        Ok(login)
    }

    pub async fn load_login(&self, login: &StorageState) -> Result<()> {
        self.accept_loss();
        logins::import(&*self.ensure_context().await?, login).await?;
        logins::note_contents(&self.pages, login);
        Ok(())
    }

    /// Starts the browser and a tab ahead of need. A failure shows at the first operation.
    pub async fn warm_up(&self) {
        // A person who said no would be asked again by the first operation.
        if !self.browsers.may_prompt()
            && self.context().is_none()
            && self.pages.lock().lost.is_none()
        {
            let _ = self.current_or_new_tab().await;
        }
    }

    /// Saves the recordings, and closes every tab. The next operation starts clean.
    pub async fn close(&self) {
        self.recorder().save_all(&self.pages).await;
        self.keep_session_cookies().await;
        let closing = self.context.lock().take().map(|context| context.close());
        self.pages.update(|state| state.reset());
        self.pages.emit(&Event::Closed);
        self.set_usage(Usage::Closed);
        futures::future::join_all(closing).await;
    }

    /// For operations that do not depend on the lost page: the loss becomes a line of the result.
    pub(super) fn accept_loss(&self) {
        self.mark_used();
        self.notice_dead_browser();
        self.pages.lock().accept_loss();
    }

    pub(super) fn context(&self) -> Option<Arc<Context>> {
        self.context.lock().clone()
    }

    /// Makes a tab, which becomes the current one.
    pub(super) async fn new_tab(&self) -> Result<Tab> {
        let tab = self.ensure_context().await?.new_tab().await?;
        let mut state = self.pages.lock();
        state.tab(tab.id).ok_or_else(Error::page_replaced)?;
        state.current = Some(tab.id);
        state.accept_loss();
        Ok(tab)
    }

    async fn current_or_new_tab(&self) -> Result<Tab> {
        let current = self.pages.lock().current;
        match current {
            Some(tab) => Ok(Tab::unrestricted(&self.pages, tab)),
            None => self.new_tab().await,
        }
    }

    /// A new context counts only once it has its logins. Until then, dropping it closes it.
    async fn ensure_context(&self) -> Result<Arc<Context>> {
        self.notice_dead_browser();
        if let Some(context) = self.context() {
            return Ok(context);
        }
        let context = Arc::new(self.browsers.context(&self.pages, self.primary).await?);
        self.profile_cookies.restore(&context).await?;
        if let Some(login) = &self.first_login {
            logins::import(&context, login).await?;
        }
        self.recorder().set_browser(&context.instance.targets);
        Ok(self.context.lock().insert(context).clone())
    }

    fn notice_dead_browser(&self) {
        let dead = self
            .context
            .lock()
            .take_if(|context| context.instance.is_closed());
        if let Some(dead) = dead {
            dead.instance.report_loss();
        }
    }

    async fn keep_session_cookies(&self) {
        if let Some(context) = self.context() {
            self.profile_cookies.keep(&context).await;
        }
    }

    fn set_usage(&self, usage: Usage) {
        *self.usage.lock() = usage;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.recorder().abandon();
    }
}
