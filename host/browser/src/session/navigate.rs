//! Opening URLs and going through the history.

use std::time::Duration;

use percent_encoding::percent_decode_str;
use secrecy::{ExposeSecret, SecretString};
use tabwarden_cdp::page;
use tabwarden_policy::{Refusal, parse_url};
use tokio::time::{Instant, timeout};
use url::Url;

use crate::error::{Error, Result};
use crate::hooks::Trigger;
use crate::http::unsafe_port;
use crate::network::NavigationWatch;
use crate::notes::Rank;
use crate::page::cache::FreshLoad;
use crate::page::{BlockedLoad, Credentials, Frame, LoadFailure, Loading, PAGE_TIMEOUT, Tab};
use crate::view::SharedMasker;

const RESPONSE_TIMEOUT: Duration = Duration::from_secs(30);
const DOWNLOAD_START_TIMEOUT: Duration = Duration::from_secs(2);

/// A URL to open, with its user and password kept apart.
pub struct Destination {
    pub url: Url,
    credentials: Option<Credentials>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Back,
    Forward,
    Reload,
}

/// A navigation that the caller asked for. If it is dropped unfinished, as when a call is
/// cancelled or times out, its load is stopped, so that it does not replace the page later.
struct Navigation {
    /// The document that it leaves.
    before: Frame,
    is_finished: bool,
}

impl Destination {
    /// Parses an address as a person writes it, and takes its user and password out of it.
    pub fn parse(text: &str) -> Result<Self> {
        let mut url = parse_url(text).map_err(|error| Error::Invalid(error.to_string()))?;
        let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let given = format!(
            "{}:{}",
            decode(url.username()),
            decode(url.password().unwrap_or_default())
        );
        // These fail only for a URL that can have neither.
        let _ = (url.set_username(""), url.set_password(None));
        // The colon of `{{secret:NAME}}` is no separator, but a URL parser takes it for one.
        let split = given
            .replace("{{secret:", "{{secret_")
            .find(':')
            .unwrap_or(given.len());
        let (user, password) = (&given[..split], given.get(split + 1..).unwrap_or_default());
        let credentials = (!user.is_empty()).then(|| Credentials {
            origin: url.origin().ascii_serialization(),
            user: user.into(),
            password: password.into(),
        });
        Ok(Self { url, credentials })
    }

    /// Fills in the secrets that the user and the password name, if they may go to its origin.
    /// `fill_in` gets a text, that origin, and whether the text is the password.
    pub fn reveal(
        &mut self,
        fill_in: impl Fn(&str, &str, bool) -> Result<SecretString, Refusal>,
        masker: &SharedMasker,
    ) -> Result<(), Refusal> {
        if let Some(Credentials {
            origin,
            user,
            password,
        }) = &mut self.credentials
        {
            masker.learn(password.expose_secret());
            *user = fill_in(user.expose_secret(), origin, false)?;
            *password = fill_in(password.expose_secret(), origin, true)?;
        }
        Ok(())
    }

    /// Asking Chromium would cost the page that the tab shows.
    pub(super) fn check_port(&self) -> Result<()> {
        match unsafe_port(&self.url) {
            Some(_) => Err(Error::Failed(LoadFailure::UnsafePort.explain(&self.url))),
            None => Ok(()),
        }
    }
}

impl Navigation {
    fn begin(tab: &Tab) -> Result<Self> {
        let before = tab.main_frame()?;
        tab.state(|tab| (tab.is_navigation_requested, tab.blocked_load) = (true, None))?;
        tab.pages.lock().cause.begin(Trigger::Load);
        Ok(Self {
            before,
            is_finished: false,
        })
    }

    /// Fails if its tab went away, or if the policy stopped its request. That is a refusal only if
    /// nothing left.
    fn finish(mut self) -> Result<()> {
        self.is_finished = true;
        if self.before.tab.is_gone() {
            return Err(interrupted(&self.before.tab));
        }
        match self.before.tab.state(|tab| tab.blocked_load.take()).ok().flatten() {
            None => Ok(()),
            Some(BlockedLoad { redirected: false, refusal }) => Err(refusal.into()),
            Some(_) => Err(Error::Failed(
                "The page redirected to one that the policy blocks, so the tab stayed where it was.".into(),
            )),
        }
    }
}

impl Drop for Navigation {
    fn drop(&mut self) {
        let must_stop = !self.is_finished && self.before.is_current();
        let _ = self.before.tab.state(|tab| {
            tab.is_navigation_requested = false;
            if must_stop {
                tab.link.fire(page::StopLoadingParams {});
            }
        });
    }
}

pub async fn load(tab: &Tab, Destination { url, credentials }: Destination) -> Result<bool> {
    let _fresh = FreshLoad::begin(tab, url.as_str()).await;
    let watch = NavigationWatch::start(tab, credentials)?;
    let navigation = Navigation::begin(tab)?;
    let before = navigation.before.clone();
    let navigating = tab.link()?.call(page::NavigateParams::new(url.as_str()));
    let answer = match tab.wait(RESPONSE_TIMEOUT, navigating).await {
        Err(Error::DialogOpen(_)) => return navigation.finish().map(|()| !before.is_current()),
        Err(Error::Timeout(_)) => {
            let failure = LoadFailure::TimedOut.under(&tab.pages.lock().emulator.settings);
            return Err(Error::Failed(failure.explain(&url)));
        }
        Err(_) if tab.is_gone() => return Err(interrupted(tab)),
        other => other?,
    };
    let failure =
        (watch.take_failure()).or(answer.error_text.as_deref().map(LoadFailure::from_code));
    let failure = failure.map(|it| it.under(&tab.pages.lock().emulator.settings));
    if answer.error_text.is_none() && answer.loader_id.is_some() {
        wait_for_commit(&before).await;
    } else if answer.is_download == Some(true) {
        let begun = tab.pages.until(|state| {
            (!state.downloads.is_empty() || state.notes.has(Rank::Download)).then_some(())
        });
        let _ = timeout(DOWNLOAD_START_TIMEOUT, begun).await;
    }
    tab.pages.lock().cause.dispatched();
    tab.settle(None).await;
    drop(watch);
    navigation.finish()?;
    match failure {
        None | Some(LoadFailure::HttpStatus) => Ok(true),
        Some(LoadFailure::Aborted) => Ok(false),
        Some(failure) if before.is_current() => Err(Error::Failed(failure.explain(&url))),
        Some(failure) => Err(Error::Failed(format!(
            "{} The tab now shows the browser's error page.",
            failure.explain(&url)
        ))),
    }
}

/// Fails if a step in the history has led to the browser's error page.
fn require_loaded(tab: &Tab, url: &str) -> Result<()> {
    let failure = tab.state(|tab| {
        tab.main()
            .failure
            .clone()
            .filter(|_| tab.main().is_error_page)
    });
    let Some(failure) = failure
        .ok()
        .flatten()
        .filter(|it| *it != LoadFailure::HttpStatus)
    else {
        return Ok(());
    };
    let failure = failure.under(&tab.pages.lock().emulator.settings);
    let url = Url::parse(url)
        .ok()
        .filter(|url| tab.view.shows(url.as_str()));
    let cause = url.map_or("The page did not load.".into(), |url| failure.explain(&url));
    Err(Error::Failed(format!(
        "{cause} The tab now shows the browser's error page."
    )))
}

/// For a navigation whose tab went away. Its request may have left.
fn interrupted(tab: &Tab) -> Error {
    let lost = tab.pages.lock().lost.take();
    let lost = lost.and_then(|lost| lost.with_advice().read(&*tab.view));
    let lost = lost.unwrap_or_else(|| "Its tab went away.".into());
    Error::Failed(format!("The page did not finish loading. {lost}"))
}

/// The browser answers a navigation just before the page reports it.
pub async fn wait_for_commit(before: &Frame) {
    let tab = before.tab.id;
    let committed = before.tab.pages.until(|state| {
        let is_blocked = state.blocker(tab).is_some();
        let is_new = state
            .frame(tab, &before.id)
            .is_none_or(|main| main.document != before.document);
        (is_new || is_blocked).then_some(())
    });
    let _ = timeout(PAGE_TIMEOUT, committed).await;
}

pub async fn go(tab: &Tab, step: Step) -> Result<bool> {
    let link = tab.link()?;
    let history = tab
        .wait(PAGE_TIMEOUT, link.call(page::GetNavigationHistoryParams {}))
        .await?;
    let (offset, way) = match step {
        Step::Back => (-1, "back"),
        Step::Forward => (1, "forward"),
        Step::Reload => (0, "on"),
    };
    let entry = usize::try_from(history.current_index + offset)
        .ok()
        .and_then(|at| Some((at, history.entries.get(at)?)));
    // The blank page that every tab starts on is no part of the caller's history.
    let Some((_, entry)) =
        entry.filter(|(at, entry)| step == Step::Reload || *at > 0 || entry.url != "about:blank")
    else {
        return Err(Error::Invalid(format!(
            "This tab's history has no page to go {way} to."
        )));
    };
    let _fresh = match step {
        Step::Reload => FreshLoad::begin(tab, &entry.url).await,
        _ => None,
    };
    let navigation = Navigation::begin(tab)?;
    tab.pages.lock().cause.dispatched();
    let before = navigation.before.clone();
    before
        .state(|main| (main.loading, main.failure) = (Loading::Requested(Instant::now()), None))?;
    let sent = match step {
        Step::Reload => {
            tab.wait(RESPONSE_TIMEOUT, link.run(page::ReloadParams::default()))
                .await
        }
        _ => {
            tab.wait(
                RESPONSE_TIMEOUT,
                link.run(page::NavigateToHistoryEntryParams::new(entry.id)),
            )
            .await
        }
    };
    match sent {
        Ok(()) | Err(Error::DialogOpen(_) | Error::NotReady(_)) => tab.settle(None).await,
        Err(error) => return Err(error),
    }
    navigation.finish()?;
    if !before.is_current() {
        require_loaded(tab, &entry.url)?;
    }
    let is_held = tab.state(|tab| {
        tab.dialog
            .as_ref()
            .is_some_and(|dialog| dialog.kind == "beforeunload")
    });
    Ok(!is_held.unwrap_or(false))
}
