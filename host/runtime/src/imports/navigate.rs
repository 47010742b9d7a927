//! `navigate`: URLs, history, tabs and closing.
//!
//! A site's modes must not hold an agent captive, so whatever only leaves a
//! page is judged by the general modes.

use std::sync::atomic::Ordering;

use tabwarden_audit::Action;
use tabwarden_browser::Permit;
use tabwarden_browser::{Error, Result, Session, Step, TabInfo};
use tabwarden_policy::cap::Navigate;
use tabwarden_policy::{Url, parse_url};

use super::Reply;
use crate::call::{Matter, Scope};
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::navigate as wit;

impl wit::Host for Guest {
    async fn open(&mut self, url: String) -> Reply<bool> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let to = destination(&url)?;
            let permit = go_to(
                &scope,
                &session.url(),
                &to,
                Action::Open {
                    url: logged(&url, &to),
                },
            )
            .await?;
            scope
                .authority()
                .perform(&format!("open {to}"), session.open(&permit, &url))
                .await
        })
        .await
    }

    async fn go(&mut self, step: wit::Step) -> Reply<bool> {
        let (step, name, words) = match step {
            wit::Step::Back => (Step::Back, "back", "go back"),
            wit::Step::Forward => (Step::Forward, "forward", "go forward"),
            wit::Step::Reload => (Step::Reload, "reload", "reload the page"),
        };
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let matter = Matter::new(&session.url(), Action::History { step: name.into() });
            let permit = match step {
                Step::Reload => scope.permit(words, matter).await?,
                _ => leave(&scope, words, matter).await?,
            };
            scope
                .authority()
                .perform(words, session.go(&permit, step))
                .await
        })
        .await
    }

    async fn tabs(&mut self) -> Reply<Vec<wit::Tab>> {
        self.import(|scope| async move {
            let tabs = scope
                .session()
                .await?
                .tabs(&scope.permit_inert("")?)
                .await?;
            Ok(tabs
                .into_iter()
                .map(
                    |TabInfo {
                         id,
                         title,
                         url,
                         current,
                     }| wit::Tab {
                        id,
                        title,
                        url,
                        current,
                    },
                )
                .collect())
        })
        .await
    }

    async fn new_tab(&mut self, url: Option<String>) -> Reply<()> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let to = destination(url.as_deref().unwrap_or("about:blank"))?;
            let action = Action::NewTab {
                url: url.as_ref().map(|url| logged(url, &to)),
            };
            let permit = go_to(&scope, &session.url(), &to, action).await?;
            scope
                .authority()
                .perform(
                    &format!("open {to} in a new tab"),
                    session.new_tab(&permit, url.as_deref()),
                )
                .await
        })
        .await
    }

    async fn select_tab(&mut self, id: u32) -> Reply<()> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let action = Action::SelectTab {
                url: tab_url(&scope, &mut session, Some(id)).await?,
            };
            let step = format!("select tab {id}");
            let permit = leave(&scope, &step, Matter::new(&session.url(), action)).await?;
            scope
                .authority()
                .perform(&step, session.select_tab(&permit, id))
                .await
        })
        .await
    }

    async fn close_tab(&mut self, id: Option<u32>) -> Reply<()> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let action = Action::CloseTab {
                url: tab_url(&scope, &mut session, id).await?,
            };
            let step = id.map_or("close the current tab".into(), |id| {
                format!("close tab {id}")
            });
            let permit = leave(&scope, &step, Matter::new(&session.url(), action)).await?;
            scope
                .authority()
                .perform(&step, session.close_tab(&permit, id))
                .await
        })
        .await
    }

    async fn close(&mut self) -> Reply<()> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let step = "close every tab";
            let permit = leave(&scope, step, Matter::new(&session.url(), Action::Close)).await?;
            scope
                .authority()
                .perform(step, session.close(&permit))
                .await?;
            scope.run.has_closed.store(true, Ordering::Relaxed);
            scope.run.slot.set_vacant(true);
            Ok(())
        })
        .await
    }
}

/// The URL less its user and password, which no person, step or message is shown.
fn destination(url: &str) -> Result<Url> {
    let mut url = parse_url(url).map_err(|error| Error::Invalid(error.to_string()))?;
    // These fail only for a URL that can have neither.
    let _ = (url.set_username(""), url.set_password(None));
    Ok(url)
}

/// An exported test has to know that there was a password. The audit log hides its value.
fn logged(written: &str, to: &Url) -> String {
    let with_password = parse_url(written)
        .ok()
        .filter(|url| url.password().is_some());
    with_password.as_ref().unwrap_or(to).to_string()
}

async fn go_to(scope: &Scope, from: &str, to: &Url, action: Action) -> Result<Permit<Navigate>> {
    let permit = scope
        .authority()
        .settle(
            scope.grant().navigation(from, to),
            Matter::new(from, action),
        )
        .await?;
    scope.run.has_closed.store(false, Ordering::Relaxed);
    Ok(permit)
}

async fn leave(scope: &Scope, words: &str, matter: Matter) -> Result<Permit<Navigate>> {
    Ok(scope
        .authority()
        .settle(
            scope
                .grant()
                .decide(tabwarden_policy::Capability::Navigate, "", words),
            matter,
        )
        .await?)
}

/// Empty for a tab that does not exist, which the browser reports when it is asked to act.
async fn tab_url(scope: &Scope, session: &mut Session, id: Option<u32>) -> Result<String> {
    let tabs = session.tabs(&scope.permit_inert("")?).await?;
    let tab = tabs
        .into_iter()
        .find(|tab| id.map_or(tab.current, |id| tab.id == id));
    Ok(tab.map(|tab| tab.url).unwrap_or_default())
}
