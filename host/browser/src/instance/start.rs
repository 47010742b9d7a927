//! The three ways to get a browser, and watching it from then on.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use tabwarden_cdp::system_info::GetProcessInfoParams;
use tabwarden_cdp::target;
use tabwarden_policy::Reserved;

use super::browser::{BrowserInfo, BrowserKind, Instance};
use super::{downloads, leave};
use crate::cdp::{CdpEvent, Connection};
use crate::error::{Error, Result};
use crate::launch::{self, Scratch};
use crate::network::{self, Enforcement, Gateway, Interceptor, ListenAddr, Proxies};
use crate::options::Options;
use crate::page::{Targets, track};
use crate::remote::attach::{self, Consent};
use crate::remote::{Endpoint, Grid, Lease};

const PING_EVERY: Duration = Duration::from_secs(3);
/// How many pings a browser may miss while the Grid says that it is there.
const MISSED_PINGS: u32 = 5;
/// A session that closes is often followed by one that opens.
const LINGER: Duration = Duration::from_secs(5);

/// What a new browser is for.
#[derive(Clone, Default)]
pub struct Plan {
    pub enforcement: Enforcement,
    /// Whether it is to have the `--profile` folder.
    pub with_profile: bool,
    pub proxies: Arc<Proxies>,
    pub reserved: Reserved,
    pub consent: Consent,
}

pub async fn launch(options: &Options, plan: &Plan) -> Result<Arc<Instance>> {
    let options = Options {
        profile: options.profile.clone().filter(|_| plan.with_profile),
        ..options.clone()
    };
    let mut flags = plan.enforcement.flags(ListenAddr::LOOPBACK.at);
    // The profile's own context takes its proxy from the command line only.
    let gateway = match options.profile {
        Some(_) => open_gateway(plan.enforcement, ListenAddr::LOOPBACK, &plan.proxies).await?,
        None => None,
    };
    if let Some(gateway) = &gateway {
        flags.push(format!("--proxy-server={}", gateway.url()));
        flags.push(format!("--proxy-bypass-list={}", Gateway::BYPASS_LIST));
    }
    let launched = launch::launch(&options, &flags).await?;
    let mut scratch = launched.scratch;
    if let Some(browser) = browser_process(&launched.connection).await {
        scratch.follow(browser);
    }
    let info = BrowserInfo {
        source: launched.program.display().to_string(),
        version: launched.version,
        fallback: launched.fallback,
    };
    let kind = BrowserKind::Launched {
        process: Some(Box::new(launched.process)).into(),
        profile: options.profile,
    };
    let instance = assemble(launched.connection, info, kind, plan, scratch);
    instance
        .gateways
        .lock()
        .extend(gateway.map(|gateway| (None, gateway)));
    watch(instance).await
}

/// The id of the browser's own process, which a launcher script may have started as its child.
async fn browser_process(connection: &Arc<Connection>) -> Option<u32> {
    let asking = connection.link(None).call(GetProcessInfoParams {});
    let processes = asking.await.ok()?.process_info;
    let browser = processes.iter().find(|each| each.r#type == "browser")?;
    browser.id.try_into().ok()
}

pub async fn attach(
    endpoint: Option<&Endpoint>,
    options: &Options,
    plan: &Plan,
) -> Result<Arc<Instance>> {
    let scratch = scratch()?;
    let attached = attach::connect(endpoint, options, &plan.reserved, &plan.consent).await?;
    let info = BrowserInfo {
        source: attached.source,
        version: attached.version,
        fallback: None,
    };
    let kind = BrowserKind::Attached {
        is_local: attached.is_local,
        ignores_https_errors: options.ignore_https_errors,
        choice: attached.choice,
    };
    let instance = watch(assemble(attached.connection, info, kind, plan, scratch)).await?;
    let watched = Arc::clone(&instance);
    tokio::spawn(async move {
        attach::until_silent(&watched.targets.connection).await;
        // A browser that wakes up again must not send what was held.
        leave::leave(&watched).await;
        watched.targets.connection.close();
    });
    Ok(instance)
}

pub async fn lease(grid: &Grid, options: &Options, plan: &Plan) -> Result<Arc<Instance>> {
    let scratch = scratch()?;
    let leased = Lease::take(grid, options, plan.enforcement, &plan.reserved).await?;
    let info = BrowserInfo {
        source: grid.0.to_string(),
        version: leased.version,
        fallback: None,
    };
    let kind = BrowserKind::Leased(Box::new(leased.lease));
    let instance = watch(Instance {
        listen_addr: leased.listen_addr,
        ..assemble(leased.connection, info, kind, plan, scratch)
    })
    .await?;
    tokio::spawn(keep_lease(Arc::clone(&instance)));
    Ok(instance)
}

fn assemble(
    connection: Arc<Connection>,
    info: BrowserInfo,
    kind: BrowserKind,
    plan: &Plan,
    scratch: Scratch,
) -> Instance {
    let targets = Targets::new(connection, matches!(kind, BrowserKind::Attached { .. }));
    Instance {
        info,
        enforcement: plan.enforcement,
        interceptor: Interceptor::start(&targets, &plan.proxies, plan.enforcement),
        targets,
        seats: Default::default(),
        kind,
        listen_addr: ListenAddr::LOOPBACK,
        proxies: Arc::clone(&plan.proxies),
        gateways: Mutex::default(),
        scratch: Mutex::new(Some(scratch)),
        cleaned_up: Default::default(),
    }
}

async fn watch(instance: Instance) -> Result<Arc<Instance>> {
    let instance = Arc::new(instance);
    require_version(&instance).await?;
    let (connection, weak) = (&instance.targets.connection, Arc::downgrade(&instance));
    tokio::spawn(on_disconnect(weak.clone(), connection.closed()));
    connection.listen(move |event| {
        if let Some(instance) = weak.upgrade() {
            dispatch(&instance, event);
        }
    });
    let attach = target::SetAutoAttachParams {
        flatten: Some(true),
        ..target::SetAutoAttachParams::new(true, true)
    };
    if let Err(error) = instance.link().run(attach).await {
        instance.close().await;
        return Err(error.into());
    }
    Ok(instance)
}

/// A browser that was started here has had this check, and the next was tried if it failed.
async fn require_version(instance: &Instance) -> Result<()> {
    let BrowserInfo {
        source, version, ..
    } = &instance.info;
    if matches!(instance.kind, BrowserKind::Launched { .. }) || !launch::is_too_old(version) {
        return Ok(());
    }
    instance.close().await;
    Err(Error::Launch(format!(
        "The browser at {source} is {version}, and Tabwarden needs version {} or later. Update it.",
        launch::MIN_VERSION
    )))
}

fn dispatch(instance: &Arc<Instance>, event: &CdpEvent<'_>) {
    let route = event
        .session
        .and_then(|session| instance.targets.route(session));
    downloads::handle(instance, route.as_ref(), event);
    match event.domain() {
        "Fetch" => network::handle_paused(&instance.interceptor, route, event),
        "Runtime" if network::handle_posted(&instance.interceptor, route.as_ref(), event) => {}
        _ => track::handle(&instance.targets, route, event, &|new| {
            network::prepare(&instance.interceptor, new)
        }),
    }
}

async fn on_disconnect(instance: Weak<Instance>, closed: impl Future<Output = ()>) {
    closed.await;
    if let Some(instance) = instance.upgrade() {
        instance.report_loss();
        instance.clean_up().await;
    }
}

/// Keeps a Grid's browser while it has sessions, and notices its loss, which
/// the Grid does not always pass on by closing the connection.
async fn keep_lease(instance: Arc<Instance>) {
    let BrowserKind::Leased(lease) = &instance.kind else {
        return;
    };
    let mut missed = 0;
    while missed < MISSED_PINGS {
        tokio::time::sleep(PING_EVERY).await;
        if instance.targets.connection.is_closed() || instance.seats.retire_after(LINGER) {
            break;
        }
        let browser = instance.link();
        missed = match tokio::join!(lease.renew(), browser.is_browser_answering()) {
            (Some(false), _) => MISSED_PINGS,
            (_, true) => 0,
            (Some(true), false) => missed + 1,
            (None, false) => missed + MISSED_PINGS.div_ceil(2),
        };
    }
    instance.targets.connection.close();
    instance.report_loss();
    instance.clean_up().await;
}

pub(super) async fn open_gateway(
    enforcement: Enforcement,
    addr: ListenAddr,
    proxies: &Arc<Proxies>,
) -> Result<Option<Gateway>> {
    if !enforcement.gateway {
        return Ok(None);
    }
    Gateway::open(addr, Arc::clone(proxies))
        .await
        .map(Some)
        .map_err(|error| {
            Error::Launch(format!(
                "No port could be opened at {} for the browser's connections: {error}.",
                addr.at
            ))
        })
}

fn scratch() -> Result<Scratch> {
    Scratch::new(None).map_err(|error| {
        Error::Launch(format!("No folder for the browser could be made: {error}. Point TMPDIR at one that you can write."))
    })
}
