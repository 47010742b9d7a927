//! Pressing keys and typing. Each key is judged by what has the focus as it is sent.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::input::{
    DispatchKeyEventParams, DispatchKeyEventType as Kind,
};
use futures::future::try_join_all;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;
use tabwarden_policy::{Gesture, Secrets};

use super::Session;
use super::gate::{Input, Inspected};
use super::script::{ANSWER_LIMIT, Place, replaced};
use crate::cdp::CdpError;
use crate::keys::{Chord, Key};
use crate::{Action, Attempt, Element, Entry, Error, Receiver, Result};

/// What will take text or a key.
#[derive(Deserialize)]
pub struct Taker {
    pub receiver: Inspected,
    pub password: bool,
    /// What it holds, if it is a text field.
    pub before: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Focus {
    Frame(u32),
    Taker(Box<Taker>),
}

/// What has the focus, with the guard armed for it.
struct Focused {
    place: Place,
    id: Option<u32>,
    receiver: Receiver,
    password: bool,
    before: Option<String>,
}

impl Focused {
    fn is(&self, other: &Self) -> bool {
        (&self.place, self.id, self.password) == (&other.place, other.id, other.password)
    }
}

/// A key as the page script takes it.
fn stroke(chord: &Chord) -> serde_json::Value {
    let gesture = match chord.key.name.as_str() {
        "Enter" => Gesture::Enter,
        " " => Gesture::Space,
        _ => Gesture::Key,
    };
    let names: Vec<String> = chord
        .modifiers
        .keys()
        .map(|(key, _)| key.name)
        .chain([chord.key.name.clone()])
        .collect();
    json!({ "gesture": gesture, "key": names.join("+") })
}

impl Input {
    /// With `alone`, modifiers are flags on the key and no presses of their own, as in fast typing.
    pub fn keys(
        &self,
        chord: &Chord,
        alone: bool,
    ) -> impl Future<Output = Result<Vec<()>, CdpError>> + use<> {
        let event = |kind, key: &Key, modifiers| DispatchKeyEventParams {
            modifiers: Some(modifiers),
            key: Some(key.name.clone()),
            code: Some(key.code.clone()),
            windows_virtual_key_code: Some(key.key_code),
            ..DispatchKeyEventParams::new(kind)
        };
        let all = chord.modifiers.bits();
        let held = || chord.modifiers.keys().filter(|_| !alone);
        let mut down = 0;
        let mut events = Vec::new();
        for (key, bit) in held() {
            down |= bit;
            events.push(event(Kind::RawKeyDown, &key, down));
        }
        let Chord { key, .. } = chord;
        // An access key is matched by the character that the key would have typed.
        let is_access_key = chord.modifiers.alt && key.name.chars().count() == 1;
        let character = key
            .text
            .clone()
            .or_else(|| is_access_key.then(|| key.name.clone()));
        let kind = if character.is_some() {
            Kind::KeyDown
        } else {
            Kind::RawKeyDown
        };
        let press = event(kind, key, all);
        let commands = chord
            .editing_command()
            .map(|command| vec![command.to_owned()]);
        events.push(DispatchKeyEventParams {
            text: key.text.clone(),
            unmodified_text: character,
            commands,
            ..press
        });
        events.push(event(Kind::KeyUp, key, all));
        for (key, bit) in held().rev() {
            down &= !bit;
            events.push(event(Kind::KeyUp, &key, down));
        }
        try_join_all(
            events
                .into_iter()
                .map(|event| self.link.run(event))
                .collect::<Vec<_>>(),
        )
    }
}

impl Session {
    pub async fn press(&mut self, reference: Option<&str>, key: &str) -> Result<Option<Element>> {
        let chord = Chord::parse(key)?;
        let shown = |password: bool| Action::Press {
            key: (!password || chord.key.name.chars().count() > 1).then(|| key.to_owned()),
        };
        let (focused, mut input) = self
            .first_key(reference, &chord, false, |_, password, _| {
                Ok(shown(password))
            })
            .await?;
        let events = input.keys(&chord, false);
        self.land(&mut input, &focused.place, events).await?;
        self.settle(Some(&focused.place)).await;
        Ok(focused.receiver.element)
    }

    pub async fn type_text(
        &mut self,
        reference: Option<&str>,
        text: &str,
        delay: Duration,
    ) -> Result<Option<Entry>> {
        let text = &text.replace("\r\n", "\n");
        let first = text.chars().next().ok_or_else(|| {
            Error::Invalid("There is no text to type. To empty a field, use fill.".into())
        })?;
        let has_secret = Secrets::mentioned(text);
        let shown = |password: bool| Action::Type {
            text: (has_secret || !password).then(|| text.clone()),
        };
        let check = |session: &Self, password, url: &str| {
            session.reveal(text, url, password).map(|_| shown(password))
        };
        let (mut focused, mut input) = self
            .first_key(reference, &Chord::typing(first), true, check)
            .await?;
        let revealed: SecretString = self.reveal(text, &focused.receiver.url, focused.password)?;
        let typed = revealed.expose_secret();
        let field = focused
            .id
            .zip(focused.before.clone())
            .zip(focused.receiver.element.clone())
            .map(|field| (focused.place.clone(), field));

        let mut run = String::new();
        for (done, character) in typed.chars().enumerate() {
            let chord = Chord::typing(character);
            let step = async {
                if done > 0 || character != first {
                    tokio::time::sleep(delay).await;
                    let next = self.focused(&chord).await?;
                    // Keys that only add to the same field need no new decision.
                    if !next.is(&focused)
                        || next.before.is_none()
                        || [&next, &focused]
                            .iter()
                            .any(|each| each.receiver.gesture != Gesture::Key)
                    {
                        // A secret is checked again wherever the focus takes it.
                        if has_secret && !next.is(&focused) {
                            self.reveal(text, &next.receiver.url, next.password)?;
                        }
                        // The first decision has the whole text on record.
                        let action = Action::Type {
                            text: Some(String::new()),
                        };
                        input = self
                            .permit_input(Attempt::new(action, next.receiver.clone()), &next.place)
                            .await?;
                    }
                    self.forget_landings(next.place.tab);
                    focused = next;
                }
                if focused.password && !has_secret && !character.is_control() {
                    run.push(character);
                }
                let events = input.keys(&chord, true);
                self.land(&mut input, &focused.place, events).await
            };
            if let Err(error) = step.await {
                self.shared.lock().learn_password(&run);
                return Err(match error {
                    error @ Error::Refused(_) => error,
                    error if done == 0 => error,
                    error if has_secret => {
                        Error::Failed(format!("Typing stopped part of the way: {error}"))
                    }
                    error => Error::Failed(format!(
                        "Typing stopped after {done} of {} characters: {error}",
                        typed.chars().count()
                    )),
                });
            }
        }
        self.shared.lock().learn_password(&run);
        self.settle(Some(&focused.place)).await;
        let Some((place, ((id, before), element))) = field else {
            return Ok(None);
        };
        Ok(Some(
            self.entry(
                &place,
                id,
                element,
                &before,
                typed.trim_end_matches(['\n', '\t']),
                false,
            )
            .await,
        ))
    }

    /// Gets leave for the first key. The target is judged before it is given the
    /// focus, so a refusal changes nothing, and again if the focus ends up elsewhere.
    async fn first_key(
        &mut self,
        reference: Option<&str>,
        chord: &Chord,
        typing: bool,
        action: impl Fn(&Self, bool, &str) -> Result<Action>,
    ) -> Result<(Focused, Input)> {
        let mut early = None;
        if let Some(reference) = reference {
            let target = self.target(reference).await?;
            let arguments = |dry| {
                (
                    target.id,
                    typing,
                    dry,
                    stroke(chord),
                    self.selectors.clone(),
                )
            };
            let (looking, focusing) = (arguments(true), arguments(false));
            let taker: Taker = self.script_on(&target, "focusOn", looking).await?;
            let frames = self.frame_path(&target.place).await?;
            let receiver = self.receiver(&target.place, taker.receiver, frames);
            let attempt = Attempt::new(
                action(self, taker.password, &receiver.url)?,
                receiver.clone(),
            );
            let input = self.permit_input(attempt, &target.place).await?;
            self.script_on::<()>(&target, "focusOn", focusing).await?;
            early = Some((receiver, target.place, input));
        }
        let focused = self.focused(chord).await?;
        match early {
            Some((_, place, _)) if place != focused.place => {
                Err(Error::NotReady("its frame did not get the focus".into()))
            }
            Some((judged, _, input)) if judged.subject == focused.receiver.subject => {
                Ok((focused, input))
            }
            early => {
                drop(early);
                let attempt = Attempt::new(
                    action(self, focused.password, &focused.receiver.url)?,
                    focused.receiver.clone(),
                );
                let input = self.permit_input(attempt, &focused.place).await?;
                Ok((focused, input))
            }
        }
    }

    /// Follows the focus down through frames.
    async fn focused(&mut self, chord: &Chord) -> Result<Focused> {
        let tab = self.tab().await?;
        let Chord { modifiers, key } = chord;
        let pastes = (key.code == "KeyV" && (modifiers.control || modifiers.meta))
            || (key.name == "Insert" && modifiers.shift);
        let paste = pastes.then(|| self.shared.lock().clipboard.clone());
        let mut place = self.main_place(tab)?;
        loop {
            self.survey_roots(&place, ANSWER_LIMIT).await?;
            match self
                .script(&place, "aimKey", (stroke(chord), &paste, &self.selectors))
                .await?
            {
                Focus::Frame(owner) => {
                    place = self
                        .frames_in(&place)
                        .await?
                        .into_iter()
                        .find(|frame| frame.0 == owner)
                        .ok_or_else(replaced)?
                        .1;
                }
                Focus::Taker(taker) => {
                    let Taker {
                        receiver,
                        password,
                        before,
                    } = *taker;
                    let frames = self.frame_path(&place).await?;
                    let id = receiver.element.as_ref().map(|element| element.id);
                    return Ok(Focused {
                        receiver: self.receiver(&place, receiver, frames),
                        place,
                        id,
                        password,
                        before,
                    });
                }
            }
        }
    }
}
