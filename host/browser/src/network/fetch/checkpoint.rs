//! Lets a paused request go, fails it, or leaves it to a route.

use std::sync::Arc;
use std::time::Duration;

use tabwarden_cdp::fetch::{ContinueRequestParams, FailRequestParams};
use tabwarden_cdp::network::ErrorReason;
use tabwarden_policy::{Refusal, Request, is_workspace_url};
use tokio::time::timeout_at;
use url::Url;

use super::paused::Paused;
use super::routed::{self, Next};
use super::sent::{self, Admitted};
use super::{mocked, workspace};
use crate::cdp::Link;
use crate::hooks::{OutgoingRequest, Purpose};
use crate::network::dial::{self, DialError};
use crate::network::proxies::Proxies;
use crate::network::source::{self, Sender};
use crate::network::{Enforcement, block};
use crate::page::{BlockedLoad, Pages, Targets, Write, prompts};
use crate::view::Sites;

/// A hint is sent at once. A page that stays busy, or is gone, reports the request itself later or never.
const HINT_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Checkpoint {
    pub targets: Arc<Targets>,
    pub proxies: Arc<Proxies>,
    pub enforcement: Enforcement,
}

impl Checkpoint {
    /// `link` is the one on which it was paused.
    pub async fn release_or_fail(&self, link: &Link, mut paused: Paused, sender: Option<Sender>) {
        let id = paused.request_id.clone();
        if paused.is_response() {
            match sender.is_some_and(|sender| leads_to_application(&paused, &sender)) {
                true => link.fire(FailRequestParams::new(id, ErrorReason::Aborted)),
                false => link.fire(ContinueRequestParams::new(id)),
            }
            return sent::answered(&self.targets.sessions(), &paused);
        }
        if workspace::is_asked_by(&paused) {
            return self.answer_from_workspace(link, paused, sender).await;
        }
        let body_for_mock = self.enforcement.mocked.then(|| paused.body());
        match self.judge(&mut paused, sender).await {
            Ok(None) => link.fire(ContinueRequestParams::new(id)),
            Ok(Some(admitted)) => {
                if let Next::Release(delay) = routed::apply(link, &paused, &admitted).await {
                    match body_for_mock {
                        Some(body) => mocked::release(link, &paused, body, admitted, delay).await,
                        None => sent::release(link, &paused, admitted, delay).await,
                    }
                }
            }
            Err(reason) => link.fire(FailRequestParams::new(id, reason)),
        }
    }

    /// Such a request never leaves, but the rules are the same.
    async fn answer_from_workspace(&self, link: &Link, mut paused: Paused, sender: Option<Sender>) {
        let sender = match sender {
            None => self.find_sender(&paused).await,
            known => known,
        };
        let id = paused.request_id.clone();
        let Some(sender) = sender.filter(|sender| workspace::is_open_to(sender, &paused)) else {
            return link.fire(FailRequestParams::new(id, ErrorReason::Aborted));
        };
        let pages = Arc::clone(&sender.pages);
        match self.judge(&mut paused, Some(sender)).await {
            Ok(admitted) => {
                let next = match &admitted {
                    Some(admitted) => routed::apply(link, &paused, admitted).await,
                    None => Next::Release(None),
                };
                let Next::Release(delay) = next else { return };
                if let Some(delay) = delay {
                    delay.wait().await;
                }
                workspace::answer(link, &pages, &paused).await;
            }
            Err(reason) => link.fire(FailRequestParams::new(id, reason)),
        }
    }

    /// None for a request that is no session's concern.
    async fn judge(
        &self,
        paused: &mut Paused,
        sender: Option<Sender>,
    ) -> Result<Option<Admitted>, ErrorReason> {
        if !paused.is_for_network() {
            return Ok(None);
        }
        let request = paused.read().ok_or(ErrorReason::BlockedByClient)?;
        let sender = match sender {
            Some(sender) => sender,
            None if self.needs_no_sender(paused, &request) => return Ok(None),
            None => match self.find_sender(paused).await {
                Some(sender) => sender,
                None if self.admits_stray(paused, request).await => return Ok(None),
                None => return Err(ErrorReason::BlockedByClient),
            },
        };
        if sender.is_spare {
            return Ok(None);
        }
        let pages = &sender.pages;
        if paused.is_document() && is_in_loop(&sender) {
            return Err(ErrorReason::Aborted);
        }
        let is_followed = is_followed(pages, paused);
        let write = describe(paused, request, &sender, is_followed);
        let url = &write.outgoing.request.url;
        // A gateway has the last word on addresses. Looking ahead lets a navigation end in a
        // refusal and not in a broken connection, and guards reserved ports where there is no gateway.
        let looks_ahead = self.proxies.for_url(url).is_none()
            && !(self.enforcement.mocked && mocked::is_answered(pages, paused, url))
            && ((paused.is_document() && self.enforcement.confined)
                || has_reserved_port(pages, url));
        let release = match admits(pages, url, looks_ahead).await {
            Ok(()) if !pages.policy.judges_requests() => Ok(false),
            Ok(()) => (block::by_rules(pages, &write, paused.network_id.as_deref()).await)
                .ok_or(ErrorReason::Aborted)?,
            Err(refusal) => {
                block::refuse(pages, &write, &refusal);
                Err(refusal)
            }
        };
        let refusal = match release {
            Ok(was_asked) => {
                return Ok(Some(Admitted {
                    pages: Arc::clone(pages),
                    is_followed: is_followed && write.outgoing.is_write(),
                    write,
                    was_asked,
                }));
            }
            Err(refusal) => refusal,
        };
        let Some(tab) = sender.main_frame_of.filter(|_| paused.is_document()) else {
            return Err(ErrorReason::BlockedByClient);
        };
        if let Some(tab) = pages
            .lock()
            .tab(tab)
            .filter(|_| write.outgoing.is_requested)
        {
            tab.blocked_load = Some(BlockedLoad {
                refusal,
                redirected: write.outgoing.is_redirect,
            });
        }
        // An aborted navigation leaves the page as it is, with whatever was typed into it.
        Err(ErrorReason::Aborted)
    }

    async fn find_sender(&self, paused: &Paused) -> Option<Sender> {
        let (targets, id) = (&self.targets, &paused.frame_id);
        let visit = targets.visit.as_ref();
        // It is here because a page of ours has asked for a tab at its address.
        let expecting = visit.filter(|visit| paused.is_document() && !visit.is_ours(id));
        if expecting.is_some() {
            let _ = targets.claim(id).await;
        }
        let sender = source::find(targets, id).await?;
        expecting.inspect(|visit| visit.arrived(paused.url()));
        wait_for_hint(&sender.pages, paused).await;
        Some(sender)
    }

    /// Whether it was paused only in case it is a write of ours. Looking for its sender takes time.
    fn needs_no_sender(&self, paused: &Paused, request: &Request) -> bool {
        let is_plain = |pages: &Arc<Pages>| {
            pages.policy.admits(&request.url).is_ok()
                && !has_reserved_port(pages, &request.url)
                && routed::matching(pages, paused).is_empty()
        };
        !self.enforcement.every_request
            && !request.is_write()
            && self.targets.sessions().iter().all(is_plain)
    }

    /// A request whose sender is unknown, such as the beacon of a tab that has
    /// closed, leaves only if every session would let it, unforced.
    async fn admits_stray(&self, paused: &Paused, request: Request) -> bool {
        let sessions = self.targets.sessions();
        let objection = sessions.iter().find_map(|pages| {
            let judged = match paused.purpose() {
                Purpose::Preflight => pages.policy.admits(&request.url),
                _ => pages.policy.idle_request(&request, "").unasked().map(drop),
            };
            judged
                .and_then(|()| pages.hooks().connection(&request.url))
                .err()
        });
        match (objection, sessions.as_slice()) {
            (_, []) => {}
            (None, _) => {
                let outgoing = OutgoingRequest {
                    purpose: paused.purpose(),
                    ..OutgoingRequest::new(request)
                };
                return block::stray_by_guards(&sessions, outgoing).await;
            }
            (Some(refusal), [only]) => {
                let write = Write::new(&mut only.lock(), OutgoingRequest::new(request));
                block::refuse(only, &write, &refusal);
            }
            // No session is told, since the URL may be another's.
            (Some(refusal), _) => {
                tracing::warn!(
                    "Blocked a request from a page that has closed ({}).",
                    refusal.rule
                )
            }
        }
        false
    }
}

/// A request can overtake its hint, and a heartbeat would then pass for the running action's write.
/// The page's own report of the request never does, so once that is here no hint is to come.
pub async fn wait_for_hint(pages: &Pages, paused: &Paused) {
    let id = paused.network_id.as_deref();
    let Some(id) = id.filter(|_| paused.may_have_hint() && is_followed(pages, paused)) else {
        return;
    };
    let known = pages.until(|state| {
        let has_hint = (state.cause.triggers).has_hint(paused.method(), paused.url());
        (has_hint || state.requests.get(id).is_some()).then_some(())
    });
    let _ = timeout_at(paused.arrived + HINT_TIMEOUT, known).await;
}

/// Whether a write is followed from here, and not from its page's events.
fn is_followed(pages: &Pages, paused: &Paused) -> bool {
    pages.policy.judges_requests() || !paused.is_fetch()
}

/// Whether a document redirects to another application's URL, which the result then says.
fn leads_to_application(paused: &Paused, sender: &Sender) -> bool {
    let location = paused.location().filter(|_| paused.is_document());
    let Some(url) = location.filter(|url| prompts::is_for_application(url)) else {
        return false;
    };
    let sites = Sites::of(sender.url.as_deref().into_iter().chain([paused.url()]));
    sender.pages.update(|state| {
        prompts::note_application(state, &sender.pages.masker, sites, url);
        state.close_empty_popup(&paused.frame_id);
    });
    true
}

/// A frame is never stopped, since the page around it may be what loads it, as for a live preview.
fn is_in_loop(sender: &Sender) -> bool {
    let mut state = sender.pages.lock();
    let tab = sender.main_frame_of.and_then(|tab| state.tab(tab));
    tab.is_some_and(|tab| tab.main().chain.is_stopped())
}

fn describe(paused: &Paused, request: Request, sender: &Sender, takes_hint: bool) -> Write {
    let mut state = sender.pages.lock();
    if let (Purpose::Beacon, Some(id)) = (paused.purpose(), &paused.network_id) {
        state.cause.beacon(id, true);
    }
    let triggers = &mut state.cause.triggers;
    let hint = takes_hint.then(|| triggers.take_hint(&request)).flatten();
    let timer = hint.as_ref().and_then(|hint| hint.timer);
    let is_document = paused.is_document();
    let outgoing = OutgoingRequest {
        frame_url: sender.url.clone(),
        from_current_tab: sender.in_current_tab,
        is_requested: is_document && sender.is_navigation_requested,
        is_redirect: paused.redirected_request_id.is_some(),
        is_form: is_document
            && (request.method == "POST" || hint.as_ref().is_some_and(|it| it.is_form)),
        purpose: match paused.purpose() {
            _ if is_document && sender.main_frame_of.is_some() => Purpose::Page,
            _ if hint.is_some_and(|hint| hint.is_beacon) => Purpose::Beacon,
            purpose => purpose,
        },
        trigger: triggers.of_request(sender.in_current_tab, timer),
        repeats: timer.is_some_and(|timer| timer.repeats),
        during_action: triggers.is_acting(),
        request,
    };
    Write::new(&mut state, outgoing)
}

fn has_reserved_port(pages: &Pages, url: &Url) -> bool {
    let reserved = pages.policy.reserved().ports();
    (url.port_or_known_default()).is_some_and(|port| reserved.contains(&port))
}

async fn admits(pages: &Pages, url: &Url, looks_ahead: bool) -> Result<(), Refusal> {
    let policy = &pages.policy;
    if is_workspace_url(url) {
        return policy.admits_page(url);
    }
    policy.admits(url)?;
    if looks_ahead
        && let Err(DialError::Refused(refusal)) = dial::admitted_addresses(policy, url).await
    {
        return Err(*refusal);
    }
    Ok(())
}
