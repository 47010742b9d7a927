//! A session's held requests: which wait, what a person has said, and when they are asked.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tabwarden_browser::{OutgoingRequest, Purpose, Release, Trigger};
use tabwarden_policy::{Answer, Hold, RequestKind, Unapproved};
use tokio::sync::oneshot;
use tokio::time::Instant;

/// One for the control or its writes, and one for the writes that follow.
const QUESTIONS_OF_AN_ACTION: u32 = 2;
const QUESTIONS_OF_A_BEACON: u32 = 2;
/// In one question.
const MAX_WAITING: usize = 50;
/// Past this, a page's own requests of new kinds are not asked about.
const MAX_KINDS: usize = 1000;
/// An action's writes are gathered until none has come for this long, which outlasts the
/// timers that an action waits for.
const QUIET: Duration = Duration::from_millis(550);
const MAX_GATHERING: Duration = Duration::from_secs(3);

/// Guards all that it knows.
#[derive(Default)]
pub struct HeldRequests(Mutex<State>);

#[derive(Default)]
struct State {
    action: LastAction,
    /// For the running call's next question.
    due: Vec<Waiting>,
    /// For the start of the next call.
    late: Vec<Waiting>,
    remembered: HashSet<RequestKind>,
    asked: HashMap<RequestKind, Asked>,
}

#[derive(Default)]
struct LastAction {
    /// Counts the actions of the session.
    number: u64,
    /// As a person is shown it.
    words: String,
    questions: u32,
    /// Once one of its questions has had no approval, it gets no other.
    unapproved: Option<Unapproved>,
}

#[derive(Clone, Copy, Default)]
struct Asked {
    times: u32,
    was_declined: bool,
    /// The number of the last action before that question.
    after_action: u64,
}

pub struct Waiting {
    pub hold: Hold,
    pub outgoing: Arc<OutgoingRequest>,
    /// What caused it, in words.
    pub cause: String,
    pub reply: oneshot::Sender<Release>,
    since: Instant,
}

/// What becomes of a held request.
pub enum Turn {
    Remembered,
    Refused(Unapproved),
    Due(oneshot::Receiver<Release>),
    Late(oneshot::Receiver<Release>),
}

impl HeldRequests {
    /// `was_asked` says whether a person has had a question about the action itself.
    pub fn begin_action(&self, words: String, was_asked: bool) {
        let action = &mut self.0.lock().action;
        *action = LastAction {
            number: action.number + 1,
            words,
            questions: was_asked.into(),
            unapproved: None,
        };
    }

    /// Its first line.
    pub fn last_action(&self) -> String {
        let state = self.0.lock();
        state.action.words.lines().next().unwrap_or_default().into()
    }

    pub fn is_remembered(&self, kind: &RequestKind) -> bool {
        self.0.lock().remembered.contains(kind)
    }

    /// For an answer about a request that did not wait here.
    pub fn remember(&self, kind: RequestKind) {
        self.0.lock().remembered.insert(kind);
    }

    /// `can_ask` says whether a running call could put it to a person.
    pub fn add(&self, hold: &Hold, outgoing: &Arc<OutgoingRequest>, can_ask: bool) -> Turn {
        let mut state = self.0.lock();
        if hold
            .kind()
            .is_some_and(|kind| state.remembered.contains(kind))
        {
            return Turn::Remembered;
        }
        state.late.retain(|waiting| !waiting.reply.is_closed());
        let is_due = match state.is_due(hold, outgoing) {
            Ok(is_due) => is_due && can_ask,
            Err(why) => return Turn::Refused(why),
        };
        let cause = match outgoing.trigger {
            Trigger::Page => "None. The page sends this by itself.".into(),
            Trigger::EarlierInput => format!(
                "A timer that earlier input started. The last action was:\n{}",
                state.action.words
            ),
            _ => state.action.words.clone(),
        };
        let queue = if is_due {
            &mut state.due
        } else {
            &mut state.late
        };
        if queue.len() >= MAX_WAITING {
            return Turn::Refused(Unapproved::TooMany(MAX_WAITING));
        }
        let (reply, release) = oneshot::channel();
        queue.push(Waiting {
            hold: hold.clone(),
            outgoing: Arc::clone(outgoing),
            cause,
            reply,
            since: Instant::now(),
        });
        if is_due {
            Turn::Due(release)
        } else {
            Turn::Late(release)
        }
    }

    /// Waits until no more are coming that are due.
    pub async fn until_quiet(&self) {
        let limit = Instant::now() + MAX_GATHERING;
        let quiet_at = || (self.0.lock().due.last()).map(|last| (last.since + QUIET).min(limit));
        while let Some(until) = quiet_at().filter(|until| *until > Instant::now()) {
            tokio::time::sleep_until(until).await;
        }
    }

    pub fn take_due(&self) -> Vec<Waiting> {
        let mut state = self.0.lock();
        let due = std::mem::take(&mut state.due);
        state.action.questions += u32::from(due.iter().any(Waiting::is_of_action));
        state.count_question(due)
    }

    /// Leaves a request for the next call, since its own has ended. Returns false for an action's
    /// own request, whose call ends early only if it is cancelled.
    pub fn postpone(&self, outgoing: &Arc<OutgoingRequest>) -> bool {
        let state = &mut *self.0.lock();
        let is_it = |it: &mut Waiting| Arc::ptr_eq(&it.outgoing, outgoing) && !it.is_of_action();
        let found = state.due.extract_if(.., is_it).next();
        found.map(|waiting| state.late.push(waiting)).is_some()
    }

    /// Takes those that were left waiting.
    pub fn take_late(&self) -> Vec<Waiting> {
        let mut state = self.0.lock();
        let mut late = std::mem::take(&mut state.late);
        late.retain(|waiting| !waiting.reply.is_closed());
        state.count_question(late)
    }

    /// Notes a person's answer. Returns the other requests that it settles: those of a kind that is
    /// now remembered, or the rest of an action that is not approved.
    pub fn answered(&self, asked: &[Waiting], answer: &Answer) -> Vec<Waiting> {
        let state = &mut *self.0.lock();
        let unapproved = Unapproved::of(answer);
        for kind in asked.iter().filter_map(|waiting| waiting.hold.kind()) {
            if *answer == Answer::Remembered {
                state.remembered.insert(kind.clone());
            }
            if let Some(asked) = state.asked.get_mut(kind) {
                asked.was_declined = unapproved.is_some();
            }
        }
        let ends_action = unapproved.is_some() && asked.iter().any(Waiting::is_of_action);
        if ends_action {
            state.action.unapproved = unapproved;
        }
        let is_settled = |waiting: &mut Waiting| match answer {
            Answer::Remembered => {
                (waiting.hold.kind()).is_some_and(|it| state.remembered.contains(it))
            }
            _ => ends_action && waiting.is_of_action(),
        };
        let due = state.due.extract_if(.., is_settled);
        due.chain(state.late.extract_if(.., is_settled)).collect()
    }
}

impl State {
    /// Whether a running call should ask about it, and not leave it for the next.
    fn is_due(&self, hold: &Hold, outgoing: &OutgoingRequest) -> Result<bool, Unapproved> {
        let kind = hold.kind();
        let asked = kind
            .and_then(|kind| self.asked.get(kind).copied())
            .unwrap_or_default();
        let is_page = outgoing.purpose == Purpose::Page;
        let has_questions = self.action.questions < QUESTIONS_OF_AN_ACTION;
        // Such as a write that had to wait for a slow answer first.
        let may_follow_action =
            !outgoing.repeats && !asked.was_declined && asked.after_action < self.action.number;
        let mut waiting = self.due.iter().chain(&self.late);
        match outgoing.trigger {
            Trigger::Page if kind.is_none() => {
                Err(Unapproved::CannotAsk(Some("no action caused it".into())))
            }
            _ if outgoing.purpose == Purpose::Beacon && asked.times >= QUESTIONS_OF_A_BEACON => {
                Err(Unapproved::AskedBefore)
            }
            Trigger::Page
                if (asked.times > 0 && !may_follow_action)
                    || self.asked.len() >= MAX_KINDS
                    || waiting.any(|it| it.hold.kind() == kind) =>
            {
                Err(Unapproved::AskedBefore)
            }
            // A tab that waits for its document can do nothing else.
            Trigger::Page => Ok(is_page || !outgoing.during_action),
            Trigger::Load if asked.was_declined && !is_page => Err(Unapproved::AskedBefore),
            Trigger::EarlierInput => Ok(true),
            _ if let Some(why) = &self.action.unapproved => Err(why.clone()),
            _ if has_questions => Ok(true),
            _ if is_page => Err(Unapproved::OutOfQuestions),
            _ if outgoing.repeats => Err(Unapproved::AskedBefore),
            _ => Ok(false),
        }
    }

    fn count_question(&mut self, asked: Vec<Waiting>) -> Vec<Waiting> {
        let kinds: HashSet<_> = asked.iter().filter_map(|it| it.hold.kind()).collect();
        for kind in kinds {
            if self.asked.len() < MAX_KINDS || self.asked.contains_key(kind) {
                let asked = self.asked.entry(kind.clone()).or_default();
                (asked.times, asked.after_action) = (asked.times + 1, self.action.number);
            }
        }
        asked
    }
}

impl Waiting {
    fn is_of_action(&self) -> bool {
        matches!(self.outgoing.trigger, Trigger::Input | Trigger::Load)
    }
}
