//! The styles that were asked for, or else a summary of those that the page sets.

use std::cmp::Reverse;

use tabwarden_sdk::Result;
use tabwarden_sdk::inspect::{self, Declaration, Origin, Outcome, Style};

use crate::rules::{self, describe, losers, value, why_not, winner};
use crate::words::mention_briefly;

const MAX_CONFLICTS: usize = 5;
const MAX_PLAIN_STYLES: usize = 16;
const MAX_VARIABLES: usize = 8;
const MAX_LOSERS: usize = 4;
const MAX_LOSERS_IN_SUMMARY: usize = 2;

/// As CSS spells them. A model may write `fontSize`, or several in one string.
pub fn names(given: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for word in given.iter().flat_map(|it| it.split([',', ' '])) {
        let is_camel = !word.contains('-') && word.starts_with(char::is_lowercase);
        let dashed = |c: char| match c.is_ascii_uppercase() && is_camel {
            true => format!("-{c}"),
            false => c.to_string(),
        };
        let name = match word.starts_with("--") {
            true => word.to_owned(),
            false => word.chars().map(dashed).collect::<String>().to_lowercase(),
        };
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

pub fn named(reference: &str, names: &[String], origin: &str) -> Result<Vec<String>> {
    let styles = inspect::styles(reference, names)?;
    let mut used = variables(&styles, true);
    used.retain(|name| !names.contains(name));
    used.truncate(MAX_VARIABLES);
    let in_full =
        |style: &Style| explain(style, &Vec::from_iter(losers(style)), MAX_LOSERS, origin);
    let mut lines: Vec<_> = styles.iter().flat_map(in_full).collect();
    if used.is_empty() {
        return Ok(lines);
    }
    for variable in inspect::styles(reference, &used)? {
        match &variable.inherited {
            Some((_, setter)) if variable.declarations.is_empty() => {
                lines.push(format!("- {}", describe(setter, origin)));
            }
            _ => lines.extend(in_full(&variable)),
        }
    }
    Ok(lines)
}

pub fn summary(reference: &str, origin: &str) -> Result<Vec<String>> {
    let styles = inspect::styles(reference, &[])?;
    let mut needed = variables(&styles, false);
    needed.truncate(100);
    let mut unset = match needed.is_empty() {
        true => Vec::new(),
        false => inspect::styles(reference, &needed)?,
    };
    unset.retain(is_unset);
    let lacks_variable = |style: &Style| {
        let used = variables(std::slice::from_ref(style), false);
        unset.iter().any(|variable| used.contains(&variable.name))
    };
    let (mut conflicts, mut plain): (Vec<_>, Vec<_>) = styles.iter().partition(|style| {
        !rivals(style).is_empty() || style.animation.is_some() || lacks_variable(style)
    });
    // A rule that was written for this element and has no effect is the likeliest fault.
    conflicts.sort_by_key(|style| {
        let weight = |it: &&Declaration| match it.outcome {
            Outcome::Invalid => 4,
            Outcome::Condition => 1,
            _ if it.specificity.is_some_and(|(a, b, _)| a + b == 0) => 2,
            _ => 3,
        };
        Reverse(match lacks_variable(style) {
            true => 4,
            false => rivals(style).iter().map(weight).max().unwrap_or(0),
        })
    });
    let shown = conflicts.len().min(MAX_CONFLICTS);
    let mut lines = vec!["Styles:".to_owned()];
    for style in &conflicts[..shown] {
        lines.extend(explain(
            style,
            &rivals(style),
            MAX_LOSERS_IN_SUMMARY,
            origin,
        ));
    }
    for variable in unset.iter().take(MAX_VARIABLES) {
        lines.extend(explain(variable, &[], 0, origin));
    }
    let all_plain = plain.len();
    plain.retain(|it| !it.name.starts_with("--") && winner(it).is_some_and(|it| !is_reset(it)));
    plain.sort_by_key(|style| {
        Reverse(winner(style).map(|it| (it.origin == Origin::Inline, it.specificity)))
    });
    plain.truncate(MAX_PLAIN_STYLES);
    let rules = rules::by_rule(plain.iter().copied(), origin);
    lines.extend(rules.iter().map(|rule| format!("- {rule}")));
    if conflicts.len() > shown {
        let names: Vec<_> = conflicts[shown..]
            .iter()
            .take(20)
            .map(|it| value(&it.name))
            .collect();
        lines.push(format!("Rules also compete for {}.", names.join(", ")));
    }
    if all_plain > plain.len() {
        let more = all_plain - plain.len();
        lines.push(format!(
            "The page sets {more} more. Name a property in `styles` to see it."
        ));
    }
    if lines.len() == 1 {
        lines[0] += " the page sets none on it.";
    }
    Ok(lines)
}

/// The losers that would have made a difference.
fn rivals(style: &Style) -> Vec<&Declaration> {
    let is_same = |it: &Declaration| winner(style).is_some_and(|own| own.value == it.value);
    // Prefixes and feature queries are there for other browsers.
    let is_prefixed = |text: &str| {
        ["-moz-", "-ms-", "-o-", "-webkit-"]
            .iter()
            .any(|it| text.starts_with(it))
    };
    let is_foreign = |it: &Declaration| match it.outcome {
        Outcome::Invalid => is_prefixed(&it.name) || is_prefixed(&it.value),
        Outcome::Condition => it.condition.starts_with("@supports"),
        _ => false,
    };
    let is_rival = |it: &&Declaration| !is_same(it) && !is_reset(it) && !is_foreign(it);
    losers(style).filter(is_rival).collect()
}

fn is_reset(declaration: &Declaration) -> bool {
    declaration.selector == "*" || declaration.selector.starts_with("*,")
}

fn is_unset(style: &Style) -> bool {
    style.name.starts_with("--")
        && style.value.as_deref() == Some("")
        && winner(style).is_none()
        && style.inherited.is_none()
}

/// The custom properties that the winners use. Those with a fallback count only if `optional`.
fn variables(styles: &[Style], optional: bool) -> Vec<String> {
    let setters = (styles.iter()).filter_map(|it| winner(it));
    let mut names = Vec::new();
    for rest in setters.flat_map(|it| it.value.split("var(").skip(1)) {
        let Some(end) = rest.find([',', ')']) else {
            continue;
        };
        let name = rest[..end].trim().to_owned();
        let is_name = name.len() > 2 && name.starts_with("--") && !name.contains([' ', '[', '\\']);
        if is_name && (optional || rest[end..].starts_with(')')) && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

fn explain(style: &Style, losers: &[&Declaration], limit: usize, origin: &str) -> Vec<String> {
    let name = value(&style.name);
    if let ([only], Some("")) = (losers, style.value.as_deref())
        && only.outcome == Outcome::Invalid
    {
        return vec![format!(
            "- {name} is no property: {}",
            describe(only, origin)
        )];
    }
    let mut causes = Vec::new();
    causes.extend(
        style
            .animation
            .as_ref()
            .map(|it| format!("set now by {}", value(it))),
    );
    causes.extend(winner(style).map(|it| match it.origin {
        Origin::Browser => "from the browser's defaults".into(),
        _ => format!("from {}", describe(it, origin)),
    }));
    if let Some((ancestor, setter)) = &style.inherited {
        let (ancestor, setter) = (mention_briefly(ancestor), describe(setter, origin));
        causes.push(format!("inherited from {ancestor}: {setter}"));
    }
    if causes.is_empty() {
        causes.push("which no rule sets".into());
    }
    let mut lines = vec![match style.value.as_deref() {
        _ if is_unset(style) => format!("- {name} is not set"),
        None | Some("") => format!("- {name}: {}", causes.join(", ")),
        Some(computed) => format!("- {name}: {}, {}", value(computed), causes.join(", ")),
    }];
    for loser in losers.iter().take(limit) {
        let why = why_not(loser, winner(style));
        lines.push(format!("  - {}: {why}", describe(loser, origin)));
    }
    match losers.len().saturating_sub(limit) + style.omitted as usize {
        0 => {}
        more => lines.push(format!("  - and {more} more")),
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_spelled_as_in_css() {
        let given = ["fontSize, COLOR", "--Brand", "color", ""].map(String::from);
        assert_eq!(names(&given), ["font-size", "color", "--Brand"]);
    }
}
