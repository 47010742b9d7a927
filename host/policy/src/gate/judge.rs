//! The built-in judgement of an element. Words alone are not enough: what they
//! mean depends on the kind of control, its form, and the text around it.

use percent_encoding::percent_decode_str;

use super::Subject;
use super::evidence::{Control, Kind};
use super::phrase::{Deed, Phrase};
use super::text::spaced;
use super::vocabulary::Sense;
use crate::refusal::quoted;

/// Why input to the subject is red, as a clause, if it is.
pub(super) fn judge(subject: &Subject) -> Option<String> {
    match subject {
        Subject::Element(evidence) => evidence.controls.iter().find_map(control),
        // An alert has only one answer, and leaving a page is navigation.
        Subject::Dialog {
            kind,
            message,
            accept: true,
        } if !matches!(kind.as_str(), "alert" | "beforeunload") => {
            let found = sentences(message).find_map(|sentence| said(sentence, true))?;
            Some(format!("its message says {found}"))
        }
        Subject::Dialog { .. } | Subject::Nothing => None,
        Subject::Unknown(cause) => Some(format!("it could not be inspected ({})", quoted(cause))),
    }
}

fn control(control: &Control) -> Option<String> {
    match control.kind {
        Kind::Field | Kind::Disclosure => return None,
        Kind::Erase => return Some("the Delete key on an item destroys data".into()),
        // The form's submitter is judged by these later. A box in a list is an item's own.
        Kind::Toggle | Kind::Option if control.unsaved => return None,
        Kind::Toggle if control.in_item && control.role == "checkbox" => return None,
        _ => {}
    }
    let label = Label::of(control);
    by_label(control, &label)
        .or_else(|| by_request(control, &label))
        .or_else(|| by_choices(control, &label))
        .or_else(|| by_hints(control, &label))
        .or_else(|| by_context(control, &label))
}

/// What a control says of itself.
struct Label {
    parts: Vec<(&'static str, Phrase)>,
    /// It has no words.
    blank: bool,
    /// It only agrees, as "Yes" and "Continue" do.
    agrees: bool,
    /// It backs out or does something ordinary, whatever was asked.
    calm: bool,
}

impl Label {
    fn of(control: &Control) -> Self {
        let mut parts = vec![("its name", Phrase::of(&control.name))];
        if control.text != control.name {
            parts.extend(
                control
                    .text
                    .lines()
                    .take(3)
                    .map(|line| ("its text", Phrase::of(line))),
            );
        }
        // A tooltip explains a label and may mention anything, so it counts only in place of one.
        if parts
            .iter()
            .all(|(_, phrase)| phrase.is_blank() || phrase.has(Sense::Yes))
        {
            parts.push(("its tooltip", Phrase::of(&control.title)));
        }
        let any = |sense| parts.iter().any(|(_, phrase)| phrase.has(sense));
        let blank =
            control.kind == Kind::Default || parts.iter().all(|(_, phrase)| phrase.is_blank());
        let agrees = any(Sense::Yes);
        Self {
            blank,
            agrees,
            calm: !blank && !agrees && (any(Sense::Calm) || any(Sense::About)),
            parts,
        }
    }
}

fn by_label(control: &Control, label: &Label) -> Option<String> {
    label.parts.iter().find_map(|(source, phrase)| {
        if let Some(bin) = phrase
            .found(Sense::Bin)
            .filter(|_| control.kind == Kind::Zone && phrase.words() <= 5)
        {
            return Some(format!(
                "{source} says \"{bin}\", and dropping there destroys data"
            ));
        }
        let deed = phrase
            .deeds()
            .into_iter()
            .find(|deed| counts(control, phrase, deed))?;
        Some(format!(
            "{source} says \"{}\", which {}",
            deed.words,
            deed.effect()
        ))
    })
}

/// Whether the words are what the control does, and not what it is about.
fn counts(control: &Control, phrase: &Phrase, deed: &Deed) -> bool {
    if deed.destroys()
        && !phrase.has(Sense::Lasting)
        && control.unsaved
        && deed.sense == Sense::Remove
    {
        return false;
    }
    // Many languages have one word for "remove" and "delete".
    if control.between_lists
        && matches!(deed.sense, Sense::Remove | Sense::Delete | Sense::Access)
        && (control.unsaved || deed.sense == Sense::Remove)
    {
        return false;
    }
    let real_button = matches!(control.role.as_str(), "button" | "menuitem" | "link");
    match control.kind {
        Kind::Button if real_button => deed.others <= 14,
        Kind::Button | Kind::Zone | Kind::Default => deed.others <= 6,
        Kind::Link if control.changes_state() => true,
        Kind::Link => {
            (deed.is_command()
                || (deed.at_edge && deed.destroys() && path_deed(&control.url).is_some()))
                && !is_article(control)
        }
        // Such text is often the user's own data, like a note that says "Buy more RAM".
        _ if deed.sense == Sense::Spend => {
            deed.others == 0 && !deed.whole && control.kind != Kind::Toggle
        }
        Kind::Text => {
            deed.is_command()
                && deed.others <= 2
                && !matches!(
                    control.role.as_str(),
                    "heading" | "paragraph" | "listitem" | "code"
                )
        }
        _ => deed.is_command(),
    }
}

fn is_article(control: &Control) -> bool {
    let path = control.url.split('?').next().unwrap_or_default();
    let mut folders = path.rsplit('/').skip(1);
    let asks =
        control.name.contains(['?', '？', '(']) && control.name.split_whitespace().count() != 2;
    let acts = path_deed(&control.url).is_some()
        && path.split('/').any(|part| part.parse::<u64>().is_ok());
    !acts
        && (control.to_anchor
            || asks
            || Phrase::of(&control.name).has(Sense::Article)
            || folders.any(|folder| Phrase::of(folder).has(Sense::Article)))
}

fn by_request(control: &Control, label: &Label) -> Option<String> {
    // Of several submitters the server can tell "Cancel" from the rest. A lone one does what its form does.
    if label.calm && control.submits && !control.sole {
        return None;
    }
    let owner = if control.submits { "its form" } else { "it" };
    let transient = label
        .parts
        .iter()
        .any(|(_, phrase)| phrase.has(Sense::Transient) && !phrase.has(Sense::Lasting));
    let signs_out = ["logout", "log_out", "signout", "sign_out", "sign-out"]
        .iter()
        .any(|word| control.url.contains(word));
    if transient || signs_out || (label.calm && control.url.ends_with("session")) {
        return None;
    }
    if control.method == "delete" {
        return Some(format!(
            "{owner} sends a DELETE request, which destroys data"
        ));
    }
    let says_little = label.blank || label.agrees;
    let sends = control.submits || control.changes_state();
    let grave = |deed: &Deed| {
        if deed.destroys() {
            sends || says_little || label.parts.iter().any(|(_, phrase)| phrase.has(Sense::Bin))
        } else {
            sends && says_little
        }
    };
    if let Some(deed) = path_deed(&control.url).filter(grave) {
        let path = control.url.split('?').next().unwrap_or_default();
        let method = if control.method.is_empty() {
            "GET".into()
        } else {
            control.method.to_uppercase()
        };
        return Some(format!(
            "{owner} sends {}, where \"{}\" {}",
            quoted(&format!("{method} {path}")),
            deed.words,
            deed.effect()
        ));
    }
    let deed = control
        .commands
        .iter()
        .find_map(|command| identifier_deed(command).filter(grave))?;
    Some(format!(
        "its form carries the command \"{}\", which {}",
        deed.words,
        deed.effect()
    ))
}

/// The verb at the end of a path, as in `/users/3/delete/`, `/delete/3` or `?action=delete`.
fn path_deed(url: &str) -> Option<Deed> {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let mut words = path.rsplit('/').filter(|part| {
        part.chars().any(char::is_alphabetic) && !part.chars().any(|c| c.is_ascii_digit())
    });
    let stated = query
        .split('&')
        .filter_map(|pair| pair.split_once('='))
        .filter(|(key, _)| matches!(*key, "action" | "op" | "do" | "cmd" | "_method"));
    let last = words
        .next()
        .map(|part| part.split('.').next().unwrap_or(part));
    last.into_iter()
        .chain(stated.map(|(_, value)| value))
        .find_map(|part| identifier_deed(&percent_decode_str(part).decode_utf8_lossy()))
}

fn identifier_deed(identifier: &str) -> Option<Deed> {
    Phrase::of(&spaced(identifier))
        .deeds()
        .into_iter()
        .find(|deed| deed.at_edge && deed.others <= 2 && !deed.whole)
}

/// A submitter does what was chosen in its form, as with "Delete selected" and "Go".
fn by_choices(control: &Control, label: &Label) -> Option<String> {
    let searches = control.method == "get" && label.calm;
    control
        .choices
        .iter()
        .filter(|_| !searches)
        .find_map(|choice| {
            let deeds = Phrase::of(choice).deeds();
            let deed = deeds.iter().find(|deed| {
                deed.destroys() && (deed.is_command() || deed.others <= 3) && !deed.whole
            })?;
            Some(format!(
                "its form has {} chosen, which {}",
                quoted(choice),
                deed.effect()
            ))
        })
}

/// An icon or a bare "OK" is what the page's authors called it.
fn by_hints(control: &Control, label: &Label) -> Option<String> {
    if !(label.blank || label.agrees || control.kind == Kind::Zone) || control.between_lists {
        return None;
    }
    let hints: Vec<_> = control
        .hints
        .iter()
        .map(|hint| (hint, Phrase::of(&spaced(hint))))
        .collect();
    if hints.iter().any(|(_, phrase)| phrase.has(Sense::Transient)) {
        return None;
    }
    hints.iter().find_map(|(hint, phrase)| {
        let deed = phrase.deeds().into_iter().find(|deed| {
            deed.destroys()
                && !deed.whole
                && !(deed.sense == Sense::Remove && (control.unsaved || !control.in_item))
        });
        (deed.is_some() || (phrase.has(Sense::Bin) && control.kind != Kind::Link))
            .then(|| format!("its markup calls it {}, which destroys data", quoted(hint)))
    })
}

fn by_context(control: &Control, label: &Label) -> Option<String> {
    let answers = label.agrees || control.kind == Kind::Default || (label.blank && control.submits);
    // In a dialog that asks one thing, any button but the way out is the answer.
    let in_dialog = control.dialog && control.kind == Kind::Button && !label.blank && !label.calm;
    if !answers && !in_dialog {
        return None;
    }
    let place = if control.dialog {
        "the dialog around it"
    } else {
        "the text above it"
    };
    let heading = control
        .headings
        .iter()
        .find_map(|heading| Some((heading.as_str(), said(heading, true)?)));
    let (text, found) = heading.or_else(|| {
        sentences(&control.prompt).find_map(|sentence| {
            let asks = sentence.ends_with(['?', '？', '؟', ';']) || sentence.ends_with("か。");
            Some((sentence, said(sentence, asks).filter(|_| answers || asks)?))
        })
    })?;
    Some(format!("{place}, {}, says {found}", quoted(text)))
}

/// What a sentence warns of. Only a title or a question proposes its verb; any
/// other sentence may just mention one, as in "You can delete cookies at any time."
fn said(sentence: &str, proposes: bool) -> Option<String> {
    let phrase = Phrase::of(sentence);
    if let Some(deed) = phrase
        .deeds()
        .into_iter()
        .find(|deed| proposes && !deed.whole)
    {
        return Some(format!("\"{}\", which {}", deed.words, deed.effect()));
    }
    phrase
        .found(Sense::Warning)
        .map(|words| format!("\"{words}\", which warns of a loss or a charge"))
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_inclusive(['\n', '?', '？', '؟', '。', '!', '！']);
    lines
        .flat_map(|line| line.split_inclusive(". "))
        .map(str::trim)
        .filter(|each| !each.is_empty())
        .take(60)
}
