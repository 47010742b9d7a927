//! Returns each session a browser, and starts one on first need.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::future::join_all;
use tabwarden_policy::Policy;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use crate::error::{Error, Result};
use crate::instance::{BrowserInfo, Context, Instance, Plan, Seat, start};
use crate::network::{Enforcement, Proxies};
use crate::options::{Options, Viewport};
use crate::page::Pages;
use crate::remote::attach::{self, Consent};
use crate::remote::{Grid, Room, Source};
use crate::routes::Mocked;

/// Once each node has a browser of ours, another is taken when all have this many sessions.
const SESSIONS_TO_A_BROWSER: usize = 8;
const WAIT_FOR_FIRST: Duration = Duration::from_secs(45);
/// A session that could share a browser does not wait as long for one of its own.
const WAIT_FOR_ANOTHER: Duration = Duration::from_secs(25);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(60);

/// The browsers of one server, which its sessions share. Clones are the same pool.
#[derive(Clone)]
pub struct Browsers(Arc<Pool>);

struct Pool {
    options: Options,
    /// For the first policy that was checked, which is the server's own.
    first_plan: OnceLock<Plan>,
    /// Guards the list of browsers, and is held while one starts.
    running: Mutex<Running>,
    /// What to tell the person, while a browser asks whether to let us in.
    prompt: watch::Sender<Option<String>>,
    /// Ends that wait.
    stopping: CancellationToken,
}

#[derive(Default)]
struct Running {
    instances: Vec<Arc<Instance>>,
    /// When the Grid last lost a browser, or failed to give a further one.
    declined: Option<Instant>,
    /// When and why the user's browser last could not be attached to.
    not_attached: Option<(Instant, String)>,
}

impl Browsers {
    pub fn new(options: Options) -> Self {
        Self(Arc::new(Pool {
            options,
            first_plan: OnceLock::new(),
            running: Mutex::default(),
            prompt: watch::Sender::default(),
            stopping: CancellationToken::new(),
        }))
    }

    pub(crate) fn viewport(&self) -> Viewport {
        self.0.options.viewport
    }

    pub(crate) fn are_attached(&self) -> bool {
        self.0.options.attach || self.0.options.cdp_endpoint.is_some()
    }

    /// Whether getting a browser may put a question to a person.
    pub(crate) fn may_prompt(&self) -> bool {
        self.0.options.attach
    }

    /// Fails if the options are wrong, or these browsers cannot enforce a rule
    /// of the policy. It reserves their address, so that no page reaches it.
    pub fn check_policy(&self, policy: &Policy) -> Result<()> {
        let plan = self.plan(policy, true)?;
        match Source::of(&self.0.options)? {
            // The port of a browser that is looked for is reserved once it is found.
            Source::Launch | Source::Attach(None) => {}
            Source::Attach(Some(endpoint)) => endpoint.reserve(policy.reserved(), attach::ENDPOINT),
            Source::Grid(grid) => grid.0.reserve(policy.reserved(), "the Selenium Grid"),
        }
        let _ = self.0.first_plan.set(plan);
        Ok(())
    }

    /// Starts or reaches a browser, and says which one it is.
    pub async fn check(&self) -> Result<BrowserInfo> {
        let plan = self.0.first_plan.get().cloned().unwrap_or_default();
        Ok(self.seat(plan).await?.instance().info.clone())
    }

    pub async fn shutdown(&self) {
        self.0.stopping.cancel();
        let instances = std::mem::take(&mut self.0.running.lock().await.instances);
        join_all(instances.iter().map(|instance| instance.close())).await;
    }

    pub(crate) async fn context(&self, pages: &Arc<Pages>, primary: bool) -> Result<Context> {
        if let Some(network) = &self.0.options.mock_network {
            let _ = pages.subscriber::<Mocked>().0.set(Arc::clone(network));
        }
        let seat = tokio::select! {
            seat = self.seat(self.plan(&pages.policy, primary)?) => seat?,
            never = self.relay_prompt(pages) => match never {},
        };
        Context::open(seat, pages, primary).await
    }

    /// Tells the session's caller when a person has to answer the browser.
    async fn relay_prompt(&self, pages: &Pages) -> Infallible {
        let mut prompts = self.0.prompt.subscribe();
        loop {
            let (prompt, hooks) = (prompts.borrow_and_update().clone(), pages.hooks());
            let _waiting = prompt.map(|prompt| hooks.waiting_for_person(&prompt));
            let _ = prompts.changed().await;
        }
    }

    fn plan(&self, policy: &Policy, primary: bool) -> Result<Plan> {
        let options = &self.0.options;
        let source = Source::of(options)?;
        if let Source::Attach(_) = source {
            attach::check_policy(policy)?;
        }
        // The variables describe this machine's network, and not that of a remote browser.
        let applies = options.proxy.is_some() || matches!(source, Source::Launch);
        let variable = |name: &str| std::env::var(name).ok().filter(|_| applies);
        let proxies = Proxies::new(options.proxy.as_deref(), variable).map_err(Error::Launch)?;
        Ok(Plan {
            enforcement: match source {
                Source::Attach(_) => Enforcement::attached(policy),
                _ if options.mock_network.is_some() => Enforcement::MOCKED,
                _ => Enforcement::new(policy, &proxies),
            },
            with_profile: primary && options.profile.is_some() && !options.attach,
            proxies: Arc::new(proxies),
            reserved: policy.reserved().clone(),
            consent: Consent {
                timeout: policy.limits().approval,
                prompt: self.0.prompt.clone(),
            },
        })
    }

    async fn seat(&self, plan: Plan) -> Result<Seat> {
        // In a task of its own, so that a cancelled call leaves no browser half started.
        let (pool, asked) = (Arc::clone(&self.0), Instant::now());
        let seating =
            tokio::spawn(async move { pool.running.lock().await.seat(&pool, &plan, asked).await });
        seating
            .await
            .map_err(|error| Error::Launch(format!("The browser did not start: {error}.")))?
    }
}

impl Running {
    /// `asked` is when the session began to wait.
    async fn seat(&mut self, pool: &Pool, plan: &Plan, asked: Instant) -> Result<Seat> {
        let options = &pool.options;
        self.remove_closed().await;
        let mut suitable: Vec<_> = self
            .instances
            .iter()
            .filter(|each| {
                each.enforcement == plan.enforcement
                    && (!plan.with_profile || each.profile().is_some())
            })
            .collect();
        suitable.sort_by_key(|each| each.seats.taken());
        let count = suitable.len();
        let at_hand = suitable.into_iter().find_map(Seat::take);

        let new = match (Source::of(options)?, at_hand) {
            (Source::Grid(grid), Some(seat)) => {
                match self.spread(&grid, options, plan, &seat, count).await {
                    Some(new) => new,
                    None => return Ok(seat),
                }
            }
            (_, Some(seat)) => return Ok(seat),
            (Source::Launch, None) => start::launch(options, plan).await?,
            (Source::Attach(endpoint), None) => {
                // A person who has said no is not asked again for each session that was waiting.
                if let Some((_, why)) = self.not_attached.as_ref().filter(|(at, _)| *at > asked) {
                    return Err(Error::Launch(why.clone()));
                }
                let attaching = start::attach(endpoint.as_ref(), options, plan);
                (pool.stopping.run_until_cancelled(attaching).await)
                    .unwrap_or_else(|| Err(Error::Launch("The server is stopping.".into())))
                    .inspect_err(|why| {
                        self.not_attached = Some((Instant::now(), why.to_string()))
                    })?
            }
            (Source::Grid(grid), None) => {
                let room = grid.room(&plan.reserved).await?;
                lease(&grid, &room, options, plan, WAIT_FOR_FIRST).await?
            }
        };
        self.instances.push(Arc::clone(&new));
        Seat::take(&new).ok_or_else(|| crate::cdp::CdpError::Closed.into())
    }

    /// A further browser from the Grid, if that is better than sharing the least busy of `count`.
    async fn spread(
        &mut self,
        grid: &Grid,
        options: &Options,
        plan: &Plan,
        seat: &Seat,
        count: usize,
    ) -> Option<Arc<Instance>> {
        let others = seat.instance().seats.taken() - 1;
        if others == 0
            || self
                .declined
                .is_some_and(|at| at.elapsed() < PAUSE_AFTER_FAILURE)
        {
            return None;
        }
        let growing = async {
            let room = grid.room(&plan.reserved).await?;
            if !room.has_free_slot || (count >= room.nodes && others < SESSIONS_TO_A_BROWSER) {
                return Ok(None);
            }
            lease(grid, &room, options, plan, WAIT_FOR_ANOTHER)
                .await
                .map(Some)
        };
        growing.await.unwrap_or_else(|error| {
            tracing::warn!("{error} New sessions share the browsers at hand for now.");
            self.declined = Some(Instant::now());
            None
        })
    }

    async fn remove_closed(&mut self) {
        let dead: Vec<_> = self
            .instances
            .extract_if(.., |each| each.is_closed())
            .collect();
        for instance in dead {
            instance.report_loss();
            // For a while the hub still offers the slots of a node that is gone.
            if !instance.seats.is_retired() {
                self.declined = Some(Instant::now());
            }
            // Its profile must be free before another browser opens it.
            let must_wait = instance.profile().is_some();
            let closing = tokio::spawn(async move { instance.close().await });
            if must_wait {
                let _ = closing.await;
            }
        }
    }
}

async fn lease(
    grid: &Grid,
    room: &Room,
    options: &Options,
    plan: &Plan,
    limit: Duration,
) -> Result<Arc<Instance>> {
    let (from, options, plan) = (grid.clone(), options.clone(), plan.clone());
    // A browser that comes too late gets no session, and so gives itself back.
    let leasing = tokio::spawn(async move { start::lease(&from, &options, &plan).await });
    let Ok(Ok(outcome)) = timeout(limit, leasing).await else {
        let why = match room {
            Room { nodes: 0, .. } => "No working node offers Chrome: start one",
            Room {
                has_free_slot: false,
                ..
            } => "All of its Chrome slots are taken: try again, or add a node",
            _ => "See the logs of its nodes",
        };
        return Err(grid.failed(&format!(
            "gave no browser in {} seconds. {why}",
            limit.as_secs()
        )));
    };
    outcome
}
