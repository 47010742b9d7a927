//! `navigate`: URLs, history, tabs and closing.

use tabwarden_access::{
    Access, Action, Intent, Permit, Reach, Result, Step, cap, changes, parse_url,
};

use crate::bindings::wit::navigate as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn open(&mut self, url: String) -> Reply<bool> {
        self.import(|access| async move {
            let intent = |to: &str| Intent {
                action: Some(Action::Open {
                    url: logged(&url, to),
                }),
                ..Intent::step(format!("open {to}"))
            };
            let (permit, to) = access.authorize_url(&url, intent).await?;
            permit.run(permit.tabs().open(to)).await
        })
        .await
    }

    async fn go(&mut self, step: wit::Step) -> Reply<bool> {
        let (step, name, words, reach) = match step {
            wit::Step::Back => (Step::Back, "back", "go back", Reach::NoSite),
            wit::Step::Forward => (Step::Forward, "forward", "go forward", Reach::NoSite),
            wit::Step::Reload => (Step::Reload, "reload", "reload the page", Reach::Page),
        };
        self.import(|access| async move {
            let action = Some(Action::History { step: name.into() });
            let intent = Intent {
                action,
                reach,
                ..Intent::step(words)
            };
            let permit = access.authorize::<cap::Navigate>(intent).await?;
            permit.run(permit.tabs().go(step)).await
        })
        .await
    }

    async fn tabs(&mut self) -> Reply<Vec<wit::Tab>> {
        self.import(|access| async move {
            let tabs = access.list_tabs().await?.into_iter().map(|tab| wit::Tab {
                id: tab.id,
                title: tab.page.title,
                url: tab.page.url,
                current: tab.current,
            });
            Ok(tabs.collect())
        })
        .await
    }

    async fn new_tab(&mut self, url: Option<String>) -> Reply<()> {
        self.import(|access| async move {
            let intent = |to: &str| Intent {
                action: Some(Action::NewTab {
                    url: url.as_ref().map(|url| logged(url, to)),
                }),
                ..Intent::step(format!("open {to} in a new tab"))
            };
            let (permit, to) = access
                .authorize_url(url.as_deref().unwrap_or("about:blank"), intent)
                .await?;
            let opened = permit
                .run(permit.tabs().open_new(url.is_some().then_some(to)))
                .await;
            changes::note(&access, "opened a tab", opened)
        })
        .await
    }

    async fn select_tab(&mut self, id: u32) -> Reply<()> {
        self.import(|access| async move {
            let url = tab_url(&access, Some(id)).await?;
            let permit = leave(
                &access,
                format!("select tab {id}"),
                Action::SelectTab { url },
            )
            .await?;
            let selected = permit.run(permit.tabs().select(id)).await;
            changes::note(&access, "selected a tab", selected)
        })
        .await
    }

    async fn close_tab(&mut self, id: Option<u32>) -> Reply<()> {
        self.import(|access| async move {
            let url = tab_url(&access, id).await?;
            access.require_origin(&url)?;
            let step = id.map_or("close the current tab".into(), |id| {
                format!("close tab {id}")
            });
            let permit = leave(&access, step, Action::CloseTab { url }).await?;
            let closed = permit.run(permit.tabs().close(id)).await;
            changes::note(&access, "closed a tab", closed)
        })
        .await
    }

    async fn close(&mut self) -> Reply<()> {
        self.import(|access| async move {
            access.require_every_origin::<cap::Navigate>()?;
            let permit = leave(&access, "close every tab".into(), Action::Close).await?;
            let closing = async {
                permit.tabs().close_all().await;
                Ok(())
            };
            changes::note(&access, "closed every tab", permit.run(closing).await)
        })
        .await
    }
}

/// An exported test has to know that there was a password. The audit log hides its value.
fn logged(written: &str, to: &str) -> String {
    let with_password = parse_url(written)
        .ok()
        .filter(|url| url.password().is_some());
    with_password.map_or_else(|| to.into(), String::from)
}

async fn leave(access: &Access, step: String, action: Action) -> Result<Permit<cap::Navigate>> {
    let (action, reach) = (Some(action), Reach::NoSite);
    access
        .authorize(Intent {
            action,
            reach,
            ..Intent::step(step)
        })
        .await
}

/// Empty for a tab that does not exist, which the browser reports when it is asked to act.
async fn tab_url(access: &Access, id: Option<u32>) -> Result<String> {
    let tabs = access.list_tabs().await?;
    let tab = tabs
        .into_iter()
        .find(|tab| id.map_or(tab.current, |id| tab.id == id));
    Ok(tab.map(|tab| tab.page.url).unwrap_or_default())
}
