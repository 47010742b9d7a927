//! Saving and loading a login: cookies and local storage.

use std::io::Write;
use std::time::Duration;

use crate::Permit;
use chromiumoxide_cdp::cdp::browser_protocol::{fetch, network, page, storage};
use serde::de::DeserializeOwned;
use tabwarden_policy::cap;

use super::Session;
use super::script::{ANSWER_LIMIT, replaced};
use crate::state::{Opening, Rank};
use crate::storage_state::{Cookie, Item, OriginState, SameSite};
use crate::{Error, Result, StorageState};

/// Chromium drops cookies with no expiry when it closes, and many logins are such cookies.
const SESSION_COOKIES: &str = "tabwarden-session-cookies.v1.json";

impl Session {
    pub async fn save_state(&mut self, _: &Permit<cap::Session>) -> Result<StorageState> {
        self.tab().await?;
        let known = self.shared.lock().origins.clone();
        let mut origins = Vec::new();
        for origin in known {
            let local_storage: Vec<Item> = self.at_origin(&origin, "storedItems", &[]).await?;
            origins.extend((!local_storage.is_empty()).then_some(OriginState {
                origin,
                local_storage,
            }));
        }
        Ok(StorageState {
            cookies: self.cookies().await?,
            origins,
        })
    }

    pub async fn load_state(
        &mut self,
        _: &Permit<cap::Session>,
        state: &StorageState,
    ) -> Result<()> {
        self.accept_loss();
        self.ensure_context().await?;
        self.apply(state).await
    }

    /// Gives a new context the logins that it starts with.
    pub(super) async fn restore_logins(&mut self) -> Result<()> {
        let file = self
            .context
            .as_ref()
            .and_then(|context| context.profile())
            .map(|profile| profile.join(SESSION_COOKIES));
        if let Some(kept) = file.and_then(|file| {
            serde_json::from_slice::<StorageState>(&std::fs::read(file).ok()?).ok()
        }) {
            self.apply(&kept).await?;
            self.kept_cookies = kept.cookies;
        }
        match self.first_login.clone() {
            Some(login) => self.apply(&login).await,
            None => Ok(()),
        }
    }

    pub(super) async fn keep_session_cookies(&mut self) {
        let Some(profile) = self
            .context
            .as_ref()
            .and_then(|context| context.profile())
            .map(std::path::Path::to_owned)
        else {
            return;
        };
        let Ok(Ok(mut cookies)) =
            tokio::time::timeout(Duration::from_secs(2), self.cookies()).await
        else {
            return;
        };
        cookies.retain(|cookie| cookie.expires < 0.0);
        if cookies == self.kept_cookies {
            return;
        }
        let state = StorageState {
            cookies,
            origins: Vec::new(),
        };
        let write = || -> std::io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(&profile)?;
            file.write_all(&serde_json::to_vec(&state)?)?;
            file.persist(profile.join(SESSION_COOKIES))
                .map(drop)
                .map_err(|error| error.error)
        };
        match write() {
            Ok(()) => self.kept_cookies = state.cookies,
            Err(error) => self.shared.lock().notes.add(
                Rank::Loss,
                format!("The login could not be kept in the --profile folder: {error}."),
            ),
        }
    }

    async fn cookies(&self) -> Result<Vec<Cookie>> {
        let context = self.context.as_ref().ok_or_else(replaced)?;
        let all: StorageState = context
            .instance
            .root()
            .ask(storage::GetCookiesParams {
                browser_context_id: context.id(),
            })
            .await?;
        Ok(all.cookies)
    }

    async fn apply(&self, state: &StorageState) -> Result<()> {
        if !state.cookies.is_empty() {
            let context = self.context.as_ref().ok_or_else(replaced)?;
            let cookies = state.cookies.iter().map(for_browser).collect();
            let set = context
                .instance
                .root()
                .run(storage::SetCookiesParams {
                    cookies,
                    browser_context_id: context.id(),
                })
                .await;
            set.map_err(|error| {
                Error::Failed(format!("The login's cookies could not be set. {error}"))
            })?;
        }
        for OriginState {
            origin,
            local_storage,
        } in &state.origins
        {
            self.at_origin::<()>(origin, "storeItems", local_storage)
                .await?;
            self.shared.lock().origins.insert(origin.clone());
        }
        Ok(())
    }

    /// Closes the spare tab of a call that was cancelled in [`at_origin`](Self::at_origin).
    pub(super) async fn discard_stand_in(&self) {
        let left = self
            .shared
            .lock()
            .tabs
            .iter()
            .find(|tab| tab.is_stand_in())
            .map(|tab| tab.id);
        if let Some(tab) = left {
            self.discard_spare_tab(tab).await;
        }
    }

    /// Runs the page script at an origin, in a spare tab whose empty page we
    /// supply ourselves, so that no request leaves and no site script runs.
    async fn at_origin<T: DeserializeOwned>(
        &self,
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
        let tab = self.blank_tab().await?;
        let visit = async {
            let (link, blank) = (self.link(tab)?, self.main_place(tab)?);
            self.shared.lock().tab(tab).ok_or_else(replaced)?.opening = Some(Opening {
                stand_in: true,
                ..Opening::default()
            });
            link.fire(network::SetBypassServiceWorkerParams::new(true));
            link.fire(network::DisableParams {});
            link.fire(fetch::EnableParams::default());
            self.answer(
                tab,
                ANSWER_LIMIT,
                link.run(page::NavigateParams::new(url.as_str())),
            )
            .await?;
            self.await_commit(&blank).await;
            self.script(&self.main_place(tab)?, method, (items,)).await
        };
        let outcome = visit.await;
        self.discard_spare_tab(tab).await;
        outcome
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
