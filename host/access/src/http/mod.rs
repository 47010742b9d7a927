//! A plugin's own requests. Each hop is judged, asked about, logged and reported by itself.

mod admit;
mod error;
mod hop;
mod question;
mod report;
mod secrets;

use std::sync::atomic::Ordering;
use std::time::Duration;

pub use tabwarden_browser::http::HttpResponse;
use tabwarden_browser::http::{HttpRequest, SendError};
use tabwarden_browser::{Error, Headers, Result};
use tabwarden_policy::{Capability, EchoMasker, Url};
use tokio::time::Instant;

use self::error::{BadRequest, Failure};
use self::hop::Hop;
use self::report::Report;
use crate::access::Access;

/// Of a request's body, and of a response's after decompression.
const MAX_BODY_BYTES: usize = 16 << 20;
const MAX_REDIRECTS: usize = 10;
/// In one call, with each hop counted.
const MAX_REQUESTS: u32 = 100;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

/// A request as a plugin wrote it.
pub struct PluginRequest {
    pub method: String,
    pub url: String,
    pub headers: Headers,
    pub body: Vec<u8>,
    /// For the time on the network, over all its hops.
    pub timeout: Option<Duration>,
}

/// Returns the last hop's URL and its response, both masked.
pub async fn send(access: &Access, request: PluginRequest) -> Result<(String, HttpResponse)> {
    access.check(access.tool.grant.require(Capability::Http), "")?;
    let timeout = request.timeout.unwrap_or(DEFAULT_TIMEOUT);
    let hop = Hop::first(request)?;
    let known = access.session.masker().current();
    let mut chain = Chain {
        access,
        masker: access.call.idle.secrets.echo_masker(known),
        timeout,
        used: Duration::ZERO,
    };
    match chain.follow(hop).await {
        Ok((url, response)) => {
            let masker = chain.masker;
            let masking = move || secrets::hide(&masker, &url, response);
            let masked = tokio::task::spawn_blocking(masking).await;
            masked.map_err(|error| Error::Failed(error.to_string()))
        }
        Err(Error::Failed(message)) => Err(Error::Failed(chain.masker.text(&message))),
        Err(error) => Err(error),
    }
}

/// One request with its redirects.
struct Chain<'a> {
    access: &'a Access,
    masker: EchoMasker,
    timeout: Duration,
    /// The time on the network so far. A person's time to answer does not count.
    used: Duration,
}

impl Chain<'_> {
    async fn follow(&mut self, mut hop: Hop) -> Result<(Url, HttpResponse)> {
        loop {
            let request = hop.as_judged();
            // It outlives the exchange, so that a cancelled one is reported once it is cut off.
            let mut report = Report::new(self.access, &hop, &request, &self.masker);
            let outgoing = self.prepare(&hop).map_err(|it| report.end_in(it))?;
            let admitted = admit::admit(self.access, &hop, &request).await;
            let admitted = admitted.map_err(|it| report.end_in(it.into()))?;
            report.is_shown |= admitted.was_asked;

            let sent_to = outgoing.url.clone();
            let response = self.exchange(outgoing, &report).await;
            let response = response.map_err(|it| report.end_in(it))?;
            let Some(location) = response.location() else {
                return Ok((hop.url, response));
            };
            let next = hop.redirect(&sent_to, response.status, location);
            let next =
                next.and_then(|next| secrets::check_encoded(self.access, next, &self.masker));
            hop = next.map_err(|it| report.end_in(it))?;
            hop.leak_approved = admitted
                .leak
                .filter(|_| hop.url.origin() == sent_to.origin());
        }
    }

    /// Checks all that no person can allow, and fills in the secrets.
    fn prepare(&mut self, hop: &Hop) -> Result<HttpRequest, Failure> {
        let access = self.access;
        if access.call.own_requests.fetch_add(1, Ordering::Relaxed) >= MAX_REQUESTS {
            return Err(BadRequest::TooMany.into());
        }
        // First, since a later refusal would quote a URL that holds the value.
        secrets::check_redirect(access, hop, &self.masker)?;
        admit::check_address(access, &hop.url)?;
        secrets::fill(access, hop, &mut self.masker)
    }

    async fn exchange(
        &mut self,
        request: HttpRequest,
        report: &Report<'_>,
    ) -> Result<HttpResponse, Failure> {
        let call = &self.access.call;
        // Even a failure tells something of a private site.
        call.show(request.url.as_str());
        let (started, left) = (Instant::now(), self.timeout.saturating_sub(self.used));
        let (policy, progress) = (&call.idle.policy, &report.progress);
        let sending = (call.idle.http).send(policy, request, MAX_BODY_BYTES, progress);
        let outcome = tokio::time::timeout(left, sending).await;
        self.used += started.elapsed();
        match outcome {
            Ok(Ok(response)) => Ok(response),
            Ok(Err(SendError::Refused(refusal))) => Err((*refusal).into()),
            Ok(Err(error)) => Err(Failure::Network(error)),
            Err(_) => Err(Failure::Timeout(self.timeout)),
        }
    }
}
