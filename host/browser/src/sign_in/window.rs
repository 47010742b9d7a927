//! A window in which a person signs in.

use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use serde_json::json;
use tabwarden_cdp::{page, target};
use tokio::time::timeout;

use super::collect::{SiteLogin, collect};
use super::history::Recorder;
use super::script::AttachedTab;
use super::site::Site;
use super::storage_tab;
use crate::cdp::{Connection, Link};
use crate::error::{Error, Result};
use crate::launch::{self, Launched};
use crate::network::{Proxies, empty_pages};
use crate::options::Options;
use crate::page::LoadFailure;

/// For a page that is still loading when the person is done.
const LOAD_TIMEOUT: Duration = Duration::from_secs(10);
const INSTEAD: &str = "take the login from a running browser with --attach or --cdp-endpoint";

pub struct SignInWindow {
    launched: Launched,
    tabs: Tabs,
    site: Site,
}

struct Tabs {
    /// One of its own, which keeps the login off the disk and outlasts its windows.
    context: String,
    recorder: Arc<Recorder>,
    first: AttachedTab,
    /// The first navigation, and why it failed if the person can do nothing about that.
    opening: Shared<BoxFuture<'static, Option<LoadFailure>>>,
}

impl SignInWindow {
    pub async fn open(options: &Options, site: Site) -> Result<Self> {
        if !has_display() {
            return Err(Error::Launch(format!(
                "There is no display for a window to sign in. Set DISPLAY, or {INSTEAD}."
            )));
        }
        let options = Options {
            headed: true,
            for_person: true,
            profile: None,
            ..options.clone()
        };
        let flags = Vec::from_iter(options.proxy.as_deref().map(proxy_flag).transpose()?);
        let launched = launch::launch(&options, &flags).await?;
        let tabs = match launched.version.starts_with("Headless") {
            false => Tabs::open(&launched.connection, &site).await,
            true => Err(Error::Launch(format!(
                "The browser {} shows no window. Name a full browser with --chrome PATH, or {INSTEAD}.",
                launched.program.display()
            ))),
        };
        match tabs {
            Ok(tabs) => Ok(Self {
                launched,
                tabs,
                site,
            }),
            Err(error) => {
                launched.process.reap(false).await;
                Err(error)
            }
        }
    }

    /// Waits until the person has closed the window or `done` completes, and reads the login.
    pub async fn login(&self, done: impl Future<Output = ()>) -> Result<SiteLogin> {
        let (tabs, connection) = (&self.tabs, &self.launched.connection);
        let is_done = async {
            done.await;
            let _ = timeout(LOAD_TIMEOUT, tabs.loaded()).await;
        };
        tokio::select! {
            biased;
            Some(failure) = tabs.opening.clone() => return Err(self.not_opened(&failure)),
            () = tabs.recorder.closed.cancelled() => {}
            () = connection.closed() => {}
            () = is_done => {}
        }
        if let Some(Some(failure)) = tabs.opening.peek() {
            return Err(self.not_opened(failure));
        }
        let (browser, history) = (connection.link(None), tabs.recorder.history());
        match collect(&browser, Some(&tabs.context), self.site.clone(), history).await {
            Err(_) if connection.is_closed() => Err(Error::Failed(
                "The browser was quit or crashed, and the login went with it. Try again, and press Enter or close only the window.".into(),
            )),
            other => other,
        }
    }

    pub async fn close(self) {
        self.launched.process.reap(false).await;
    }

    fn not_opened(&self, failure: &LoadFailure) -> Error {
        let mut url = self.site.url.clone();
        let _ = (url.set_username(""), url.set_password(None));
        Error::Failed(failure.explain(&url))
    }
}

impl Tabs {
    async fn open(connection: &Arc<Connection>, site: &Site) -> Result<Self> {
        let browser = connection.link(None);
        let create = target::CreateBrowserContextParams::default();
        let context = String::from(browser.call(create).await?.browser_context_id);
        let recorder = Recorder::new(browser.clone(), context.clone());
        let (listener, link) = (Arc::clone(&recorder), browser.clone());
        connection.listen(move |event| {
            empty_pages::answer(&link, event);
            listener.handle(event);
        });
        (browser.run(target::SetDiscoverTargetsParams::new(true))).await?;
        let create = target::CreateTargetParams {
            browser_context_id: Some(context.clone().into()),
            ..target::CreateTargetParams::new("about:blank")
        };
        let first = browser.call(create).await?.target_id;
        let first = AttachedTab::new(&browser, first.as_ref()).await?;
        // While it is there, the storage can be read with no second window.
        let _ = storage_tab::new_tab(&browser, Some(&context), true).await;
        Ok(Self {
            opening: navigate(&first.link, site).boxed().shared(),
            context,
            recorder,
            first,
        })
    }

    async fn loaded(&self) {
        if self.opening.clone().await.is_none() {
            (self.first.call::<bool>(LOAD_TIMEOUT, "loaded", json!([]))).await;
        }
    }
}

/// A certificate that is not trusted and a request for a password are the person's to answer.
fn navigate(tab: &Link, site: &Site) -> impl Future<Output = Option<LoadFailure>> + use<> {
    use LoadFailure::{ConnectionRefused, NameNotResolved, NotHttps, Proxy, UnsafePort};
    let navigating = tab.call(page::NavigateParams::new(site.url.as_str()));
    async {
        let failure = LoadFailure::from_code(&navigating.await.ok()?.error_text?);
        matches!(
            failure,
            ConnectionRefused | NameNotResolved | NotHttps | UnsafePort | Proxy(_)
        )
        .then_some(failure)
    }
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Any user can read a command line, so the password stays off it, and the browser asks for it.
fn proxy_flag(proxy: &str) -> Result<String> {
    Proxies::new(Some(proxy), |_| None).map_err(Error::Launch)?;
    let (scheme, rest) = proxy.trim().split_once("://").unwrap_or(("", proxy.trim()));
    let scheme = match scheme.to_lowercase().starts_with("socks") {
        true => "socks5",
        false => "http",
    };
    let address = rest
        .rsplit('@')
        .next()
        .unwrap_or(rest)
        .trim_end_matches('/');
    Ok(format!("--proxy-server={scheme}://{address}"))
}
