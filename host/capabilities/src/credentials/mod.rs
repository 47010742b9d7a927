//! `credentials`: the values that `storage` leaves out.

use tabwarden_access::{Intent, cap};

use crate::bindings::wit::credentials as wit;
use crate::imports::{Imports, Reply};
use crate::storage;

impl wit::Host for Imports {
    async fn get(&mut self, kind: wit::Kind, name: String) -> Reply<Vec<wit::Entry>> {
        self.import(|access| async move {
            let what = storage::mention(kind, &name);
            // One approval lasts for the call.
            let intent = Intent {
                question: Some(format!(
                    "Read values that may be credentials, such as {what}"
                )),
                ..Intent::step(format!("read {what}"))
            };
            let permit = access.authorize::<cap::Credentials>(intent).await?;
            storage::get_unmasked(&permit, kind, &name).await
        })
        .await
    }

    async fn available(&mut self) -> wasmtime::Result<bool> {
        Ok(self.enter()?.is_available::<cap::Credentials>())
    }
}
