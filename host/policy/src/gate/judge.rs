//! The built-in judgement of an element. Words alone are not enough: what they
//! mean depends on the kind of control, its form, and the text around it.

use super::admin::by_admin_rights;
use super::evidence::{Control, ControlKind, Subject};
use super::phrase::{Phrase, Risk};
use super::request::{by_choices, by_request, names_a_record, path_risk};
use super::sql::by_sql;
use super::surroundings::{by_context, by_hints, by_style, only_narrows, said, sentences};
use super::vocabulary::Sense;
use crate::quote::quoted;

/// Why input to the subject is red, as a clause, if it is.
pub(crate) fn judge(subject: &Subject) -> Option<String> {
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
        ControlKind::Field if !control.boxes.is_empty() => {
            return by_sql(control, &Label::of(control));
        }
        ControlKind::Field | ControlKind::Disclosure => return None,
        ControlKind::Erase => return Some("the Delete key on an item destroys data".into()),
        // The form's submitter is judged by these later. A box in a list is an item's own.
        ControlKind::Toggle | ControlKind::Option if control.unsaved => return None,
        ControlKind::Toggle if control.in_item && control.role == "checkbox" => return None,
        _ => {}
    }
    let label = Label::of(control);
    by_label(control, &label)
        .or_else(|| by_request(control, &label))
        .or_else(|| by_choices(control, &label))
        .or_else(|| by_admin_rights(control, &label))
        .or_else(|| by_sql(control, &label))
        .or_else(|| by_hints(control, &label))
        .or_else(|| by_context(control, &label))
        .or_else(|| by_style(control, &label))
}

/// What a control says of itself.
pub(super) struct Label {
    parts: Vec<(&'static str, Phrase)>,
    /// It has no words.
    pub blank: bool,
    /// It only agrees, as "Yes" and "Continue" do.
    pub agrees: bool,
    /// It backs out or does something ordinary, whatever was asked.
    pub calm: bool,
    /// It posts a form, and so acts on what is selected instead of clearing the selection.
    posts: bool,
}

impl Label {
    pub fn has(&self, sense: Sense) -> bool {
        self.parts.iter().any(|(_, phrase)| phrase.has(sense))
    }

    /// Whether it is about something that costs nothing to lose.
    pub fn is_transient(&self) -> bool {
        let lasting = self.has(Sense::Lasting) || (self.posts && self.has(Sense::Chosen));
        self.has(Sense::Transient) && !lasting
    }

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
        let blank = control.kind == ControlKind::Default
            || parts.iter().all(|(_, phrase)| phrase.is_blank());
        let agrees = any(Sense::Yes);
        Self {
            blank,
            agrees,
            calm: !blank && !agrees && (any(Sense::Calm) || any(Sense::About)),
            posts: control.submits && control.changes_state(),
            parts,
        }
    }
}

fn by_label(control: &Control, label: &Label) -> Option<String> {
    label.parts.iter().find_map(|(source, phrase)| {
        if let Some(bin) = phrase
            .found(Sense::Bin)
            .filter(|_| control.kind == ControlKind::Zone && phrase.words() <= 5)
        {
            return Some(format!(
                "{source} says \"{bin}\", and dropping there destroys data"
            ));
        }
        let risk = phrase
            .risks()
            .into_iter()
            .find(|risk| counts(control, phrase, risk))?;
        Some(format!(
            "{source} says \"{}\", which {}",
            risk.words,
            risk.effect()
        ))
    })
}

/// Whether the words are what the control does, and not what it is about.
fn counts(control: &Control, phrase: &Phrase, risk: &Risk) -> bool {
    if risk.posted && !control.changes_state() {
        return false;
    }
    // Many languages have one word for "remove" and "delete".
    let removes = matches!(risk.sense, Sense::Remove | Sense::Delete);
    if control.between_lists
        && (risk.sense == Sense::Remove
            || (control.unsaved && (removes || risk.sense == Sense::Access)))
    {
        return false;
    }
    let from_transient = || {
        removes
            && Phrase::of(control.url.split('?').next().unwrap_or_default()).is_about_transient()
    };
    if !phrase.has(Sense::Lasting)
        && ((control.unsaved && risk.sense == Sense::Remove) || from_transient())
    {
        return false;
    }
    if removes && risk.others == 0 && !control.changes_state() && only_narrows(control) {
        return false;
    }
    let role = control.role.as_str();
    let is_entry = control.in_item && !phrase.has(Sense::Lasting);
    match control.kind {
        ControlKind::Button if matches!(role, "button" | "menuitem" | "link") => risk.others <= 14,
        ControlKind::Link if control.changes_state() => true,
        ControlKind::Link if is_article(control) => false,
        ControlKind::Link if path_risk(&control.url).is_some() => risk.at_edge && !risk.whole,
        // The text of an item is often the user's own, like a note that says "Buy more RAM".
        ControlKind::Link if risk.sense == Sense::Spend || is_entry => {
            risk.is_command() && risk.others <= 1
        }
        ControlKind::Button if is_entry => risk.at_edge && risk.others <= 1,
        ControlKind::Button | ControlKind::Zone | ControlKind::Default => risk.others <= 6,
        ControlKind::Link => risk.is_command(),
        _ if risk.sense == Sense::Spend => {
            risk.others == 0 && !risk.whole && control.kind != ControlKind::Toggle
        }
        ControlKind::Text => {
            risk.is_command()
                && risk.others <= 2
                && !matches!(role, "heading" | "paragraph" | "listitem" | "code")
        }
        _ => risk.is_command(),
    }
}

fn is_article(control: &Control) -> bool {
    let path = control.url.split('?').next().unwrap_or_default();
    let in_manual = path
        .rsplit('/')
        .skip(1)
        .any(|folder| Phrase::of(folder).has(Sense::Article));
    let like_a_title = control.name.contains(['?', '？'])
        || control.name.contains("()")
        || Phrase::of(&control.name).has(Sense::Article);
    (control.to_anchor || like_a_title || in_manual) && !names_a_record(&control.url)
}
