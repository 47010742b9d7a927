//! The tree that the agent last saw of each tab.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_access::{Event, Subscriber};

use super::nodes::Tree;

/// Guards the trees.
#[derive(Default)]
pub struct Memory(Mutex<Trees>);

#[derive(Default)]
struct Trees {
    /// This call's last whole, plain tree.
    last_read: Option<Tree>,
    by_tab: HashMap<u32, Arc<Tree>>,
}

impl Memory {
    pub fn set_last_read(&self, tree: Tree) {
        self.0.lock().last_read = Some(tree);
    }

    pub fn remember(&self) {
        let mut trees = self.0.lock();
        if let Some(tree) = trees.last_read.take() {
            trees.by_tab.insert(tree.tab, tree.into());
        }
    }

    pub fn remembered(&self, tab: u32) -> Option<Arc<Tree>> {
        self.0.lock().by_tab.get(&tab).cloned()
    }
}

impl Subscriber for Memory {
    fn on_event(&self, event: &Event) {
        match event {
            Event::CallEnded { tabs } => {
                let mut trees = self.0.lock();
                trees.last_read = None;
                trees.by_tab.retain(|tab, _| tabs.contains(tab));
            }
            Event::Closed => *self.0.lock() = Trees::default(),
            _ => {}
        }
    }
}
