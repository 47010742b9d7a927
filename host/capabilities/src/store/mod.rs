//! `store`: a plugin's own key-value store.

use tabwarden_access::store;

use crate::bindings::wit::store as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn get(&mut self, key: String) -> Reply<Option<String>> {
        self.import(|access| async move { store::get(&access, key).await })
            .await
    }

    async fn set(&mut self, key: String, value: String) -> Reply<()> {
        self.import(|access| async move { store::set(&access, key, value).await })
            .await
    }

    async fn delete(&mut self, key: String) -> Reply<bool> {
        self.import(|access| async move { store::delete(&access, key).await })
            .await
    }

    async fn keys(&mut self, prefix: String) -> Reply<Vec<String>> {
        self.import(|access| async move { store::keys(&access, prefix).await })
            .await
    }
}
