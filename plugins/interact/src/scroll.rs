//! Scrolling with the wheel.

use tabwarden_sdk::input::{self, Offset, Scrolled};
use tabwarden_sdk::target::{self, Query, describe};
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Attributes, Error, Result, page_read};

/// How far a bare direction goes, in CSS pixels: most of a viewport.
const DEFAULT_DISTANCE: i32 = 500;

/// Further than any page is long.
const MAX_DISTANCE: i32 = 10_000_000;

/// Reads `down`, `up 200`, `bottom`, `-300` or `100,0`.
pub fn distance(value: &str) -> Result<Offset> {
    let lower = value.to_ascii_lowercase();
    let words: Vec<&str> = lower
        .split([' ', ',', ':'])
        .filter(|word| !word.is_empty())
        .collect();
    let pixels = |word: &str| {
        word.trim_end_matches("px")
            .parse::<f32>()
            .ok()
            .filter(|n| n.is_finite())
            .map(|n| (n as i32).clamp(-MAX_DISTANCE, MAX_DISTANCE))
    };
    let towards = |direction: &str, far: i32| match direction {
        "down" => Some((0, far)),
        "up" => Some((0, -far)),
        "right" => Some((far, 0)),
        "left" => Some((-far, 0)),
        _ => None,
    };
    let parsed = match words[..] {
        ["top" | "start"] => Some((0, -MAX_DISTANCE)),
        ["bottom" | "end"] => Some((0, MAX_DISTANCE)),
        [word] => towards(word, DEFAULT_DISTANCE).or(pixels(word).map(|y| (0, y))),
        [first, second] => {
            pixels(second).and_then(|far| towards(first, far).or(pixels(first).map(|x| (x, far))))
        }
        _ => None,
    };
    let (x, y) = parsed.ok_or_else(|| {
        let shown = quote(&clip(value, 40));
        Error::invalid(format!("scroll cannot read the `value` {shown}. Give up, down, left, right, top, bottom, pixels such as -300, or x,y."))
    })?;
    Ok(Offset {
        x: x.into(),
        y: y.into(),
    })
}

/// With no distance, a box or the page goes down by the default distance, and any other target comes into view.
pub fn scroll(target: Option<&Query>, by: Option<Offset>, deadline: Deadline) -> Result<String> {
    let (element, (by, scrolled)) = target::act_or_focus(target, deadline, |target| {
        let by = by.or_else(|| {
            target.is_none_or(scrolls).then_some(Offset {
                x: 0.0,
                y: DEFAULT_DISTANCE.into(),
            })
        });
        Ok((by, input::scroll(target, by)?))
    })?;
    let subject = element
        .as_ref()
        .map_or_else(|| "the page".to_owned(), describe);
    Ok(by.map_or_else(
        || format!("Scrolled {subject} into view."),
        |by| summary(&subject, by, &scrolled),
    ))
}

fn scrolls(target: &str) -> bool {
    page_read::read(Some(target), false).is_ok_and(|tree| {
        tree.nodes
            .first()
            .is_some_and(|root| root.has("scrollable"))
    })
}

fn summary(subject: &str, asked: Offset, scrolled: &Scrolled) -> String {
    let is_sideways = asked.x.abs() > asked.y.abs();
    let along = |offset: Offset| if is_sideways { offset.x } else { offset.y }.round() as i64;
    let (moved, position, end) = (
        along(scrolled.moved),
        along(scrolled.position),
        along(scrolled.end),
    );
    let direction = match (is_sideways, moved < 0) {
        (true, true) => "left",
        (true, false) => "right",
        (false, true) => "up",
        (false, false) => "down",
    };
    match moved {
        0 => format!(
            "Turned the wheel over {subject}, but nothing scrolled: it is at {position} of {end} px."
        ),
        _ => format!(
            "Scrolled {subject} {direction} {} px, to {position} of {end}.",
            moved.abs()
        ),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn parsed(value: &str) -> Option<(f64, f64)> {
        distance(value).ok().map(|offset| (offset.x, offset.y))
    }

    #[test]
    fn a_distance_is_a_word_a_number_or_both() {
        assert_eq!(parsed("Down"), Some((0.0, 500.0)));
        assert_eq!(parsed("left 20px"), Some((-20.0, 0.0)));
        assert_eq!(parsed("-300"), Some((0.0, -300.0)));
        assert_eq!(parsed("100, 5"), Some((100.0, 5.0)));
        assert_eq!(parsed("NaN"), None);
        assert_eq!(parsed("sideways"), None);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_distance_that_is_read_is_bounded(value in "(up |left )?[-0-9e., ]{0,14}") {
            prop_assert!(parsed(&value).is_none_or(|(x, y)| x.abs().max(y.abs()) <= MAX_DISTANCE.into()));
        }
    }
}
