//! A bounded log of requests.

use std::collections::VecDeque;

use parking_lot::Mutex;
use tabwarden_access::{Event, Headers, RequestChange, Routed, SentRequest, Subscriber};

use crate::bindings::wit::network_read::State as Progress;

const MAX_KEPT: usize = 1000;
const MAX_EARLY: usize = 32;

/// Guards the log.
#[derive(Default)]
pub struct RequestLog(Mutex<Log>);

#[derive(Default)]
struct Log {
    records: VecDeque<Record>,
    last_number: u32,
    dropped: u64,
    /// The headers as sent, where they were reported ahead of their request.
    early: VecDeque<(String, Headers)>,
}

#[derive(Clone)]
pub struct Record {
    pub number: u32,
    /// The browser's id, which all the hops of a redirect share.
    id: String,
    pub sent: SentRequest,
    pub status: Option<u16>,
    pub progress: Progress,
    pub duration_ms: Option<u32>,
    pub response_headers: Headers,
    pub redirected: bool,
    pub routed: Option<Routed>,
}

impl Subscriber for RequestLog {
    fn on_event(&self, event: &Event) {
        match event {
            Event::Request { id, change } => self.0.lock().apply(id, change),
            Event::Closed => *self.0.lock() = Log::default(),
            _ => {}
        }
    }
}

impl RequestLog {
    /// Oldest first, with how many older ones no longer fit.
    pub fn recent<T>(&self, read: impl FnMut(&Record) -> Option<T>) -> (Vec<T>, u64) {
        let (records, dropped) = {
            let log = self.0.lock();
            (log.records.clone(), log.dropped)
        };
        (records.iter().filter_map(read).collect(), dropped)
    }

    pub fn get(&self, number: u32) -> Option<Record> {
        self.0
            .lock()
            .records
            .iter()
            .find(|record| record.number == number)
            .cloned()
    }
}

impl Log {
    fn apply(&mut self, id: &str, change: &RequestChange) {
        let latest = self.records.iter_mut().rev().find(|record| record.id == id);
        match (change, latest) {
            (RequestChange::Sent(sent), _) => self.add(id, SentRequest::clone(sent)),
            (RequestChange::SentHeaders(headers), Some(record)) => {
                record.sent.headers.clone_from(headers)
            }
            (RequestChange::SentHeaders(headers), None) => {
                self.early.truncate(MAX_EARLY - 1);
                self.early.push_front((id.into(), headers.clone()));
            }
            (
                RequestChange::Answered {
                    status,
                    headers,
                    bodies,
                },
                Some(record),
            ) => {
                (record.status, record.redirected) = (Some(*status), bodies.is_none());
                record.response_headers.clone_from(headers);
                if let Some(bodies) = bodies {
                    record.sent.bodies = bodies.clone();
                }
            }
            (RequestChange::Ended { at, failure }, Some(record))
                if matches!(record.progress, Progress::Pending) =>
            {
                record.progress = failure.clone().map_or(Progress::Done, Progress::Failed);
                record.duration_ms =
                    (record.sent.at > 0.0).then_some(((at - record.sent.at) * 1000.0) as u32);
            }
            (RequestChange::Routed(effect), Some(record)) => record.routed = Some(*effect),
            _ => {}
        }
    }

    fn add(&mut self, id: &str, mut sent: SentRequest) {
        if let Some(index) = self.early.iter().position(|early| early.0 == id) {
            sent.headers = self.early.remove(index).unwrap_or_default().1;
        }
        if self.records.len() == MAX_KEPT {
            self.records.pop_front();
            self.dropped += 1;
        }
        self.last_number += 1;
        self.records.push_back(Record {
            number: self.last_number,
            id: id.into(),
            sent,
            status: None,
            progress: Progress::Pending,
            duration_ms: None,
            response_headers: Vec::new(),
            redirected: false,
            routed: None,
        });
    }
}
