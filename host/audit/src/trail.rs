//! The record of one call, and what is kept out of it.

use std::sync::Arc;

use parking_lot::Mutex;
use tabwarden_policy::{Decision, Masker, Piece, Refusal, Secrets};

use crate::{Action, AuditError, AuditLog, Caller, Event, Place, Record, VERSION};

/// Stands for a password that was typed without a secret.
pub(crate) const TYPED_PASSWORD: &str = "{{secret:PASSWORD}}";

/// The longest text that a record holds, in bytes.
const LONGEST_TEXT: usize = 64 << 10;

/// How many records without an action are remembered, to skip their repeats.
const MOST_REMEMBERED: usize = 64;

/// Writes the decisions of one call.
#[derive(Debug)]
pub struct Trail {
    log: AuditLog,
    call: u64,
    caller: Caller,
    secrets: Arc<Secrets>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    masker: Masker,
    written: Vec<(Event, String)>,
    fault: Option<AuditError>,
}

impl Trail {
    pub(crate) fn new(log: AuditLog, call: u64, caller: Caller, secrets: Arc<Secrets>) -> Self {
        let state = Mutex::new(State {
            masker: secrets.masker(),
            ..State::default()
        });
        Self {
            log,
            call,
            caller,
            secrets,
            state,
        }
    }

    /// Records a decision in favour. Call it before dispatch, and dispatch
    /// only on `Ok`: a red action that cannot be recorded is refused.
    ///
    /// A decision with no action, such as a read, is written once a call.
    pub fn allowed(
        &self,
        decision: &Decision,
        url: &str,
        action: Option<Action>,
        element: Option<Place>,
    ) -> Result<(), Refusal> {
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
        match self.write(event, url, action, element, decision.is_red()) {
            Err(error) if decision.is_red() => Err(Refusal::unaudited(&error)),
            other => {
                self.note(other);
                Ok(())
            }
        }
    }

    pub fn refused(
        &self,
        refusal: &Refusal,
        url: &str,
        action: Option<Action>,
        element: Option<Place>,
    ) {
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
            url,
            action,
            element,
            false,
        ));
    }

    /// The last allowed action ended in an error, so an exported test leaves it out.
    pub fn failed(&self) {
        self.note(self.write(Event::Failed, "", None, None, false));
    }

    /// Ends the call. `url` is where the page is now, or empty.
    pub fn finished(&self, ok: bool, url: &str) {
        self.note(self.write(Event::Finished { ok }, url, None, None, false));
    }

    /// The first write that failed without stopping an action, for the server's log.
    pub fn take_fault(&self) -> Option<AuditError> {
        self.state.lock().fault.take()
    }

    fn note(&self, result: Result<(), AuditError>) {
        if let Err(error) = result {
            self.state.lock().fault.get_or_insert(error);
        }
    }

    fn write(
        &self,
        mut event: Event,
        url: &str,
        mut action: Option<Action>,
        mut element: Option<Place>,
        durable: bool,
    ) -> Result<(), AuditError> {
        let mut state = self.state.lock();
        let repeatable = action.is_none() && event != Event::Failed;
        let seen = (event.clone(), url.to_owned());
        if repeatable && state.written.contains(&seen) {
            return Ok(());
        }
        if let Some(action) = &mut action {
            // Where the element is not known, it may well be a password field.
            let hidden = element.as_ref().is_none_or(|place| place.target.password);
            self.hide_passwords(action, hidden, &mut state.masker);
        }
        let mut url = url.to_owned();
        let mut texts = vec![&mut url];
        match &mut event {
            Event::Allowed { evidence, .. } => texts.extend(evidence),
            Event::Refused { reason, .. } => texts.push(reason),
            Event::Failed | Event::Finished { .. } => {}
        }
        texts.extend(action.iter_mut().flat_map(Action::texts));
        if let Some(Place { target, frame }) = &mut element {
            texts.extend([&mut target.name, &mut target.css].into_iter().chain(frame));
        }
        texts
            .into_iter()
            .for_each(|text| clean(text, &state.masker));
        let caller = self.caller.clone();
        let record = Record {
            version: VERSION,
            time: jiff::Timestamp::now(),
            call: self.call,
            caller,
            event,
            url,
            action,
            element,
        };
        self.log.append(&record, durable)?;
        if repeatable && state.written.len() < MOST_REMEMBERED {
            state.written.push(seen);
        }
        Ok(())
    }

    /// Drops what is typed into a password field, and names each secret by
    /// its environment variable, which is what an exported test reads.
    fn hide_passwords(&self, action: &mut Action, password_field: bool, masker: &mut Masker) {
        let (text, hidden) = match action {
            Action::Fill { text } | Action::Type { text } => (text, password_field),
            Action::Dialog {
                message,
                text: Some(text),
                ..
            } => (text, message.to_lowercase().contains("passw")),
            Action::Press { key } if password_field && is_character(key) => {
                return *key = "[hidden]".into();
            }
            _ => return,
        };
        let mut kept = String::new();
        for piece in Secrets::pieces(text) {
            match piece {
                Piece::Secret(name) => {
                    kept += &format!(
                        "{{{{secret:{}}}}}",
                        self.secrets.variable(name).unwrap_or(name)
                    )
                }
                Piece::Text(typed) if hidden && !typed.trim().is_empty() => {
                    let password = typed.trim_end_matches(['\r', '\n']);
                    masker.learn(password);
                    kept = kept + TYPED_PASSWORD + &typed[password.len()..];
                }
                Piece::Text(typed) => kept += typed,
            }
        }
        *text = kept;
    }
}

/// Whether a key or a chord would type a character.
fn is_character(key: &str) -> bool {
    let key = key.strip_prefix("Shift+").unwrap_or(key);
    key.chars().count() == 1
        || ["Key", "Digit", "Numpad"]
            .iter()
            .any(|prefix| key.strip_prefix(prefix).is_some_and(|rest| rest.len() == 1))
}

/// Masks a text, drops a URL's password, and cuts what is very long.
fn clean(text: &mut String, masker: &Masker) {
    if text.contains('@')
        && let Ok(mut url) = tabwarden_policy::Url::parse(text)
        && url.password().is_some()
        && url.set_password(Some("hidden")).is_ok()
    {
        *text = url.into();
    }
    *text = masker.mask(text).into_owned();
    if text.len() > LONGEST_TEXT {
        let (whole, end) = (text.len(), text.floor_char_boundary(LONGEST_TEXT));
        text.replace_range(end.., &format!("… [cut: {whole} bytes in all]"));
    }
}

impl Action {
    /// Every text that came from a model or a page.
    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Open { url: text }
            | Self::SelectTab { url: text }
            | Self::CloseTab { url: text }
            | Self::Request { url: text, .. }
            | Self::Fill { text }
            | Self::Type { text }
            | Self::Press { key: text }
            | Self::Other { what: text } => vec![text],
            Self::NewTab { url } => url.iter_mut().collect(),
            Self::Select { labels: list, .. }
            | Self::Upload { paths: list }
            | Self::Command { argv: list } => list.iter_mut().collect(),
            Self::Dialog { message, text, .. } => [message].into_iter().chain(text).collect(),
            Self::Script { source, args } => vec![source, args],
            Self::History { .. }
            | Self::Close
            | Self::Click { .. }
            | Self::Hover
            | Self::Scroll { .. }
            | Self::Drag
            | Self::Drop
            | Self::Viewport { .. } => Vec::new(),
        }
    }
}
