//! `http`: a plugin's own requests.

use tabwarden_access::Error;

use crate::bindings::wit::http as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn send(&mut self, _: wit::Request) -> Reply<wit::Response> {
        self.import(|_| async { Err(Error::Failed("SCAFFOLD".into())) })
            .await
    }
}
