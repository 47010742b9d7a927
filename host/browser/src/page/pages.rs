//! What a session's handles, its events and its network share.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use tabwarden_policy::Policy;
use tokio::sync::Notify;
use tokio::task::JoinHandle;

use super::refs::Refs;
use super::state::PagesState;
use crate::cdp::{CdpEvent, Link};
use crate::events::{Event, Subscriber};
use crate::hooks::PolicyHooks;
use crate::notes::{Line, Rank};
use crate::options::{SessionOptions, Viewport};
use crate::view::SharedMasker;

/// A guard that takes longer has held its write up, which then counts against no wait.
const QUICK_GUARD: Duration = Duration::from_millis(500);

/// The pages of one session. No lock here but `request_turn` is held across an `await`, or while a hook runs.
pub struct Pages {
    pub policy: Arc<Policy>,
    pub masker: SharedMasker,
    pub page_script: &'static str,
    /// What a tab has until a setting says otherwise.
    pub viewport: Viewport,
    /// Guards the refs, and what else is kept for each document.
    pub refs: Mutex<Refs>,
    /// Keeps the requests in order on their way to the policy.
    pub request_turn: tokio::sync::Mutex<()>,
    idle_hooks: Arc<dyn PolicyHooks>,
    /// Guards the running call's hooks.
    call_hooks: Mutex<Option<Arc<dyn PolicyHooks>>>,
    /// Guards the tabs and frames, and all that is being waited for.
    state: Mutex<PagesState>,
    changed: Notify,
    /// Guards the list alone. Each subscriber has a lock of its own.
    subscribers: Mutex<Vec<Arc<dyn Subscriber>>>,
    /// Guards the work that drop guards have started, which the call waits for as it ends.
    cleanups: Mutex<Vec<JoinHandle<()>>>,
    /// Guards the list alone.
    taps: Mutex<Vec<Arc<dyn Tap>>>,
}

/// Gets the browser's own messages about a session, each after the state has taken it in.
pub trait Tap: Send + Sync {
    /// `from` is the tab and the target that sent it, or None for the browser's tracing. It runs on
    /// the thread that reads from the browser, so it must not block.
    fn on_message(&self, from: Option<(u32, &Link)>, event: &CdpEvent<'_>) -> Option<()>;
}

/// Dropping it removes the tap.
pub struct Tapped<'a>(&'a Pages, Arc<dyn Tap>);

/// Keeps every wait from running out while a request is being judged.
pub struct HeldRequest<'a>(&'a Pages);

/// Keeps an action from ending while guards judge one of its writes.
pub struct GuardedWrite<'a>(&'a Pages, u64);

impl Pages {
    pub fn new(options: SessionOptions, viewport: Viewport) -> Arc<Self> {
        Arc::new(Self {
            policy: options.policy,
            masker: options.masker,
            page_script: options.page_script,
            viewport,
            refs: Mutex::default(),
            request_turn: tokio::sync::Mutex::default(),
            idle_hooks: options.idle_hooks,
            call_hooks: Mutex::default(),
            state: Mutex::default(),
            changed: Notify::new(),
            subscribers: Mutex::new(options.subscribers),
            cleanups: Mutex::default(),
            taps: Mutex::default(),
        })
    }

    pub fn lock(&self) -> MutexGuard<'_, PagesState> {
        self.state.lock()
    }

    /// Changes the state and wakes what waits on it.
    pub fn update<T>(&self, change: impl FnOnce(&mut PagesState) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_waiters();
        result
    }

    pub fn note(&self, rank: Rank, line: Line) {
        self.update(|state| state.notes.add(rank, line));
    }

    pub async fn until<T>(&self, mut found: impl FnMut(&mut PagesState) -> Option<T>) -> T {
        loop {
            let changed = self.changed.notified();
            if let Some(value) = found(&mut self.lock()) {
                return value;
            }
            changed.await;
        }
    }

    /// Completes at the first change after this call.
    pub fn next_change(&self) -> impl Future<Output = ()> {
        self.changed.notified()
    }

    pub fn hold_request(&self) -> HeldRequest<'_> {
        self.update(|state| state.held += 1);
        HeldRequest(self)
    }

    /// Unlike [`hold_request`](Self::hold_request), it restarts no wait if it is brief. Otherwise a
    /// page that writes without end would keep an action from ever ending.
    pub fn guard_write(&self) -> GuardedWrite<'_> {
        let number = self.update(|state| {
            state.last_guarded += 1;
            state.guarded.insert(state.last_guarded);
            state.last_guarded
        });
        GuardedWrite(self, number)
    }

    /// Waits until the requests that are paused now have a verdict. Returns whether any was held.
    pub async fn requests_judged(&self) -> bool {
        let entered = self.lock().queued_requests.entered;
        let seen = self.until(|state| {
            let waiting = (state.held > 0, state.guarded.last().copied());
            (state.queued_requests.left >= entered).then_some(waiting)
        });
        let (mut was_held, guarded) = seen.await;
        if let Some(last) = guarded {
            let began = Instant::now();
            self.until(|state| state.guarded.range(..=last).next().is_none().then_some(()))
                .await;
            was_held |= began.elapsed() > QUICK_GUARD;
        }
        self.until(|state| (state.held == 0).then_some(())).await;
        was_held
    }

    pub fn hooks(&self) -> Arc<dyn PolicyHooks> {
        let of_call = self.call_hooks.lock().clone();
        of_call.unwrap_or_else(|| Arc::clone(&self.idle_hooks))
    }

    pub fn set_call_hooks(&self, hooks: Option<Arc<dyn PolicyHooks>>) {
        *self.call_hooks.lock() = hooks;
    }

    pub fn subscribers(&self) -> Vec<Arc<dyn Subscriber>> {
        self.subscribers.lock().clone()
    }

    /// The subscriber of this type, which is made if there is none.
    pub fn subscriber<S: Subscriber + Default>(&self) -> Arc<S> {
        let mut subscribers = self.subscribers.lock();
        let known = subscribers.iter().find_map(|subscriber| {
            (Arc::clone(subscriber) as Arc<dyn Any + Send + Sync>)
                .downcast()
                .ok()
        });
        known.unwrap_or_else(|| {
            let new = Arc::new(S::default());
            subscribers.push(new.clone());
            new
        })
    }

    pub fn emit(&self, event: &Event) {
        for subscriber in self.subscribers.lock().iter() {
            subscriber.on_event(event);
        }
    }

    /// Like [`emit`](Self::emit), for an event that an operation may be waiting for.
    pub fn emit_and_wake(&self, event: &Event) {
        self.emit(event);
        self.changed.notify_waiters();
    }

    pub fn tap(&self, tap: Arc<dyn Tap>) -> Tapped<'_> {
        self.taps.lock().push(Arc::clone(&tap));
        Tapped(self, tap)
    }

    pub fn tell_taps(&self, from: Option<(u32, &Link)>, event: &CdpEvent<'_>) {
        let taps = self.taps.lock().clone();
        for tap in taps {
            tap.on_message(from, event);
        }
    }

    /// Starts work for a drop guard, which cannot wait for it.
    pub fn clean_up(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.cleanups.lock().push(tokio::spawn(work));
    }

    pub async fn cleaned_up(&self) {
        let cleanups = std::mem::take(&mut *self.cleanups.lock());
        futures::future::join_all(cleanups).await;
    }
}

impl Drop for Tapped<'_> {
    fn drop(&mut self) {
        self.0.taps.lock().retain(|tap| !Arc::ptr_eq(tap, &self.1));
    }
}

impl Drop for GuardedWrite<'_> {
    fn drop(&mut self) {
        self.0.update(|state| state.guarded.remove(&self.1));
    }
}

impl Drop for HeldRequest<'_> {
    fn drop(&mut self) {
        self.0.update(|state| state.held -= 1);
    }
}
