//! The writes that have no outcome yet, and the lines that say what became of each.

use std::collections::HashSet;
use std::sync::Arc;

use tabwarden_policy::{Refusal, RequestKind};
use tabwarden_text::clip;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::marks::Mark;
use super::pages::Pages;
use super::state::PagesState;
use super::triggers::{hash, remember};
use crate::hooks::{OutgoingRequest, PolicyHooks, Purpose, Trigger};
use crate::notes::{Line, Note, Rank};
use crate::view::{SharedMasker, Sites};

const MAX_UNANSWERED: usize = 1000;
const MAX_UNANSWERED_BYTES: usize = 32 << 20;
const MAX_SUMMARY_CHARS: usize = 150;
const MAX_DETAIL_CHARS: usize = 100;

/// A request that may be a write, with the page that its line is for.
#[derive(Clone)]
pub struct Write {
    pub outgoing: Arc<OutgoingRequest>,
    /// The current tab's URL when it was made.
    pub page_url: String,
    /// Who caused it, if that was not the call itself.
    actor: Option<String>,
}

/// One that has been let go.
pub struct SentWrite {
    pub write: Write,
    /// The browser's id for it.
    id: String,
    /// Those of the call that let it go.
    pub hooks: Arc<dyn PolicyHooks>,
    /// False for the page's own, unless a person was asked about it.
    pub is_shown: bool,
    pub at: Instant,
    /// Roughly the memory that it holds.
    size: usize,
    /// Whether the gateway has failed to connect to its server, which the browser cannot tell.
    is_cut_off: bool,
    /// There if a route delays it. It has not left until this is cancelled.
    delay: Option<CancellationToken>,
}

impl SentWrite {
    fn is_waiting(&self) -> bool {
        self.delay.as_ref().is_some_and(|it| !it.is_cancelled())
    }

    fn note(&self, masker: &SharedMasker, outcome: &str) -> Note {
        match &self.delay {
            None => self.write.sent(masker, outcome),
            Some(_) if self.is_waiting() => {
                (self.write).not_sent(masker, "a route delays it, and it leaves after that.")
            }
            Some(_) => self
                .write
                .sent(masker, &format!("{outcome}, delayed by a route")),
        }
    }
}

#[derive(Default)]
pub struct Writes {
    /// Those that wait for a later call.
    pub waiting: Vec<Write>,
    unanswered: Vec<SentWrite>,
    /// The kinds of the pages' own writes that a result has said were not sent.
    reported: HashSet<u64>,
}

/// What became of a write that was let go.
pub enum Outcome {
    Answered(u16),
    /// It may have arrived. With the browser's word for the failure.
    Unanswered(String),
    /// It never left the browser.
    Stayed,
}

impl Outcome {
    /// `error` is such as `ConnectionRefused` or `net::ERR_CONNECTION_REFUSED`.
    pub fn of_error(error: &str) -> Self {
        const EARLY: [&str; 7] = [
            "refused",
            "notresolved",
            "unreachable",
            "disconnected",
            "blockedbyclient",
            "cert",
            "unsafeport",
        ];
        let word = error.replace('_', "").to_lowercase();
        match EARLY.iter().any(|early| word.contains(early)) {
            true => Self::Stayed,
            false => Self::Unanswered(error.into()),
        }
    }
}

/// Notes the outcome of the write with this id, if it is being followed.
pub fn end_write(pages: &Pages, id: &str, outcome: &Outcome) -> Option<()> {
    let (status, words) = match outcome {
        Outcome::Answered(status) => (Some(*status), status.to_string()),
        Outcome::Unanswered(error) => (None, format!("no answer: {error}")),
        Outcome::Stayed => return pages.lock().writes.take(id).map(drop),
    };
    // In one step, so that a result has it as answered or as unanswered.
    let sent = pages.update(|state| {
        let sent = (state.writes.take(id)).filter(|sent| status.is_some() || !sent.is_cut_off)?;
        if sent.is_shown {
            state.notes.push(match sent.is_waiting() {
                true => sent.write.withdrawn(&pages.masker),
                false => sent.note(&pages.masker, &words),
            });
        }
        Some(sent).filter(|sent| !sent.is_waiting())
    })?;
    sent.hooks.sent(&sent.write.outgoing, status);
    Some(())
}

impl Writes {
    pub fn take(&mut self, id: &str) -> Option<SentWrite> {
        let index = self.unanswered.iter().position(|sent| sent.id == id)?;
        Some(self.unanswered.remove(index))
    }

    pub fn cut_off(&mut self, is_there: impl Fn(&str) -> bool) {
        for sent in &mut self.unanswered {
            sent.is_cut_off |= is_there(sent.write.outgoing.request.url.as_str());
        }
    }

    /// Notes that a route keeps the write with this id back until `delay` is cancelled.
    pub fn delay(&mut self, id: &str, delay: Option<CancellationToken>) {
        if let Some(sent) = self.unanswered.iter_mut().find(|sent| sent.id == id) {
            sent.delay = delay;
        }
    }

    /// The oldest, for as long as there are too many.
    fn take_excess(&mut self) -> Vec<SentWrite> {
        let mut bytes = 0;
        let fits = |sent: &&SentWrite| {
            bytes += sent.size;
            bytes <= MAX_UNANSWERED_BYTES
        };
        let newest = self.unanswered.iter().rev().take(MAX_UNANSWERED);
        let excess = self.unanswered.len() - newest.take_while(fits).count().max(1);
        self.unanswered.drain(..excess).collect()
    }

    /// Those that have left.
    pub fn take_all(&mut self) -> Vec<SentWrite> {
        Vec::from_iter(self.unanswered.extract_if(.., |sent| !sent.is_waiting()))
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
            .map(|sent| sent.note(masker, "no answer yet"));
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
        let is_caused = matches!(outgoing.trigger, Trigger::Input | Trigger::Load);
        Self {
            actor: state.actor.clone().filter(|_| is_caused),
            outgoing: Arc::new(outgoing),
            page_url: state
                .current_tab()
                .map(|tab| tab.site())
                .unwrap_or_default(),
        }
    }

    /// Waits for its outcome from now on. `was_asked` says whether a person approved this very write.
    pub fn follow(self, pages: &Pages, id: &str, was_asked: bool) {
        let sent = SentWrite {
            id: id.into(),
            hooks: pages.hooks(),
            is_shown: was_asked || self.outgoing.trigger != Trigger::Page,
            at: Instant::now(),
            size: self.outgoing.request.size() + self.outgoing.sender().len() + self.page_url.len(),
            is_cut_off: false,
            delay: None,
            write: self,
        };
        let oldest = pages.update(|state| {
            let unanswered = &mut state.writes.unanswered;
            // A service worker reports a request to each tab that it serves.
            unanswered.retain(|other| other.id != id);
            unanswered.push(sent);
            let oldest = state.writes.take_excess();
            for sent in oldest.iter().filter(|sent| sent.is_shown) {
                state.notes.push(sent.note(&pages.masker, "no answer yet"));
            }
            oldest
        });
        for sent in oldest {
            sent.hooks.sent(&sent.write.outgoing, None);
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

    /// For one that a route has mocked or aborted.
    pub fn kept_by_route(&self, masker: &SharedMasker, mark: &Mark) -> Note {
        self.not_sent(masker, &format!("{} by a route.", mark.outcome))
    }

    pub fn withdrawn(&self, masker: &SharedMasker) -> Note {
        self.not_sent(masker, "the page withdrew it while it waited.")
    }

    pub fn refused(&self, masker: &SharedMasker, refusal: &Refusal) -> Note {
        let why = match refusal.why_not_sent() {
            Some(why) => format!(
                "{} {}",
                tabwarden_text::sentence(&why),
                refusal.how_to_run()
            ),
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
        let actor = self.actor.as_ref().map(|actor| format!("{actor}: "));
        Line::new(actor.unwrap_or_default() + words)
            .page_or(masker.text(sites, &text, usize::MAX), withheld)
    }
}
