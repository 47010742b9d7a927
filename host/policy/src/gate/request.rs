//! Judging a control by the request that it or its form would send.

use percent_encoding::percent_decode_str;

use super::evidence::Control;
use super::judge::Label;
use super::phrase::{Phrase, Risk};
use super::text::spaced;
use super::vocabulary::Sense;
use crate::quote::quoted;

pub(super) fn by_request(control: &Control, label: &Label) -> Option<String> {
    let path = control.url.split('?').next().unwrap_or_default();
    // Of several submitters the server can tell "Cancel" from the rest. A lone one does what its form does.
    let backs_out = label.calm && ((control.submits && !control.sole) || path.ends_with("session"));
    let signs_out = ["logout", "log_out", "signout", "sign_out", "sign-out"]
        .iter()
        .any(|word| path.contains(word));
    if backs_out || signs_out || label.is_transient() || Phrase::of(path).is_about_transient() {
        return None;
    }
    let owner = if control.submits { "its form" } else { "it" };
    if control.method == "delete" {
        return Some(format!(
            "{owner} sends a DELETE request, which destroys data"
        ));
    }
    if control.changes_state() && !label.has(Sense::Dry) && is_merge(path) {
        return Some(format!(
            "{owner} sends a request to {}, which merges a pull request",
            quoted(path)
        ));
    }
    let says_little = label.blank || label.agrees;
    let sends = control.submits || control.changes_state();
    let grave = |risk: &Risk| match risk.sense {
        _ if risk.destroys() => {
            sends
                || says_little
                || label.has(Sense::Bin)
                || (!label.calm && names_a_record(&control.url))
        }
        // A payment form has other buttons too, such as one to apply a coupon.
        Sense::Spend => sends && (says_little || control.sole),
        _ => sends && !label.calm,
    };
    if let Some(risk) = path_risk(&control.url).filter(grave) {
        let method = if control.method.is_empty() {
            "GET".into()
        } else {
            control.method.to_uppercase()
        };
        let request = quoted(&format!("{method} {path}"));
        return Some(format!(
            "{owner} sends {request}, where \"{}\" {}",
            risk.words,
            risk.effect()
        ));
    }
    let risk = control
        .commands
        .iter()
        .find_map(|command| identifier_risk(command).filter(grave))?;
    Some(format!(
        "its form carries the command \"{}\", which {}",
        risk.words,
        risk.effect()
    ))
}

/// A path such as `/pulls/7/merge`. Contacts and tags are merged too, so the verb is not enough.
fn is_merge(path: &str) -> bool {
    let mut parts = path.trim_end_matches('/').rsplit('/');
    parts.next() == Some("merge")
        && parts
            .nth(1)
            .is_some_and(|part| Phrase::of(part).has(Sense::Pull))
}

/// Whether a URL applies a verb to one record, as `/users/3/delete` does.
pub(super) fn names_a_record(url: &str) -> bool {
    let last = url
        .split('?')
        .next()
        .unwrap_or_default()
        .trim_end_matches('/');
    let mut parts = last.rsplit('/').take(2).chain(
        url.split(['?', '&'])
            .skip(1)
            .filter_map(|pair| pair.rsplit('=').next()),
    );
    parts.any(|part| part.parse::<u64>().is_ok())
        && path_risk(url).is_some_and(|risk| risk.others == 0)
}

/// The verb at the end of a path, as in `/users/3/delete/`, `/delete/3` or `?action=delete`.
pub(super) fn path_risk(url: &str) -> Option<Risk> {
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
        .find_map(|part| identifier_risk(&percent_decode_str(part).decode_utf8_lossy()))
}

pub(super) fn identifier_risk(identifier: &str) -> Option<Risk> {
    Phrase::of(&spaced(identifier))
        .risks()
        .into_iter()
        .find(|risk| risk.at_edge && risk.others <= 2 && !risk.whole)
}

/// A submitter does what was chosen in its form, as with "Delete selected" and "Go".
pub(super) fn by_choices(control: &Control, label: &Label) -> Option<String> {
    let searches = control.method == "get" && label.calm;
    control
        .choices
        .iter()
        .filter(|_| !searches)
        .find_map(|choice| {
            let risks = Phrase::of(choice).risks();
            let risk = risks.iter().find(|risk| {
                risk.destroys() && (risk.is_command() || risk.others <= 3) && !risk.whole
            })?;
            Some(format!(
                "its form has {} chosen, which {}",
                quoted(choice),
                risk.effect()
            ))
        })
}
