//! The one way to input: ask the warden, send, and learn what the page saw.

use std::sync::Arc;

use crate::Permit;
use secrecy::SecretString;
use serde::Deserialize;
use tabwarden_policy::{Evidence, Gesture, Subject, cap};

use super::Session;
use super::refs::Described;
use super::script::{ANSWER_LIMIT, Place};
use crate::cdp::{CdpError, Link};
use crate::state::Landing;
use crate::{Attempt, Error, Receiver, Result, Warden};

/// What `receiverFor` in the page script gives.
#[derive(Clone, Deserialize)]
pub struct Inspected {
    pub gesture: Gesture,
    url: String,
    evidence: serde_json::Value,
    failure: Option<String>,
    pub element: Option<Described>,
}

/// Leave to send one piece of input. If it is dropped undelivered, the warden is told.
pub struct Input {
    pub link: Link,
    pub tab: u32,
    attempt: Option<Attempt>,
    warden: Arc<dyn Warden>,
    _permit: Permit<cap::Input>,
}

impl Input {
    pub fn delivered(mut self) {
        self.mark_delivered();
    }

    /// For input that goes on after its first event has landed.
    pub fn mark_delivered(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            self.warden.delivered(&attempt);
        }
    }

    /// Input that was sent counts as delivered unless the page is known not to have seen it.
    fn sent(&mut self) -> Sent<'_> {
        Sent(self, true)
    }
}

/// Covers a call that is cancelled while its input is on the way.
struct Sent<'a>(&'a mut Input, bool);

impl Drop for Sent<'_> {
    fn drop(&mut self) {
        if self.1 {
            self.0.mark_delivered();
        }
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        if let Some(attempt) = self.attempt.take() {
            self.warden.withdrawn(&attempt);
        }
    }
}

impl Session {
    pub(super) fn receiver(
        &mut self,
        place: &Place,
        inspected: Inspected,
        frames: Vec<String>,
    ) -> Receiver {
        let subject = match (
            inspected.failure,
            serde_json::from_value::<Option<Evidence>>(inspected.evidence),
        ) {
            (Some(failure), _) => Subject::Unknown(failure),
            (None, Err(error)) => Subject::Unknown(error.to_string()),
            (None, Ok(evidence)) => evidence.map_or(Subject::Nothing, Subject::Element),
        };
        let url = if inspected.url.is_empty() {
            self.policy_url(place)
        } else {
            inspected.url
        };
        let element = inspected
            .element
            .map(|element| self.element(place, element));
        Receiver {
            gesture: inspected.gesture,
            url,
            subject,
            element,
            tab: place.tab,
            frames,
        }
    }

    pub(super) async fn permit_input(&self, attempt: Attempt, place: &Place) -> Result<Input> {
        let warden = self.shared.warden();
        let permit = warden
            .input(&attempt)
            .await
            .inspect_err(|_| self.nudge(place, "disarm", (true,)))?;
        let link = self
            .link(place.tab)
            .inspect_err(|_| warden.withdrawn(&attempt))?;
        self.forget_landings(place.tab);
        self.begin_action();
        Ok(Input {
            link,
            tab: place.tab,
            attempt: Some(attempt),
            warden,
            _permit: permit,
        })
    }

    pub(super) fn reveal(
        &self,
        text: &str,
        url: &str,
        password_field: bool,
    ) -> Result<SecretString> {
        self.shared
            .secrets
            .reveal(text, url, password_field)
            .map_err(|refusal| self.refuse(refusal, url))
    }

    pub(super) fn forget_landings(&self, tab: u32) {
        if let Some(tab) = self.shared.lock().tab(tab) {
            tab.landings.clear();
        }
    }

    /// Waits for events that were sent under the page script's guard, and gives
    /// what the guard saw. It fails unless the first of them reached the element.
    pub(super) async fn land<T>(
        &self,
        input: &mut Input,
        place: &Place,
        events: impl Future<Output = Result<T, CdpError>>,
    ) -> Result<Vec<Landing>> {
        let mut sent = input.sent();
        let outcome = self.answer(place.tab, ANSWER_LIMIT, events).await.map(drop);
        let landings = self
            .landings(place, |landing| landing != Landing::Over)
            .await;
        match (landings.first(), outcome) {
            (Some(Landing::Stopped), _) => {
                sent.1 = false;
                self.nudge(place, "disarm", (true,));
                Err(Error::NotReady(
                    "the page changed just as the input arrived".into(),
                ))
            }
            (Some(_), Err(Error::Timeout(message))) => Err(Error::Timeout(format!(
                "The input reached the element. {message}"
            ))),
            (Some(_), _) => Ok(landings),
            (None, outcome) => {
                let cause = outcome
                    .err()
                    .map(|error| format!(" {error}"))
                    .unwrap_or_default();
                self.nudge(place, "disarm", (true,));
                Err(Error::Failed(format!(
                    "The input was sent, but the element was not seen to get it. Look at the page before you try again.{cause}"
                )))
            }
        }
    }

    /// The guard's word travels apart from the browser's receipt for the
    /// event, so a round trip to the page may be needed to bring it in.
    pub(super) async fn landings(
        &self,
        place: &Place,
        wanted: impl Fn(Landing) -> bool,
    ) -> Vec<Landing> {
        let seen = || {
            let mut state = self.shared.lock();
            let all = match state.tab(place.tab) {
                Some(tab) => tab.landings.clone(),
                None => state.last_landings.clone(),
            };
            all.into_iter()
                .filter(|&landing| wanted(landing))
                .collect::<Vec<_>>()
        };
        if seen().is_empty() {
            let _ = self
                .script::<serde::de::IgnoredAny>(place, "pageFacts", [(); 0])
                .await;
        }
        seen()
    }

    /// For input that the page script itself delivers. A dialog or a
    /// navigation that interrupts it shows that it ran.
    pub(super) fn ran<T>(
        &self,
        input: &mut Input,
        outcome: Result<T>,
        place: &Place,
    ) -> Result<Option<T>> {
        let replaced = self
            .shared
            .lock()
            .frame(place.tab, &place.frame)
            .is_none_or(|frame| frame.document != place.document);
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Error::DialogOpen(_)) => Ok(None),
            Err(Error::NotReady(_)) if replaced => Err(Error::Failed("The page was replaced just as the input was sent. Look at it before you try again.".into())),
            Err(error @ Error::Timeout(_)) => {
                input.mark_delivered();
                Err(error)
            }
            Err(error) => Err(error),
        }
    }
}
