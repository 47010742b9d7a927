//! Pauses HTTP requests at the level of the whole browser, which covers every
//! tab, frame and worker and each hop of a redirect, and judges them.

use std::collections::BTreeMap;
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{
    ContinueRequestParams, EnableParams, FailRequestParams, RequestPattern,
};
use chromiumoxide_cdp::cdp::browser_protocol::network::ErrorReason;
use futures::StreamExt;
use futures::future::FutureExt;
use futures::stream::FuturesUnordered;
use serde::Deserialize;
use tabwarden_policy::Refusal;
use tokio::sync::mpsc;
use url::Url;

use crate::cdp::{CdpError, CdpEvent};
use crate::hooks::OutgoingRequest;
use crate::network::dial::{self, DialError};
use crate::network::proxies::Proxies;
use crate::network::source::{self, Sender};
use crate::network::{Enforcement, block};
use crate::page::{BlockedLoad, Pages, Targets};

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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Paused {
    request_id: String,
    #[serde(default)]
    frame_id: String,
    resource_type: String,
    redirected_request_id: Option<String>,
    request: Sent,
}

#[derive(Deserialize)]
struct Sent {
    url: String,
    method: String,
    headers: BTreeMap<String, String>,
}

impl Sent {
    /// The browser's own question ahead of a cross-origin request, which must
    /// not use up the force that is meant for that request. No page can set this header.
    fn is_preflight(&self) -> bool {
        self.method == "OPTIONS"
            && self
                .headers
                .keys()
                .any(|name| name.eq_ignore_ascii_case("access-control-request-method"))
    }
}

/// Unless `everything` is asked for, only requests that could be refused are paused.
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
    let pattern = |url| RequestPattern {
        url_pattern: Some(url),
        ..Default::default()
    };
    EnableParams {
        patterns: Some(urls.into_iter().map(pattern).collect()),
        handle_auth_requests: None,
    }
}

/// Takes the paused requests of one browser off the thread that reads from it.
pub struct Interceptor {
    targets: Arc<Targets>,
    queue: mpsc::UnboundedSender<(Paused, Option<Sender>)>,
}

struct Checkpoint {
    targets: Arc<Targets>,
    proxies: Arc<Proxies>,
    enforcement: Enforcement,
}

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
        let paused: Paused = event.parse()?;
        let sender = source::known_frame(&self.targets, &paused.frame_id);
        if let Some(sender) = &sender {
            sender.pages.lock().queued_requests.entered += 1;
        }
        self.queue.send((paused, sender)).ok()
    }
}

impl Checkpoint {
    async fn serve(&self, mut queue: mpsc::UnboundedReceiver<(Paused, Option<Sender>)>) {
        let mut waiting = FuturesUnordered::new();
        loop {
            let next = tokio::select! {
                next = queue.recv() => next,
                Some(()) = waiting.next() => continue,
            };
            let Some((paused, sender)) = next else { break };
            let pages = sender.as_ref().map(|sender| Arc::clone(&sender.pages));
            let mut judging = Box::pin(self.release_or_fail(paused, sender));
            // Most verdicts need no waiting, and giving them here keeps requests in order.
            if judging.as_mut().now_or_never().is_none() {
                waiting.push(judging);
            }
            if let Some(pages) = pages {
                pages.update(|state| state.queued_requests.left += 1);
            }
        }
    }

    async fn release_or_fail(&self, paused: Paused, sender: Option<Sender>) {
        let browser = self.targets.browser();
        match self.judge(&paused, sender).await {
            Ok(()) => browser.fire(ContinueRequestParams::new(paused.request_id)),
            Err(reason) => browser.fire(FailRequestParams::new(paused.request_id, reason)),
        }
    }

    async fn judge(&self, paused: &Paused, sender: Option<Sender>) -> Result<(), ErrorReason> {
        let sent = &paused.request;
        // The browser's own parts, such as its PDF viewer, load from schemes that never reach the network.
        if !sent.url.starts_with("http") {
            return Ok(());
        }
        let mut request = OutgoingRequest {
            method: sent.method.clone(),
            url: Url::parse(&sent.url).map_err(|_| ErrorReason::BlockedByClient)?,
            frame_url: None,
            from_current_tab: false,
            is_requested: false,
        };
        let sender = match sender {
            Some(sender) => sender,
            None => match source::find(&self.targets, &paused.frame_id).await {
                Some(sender) => sender,
                None => {
                    return self
                        .judge_stray(sent, &request)
                        .ok_or(ErrorReason::BlockedByClient);
                }
            },
        };
        if sender.is_spare {
            return Ok(());
        }
        let (pages, is_document) = (&sender.pages, paused.resource_type == "Document");
        request.frame_url = sender.url;
        request.from_current_tab = sender.in_current_tab;
        request.is_requested = is_document && sender.is_navigation_requested;
        // A gateway has the last word on addresses. Looking ahead lets a navigation end in a
        // refusal and not in a broken connection, and guards reserved ports where there is no gateway.
        let reserved = pages.policy.reserved().ports();
        let looks_ahead = self.proxies.for_url(&request.url).is_none()
            && ((is_document && self.enforcement.confined)
                || request
                    .url
                    .port_or_known_default()
                    .is_some_and(|port| reserved.contains(&port)));
        let verdict = match admits(pages, &request.url, looks_ahead).await {
            Ok(())
                if sent.is_preflight()
                    || !pages.policy.has_rule_for(&request.method, &request.url) =>
            {
                Ok(())
            }
            Ok(()) => block::by_rules(pages, &request).await,
            refused => refused.inspect_err(|refusal| block::refuse(pages, &request, refusal)),
        };
        let Err(refusal) = verdict else {
            return Ok(());
        };
        let Some(tab) = sender.main_frame_of.filter(|_| is_document) else {
            return Err(ErrorReason::BlockedByClient);
        };
        if let Some(tab) = pages.lock().tab(tab).filter(|_| request.is_requested) {
            let redirected = paused.redirected_request_id.is_some();
            tab.blocked_load = Some(BlockedLoad {
                refusal,
                redirected,
            });
        }
        // An aborted navigation leaves the page as it is, with whatever was typed into it.
        Err(ErrorReason::Aborted)
    }

    /// A request whose sender is unknown, such as the beacon of a tab that has
    /// closed, leaves only if every session would let it, unforced.
    fn judge_stray(&self, sent: &Sent, request: &OutgoingRequest) -> Option<()> {
        // The user's own tabs are not ours to judge.
        if self.targets.is_shared_with_user {
            return Some(());
        }
        let sessions = self.targets.sessions();
        let objection = sessions.iter().find_map(|pages| match sent.is_preflight() {
            true => pages.policy.admits(&request.url).err(),
            false => pages
                .policy
                .idle_request(&request.method, &request.url, "")
                .err(),
        });
        match (objection, sessions.as_slice()) {
            (_, []) => {}
            (None, _) => return Some(()),
            (Some(refusal), [only]) => block::refuse(only, request, &refusal),
            // No session is told, since the URL may be another's.
            (Some(refusal), _) => {
                tracing::warn!(
                    "Blocked a request from a page that has closed ({}).",
                    refusal.rule
                )
            }
        }
        None
    }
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
