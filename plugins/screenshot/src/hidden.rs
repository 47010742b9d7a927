//! Saying what a picture leaves out because the page does not show it.

use tabwarden_sdk::capture::{Pane, Region};
use tabwarden_sdk::text::{clip, plain};

use crate::fit::pixels;

const MAX_LISTED: usize = 3;

/// Whether a box has lost more than rounding to the boxes around it.
pub fn is_cut_off(whole: Region, visible: Region) -> bool {
    visible.width + 2.0 < whole.width || visible.height + 2.0 < whole.height
}

pub fn cut_off(whole: Region, visible: Region) -> String {
    let shown = Region {
        x: visible.x - whole.x,
        y: visible.y - whole.y,
        ..visible
    };
    format!(
        "\nThis is not all of it: a box around it cuts it off, and shows {}. Scroll with browser_interact for the rest.",
        ranges(shown, whole.width, whole.height)
    )
}

pub fn panes(panes: &[Pane]) -> String {
    if panes.is_empty() {
        return String::new();
    }
    let describe = |pane: &Pane| {
        format!(
            "{} [ref={}] holds more, and shows {}",
            plain(&clip(&pane.tag, 30)),
            pane.ref_,
            ranges(pane.shown, pane.content_width, pane.content_height)
        )
    };
    let mut parts: Vec<_> = panes.iter().take(MAX_LISTED).map(describe).collect();
    if panes.len() > MAX_LISTED {
        parts.push("so do smaller panes".into());
    }
    format!(
        "\nThis is not all of it: {}. Scroll that ref with browser_interact for the rest.",
        parts.join("; ")
    )
}

fn ranges(shown: Region, width: f64, height: f64) -> String {
    let sides = [
        ("y", shown.y, shown.height, height),
        ("x", shown.x, shown.width, width),
    ];
    let partial = sides
        .into_iter()
        .filter(|&(_, _, length, whole)| length + 2.0 < whole);
    let words = partial.map(|(axis, start, length, whole)| {
        format!(
            "{axis} {} to {} of its {} px",
            pixels(start),
            pixels(start + length),
            pixels(whole)
        )
    });
    words.collect::<Vec<_>>().join(" and ")
}
