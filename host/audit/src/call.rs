//! The record of one call.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tabwarden_policy::{Decision, Masker, Refusal, RequestKind, Secrets, Subject, Url};
use tabwarden_text::start;

use crate::hiding::{MAX_SEEN_CHARS, clean, clean_page_text, hide_passwords};
use crate::{
    Action, AuditError, AuditLog, AuditedElement, Caller, Check, Event, OuterCall, Record, Seen,
    VERSION,
};

/// How many records without an action are remembered, to skip their repeats.
const MAX_REMEMBERED: usize = 64;

/// How many records of what a page showed one call may write.
const MAX_OBSERVATIONS: usize = 200;

/// What a record is about.
#[derive(Default)]
pub struct AuditSubject {
    /// The page or the frame.
    pub url: String,
    /// None for merely reading.
    pub action: Option<Action>,
    pub element: Option<AuditedElement>,
}

/// Returns a masker for the secrets and the passwords that a session knows by now.
pub type MaskerSource = Arc<dyn Fn() -> Masker + Send + Sync>;

/// Writes the decisions of one call, if there is a log.
pub struct CallAudit {
    /// With the call's number in it.
    log: Option<(AuditLog, u64)>,
    caller: Caller,
    secrets: Arc<Secrets>,
    masker: MaskerSource,
    /// Guards what has been written, and is held during a write so that records keep their order.
    written: Mutex<Written>,
}

#[derive(Default)]
struct Written {
    /// The passwords in this call's own actions.
    passwords: Masker,
    repeatable: Vec<(Event, String)>,
    /// The words of the actions that are written only once.
    once: Vec<String>,
    observations: usize,
    /// The starts of the texts that this call entered.
    entered: Vec<String>,
    fault: Option<AuditError>,
}

impl AuditSubject {
    /// Input, with the element that the gate inspected.
    pub fn input(frame_url: &str, subject: &Subject, action: Action) -> Self {
        let element = AuditedElement::of(subject, frame_url);
        Self {
            element,
            ..Self::new(frame_url, action)
        }
    }

    pub fn request(frame_url: Option<&str>, method: &str, url: &Url) -> Self {
        let (method, url) = (method.into(), url.to_string());
        Self::new(
            frame_url.unwrap_or_default(),
            Action::Request { method, url },
        )
    }

    pub fn new(url: &str, action: impl Into<Option<Action>>) -> Self {
        Self {
            url: url.into(),
            action: action.into(),
            element: None,
        }
    }
}

impl CallAudit {
    pub fn new(
        log: Option<&AuditLog>,
        caller: Caller,
        secrets: Arc<Secrets>,
        masker: MaskerSource,
    ) -> Self {
        Self {
            log: log.map(|log| (log.clone(), log.next_call())),
            caller,
            secrets,
            masker,
            written: Mutex::default(),
        }
    }

    /// The `callers` of a tool or a hook that runs inside this call.
    pub fn chain(&self) -> Vec<OuterCall> {
        let own = self.log.as_ref().map(|(_, call)| OuterCall {
            call: *call,
            plugin: self.caller.plugin.clone(),
            digest: self.caller.digest.clone(),
            tool: self.caller.tool.clone(),
            hook: self.caller.hook.clone(),
        });
        self.caller.callers.iter().cloned().chain(own).collect()
    }

    /// Records a decision in favour. Call it before dispatch, and dispatch
    /// only on `Ok`: a red action that cannot be recorded is refused.
    ///
    /// A decision with no action, such as a read, is written once a call.
    pub fn allowed(&self, decision: &Decision, subject: AuditSubject) -> Result<(), Refusal> {
        let Decision {
            capability,
            zone,
            mode,
            rule,
            evidence,
            approved,
        } = decision.clone();
        let event = Event::Allowed {
            capability,
            zone,
            mode,
            rule: rule.to_string(),
            evidence,
            approved,
        };
        match self.write(event, subject, decision.is_red()) {
            Err(error) if decision.is_red() => Err(Refusal::unaudited(&error)),
            other => {
                self.note(other);
                Ok(())
            }
        }
    }

    /// Like [`allowed`](Self::allowed), for an action at no site that a call may repeat thousands
    /// of times. It gets one record.
    pub fn allowed_once(&self, decision: &Decision, what: String) -> Result<(), Refusal> {
        if !self.written.lock().once.contains(&what) {
            let action = Action::Other { what: what.clone() };
            self.allowed(decision, AuditSubject::new("", action))?;
            self.written.lock().once.push(what);
        }
        Ok(())
    }

    /// The session was changed in a way that takes no decision.
    pub fn changed(&self, what: String, url: &str) {
        let subject = AuditSubject::new(url, Action::Other { what });
        self.note(self.write(Event::Changed, subject, false));
    }

    pub fn refused(&self, refusal: &Refusal, subject: AuditSubject) {
        let Refusal {
            capability,
            zone,
            rule,
            ..
        } = refusal.clone();
        self.note(self.write(
            Event::Refused {
                capability,
                zone,
                rule: rule.to_string(),
                reason: refusal.reason(),
            },
            subject,
            false,
        ));
    }

    /// Like [`refused`](Self::refused), where a repeat is another event and gets its own record.
    pub(crate) fn refused_again(&self, refusal: &Refusal, subject: AuditSubject) {
        (self.written.lock().repeatable)
            .retain(|(event, url)| *url != subject.url || !matches!(event, Event::Refused { .. }));
        self.refused(refusal, subject);
    }

    /// A write has left.
    pub fn sent(&self, kind: RequestKind, status: Option<u16>, subject: AuditSubject) {
        let kind = kind.into();
        self.note(self.write(Event::Sent { status, kind }, subject, false));
    }

    /// A route has mocked, delayed or aborted a request.
    pub fn routed(&self, route: u32, effect: &str, status: Option<u16>, subject: AuditSubject) {
        let event = Event::Routed {
            route,
            effect: effect.into(),
            status,
        };
        self.note(self.write(event, subject, false));
    }

    pub fn is_kept(&self) -> bool {
        self.log.is_some()
    }

    /// What this call has entered into fields, less passwords and secrets.
    pub fn entered(&self) -> Vec<String> {
        self.written.lock().entered.clone()
    }

    /// A tool was shown the page at `url`.
    pub fn saw(&self, seen: Seen, url: &str) {
        self.observed(Event::Saw(seen.into()), url);
    }

    pub fn checked(&self, check: Check, holds: bool, url: &str) {
        let check = check.into();
        self.observed(Event::Checked { check, holds }, url);
    }

    fn observed(&self, event: Event, url: &str) {
        let count = {
            let mut written = self.written.lock();
            written.observations += 1;
            written.observations
        };
        if count <= MAX_OBSERVATIONS {
            self.note(self.write(event, AuditSubject::new(url, None), false));
        }
    }

    /// The last allowed action ended in an error, so an exported test leaves it out.
    pub fn failed(&self) {
        self.note(self.write(Event::Failed, AuditSubject::default(), false));
    }

    /// The last allowed action stopped part of the way, so an exported test cannot repeat it.
    pub fn interrupted(&self) {
        self.note(self.write(Event::Interrupted, AuditSubject::default(), false));
    }

    /// Ends the call. `url` is where the page is now, or empty.
    pub fn finished(&self, ok: bool, url: &str) {
        self.note(self.write(Event::Finished { ok }, AuditSubject::new(url, None), false));
        static IS_FAILING: AtomicBool = AtomicBool::new(false);
        // Said once for each outage, not once for each call.
        let fault = self.take_fault();
        if !IS_FAILING.swap(fault.is_some(), Ordering::Relaxed)
            && let Some(fault) = fault
        {
            tracing::warn!("The audit log is not being kept, so red actions are refused: {fault}.");
        }
    }

    /// The first write that failed without stopping an action, for the server's log.
    pub fn take_fault(&self) -> Option<AuditError> {
        self.written.lock().fault.take()
    }

    fn note(&self, result: Result<(), AuditError>) {
        if let Err(error) = result {
            self.written.lock().fault.get_or_insert(error);
        }
    }

    fn write(
        &self,
        mut event: Event,
        AuditSubject {
            mut url,
            mut action,
            mut element,
        }: AuditSubject,
        durable: bool,
    ) -> Result<(), AuditError> {
        let Some((log, call)) = &self.log else {
            return Ok(());
        };
        let mut written = self.written.lock();
        let repeatable = action.is_none()
            && !matches!(
                event,
                Event::Failed | Event::Interrupted | Event::Saw(_) | Event::Checked { .. }
            );
        let seen = (event.clone(), url.clone());
        if repeatable && written.repeatable.contains(&seen) {
            return Ok(());
        }
        if let Some(action) = &mut action {
            // Where the element is not known, it may well be a password field.
            let hidden = element.as_ref().is_none_or(|place| place.target.password);
            hide_passwords(&self.secrets, action, hidden, &mut written.passwords);
            if let Action::Fill { text, .. } | Action::Type { text } = action
                && written.entered.len() < MAX_REMEMBERED
            {
                written.entered.push(start(text, MAX_SEEN_CHARS).to_owned());
            }
        }
        let (masker, mut texts) = ((self.masker)(), vec![&mut url]);
        match &mut event {
            Event::Allowed { evidence, .. } => texts.extend(evidence),
            Event::Refused { reason, .. } => texts.push(reason),
            Event::Sent { kind, .. } => kind.mask(|text| masker.mask(text).into_owned()),
            Event::Saw(seen) => {
                for text in seen.texts() {
                    clean_page_text(text, [&masker, &written.passwords]);
                }
            }
            Event::Checked { check, .. } => texts.extend(check.texts()),
            Event::Routed { .. }
            | Event::Changed
            | Event::Failed
            | Event::Interrupted
            | Event::Finished { .. } => {}
        }
        texts.extend(action.iter_mut().flat_map(Action::texts));
        if let Some(AuditedElement { target, frame }) = &mut element {
            texts.extend([&mut target.name, &mut target.css].into_iter().chain(frame));
        }
        texts
            .into_iter()
            .for_each(|text| clean(text, [&masker, &written.passwords]));
        let caller = self.caller.clone();
        let record = Record {
            version: VERSION,
            time: jiff::Timestamp::now(),
            call: *call,
            caller,
            event,
            url,
            action,
            element,
        };
        log.append(&record, durable)?;
        if repeatable && written.repeatable.len() < MAX_REMEMBERED {
            written.repeatable.push(seen);
        }
        Ok(())
    }
}
