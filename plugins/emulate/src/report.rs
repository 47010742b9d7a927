//! The settings in words.

use tabwarden_sdk::emulate::{Changed, ColorScheme, Device, Network, Settings};

const NOTHING: &str = "Nothing is emulated.";

pub fn listing(settings: &Settings) -> String {
    match lines(settings).join("\n") {
        listing if listing.is_empty() => NOTHING.into(),
        listing => listing,
    }
}

/// The host's closing line names the settings, so this adds only what a name does not say.
pub fn confirmation(change: &Settings, changed: &Changed) -> String {
    let now = &changed.settings;
    let done = match &change.device {
        _ if lines(now).is_empty() => NOTHING.into(),
        Some(device) => format!("Set: {}.", metrics(device, now)),
        None => "Set.".into(),
    };
    match changed.needs_reload {
        true => done + " Reload the page for full effect.",
        false => done,
    }
}

/// A line for each setting that is there.
pub fn lines(settings: &Settings) -> Vec<String> {
    let Settings {
        device,
        width,
        height,
        permissions,
        ..
    } = settings;
    let size = match (width, height) {
        _ if device.is_some() => None,
        (Some(width), Some(height)) => Some(format!("{width}x{height}")),
        (Some(width), None) => Some(format!("{width} wide")),
        (None, height) => height.map(|height| format!("{height} high")),
    };
    let place = (settings.place.as_ref()).map(|it| format!("{},{}", it.latitude, it.longitude));
    let scheme = settings.color_scheme.map(|scheme| match scheme {
        ColorScheme::Light => "light".to_owned(),
        ColorScheme::Dark => "dark".to_owned(),
    });
    let rows = [
        (
            "device",
            device
                .as_ref()
                .map(|it| format!("{} ({})", it.name, metrics(it, settings))),
        ),
        ("viewport", size),
        ("locale", settings.locale.clone()),
        ("timezone", settings.timezone.clone()),
        ("geolocation", place),
        (
            "permissions",
            (!permissions.is_empty()).then(|| permissions.join(", ")),
        ),
        ("network", settings.network.as_ref().map(network)),
        ("cpu", settings.cpu.map(|rate| format!("{rate}x slower"))),
        ("colorScheme", scheme),
        (
            "reducedMotion",
            settings.reduced_motion.map(|it| it.to_string()),
        ),
    ];
    let line = |(name, value): (&str, Option<String>)| Some(format!("{name}: {}", value?));
    rows.into_iter().filter_map(line).collect()
}

fn metrics(device: &Device, settings: &Settings) -> String {
    format!(
        "{}x{} at {}x{}",
        settings.width.unwrap_or(device.width),
        settings.height.unwrap_or(device.height),
        device.pixel_ratio,
        if device.touch { ", touch" } else { "" }
    )
}

fn network(network: &Network) -> String {
    match network {
        Network::Online => "online".into(),
        Network::Offline => "offline".into(),
        Network::Throttled(it) => format!(
            "{} ({} ms latency, {} kbit/s down, {} up)",
            it.name,
            it.latency_ms,
            it.download / 125,
            it.upload / 125
        ),
    }
}
