//! A bounded log of requests.

use std::collections::{BTreeMap, VecDeque};

use tabwarden_policy::Masker;

use super::clip;
use crate::cdp::Link;
use crate::{Attributes, Recent, Request};

const KEPT: usize = 1000;
const LONGEST_HEADER: usize = 500;
const CREDENTIAL_WORDS: [&str; 9] = [
    "cookie",
    "authorization",
    "token",
    "secret",
    "api-key",
    "apikey",
    "password",
    "session",
    "csrf",
];

pub type Headers = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Record {
    pub request: Request,
    /// The browser's id, which all the hops of a redirect share.
    pub wire_id: String,
    /// The target that holds the bodies.
    pub link: Link,
    /// Seconds, on the browser's clock.
    pub started: f64,
    pub request_headers: Attributes,
    pub response_headers: Attributes,
    pub has_body: bool,
    /// A short body, kept because the browser forgets it at the next navigation.
    pub body: Option<String>,
    pub redirected: bool,
}

#[derive(Default)]
pub struct Traffic {
    records: VecDeque<Record>,
    last_id: u32,
    dropped: u64,
    /// The headers as sent, where they were reported ahead of their request.
    early: VecDeque<(String, Attributes)>,
}

impl Traffic {
    pub fn add(&mut self, mut record: Record) {
        self.last_id += 1;
        record.request.id = self.last_id;
        if let Some(at) = self
            .early
            .iter()
            .position(|early| early.0 == record.wire_id)
        {
            record.request_headers = self.early.remove(at).unwrap_or_default().1;
        }
        if self.records.len() == KEPT {
            self.records.pop_front();
            self.dropped += 1;
        }
        self.records.push_back(record);
    }

    pub fn sent_with(&mut self, wire_id: String, headers: Attributes) {
        if let Some(record) = self.latest(&wire_id) {
            record.request_headers = headers;
        } else {
            self.early.truncate(31);
            self.early.push_front((wire_id, headers));
        }
    }

    pub fn latest(&mut self, wire_id: &str) -> Option<&mut Record> {
        self.records
            .iter_mut()
            .rev()
            .find(|record| record.wire_id == wire_id)
    }

    pub fn last_id(&self) -> u32 {
        self.last_id
    }

    pub fn get(&self, id: u32) -> Option<&Record> {
        self.records.iter().find(|record| record.request.id == id)
    }

    pub fn recent(&self) -> Recent<Request> {
        Recent {
            entries: self
                .records
                .iter()
                .map(|record| record.request.clone())
                .collect(),
            dropped: self.dropped,
        }
    }

    /// Credentials are masked on the way in, so they are never stored.
    pub fn headers(headers: Headers, masker: &Masker) -> Attributes {
        let keep = |(name, value): (String, String)| {
            let lower = name.to_ascii_lowercase();
            let secret = CREDENTIAL_WORDS.iter().any(|word| lower.contains(word));
            (
                name,
                if secret {
                    "[masked]".to_owned()
                } else {
                    clip(&masker.mask(&value), LONGEST_HEADER)
                },
            )
        };
        headers.into_iter().take(100).map(keep).collect()
    }
}
