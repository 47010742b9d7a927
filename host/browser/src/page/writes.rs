//! The writes that have no outcome yet, and the lines that say what became of each.

use std::collections::HashSet;
use std::sync::Arc;

use tabwarden_policy::{Refusal, RequestKind};
use tabwarden_text::clip;
use tokio::time::Instant;

use super::state::PagesState;
use super::triggers::{hash, remember};
use crate::hooks::{OutgoingRequest, PolicyHooks, Purpose, Trigger};
use crate::notes::{Line, Note, Rank};
use crate::view::{SharedMasker, Sites};

const MAX_UNANSWERED: usize = 1000;
const MAX_SUMMARY_CHARS: usize = 150;
const MAX_DETAIL_CHARS: usize = 100;

/// A request that may be a write, with the page that its line is for.
#[derive(Clone)]
pub struct Write {
    pub outgoing: Arc<OutgoingRequest>,
    /// The current tab's URL when it was made.
    pub page_url: String,
}

/// One that has been let go.
pub struct SentWrite {
    pub write: Write,
    /// The browser's id for it while it is paused.
    pub id: String,
    /// Those of the call that let it go.
    pub hooks: Arc<dyn PolicyHooks>,
    /// False for the page's own, unless a person was asked about it.
    pub is_shown: bool,
    pub at: Instant,
}

#[derive(Default)]
pub struct Writes {
    /// Those that wait for a later call.
    pub waiting: Vec<Write>,
    unanswered: Vec<SentWrite>,
    /// The kinds of the pages' own writes that a result has said were not sent.
    reported: HashSet<u64>,
}

impl Writes {
    /// Returns the oldest if there are too many.
    pub fn add(&mut self, sent: SentWrite) -> Option<SentWrite> {
        self.unanswered.push(sent);
        (self.unanswered.len() > MAX_UNANSWERED).then(|| self.unanswered.remove(0))
    }

    pub fn take(&mut self, id: &str) -> Option<SentWrite> {
        let index = self.unanswered.iter().position(|sent| sent.id == id)?;
        Some(self.unanswered.remove(index))
    }

    pub fn take_all(&mut self) -> Vec<SentWrite> {
        std::mem::take(&mut self.unanswered)
    }

    /// Those whose status a result would show.
    pub fn awaited(&self) -> impl Iterator<Item = &SentWrite> {
        self.unanswered.iter().filter(|sent| sent.is_shown)
    }

    /// Whether its refusal is worth a line. Telemetry gets one for each kind.
    pub fn is_news(&mut self, outgoing: &OutgoingRequest) -> bool {
        let is_own = outgoing.trigger == Trigger::Page
            || (outgoing.trigger == Trigger::Load && outgoing.purpose == Purpose::Beacon);
        !is_own || remember(&mut self.reported, hash(RequestKind::of(&outgoing.request)))
    }

    /// The lines for a result that ends now.
    pub fn notes(&self, masker: &SharedMasker) -> impl Iterator<Item = Note> {
        let sent = self
            .awaited()
            .map(|sent| sent.write.sent(masker, "no answer yet"));
        let held = "it waits for a person, who is asked at the next call.";
        sent.chain(
            self.waiting
                .iter()
                .map(|write| write.not_sent(masker, held)),
        )
    }
}

impl Write {
    pub fn new(state: &mut PagesState, outgoing: OutgoingRequest) -> Self {
        Self {
            outgoing: Arc::new(outgoing),
            page_url: state
                .current_tab()
                .map(|tab| tab.site())
                .unwrap_or_default(),
        }
    }

    /// `outcome` is the status, or empty for a message.
    pub fn sent(&self, masker: &SharedMasker, outcome: &str) -> Note {
        let outcome = match outcome {
            "" => String::new(),
            outcome => format!(" ({outcome})"),
        };
        Note::new(Rank::Sent, self.line("Sent: ", masker, &outcome, ""))
    }

    pub fn not_sent(&self, masker: &SharedMasker, why: &str) -> Note {
        let rank = match self.outgoing.trigger {
            Trigger::Page => Rank::OwnNotSent,
            _ => Rank::NotSent,
        };
        Note::new(
            rank,
            self.line("Not sent: ", masker, "", &format!(": {why}")),
        )
    }

    pub fn withdrawn(&self, masker: &SharedMasker) -> Note {
        self.not_sent(masker, "the page withdrew it while it waited.")
    }

    pub fn refused(&self, masker: &SharedMasker, refusal: &Refusal) -> Note {
        let why = match refusal.why_not_sent() {
            Some(why) => format!("{why}. {}", refusal.how_to_run()),
            None if refusal.force_would_help() => {
                format!(
                    "Blocked by the policy ({}), and it needs force.",
                    refusal.rule
                )
            }
            None => format!("Blocked by the policy ({}).", refusal.rule),
        };
        self.not_sent(masker, &why)
    }

    fn line(&self, words: &str, masker: &SharedMasker, outcome: &str, end: &str) -> Line {
        let OutgoingRequest {
            request, frame_url, ..
        } = &*self.outgoing;
        let summary = clip(
            &masker.mask(&request.summary(&self.page_url)),
            MAX_SUMMARY_CHARS,
        );
        let detail = clip(&masker.mask(&request.detail()), MAX_DETAIL_CHARS);
        let gap = if detail.is_empty() { "" } else { " " };
        let sender = frame_url.as_deref().filter(|_| !self.outgoing.is_requested);
        let url = request
            .url
            .as_str()
            .replacen("ws", "http", usize::from(request.is_message()));
        let sites = Sites::of([&*url].into_iter().chain(sender));
        let text = format!("{summary}{outcome}{gap}{detail}{end}");
        let withheld = format!("a write of a site that the policy withholds{outcome}");
        Line::new(words).page_or(masker.text(sites, &text, usize::MAX), withheld)
    }
}
