//! Tells the writes that an action caused from a page's own, by the timers that they come from.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::time::Duration;

use tabwarden_policy::Request;
use tokio::time::Instant;

use crate::hooks::Trigger;

const MAX_INPUTS: usize = 50;
const MAX_HINTS: usize = 100;
const MAX_REMEMBERED: usize = 500;
/// A request that has not been paused by then was answered inside the browser.
const HINT_LIFE: Duration = Duration::from_secs(2);
/// A page may queue what input asks for, and send it from an older timer within this.
const QUEUE_DELAY: Duration = Duration::from_millis(500);

/// The timer in whose callback something was sent.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// When the first timer of its chain was set. It is late by as long as the news took to arrive.
    pub set: Instant,
    /// The same by the browser's `Date.now()`, which no delay shifts.
    pub date: Option<i64>,
    pub repeats: bool,
}

/// When a page sent a WebSocket message, as the page tells it.
#[derive(Clone, Copy)]
pub struct Timing {
    pub timer: Option<Timer>,
    pub in_input_event: bool,
    /// None in a worker, and in a document that has had no input.
    pub since_input: Option<Duration>,
}

struct PastInput {
    span: Range<Instant>,
    /// The browser's `Date.now()` at the last look at the page, and when that reached the host.
    clock: Option<(i64, Instant)>,
}

impl PastInput {
    fn has_set(&self, timer: &Timer) -> bool {
        let by_date = || {
            let (date, at) = self.clock?;
            let before = date.checked_sub(timer.date?)?.try_into().ok()?;
            at.checked_sub(Duration::from_millis(before))
        };
        self.span.contains(&timer.set) || by_date().is_some_and(|set| self.span.contains(&set))
    }
}

/// What the page says of a request that it is about to make. It can lie, so a hint decides how a
/// write is asked about and reported, and never whether it is held.
#[derive(Clone, Debug)]
pub struct Hint {
    pub method: String,
    pub url: String,
    pub timer: Option<Timer>,
    pub is_beacon: bool,
    pub is_form: bool,
    pub at: Instant,
}

#[derive(Default)]
pub struct Triggers {
    /// When the running action began, and whether it is still the input's doing and not a new page's.
    action: Option<(Instant, Trigger)>,
    /// The running action's `PastInput::clock`.
    clock: Option<(i64, Instant)>,
    /// The newest first.
    past_inputs: VecDeque<PastInput>,
    hints: VecDeque<Hint>,
    /// The shapes of the WebSocket messages that pages have sent by themselves.
    own_messages: HashSet<u64>,
    /// The messages that were held back, which a page may try again by itself.
    refused_messages: HashSet<u64>,
    message_ids: HashSet<u64>,
}

impl Triggers {
    pub fn begin(&mut self, trigger: Trigger) {
        if self.action.is_none_or(|(_, running)| running != trigger) {
            self.end();
            self.action = Some((Instant::now(), trigger));
        }
    }

    pub fn end(&mut self) {
        let clock = self.clock.take();
        if let Some((began, Trigger::Input)) = self.action.take() {
            let span = began..Instant::now();
            self.past_inputs.push_front(PastInput { span, clock });
            self.past_inputs.truncate(MAX_INPUTS);
        }
    }

    /// A page has just told the browser's `Date.now()`.
    pub fn saw_date(&mut self, date: i64) {
        self.clock = self.action.map(|_| (date, Instant::now()));
    }

    /// What a new page sends as it loads is the same whatever led there.
    pub fn new_page(&mut self) {
        if self.action.is_some() {
            self.begin(Trigger::Load);
        }
    }

    pub fn is_acting(&self) -> bool {
        self.action.is_some()
    }

    /// When the running input began, unless it has led to a new page.
    pub fn input_began(&self) -> Option<Instant> {
        let (began, trigger) = self.action?;
        (trigger == Trigger::Input).then_some(began)
    }

    pub fn add_hint(&mut self, hint: Hint) {
        self.hints.retain(|hint| hint.at.elapsed() < HINT_LIFE);
        if self.hints.len() < MAX_HINTS {
            self.hints.push_back(hint);
        }
    }

    pub fn has_hint(&self, method: &str, url: &str) -> bool {
        self.find_hint(method, url).is_some()
    }

    pub fn take_hint(&mut self, request: &Request) -> Option<Hint> {
        let index = self.find_hint(&request.method, request.url.as_str())?;
        self.hints.remove(index)
    }

    fn find_hint(&self, method: &str, url: &str) -> Option<usize> {
        self.hints.iter().position(|hint| {
            hint.method == method
                && hint.url.split('#').next() == Some(url)
                && hint.at.elapsed() < HINT_LIFE
        })
    }

    pub fn of_request(&self, in_current_tab: bool, timer: Option<Timer>) -> Trigger {
        let action = self.action.filter(|_| in_current_tab);
        let Some(timer) = timer else {
            return action.map_or(Trigger::Page, |(_, trigger)| trigger);
        };
        match action.filter(|(began, _)| timer.set >= *began) {
            Some((_, Trigger::Input)) => Trigger::Input,
            _ if timer.repeats => Trigger::Page,
            _ if self.past_inputs.iter().any(|it| it.has_set(&timer)) => Trigger::EarlierInput,
            Some((_, trigger)) => trigger,
            None => Trigger::Page,
        }
    }

    /// A message that counts as the page's own is not held. So just after input, it takes more than
    /// an older timer: the page must have sent its like before. `text` is None for binary data.
    pub fn of_message(
        &mut self,
        in_current_tab: bool,
        timing: Timing,
        text: Option<&str>,
    ) -> Trigger {
        let is_keepalive = text.is_some_and(Request::is_keepalive);
        let in_input = in_current_tab && matches!(self.action, Some((_, Trigger::Input)));
        let since_began = self.action.map(|(began, _)| began.elapsed());
        let is_fresh = [since_began, timing.since_input]
            .into_iter()
            .flatten()
            .any(|since| since < QUEUE_DELAY);
        let shape = hash(text.map(|text| text.replace(|c: char| c.is_ascii_digit(), "")));
        match self.of_request(in_current_tab, timing.timer) {
            _ if in_input && timing.in_input_event => Trigger::Input,
            _ if is_keepalive => Trigger::Page,
            trigger @ (Trigger::Input | Trigger::EarlierInput) => trigger,
            _ if in_input && is_fresh && !self.own_messages.contains(&shape) => Trigger::Input,
            _ if text.is_some() && self.refused_messages.contains(&hash(text)) => {
                Trigger::EarlierInput
            }
            own => {
                remember(&mut self.own_messages, shape);
                own
            }
        }
    }

    pub fn is_new_message(&mut self, id: &str) -> bool {
        remember(&mut self.message_ids, hash(id))
    }

    pub fn message_refused(&mut self, text: Option<&str>) {
        remember(&mut self.refused_messages, hash(text));
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Returns whether it is new.
pub fn remember(set: &mut HashSet<u64>, hash: u64) -> bool {
    if set.len() == MAX_REMEMBERED {
        set.clear();
    }
    set.insert(hash)
}
