//! Pauses HTTP requests at the level of the whole browser, which covers every
//! tab, frame and worker and each hop of a redirect, and judges them.

use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{
    ContinueRequestParams, EnableParams, FailRequestParams, RequestPattern,
};
use chromiumoxide_cdp::cdp::browser_protocol::network::{ErrorReason, ResourceType};
use futures::StreamExt;
use futures::future::FutureExt;
use futures::stream::FuturesUnordered;
use tabwarden_policy::{Refusal, Request};
use tokio::sync::mpsc;
use url::Url;

use super::paused::Paused;
use super::sent;
use crate::cdp::{CdpError, CdpEvent};
use crate::hooks::{OutgoingRequest, Purpose};
use crate::network::dial::{self, DialError};
use crate::network::message::Message;
use crate::network::proxies::Proxies;
use crate::network::source::{self, Sender};
use crate::network::{Enforcement, block};
use crate::page::{BlockedLoad, Pages, Targets, Write};

/// How the hosts begin that the built-in rules may refuse. The last three are
/// IPv6 forms that hold an IPv4 address.
const SUSPECT_HOSTS: [&str; 8] = [
    "169.254.",
    "100.100.100.200",
    "metadata.google.internal",
    "[fe",
    "[fd00:ec2:",
    "[::ffff:",
    "[64:ff9b:",
    "[2002:",
];

/// The types of request that can have a body. To the browser's filter, `fetch` is an XHR.
const WRITERS: [ResourceType; 3] = [
    ResourceType::Document,
    ResourceType::Xhr,
    ResourceType::Ping,
];

/// Unless `everything` is asked for, only requests that could be refused or be writes are paused.
fn command(everything: bool, reserved_ports: &[u16]) -> EnableParams {
    // A URL does not spell out its scheme's own port.
    let urls: Vec<String> =
        if everything || reserved_ports.iter().any(|port| matches!(port, 80 | 443)) {
            vec!["*".into()]
        } else {
            let hosts = SUSPECT_HOSTS
                .iter()
                .flat_map(|host| [format!("*://{host}*"), format!("*@{host}*")]);
            hosts
                .chain(reserved_ports.iter().map(|port| format!("*:{port}/*")))
                .collect()
        };
    let by_url = urls.into_iter().map(|url| RequestPattern {
        url_pattern: Some(url),
        ..Default::default()
    });
    let by_type = WRITERS.into_iter().map(|kind| RequestPattern {
        resource_type: Some(kind),
        ..Default::default()
    });
    EnableParams {
        patterns: Some(by_url.chain(by_type).collect()),
        handle_auth_requests: None,
    }
}

/// Takes the paused requests of one browser off the thread that reads from it.
pub struct Interceptor {
    targets: Arc<Targets>,
    queue: mpsc::UnboundedSender<Job>,
}

enum Job {
    Request(Box<Paused>, Option<Sender>),
    Message(Box<Message>),
}

struct Checkpoint {
    targets: Arc<Targets>,
    proxies: Arc<Proxies>,
    enforcement: Enforcement,
}

/// A write that may leave, and whether a person approved this very one.
type Released = Option<(Arc<Pages>, Write, bool)>;

impl Interceptor {
    pub fn start(targets: &Arc<Targets>, proxies: &Arc<Proxies>, enforcement: Enforcement) -> Self {
        let (queue, paused) = mpsc::unbounded_channel();
        let checkpoint = Checkpoint {
            targets: Arc::clone(targets),
            proxies: Arc::clone(proxies),
            enforcement,
        };
        tokio::spawn(async move { checkpoint.serve(paused).await });
        let targets = Arc::clone(targets);
        Self { targets, queue }
    }

    pub fn enable(
        &self,
        everything: bool,
        reserved_ports: &[u16],
    ) -> impl Future<Output = Result<(), CdpError>> + use<> {
        self.targets
            .browser()
            .run(command(everything, reserved_ports))
    }

    /// The sender is looked up now, since a frame may go elsewhere while its request waits.
    pub(super) fn enqueue(&self, event: &CdpEvent<'_>) -> Option<()> {
        let paused: Box<Paused> = event.parse()?;
        let sender = source::known_frame(&self.targets, &paused.frame_id);
        self.push(Job::Request(paused, sender));
        None
    }

    pub(super) fn enqueue_message(&self, message: Message) {
        self.push(Job::Message(message.into()));
    }

    fn push(&self, job: Job) {
        if let Some(pages) = job.pages() {
            pages.lock().queued_requests.entered += 1;
        }
        let _ = self.queue.send(job);
    }
}

impl Job {
    fn pages(&self) -> Option<&Arc<Pages>> {
        match self {
            Self::Request(_, sender) => sender.as_ref().map(|sender| &sender.pages),
            Self::Message(message) => Some(&message.route.pages),
        }
    }
}

impl Checkpoint {
    async fn serve(&self, mut queue: mpsc::UnboundedReceiver<Job>) {
        let mut waiting = FuturesUnordered::new();
        loop {
            let next = tokio::select! {
                next = queue.recv() => next,
                Some(()) = waiting.next() => continue,
            };
            let Some(job) = next else { break };
            let pages = job.pages().cloned();
            let mut judging = match job {
                Job::Request(paused, sender) => self.release_or_fail(*paused, sender).boxed(),
                Job::Message(message) => message.judge().boxed(),
            };
            // Most verdicts need no waiting, and giving them here keeps requests in order.
            if judging.as_mut().now_or_never().is_none() {
                waiting.push(judging);
            }
            if let Some(pages) = pages {
                pages.update(|state| state.queued_requests.left += 1);
            }
        }
    }

    async fn release_or_fail(&self, mut paused: Paused, sender: Option<Sender>) {
        let (browser, id) = (self.targets.browser(), paused.request_id.clone());
        if paused.is_response() {
            browser.fire(ContinueRequestParams::new(id));
            return sent::answered(&self.targets.sessions(), &paused);
        }
        match self.judge(&mut paused, sender).await {
            Ok(None) => browser.fire(ContinueRequestParams::new(id)),
            Ok(Some((pages, write, was_asked))) => {
                sent::release(&self.targets, &pages, &id, write, was_asked).await;
            }
            Err(reason) => browser.fire(FailRequestParams::new(id, reason)),
        }
    }

    async fn judge(
        &self,
        paused: &mut Paused,
        sender: Option<Sender>,
    ) -> Result<Released, ErrorReason> {
        if !paused.is_for_network() {
            return Ok(None);
        }
        let request = paused.read().ok_or(ErrorReason::BlockedByClient)?;
        let sender = match sender {
            Some(sender) => sender,
            None if self.needs_no_sender(&request) => return Ok(None),
            None => match source::find(&self.targets, &paused.frame_id).await {
                Some(sender) => sender,
                None if self.admits_stray(paused, request) => return Ok(None),
                None => return Err(ErrorReason::BlockedByClient),
            },
        };
        if sender.is_spare {
            return Ok(None);
        }
        let (pages, write) = (&sender.pages, describe(paused, request, &sender));
        let url = &write.outgoing.request.url;
        // A gateway has the last word on addresses. Looking ahead lets a navigation end in a
        // refusal and not in a broken connection, and guards reserved ports where there is no gateway.
        let looks_ahead = self.proxies.for_url(url).is_none()
            && ((paused.is_document() && self.enforcement.confined)
                || has_reserved_port(pages, url));
        let release = match admits(pages, url, looks_ahead).await {
            Ok(()) if !pages.policy.judges_requests() => Ok(false),
            Ok(()) => block::by_rules(pages, &write, paused.network_id.as_deref()).await,
            Err(refusal) => {
                block::refuse(pages, &write, &refusal);
                Err(refusal)
            }
        };
        let refusal = match release {
            Ok(_) if !write.outgoing.is_write() => return Ok(None),
            Ok(was_asked) => return Ok(Some((Arc::clone(pages), write, was_asked))),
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

    /// Whether it was paused only in case it is a write of ours. Looking for its sender takes time,
    /// which the tabs of an attached browser's user must not lose.
    fn needs_no_sender(&self, request: &Request) -> bool {
        let is_plain = |pages: &Arc<Pages>| {
            pages.policy.admits(&request.url).is_ok() && !has_reserved_port(pages, &request.url)
        };
        !self.enforcement.every_request
            && (self.targets.is_shared_with_user || !request.is_write())
            && self.targets.sessions().iter().all(is_plain)
    }

    /// A request whose sender is unknown, such as the beacon of a tab that has
    /// closed, leaves only if every session would let it, unforced.
    fn admits_stray(&self, paused: &Paused, request: Request) -> bool {
        // The user's own tabs are not ours to judge.
        if self.targets.is_shared_with_user {
            return true;
        }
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
            (None, _) => return true,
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

fn describe(paused: &Paused, request: Request, sender: &Sender) -> Write {
    let mut state = sender.pages.lock();
    let triggers = &mut state.cause.triggers;
    let hint = triggers.take_hint(&request);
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
    policy.admits(url)?;
    if looks_ahead
        && let Err(DialError::Refused(refusal)) = dial::admitted_addresses(policy, url).await
    {
        return Err(*refusal);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::command;

    fn patterns(everything: bool, ports: &[u16]) -> Vec<String> {
        let patterns = command(everything, ports).patterns.unwrap_or_default();
        patterns
            .into_iter()
            .filter_map(|pattern| pattern.url_pattern)
            .collect()
    }

    #[test]
    fn only_suspect_hosts_and_reserved_ports_are_paused_by_default() {
        let narrow = patterns(false, &[8931]);
        assert!(narrow.contains(&"*://169.254.*".to_owned()));
        assert!(narrow.contains(&"*:8931/*".to_owned()));
        assert!(!narrow.contains(&"*".to_owned()));
    }

    #[test]
    fn a_reserved_default_port_pauses_everything() {
        assert_eq!(patterns(false, &[443]), ["*"]);
        assert_eq!(patterns(true, &[]), ["*"]);
    }
}
