//! Puts settings into effect. Nothing of a page is returned, so it works on any site.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use serde::Deserialize;
use tokio::time::timeout;

use crate::cdp::{CdpError, Link};
use crate::error::{Error, Result};
use crate::options::Viewport;
use crate::page::Tab;
use crate::page::emulator::Settings;
use crate::session::{Session, pages_of};
use crate::view::Unrestricted;

/// A page that is busy or still loading gets its settings when it can, in order.
const CHANGE_TIMEOUT: Duration = Duration::from_secs(3);

/// What `resolveNames` in the page script returns.
#[derive(Deserialize)]
struct Names {
    locale: Option<String>,
    timezone: Option<String>,
}

/// The session's settings, and the viewport that it starts with.
pub fn settings_of(session: &Session) -> (Settings, Viewport) {
    let pages = pages_of(session);
    (pages.lock().emulator.settings.clone(), pages.viewport)
}

/// Gives the locale and the time zone the browser's own spelling, or fails if it does not know them.
pub async fn resolve_names(session: &Session, settings: &mut Settings) -> Result<()> {
    if settings.locale.is_some() || settings.timezone.is_some() {
        let main = session.tab(Arc::new(Unrestricted)).await?.main_frame()?;
        let given = (settings.locale.clone(), settings.timezone.clone());
        let names: Names = main.call("resolveNames", given).await?;
        (settings.locale, settings.timezone) = (names.locale, names.timezone);
    }
    Ok(())
}

/// Replaces the settings, and waits for the current tab to react. `script` does in pages what the
/// browser has no command for. Returns whether the page was loaded with settings that it will not
/// read again.
pub async fn apply(session: &Session, new: Settings, script: &'static str) -> Result<bool> {
    let tab = session.tab(Arc::new(Unrestricted)).await?;
    tab.require_no_dialog()?;
    let (main, browser, old) = (
        tab.main_frame()?,
        tab.link()?.browser(),
        settings_of(session).0,
    );
    let needs_reload = old.differ_at_load(&new) && main.site()?.starts_with("http");
    let began = main.call_within::<()>(CHANGE_TIMEOUT, "beginAction", [(); 0]);
    let is_responsive = began.await.is_ok();
    tab.begin_action();
    tab.pages.lock().emulator.script = script;
    if let Some(error) = send(&tab, &browser, new).await {
        send(&tab, &browser, old).await;
        return Err(Error::Invalid(format!("{error} Nothing was changed.")));
    }
    if is_responsive {
        let _ = tab.screen().await_size(CHANGE_TIMEOUT).await;
        tab.settle(Some(&main)).await;
    }
    Ok(needs_reload)
}

/// Returns the first command that the browser rejected.
async fn send(tab: &Tab, browser: &Link, settings: Settings) -> Option<CdpError> {
    let receipts = {
        let mut state = tab.pages.lock();
        let (context, emulator) = (state.context.clone(), &mut state.emulator);
        let before = emulator.settings.clone();
        emulator.is_announced = settings != Settings::default();
        let mut receipts = emulator.change(settings, tab.pages.viewport, tab.id);
        if let Some(context) = context {
            receipts.extend(emulator.grant(browser, &context, &before));
        }
        receipts
    };
    let answers = timeout(CHANGE_TIMEOUT, join_all(receipts)).await;
    // A process may have taken its targets' commands in another order.
    tab.pages.lock().emulator.renew();
    let mut errors = answers.into_iter().flatten().filter_map(Result::err);
    errors.find(|error| matches!(error, CdpError::Rejected { .. }))
}
