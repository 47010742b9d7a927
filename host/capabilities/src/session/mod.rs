//! `session`: new sessions and saved logins.

use tabwarden_access::{Intent, Reach, cap};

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
            permit.run(permit.load_login(&name)).await.map(summary)
        })
        .await
    }
}

fn summary((cookies, origins): (usize, usize)) -> wit::Login {
    wit::Login {
        cookies: cookies as u32,
        origins: origins as u32,
    }
}
