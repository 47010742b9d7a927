//! Pauses HTTP requests at the level of the whole browser, which covers every
//! tab, frame and worker and each hop of a redirect, and judges them.

use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::fetch::{
    ContinueRequestParams, EnableParams, FailRequestParams, RequestPattern,
};
use chromiumoxide_cdp::cdp::browser_protocol::network::ErrorReason;
use futures::FutureExt;
use serde::Deserialize;
use tabwarden_policy::Refusal;
use url::Url;

use super::block;
use super::dial::{self, DialError};
use super::source::{self, Source};
use crate::RequestAttempt;
use crate::cdp::Event;
use crate::instance::Instance;
use crate::state::{Headers, Shared, TurnedBack};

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
    headers: Headers,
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
pub fn command(everything: bool, reserved_ports: &[u16]) -> EnableParams {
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

pub fn handle(instance: &Arc<Instance>, event: &Event<'_>) -> Option<()> {
    let paused: Paused = event.parse()?;
    let instance = Arc::clone(instance);
    let mut judging = Box::pin(async move {
        match judge(&instance, &paused).await {
            Ok(()) => instance
                .root()
                .fire(ContinueRequestParams::new(paused.request_id)),
            Err(reason) => instance
                .root()
                .fire(FailRequestParams::new(paused.request_id, reason)),
        }
    });
    // Most verdicts need no waiting, and giving them here keeps requests in order.
    if judging.as_mut().now_or_never().is_none() {
        tokio::spawn(judging);
    }
    None
}

async fn judge(instance: &Instance, paused: &Paused) -> Result<(), ErrorReason> {
    // The browser's own parts, such as its PDF viewer, load from schemes that never reach the network.
    if !paused.request.url.starts_with("http") {
        return Ok(());
    }
    let url = Url::parse(&paused.request.url).map_err(|_| ErrorReason::BlockedByClient)?;
    let Some(source) = source::find(instance, &paused.frame_id).await else {
        return judge_stray(instance, &paused.request, &url).ok_or(ErrorReason::BlockedByClient);
    };
    if source.stand_in {
        return Ok(());
    }
    let is_document = paused.resource_type == "Document";
    let ends_call = is_document && source.steered;
    // A gateway has the last word on addresses. Looking ahead lets a navigation end in a
    // refusal and not in a broken connection, and guards reserved ports where there is no gateway.
    let reserved = source.shared.policy.reserved().ports();
    let looks_ahead = instance.proxies.for_url(&url).is_none()
        && ((is_document && instance.guard.confined)
            || url
                .port_or_known_default()
                .is_some_and(|port| reserved.contains(&port)));
    let Err(refusal) = judge_sent(&source, &paused.request, url, looks_ahead, ends_call).await
    else {
        return Ok(());
    };
    let Some(tab) = source.main_frame_of.filter(|_| is_document) else {
        return Err(ErrorReason::BlockedByClient);
    };
    if let Some(tab) = source.shared.lock().tab(tab).filter(|_| ends_call) {
        tab.turned_back = Some(TurnedBack {
            refusal,
            redirected: paused.redirected_request_id.is_some(),
        });
    }
    // An aborted navigation leaves the page as it is, with whatever was typed into it.
    Err(ErrorReason::Aborted)
}

async fn judge_sent(
    source: &Source,
    sent: &Sent,
    url: Url,
    looks_ahead: bool,
    ends_call: bool,
) -> Result<(), Refusal> {
    let shared = &source.shared;
    if let Err(refusal) = admits(shared, &url, looks_ahead).await {
        block::refuse(shared, &sent.method, &url, &refusal, ends_call);
        return Err(refusal);
    }
    if sent.is_preflight() || !shared.policy.has_rule_for(&sent.method, &url) {
        return Ok(());
    }
    let request = RequestAttempt {
        method: sent.method.clone(),
        url,
        frame_url: source.url.clone(),
        from_current_tab: source.in_current_tab,
        steered: ends_call,
    };
    block::by_rules(shared, &request).await
}

async fn admits(shared: &Shared, url: &Url, looks_ahead: bool) -> Result<(), Refusal> {
    let policy = &shared.policy;
    policy.admits(url)?;
    if looks_ahead
        && let Err(DialError::Refused(refusal)) = dial::admitted_addresses(policy, url).await
    {
        return Err(*refusal);
    }
    Ok(())
}

/// A request whose sender is unknown, such as the beacon of a tab that has
/// closed, leaves only if every session would let it, unforced.
fn judge_stray(instance: &Instance, sent: &Sent, url: &Url) -> Option<()> {
    // The user's own tabs are none of our business.
    if instance.is_attached() {
        return Some(());
    }
    let sessions = instance.sessions();
    let objection = sessions.iter().find_map(|shared| {
        let verdict = if sent.is_preflight() {
            shared.policy.admits(url)
        } else {
            shared.policy.idle_request(&sent.method, url, "").map(drop)
        };
        verdict.err()
    });
    match (objection, sessions.as_slice()) {
        (_, []) => None,
        (None, _) => Some(()),
        (Some(refusal), [only]) => {
            block::refuse(only, &sent.method, url, &refusal, false);
            None
        }
        // No session is told, since the URL may be another's.
        (Some(refusal), _) => {
            tracing::warn!(
                "Blocked a request from a page that has closed ({}).",
                refusal.rule
            );
            None
        }
    }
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
