//! Choosing options and files.

mod lookup;
mod widget;

use tabwarden_sdk::input;
use tabwarden_sdk::page_read::{self, Choice};
use tabwarden_sdk::target::{self, Query, describe};
use tabwarden_sdk::text::{clip, count, fold, quote};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Attributes, Error, Result, files};

use crate::toggle::why_unverified;

/// How many labels a message lists.
const MAX_LISTED: usize = 20;

pub fn select(target: &Query, wanted: &[String], deadline: Deadline) -> Result<String> {
    let advice = "Give the label or the value of an option that can be chosen.";
    let mut custom = None;
    let (element, labels) = target::act_with_advice(target, deadline, Some(advice), |element| {
        custom = widget::find(element)?;
        if custom.is_some() {
            return Ok(Vec::new());
        }
        let choices = page_read::choices(&element.ref_)?;
        let mut indexes = wanted
            .iter()
            .map(|wanted| index_of(&choices, wanted))
            .collect::<Result<Vec<_>>>()?;
        indexes.sort_unstable();
        indexes.dedup();
        if indexes.len() != 1 && element.tag == "select" && !element.has("multiple") {
            return Err(Error::invalid(format!(
                "{} takes exactly one option.",
                describe(element)
            )));
        }
        input::select(&element.ref_, &indexes)?;
        Ok(indexes
            .iter()
            .map(|&at| choices[at as usize].label.clone())
            .collect::<Vec<_>>())
    })?;
    if let Some(custom) = custom {
        return widget::select(&custom, wanted, deadline);
    }
    let done = format!("Selected {} in {}", list(&labels), describe(&element));
    let now: Vec<String> = match page_read::choices(&element.ref_) {
        Ok(choices) => choices
            .into_iter()
            .filter(|choice| choice.selected)
            .map(|choice| choice.label)
            .collect(),
        Err(error) => {
            return Ok(format!(
                "{done}, but could not verify it: {}.",
                why_unverified(&error.into())
            ));
        }
    };
    if now != labels {
        return Err(Error::failed(format!(
            "{done}, but the page changed that: it now has {} selected.",
            list(&now)
        )));
    }
    Ok(done + ".")
}

/// A label beats a value, and both beat a label in another letter case.
fn index_of(choices: &[Choice], wanted: &str) -> Result<u32> {
    let folded = fold(wanted);
    let tests: [&dyn Fn(&Choice) -> bool; 3] = [
        &|choice| choice.label == wanted,
        &|choice| choice.value == wanted,
        &|choice| fold(&choice.label) == folded,
    ];
    let shown = quote(&clip(wanted, 80));
    for test in tests {
        match (0..)
            .zip(choices)
            .filter(|(_, choice)| test(choice))
            .min_by_key(|(_, choice)| choice.disabled)
        {
            Some((_, choice)) if choice.disabled => {
                return Err(Error::not_ready(format!("its option {shown} is disabled")));
            }
            Some((at, _)) => return Ok(at),
            None => {}
        }
    }
    let labels = choices.iter().map(|choice| choice.label.clone());
    Err(no_option(wanted, labels.collect()))
}

/// Lists the likeliest labels first.
fn no_option(wanted: &str, mut labels: Vec<String>) -> Error {
    let (shown, folded) = (quote(&clip(wanted, 80)), fold(wanted));
    if labels.is_empty() {
        return Error::not_ready(format!("it has no option {shown}, and shows no other"));
    }
    labels.sort_by_cached_key(|label| !fold(label).contains(&folded));
    Error::not_ready(format!("it has no option {shown}, only {}", list(&labels)))
}

pub fn upload(target: &Query, paths: &[String], deadline: Deadline) -> Result<String> {
    let (element, given) = target::act(target, deadline, |element| {
        Ok(files::give(&element.ref_, paths)?)
    })?;
    let mut done = format!(
        "Uploaded {} to {}{}: {}.",
        count(given.files.len(), "file"),
        describe(&element),
        if given.dropped { " by a drop" } else { "" },
        list(&given.files)
    );
    if given.left_out > 0 {
        done += &format!(
            " Left out {}: hidden, protected, or not a file inside the allowed folders.",
            count(given.left_out as usize, "item")
        );
    }
    if !given.checked {
        done += " The page moved on before that could be checked.";
    }
    Ok(done)
}

fn list(labels: &[String]) -> String {
    let shown: Vec<String> = labels
        .iter()
        .take(MAX_LISTED)
        .map(|label| quote(&clip(label, 60)))
        .collect();
    match labels.len() {
        0 => "nothing".to_owned(),
        all if all > MAX_LISTED => format!("{} and {} more", shown.join(", "), all - MAX_LISTED),
        _ => shown.join(", "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choices(pairs: &[(&str, &str)]) -> Vec<Choice> {
        pairs
            .iter()
            .map(|&(label, value)| Choice {
                label: label.into(),
                value: value.into(),
                selected: false,
                disabled: false,
            })
            .collect()
    }

    #[test]
    fn a_label_beats_another_options_value() {
        let options = choices(&[("1", "2"), ("2", "3"), ("Blue  Sky", "b")]);
        assert_eq!(index_of(&options, "2"), Ok(1));
        assert_eq!(index_of(&options, "3"), Ok(1));
        assert_eq!(index_of(&options, "blue sky"), Ok(2));
    }

    #[test]
    fn a_missing_option_lists_the_likeliest_first() {
        let error = index_of(&choices(&[("Red", "r"), ("Dark blue", "b")]), "blue").unwrap_err();
        assert_eq!(
            error.message,
            r#"it has no option "blue", only "Dark blue", "Red""#
        );
    }
}
