//! One agent's browser: a context and its tabs.

mod hand_over;
mod lifecycle;
mod logins;
mod navigate;
mod report;
mod tabs;

pub use hand_over::{HandedOver, LoadedDocument};
pub use lifecycle::Session;
pub use navigate::{Destination, Step};
pub use report::{Report, Usage};
pub use tabs::{TabInfo, Tabs};

/// For the engine's features, which keep their state beside a session's pages.
pub(crate) fn pages_of(session: &Session) -> &std::sync::Arc<crate::page::Pages> {
    &session.pages
}
