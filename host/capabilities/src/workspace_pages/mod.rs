//! `workspace-pages`: files of the workspace as pages.

use tabwarden_access::workspace;

use crate::bindings::wit::workspace_pages as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn url_of(&mut self, path: String) -> Reply<Option<String>> {
        self.import(|access| async move { workspace::url_of(&access, &path).await })
            .await
    }
}
