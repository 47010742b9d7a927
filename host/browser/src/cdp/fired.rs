//! The commands whose answer nobody waits for. A failure of one goes to the log.

use std::collections::{HashSet, VecDeque};

use tabwarden_cdp::MethodId;

use super::CdpError;

const MAX_REMEMBERED: usize = 512;

#[derive(Default)]
pub struct Fired {
    /// The latest, by id.
    recent: VecDeque<(u64, MethodId)>,
    /// A page can make a command fail without end, so each method gets one warning.
    warned: HashSet<MethodId>,
}

impl Fired {
    pub fn add(&mut self, id: u64, method: MethodId) {
        self.recent.truncate(MAX_REMEMBERED - 1);
        self.recent.push_front((id, method));
    }

    pub fn failed(&mut self, id: u64, message: String) {
        let Some((_, method)) = self.recent.iter().find(|(own, _)| *own == id) else {
            return tracing::debug!("The browser rejected the command {id}: {message}.");
        };
        let error = CdpError::rejected(method.to_string(), message.clone());
        if error.is_about_something_gone() || !self.warned.insert(method.clone()) {
            tracing::debug!("The browser rejected {method}: {message}.");
        } else {
            tracing::warn!("{error}");
        }
    }
}
