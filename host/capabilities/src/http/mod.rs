//! `http`: a plugin's own requests.

use std::time::Duration;

use tabwarden_access::http::{PluginRequest, send};

use crate::bindings::wit::http as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn send(&mut self, request: wit::Request) -> Reply<wit::Response> {
        let request = PluginRequest {
            method: request.method,
            url: request.url,
            headers: request.headers,
            body: request.body.unwrap_or_default(),
            timeout: (request.timeout_ms).map(|ms| Duration::from_millis(ms.into())),
        };
        self.import(|access| async move {
            let (url, response) = send(&access, request).await?;
            Ok(wit::Response {
                status: response.status,
                url,
                headers: response.headers,
                body: response.body,
            })
        })
        .await
    }
}
