//! The requests that have not ended, which waiting and the lines about failures need.

use std::collections::VecDeque;

use crate::notes::{Line, Rank};
use crate::view::{SharedMasker, Sites};

/// A request whose tab has closed is never heard of again, so the oldest go.
const MAX_OPEN: usize = 1000;

pub struct OpenRequest {
    /// The browser's id.
    pub id: String,
    /// Counts the session's requests.
    pub number: u64,
    /// The CDP session that reported it.
    pub session: Option<String>,
    pub sites: Sites,
    pub method: String,
    pub url: String,
    pub kind: String,
    pub is_answered: bool,
}

#[derive(Default)]
pub struct OpenRequests {
    requests: VecDeque<OpenRequest>,
    last_number: u64,
}

impl OpenRequests {
    pub fn add(&mut self, request: OpenRequest) {
        self.last_number += 1;
        self.requests.truncate(MAX_OPEN - 1);
        self.requests.push_front(OpenRequest {
            number: self.last_number,
            ..request
        });
    }

    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    pub fn get(&mut self, id: &str) -> Option<&mut OpenRequest> {
        self.requests.iter_mut().find(|request| request.id == id)
    }

    pub fn remove(&mut self, id: &str) -> Option<OpenRequest> {
        let index = self.requests.iter().position(|request| request.id == id)?;
        self.requests.remove(index)
    }

    /// Newest first.
    pub fn iter(&self) -> impl Iterator<Item = &OpenRequest> {
        self.requests.iter()
    }
}

impl OpenRequest {
    /// `words`, then its method and URL.
    pub fn line(&self, words: impl Into<String>, masker: &SharedMasker) -> Line {
        Line::new(words).request(masker, self.sites.clone(), &self.method, &self.url)
    }

    /// The rank of a line about its failure. None for an icon that the browser asks for by
    /// itself, which most local apps lack.
    pub fn failure_rank(&self) -> Option<Rank> {
        match self.kind.as_str() {
            "document" => Some(Rank::Status),
            "other" if self.url.ends_with("/favicon.ico") => None,
            _ => Some(Rank::Request),
        }
    }
}
