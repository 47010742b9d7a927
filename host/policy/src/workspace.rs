//! The origin at which the workspace's files are pages.

use url::Url;

/// Under `localhost`, so that it is a secure context and may still call a local server over HTTP.
pub const WORKSPACE_ORIGIN: &str = "http://workspace.tabwarden.localhost";

/// Whether the host answers a request for it, which then never reaches the network.
pub fn is_workspace_url(url: &Url) -> bool {
    url.origin().ascii_serialization() == WORKSPACE_ORIGIN
}
