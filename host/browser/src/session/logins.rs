//! Taking a login out of a session and putting one in: cookies and local storage.

use std::collections::BTreeSet;
use std::io::Write;
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::{network, page, storage};
use parking_lot::Mutex;
use serde::de::DeserializeOwned;

use super::navigate::wait_for_commit;
use crate::error::{Error, Result};
use crate::instance::Context;
use crate::network::serve_empty_pages;
use crate::notes::{Line, Rank};
use crate::page::{PAGE_TIMEOUT, Tab, cookies};
use crate::storage_state::{Cookie, Item, OriginState, SameSite, StorageState};
use crate::view::{Sealed, Unrestricted, View, origin_of, unseal};

/// Chromium drops cookies with no expiry when it closes, and many logins are such cookies.
const SESSION_COOKIES: &str = "tabwarden-session-cookies.v1.json";
const COOKIES_TIMEOUT: Duration = Duration::from_secs(2);

/// Guards the session cookies that are on disk in the `--profile` folder.
#[derive(Default)]
pub struct ProfileCookies(Mutex<Vec<Cookie>>);

/// A tab that the caller never sees. Dropping it closes it, and frees its number.
struct SpareTab<'a>(&'a Context, Tab);

pub async fn export(context: &Context, view: &dyn View) -> Result<StorageState> {
    let mut withheld = BTreeSet::new();
    let cookies = read_cookies(context, view, &mut withheld).await?;
    let known = context.pages().lock().origins.clone();
    let mut origins = Vec::new();
    for origin in known {
        if !view.shows(&origin) {
            withheld.insert(origin);
            continue;
        }
        let items: Sealed = at_origin(context, &origin, "exportLogin", &[]).await?;
        let local_storage: Vec<Item> =
            serde_json::from_value(unseal(&items).0.clone()).map_err(unreadable)?;
        origins.extend((!local_storage.is_empty()).then_some(OriginState {
            origin,
            local_storage,
        }));
    }
    if !withheld.is_empty() {
        let sites = Vec::from_iter(withheld).join(", ");
        let line = format!("The login leaves out {sites}, which the policy withholds.");
        context.pages().note(Rank::Blocked, Line::new(line));
    }
    Ok(StorageState { cookies, origins })
}

pub async fn import(context: &Context, login: &StorageState) -> Result<()> {
    if !login.cookies.is_empty() {
        let set = storage::SetCookiesParams {
            cookies: login.cookies.iter().map(for_browser).collect(),
            browser_context_id: context.id(),
        };
        (context.instance.link().run(set).await).map_err(|error| {
            Error::Failed(format!("The login's cookies could not be set. {error}"))
        })?;
    }
    for OriginState {
        origin,
        local_storage,
    } in &login.origins
    {
        at_origin::<()>(context, origin, "importLogin", local_storage).await?;
        context.pages().lock().origins.insert(origin.clone());
    }
    Ok(())
}

impl ProfileCookies {
    pub async fn restore(&self, context: &Context) -> Result<()> {
        let Some(profile) = context.profile() else {
            return Ok(());
        };
        let bytes = tokio::fs::read(profile.join(SESSION_COOKIES)).await;
        if let Ok(kept) = serde_json::from_slice::<StorageState>(&bytes.unwrap_or_default()) {
            import(context, &kept).await?;
            *self.0.lock() = kept.cookies;
        }
        Ok(())
    }

    pub async fn keep(&self, context: &Context) {
        let Some(profile) = context.profile() else {
            return;
        };
        let mut withheld = BTreeSet::new();
        let reading = read_cookies(context, &Unrestricted, &mut withheld);
        let Ok(Ok(mut cookies)) = tokio::time::timeout(COOKIES_TIMEOUT, reading).await else {
            return;
        };
        cookies.retain(|cookie| cookie.expires < 0.0);
        if cookies == *self.0.lock() {
            return;
        }
        let state = StorageState {
            cookies,
            origins: Vec::new(),
        };
        let write = || -> std::io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(profile)?;
            file.write_all(&serde_json::to_vec(&state)?)?;
            file.persist(profile.join(SESSION_COOKIES))?;
            Ok(())
        };
        match write() {
            Ok(()) => *self.0.lock() = state.cookies,
            Err(error) => {
                let line = format!("The login could not be kept in the --profile folder: {error}.");
                context.pages().note(Rank::Loss, Line::new(line));
            }
        }
    }
}

async fn read_cookies(
    context: &Context,
    view: &dyn View,
    withheld: &mut BTreeSet<String>,
) -> Result<Vec<Cookie>> {
    let mut shown = Vec::new();
    for cookie in cookies::all(&context.instance.link(), context.id().map(String::from)).await? {
        let site = cookies::site_of(&cookie);
        if view.shows(&site) {
            shown.push(serde_json::from_value(cookie).map_err(unreadable)?);
        } else {
            withheld.insert(origin_of(&site));
        }
    }
    Ok(shown)
}

/// The parser's own message could quote a value.
fn unreadable(_: serde_json::Error) -> Error {
    Error::Failed("The browser's cookies or storage could not be read.".into())
}

/// Runs the page script at an origin, in a spare tab whose empty page we
/// supply ourselves, so that no request leaves and no site script runs.
async fn at_origin<T: DeserializeOwned>(
    context: &Context,
    origin: &str,
    method: &str,
    items: &[Item],
) -> Result<T> {
    let url = url::Url::parse(origin)
        .ok()
        .filter(|url| url.scheme().starts_with("http"));
    let url = url.ok_or_else(|| {
        Error::Invalid(format!(
            "The login names {origin:?}, which is not an http or https origin."
        ))
    })?;
    let spare = SpareTab(context, context.new_tab().await?);
    let tab = &spare.1;
    let (link, blank) = (tab.link()?, tab.main_frame()?);
    link.fire(network::SetBypassServiceWorkerParams::new(true));
    link.fire(network::DisableParams {});
    serve_empty_pages(tab)?;
    tab.wait(
        PAGE_TIMEOUT,
        link.run(page::NavigateParams::new(url.as_str())),
    )
    .await?;
    wait_for_commit(&blank).await;
    tab.main_frame()?.call(method, (items,)).await
}

impl Drop for SpareTab<'_> {
    fn drop(&mut self) {
        let (pages, id) = (self.0.pages(), self.1.id);
        // A result names a tab that was lost, so its number stays taken.
        if self.1.is_gone() {
            return;
        }
        pages.clean_up(self.0.close_tab(id));
        pages.update(|state| state.last_tab -= u32::from(state.last_tab == id));
    }
}

fn for_browser(cookie: &Cookie) -> network::CookieParam {
    network::CookieParam {
        domain: Some(cookie.domain.clone()),
        path: Some(cookie.path.clone()),
        secure: Some(cookie.secure),
        http_only: Some(cookie.http_only),
        same_site: Some(match cookie.same_site {
            SameSite::Strict => network::CookieSameSite::Strict,
            SameSite::Lax => network::CookieSameSite::Lax,
            SameSite::None => network::CookieSameSite::None,
        }),
        expires: (cookie.expires >= 0.0).then(|| network::TimeSinceEpoch::new(cookie.expires)),
        ..network::CookieParam::new(&cookie.name, &cookie.value)
    }
}
