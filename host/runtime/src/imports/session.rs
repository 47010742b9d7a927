//! `session`: new sessions and saved logins.

use tabwarden_browser::{Error, Result, StorageState};
use tabwarden_policy::cap::Session;

use super::{Reply, blocking};
use crate::call::{Matter, Scope};
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::session as wit;
use crate::sessions::logins::{LoginError, Logins};

impl wit::Host for Guest {
    async fn create(&mut self) -> Reply<String> {
        self.import(|scope| async move {
            let step = "make a session";
            scope
                .permit::<Session>(step, Matter::other("", step))
                .await?;
            let create = async {
                let token = scope
                    .run
                    .host
                    .sessions
                    .create(&scope.authority().sentry.principal);
                token.map_err(|error| Error::Invalid(error.to_string()))
            };
            Ok(scope.stand_in(&scope.authority().perform(step, create).await?))
        })
        .await
    }

    async fn save(&mut self, name: String) -> Reply<wit::Login> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let step = format!("save the login {name:?}");
            let permit = scope
                .permit::<Session>(&step, Matter::other(&session.url(), &step))
                .await?;
            let logins = logins(&scope)?;
            let save = async {
                let state = session.save_state(&permit).await?;
                blocking(move || logins.save(&name, &state).map(|()| summary(&state)))
                    .await?
                    .map_err(error)
            };
            scope.authority().perform(&step, save).await
        })
        .await
    }

    async fn load(&mut self, name: String) -> Reply<wit::Login> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let step = format!("load the login {name:?}");
            let permit = scope
                .permit::<Session>(&step, Matter::other(&session.url(), &step))
                .await?;
            let logins = logins(&scope)?;
            let load = async {
                let state = blocking(move || logins.load(&name)).await?.map_err(error)?;
                scope.run.slot.set_vacant(false);
                session.load_state(&permit, &state).await?;
                Ok(summary(&state))
            };
            scope.authority().perform(&step, load).await
        })
        .await
    }
}

fn logins(scope: &Scope) -> Result<Logins> {
    let store = scope.run.host.logins_dir.as_deref();
    let store =
        store.ok_or_else(|| Error::Failed("This server has no folder for saved logins.".into()))?;
    Ok(Logins::of(store, scope.authority().sentry.principal.key()))
}

fn summary(state: &StorageState) -> wit::Login {
    wit::Login {
        cookies: state.cookies.len() as u32,
        origins: state.origins.len() as u32,
    }
}

fn error(error: LoginError) -> Error {
    Error::Invalid(error.to_string())
}
