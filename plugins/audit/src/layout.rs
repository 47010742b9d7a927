//! The layout audit: what overflows the viewport, is cut or overlaps.

use serde::Deserialize;
use tabwarden_sdk::pinned::Script;
use tabwarden_sdk::{Result, script};

use crate::documents::{self, Audited, Document};
use crate::naming::Mention;
use crate::report::Report;
use crate::rules;

const SCRIPT: Script = Script {
    timeout_ms: 20_000,
    ..Script::new(script!("bundles/layout.js"))
};
const OVERFLOWS: &str = "Overflow";
const CUTS: &str = "Cut text";
const OVERLAPS: &str = "Overlap";
/// A page that scrolls sideways is worse than any fault in one place.
const OVERFLOW_WEIGHT: f64 = 1e6;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Found {
    width: f64,
    is_shrunk: bool,
    is_partial: bool,
    overflows: Worst<Overflow>,
    cuts: Worst<Cut>,
    overlaps: Worst<Overlap>,
}

#[derive(Deserialize)]
struct Worst<T> {
    count: usize,
    worst: Vec<T>,
}

#[derive(Deserialize)]
struct Overflow {
    at: Mention,
    /// What scrolls, if the page does not.
    pane: Option<Mention>,
    px: f64,
    width: f64,
    rule: Option<Declaration>,
}

#[derive(Deserialize)]
struct Cut {
    at: Mention,
    /// None for the viewport.
    by: Option<Mention>,
    axis: String,
    px: f64,
    rule: Option<Declaration>,
}

#[derive(Deserialize)]
struct Overlap {
    kind: OverlapKind,
    upper: Mention,
    lower: Mention,
    px: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum OverlapKind {
    Text,
    Covers,
    Controls,
}

#[derive(Deserialize)]
struct Declaration {
    element: Option<String>,
    property: String,
    value: String,
}

pub fn audit() -> Result<Report> {
    let Audited { documents, notes } = documents::audit::<Found>(SCRIPT)?;
    let mut report = Report::new(notes);
    let width = documents[0].found.width;
    if documents[0].found.is_shrunk {
        let line = format!(
            "it is laid out {width:.0} px wide and shrunk. It needs <meta name=\"viewport\" content=\"width=device-width\">"
        );
        report.add("Page not made for phones", f64::MAX, line);
    }
    for document in &documents {
        add_findings(&mut report, document);
    }
    report.headline = match report.is_clean() {
        true => format!("Layout at {width:.0} px: nothing overflows, overlaps or is cut."),
        false => format!("Layout at {width:.0} px:"),
    };
    Ok(report)
}

fn add_findings(report: &mut Report, document: &Document<Found>) {
    let (found, names, suffix) = (&document.found, &document.names, document.suffix());
    for it in &found.overflows.worst {
        let edge = (it.pane.as_ref()).map_or("the viewport".into(), |pane| names.of(pane));
        let (name, rule) = (names.of(&it.at), rule(it.rule.as_ref()));
        let line = format!(
            "{name}{suffix} is {:.0} px wide and ends {:.0} px past {edge}{rule}",
            it.width, it.px
        );
        report.add(OVERFLOWS, OVERFLOW_WEIGHT + it.px, line);
    }
    for it in &found.cuts.worst {
        let by = match &it.by {
            Some(by) if by.element == it.at.element => String::new(),
            Some(by) => format!(" to {}", names.of(by)),
            None => " to the viewport".into(),
        };
        let size = if it.axis == "x" { "width" } else { "height" };
        let (name, rule) = (names.of(&it.at), rule(it.rule.as_ref()));
        let line = format!("{name}{suffix} loses {:.0} px of {size}{by}{rule}", it.px);
        report.add(CUTS, it.px, line);
    }
    for it in &found.overlaps.worst {
        let verb = match it.kind {
            OverlapKind::Text => "is drawn over the text of",
            OverlapKind::Covers => "hides text of",
            OverlapKind::Controls => "lies on",
        };
        let (upper, lower) = (names.of(&it.upper), names.of(&it.lower));
        report.add(OVERLAPS, it.px, format!("{upper} {verb} {lower}{suffix}"));
    }
    report.add_unlisted(OVERFLOWS, found.overflows.unlisted());
    report.add_unlisted(CUTS, found.cuts.unlisted());
    report.add_unlisted(OVERLAPS, found.overlaps.unlisted());
    if found.is_partial {
        (report.notes).push(format!(
            "Only the first 30,000 elements were measured{suffix}."
        ));
    }
}

impl<T> Worst<T> {
    fn unlisted(&self) -> usize {
        self.count.saturating_sub(self.worst.len())
    }
}

fn rule(declaration: Option<&Declaration>) -> String {
    let Some(it) = declaration else {
        return String::new();
    };
    let winning = (it.element.as_ref()).and_then(|element| rules::winning(element, &it.property));
    let computed = || rules::setting(&it.property, &it.value);
    format!(": {}", winning.unwrap_or_else(computed))
}
