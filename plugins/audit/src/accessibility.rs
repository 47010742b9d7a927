//! The accessibility audit, by axe-core's rules.

use serde::Deserialize;
use tabwarden_sdk::pinned::Script;
use tabwarden_sdk::text::{clip, count, plain};
use tabwarden_sdk::{Result, script};

use crate::documents::{self, Audited};
use crate::naming::Mention;
use crate::report::Report;

const SCRIPT: Script = Script {
    libraries: &[script!("vendor/axe-core/axe.min.js")],
    timeout_ms: 40_000,
    ..Script::new(script!("bundles/accessibility.js"))
};
const IMPACTS: [&str; 4] = ["minor", "moderate", "serious", "critical"];
const MAX_DETAIL_CHARS: usize = 120;

#[derive(Deserialize)]
struct Found {
    rules: Vec<Rule>,
    /// Texts whose background axe could not tell.
    unjudged: usize,
}

#[derive(Deserialize)]
struct Rule {
    id: String,
    impact: String,
    help: String,
    count: usize,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    at: Mention,
    contrast: Option<Contrast>,
    detail: String,
    /// How many elements it stands for.
    count: usize,
}

#[derive(Deserialize)]
struct Contrast {
    ratio: f64,
    needed: f64,
    text: String,
    background: String,
}

pub fn audit() -> Result<Report> {
    let Audited { documents, notes } = documents::audit::<Found>(SCRIPT)?;
    let mut report = Report::new(notes);
    let mut total = 0;
    for document in &documents {
        for rule in &document.found.rules {
            // The figures say the rest.
            let has_ratios = rule.nodes.iter().any(|node| node.contrast.is_some());
            let help = if has_ratios {
                "Low contrast"
            } else {
                &rule.help
            };
            let title = plain(&format!("{help} ({}, {})", rule.id, rule.impact));
            let impact = IMPACTS.iter().position(|it| *it == rule.impact);
            for node in &rule.nodes {
                let faintness = (node.contrast.as_ref()).map_or(0.0, |it| 0.9 / it.ratio);
                let (name, suffix) = (document.names.of(&node.at), document.suffix());
                let line = format!("{name}{suffix}{}", detail(node));
                report.add(&title, impact.unwrap_or(0) as f64 + faintness, line);
            }
            let listed = rule.nodes.iter().map(|node| node.count).sum();
            report.add_unlisted(&title, rule.count.saturating_sub(listed));
            total += rule.count;
        }
    }
    report.headline = match total {
        0 => "Accessibility: axe-core finds no faults.".into(),
        _ => format!("Accessibility: {}.", count(total, "fault")),
    };
    let unjudged: usize = documents.iter().map(|it| it.found.unjudged).sum();
    if unjudged > 0 {
        report.headline += &format!(
            " The contrast of {} could not be measured, as on a picture.",
            count(unjudged, "text")
        );
    }
    Ok(report)
}

fn detail(node: &Node) -> String {
    let Some(contrast) = &node.contrast else {
        return match node.detail.is_empty() {
            true => String::new(),
            false => format!(": {}", plain(&clip(&node.detail, MAX_DETAIL_CHARS))),
        };
    };
    let alike = match node.count {
        1 => String::new(),
        all => format!(" and {} more in these colours", all - 1),
    };
    format!(
        "{alike}: {}:1, {} on {}, needs {}:1",
        contrast.ratio,
        plain(&contrast.text),
        plain(&contrast.background),
        contrast.needed
    )
}
