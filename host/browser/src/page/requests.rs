//! The requests that have not ended, which waiting and the lines about failures need.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

use super::marks::{Mark, Marks};
use crate::events::Routed;
use crate::notes::{Line, Rank};
use crate::view::{SharedMasker, Sites};

/// A request whose tab has closed is never heard of again, so the oldest go.
const MAX_OPEN: usize = 1000;
/// The same for those whose URL is this long, which only a few ever are.
const MAX_LONG: usize = 10;
const LONG_URL_BYTES: usize = 32 << 10;

/// How long after its last part a stream is still named: one that input opened, and any other.
const STREAM_NAMED: (Duration, Duration) = (Duration::from_secs(60), Duration::from_secs(3));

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
    /// The main document of its tab when it began.
    pub document: Option<u64>,
    pub by_input: bool,
    /// Whether the page uses its body as that arrives.
    pub is_stream: bool,
    /// How many parts of its body have come.
    pub parts: u32,
    /// When the last of them came, or else when it began.
    pub last_part: Instant,
    /// What a route has done with it.
    pub mark: Option<Mark>,
}

#[derive(Default)]
pub struct OpenRequests {
    requests: VecDeque<OpenRequest>,
    last_number: u64,
    pub marks: Marks,
}

impl OpenRequests {
    pub fn add(&mut self, request: OpenRequest) {
        self.last_number += 1;
        self.requests.truncate(MAX_OPEN - 1);
        self.requests.push_front(OpenRequest {
            number: self.last_number,
            ..request
        });
        let is_long = |request: &OpenRequest| request.url.len() > LONG_URL_BYTES;
        if is_long(&self.requests[0]) {
            let mut long = 0;
            self.requests.retain(|request| {
                long += usize::from(is_long(request));
                long <= MAX_LONG || !is_long(request)
            });
        }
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

    /// The lines for a document's streams that have not ended, since it may show only a part of them.
    /// One that a page keeps open for its own news is named only while it brings some.
    pub fn open_streams(&self, document: u64, masker: &SharedMasker) -> Vec<Line> {
        let is_named = |request: &&OpenRequest| match request.by_input {
            true => request.last_part.elapsed() < STREAM_NAMED.0,
            false => request.parts > 1 && request.last_part.elapsed() < STREAM_NAMED.1,
        };
        let streams = self
            .iter()
            .filter(|it| it.is_stream && it.document == Some(document));
        let line = |request: &OpenRequest| {
            request
                .line("Still pending: ", masker)
                .words(" is a stream that is still open, so more may come.")
        };
        streams.filter(is_named).map(line).collect()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut OpenRequest> {
        self.requests.iter_mut()
    }

    /// Newest first.
    pub fn iter(&self) -> impl Iterator<Item = &OpenRequest> {
        self.requests.iter()
    }
}

impl OpenRequest {
    /// `words`, then its method and URL.
    pub fn line(&self, words: impl Into<String>, masker: &SharedMasker) -> Line {
        let line = Line::new(words).request(masker, self.sites.clone(), &self.method, &self.url);
        match self.mark.as_ref().filter(|mark| mark.is_waiting()) {
            Some(_) => line.words(" (delayed by a route)"),
            None => line,
        }
    }

    /// The line about its failure. A route's mark comes first, where no server's words can be.
    pub fn failure_line(&self, words: &str, masker: &SharedMasker) -> Line {
        let mark = match self.mark.as_ref().map(|mark| mark.effect) {
            None => "",
            Some(Routed::Mocked) => "(mocked) ",
            Some(Routed::Delayed) => "(delayed by a route) ",
            Some(Routed::Aborted) => "(aborted by a route) ",
        };
        self.line(format!("{mark}{words}: "), masker)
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
