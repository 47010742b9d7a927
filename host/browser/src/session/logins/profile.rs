//! Keeps the session cookies of a `--profile` folder.

use std::io::Write;
use std::time::Duration;

use parking_lot::Mutex;

use super::cookies;
use crate::error::Result;
use crate::instance::Context;
use crate::notes::{Line, Rank};
use crate::storage_state::{Cookie, StorageState};

/// Chromium drops cookies with no expiry when it closes, and many logins are such cookies.
const SESSION_COOKIES: &str = "tabwarden-session-cookies.v1.json";
const COOKIES_TIMEOUT: Duration = Duration::from_secs(2);

/// Guards the session cookies that are on disk in the `--profile` folder.
#[derive(Default)]
pub struct ProfileCookies(Mutex<Vec<Cookie>>);

impl ProfileCookies {
    pub async fn restore(&self, context: &Context) -> Result<()> {
        let Some(profile) = context.profile() else {
            return Ok(());
        };
        let bytes = tokio::fs::read(profile.join(SESSION_COOKIES)).await;
        if let Ok(kept) = serde_json::from_slice::<StorageState>(&bytes.unwrap_or_default()) {
            cookies::write(context, &kept.cookies).await?;
            *self.0.lock() = kept.cookies;
        }
        Ok(())
    }

    pub async fn keep(&self, context: &Context) {
        let Some(profile) = context.profile() else {
            return;
        };
        let reading = cookies::read(context, |_| true);
        let Ok(Ok(mut cookies)) = tokio::time::timeout(COOKIES_TIMEOUT, reading).await else {
            return;
        };
        cookies.retain(|cookie| cookie.expires < 0.0);
        if cookies == *self.0.lock() {
            return;
        }
        let state = StorageState {
            cookies,
            ..StorageState::default()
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
