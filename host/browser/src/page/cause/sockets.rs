//! Tells the answer to an action's WebSocket message from what else comes over the socket.
//!
//! No protocol is known here. An answer is what arrives after the message and is unlike what the
//! socket brings by itself, and it is over when no more has come for a moment.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use tabwarden_policy::Request;
use tokio::time::Instant;

use crate::hooks::Trigger;
use crate::notes::Line;
use crate::page::triggers::{hash, remember};
use crate::view::{SharedMasker, Sites};

const MAX_SOCKETS: usize = 100;
const HANDSHAKE: Duration = Duration::from_millis(700);
const ANSWER: Duration = Duration::from_millis(1500);
/// For a message that a page sends as it loads, or in reply to an answer. Many of those get none.
const BRIEF_ANSWER: Duration = Duration::from_millis(600);
/// For a message whose like got no answer the last time.
const UNLIKELY_ANSWER: Duration = Duration::from_millis(50);
/// An answer is over after a pause of twice its longest one, within these bounds.
const PAUSE: (Duration, Duration) = (Duration::from_millis(120), Duration::from_millis(600));
/// For all that one socket brings.
const EXCHANGE: Duration = Duration::from_secs(3);
/// Messages that are closer together than this count as one.
const BURST: Duration = Duration::from_millis(15);
/// A socket that has brought this many messages unasked, each within `FEED_PAUSE` of the last, is a feed.
const FEED: u32 = 3;
const FEED_PAUSE: Duration = Duration::from_millis(1500);
/// A socket that is younger may yet bring its page's content.
const YOUNG: Duration = Duration::from_secs(10);
const SHAPE_CHARS: usize = 200;

#[derive(Default)]
pub struct Sockets {
    /// By the browser's id.
    open: HashMap<String, Socket>,
    /// By URL, the message that the running action is about to send.
    announced: HashMap<String, Question>,
    /// The shapes of the messages that got no answer.
    unanswered: HashSet<u64>,
    /// The shapes of the messages whose last answer did not change the page.
    fruitless: HashSet<u64>,
}

pub struct Socket {
    url: String,
    sites: Sites,
    /// The main document of its tab. None in a shared worker.
    document: Option<u64>,
    created: Instant,
    received: Option<Instant>,
    /// How many messages in a row have come unasked, and their shapes.
    unasked: (u32, HashSet<u64>),
    exchange: Option<Exchange>,
    /// The shape of a message from an earlier action, until anything arrives.
    owed: Option<u64>,
}

#[derive(Clone, Copy)]
struct Question {
    at: Instant,
    wait: Duration,
    /// How long to wait for more, after an answer that has changed nothing.
    wait_after_receipt: Duration,
    /// None for binary data.
    shape: Option<u64>,
    by_input: bool,
    in_input_event: bool,
}

/// What the running action waits for on one socket.
struct Exchange {
    began: Instant,
    question: Option<Question>,
    /// When the first and the last message of the answer came.
    answer: Option<(Instant, Instant)>,
    longest_pause: Duration,
    /// How often each shape has come.
    repeats: HashMap<u64, u32>,
    is_feed: bool,
    /// Whether the page has not changed since the answer began, so that it may be a mere receipt.
    is_receipt: bool,
    until: Instant,
}

impl Socket {
    pub fn new(url: String, sites: Sites, document: Option<u64>) -> Self {
        Self {
            url,
            sites,
            document,
            created: Instant::now(),
            received: None,
            unasked: Default::default(),
            exchange: None,
            owed: None,
        }
    }

    fn is_feed(&self) -> bool {
        self.unasked.0 >= FEED && self.received.is_some_and(|at| at.elapsed() < FEED_PAUSE)
    }
}

impl Exchange {
    fn new(wait: Duration, is_feed: bool) -> Self {
        let began = Instant::now();
        Self {
            began,
            question: None,
            answer: None,
            longest_pause: Duration::ZERO,
            repeats: HashMap::new(),
            is_feed,
            is_receipt: false,
            until: began + wait,
        }
    }

    fn by_input(&self) -> bool {
        self.question.is_some_and(|question| question.by_input)
    }

    fn add_answer(&mut self, shape: u64) {
        let now = Instant::now();
        let pause = self.answer.map(|(_, last)| now - last);
        self.answer = Some((self.answer.map_or(now, |(first, _)| first), now));
        self.longest_pause = self.longest_pause.max(pause.unwrap_or_default());
        let most = if self.by_input() { 3 * FEED } else { FEED };
        let repeats = self.repeats.entry(shape).or_default();
        *repeats += u32::from(pause.is_none_or(|pause| pause > BURST));
        self.is_feed |= *repeats >= most;
        if pause.is_none() || !self.is_feed {
            self.until = now + (2 * self.longest_pause).clamp(PAUSE.0, PAUSE.1);
        }
    }

    fn deadline(&self) -> Instant {
        self.until.min(self.began + EXCHANGE)
    }
}

impl Sockets {
    /// `is_awaited` says whether the running action has opened it.
    pub fn created(&mut self, id: &str, mut socket: Socket, is_awaited: bool) {
        // A socket whose page is gone is not always reported closed.
        if self.open.len() == MAX_SOCKETS {
            let oldest = self.open.values().map(|socket| socket.created).min();
            self.open.retain(|_, socket| Some(socket.created) != oldest);
        }
        socket.exchange = is_awaited.then(|| Exchange::new(HANDSHAKE, false));
        self.open.insert(id.to_owned(), socket);
    }

    pub fn opened(&mut self, id: &str) -> Option<()> {
        self.open.get_mut(id)?.exchange.as_mut()?.until = Instant::now() + UNLIKELY_ANSWER;
        None
    }

    pub fn closed(&mut self, id: &str) {
        self.open.remove(id);
    }

    /// The page is about to send a message, which the policy may yet hold back.
    pub fn announce(
        &mut self,
        url: &str,
        trigger: Trigger,
        in_input_event: bool,
        text: Option<&str>,
    ) {
        let by_input = trigger == Trigger::Input;
        let shape = text.map(shape);
        let wait = match trigger {
            _ if shape.is_some_and(|shape| self.unanswered.contains(&shape)) => UNLIKELY_ANSWER,
            Trigger::Input => ANSWER,
            _ => BRIEF_ANSWER,
        };
        let wait_after_receipt = match shape {
            Some(shape) if self.fruitless.contains(&shape) => UNLIKELY_ANSWER,
            _ => wait.min(BRIEF_ANSWER),
        };
        if (by_input || trigger == Trigger::Load) && self.announced.len() < MAX_SOCKETS {
            let question = Question {
                at: Instant::now(),
                wait,
                wait_after_receipt,
                shape,
                by_input,
                in_input_event,
            };
            self.announced.insert(url.to_owned(), question);
        }
    }

    /// Returns None unless the running action waits for an answer to it.
    pub fn sent(&mut self, id: &str) -> Option<()> {
        let socket = self.open.get_mut(id)?;
        let question = Question {
            at: Instant::now(),
            ..self.announced.remove(&socket.url)?
        };
        let is_feed = socket.is_feed();
        match &mut socket.exchange {
            Some(exchange) if exchange.answer.is_some() && !question.in_input_event => {
                exchange.until = question.at + question.wait.min(BRIEF_ANSWER);
            }
            exchange => {
                *exchange = Some(Exchange {
                    question: Some(question),
                    ..Exchange::new(question.wait, is_feed)
                });
            }
        }
        Some(())
    }

    /// `text` is None for binary data. Returns None unless it is a part of an awaited answer.
    pub fn received(&mut self, id: &str, text: Option<&str>, length: usize) -> Option<()> {
        if text.is_some_and(Request::is_keepalive) {
            return None;
        }
        let socket = self.open.get_mut(id)?;
        let shape = text.map_or(length as u64, shape);
        let pause = socket
            .received
            .replace(Instant::now())
            .map(|at| at.elapsed());
        let (count, shapes) = &mut socket.unasked;
        if let Some(owed) = socket.owed.take().filter(|_| *count < FEED) {
            self.unanswered.remove(&owed);
        }
        match &mut socket.exchange {
            Some(exchange) if exchange.is_feed && shapes.contains(&shape) => None,
            Some(exchange) => {
                let is_awaited = !exchange.is_feed || exchange.answer.is_none();
                exchange.add_answer(shape);
                is_awaited.then_some(())
            }
            None => {
                if pause.is_none_or(|pause| pause > FEED_PAUSE) {
                    (*count, *shapes) = Default::default();
                }
                *count += u32::from(pause.is_none_or(|pause| pause > BURST));
                remember(shapes, shape);
                None
            }
        }
    }

    /// An answer to input that has changed nothing may be a receipt, with the real one to follow.
    pub fn page_changed_at(&mut self, changed: Instant) {
        for exchange in self.open.values_mut().filter_map(|it| it.exchange.as_mut()) {
            let (Some(question), Some((first, last))) = (exchange.question, exchange.answer) else {
                continue;
            };
            // The host hears of a message a little after the page does.
            exchange.is_receipt =
                question.by_input && changed + BURST < first.max(question.at + BURST);
            if exchange.is_receipt && !exchange.is_feed {
                exchange.until = exchange.until.max(last + question.wait_after_receipt);
            }
        }
    }

    pub fn deadlines(&self) -> impl Iterator<Item = Instant> {
        self.exchanges().map(|(_, exchange)| exchange.deadline())
    }

    pub fn has_exchange(&self) -> bool {
        self.exchanges()
            .any(|(_, it)| it.question.is_some() || it.answer.is_some())
    }

    pub fn any_in(&self, document: u64) -> bool {
        self.open.values().any(|it| it.document == Some(document))
    }

    /// Whether a document lacks an answer, or has a new socket that has brought nothing yet.
    pub fn is_waiting(&self, document: u64) -> bool {
        let sockets = self
            .open
            .values()
            .filter(|it| it.document.is_none_or(|own| own == document));
        let mut young = sockets.filter(|it| it.owed.is_some() || it.created.elapsed() < YOUNG);
        young.any(|it| it.owed.is_some() || it.received.is_none())
    }

    /// The lines for the answers that are missing or not over.
    pub fn pending(&self, masker: &SharedMasker) -> Vec<Line> {
        let line = |(socket, exchange): (&Socket, &Exchange)| {
            let is_sending = socket.received.is_some_and(|at| at.elapsed() < PAUSE.1);
            let words = match (exchange.answer, exchange.by_input()) {
                (_, true) if exchange.is_feed && is_sending => " keeps sending, so more may come.",
                (None, true) => " has not answered yet, if it will.",
                (Some(_), _) if is_sending && exchange.until > exchange.deadline() => {
                    " is still sending."
                }
                _ => return None,
            };
            let url = socket.url.split('?').next().unwrap_or_default();
            let start = Line::new("Still pending: the ");
            Some(
                start
                    .request(masker, socket.sites.clone(), "WebSocket", url)
                    .words(words),
            )
        };
        self.exchanges().filter_map(line).collect()
    }

    /// Ends the waits of an action, and keeps what they showed of each socket.
    pub fn end(&mut self) {
        self.announced.clear();
        for socket in self.open.values_mut() {
            let Some(exchange) = socket.exchange.take() else {
                continue;
            };
            if exchange.is_feed {
                socket.unasked.0 = FEED;
                for (shape, _) in exchange
                    .repeats
                    .into_iter()
                    .filter(|(_, count)| *count >= FEED)
                {
                    remember(&mut socket.unasked.1, shape);
                }
            }
            let Some(question) = exchange.question else {
                continue;
            };
            let shape = question.shape.unwrap_or_default();
            if exchange.answer.is_none() {
                remember(&mut self.unanswered, shape);
                socket.owed = question.by_input.then_some(shape);
                continue;
            }
            self.unanswered.remove(&shape);
            if exchange.is_receipt {
                remember(&mut self.fruitless, shape);
            } else {
                self.fruitless.remove(&shape);
            }
        }
    }

    /// Input that is given now is not waiting for what an earlier one asked.
    pub fn begin(&mut self) {
        self.open.values_mut().for_each(|socket| socket.owed = None);
    }

    fn exchanges(&self) -> impl Iterator<Item = (&Socket, &Exchange)> {
        (self.open.values()).filter_map(|socket| Some((socket, socket.exchange.as_ref()?)))
    }
}

/// The same for two messages that differ only in their numbers.
fn shape(text: &str) -> u64 {
    let start = text
        .chars()
        .filter(|c| !c.is_ascii_digit())
        .take(SHAPE_CHARS);
    hash(start.collect::<String>())
}
