//! The three ways to come by a browser, and watching it from then on.

use std::sync::{Arc, Weak};
use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::target;
use parking_lot::Mutex;
use tabwarden_policy::Reserved;

use super::{Instance, Kind};
use crate::cdp::Connection;
use crate::launch::{self, Scratch};
use crate::remote::{self, Endpoint, Grid, Lease, attach};
use crate::wire::{Door, Gateway, Guard, Proxies};
use crate::{BrowserInfo, Error, Options, Result, events};

const PING_EVERY: Duration = Duration::from_secs(3);
/// How many pings a browser may miss while the Grid says that it is there.
const MISSED_PINGS: u32 = 5;
/// A session that closes is often followed by one that opens.
const LINGER: Duration = Duration::from_secs(5);

/// What a new browser is for.
#[derive(Clone, Default)]
pub struct Plan {
    pub guard: Guard,
    /// Whether it is to have the `--profile` folder.
    pub with_profile: bool,
    pub proxies: Arc<Proxies>,
    pub reserved: Reserved,
}

impl Instance {
    pub async fn launch(options: &Options, plan: &Plan) -> Result<Arc<Self>> {
        let scratch = scratch()?;
        let options = Options {
            profile: options.profile.clone().filter(|_| plan.with_profile),
            ..options.clone()
        };
        let mut flags = plan.guard.flags(Door::LOOPBACK.at);
        // The profile's own context takes its proxy from the command line only.
        let gateway = match options.profile {
            Some(_) => open_gateway(plan.guard, Door::LOOPBACK, &plan.proxies).await?,
            None => None,
        };
        if let Some(gateway) = &gateway {
            flags.push(format!("--proxy-server={}", gateway.url()));
            flags.push(format!("--proxy-bypass-list={}", Gateway::BYPASS_LIST));
        }
        let launched = launch::launch(&options, &scratch, &flags).await?;
        let info = BrowserInfo {
            source: launched.program.display().to_string(),
            version: launched.version,
        };
        let kind = Kind::Launched {
            process: Some(Box::new(launched.process)).into(),
            profile: options.profile,
        };
        let instance = Self::new(launched.connection, info, kind, plan, scratch);
        instance
            .gateways
            .lock()
            .extend(gateway.map(|gateway| (None, gateway)));
        instance.watch().await
    }

    pub async fn attach(endpoint: &Endpoint, options: &Options, plan: &Plan) -> Result<Arc<Self>> {
        let scratch = scratch()?;
        let (connection, version) = attach::connect(endpoint).await?;
        let info = BrowserInfo {
            source: endpoint.to_string(),
            version,
        };
        let kind = Kind::Attached {
            is_local: endpoint.is_loopback(),
            ignores_https_errors: options.ignore_https_errors,
        };
        Self::new(connection, info, kind, plan, scratch)
            .watch()
            .await
    }

    pub async fn lease(grid: &Grid, options: &Options, plan: &Plan) -> Result<Arc<Self>> {
        let scratch = scratch()?;
        let leased = Lease::take(grid, options, plan.guard, &plan.reserved).await?;
        let info = BrowserInfo {
            source: grid.0.to_string(),
            version: leased.version,
        };
        let kind = Kind::Leased(Box::new(leased.lease));
        let instance = Self {
            door: leased.door,
            ..Self::new(leased.connection, info, kind, plan, scratch)
        };
        let instance = instance.watch().await?;
        tokio::spawn(keep_lease(Arc::clone(&instance)));
        Ok(instance)
    }

    fn new(
        connection: Arc<Connection>,
        info: BrowserInfo,
        kind: Kind,
        plan: &Plan,
        scratch: Scratch,
    ) -> Self {
        Self {
            connection,
            info,
            guard: plan.guard,
            routes: Mutex::default(),
            contexts: Mutex::default(),
            gateways: Mutex::default(),
            claimed: Mutex::default(),
            errands: Mutex::default(),
            seats: Mutex::default(),
            kind,
            door: Door::LOOPBACK,
            proxies: Arc::clone(&plan.proxies),
            scratch: Mutex::new(Some(scratch)),
            cleaned_up: Default::default(),
        }
    }

    async fn watch(self) -> Result<Arc<Self>> {
        let instance = Arc::new(self);
        let weak = Arc::downgrade(&instance);
        instance.connection.listen(move |event| {
            if let Some(instance) = weak.upgrade() {
                events::dispatch(&instance, event);
            }
        });
        tokio::spawn(mourn(
            Arc::downgrade(&instance),
            instance.connection.closed(),
        ));
        let attach = target::SetAutoAttachParams {
            flatten: Some(true),
            ..target::SetAutoAttachParams::new(true, true)
        };
        if let Err(error) = instance.root().run(attach).await {
            instance.close().await;
            return Err(error.into());
        }
        Ok(instance)
    }

    pub(super) async fn new_gateway(&self) -> Result<Option<Gateway>> {
        open_gateway(self.guard, self.door, &self.proxies).await
    }
}

async fn mourn(instance: Weak<Instance>, closed: impl Future<Output = ()>) {
    closed.await;
    if let Some(instance) = instance.upgrade() {
        instance.report_loss();
        instance.clean_up().await;
    }
}

/// Keeps a Grid's browser while it has sessions, and notices its loss, which
/// the Grid does not always pass on by closing the connection.
async fn keep_lease(instance: Arc<Instance>) {
    let Kind::Leased(lease) = &instance.kind else {
        return;
    };
    let mut missed = 0;
    while missed < MISSED_PINGS {
        tokio::time::sleep(PING_EVERY).await;
        if instance.connection.is_closed() || instance.retire_after(LINGER) {
            break;
        }
        missed = match tokio::join!(lease.renew(), remote::is_answering(&instance.connection)) {
            (Some(false), _) => MISSED_PINGS,
            (_, true) => 0,
            (Some(true), false) => missed + 1,
            (None, false) => missed + MISSED_PINGS.div_ceil(2),
        };
    }
    instance.connection.close();
    instance.report_loss();
    instance.clean_up().await;
}

async fn open_gateway(guard: Guard, door: Door, proxies: &Arc<Proxies>) -> Result<Option<Gateway>> {
    if !guard.gateway {
        return Ok(None);
    }
    Gateway::open(door, Arc::clone(proxies))
        .await
        .map(Some)
        .map_err(|error| {
            Error::Launch(format!(
                "No port could be opened at {} for the browser's connections: {error}.",
                door.at
            ))
        })
}

fn scratch() -> Result<Scratch> {
    Scratch::new().map_err(|error| {
        Error::Launch(format!("No folder for the browser could be made: {error}. Point TMPDIR at one that you can write."))
    })
}
