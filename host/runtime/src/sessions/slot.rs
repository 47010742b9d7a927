//! One session: a browser context, its folders, and its queue of calls.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::{BoxFuture, ready};
use parking_lot::Mutex;
use tabwarden_access::IdleAuthorizer;
use tabwarden_browser::Session;
use tokio::sync::OwnedMutexGuard;
use tokio_util::sync::CancellationToken;

pub(crate) struct Slot {
    /// For the call whose turn it is.
    pub session: Arc<Session>,
    pub idle: Arc<IdleAuthorizer>,
    /// Cancelled when the session ends, which also ends its calls.
    pub ended: CancellationToken,
    /// Held by the call whose turn it is.
    queue: Arc<tokio::sync::Mutex<()>>,
    /// Guards whether the session is busy or may be ended.
    activity: Mutex<Activity>,
}

struct Activity {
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
        idle: Arc<IdleAuthorizer>,
        ended: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Self {
            idle,
            ended,
            queue: Arc::default(),
            session: session.into(),
            activity: Mutex::new(Activity {
                calls: 0,
                last_call: Instant::now(),
                is_vacant: false,
                notice: None,
            }),
        })
    }

    /// Joins the queue before it returns, so that calls run in the order in which they were made.
    pub(super) fn enqueue(self: &Arc<Self>) -> Ticket {
        self.activity.lock().calls += 1;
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

    pub fn set_vacant(&self, is_vacant: bool) {
        self.activity.lock().is_vacant = is_vacant;
    }

    /// A line for the next result.
    pub(super) fn set_notice(&self, notice: &str) {
        self.activity.lock().notice = Some(notice.into());
    }

    pub fn take_notice(&self) -> Option<String> {
        self.activity.lock().notice.take()
    }

    pub(super) fn is_vacant(&self) -> bool {
        self.activity.lock().is_vacant
    }

    /// None while it has a call.
    pub(super) fn idle_for(&self) -> Option<Duration> {
        let activity = self.activity.lock();
        (activity.calls == 0).then(|| activity.last_call.elapsed())
    }

    /// Ends the session after the calls that are in its queue.
    pub(super) fn end(self: &Arc<Self>) -> impl Future<Output = ()> + use<> {
        let mut ticket = self.enqueue();
        async move {
            ticket.wait().await;
            ticket.slot.ended.cancel();
            ticket.slot.session.close().await;
            ticket.slot.idle.refusals.write_count();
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
        let mut activity = self.slot.activity.lock();
        activity.calls -= 1;
        activity.last_call = Instant::now();
    }
}
