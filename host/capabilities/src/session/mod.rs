//! `session`: new sessions and saved logins.

use jiff::Timestamp;
use tabwarden_access::{Intent, ListedLogin, Reach, cap, changes};

use crate::bindings::wit::session as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn create(&mut self) -> Reply<String> {
        self.import(|access| async move {
            let intent = Intent {
                reach: Reach::NoSite,
                ..Intent::step("make a session")
            };
            let permit = access.authorize::<cap::Session>(intent).await?;
            permit.run(async { permit.create_session() }).await
        })
        .await
    }

    async fn save(&mut self, name: String) -> Reply<wit::Login> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::Session>(Intent::step(format!("save the login {name:?}")))
                .await?;
            permit.run(permit.save_login(&name)).await.map(summary)
        })
        .await
    }

    async fn load(&mut self, name: String) -> Reply<wit::Login> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::Session>(Intent::step(format!("load the login {name:?}")))
                .await?;
            let loaded = permit.run(permit.load_login(&name)).await;
            changes::note(&access, "loaded a saved login", loaded).map(summary)
        })
        .await
    }

    async fn list_logins(&mut self) -> Reply<Vec<wit::SavedLogin>> {
        self.import(|access| async move {
            let intent = Intent {
                reach: Reach::NoSite,
                ..Intent::step("list the saved logins")
            };
            let permit = access.authorize::<cap::Session>(intent).await?;
            let logins = permit.run(permit.list_logins()).await?;
            Ok(logins.into_iter().map(listed).collect())
        })
        .await
    }

    async fn delete(&mut self, name: String) -> Reply<()> {
        self.import(|access| async move { access.delete_login(&name).await })
            .await
    }
}

fn listed(login: ListedLogin<Vec<String>>) -> wit::SavedLogin {
    let saved = login.saved.and_then(|at| Timestamp::try_from(at).ok());
    wit::SavedLogin {
        name: login.name,
        saved: saved.map(|at| format!("{at:.0}")).unwrap_or_default(),
        problem: login.summary.as_ref().err().map(ToString::to_string),
        sites: login.summary.unwrap_or_default(),
    }
}

fn summary((cookies, origins): (usize, usize)) -> wit::Login {
    wit::Login {
        cookies: cookies as u32,
        origins: origins as u32,
    }
}
