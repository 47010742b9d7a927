//! Answers the browser's questions during a call: input, requests and downloads.

use std::path::Path;

use futures::FutureExt;
use futures::future::BoxFuture;
use tabwarden_browser::Permit;
use tabwarden_browser::{Attempt, Receiver, RequestAttempt, Warden};
use tabwarden_policy::{Call, Capability, Grant, Refusal, Zone, cap};

use super::authority::Authority;
use super::sentry::{download_matter, request_matter};
use super::{Matter, describe};

impl Warden for Authority {
    fn input<'a>(
        &'a self,
        attempt: &'a Attempt,
    ) -> BoxFuture<'a, Result<Permit<cap::Input>, Refusal>> {
        self.gate(attempt).boxed()
    }

    fn delivered(&self, _: &Attempt) {
        self.input_in_flight.lock().take();
        self.deeds().end_done();
    }

    fn withdrawn(&self, _: &Attempt) {
        let frame = self.frame();
        if let Some(decision) = self.input_in_flight.lock().take() {
            frame.grant.withdraw(&decision);
            frame.journal.failed();
        }
        self.deeds().end_undone();
    }

    fn refused(&self, refusal: &Refusal, url: &str, ends_call: bool) {
        self.block(refusal.clone(), Matter::new(url, None), ends_call);
    }

    fn request<'a>(&'a self, request: &'a RequestAttempt) -> BoxFuture<'a, Result<(), Refusal>> {
        if !request.from_current_tab || self.ended.is_cancelled() {
            return self.sentry.request(request);
        }
        self.judge(request).boxed()
    }

    fn download(&self, name: &str, url: &str, file: &Path) -> Result<String, String> {
        let name = self.mask(name);
        let (action, matter) = download_matter(&name, url);
        let verdict = self
            .download_grant()
            .decide(Capability::Files, url, &action);
        // The browser calls this on a thread that may block.
        match tokio::runtime::Handle::current().block_on(self.resolve(verdict)) {
            Ok(allowed) => {
                self.record(allowed, matter)
                    .map_err(|refusal| refusal.message())?;
                self.sentry.keep_download(&name, file)
            }
            Err(refusal) => Err(self.block(refusal, matter, false).message()),
        }
    }
}

impl Authority {
    /// Judges both ends of a drag before it records either.
    async fn gate(&self, attempt: &Attempt) -> Result<Permit<cap::Input>, Refusal> {
        let grant = self.frame().grant.clone();
        let judge = async |receiver: &Receiver, matter: Matter| match self
            .resolve(grant.input(&receiver.url, receiver.gesture, &receiver.subject))
            .await
        {
            Ok(allowed) => Ok((allowed, matter)),
            Err(refusal) => Err(self.deny(refusal, matter)),
        };
        let matter = describe::source(attempt, &self.upload_paths.lock());
        let (source, matter) = judge(&attempt.receiver, matter).await?;
        let destination = match &attempt.destination {
            Some(receiver) => Some(judge(receiver, describe::destination(receiver)).await?),
            None => None,
        };

        let mut decision = source.clone();
        self.record(source, matter)?;
        if let Some((allowed, matter)) = destination {
            if allowed.is_red() {
                decision = allowed.clone();
            }
            self.record(allowed, matter)?;
        }
        *self.input_in_flight.lock() = Some(decision);
        let step = self.mask(&describe::step(attempt));
        self.acting();
        self.deeds().begin(step);
        Ok(Permit::new(&grant))
    }

    async fn judge(&self, request: &RequestAttempt) -> Result<(), Refusal> {
        let matter = request_matter(request);
        let Some(verdict) = self
            .frame()
            .grant
            .request(&request.method, &request.url, &matter.url)
        else {
            return Ok(());
        };
        match self.resolve(verdict).await {
            Ok(allowed) => {
                if allowed.is_red() {
                    let path = &request.url[..url::Position::AfterPath];
                    let step = self.mask(&format!("request {} {path}", request.method));
                    self.record(allowed, matter)?;
                    self.deeds().add_effect(&step);
                    return Ok(());
                }
                self.record(allowed, matter)
            }
            Err(refusal) => {
                // What the call's input or script set out to do was stopped, so the call is
                // refused. A blocked picture, advert or beacon is only a line in the result.
                let is_rule = refusal.rule.is_request_rule();
                let only_reads = matches!(request.method.as_str(), "GET" | "HEAD" | "OPTIONS");
                let matters = refusal.zone != Zone::Black || (is_rule && !only_reads);
                let ends_call = request.steered || (matters && self.deeds().has_acted);
                Err(self.block(refusal, matter, ends_call))
            }
        }
    }

    /// Records a refusal of something that the page did.
    fn block(&self, refusal: Refusal, matter: Matter, ends_call: bool) -> Refusal {
        let is_first = ends_call && self.deeds().denial.is_none();
        if is_first {
            return self.deny(refusal, matter);
        }
        if self.sentry.may_record() {
            self.frame().journal.refused(&refusal, self.masked(matter));
        }
        refusal
    }

    /// Saving a download is the host's doing, so a tool need not declare
    /// `files` for it. The policy must still give that to the plugin that caused it.
    fn download_grant(&self) -> Grant {
        let frame = self.frame();
        let (tool, force) = (frame.entry.requested(), frame.grant.forced());
        let causes = [
            Capability::Navigate,
            Capability::Input,
            Capability::PageEval,
        ];
        if !causes
            .into_iter()
            .any(|capability| tool.declared().contains(capability))
        {
            return self.sentry.general_grant(&tool.tool, false);
        }
        let may_use = tool.may_use | Capability::Files;
        frame.grant.policy().grant(Call { may_use, ..tool }, force)
    }
}
