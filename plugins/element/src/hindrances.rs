//! Why an element is hidden, clipped or covered, with the rules that do it.

use tabwarden_sdk::Result;
use tabwarden_sdk::inspect::{self, Details, Hindrance, Origin, Style};
use tabwarden_sdk::text::plain;

use crate::rules::{by_rule, value, winner};
use crate::words::{mention, mention_briefly, number};

const MAX_EXPLAINED: usize = 5;
/// Values that move, cut and lift nothing.
const NEUTRAL: [&str; 6] = ["auto", "none", "normal", "static", "0px", "visible"];

pub fn explain(details: &Details) -> Result<Vec<String>> {
    let all = &details.hindrances;
    let mut lines = Vec::new();
    for hindrance in all.iter().take(MAX_EXPLAINED) {
        let (headline, rules) = (headline(hindrance, details), causes(hindrance, details)?);
        lines.push(match rules.is_empty() {
            true => headline + ".",
            false => format!("{headline}: {}", rules.join("; ")),
        });
    }
    if all.len() > MAX_EXPLAINED {
        lines.push(format!(
            "There are {} more causes.",
            all.len() - MAX_EXPLAINED
        ));
    }
    Ok(lines)
}

fn headline(hindrance: &Hindrance, details: &Details) -> String {
    let other = (hindrance.by.as_ref()).filter(|node| node.ref_ != details.node.ref_);
    let name = other.map(mention_briefly);
    let by = |words: &str| (name.as_ref()).map_or(String::new(), |it| format!("{words} {it}"));
    let share = match (hindrance.amount * 100.0).round() {
        _ if hindrance.amount > 0.999 => String::new(),
        percent => format!(" ({}% of it)", percent.clamp(1.0, 99.0)),
    };
    let (pixels, cover) = (
        number(hindrance.amount),
        other.map(mention).unwrap_or_default(),
    );
    match hindrance.kind.as_str() {
        "hidden" => format!("Hidden{}", by(" by its ancestor")),
        "collapsed" => format!("Hidden{}, which is closed", by(" in")),
        "unslotted" => format!("Hidden: the shadow root{} has no slot for it", by(" of")),
        "unrendered" => format!("Hidden: the browser does not draw it{}", by(" inside")),
        "empty" => format!("Hidden: the box{} has no area", by(" of")),
        "unseen" => "Drawn, but too faint or too small to see".into(),
        "clipped" if hindrance.by.is_none() => format!("Clipped{share} by the edge of the page"),
        "clipped" => format!("Clipped{share}{}", by(" by")),
        "scrolled" => format!("Scrolled out of view{share}{}", by(" in")),
        "cuts-content" => format!("Clips {pixels} px of its own content"),
        "off-page" => format!(
            "Hidden off the page, where no scrolling reaches{}",
            by(", with")
        ),
        "past-edge" => format!(
            "Overflows the side of the viewport by {pixels} px{}",
            by(", with")
        ),
        "out-of-view" => "Outside the viewport until it is scrolled to".into(),
        "covered" => format!("Covered{share} by {cover}"),
        "overlaid" => format!("Covered{share} by the transparent {cover}"),
        "inert" => format!("Takes no input, since it is inert{}", by(" with")),
        "behind-modal" => format!("Covered by the modal {cover}, so it takes no input"),
        "no-pointer" => format!("Takes no clicks{}", by(", because of")),
        kind => format!("Hindered ({}){}", plain(kind), by(" by")),
    }
}

fn causes(hindrance: &Hindrance, details: &Details) -> Result<Vec<String>> {
    let Some(node) = (hindrance.by.as_ref()).filter(|_| !hindrance.properties.is_empty()) else {
        return Ok(Vec::new());
    };
    let mut styles = inspect::styles(&node.ref_, &hindrance.properties)?;
    // For these kinds the properties are causes, and for the others only suspects.
    let is_certain = matches!(hindrance.kind.as_str(), "hidden" | "no-pointer");
    let is_cause = |style: &Style| {
        let is_neutral = NEUTRAL.contains(&style.value.as_deref().unwrap_or_default());
        let is_size = style.name.ends_with("width") || style.name.ends_with("height");
        let is_authored = winner(style).is_some_and(|it| it.origin != Origin::Browser);
        is_authored
            && (!is_neutral
                || is_size && style.value.as_deref() == Some("0px")
                || style.name.starts_with("overflow"))
    };
    styles.retain(|style| is_certain || is_cause(style));
    let (animated, still): (Vec<_>, Vec<_>) = styles.iter().partition(|it| it.animation.is_some());
    let mut causes = by_rule(still, &details.origin);
    for style in animated {
        let [name, now, by] = [
            Some(&style.name),
            style.value.as_ref(),
            style.animation.as_ref(),
        ]
        .map(|text| value(text.map_or("", String::as_str)));
        causes.push(format!("{name}: {now}, set now by {by}"));
    }
    if causes.is_empty() && is_certain {
        causes.extend(hindrance.properties.iter().map(|name| value(name)));
    }
    Ok(causes)
}
