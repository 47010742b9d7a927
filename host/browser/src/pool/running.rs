//! The browsers that run. A session waits for a browser to start only if it needs that one.

use std::sync::Arc;
use std::time::Duration;

use futures::future::join_all;
use parking_lot::Mutex;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::grid::{self, SESSIONS_TO_A_BROWSER};
use crate::cdp::CdpError;
use crate::error::{Error, Result};
use crate::instance::{Instance, Plan, Seat, start};
use crate::network::Enforcement;
use crate::options::Options;
use crate::remote::{Grid, Source};

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(60);
/// How long a session waits for another's lease before it joins a full browser.
const WAIT_WHEN_FULL: Duration = Duration::from_secs(5);

/// Held while a browser of one kind starts. It guards when and why the last one did not.
type StartLock = Arc<tokio::sync::Mutex<Option<(Instant, String)>>>;

#[derive(Default)]
pub struct Running {
    /// Guards the lists, and is never held while a browser starts.
    state: Mutex<State>,
    /// Ends the wait for a browser that is starting, or asking a person.
    pub stopping: CancellationToken,
}

#[derive(Default)]
struct State {
    instances: Vec<Arc<Instance>>,
    start_locks: Vec<(Enforcement, StartLock)>,
    /// When the Grid last lost a browser, or failed to give a further one.
    declined: Option<Instant>,
}

impl Running {
    pub async fn seat(&self, options: &Options, plan: &Plan) -> Result<Seat> {
        let (source, asked) = (Source::of(options)?, Instant::now());
        let start_lock = self.start_lock(plan);
        if self.at_hand(plan).is_none() {
            let mut failure = start_lock.lock().await;
            if self.at_hand(plan).is_none() {
                // Those who waited for a start share its failure. A person is not asked again.
                if let Some((_, why)) = failure.as_ref().filter(|(at, _)| *at > asked) {
                    return Err(Error::Launch(why.clone()));
                }
                let started = self.start(source, options, plan).await;
                *failure = (started.as_ref().err()).map(|why| (Instant::now(), why.to_string()));
                return self.add(started?);
            }
        }
        if let Source::Grid(grid) = &source
            && let Some(seat) = self.spread(grid, options, plan, &start_lock).await
        {
            return seat;
        }
        let (seat, _) = self.at_hand(plan).ok_or(CdpError::Closed)?;
        Ok(seat)
    }

    pub async fn close(&self) {
        let instances = std::mem::take(&mut self.state.lock().instances);
        join_all(instances.iter().map(|instance| instance.close())).await;
    }

    /// A seat in the least busy browser that suits the plan, and how many suit it.
    fn at_hand(&self, plan: &Plan) -> Option<(Seat, usize)> {
        // One with the profile stays listed until a start has waited for its end.
        for instance in self.take_closed(|each| each.profile().is_none()) {
            tokio::spawn(async move { instance.close().await });
        }
        let state = self.state.lock();
        let suits = |each: &&Arc<Instance>| {
            each.enforcement == plan.enforcement
                && !each.is_closed()
                && (!plan.with_profile || each.profile().is_some())
        };
        let mut suitable: Vec<_> = state.instances.iter().filter(suits).collect();
        suitable.sort_by_key(|each| each.seats.taken());
        let count = suitable.len();
        Some((suitable.into_iter().find_map(Seat::take)?, count))
    }

    async fn start(&self, source: Source, options: &Options, plan: &Plan) -> Result<Arc<Instance>> {
        let stopping = || Err(Error::Launch("The server is stopping.".into()));
        match source {
            _ if self.stopping.is_cancelled() => stopping(),
            Source::Launch => {
                // The profile must be free before another browser opens it.
                for instance in self.take_closed(|_| plan.with_profile) {
                    instance.close().await;
                }
                let launching = self
                    .stopping
                    .run_until_cancelled(start::launch(options, plan));
                launching.await.unwrap_or_else(stopping)
            }
            Source::Attach(endpoint) => {
                let attaching = start::attach(endpoint.as_ref(), options, plan);
                (self.stopping.run_until_cancelled(attaching).await).unwrap_or_else(stopping)
            }
            Source::Grid(grid) => grid::first(&grid, options, plan).await,
        }
    }

    /// A seat in a further browser from the Grid, if that is better than sharing.
    async fn spread(
        &self,
        grid: &Grid,
        options: &Options,
        plan: &Plan,
        start_lock: &StartLock,
    ) -> Option<Result<Seat>> {
        let load = || {
            let (seat, count) = self.at_hand(plan)?;
            Some((count, seat.instance().seats.taken() - 1)).filter(|(_, sessions)| *sessions > 0)
        };
        let wait = match load()? {
            (_, SESSIONS_TO_A_BROWSER..) => WAIT_WHEN_FULL,
            _ => Duration::ZERO,
        };
        let _turn = timeout(wait, start_lock.lock()).await.ok()?;
        let declined = self.state.lock().declined;
        if declined.is_some_and(|at| at.elapsed() < PAUSE_AFTER_FAILURE) {
            return None;
        }
        match grid::another(grid, options, plan, load()?).await {
            Ok(new) => new.map(|new| self.add(new)),
            Err(error) => {
                tracing::warn!("{error} New sessions share the browsers at hand for now.");
                self.state.lock().declined = Some(Instant::now());
                None
            }
        }
    }

    fn add(&self, new: Arc<Instance>) -> Result<Seat> {
        let seat = Seat::take(&new);
        self.state.lock().instances.push(new);
        Ok(seat.ok_or(CdpError::Closed)?)
    }

    fn start_lock(&self, plan: &Plan) -> StartLock {
        let locks = &mut self.state.lock().start_locks;
        let known = locks.iter().find(|(kind, _)| *kind == plan.enforcement);
        known.map(|(_, lock)| lock.clone()).unwrap_or_else(|| {
            let lock = StartLock::default();
            locks.push((plan.enforcement, lock.clone()));
            lock
        })
    }

    fn take_closed(&self, is_wanted: impl Fn(&Instance) -> bool) -> Vec<Arc<Instance>> {
        let closed: Vec<_> = {
            let mut state = self.state.lock();
            let is_taken = |each: &mut Arc<Instance>| each.is_closed() && is_wanted(each);
            let closed: Vec<_> = state.instances.extract_if(.., is_taken).collect();
            // For a while the hub still offers the slots of a node that is gone.
            if closed.iter().any(|each| !each.seats.is_retired()) {
                state.declined = Some(Instant::now());
            }
            closed
        };
        closed.iter().for_each(|each| each.report_loss());
        closed
    }
}
