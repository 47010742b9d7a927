//! The lines of a result about what happened on the side.

use std::collections::BTreeMap;

use crate::hooks::Download;
use crate::view::{PageText, SharedMasker, Sites, View, origin_of};

const MAX_URL_CHARS: usize = 150;
/// For one line, whose repeats may each have another.
const MAX_DETAILS: usize = 3;
const DETAIL_MARK: &str = " → ";

/// What a line is about, most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Loss,
    Dialog,
    Sent,
    NotSent,
    Blocked,
    /// A route applied, or was not allowed to.
    Route,
    Input,
    /// A page asked for a prompt of the browser's own.
    Prompt,
    LoginContents,
    /// A part of a login was left out.
    Login,
    Tab,
    /// A download was refused, or failed.
    NotSaved,
    Download,
    /// What kind of file a download is.
    Format,
    /// A document's request failed.
    Status,
    /// A page showed a message for a moment.
    Message,
    /// Another request failed.
    Request,
    /// A write that no action caused was held back.
    OwnNotSent,
    Pending,
    /// Something that stays on between calls, such as emulation.
    Setting,
    /// The browser is not the first that was found.
    Browser,
}

/// A sentence that keeps the host's words apart from a page's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Words(String),
    /// With what stands in its place if it is withheld. Without that, the whole line is.
    Page(PageText, Option<String>),
}

/// What the caller can do about a note.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NextStep {
    AnswerDialog,
    SelectTab,
}

#[derive(Clone, Debug)]
pub struct Note {
    pub rank: Rank,
    pub line: Line,
    pub count: u64,
    pub next_step: Option<NextStep>,
}

/// The notes since the last result. Those past the limit of their rank are only counted.
#[derive(Clone, Default)]
pub struct Notes {
    kept: Vec<Note>,
    overflow: BTreeMap<Rank, u64>,
    /// What is to follow some of the lines, and came after them.
    details: Vec<(Line, PageText)>,
}

impl Line {
    pub fn new(words: impl Into<String>) -> Self {
        Self::default().words(words)
    }

    pub(crate) fn words(mut self, words: impl Into<String>) -> Self {
        self.0.push(Part::Words(words.into()));
        self
    }

    pub(crate) fn page(mut self, text: PageText) -> Self {
        self.0.push(Part::Page(text, None));
        self
    }

    pub(crate) fn page_or(mut self, text: PageText, withheld: impl Into<String>) -> Self {
        self.0.push(Part::Page(text, Some(withheld.into())));
        self
    }

    /// The address of a tab at `site`, of which only the origin is shown if that is withheld.
    pub(crate) fn address(self, masker: &SharedMasker, url: &str, site: &str) -> Self {
        let text = masker.text(Sites::of([url, site]), url, MAX_URL_CHARS);
        self.page_or(text, origin_of(url))
    }

    /// A request's method and URL.
    pub(crate) fn request(
        self,
        masker: &SharedMasker,
        sites: Sites,
        method: &str,
        url: &str,
    ) -> Self {
        self.page(masker.text(
            sites,
            &format!("{method} {url}"),
            MAX_URL_CHARS + method.len() + 1,
        ))
    }

    /// A download's name.
    pub(crate) fn download(self, masker: &SharedMasker, download: &Download) -> Self {
        let sites = Sites::of([&download.url, &download.frame_url]);
        self.page_or(
            masker.text(sites, &download.name, MAX_URL_CHARS),
            "(withheld)",
        )
    }

    /// None if the view withholds what it is about. Page text in it may have line breaks.
    pub fn read(&self, view: &dyn View) -> Option<String> {
        let mut line = String::new();
        for part in &self.0 {
            line.push_str(match part {
                Part::Words(words) => words,
                Part::Page(text, withheld) => text.read(view).or(withheld.as_deref())?,
            });
        }
        Some(line)
    }
}

impl Note {
    pub fn new(rank: Rank, line: Line) -> Self {
        Self {
            rank,
            line,
            count: 1,
            next_step: None,
        }
    }
}

impl Notes {
    pub fn add(&mut self, rank: Rank, line: Line) {
        self.push(Note::new(rank, line));
    }

    pub fn push(&mut self, note: Note) {
        if let Some(same) = self.kept.iter_mut().find(|kept| kept.line == note.line) {
            same.count += 1;
        } else if self
            .kept
            .iter()
            .filter(|kept| kept.rank == note.rank)
            .count()
            < note.rank.max_lines()
        {
            self.kept.push(note);
        } else {
            *self.overflow.entry(note.rank).or_default() += 1;
        }
    }

    /// Whether the line is kept, and has not been repeated so often that no more is to be said of it.
    pub fn wants_detail(&self, line: &Line) -> bool {
        (self.kept.iter()).any(|note| note.line == *line && note.count <= MAX_DETAILS as u64)
    }

    /// Adds to the end of a line. If a result has taken the line, the next one repeats it.
    pub fn add_detail(&mut self, rank: Rank, line: &Line, detail: PageText) {
        if !self.kept.iter().any(|note| note.line == *line) {
            let mut earlier = Line::new("Earlier: ");
            earlier.0.extend(line.0.iter().cloned());
            return self.add(rank, earlier.words(DETAIL_MARK).page(detail));
        }
        let detail = (line.clone(), detail);
        if !self.details.contains(&detail) {
            self.details.push(detail);
        }
    }

    pub fn has(&self, rank: Rank) -> bool {
        self.kept.iter().any(|note| note.rank == rank)
    }

    /// Most important first.
    pub fn into_sorted(mut self) -> Vec<Note> {
        for note in &mut self.kept {
            let own = self.details.extract_if(.., |(line, _)| *line == note.line);
            for (index, (_, detail)) in Vec::from_iter(own).into_iter().enumerate() {
                let separator = if index == 0 { DETAIL_MARK } else { " | " };
                note.line = std::mem::take(&mut note.line).words(separator).page(detail);
            }
        }
        for (rank, count) in self.overflow {
            let line = Line::new(format!("And {count} more {}.", rank.plural()));
            self.kept.push(Note::new(rank, line));
        }
        self.kept.sort_by_key(|note| note.rank);
        self.kept
    }
}

impl Rank {
    fn max_lines(self) -> usize {
        match self {
            Self::Sent => 10,
            Self::NotSent => 4,
            Self::NotSaved => 3,
            Self::OwnNotSent => 2,
            _ => 5,
        }
    }

    fn plural(self) -> &'static str {
        match self {
            Self::Loss => "tabs are gone",
            Self::Dialog => "dialogs",
            Self::NotSent => "writes were not sent",
            Self::OwnNotSent => "of the page's own writes were not sent",
            Self::Sent => "writes were sent",
            Self::Blocked => "blocked requests",
            Self::Route => "routed requests",
            Self::Input => "such input problems",
            Self::Prompt => "prompts were not shown",
            Self::LoginContents | Self::Login => "parts of the login were left out",
            Self::Tab => "new tabs",
            Self::NotSaved => "downloads were not saved",
            Self::Download => "downloads",
            Self::Format => "PDFs",
            Self::Status | Self::Request => "failed requests",
            Self::Message => "messages",
            Self::Pending => "pending",
            Self::Setting => "settings",
            Self::Browser => "browsers",
        }
    }
}
