//! Pauses HTTP requests at the level of the whole browser, which covers every tab, frame and
//! worker and each hop of a redirect, and queues them for the [`Checkpoint`].

use std::sync::Arc;
use std::time::Duration;

use tabwarden_cdp::fetch::{ContinueRequestParams, RequestPattern, RequestStage};
use tabwarden_cdp::network::ResourceType;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::checkpoint::Checkpoint;
use super::paused::Paused;
use super::pauses::Pauses;
use super::queue::{Job, Queue};
use super::workspace;
use crate::cdp::{CdpError, Link};
use crate::network::Enforcement;
use crate::network::message::Message;
use crate::network::proxies::Proxies;
use crate::network::source;
use crate::page::Targets;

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

/// Paused under every policy, to say which were writes: a page's own events miss a pop-up's form and
/// a beacon's status. `fetch` is left out, since a pause would copy a whole upload to the host.
const WRITERS: [ResourceType; 2] = [ResourceType::Document, ResourceType::Ping];

/// How long no request must come, before none is taken to be on its way from a tab that has closed.
const QUIET: Duration = Duration::from_millis(250);

/// Unless `everything` is asked for, only requests that could be refused are paused.
fn by_address(everything: bool, reserved_ports: &[u16]) -> Vec<RequestPattern> {
    // A URL does not spell out its scheme's own port.
    let urls: Vec<String> =
        if everything || reserved_ports.iter().any(|port| matches!(port, 80 | 443)) {
            vec!["*".into()]
        } else {
            let hosts = SUSPECT_HOSTS
                .iter()
                .flat_map(|host| [format!("*://{host}*"), format!("*@{host}*")]);
            hosts
                .chain([workspace::pattern()])
                .chain(reserved_ports.iter().map(|port| format!("*:{port}/*")))
                .collect()
        };
    urls.into_iter().map(by_url).collect()
}

pub fn by_url(pattern: String) -> RequestPattern {
    RequestPattern {
        url_pattern: Some(pattern),
        ..Default::default()
    }
}

/// What is paused under every policy.
pub fn writers() -> Vec<RequestPattern> {
    let by_type = WRITERS.into_iter().map(|kind| RequestPattern {
        resource_type: Some(kind),
        ..Default::default()
    });
    // A redirect to another application's URL makes no request that could be paused.
    let answers = RequestPattern {
        resource_type: Some(ResourceType::Document),
        request_stage: Some(RequestStage::Response),
        ..Default::default()
    };
    by_type.chain([answers]).collect()
}

/// Takes the paused requests of one browser off the thread that reads from it.
pub struct Interceptor {
    pub(super) targets: Arc<Targets>,
    pub(super) pauses: Arc<Pauses>,
    queue: Queue,
    large_upload: LargeUpload,
    arrived: Notify,
}

/// Held by each session whose pages have been given a large file, which a pause would copy.
#[derive(Clone, Default)]
pub struct LargeUpload(Arc<()>);

impl Interceptor {
    pub fn start(targets: &Arc<Targets>, proxies: &Arc<Proxies>, enforcement: Enforcement) -> Self {
        let checkpoint = Checkpoint {
            targets: Arc::clone(targets),
            proxies: Arc::clone(proxies),
            enforcement,
        };
        Self {
            targets: Arc::clone(targets),
            pauses: Pauses::new(targets),
            queue: Queue::start(checkpoint),
            large_upload: LargeUpload::default(),
            arrived: Notify::new(),
        }
    }

    pub fn large_upload(&self) -> LargeUpload {
        self.large_upload.clone()
    }

    pub fn has_large_upload(&self) -> bool {
        Arc::strong_count(&self.large_upload.0) > 1
    }

    pub fn enable(
        &self,
        everything: bool,
        reserved_ports: &[u16],
    ) -> impl Future<Output = Result<(), CdpError>> + use<> {
        let mut patterns = by_address(everything, reserved_ports);
        // In an attached browser, these are paused for our own tabs alone.
        if self.targets.visit.is_none() {
            patterns.extend(writers());
        }
        self.pauses.set_for_policy(patterns)
    }

    /// Fails the requests of ours that are held, and all that are still to come.
    pub fn fail_all(&self) {
        self.queue.fail_all();
    }

    pub async fn until_quiet(&self) {
        while timeout(QUIET, self.arrived.notified()).await.is_ok() {}
    }

    /// The sender is looked up now, since a frame may go elsewhere while its request waits.
    pub(super) fn enqueue(&self, link: Link, paused: Box<Paused>) {
        let id = &paused.frame_id;
        let sender = source::known_frame(&self.targets, id);
        let is_users = (self.targets.visit.as_ref()).is_some_and(|visit| {
            sender.is_none()
                && !visit.is_ours(id)
                && !(paused.is_response() || visit.is_expected(id, paused.url()))
        });
        if is_users {
            return link.fire(ContinueRequestParams::new(paused.request_id));
        }
        self.arrived.notify_waiters();
        self.queue.push(Job::Request(link, paused, sender));
    }

    pub(super) fn enqueue_message(&self, message: Message) {
        self.queue.push(Job::Message(message.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::by_address;

    fn patterns(everything: bool, ports: &[u16]) -> Vec<String> {
        by_address(everything, ports)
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
