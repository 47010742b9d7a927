//! One session: a browser context, its folders, and its queue of calls.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use parking_lot::Mutex;
use tabwarden_browser::Session;
use tokio::sync::{MappedMutexGuard, MutexGuard, OwnedMutexGuard};
use tokio_util::sync::CancellationToken;

use crate::call::Sentry;

pub(crate) struct Slot {
    pub sentry: Arc<Sentry>,
    /// Cancelled when the session ends, which also ends its calls.
    pub ended: CancellationToken,
    queue: Arc<tokio::sync::Mutex<()>>,
    session: tokio::sync::Mutex<Option<Session>>,
    usage: Mutex<Usage>,
}

struct Usage {
    calls: usize,
    last_call: Instant,
    /// It holds nothing: it was closed, or it is a default session that has had no page.
    is_vacant: bool,
    notice: Option<String>,
}

/// A call's place in a session's queue. The session is busy while one exists.
pub(crate) struct Ticket {
    pub slot: Arc<Slot>,
    waiting: Option<BoxFuture<'static, OwnedMutexGuard<()>>>,
    turn: Option<OwnedMutexGuard<()>>,
}

impl Slot {
    pub(super) fn new(
        session: Session,
        sentry: Arc<Sentry>,
        ended: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Self {
            sentry,
            ended,
            queue: Arc::default(),
            session: Some(session).into(),
            usage: Mutex::new(Usage {
                calls: 0,
                last_call: Instant::now(),
                is_vacant: false,
                notice: None,
            }),
        })
    }

    /// Joins the queue before it returns, so that calls run in the order in which they were made.
    pub(super) fn enqueue(self: &Arc<Self>) -> Ticket {
        self.usage.lock().calls += 1;
        // The lock is fair, and counts a waiter from its first poll.
        let mut waiting = tokio::task::unconstrained(self.queue.clone().lock_owned()).boxed();
        if let Some(turn) = waiting.as_mut().now_or_never() {
            waiting = ready(turn).boxed();
        }
        Ticket {
            slot: self.clone(),
            waiting: Some(waiting),
            turn: None,
        }
    }

    /// For the call whose turn it is. None once the session has ended.
    pub async fn session(&self) -> Option<MappedMutexGuard<'_, Session>> {
        MutexGuard::try_map(self.session.lock().await, Option::as_mut).ok()
    }

    pub fn set_vacant(&self, is_vacant: bool) {
        self.usage.lock().is_vacant = is_vacant;
    }

    /// A line for the next result.
    pub(super) fn set_notice(&self, notice: &str) {
        self.usage.lock().notice = Some(notice.into());
    }

    pub fn take_notice(&self) -> Option<String> {
        self.usage.lock().notice.take()
    }

    pub(super) fn is_vacant(&self) -> bool {
        self.usage.lock().is_vacant
    }

    /// None while it has a call.
    pub(super) fn idle_for(&self) -> Option<Duration> {
        let usage = self.usage.lock();
        (usage.calls == 0).then(|| usage.last_call.elapsed())
    }

    /// Ends the session after the calls that are in its queue.
    pub(super) fn end(self: &Arc<Self>) -> impl Future<Output = ()> + use<> {
        let mut ticket = self.enqueue();
        async move {
            ticket.wait().await;
            ticket.slot.ended.cancel();
            let session = ticket.slot.session.lock().await.take();
            if let Some(session) = session {
                session.end().await;
            }
        }
    }
}

impl Ticket {
    /// Returns when the calls before this one are done.
    pub async fn wait(&mut self) {
        if let Some(waiting) = self.waiting.take() {
            self.turn = Some(waiting.await);
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut usage = self.slot.usage.lock();
        usage.calls -= 1;
        usage.last_call = Instant::now();
    }
}
