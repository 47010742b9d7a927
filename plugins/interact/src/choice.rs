//! Choosing options and files.

use tabwarden_sdk::input;
use tabwarden_sdk::page_read::{self, Choice};
use tabwarden_sdk::target::{self, Query, Target, describe};
use tabwarden_sdk::text::{clip, count, quote};
use tabwarden_sdk::types::{Element, ErrorKind};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Attributes, Error, Result, files};

use crate::pointer::{self, plain_click};
use crate::toggle::why_unverified;

/// How many labels a message lists.
const MAX_LISTED: usize = 20;

pub fn select(target: &Query, wanted: &[String], deadline: Deadline) -> Result<String> {
    let advice = "Give the label or the value of an option that can be chosen.";
    let (element, labels) = target::act_with_advice(target, deadline, Some(advice), |element| {
        if element.tag != "select" && matches!(element.role.as_str(), "combobox" | "listbox") {
            return Ok(None);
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
        Ok(Some(
            indexes
                .iter()
                .map(|&at| choices[at as usize].label.clone())
                .collect::<Vec<_>>(),
        ))
    })?;
    let Some(labels) = labels else {
        return select_in_widget(&element, wanted, deadline);
    };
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
    let fold = |text: &str| {
        text.split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase()
    };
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
    let (mut labels, others): (Vec<_>, Vec<_>) = choices
        .iter()
        .map(|choice| choice.label.clone())
        .partition(|label| fold(label).contains(&folded));
    labels.extend(others);
    Err(Error::not_ready(format!(
        "it has no option {shown}, only {}",
        list(&labels)
    )))
}

/// Operates a list that the page draws itself, as a person would: open it, then click the option.
fn select_in_widget(widget: &Element, wanted: &[String], deadline: Deadline) -> Result<String> {
    let name = describe(widget);
    let [wanted] = wanted else {
        return Err(Error::invalid(format!(
            "{name} is not a select element, so select takes one option at a time."
        )));
    };
    let itself = format!("ref={}", widget.ref_);
    let must_open = widget.role == "combobox" && widget.attribute("expanded") != Some("true");
    if must_open {
        pointer::act(&Query::selector(&itself)?, deadline, plain_click)?;
    }
    let within = (widget.role == "listbox").then_some(itself);
    let option = Target {
        role: Some("option".into()),
        name: Some(wanted.clone()),
        within,
        ..Target::default()
    }
    .required("select")?;
    let (option, ()) =
        pointer::act(&option, deadline, plain_click).map_err(|error| match error.kind {
            ErrorKind::Denied => error,
            _ if must_open => Error::failed(format!(
                "Clicked {name} to open it, but chose nothing. {error}"
            )),
            _ => error,
        })?;
    let now = page_read::inspect(&widget.ref_)
        .ok()
        .filter(|now| now.role == "combobox");
    let shown = now.map(|now| {
        format!(
            ", which now shows {}",
            quote(&clip(&now.value.unwrap_or(now.text), 120))
        )
    });
    Ok(format!(
        "Clicked {} of {name}{}.",
        describe(&option),
        shown.unwrap_or_default()
    ))
}

pub fn upload(target: &Query, paths: &[String], deadline: Deadline) -> Result<String> {
    let (element, ()) = target::act(target, deadline, |element| {
        Ok(files::upload(&element.ref_, paths)?)
    })?;
    let names: Vec<String> = paths
        .iter()
        .map(|path| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned())
        .collect();
    Ok(format!(
        "Uploaded {} to {}: {}.",
        count(paths.len(), "file"),
        describe(&element),
        list(&names)
    ))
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
