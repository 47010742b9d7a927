//! The limits of each setting.

use crate::error::{Error, Result};
use crate::page::emulator::{Device, Network, Settings};

const MAX_SIDE: u32 = 16_384;
const MAX_NAME_CHARS: usize = 60;
const MAX_USER_AGENT_CHARS: usize = 400;
const MAX_CPU_RATE: f64 = 20.0;
const MAX_LATENCY_MS: u32 = 20_000;
const MIN_BYTES_A_SECOND: u32 = 1000;

/// Checks all but whether the browser knows the locale and the time zone.
pub fn check(settings: &Settings) -> Result<()> {
    settings.device.iter().try_for_each(check_device)?;
    check_sides([settings.width, settings.height].into_iter().flatten())?;
    for (what, name) in [
        ("A locale", &settings.locale),
        ("A time zone", &settings.timezone),
    ] {
        (name.iter()).try_for_each(|name| check_text(what, name, MAX_NAME_CHARS))?;
    }
    require(
        (settings.place).is_none_or(|it| it.latitude.abs() <= 90.0 && it.longitude.abs() <= 180.0),
        "A latitude is from -90 to 90, and a longitude from -180 to 180. The latitude comes first",
    )?;
    require(
        (settings.cpu).is_none_or(|rate| (1.0..=MAX_CPU_RATE).contains(&rate)),
        &format!("The CPU can be from 1 to {MAX_CPU_RATE} times slower"),
    )?;
    let Some(Network::Throttled(throttle)) = &settings.network else {
        return Ok(());
    };
    check_text("A network's name", &throttle.name, MAX_NAME_CHARS)?;
    require(
        throttle.latency_ms <= MAX_LATENCY_MS
            && throttle.download.min(throttle.upload) >= MIN_BYTES_A_SECOND,
        &format!(
            "A network has a latency of at most {MAX_LATENCY_MS} ms, and carries at least {MIN_BYTES_A_SECOND} bytes a second"
        ),
    )
}

fn check_device(device: &Device) -> Result<()> {
    check_text("A device's name", &device.name, MAX_NAME_CHARS)?;
    check_text("A user agent", &device.user_agent, MAX_USER_AGENT_CHARS)?;
    let sizes = [device.viewport, device.screen];
    check_sides(sizes.into_iter().flat_map(|it| [it.width, it.height]))?;
    require(
        (0.25..=8.0).contains(&device.pixel_ratio),
        "A pixel ratio is from 0.25 to 8",
    )
}

fn check_sides(mut sides: impl Iterator<Item = u32>) -> Result<()> {
    require(
        sides.all(|side| (50..=MAX_SIDE).contains(&side)),
        &format!("A width and a height are each from 50 to {MAX_SIDE} pixels"),
    )
}

/// Such a text goes into a header and into a line of each result.
fn check_text(what: &str, text: &str, max: usize) -> Result<()> {
    let is_printable = text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    require(
        is_printable && !text.trim().is_empty() && text.len() <= max,
        &format!("{what} is one line of 1 to {max} ASCII characters"),
    )
}

fn require(holds: bool, rule: &str) -> Result<()> {
    match holds {
        true => Ok(()),
        false => Err(Error::Invalid(format!("{rule}. Nothing was changed."))),
    }
}
