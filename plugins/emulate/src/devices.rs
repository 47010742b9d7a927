//! The devices, by Playwright's names.

use tabwarden_sdk::emulate::Device;
use tabwarden_sdk::text::{clip, quote};
use tabwarden_sdk::{Error, Result};

const TABLE: &str = include_str!("devices.tsv");
const MAX_SUGGESTIONS: usize = 4;
const MIN_LIKENESS: f64 = 0.55;
const EXAMPLES: &str = "iPhone 15, Pixel 7, iPad Mini or Desktop Chrome";

pub fn find(name: &str) -> Result<Device> {
    let (name, all) = (clip(name, 60), all());
    let wanted = key(&name);
    if let Some(device) = all.iter().find(|device| key(&device.name) == wanted) {
        return Ok(device.clone());
    }
    let advice = match similar(&wanted, &all).join(", ") {
        names if names.is_empty() => format!("Use one of Playwright's names, such as {EXAMPLES}."),
        names => format!("Did you mean {names}?"),
    };
    Err(Error::invalid(format!(
        "There is no device {}. {advice} Nothing was changed.",
        quote(&name)
    )))
}

/// Letter case, spaces and brackets tell no two devices apart.
fn key(name: &str) -> String {
    let kept = name.chars().filter(|c| c.is_alphanumeric() || *c == '+');
    kept.flat_map(char::to_lowercase).collect()
}

fn similar<'a>(wanted: &str, all: &'a [Device]) -> Vec<&'a str> {
    let likeness = |device: &Device| {
        let key = key(&device.name);
        let is_part = wanted.len() > 2 && (key.contains(wanted) || wanted.contains(&key));
        match key.starts_with(wanted) && is_part {
            true => 2.0,
            false => strsim::normalized_levenshtein(wanted, &key) + if is_part { 0.5 } else { 0.0 },
        }
    };
    // The table has a family's newer devices last, and those win a tie.
    let mut near: Vec<_> = (all.iter().rev())
        .filter(|device| device.name.ends_with(" landscape") == wanted.contains("land"))
        .map(|device| (likeness(device), &*device.name))
        .filter(|(likeness, _)| *likeness >= MIN_LIKENESS)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.iter().take(MAX_SUGGESTIONS).map(|it| it.1).collect()
}

fn all() -> Vec<Device> {
    let mut devices: Vec<Device> = Vec::new();
    for row in TABLE.lines().filter(|row| !row.starts_with('#')) {
        let above = devices.last().map_or("", |device| &device.user_agent);
        devices.extend(parse(row, above));
    }
    devices
}

fn parse(row: &str, user_agent_above: &str) -> Option<Device> {
    let size = |cell: &str| {
        let (width, height) = cell.split_once('x')?;
        Some((width.parse().ok()?, height.parse().ok()?))
    };
    let mut cells = row.split('\t');
    let name = cells.next()?.to_owned();
    let ((width, height), (screen_width, screen_height)) =
        (size(cells.next()?)?, size(cells.next()?)?);
    let (pixel_ratio, traits) = (cells.next()?.parse().ok()?, cells.next()?);
    Some(Device {
        name,
        width,
        height,
        screen_width,
        screen_height,
        pixel_ratio,
        mobile: traits.contains("mobile"),
        touch: traits.contains("touch"),
        user_agent: cells.next().unwrap_or(user_agent_above).to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_row_is_a_device_with_a_name_of_its_own() {
        let keys: HashSet<_> = all().iter().map(|device| key(&device.name)).collect();
        let rows = TABLE.lines().filter(|row| !row.starts_with('#'));
        assert_eq!(keys.len(), rows.count());
    }

    #[test]
    fn a_device_on_its_side_keeps_its_user_agent() {
        let (upright, turned) = (find("PIXEL 7").unwrap(), find("pixel-7 Landscape").unwrap());
        assert!(turned.width > turned.height && upright.user_agent.contains("Pixel 7"));
        assert_eq!(turned.user_agent, upright.user_agent);
    }

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_is_not() {
        let all = all();
        assert_eq!(similar(&key("iPhnoe 15"), &all)[0], "iPhone 15");
        assert_eq!(similar(&key("Samsung Galaxy S24"), &all)[0], "Galaxy S24");
        assert!(similar(&key("toaster"), &all).is_empty());
    }
}
