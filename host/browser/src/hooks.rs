//! What the engine asks the host about the things that pages do by themselves.

use std::path::Path;

use futures::future::BoxFuture;
use tabwarden_policy::Refusal;
use url::Url;

pub trait PolicyHooks: Send + Sync {
    /// Judges a request against `[[requests]]` before it leaves.
    fn request<'a>(&'a self, request: &'a OutgoingRequest) -> BoxFuture<'a, Result<(), Refusal>>;

    /// Reports an address that the engine has blocked. The refusal must reach the audit log, and
    /// the client if `ends_call`.
    fn refused(&self, refusal: &Refusal, url: &str, ends_call: bool);

    /// Takes a finished download, whose file is deleted afterwards. Returns the path to report,
    /// or the reason that it was not kept.
    fn download<'a>(
        &'a self,
        download: &'a Download,
        file: &'a Path,
    ) -> BoxFuture<'a, Result<String, String>>;
}

pub struct OutgoingRequest {
    pub method: String,
    pub url: Url,
    /// The URL of the frame that sent it, where that is known.
    pub frame_url: Option<String>,
    /// Whether it comes from the tab that the call works in. Force covers no other.
    pub from_current_tab: bool,
    /// Whether it is the navigation that the call asked for.
    pub is_requested: bool,
}

#[derive(Clone)]
pub struct Download {
    /// The name that the page or its server suggests.
    pub name: String,
    pub url: String,
    /// The URL of the frame that started it.
    pub frame_url: String,
}
