//! What the page script has posted about clicks and uploads in the running call.

use parking_lot::Mutex;
use tabwarden_access::{Event, Line, Note, Rank, Subscriber};

#[derive(Clone, Copy, PartialEq)]
pub enum Signal {
    /// The element moved or went away between the press and the release.
    LeftWhilePressed,
    /// The page has called `showOpenFilePicker` or `showDirectoryPicker`, and waits for files.
    PickerOpened,
    /// The page has files with the names and sizes that it was to get.
    FilesMatch,
    FilesDiffer,
    /// The page's script has looked at the files of a drop.
    FilesRead,
    /// It has done so in a way that also opens folders.
    FoldersRead,
}

/// Guards what is known of the running call. It is never held across an `await`.
#[derive(Default)]
pub struct Signals(Mutex<Seen>);

#[derive(Default)]
struct Seen {
    signals: Vec<Signal>,
    /// The covers that the pointer has rested on, by document and id.
    hovered: Vec<(u64, u32)>,
    notes: Vec<Note>,
}

impl Signals {
    pub fn forget(&self) {
        self.0.lock().signals.clear();
    }

    pub fn has(&self, signal: Signal) -> bool {
        self.0.lock().signals.contains(&signal)
    }

    /// True only the first time in a call for each cover.
    pub fn begin_hover(&self, document: u64, cover: u32) -> bool {
        let hovered = &mut self.0.lock().hovered;
        let is_new = !hovered.contains(&(document, cover));
        hovered.extend(is_new.then_some((document, cover)));
        is_new
    }

    /// Adds a line to the call's result.
    pub fn note(&self, line: &str) {
        let note = Note::new(Rank::Input, Line::new(line));
        self.0.lock().notes.push(note);
    }
}

impl Subscriber for Signals {
    fn on_event(&self, event: &Event) {
        let signal = match event {
            Event::PageMessage { kind, .. } => match kind.as_str() {
                "left-while-pressed" => Signal::LeftWhilePressed,
                "picker-opened" => Signal::PickerOpened,
                "files-match" => Signal::FilesMatch,
                "files-differ" => Signal::FilesDiffer,
                "files-read" => Signal::FilesRead,
                "folders-read" => Signal::FoldersRead,
                _ => return,
            },
            Event::CallEnded { .. } | Event::Closed => return *self.0.lock() = Seen::default(),
            _ => return,
        };
        let signals = &mut self.0.lock().signals;
        if !signals.contains(&signal) {
            signals.push(signal);
        }
    }

    fn notes(&self) -> Vec<Note> {
        self.0.lock().notes.clone()
    }
}
