//! A session's part of a browser.

use std::path::Path;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::FutureExt;
use tabwarden_cdp::{browser, inspector, page, security, target};
use tokio::time::timeout;

use super::browser::{BrowserKind, Instance};
use super::uploads::{Uploads, sizes};
use super::{downloads, files, start};
use crate::cdp::CdpError;
use crate::error::{Error, Result};
use crate::network::{Direct, Gateway, LargeUpload, include_running_workers};
use crate::notes::{Line, Rank};
use crate::options::Upload;
use crate::page::emulator::Settings;
use crate::page::{Loading, Pages, Tab};

const TAB_TIMEOUT: Duration = Duration::from_secs(30);
/// A new tab that has not answered by then may have crashed.
const SLOW_TAB: Duration = Duration::from_secs(1);
const MAX_TAB_TRIES: u32 = 3;
const LARGE_UPLOAD_BYTES: u64 = 4 << 20;

/// A session's place in a browser, held from before its context is made.
pub struct Seat(Arc<Instance>);

/// Dropping it closes the session's tabs.
pub struct Context {
    pub instance: Arc<Instance>,
    id: Option<String>,
    pages: Arc<Pages>,
    is_open: AtomicBool,
    uploads: Uploads,
    large_upload: OnceLock<LargeUpload>,
    _seat: Seat,
}

/// Counts a tab that the host is making, so that it is not taken for a pop-up.
struct TabOrder<'a>(&'a Pages);

impl Seat {
    /// None if the browser is on its way out.
    pub fn take(instance: &Arc<Instance>) -> Option<Self> {
        instance.seats.take().then(|| Self(Arc::clone(instance)))
    }

    pub fn instance(&self) -> &Arc<Instance> {
        &self.0
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.seats.leave();
    }
}

impl Context {
    pub async fn open(seat: Seat, pages: &Arc<Pages>, primary: bool) -> Result<Self> {
        let instance = Arc::clone(seat.instance());
        let intercepting = intercept(&instance, pages);
        let (id, gateway) = if primary && (instance.profile().is_some() || instance.is_attached()) {
            (None, None)
        } else {
            let gateway = start::open_gateway(
                instance.enforcement,
                instance.listen_addr,
                &instance.proxies,
            )
            .await?;
            let create = target::CreateBrowserContextParams {
                dispose_on_detach: Some(true),
                proxy_server: gateway.as_ref().map(Gateway::url),
                proxy_bypass_list: gateway.as_ref().map(|_| Gateway::BYPASS_LIST.into()),
            };
            let created = instance.link().call(create).await?;
            (Some(String::from(created.browser_context_id)), gateway)
        };
        if let (
            None,
            BrowserKind::Attached {
                choice: Some(choice),
                ..
            },
        ) = (&id, &instance.kind)
        {
            pages.note(Rank::Loss, Line::new(choice));
        }
        pages.hooks().context_opened();
        let is_launched = matches!(instance.kind, BrowserKind::Launched { .. });
        let connects_from_here = is_launched || gateway.is_some();
        (pages.subscriber::<Direct>())
            .set(connects_from_here.then(|| Arc::clone(&instance.proxies)));
        if let Some(fallback) = &instance.info.fallback {
            pages.note(Rank::Browser, Line::new(&fallback.notice));
        }
        instance.targets.add_context(id.clone(), pages);
        if let Some(id) = &id {
            // The settings outlast a browser that was lost.
            drop((pages.lock().emulator).grant(&instance.link(), id, &Settings::default()));
        }
        instance
            .gateways
            .lock()
            .extend(gateway.map(|gateway| (id.clone(), gateway)));
        let context = Self {
            instance,
            id,
            pages: Arc::clone(pages),
            is_open: true.into(),
            uploads: Uploads::default(),
            large_upload: OnceLock::new(),
            _seat: seat,
        };
        intercepting.await?;
        let instance = &context.instance;
        if context.id.is_none() && instance.is_attached() && instance.enforcement.every_request {
            include_running_workers(&instance.targets).await?;
        }
        if let Some(gateway) = context.instance.gateways.lock().get(&context.id) {
            gateway.serve(Some(pages));
        }
        downloads::catch(&context.instance, context.id());
        Ok(context)
    }

    pub fn id(&self) -> Option<browser::BrowserContextId> {
        self.id.clone().map(Into::into)
    }

    pub fn pages(&self) -> &Arc<Pages> {
        &self.pages
    }

    /// The `--profile` folder, if this is its context.
    pub fn profile(&self) -> Option<&Path> {
        self.instance.profile().filter(|_| self.id.is_none())
    }

    /// Makes a blank tab, which is not the current one yet.
    ///
    /// The browser keeps a process ready, and may hand it to a new tab before it has noticed that
    /// the process was killed. Such a tab held nothing, so another is made in its place.
    pub async fn new_tab(&self) -> Result<Tab> {
        let making = async {
            self.pages.lock().tabs_on_order += 1;
            let _order = TabOrder(&self.pages);
            for _ in 0..MAX_TAB_TRIES {
                if let Some(tab) = self.try_new_tab().await? {
                    return Ok(tab);
                }
            }
            Err(Error::Failed(format!(
                "{MAX_TAB_TRIES} new tabs in a row crashed as they opened. The machine may be out of memory."
            )))
        };
        timeout(TAB_TIMEOUT, making).await.map_err(|_| {
            Error::Timeout(
                "The browser did not open a tab in time. The machine may be out of memory.".into(),
            )
        })?
    }

    /// None if the tab went away before it was ready.
    async fn try_new_tab(&self) -> Result<Option<Tab>> {
        let create = target::CreateTargetParams {
            browser_context_id: self.id(),
            ..target::CreateTargetParams::new("about:blank")
        };
        let target = String::from(self.instance.link().call(create).await?.target_id);
        if self.id.is_none() {
            self.instance.targets.claim(&target).await?;
        }
        // The browser reports the attachment ahead of its answer, so the tab has been adopted.
        let adopted = (self.pages.lock().tabs.iter())
            .find(|tab| tab.target == target)
            .map(|tab| Tab::unrestricted(&self.pages, tab.id));
        let Some(tab) = adopted else {
            return Ok(None);
        };
        match self.finish_setup(&tab).await {
            Ok(()) => Ok(Some(tab)),
            Err(_) if tab.is_gone() => Ok(None),
            Err(error) => Err(error),
        }
    }

    async fn finish_setup(&self, tab: &Tab) -> Result<()> {
        tab.main_frame()?
            .state(|main| main.loading = Loading::Idle)?;
        // An attached browser could be given no flag at its start.
        if let BrowserKind::Attached {
            ignores_https_errors: true,
            ..
        } = self.instance.kind
        {
            tab.link()?
                .fire(security::SetIgnoreCertificateErrorsParams::new(true));
        }
        // A navigation can overtake the set-up of a tab, so wait until its page has had all of that.
        let link = tab.link()?;
        let mut ready = pin!(link.run(page::GetFrameTreeParams {}));
        if let Ok(answer) = timeout(SLOW_TAB, &mut ready).await {
            answer?;
        } else {
            // A crash that came before the attachment is reported only in answer to this.
            link.fire(inspector::EnableParams {});
            ready.await?;
        }
        tab.state(|tab| tab.announced = true)
    }

    /// Closes a tab at once. The future completes when the browser has done so.
    pub fn close_tab(&self, id: u32) -> impl Future<Output = ()> + use<> {
        let tab = self.pages.update(|state| state.remove_tab(id));
        // The browser reports the closing later, when a spare tab's number may be another's.
        self.instance.targets.remove_routes(&self.pages, Some(id));
        let closing = tab.map(|tab| {
            self.instance
                .link()
                .run(target::CloseTargetParams::new(tab.target))
        });
        // It may have held the locale and the time zone of a process that other tabs share.
        let pages = Arc::clone(&self.pages);
        timeout(TAB_TIMEOUT, futures::future::join_all(closing))
            .map(move |_| pages.lock().emulator.renew())
    }

    /// Copies files to where the browser can read them, and returns their paths
    /// there. The browser never sees a path that a tool named.
    pub async fn stage(&self, uploads: Vec<Upload>) -> Result<Vec<String>> {
        self.release_uploads().await;
        let sizes: Vec<Vec<u64>> = uploads.iter().map(sizes).collect();
        self.uploads.check_room(sizes.iter().flatten().sum())?;
        let page = self.pages.lock().shown_tab().map(|tab| tab.main().document);
        let has_large_file = (sizes.iter().flatten()).any(|&bytes| bytes > LARGE_UPLOAD_BYTES);
        if self.instance.has_unseen_prompts() && has_large_file {
            (self.large_upload).get_or_init(|| self.instance.interceptor.large_upload());
            intercept(&self.instance, &self.pages).await?;
        }
        let mut paths = Vec::new();
        for (upload, sizes) in uploads.into_iter().zip(sizes) {
            let bytes = sizes.iter().sum();
            let (path, folder) = files::hand_over(&self.instance, upload).await?;
            paths.push(path);
            if let Some(folder) = folder {
                self.uploads.keep(page.unwrap_or_default(), bytes, folder);
            }
        }
        Ok(paths)
    }

    /// Deletes the copies of the uploads whose pages are gone.
    pub async fn release_uploads(&self) {
        let deleting = self.uploads.release(&self.pages.lock());
        deleting.await;
    }

    /// Closes the session's tabs at once. The future completes when the browser has done so.
    pub fn close(&self) -> impl Future<Output = ()> + use<> {
        let (link, targets) = (self.instance.link(), &self.instance.targets);
        let mut closing = Vec::new();
        if self.is_open.swap(false, Ordering::Relaxed) && targets.remove_context(&self.id) {
            self.release_gateway();
            targets.stop_scripts(Some(&self.pages));
            let tabs = self.pages.update(|state| std::mem::take(&mut state.tabs));
            self.pages.lock().emulator.remove_all();
            targets.remove_routes(&self.pages, None);
            match self.id() {
                Some(id) => closing.push(
                    link.run(target::DisposeBrowserContextParams::new(id))
                        .boxed(),
                ),
                None => closing.extend(
                    tabs.into_iter()
                        .map(|tab| link.run(target::CloseTargetParams::new(tab.target)).boxed()),
                ),
            }
        }
        async { drop(timeout(TAB_TIMEOUT, futures::future::join_all(closing)).await) }
    }

    fn release_gateway(&self) {
        let mut gateways = self.instance.gateways.lock();
        match gateways.get(&self.id) {
            // The browser was started with this one, and the next primary session gets it.
            Some(gateway) if self.id.is_none() => gateway.serve(None),
            _ => drop(gateways.remove(&self.id)),
        }
    }
}

/// Says which requests the browser is to pause.
fn intercept(
    instance: &Instance,
    pages: &Pages,
) -> impl Future<Output = Result<(), CdpError>> + use<> {
    let interceptor = &instance.interceptor;
    // What is reserved on a Grid changes as nodes and browsers come and go.
    let everything = instance.enforcement.every_request
        || matches!(instance.kind, BrowserKind::Leased(_))
        || (instance.has_unseen_prompts() && !interceptor.has_large_upload());
    interceptor.enable(everything, &pages.policy.reserved().ports())
}

impl Drop for Context {
    fn drop(&mut self) {
        drop(self.close());
    }
}

impl Drop for TabOrder<'_> {
    fn drop(&mut self) {
        self.0.lock().tabs_on_order -= 1;
    }
}
