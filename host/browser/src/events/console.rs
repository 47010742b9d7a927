//! A console message, with what it takes to find its source and read its objects later.

use std::sync::{Arc, OnceLock};

use tabwarden_cdp::runtime::ReleaseObjectParams;
use tokio::time::Instant;

use crate::cdp::Link;
use crate::view::{PageText, SharedMasker};

#[derive(Clone)]
pub struct ConsoleMessage {
    pub level: &'static str,
    pub text: PageText,
    /// The script's URL, or empty.
    pub source: PageText,
    /// From 1, or 0 if it is not known.
    pub line: u32,
    pub(crate) trace: Arc<Trace>,
}

/// Equal messages are repeats. Two with the same text are not if their code or objects may differ.
impl PartialEq for ConsoleMessage {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.trace, &other.trace);
        (self.level, self.line) == (other.level, other.line)
            && (&self.text, &self.source) == (&other.text, &other.source)
            && ours.realm.key == theirs.realm.key
            && ours.stacks.len() == theirs.stacks.len()
            && (ours.stacks.iter().zip(&theirs.stacks)).all(|(a, b)| a.agrees_with(b))
            && !(ours.has_depth() || theirs.has_depth())
    }
}

pub struct Trace {
    pub realm: Realm,
    pub at: Instant,
    pub stacks: Vec<Stack>,
    /// The pieces of the text, if one of them is an object.
    pub parts: Vec<Part>,
    pub masker: SharedMasker,
    pub reading: OnceLock<Reading>,
}

/// The browser keeps a logged object alive until its handle is released.
impl Drop for Trace {
    fn drop(&mut self) {
        for part in &self.parts {
            if let Part::Object(object) = part {
                (self.realm.link).fire(ReleaseObjectParams::new(object.id.clone()));
            }
        }
    }
}

impl Trace {
    /// Whether its objects hold more than its text shows.
    pub fn has_depth(&self) -> bool {
        (self.parts.iter()).any(|part| matches!(part, Part::Object(object) if object.has_depth))
    }
}

/// The document or the worker in which a script ran.
#[derive(Clone)]
pub struct Realm {
    pub link: Link,
    pub key: RealmKey,
    pub tab: u32,
    /// None for a worker.
    pub frame: Option<String>,
    /// The URL by which the policy judges it.
    pub site: String,
}

/// The CDP session and the document. Script ids repeat in each new process, and this does not.
pub type RealmKey = (String, u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StackKind {
    /// Where an error was made or thrown.
    Thrown,
    /// Where the console was called.
    Call,
    /// One that was logged as text, such as React's component stack.
    Printed,
    /// That of an error's `cause`.
    Cause,
}

#[derive(Clone, PartialEq)]
pub struct Stack {
    pub kind: StackKind,
    /// A cause's message, masked.
    pub title: String,
    pub frames: Vec<CallFrame>,
}

impl Stack {
    /// As far as both go. A loop loses its callers at its first `await`.
    fn agrees_with(&self, other: &Self) -> bool {
        (self.kind, &self.title) == (other.kind, &other.title)
            && (self.frames.iter().zip(&other.frames)).all(|(a, b)| a == b)
    }
}

/// Not masked. Both numbers are from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CallFrame {
    pub function: String,
    pub url: String,
    /// A frame that was read from text has none.
    pub script: Option<String>,
    pub line: u32,
    pub column: u32,
}

/// Masked.
pub enum Part {
    Text(String),
    Object(LoggedObject),
}

pub struct LoggedObject {
    pub id: String,
    pub subtype: String,
    pub description: String,
    /// Its first level, as it was when it was logged.
    pub preview: String,
    /// The names and values of the primitives there.
    pub primitives: Vec<(String, String)>,
    pub has_depth: bool,
}

/// A message once its objects have been read.
pub struct Reading {
    /// Masked.
    pub text: String,
    pub stacks: Vec<Stack>,
}

/// A script that the browser has compiled. It reports those while a debugger is on.
#[derive(Clone)]
pub struct ParsedScript {
    pub(crate) session: String,
    pub(crate) id: String,
    /// Its `sourceURL`, if it has one.
    pub(crate) url: String,
    /// Where it really came from. Empty for `eval`.
    pub(crate) address: String,
    pub(crate) hash: String,
    pub(crate) length: usize,
    /// The line and the column at which frames say that it starts, and its last line.
    pub(crate) start: (u32, u32),
    pub(crate) end: (u32, u32),
    pub(crate) map: Option<MapLink>,
}

#[derive(Clone)]
pub enum MapLink {
    /// A `data:` URL, which is read from the script when it is wanted.
    Inline,
    Url(String),
}
