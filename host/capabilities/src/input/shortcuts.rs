//! Editing shortcuts, which take Meta on a Mac and Control elsewhere. The system is the browser's.

use serde::Deserialize;

use super::keys::{Chord, Key};

/// What `keyContext` in the page script returns.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct KeyContext {
    is_mac: bool,
    /// There Control+C interrupts, on every system.
    is_terminal: bool,
}

/// The letter, and the browser's command. On a Mac these belong to the menu bar, which no key reaches.
const LETTERS: [(&str, &str); 9] = [
    ("KeyA", "selectAll"),
    ("KeyB", "toggleBold"),
    ("KeyC", "copy"),
    ("KeyI", "toggleItalic"),
    ("KeyU", "toggleUnderline"),
    ("KeyV", "paste"),
    ("KeyX", "cut"),
    ("KeyY", "redo"),
    ("KeyZ", "undo"),
];

/// The modifier and the key on a Mac, the same elsewhere, and the command.
const MOVES: [(&str, &str, &str); 9] = [
    ("Meta+ArrowUp", "Control+Home", "moveToBeginningOfDocument"),
    ("Meta+ArrowDown", "Control+End", "moveToEndOfDocument"),
    ("Meta+ArrowLeft", "", "moveToLeftEndOfLine"),
    ("Meta+ArrowRight", "", "moveToRightEndOfLine"),
    ("Alt+ArrowLeft", "Control+ArrowLeft", "moveWordLeft"),
    ("Alt+ArrowRight", "Control+ArrowRight", "moveWordRight"),
    ("Alt+Backspace", "Control+Backspace", "deleteWordBackward"),
    ("Alt+Delete", "Control+Delete", "deleteWordForward"),
    ("Meta+Backspace", "", "deleteToBeginningOfLine"),
];

pub fn depends_on_platform(chord: &Chord) -> bool {
    chord.is_portable || letter_command(chord).is_some() || move_command(chord).is_some()
}

pub fn selects_all(chord: &Chord) -> bool {
    letter_command(chord) == Some("selectAll")
}

pub fn select_all(context: KeyContext) -> Chord {
    let mut chord = Chord::typing('a');
    chord.key.text = None;
    chord.modifiers.control = true;
    for_platform(&chord, context)
}

pub fn for_platform(asked: &Chord, context: KeyContext) -> Chord {
    let mut chord = asked.clone();
    if asked.is_portable || (letter_command(asked).is_some() && !context.is_terminal) {
        (chord.modifiers.meta, chord.modifiers.control) = (context.is_mac, !context.is_mac);
        if context.is_mac && letter_command(&chord) == Some("redo") {
            chord.modifiers.shift = true;
            chord.key = Key {
                text: None,
                ..Key::for_char('Z')
            };
        }
    }
    // An emulated device hides the real system, where the key alone may do something else.
    let letter = letter_command(&chord)
        .filter(|_| !context.is_terminal || (context.is_mac && chord.modifiers.meta));
    // A move keeps its keys, which a page may use for something else, and the browser is told what they mean.
    let moves = move_command(&chord).filter(|_| context.is_mac || chord.modifiers.meta);
    chord.command = letter.map(String::from).or(moves);
    chord
}

fn letter_command(Chord { modifiers, key, .. }: &Chord) -> Option<&'static str> {
    let &(_, command) = LETTERS.iter().find(|letter| letter.0 == key.code)?;
    match (modifiers.shift, command) {
        _ if modifiers.alt || modifiers.control == modifiers.meta => None,
        (false, _) => Some(command),
        (true, "undo") => Some("redo"),
        (true, _) => None,
    }
}

fn move_command(chord: &Chord) -> Option<String> {
    let name = chord.name().replace("Shift+", "");
    let &(_, _, command) = MOVES.iter().find(|each| each.0 == name || each.1 == name)?;
    match chord.modifiers.shift && command.starts_with("move") {
        true => Some(format!("{command}AndModifySelection")),
        false => Some(command.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_is_sent_as_the_browsers_system_has_it() {
        for (asked, is_mac, is_terminal, sent, command) in [
            ("Control+A", true, false, "Meta+a", Some("selectAll")),
            ("Meta+A", false, false, "Control+a", Some("selectAll")),
            ("Control+Y", true, false, "Meta+Shift+Z", Some("redo")),
            ("ControlOrMeta+K", true, false, "Meta+k", None),
            ("Control+K", true, false, "Control+k", None),
            ("Control+Shift+C", true, false, "Control+Shift+C", None),
            ("Control+C", true, true, "Control+c", None),
            ("Meta+C", false, true, "Meta+c", None),
            ("Alt+ArrowLeft", false, false, "Alt+ArrowLeft", None),
            (
                "Control+End",
                true,
                false,
                "Control+End",
                Some("moveToEndOfDocument"),
            ),
        ] {
            let context = KeyContext {
                is_mac,
                is_terminal,
            };
            let chord = for_platform(&Chord::parse(asked).unwrap(), context);
            assert_eq!(
                (&*chord.name(), chord.command.as_deref()),
                (sent, command),
                "{asked}"
            );
        }
    }
}
