//! Holds pages to `[origins]`, `[[requests]]`, `[writes]` and the built-in address rules.
//!
//! There are two checkpoints. [`fetch`] pauses HTTP requests inside the
//! browser, where their method, path and frame are known. A [`Gateway`] carries
//! every connection of a session, so it also stops what the browser does not
//! report (WebSockets, preconnects, prefetches), and judges the very address
//! that it connects to. Neither can hold a WebSocket [`message`], so the page shows those itself.

mod block;
mod dial;
mod direct;
mod fetch;
mod gateway;
mod head;
mod message;
mod proxies;
pub mod socks;
mod source;
mod upstream;

use std::net::IpAddr;

use tabwarden_policy::Policy;

pub use dial::DialError;
pub use direct::Direct;
pub use fetch::empty_pages;
pub use fetch::{
    Interceptor, LargeUpload, NavigationWatch, handle as handle_paused, handle_posted,
    include_running_workers, prepare, serve_empty_pages,
};
pub use gateway::{Gateway, ListenAddr};
pub use proxies::Proxies;

/// What a session needs of its browser. Some of it is set when a browser
/// starts, so only sessions with equal needs share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Enforcement {
    /// Connections go through a gateway.
    pub gateway: bool,
    /// Every request is judged, and not only those for forbidden addresses.
    pub every_request: bool,
    /// Nothing may leave by another way than the gateway.
    pub confined: bool,
    /// Requests that may leave go to a mock network first.
    pub mocked: bool,
}

impl Enforcement {
    /// A mock network sees every request, and decides which connections are made.
    pub const MOCKED: Self = Self {
        gateway: true,
        every_request: true,
        confined: true,
        mocked: true,
    };

    pub fn new(policy: &Policy, proxies: &Proxies) -> Self {
        // A script on a private site must not get out by a look-up or a peer connection.
        let confined = policy.limits_connections() || policy.has_private_sites();
        Self {
            gateway: confined || policy.has_request_rules() || proxies.any(),
            every_request: confined || policy.judges_requests(),
            confined,
            mocked: false,
        }
    }

    /// An attached browser cannot be given a gateway or a flag.
    pub fn attached(policy: &Policy) -> Self {
        Self {
            every_request: policy.judges_requests(),
            ..Self::default()
        }
    }

    /// The flags for a browser whose gateways listen at `gateway`.
    pub fn flags(self, gateway: IpAddr) -> Vec<String> {
        if !self.confined {
            return Vec::new();
        }
        vec![
            // The headless shell knows the first spelling, and the full browser the second.
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
            "--webrtc-ip-handling-policy=disable_non_proxied_udp".into(),
            // The gateway resolves names, so any look-up by the browser would be a leak.
            format!("--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE {gateway}"),
        ]
    }
}
