//! Serves the workspace's files to a session's tabs, at an origin of their own. No socket is
//! opened: the checkpoint answers each request, so no other program or session can ask.

mod address;
mod response;

use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_system::Folders;

pub use self::address::Address;
pub(crate) use self::response::{Response, respond};
use crate::events::{Event, Subscriber};

#[derive(Default)]
pub struct Workspace {
    /// Guards the folders, which are there from the first page that a call opens.
    folders: Mutex<Option<Arc<Folders>>>,
}

impl Workspace {
    pub fn serve(&self, folders: Arc<Folders>) {
        *self.folders.lock() = Some(folders);
    }

    pub(crate) fn folders(&self) -> Option<Arc<Folders>> {
        self.folders.lock().clone()
    }
}

impl Subscriber for Workspace {
    fn on_event(&self, _: &Event) {}
}
