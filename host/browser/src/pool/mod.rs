//! Gives each session a browser, and starts one on first need.

mod grid;
mod running;

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use tabwarden_policy::Policy;
use tokio::sync::watch;
use tokio_util::task::TaskTracker;

use self::running::Running;
use crate::error::{Error, Result};
use crate::instance::{BrowserInfo, Context, Plan, Seat};
use crate::network::{Enforcement, Proxies};
use crate::options::{Options, Viewport};
use crate::page::Pages;
use crate::remote::Source;
use crate::remote::attach::{self, Consent};
use crate::routes::Mocked;

/// The browsers of one server, which its sessions share. Clones are the same pool.
#[derive(Clone)]
pub struct Browsers(Arc<Pool>);

struct Pool {
    options: Options,
    /// For the first policy that was checked, which is the server's own.
    first_plan: OnceLock<Plan>,
    running: Running,
    /// The sessions that are getting their browser.
    seatings: TaskTracker,
    /// What to tell the person, while a browser asks whether to let us in.
    prompt: watch::Sender<Option<String>>,
}

impl Browsers {
    pub fn new(options: Options) -> Self {
        Self(Arc::new(Pool {
            options,
            first_plan: OnceLock::new(),
            running: Running::default(),
            seatings: TaskTracker::new(),
            prompt: watch::Sender::default(),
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
        self.0.running.stopping.cancel();
        self.0.seatings.close();
        // A browser that a Grid is about to give has to be given back.
        self.0.seatings.wait().await;
        self.0.running.close().await;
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
        let pool = Arc::clone(&self.0);
        let seating =
            (self.0.seatings).spawn(async move { pool.running.seat(&pool.options, &plan).await });
        seating
            .await
            .map_err(|error| Error::Launch(format!("The browser did not start: {error}.")))?
    }
}
