//! The way to emulation. A setting belongs to no site and reaches all of them.

use tabwarden_audit::{Action, Emulation, NetworkConditions};
pub use tabwarden_browser::Viewport;
pub use tabwarden_browser::emulation::{
    ColorScheme, Device, Network, Permission, Place, Settings, Throttle,
};
use tabwarden_browser::{Result, emulation};
use tabwarden_policy::cap;

use crate::access::{Access, Intent, Reach, ValueFor};

/// It changes nothing and reads no page, so nobody is asked.
pub fn current(access: &Access) -> Result<Settings> {
    access.inert::<cap::Emulate>("")?;
    Ok(emulation::settings_of(&access.session).0)
}

/// Authorizes a change and makes it. `script` does in pages what the browser has no command for.
/// Returns whether the current page needs a reload to notice.
pub async fn change(
    access: &Access,
    mut change: Settings,
    reset: bool,
    script: &'static str,
) -> Result<bool> {
    // First, so that a plugin without the right starts no browser.
    access.inert::<cap::Emulate>("")?.mark_used();
    emulation::check(&change)?;
    let session = &*access.session;
    emulation::resolve_names(session, &mut change).await?;
    let (old, start) = emulation::settings_of(session);
    let base = if reset { Settings::default() } else { old };
    let new = base.with(&change);
    let step = match new.summary(start) {
        summary if summary.is_empty() => "stop emulating".to_owned(),
        summary => format!("emulate {summary}"),
    };
    let intent = Intent {
        question: Some(question(&step, &change)),
        action: Some(Action::Emulate {
            settings: Box::new(logged(&new, start)),
        }),
        reach: Reach::NoSite,
        value: match change.has_value() {
            true => ValueFor::EverySite,
            false => ValueFor::Nobody,
        },
        ..Intent::step(step)
    };
    let permit = access.authorize::<cap::Emulate>(intent).await?;
    permit.run(emulation::apply(session, new, script)).await
}

/// A name is the plugin's word, so a person also sees the values behind it.
fn question(step: &str, change: &Settings) -> String {
    let mut lines = vec![format!("For every site, {step}")];
    if let Some(Device {
        viewport,
        screen,
        pixel_ratio,
        user_agent,
        ..
    }) = &change.device
    {
        lines.push(format!(
            "Viewport {}x{}, screen {}x{} at {pixel_ratio}x, user agent {user_agent:?}",
            viewport.width, viewport.height, screen.width, screen.height
        ));
    }
    if let Some(Network::Throttled(it)) = &change.network {
        lines.push(format!(
            "Latency {} ms, {} bytes/s down, {} up",
            it.latency_ms, it.download, it.upload
        ));
    }
    lines.join("\n")
}

fn logged(settings: &Settings, start: Viewport) -> Emulation {
    let (device, Viewport { width, height }) = (settings.device.as_ref(), settings.viewport(start));
    Emulation {
        device: device.map(|device| device.name.clone()),
        viewport: (device.is_some() || settings.is_resized()).then_some((width, height)),
        scale: device.map(|device| device.pixel_ratio),
        mobile: settings.is_mobile(),
        touch: settings.has_touch(),
        user_agent: settings.user_agent().map(String::from),
        locale: settings.locale.clone(),
        timezone: settings.timezone.clone(),
        geolocation: settings.place.map(|it| (it.latitude, it.longitude)),
        permissions: (settings.permissions.iter().map(|it| it.name().into())).collect(),
        network: settings.network.as_ref().map(|network| match network {
            Network::Throttled(it) => NetworkConditions {
                offline: false,
                latency_ms: it.latency_ms.into(),
                download: it.download.into(),
                upload: it.upload.into(),
            },
            _ => NetworkConditions {
                offline: settings.is_offline(),
                ..NetworkConditions::default()
            },
        }),
        cpu: settings.cpu,
        color_scheme: settings.color_scheme.map(|it| it.name().into()),
        reduced_motion: settings.reduced_motion,
    }
}
