//! The element gate: which input is red.

mod evidence;
mod judge;
mod phrase;
mod request;
mod surroundings;
mod text;
mod vocabulary;

pub use evidence::{Evidence, Gesture, Subject, Target};
pub(crate) use text::plain;

use crate::origin::Origin;
use crate::refusal::quoted;
use crate::{Policy, Zone};

/// Why input has a zone other than that of plain input.
pub(crate) struct Finding {
    pub zone: Zone,
    pub rule: String,
    /// A clause, such as `its name says "delete", which destroys data`.
    pub evidence: String,
    /// An `[[elements]]` rule said so.
    pub explicit: bool,
}

/// Applies `[[elements]]`, then the built-in judge.
pub(crate) fn classify(
    policy: &Policy,
    at: Option<&Origin>,
    gesture: Gesture,
    subject: &Subject,
) -> Option<Finding> {
    if matches!(gesture, Gesture::Hover | Gesture::Scroll) {
        return None;
    }
    if let Some(index) = policy
        .elements
        .iter()
        .position(|rule| rule.matches(subject, at))
    {
        let rule = &policy.elements[index];
        let name = rule
            .name
            .iter()
            .map(|name| format!("name {}", quoted(name.0.as_str())));
        let css = rule.css.iter().map(|css| format!("css {}", quoted(css)));
        let role = rule
            .role
            .iter()
            .map(|role| format!("role {}", quoted(role)));
        let terms: Vec<_> = name.chain(css).chain(role).collect();
        return Some(Finding {
            zone: rule.zone,
            rule: format!("elements[{}]", index + 1),
            evidence: format!(
                "the policy's [[elements]] rule for {} makes it {}",
                terms.join(" and "),
                rule.zone
            ),
            explicit: true,
        });
    }
    let evidence = judge::judge(subject)?;
    Some(Finding {
        zone: Zone::Red,
        rule: "gate".into(),
        evidence,
        explicit: false,
    })
}
