//! The tree that the agent last saw of each tab.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_access::{Event, Subscriber};

use super::nodes::{Node, Tree};

/// Guards the trees.
#[derive(Default)]
pub struct Memory(Mutex<Trees>);

#[derive(Default)]
struct Trees {
    /// This call's last whole, plain tree.
    last_read: Option<Tree>,
    by_tab: HashMap<u32, Arc<Tree>>,
    /// The tree that was last replaced, which has what an action has just removed.
    replaced: Option<Arc<Tree>>,
}

impl Memory {
    pub fn set_last_read(&self, tree: Tree) {
        self.0.lock().last_read = Some(tree);
    }

    /// Returns the tree that is now remembered, and the one before it in its tab.
    pub fn remember(&self) -> Option<(Arc<Tree>, Option<Arc<Tree>>)> {
        let mut trees = self.0.lock();
        let tree = Arc::new(trees.last_read.take()?);
        trees.replaced = trees.by_tab.insert(tree.tab, tree.clone());
        Some((tree, trees.replaced.clone()))
    }

    /// The node that had a ref in one of a tab's last two trees, and its site.
    pub fn last_known(&self, tab: u32, reference: &str) -> Option<(Node, String)> {
        let replaced = self.0.lock().replaced.clone();
        self.remembered(tab)
            .into_iter()
            .chain(replaced)
            .find_map(|tree| {
                let mut nodes = tree.nodes.iter();
                let node = nodes.find(|node| node.reference.as_deref() == Some(reference))?;
                let site = tree.sites.get(&node.document)?.clone();
                Some((node, site))
            })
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
                trees.replaced.take_if(|tree| !tabs.contains(&tree.tab));
            }
            Event::Closed => *self.0.lock() = Trees::default(),
            _ => {}
        }
    }
}
