//! Choosing among the elements that match.

use crate::page_read::{Candidate, Matches};
use crate::text::{clip, quote};
use crate::types::Element;
use crate::{Attributes, Error, Result, unseen};

/// How many matches an error lists.
const MAX_LISTED: usize = 10;

/// An element as results name it: `button "Save" [ref=e3]`.
pub fn describe(element: &Element) -> String {
    let is_generic = element.role == "generic";
    let kind = if is_generic {
        crate::text::plain(&clip(&element.tag, 30))
    } else {
        element.role.clone()
    };
    // What a field shows is its value, not its name.
    let shown = if element.value.is_some() {
        ""
    } else {
        element.text.as_str()
    };
    let mark = unseen::suffix(element);
    match [element.name.as_str(), shown]
        .into_iter()
        .find(|words| !words.is_empty())
    {
        Some(words) => format!(
            "{kind} {} [ref={}]{mark}",
            quote(&clip(words, 80)),
            element.ref_
        ),
        None => format!("{kind} [ref={}]{mark}", element.ref_),
    }
}

/// Whether a person can reach it. A checkbox or a file input is often hidden behind its label.
pub(super) fn is_reachable(element: &Element) -> bool {
    let has_stand_in = matches!(element.role.as_str(), "checkbox" | "radio" | "switch")
        || element.attribute("type") == Some("file");
    element.visible || element.tag == "input" && has_stand_in
}

/// The matches that nothing beats: reachable before hidden, then the closer fit, then visible.
pub(super) fn best(candidates: &[Candidate]) -> Vec<&Element> {
    let rank = |found: &Candidate| {
        (
            !is_reachable(&found.element),
            found.fit as u8,
            !found.element.visible,
        )
    };
    let top = candidates.iter().map(rank).min();
    candidates
        .iter()
        .filter(|found| Some(rank(found)) == top)
        .map(|found| &found.element)
        .collect()
}

/// The one element that is meant. `subject` names the target in errors.
pub(super) fn choose(matches: &Matches, nth: Option<i32>, subject: &str) -> Result<Element> {
    let all = &matches.candidates;
    if all.is_empty() {
        return Err(Error::not_ready("nothing matches"));
    }
    if let Some(nth) = nth {
        let any_visible = all.iter().any(|found| found.element.visible);
        let counted: Vec<_> = all
            .iter()
            .filter(|found| found.element.visible || !any_visible)
            .collect();
        let at = if nth < 0 {
            counted.len().checked_sub(nth.unsigned_abs() as usize)
        } else {
            Some(nth as usize)
        };
        let missing = || {
            Error::not_ready(format!(
                "only {} match, and nth counts from 0",
                counted.len()
            ))
        };
        return at
            .and_then(|at| counted.get(at))
            .map(|found| found.element.clone())
            .ok_or_else(missing);
    }
    match best(all)[..] {
        [only] => Ok(only.clone()),
        // One of them may yet be shown.
        [first, ..] if !is_reachable(first) => Err(Error::not_ready(format!(
            "{} elements match, but none is visible",
            matches.total
        ))),
        ref several => {
            let or_more = if several.len() == all.len() && matches.total as usize > all.len() {
                " or more"
            } else {
                ""
            };
            let heading = format!(
                "{subject} matches {}{or_more} elements. Use one's ref, or narrow it with within or nth:",
                several.len()
            );
            Err(Error::invalid(heading + &list(several)))
        }
    }
}

pub(super) fn list(elements: &[&Element]) -> String {
    let mut out = String::new();
    for element in elements.iter().take(MAX_LISTED) {
        out.extend([
            "\n- ",
            &describe(element),
            if element.visible { "" } else { " (hidden)" },
        ]);
    }
    if elements.len() > MAX_LISTED {
        out += &format!("\n- and {} more", elements.len() - MAX_LISTED);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::page_read::Fit;
    use crate::types::ErrorKind;

    fn matches(found: &[(&str, Fit, bool)]) -> Matches {
        let candidate = |(at, &(role, fit, visible)): (usize, &(&str, Fit, bool))| Candidate {
            fit,
            element: Element {
                ref_: format!("e{at}"),
                role: role.into(),
                name: "Save".into(),
                text: String::new(),
                tag: "input".into(),
                visible,
                value: None,
                attributes: Vec::new(),
            },
        };
        Matches {
            candidates: found.iter().enumerate().map(candidate).collect(),
            total: found.len() as u32,
        }
    }

    fn chosen(found: &[(&str, Fit, bool)], nth: Option<i32>) -> Result<String> {
        choose(&matches(found), nth, "it").map(|element| element.ref_)
    }

    #[test]
    fn one_exact_match_wins_over_looser_ones() {
        let found = [
            ("button", Fit::Part, true),
            ("button", Fit::Exact, true),
            ("button", Fit::OtherCase, true),
        ];
        assert_eq!(chosen(&found, None).unwrap(), "e1");
    }

    #[test]
    fn a_visible_match_wins_over_a_hidden_one() {
        assert_eq!(
            chosen(
                &[("button", Fit::Exact, false), ("button", Fit::Part, true)],
                None
            )
            .unwrap(),
            "e1"
        );
    }

    #[test]
    fn a_checkbox_behind_its_label_is_not_passed_over_for_a_looser_match() {
        assert_eq!(
            chosen(
                &[
                    ("checkbox", Fit::Exact, false),
                    ("checkbox", Fit::Part, true)
                ],
                None
            )
            .unwrap(),
            "e0"
        );
    }

    #[test]
    fn equal_matches_are_listed_with_their_refs() {
        let error = chosen(
            &[("button", Fit::Exact, true), ("link", Fit::Exact, true)],
            None,
        )
        .unwrap_err();
        assert!(
            error
                .message
                .ends_with("\n- button \"Save\" [ref=e0]\n- link \"Save\" [ref=e1]"),
            "{error}"
        );
    }

    #[test]
    fn nth_counts_the_visible_matches_from_either_end() {
        let found = [
            ("button", Fit::Exact, false),
            ("button", Fit::Part, true),
            ("button", Fit::Exact, true),
        ];
        assert_eq!(chosen(&found, Some(0)).unwrap(), "e1");
        assert_eq!(chosen(&found, Some(-1)).unwrap(), "e2");
        assert_eq!(
            chosen(&found, Some(2)).unwrap_err().kind,
            ErrorKind::NotReady
        );
        assert_eq!(
            chosen(&found, Some(i32::MIN)).unwrap_err().kind,
            ErrorKind::NotReady
        );
    }
}
