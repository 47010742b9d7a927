//! What a record means, given those that follow it.

use tabwarden_policy::Capability;

use crate::{Action, Event, Record, Seen, Shown};

/// Whether the call failed before it went on to another action.
pub(super) fn was_undone(record: &Record, later: &[&Record]) -> bool {
    let moves_on =
        |each: &Record| matches!(each.event, Event::Allowed { .. }) && each.action.is_some();
    rest_of_call(record, later)
        .find(|each| each.event == Event::Failed || moves_on(each))
        .is_some_and(|each| each.event == Event::Failed)
}

/// Whether an action stopped part of the way. Typing has further records, with no text, wherever
/// the focus takes it.
pub(super) fn was_interrupted(record: &Record, later: &[&Record]) -> bool {
    let moves_on = |each: &Record| match (&each.event, &each.action) {
        (_, Some(Action::Type { text })) if text.is_empty() => false,
        (event, action) => matches!(event, Event::Allowed { .. }) && action.is_some(),
    };
    rest_of_call(record, later)
        .find(|each| each.event == Event::Interrupted || moves_on(each))
        .is_some_and(|each| each.event == Event::Interrupted)
}

/// The later records of a call. Requests and hooks may come between them.
fn rest_of_call<'a>(
    record: &'a Record,
    later: &'a [&'a Record],
) -> impl Iterator<Item = &'a Record> {
    let is_own = |each: &&Record| each.call == record.call;
    let is_aside =
        move |each: &&Record| is_request(each) || (!is_own(each) && each.caller.is_in_hook());
    let later = later.iter().copied();
    later.filter(move |each| !is_aside(each)).take_while(is_own)
}

fn is_request(record: &Record) -> bool {
    matches!(record.action, Some(Action::Request { .. }))
}

pub(super) fn is_blocked_write(action: &Action) -> bool {
    matches!(action, Action::Request { method, .. } if !matches!(method.as_str(), "GET" | "HEAD" | "OPTIONS"))
}

/// Whether it is meant to change what a page shows.
pub(super) fn is_input(action: &Action) -> bool {
    !matches!(action, Action::Request { .. } | Action::Other { .. })
}

/// Whether an action that is logged only in words changes what later ones meet.
pub(super) fn changes_state(what: &str, capability: Option<Capability>) -> bool {
    match capability {
        Some(Capability::Storage | Capability::Emulate | Capability::Route) => true,
        Some(Capability::Session) => what.starts_with("load "),
        _ => false,
    }
}

/// The texts of an action that a page may show again.
pub(super) fn supplied(action: &Action) -> Vec<String> {
    match action {
        Action::Fill { text, .. }
        | Action::Type { text }
        | Action::Paste { text: Some(text) }
        | Action::Dialog {
            text: Some(text), ..
        } => vec![text.clone()],
        Action::Select { labels: texts, .. } | Action::Upload { paths: texts, .. } => texts.clone(),
        Action::Route { route } => vec![route.body.clone()],
        _ => Vec::new(),
    }
}

/// Whether the call went on to a check that held.
pub(super) fn is_confirmed(record: &Record, later: &[&Record]) -> bool {
    rest_of_call(record, later).any(|each| matches!(each.event, Event::Checked { holds: true, .. }))
}

/// What was seen, less what gave way to something else with no action between, and less what turned
/// out to change by itself.
pub(super) fn lasting(seen: &Seen, later: &[&Record]) -> Seen {
    let acts = |record: &Record| {
        matches!(record.event, Event::Allowed { .. })
            && record.action.as_ref().is_some_and(is_input)
    };
    let next = later
        .iter()
        .take_while(|each| !acts(each))
        .find_map(|each| seen_in(each));
    let is_message = |shown: &Shown| matches!(shown.role.as_str(), "alert" | "status");
    // A toast goes by itself, and was the outcome unless another message took its place.
    let has_passed = |shown: &Shown| {
        next.is_some_and(|next| {
            next.passed.contains(shown)
                && (!is_message(shown) || next.appeared.iter().any(is_message))
        })
    };
    let ticking: Vec<_> = (later.iter().filter_map(|each| seen_in(each)))
        .flat_map(|seen| seen.ticking.iter().map(|shown| shape(&shown.text)))
        .collect();
    let is_steady = |shown: &Shown| {
        !shown.text.contains(|c: char| c.is_ascii_digit()) || !ticking.contains(&shape(&shown.text))
    };
    let mut kept = seen.clone();
    kept.appeared.retain(|shown| !has_passed(shown));
    kept.appeared.retain_mut(|shown| {
        let had_parts = !shown.parts.is_empty();
        shown.parts.retain(is_steady);
        is_steady(shown) && had_parts != shown.parts.is_empty()
    });
    kept
}

fn seen_in(record: &Record) -> Option<&Seen> {
    match &record.event {
        Event::Saw(seen) => Some(seen),
        _ => None,
    }
}

fn shape(text: &str) -> String {
    text.replace(
        |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '…'),
        "",
    )
}
