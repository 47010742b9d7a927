//! Keys and chords on a US keyboard, under the names that Playwright uses.

use futures::future::try_join_all;
use tabwarden_access::{CdpError, Error, Input, Result};
use tabwarden_cdp::input::{DispatchKeyEventParams, DispatchKeyEventType as Kind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub alt: bool,
    pub control: bool,
    pub meta: bool,
    pub shift: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// `KeyboardEvent.key`.
    pub name: String,
    /// `KeyboardEvent.code`. Empty for a character that the keyboard lacks.
    pub code: String,
    pub key_code: i64,
    /// What it types.
    pub text: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chord {
    pub modifiers: Modifiers,
    pub key: Key,
    /// Whether its Control was written as `ControlOrMeta`.
    pub is_portable: bool,
    /// What the browser is to do, where the key alone would not do it.
    pub command: Option<String>,
}

const NAMED: [(&str, i64); 22] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Shift", 16),
    ("Control", 17),
    ("Alt", 18),
    ("Pause", 19),
    ("CapsLock", 20),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("PrintScreen", 44),
    ("Insert", 45),
    ("Delete", 46),
    ("Meta", 91),
    ("ContextMenu", 93),
];

const ALIASES: [(&str, &str); 17] = [
    ("return", "Enter"),
    ("numpadenter", "Enter"),
    ("esc", "Escape"),
    ("del", "Delete"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("ctrl", "Control"),
    ("cmd", "Meta"),
    ("command", "Meta"),
    ("option", "Alt"),
    ("space", " "),
    ("spacebar", " "),
    ("plus", "+"),
    ("pgdn", "PageDown"),
    ("controlormeta", "Control"),
];

/// Plain, shifted, code and key code.
const SYMBOLS: [(char, char, &str, i64); 22] = [
    ('0', ')', "Digit0", 48),
    ('1', '!', "Digit1", 49),
    ('2', '@', "Digit2", 50),
    ('3', '#', "Digit3", 51),
    ('4', '$', "Digit4", 52),
    ('5', '%', "Digit5", 53),
    ('6', '^', "Digit6", 54),
    ('7', '&', "Digit7", 55),
    ('8', '*', "Digit8", 56),
    ('9', '(', "Digit9", 57),
    (';', ':', "Semicolon", 186),
    ('=', '+', "Equal", 187),
    (',', '<', "Comma", 188),
    ('-', '_', "Minus", 189),
    ('.', '>', "Period", 190),
    ('/', '?', "Slash", 191),
    ('`', '~', "Backquote", 192),
    ('[', '{', "BracketLeft", 219),
    ('\\', '|', "Backslash", 220),
    (']', '}', "BracketRight", 221),
    ('\'', '"', "Quote", 222),
    (' ', ' ', "Space", 32),
];

impl Key {
    pub fn for_char(character: char) -> Self {
        let special = match character {
            '\n' | '\r' => Self::named("Enter"),
            '\t' => Self::named("Tab"),
            _ => None,
        };
        special.unwrap_or_else(|| {
            let upper = character.to_ascii_uppercase();
            let (code, key_code) = match SYMBOLS
                .iter()
                .find(|s| s.0 == character || s.1 == character)
            {
                Some(&(_, _, code, key_code)) => (code.to_owned(), key_code),
                None if upper.is_ascii_alphabetic() => (format!("Key{upper}"), upper as i64),
                None => (String::new(), 0),
            };
            Self {
                name: character.into(),
                code,
                key_code,
                text: Some(character.into()),
            }
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        let lower = name.to_ascii_lowercase();
        let name = ALIASES
            .iter()
            .find(|alias| alias.0 == lower)
            .map_or(name, |alias| alias.1);
        if let Some(character) = only_char(name).or_else(|| only_char(lower.strip_prefix("key")?)) {
            return Some(Self::for_char(character));
        }
        if let Some(symbol) = SYMBOLS
            .iter()
            .find(|symbol| symbol.2.eq_ignore_ascii_case(name))
        {
            return Some(Self::for_char(symbol.0));
        }
        if let Some(number @ 1..=24) = lower
            .strip_prefix('f')
            .and_then(|number| number.parse::<i64>().ok())
        {
            return Some(Self {
                name: format!("F{number}"),
                code: format!("F{number}"),
                key_code: 111 + number,
                text: None,
            });
        }
        let &(name, key_code) = NAMED
            .iter()
            .find(|named| named.0.eq_ignore_ascii_case(name))?;
        let side = if matches!(name, "Shift" | "Control" | "Alt" | "Meta") {
            "Left"
        } else {
            ""
        };
        Some(Self {
            name: name.into(),
            code: format!("{name}{side}"),
            key_code,
            text: (name == "Enter").then(|| "\r".into()),
        })
    }

    /// Presses it `times` with no release, as a key that is held repeats.
    pub fn hold(
        &self,
        input: &Input,
        times: usize,
    ) -> impl Future<Output = Result<Vec<()>, CdpError>> + use<> {
        send_all(input, vec![event(Kind::RawKeyDown, self, 0); times])
    }

    pub fn release(
        &self,
        input: &Input,
    ) -> impl Future<Output = Result<Vec<()>, CdpError>> + use<> {
        send_all(input, vec![event(Kind::KeyUp, self, 0)])
    }

    fn shifted(self) -> Self {
        let Some(plain) = only_char(&self.name) else {
            return self;
        };
        Self::for_char(
            SYMBOLS
                .iter()
                .find(|s| s.0 == plain)
                .map_or(plain.to_ascii_uppercase(), |s| s.1),
        )
    }
}

impl Chord {
    pub fn typing(character: char) -> Self {
        let shift = character.is_ascii_uppercase()
            || SYMBOLS.iter().any(|s| s.1 == character && s.0 != character);
        let modifiers = Modifiers {
            shift,
            ..Modifiers::default()
        };
        Self::new(modifiers, Key::for_char(character))
    }

    /// A key that does nothing, as a phone's keyboard sends one with the text that it enters.
    pub fn unidentified() -> Self {
        let key = Key {
            name: "Unidentified".into(),
            code: String::new(),
            key_code: 229,
            text: None,
        };
        Self::new(Modifiers::default(), key)
    }

    fn new(modifiers: Modifiers, key: Key) -> Self {
        Self {
            modifiers,
            key,
            is_portable: false,
            command: None,
        }
    }

    /// As the page and Playwright name it, such as `Control+a`.
    pub fn name(&self) -> String {
        let modifiers = self.modifiers.keys().map(|(key, _)| key.name);
        let names: Vec<String> = modifiers.chain([self.key.name.clone()]).collect();
        names.join("+")
    }

    pub fn parse(text: &str) -> Result<Self> {
        let unknown = |part: &str| {
            Error::Invalid(format!(
                "{part:?} is not a key. Use one character, or a name such as Enter, Tab, Escape, Space, Backspace, \
                 ArrowDown or F2, after any of Control+, Shift+, Alt+ and Meta+. To enter text, use fill or type."
            ))
        };
        let (held, last) = match text.strip_suffix("++") {
            Some(held) => (held, "+"),
            None => text
                .rsplit_once('+')
                .filter(|_| text != "+")
                .unwrap_or(("", text)),
        };
        let mut modifiers = Modifiers::default();
        for part in held.split('+').filter(|_| !held.is_empty()) {
            match Key::named(part.trim())
                .as_ref()
                .map(|key| key.name.as_str())
            {
                Some("Alt") => modifiers.alt = true,
                Some("Control") => modifiers.control = true,
                Some("Meta") => modifiers.meta = true,
                Some("Shift") => modifiers.shift = true,
                _ => return Err(unknown(text)),
            }
        }
        let mut key = Key::named(last)
            .or_else(|| Key::named(last.trim()))
            .ok_or_else(|| unknown(text))?;
        let shortcut = modifiers.alt || modifiers.control || modifiers.meta;
        if modifiers.shift {
            key = key.shifted();
        } else if shortcut && key.name.len() == 1 {
            // "Control+A" means the key with an A on it, which gives a small letter.
            key.name.make_ascii_lowercase();
        }
        if shortcut {
            key.text = None;
        }
        Ok(Self {
            is_portable: held.to_ascii_lowercase().contains("controlormeta"),
            ..Self::new(modifiers, key)
        })
    }

    pub fn pastes(&self) -> bool {
        let Self { modifiers, key, .. } = self;
        (key.code == "KeyV" && (modifiers.control || modifiers.meta))
            || (key.name == "Insert" && modifiers.shift)
    }

    /// Sends its events at once. With `alone`, modifiers are flags on the key and no presses of
    /// their own, as in fast typing.
    pub fn send(
        &self,
        input: &Input,
        alone: bool,
    ) -> impl Future<Output = Result<Vec<()>, CdpError>> + use<> {
        let (key, all) = (&self.key, self.modifiers.bits());
        let held = || self.modifiers.keys().filter(|_| !alone);
        let mut down = 0;
        let mut events = Vec::new();
        for (key, bit) in held() {
            down |= bit;
            events.push(event(Kind::RawKeyDown, &key, down));
        }
        // An access key is matched by the character that the key would have typed.
        let is_access_key = self.modifiers.alt && key.name.chars().count() == 1;
        let character = key
            .text
            .clone()
            .or_else(|| is_access_key.then(|| key.name.clone()));
        let kind = if character.is_some() {
            Kind::KeyDown
        } else {
            Kind::RawKeyDown
        };
        events.push(DispatchKeyEventParams {
            text: key.text.clone(),
            unmodified_text: character,
            commands: self.command.clone().map(|command| vec![command]),
            ..event(kind, key, all)
        });
        events.push(event(Kind::KeyUp, key, all));
        for (key, bit) in held().rev() {
            down &= !bit;
            events.push(event(Kind::KeyUp, &key, down));
        }
        send_all(input, events)
    }
}

fn event(kind: Kind, key: &Key, modifiers: i64) -> DispatchKeyEventParams {
    DispatchKeyEventParams {
        modifiers: Some(modifiers),
        key: Some(key.name.clone()),
        code: Some(key.code.clone()),
        windows_virtual_key_code: Some(key.key_code),
        ..DispatchKeyEventParams::new(kind)
    }
}

fn send_all(
    input: &Input,
    events: Vec<DispatchKeyEventParams>,
) -> impl Future<Output = Result<Vec<()>, CdpError>> + use<> {
    let sent = events.into_iter().map(|event| input.link().run(event));
    try_join_all(sent.collect::<Vec<_>>())
}

impl Modifiers {
    /// The keys that are down, each with its bit in the protocol.
    pub(crate) fn keys(self) -> impl DoubleEndedIterator<Item = (Key, i64)> {
        let all = [
            (self.control, "Control", 2),
            (self.alt, "Alt", 1),
            (self.meta, "Meta", 4),
            (self.shift, "Shift", 8),
        ];
        all.into_iter()
            .filter(|held| held.0)
            .filter_map(|(_, name, bit)| Some((Key::named(name)?, bit)))
    }

    pub(crate) fn bits(self) -> i64 {
        self.keys().map(|(_, bit)| bit).sum()
    }
}

fn only_char(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.next().is_none())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn chords_give_the_key_that_a_keyboard_would() {
        for (text, name, code, bits, typed) in [
            ("Control+A", "a", "KeyA", 2, None),
            ("ctrl + shift + k", "K", "KeyK", 10, None),
            ("Shift+Digit1", "!", "Digit1", 8, Some("!")),
            ("Control++", "+", "Equal", 2, None),
            ("+", "+", "Equal", 0, Some("+")),
            ("Space", " ", "Space", 0, Some(" ")),
            ("return", "Enter", "Enter", 0, Some("\r")),
            ("F12", "F12", "F12", 0, None),
        ] {
            let Chord { modifiers, key, .. } = Chord::parse(text).unwrap();
            assert_eq!(
                (
                    &*key.name,
                    &*key.code,
                    modifiers.bits(),
                    key.text.as_deref()
                ),
                (name, code, bits, typed),
                "{text}"
            );
        }
    }

    #[test]
    fn a_word_is_not_a_key() {
        for text in ["hello", "", "Control+", "a+b", "F25"] {
            assert!(
                matches!(Chord::parse(text), Err(Error::Invalid(_))),
                "{text}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_printable_character_types_itself(character in any::<char>().prop_filter("printable", |c| !c.is_control())) {
            let text = character.to_string();
            prop_assert_eq!(Chord::parse(&text).unwrap().key.text, Some(text));
        }

        #[test]
        fn a_shortcut_never_types_text(rest in "\\PC{0,8}") {
            if let Ok(chord) = Chord::parse(&format!("Control+{rest}")) {
                prop_assert_eq!(chord.key.text, None);
            }
        }

        #[test]
        fn any_text_is_a_chord_or_an_error(text in "(Shift|ctrl|Key|F1|[+ Aé😀]){0,6}") {
            prop_assert!(matches!(Chord::parse(&text), Ok(_) | Err(Error::Invalid(_))));
        }
    }
}
