//! `store`: a plugin's own key-value store.

use tabwarden_access::Error;

use crate::bindings::wit::store as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn get(&mut self, _: String) -> Reply<Option<String>> {
        self.import(|_| async { Err(Error::Failed("SCAFFOLD".into())) })
            .await
    }
    async fn set(&mut self, _: String, _: String) -> Reply<()> {
        self.import(|_| async { Err(Error::Failed("SCAFFOLD".into())) })
            .await
    }
    async fn delete(&mut self, _: String) -> Reply<bool> {
        self.import(|_| async { Err(Error::Failed("SCAFFOLD".into())) })
            .await
    }
    async fn keys(&mut self, _: String) -> Reply<Vec<String>> {
        self.import(|_| async { Err(Error::Failed("SCAFFOLD".into())) })
            .await
    }
}
