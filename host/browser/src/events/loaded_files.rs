//! Which version of each script and style sheet the pages were given.

use std::collections::{HashMap, VecDeque};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::events::{Event, Headers, RequestChange, Subscriber};
use crate::view::Unrestricted;

const MAX_FILES: usize = 2000;
const MAX_URL_BYTES: usize = 600;

/// Guards the requests under way and the files that came.
#[derive(Default)]
pub struct LoadedFiles(Mutex<Files>);

#[derive(Default)]
struct Files {
    /// URLs, by request.
    asked: HashMap<String, String>,
    loaded: VecDeque<(String, Instant, Version)>,
}

/// What a server says that tells one version of a file from another, if it says anything.
pub type Version = Option<String>;

pub fn version_of(headers: &Headers) -> Version {
    let header = |wanted: &str| {
        let mut all = headers.iter();
        all.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(value))
    };
    // A server that compresses a file marks its tag.
    let tag = header("etag").map(|tag| {
        let tag = tag.trim_start_matches("W/").trim_matches('"');
        (["-gzip", "-br", "-zstd"].iter()).fold(tag, |tag, mark| tag.trim_end_matches(mark))
    });
    tag.map(String::from).or(header("last-modified").cloned())
}

impl LoadedFiles {
    /// The last version that had come by then. None if the URL was not loaded as such a file.
    pub fn version(&self, url: &str, by: Instant) -> Option<Version> {
        let files = self.0.lock();
        let found = (files.loaded.iter()).rfind(|(known, at, _)| known == url && *at <= by);
        found.map(|(.., version)| version.clone())
    }
}

impl Subscriber for LoadedFiles {
    fn on_event(&self, event: &Event) {
        let mut files = self.0.lock();
        let (id, change) = match event {
            Event::Request { id, change, .. } => (id, change),
            Event::Closed => return *files = Files::default(),
            _ => return,
        };
        match change {
            RequestChange::Sent(sent) if matches!(&*sent.kind, "script" | "stylesheet") => {
                if files.asked.len() == MAX_FILES {
                    files.asked.clear();
                }
                let url = sent.url.read(&Unrestricted);
                let url = url.filter(|url| url.len() <= MAX_URL_BYTES);
                files.asked.extend(url.map(|url| (id.clone(), url.into())));
            }
            RequestChange::Answered { headers, .. } => {
                if let Some(url) = files.asked.remove(id) {
                    if files.loaded.len() == MAX_FILES {
                        files.loaded.pop_front();
                    }
                    (files.loaded).push_back((url, Instant::now(), version_of(headers)));
                }
            }
            RequestChange::Ended { .. } => drop(files.asked.remove(id)),
            _ => {}
        }
    }
}
