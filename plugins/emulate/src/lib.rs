//! The tool that emulates devices, places and slow networks.

mod devices;
mod place;
mod report;

use tabwarden_sdk::emulate::{self, ColorScheme, Network, Settings, Throttle};
use tabwarden_sdk::{Result, args, tool};

#[args]
enum Preset {
    Offline,
    #[serde(rename = "slow-3g")]
    Slow3g,
    #[serde(rename = "slow-4g")]
    Slow4g,
    #[serde(rename = "fast-4g")]
    Fast4g,
    Online,
}

#[args]
enum Scheme {
    Light,
    Dark,
}

#[args(omit_empty)]
struct Arguments {
    /// Playwright's name, e.g. iPhone 15
    device: Option<String>,
    width: Option<u32>,
    height: Option<u32>,
    locale: Option<String>,
    timezone: Option<String>,
    /// lat,long
    geolocation: Option<String>,
    permissions: Option<Vec<String>>,
    network: Option<Preset>,
    /// Times slower
    cpu: Option<f64>,
    color_scheme: Option<Scheme>,
    reduced_motion: Option<bool>,
    reset: Option<bool>,
}

/// Emulate a device, place or slow network in all tabs. Calls add up; no arguments shows what is on.
#[tool(needs = [Emulate], positional = ["device"])]
fn browser_emulate(args: Arguments) -> Result<String> {
    let reset = args.reset.unwrap_or(false);
    let mut change = settings(args)?;
    // Strict function calling sends false for a switch that it does not use.
    if change.reduced_motion == Some(false) && emulate::current()?.reduced_motion != Some(true) {
        change.reduced_motion = None;
    }
    if !reset && report::lines(&change).is_empty() {
        return Ok(report::listing(&emulate::current()?));
    }
    Ok(report::confirmation(
        &change,
        &emulate::change(&change, reset)?,
    ))
}

fn settings(args: Arguments) -> Result<Settings> {
    Ok(Settings {
        device: args.device.as_deref().map(devices::find).transpose()?,
        width: args.width,
        height: args.height,
        locale: args.locale,
        timezone: args.timezone,
        place: args.geolocation.as_deref().map(place::parse).transpose()?,
        permissions: args.permissions.unwrap_or_default(),
        network: args.network.map(network),
        cpu: args.cpu,
        color_scheme: args.color_scheme.map(|scheme| match scheme {
            Scheme::Light => ColorScheme::Light,
            Scheme::Dark => ColorScheme::Dark,
        }),
        reduced_motion: args.reduced_motion,
    })
}

/// The figures are those of Chrome DevTools' presets.
fn network(preset: Preset) -> Network {
    let (name, latency_ms, download, upload) = match preset {
        Preset::Online => return Network::Online,
        Preset::Offline => return Network::Offline,
        Preset::Slow3g => ("slow-3g", 2000, 50_000, 50_000),
        Preset::Slow4g => ("slow-4g", 563, 180_000, 84_375),
        Preset::Fast4g => ("fast-4g", 165, 1_012_500, 168_750),
    };
    Network::Throttled(Throttle {
        name: name.into(),
        latency_ms,
        download,
        upload,
    })
}

tabwarden_sdk::export!(browser_emulate);
