//! Waits for workers, and frames in other processes, to handle the messages that an action posted.
//!
//! A thread takes its tasks in order, so once it has answered a command it has also handled the
//! messages that were posted to it earlier, and has reported what it sent because of them.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use tabwarden_cdp::runtime::EvaluateParams;
use tokio::time::Instant;

use super::pages::Pages;
use super::state::PagesState;
use super::targets::{NO_TAB, Route, TargetKind};
use super::triggers::Timer;
use crate::cdp::Link;
use crate::notes::Line;

/// For all of one action's messages.
const TIMEOUT: Duration = Duration::from_millis(1500);
/// A message can take a turn on each thread before it is queued, as it does to a worker that is starting.
const PASSES: u32 = 2;
/// Ends the wait on a page that talks to its worker for ever.
const MAX_EXCHANGES: u32 = 5;

/// A session's workers and out-of-process frames, by CDP session.
#[derive(Default)]
pub struct Receivers(HashMap<String, Receiver>);

struct Receiver {
    link: Link,
    tab: u32,
    kind: TargetKind,
    attached: Instant,
    /// When it was sent the command that it has not answered yet.
    asked: Option<Instant>,
}

impl Receivers {
    pub fn add(&mut self, session: &str, route: &Route) {
        let receiver = Receiver {
            link: route.link.clone(),
            tab: route.tab,
            kind: route.kind.clone(),
            attached: Instant::now(),
            asked: None,
        };
        self.0.insert(session.into(), receiver);
    }

    pub fn remove(&mut self, session: &str) {
        self.0.remove(session);
    }

    pub fn remove_tab(&mut self, tab: u32) {
        self.0.retain(|_, receiver| receiver.tab != tab);
    }

    /// Until a target has caught up with an action, what it sends is like the work of a timer
    /// that the action set.
    pub fn backlog(&self, link: &Link) -> Option<Timer> {
        let set = self.0.get(link.session()?)?.asked?;
        Some(Timer {
            set,
            date: None,
            repeats: false,
        })
    }
}

/// The wait for one action's messages, which goes on over the rounds of settling.
pub struct Delivery {
    began: Instant,
    last_round: Instant,
    /// The rounds in which the page posted to a worker or started one.
    exchanges: u32,
    time_left: Duration,
}

impl Delivery {
    pub fn new(began: Instant) -> Self {
        Self {
            began,
            last_round: began,
            exchanges: 0,
            time_left: TIMEOUT,
        }
    }

    /// `has_posted` says whether the page has posted to a worker since the last round. A worker that
    /// was told nothing is not waited for, since it may compute for ever. Returns whether another
    /// round is needed: the page may have got an answer, or the wait was interrupted.
    pub async fn wait(&mut self, pages: &Arc<Pages>, has_posted: bool) -> bool {
        if self.time_left.is_zero() {
            return false;
        }
        let round = Instant::now();
        let last_round = std::mem::replace(&mut self.last_round, round);
        let is_exchange = of_current_tab(&pages.lock())
            .any(|(_, it)| it.is_worker() && (has_posted || it.attached >= last_round));
        self.exchanges += u32::from(is_exchange);
        // Neither a dialog nor a held request ends without the caller or a person.
        let interrupted = pages.until(|state| {
            let is_blocked = state.current.is_none_or(|tab| state.blocker(tab).is_some());
            (is_blocked || state.held > 0).then_some(())
        });
        let again = tokio::select! {
            () = self.catch_up(pages) => is_exchange && self.exchanges <= MAX_EXCHANGES,
            () = interrupted => true,
            () = tokio::time::sleep(self.time_left) => false,
        };
        self.time_left = self.time_left.saturating_sub(round.elapsed());
        again
    }

    /// The lines for the targets that outlasted the wait.
    pub fn pending(&self, state: &PagesState) -> Vec<Line> {
        let is_behind = |receiver: &&Receiver| receiver.asked.is_some_and(|at| at >= self.began);
        let behind = || state.receivers.0.values().filter(is_behind);
        [("worker", true), ("frame", false)]
            .into_iter()
            .filter(|&(_, is_worker)| behind().any(|it| it.is_worker() == is_worker))
            .map(|(name, _)| Line::new(format!("Still pending: a {name} of the page is busy.")))
            .collect()
    }

    async fn catch_up(&self, pages: &Arc<Pages>) {
        for _ in 0..PASSES {
            let sessions = self.ask(pages);
            let tab = pages.lock().current_tab().map(|tab| tab.link.clone());
            let Some(tab) = tab.filter(|_| !sessions.is_empty()) else {
                return;
            };
            let answers = sessions.iter().map(|session| {
                pages.until(move |state| {
                    let asked = state.receivers.0.get(session).and_then(|it| it.asked);
                    asked.is_none().then_some(())
                })
            });
            join_all(answers).await;
            let _ = tab.run(no_op()).await;
        }
    }

    /// Sends a command to each target that this action waits for, and returns their sessions.
    /// One that still owes an earlier action its answer may never give it, and is left out.
    fn ask(&self, pages: &Arc<Pages>) -> Vec<String> {
        let mut state = pages.lock();
        let mut sessions: Vec<_> = of_current_tab(&state)
            .map(|(session, _)| session.clone())
            .collect();
        sessions.retain(|session| {
            let receiver = state.receivers.0.get_mut(session);
            let Some(receiver) = receiver.filter(|it| self.exchanges > 0 || !it.is_worker()) else {
                return false;
            };
            if let Some(asked) = receiver.asked {
                return asked >= self.began;
            }
            receiver.asked = Some(Instant::now());
            let answer = receiver.link.run(no_op());
            let (pages, session) = (Arc::clone(pages), session.clone());
            tokio::spawn(async move {
                let _ = answer.await;
                pages.update(|state| state.receivers.0.get_mut(&session)?.asked.take());
            });
            true
        });
        sessions
    }
}

impl Receiver {
    fn is_worker(&self) -> bool {
        matches!(self.kind, TargetKind::Worker(_))
    }
}

fn no_op() -> EvaluateParams {
    EvaluateParams::new("0")
}

/// The current tab's own targets, and the shared workers at its origins, each with its session.
fn of_current_tab(state: &PagesState) -> impl Iterator<Item = (&String, &Receiver)> {
    (state.receivers.0.iter()).filter(|(_, it)| match &it.kind {
        TargetKind::Worker(url) if it.tab == NO_TAB => state.current_tab_has_origin_of(url),
        _ => state.current == Some(it.tab),
    })
}
