//! One piece of input, from aiming it to the page's acknowledgement.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Deserialize;
use tabwarden_access::{
    Access, Action, CdpError, Error, Frame, Gate, Input, InputTarget, PAGE_TIMEOUT, Result, Sealed,
    Tab,
};

use super::signals::Signals;
use super::state::{InputAck, InputState};
use crate::element::Described;

/// What `receiverFor` in the page script returns.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspected {
    is_text_field: bool,
    pub element: Option<Described>,
    pub facts: Sealed,
}

/// What will receive input.
#[derive(Clone)]
pub struct Receiver {
    pub frame: Frame,
    /// The element that was aimed at or has the focus.
    pub element: Option<Described>,
    pub facts: Sealed,
    pub is_text_field: bool,
    pub target: InputTarget,
}

/// Dropping it disarms the page script's guard wherever that is still armed.
pub struct Operation {
    pub gate: Gate,
    pub tab: Tab,
    pub state: Arc<InputState>,
    pub signals: Arc<Signals>,
    /// The CSS of the policy's `[[elements]]`.
    pub selectors: Vec<String>,
    /// Guards the frames in which this operation has aimed.
    aimed: Mutex<Vec<Frame>>,
}

impl Receiver {
    pub fn mention(&self) -> String {
        self.element
            .as_ref()
            .map_or("the page".into(), Described::mention)
    }

    pub fn id(&self) -> Option<u32> {
        self.element.as_ref().map(|element| element.id)
    }
}

impl Operation {
    pub async fn start(access: &Access) -> Result<Self> {
        let gate = Gate::new(access)?;
        Ok(Self {
            tab: gate.permit().tab().await?,
            state: gate.permit().state(),
            signals: gate.permit().state(),
            selectors: gate.selectors(),
            aimed: Mutex::default(),
            gate,
        })
    }

    pub fn receiver(
        &self,
        frame: &Frame,
        Inspected {
            element,
            facts,
            is_text_field,
        }: Inspected,
    ) -> Result<Receiver> {
        let mut aimed = self.aimed.lock();
        if !aimed.contains(frame) {
            aimed.push(frame.clone());
        }
        let id = element.as_ref().map(|element| element.id);
        let target = self.gate.target(frame, &facts, id)?;
        Ok(Receiver {
            frame: frame.clone(),
            element,
            facts,
            is_text_field,
            target,
        })
    }

    /// Has the gate judge input with one receiver. `verb` starts the step, which names the receiver.
    pub async fn authorize(
        &self,
        verb: &str,
        receiver: &Receiver,
        action: Action,
    ) -> Result<Input> {
        self.authorize_all(
            &format!("{verb} {}", receiver.mention()),
            vec![(&receiver.target, action)],
        )
        .await
    }

    pub async fn authorize_all(
        &self,
        step: &str,
        parts: Vec<(&InputTarget, Action)>,
    ) -> Result<Input> {
        let input = self.gate.authorize(&self.tab, step, parts).await?;
        self.forget_acks();
        Ok(input)
    }

    /// Waits for what the input caused. It fails if the tab crashed, since the page may have had
    /// only a part of the input, such as a press with no release.
    pub async fn settle(&self, frame: &Frame) -> Result<()> {
        // Settling ends the action there itself.
        self.aimed.lock().retain(|aimed| aimed != frame);
        self.tab.settle(Some(frame)).await;
        self.require_no_crash()
    }

    pub fn forget_acks(&self) {
        self.state.lock().acks.clear();
        self.signals.forget();
    }

    pub fn count_acks(&self, wanted: InputAck) -> usize {
        let (reports, wanted) = (self.state.lock(), (self.tab.id(), wanted));
        reports.acks.iter().filter(|ack| **ack == wanted).count()
    }

    /// The first acknowledgement of these kinds so far.
    pub fn ack(&self, wanted: &[InputAck]) -> Option<InputAck> {
        let reports = self.state.lock();
        let mut acks = reports.acks.iter().filter(|(tab, _)| *tab == self.tab.id());
        acks.find_map(|(_, ack)| wanted.contains(ack).then_some(*ack))
    }

    /// An acknowledgement travels apart from the browser's receipt for the
    /// event, so a round trip to the page may be needed to bring it in.
    pub async fn wait_for_ack(&self, frame: &Frame, wanted: &[InputAck]) -> Option<InputAck> {
        if self.ack(wanted).is_none() {
            let _ = frame.call::<String>("pageTitle", [(); 0]).await;
        }
        self.ack(wanted)
    }

    /// Waits for events that were sent under the guard. It fails unless the first of them reached the element.
    pub async fn confirm<T>(
        &self,
        input: &mut Input,
        frame: &Frame,
        events: impl Future<Output = Result<T, CdpError>>,
    ) -> Result<()> {
        let was_sent = std::mem::replace(&mut input.is_sent, true);
        let outcome = self.tab.wait(PAGE_TIMEOUT, events).await.map(drop);
        match (
            self.wait_for_ack(frame, &[InputAck::Reached, InputAck::Stopped])
                .await,
            outcome,
        ) {
            (Some(InputAck::Stopped), _) => {
                input.is_sent = was_sent;
                Err(Error::NotReady(
                    "the page changed just as the input arrived".into(),
                ))
            }
            (Some(_), Err(Error::Timeout(message))) => Err(Error::Timeout(format!(
                "The input reached the element. {message}"
            ))),
            (Some(_), _) => Ok(()),
            (None, outcome) => {
                self.require_no_crash()?;
                let cause = match outcome {
                    Ok(()) => String::new(),
                    Err(Error::NotReady(clause)) => format!(" It was not ready: {clause}."),
                    Err(error) => format!(" {error}"),
                };
                Err(Error::Failed(format!(
                    "The input was sent, but the element was not seen to get it. Look at the page before you try again.{cause}"
                )))
            }
        }
    }

    fn require_no_crash(&self) -> Result<()> {
        match self.tab.has_crashed() {
            true => Err(Error::Failed(
                "The input was sent, and then the tab crashed. It may or may not have had its effect.".into(),
            )),
            false => Ok(()),
        }
    }
}

impl Drop for Operation {
    fn drop(&mut self) {
        self.aimed.get_mut().iter().for_each(Frame::end_action);
    }
}

/// Waits for input that the page script itself delivers. None if a dialog interrupted it, which
/// shows that it ran.
pub async fn run_in_page<T>(
    input: &mut Input,
    frame: &Frame,
    call: impl Future<Output = Result<T>>,
) -> Result<Option<T>> {
    input.is_sent = true;
    match call.await {
        Ok(value) => Ok(Some(value)),
        Err(Error::DialogOpen(_)) => Ok(None),
        Err(Error::NotReady(_)) if !frame.is_current() => Err(Error::Failed(
            "The page was replaced just as the input was sent. Look at it before you try again."
                .into(),
        )),
        Err(error) => {
            input.is_sent = matches!(error, Error::Timeout(_));
            Err(error)
        }
    }
}
