//! Serves the workspace's files to a session's tabs, at an origin of their own. No socket is
//! opened: the checkpoint answers each request, so no other program or session can ask.

mod address;
mod response;

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_system::Folders;

pub use self::address::Address;
pub(crate) use self::response::{Response, respond};
use crate::events::{Event, Subscriber};

/// Far more than a tab's history holds.
const MAX_EXPECTED: usize = 1000;

#[derive(Default)]
pub struct Workspace {
    /// Guards the folders, which are there from the first page that a call opens.
    folders: Mutex<Option<Arc<Folders>>>,
    /// Guards the URLs of the pages that were opened, to which a tab may return.
    expected: Mutex<VecDeque<String>>,
}

impl Workspace {
    /// `url` is the page that a call is about to open.
    pub fn serve(&self, folders: Arc<Folders>, url: &str) {
        *self.folders.lock() = Some(folders);
        self.expect(url);
    }

    pub(crate) fn expect(&self, url: &str) {
        let (mut expected, url) = (self.expected.lock(), without_fragment(url));
        expected.retain(|known| known != url);
        expected.truncate(MAX_EXPECTED - 1);
        expected.push_front(url.into());
    }

    pub(crate) fn expects(&self, url: &str) -> bool {
        let url = without_fragment(url);
        self.expected.lock().iter().any(|known| known == url)
    }

    pub(crate) fn folders(&self) -> Option<Arc<Folders>> {
        self.folders.lock().clone()
    }
}

impl Subscriber for Workspace {
    fn on_event(&self, _: &Event) {}
}

fn without_fragment(url: &str) -> &str {
    url.split_once('#').map_or(url, |(before, _)| before)
}
