//! Runs an audit's script in the page and in each frame that shows.

use serde::de::DeserializeOwned;
use tabwarden_sdk::pinned::Script;
use tabwarden_sdk::types::ErrorKind;
use tabwarden_sdk::{Result, host, pinned_script, text};

use crate::naming::Names;

const MAX_FRAMES: usize = 20;
const FRAME_TIMEOUT_MS: u32 = 8000;
/// No further frame is begun after this, so that the call has time to report.
const LAST_START_MS: u64 = 35_000;
const MAX_NAMED: usize = 3;

/// What the script found in one document.
pub struct Document<T> {
    pub found: T,
    pub names: Names,
    /// The ref of the element that holds its frame. None for the main frame.
    pub frame: Option<String>,
}

pub struct Audited<T> {
    /// The main frame's first.
    pub documents: Vec<Document<T>>,
    /// A line on the frames that were left out, if any were.
    pub notes: Vec<String>,
}

impl<T> Document<T> {
    /// The end of a line about something in it.
    pub fn suffix(&self) -> String {
        let holder = self.frame.as_ref();
        holder.map_or(String::new(), |holder| format!(" (in frame {holder})"))
    }
}

pub fn audit<T: DeserializeOwned>(script: Script) -> Result<Audited<T>> {
    let mut documents = vec![run(script)?];
    let mut skipped = Vec::new();
    for frame in pinned_script::frames()? {
        let holder = frame.holder.ref_.as_str();
        let why = if !frame.holder.visible {
            continue;
        } else if frame.withheld {
            format!("the policy withholds {}", text::plain(&frame.origin))
        } else if documents.len() > MAX_FRAMES || host::elapsed_ms() > LAST_START_MS {
            "over the limit".into()
        } else {
            let outcome = run(Script {
                frame: Some(holder),
                timeout_ms: FRAME_TIMEOUT_MS,
                ..script
            });
            match outcome.map(|document| documents.push(document)) {
                Ok(()) => continue,
                Err(error) if matches!(error.kind, ErrorKind::Denied | ErrorKind::DialogOpen) => {
                    return Err(error);
                }
                Err(error) if error.kind == ErrorKind::Timeout => "it timed out".into(),
                Err(error) => text::plain(&text::clip(error.message.trim_end_matches('.'), 100)),
            }
        };
        skipped.push(format!("{holder} ({why})"));
    }
    if skipped.len() > MAX_NAMED {
        let more = skipped.drain(MAX_NAMED..).count();
        skipped.push(format!("and {more} more"));
    }
    let note = format!("Frames not audited: {}.", skipped.join(", "));
    let notes = Vec::from_iter((!skipped.is_empty()).then_some(note));
    Ok(Audited { documents, notes })
}

fn run<T: DeserializeOwned>(script: Script) -> Result<Document<T>> {
    let returned = script.run(())?;
    Ok(Document {
        found: returned.value,
        names: Names(returned.elements),
        frame: script.frame.map(String::from),
    })
}
