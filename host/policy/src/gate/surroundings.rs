//! Judging a control whose own words say too little: by its markup and the text around it.

use super::evidence::{Control, ControlKind};
use super::judge::Label;
use super::phrase::{Phrase, Risk};
use super::text::spaced;
use super::vocabulary::Sense;
use crate::quote::quoted;

/// An icon or a bare "OK" is what the page's authors called it, and so is a
/// submitter whose label is in words that the vocabulary lacks.
pub(super) fn by_hints(control: &Control, label: &Label) -> Option<String> {
    let says_little = label.blank || label.agrees || control.kind == ControlKind::Zone;
    let posts = posts(control, label);
    if !(says_little || posts) || control.between_lists {
        return None;
    }
    let hints = hints(control);
    // A class such as `btn-link` says how it looks, and not what it acts on.
    let transient = |phrase: &Phrase| {
        phrase
            .found(Sense::Transient)
            .is_some_and(|word| word != "link")
    };
    if hints.iter().any(|(_, phrase)| transient(phrase)) {
        return None;
    }
    hints.iter().find_map(|(hint, phrase)| {
        let risk = phrase.risks().into_iter().find(|risk| match risk.sense {
            _ if risk.whole => false,
            Sense::Remove => posts || (control.in_item && !control.unsaved),
            _ => posts || risk.destroys(),
        });
        let bin = says_little && control.kind != ControlKind::Link && phrase.has(Sense::Bin);
        let effect = risk
            .map(|risk| risk.effect())
            .or(bin.then_some("destroys data"))?;
        Some(format!(
            "its markup calls it {}, which {effect}",
            quoted(hint)
        ))
    })
}

/// Whether its markup says that it clears a filter or a search, and nothing worse.
pub(super) fn only_narrows(control: &Control) -> bool {
    let hints = hints(control);
    let any = |sense| hints.iter().any(|(_, phrase)| phrase.has(sense));
    any(Sense::Narrow)
        && ![Sense::Destroy, Sense::Lasting, Sense::Bin, Sense::Danger]
            .into_iter()
            .any(any)
}

/// Its hints, without utility classes such as `focus:ring`, which are on every button.
fn hints(control: &Control) -> Vec<(&String, Phrase)> {
    let is_utility = |hint: &str| {
        // An icon's name may have a colon too, as `mdi:delete` does.
        hint.split_once(':').is_some_and(|(_, rest)| {
            Phrase::of(&spaced(rest)).risks().is_empty() && !Phrase::of(rest).has(Sense::Bin)
        })
    };
    control
        .hints
        .iter()
        .filter(|hint| !is_utility(hint))
        .map(|hint| (hint, Phrase::of(&spaced(hint))))
        .collect()
}

pub(super) fn by_context(control: &Control, label: &Label) -> Option<String> {
    let agrees =
        label.agrees || control.kind == ControlKind::Default || (label.blank && control.submits);
    // In a dialog that asks one thing, any button but the way out is the answer.
    let in_dialog = control.dialog
        && control.kind == ControlKind::Button
        && !label.blank
        && !label.calm
        && !label.is_transient();
    let posts = posts(control, label);
    // "Yes" under "Was this helpful?" is not about the article above that.
    let rates = || {
        sentences(&control.prompt)
            .last()
            .is_some_and(|last| is_question(last) && Phrase::of(last).has(Sense::Article))
    };
    if !(agrees || in_dialog || posts) || rates() {
        return None;
    }
    let titled = agrees || in_dialog || control.sole;
    let heading = control
        .headings
        .iter()
        .filter(|_| titled)
        .find_map(|heading| {
            // A dialog may be labelled by a whole paragraph, which only mentions an order or a role.
            let phrase = Phrase::of(heading);
            let proposes = phrase.words() <= 20
                || heading.contains(['?', '？'])
                || phrase.risks().iter().any(Risk::destroys);
            Some((heading.as_str(), said(heading, proposes)?))
        });
    let warned = agrees || (posts && control.sole && !label.has(Sense::Mild));
    let (text, found) = heading
        .or_else(|| {
            let mut sentences = sentences(&control.prompt)
                .filter(|sentence| warned || is_question(sentence))
                // A lone "Delete?" heads a column of checkboxes.
                .filter(|sentence| agrees || control.dialog || Phrase::of(sentence).words() > 1);
            sentences.find_map(|sentence| Some((sentence, said(sentence, is_question(sentence))?)))
        })
        .or_else(|| confirmed(&control.prompt).filter(|_| titled))?;
    let place = if control.dialog {
        "the dialog around it"
    } else {
        "the text above it"
    };
    Some(format!("{place}, {}, says {found}", quoted(text)))
}

/// "Are you sure?" proposes what the sentences just before it describe.
fn confirmed(prompt: &str) -> Option<(&str, String)> {
    let sentences: Vec<_> = sentences(prompt).collect();
    let asked = sentences.iter().rposition(|sentence| {
        let phrase = Phrase::of(sentence);
        is_question(sentence) && phrase.has(Sense::Sure) && phrase.words() <= 8
    })?;
    sentences[asked.saturating_sub(2)..asked]
        .iter()
        .find_map(|sentence| Some((*sentence, said(sentence, true)?)))
}

/// A page that paints the button which commits a form as dangerous says so in any language.
pub(super) fn by_style(control: &Control, label: &Label) -> Option<String> {
    let commits =
        (posts(control, label) && !label.has(Sense::Mild)) || (control.dialog && label.agrees);
    let dangerous = |hint: &&String| {
        // A utility class such as `aria-invalid:border-destructive` is on every button.
        !hint.contains([':', '/']) && Phrase::of(&spaced(hint)).has(Sense::Danger)
    };
    let hint = control.hints.iter().filter(|_| commits).find(dangerous)?;
    Some(format!(
        "the page marks it as dangerous with {}",
        quoted(hint)
    ))
}

/// Whether it submits a change, and its label does not say that the change is harmless.
fn posts(control: &Control, label: &Label) -> bool {
    let harmless = label.calm
        || label.is_transient()
        || Phrase::of(control.url.split('?').next().unwrap_or_default()).is_about_transient();
    control.submits && control.changes_state() && !harmless
}

fn is_question(sentence: &str) -> bool {
    // Greek ends a question with a semicolon.
    let greek = sentence.ends_with(';') && sentence.contains(|c| matches!(c, 'α'..='ω'));
    greek || sentence.ends_with(['?', '？', '؟']) || sentence.ends_with("か。")
}

/// What a sentence warns of. Only a title or a question proposes its verb; any
/// other sentence may just mention one, as in "You can delete cookies at any time."
pub(super) fn said(sentence: &str, proposes: bool) -> Option<String> {
    let phrase = Phrase::of(sentence);
    if let Some(risk) = phrase
        .risks()
        .into_iter()
        .find(|risk| proposes && !risk.whole)
    {
        return Some(format!("\"{}\", which {}", risk.words, risk.effect()));
    }
    phrase
        .found(Sense::Warning)
        .map(|words| format!("\"{words}\", which warns of a loss or a charge"))
}

pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_inclusive(['\n', '?', '？', '؟', '。', '!', '！']);
    lines
        .flat_map(|line| line.split_inclusive(". "))
        .map(str::trim)
        .filter(|each| !each.is_empty())
        .take(60)
}
