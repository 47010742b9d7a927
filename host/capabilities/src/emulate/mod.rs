//! `emulate`: device, locale, time zone, place, permissions, network and CPU speed.

use tabwarden_access::emulate::{
    self, ColorScheme, Device, Network, Permission, Place, Settings, Throttle, Viewport,
};
use tabwarden_access::{Error, Result, changes};

use crate::bindings::wit::emulate as wit;
use crate::imports::{Imports, Reply};

const STAND_INS: &str = include_str!("../../bundles/emulate.js");

impl wit::Host for Imports {
    async fn current(&mut self) -> Reply<wit::Settings> {
        self.import(|access| async move { Ok(to_wit(emulate::current(&access)?)) })
            .await
    }

    async fn change(&mut self, settings: wit::Settings, reset: bool) -> Reply<wit::Changed> {
        self.import(|access| async move {
            let _watch = changes::watch(&access);
            let needs_reload =
                emulate::change(&access, from_wit(settings)?, reset, STAND_INS).await?;
            Ok(wit::Changed {
                settings: to_wit(emulate::current(&access)?),
                needs_reload,
            })
        })
        .await
    }
}

fn permission(name: &str) -> Result<Permission> {
    let mut known = Permission::ALL.into_iter();
    known
        .find(|it| it.name().eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| {
            Error::Invalid(format!(
                "{:?} is not a permission that can be granted. Those are {}. Nothing was changed.",
                String::from_iter(name.chars().take(60)),
                Permission::ALL.map(Permission::name).join(", ")
            ))
        })
}

fn from_wit(given: wit::Settings) -> Result<Settings> {
    let size = |width, height| Viewport { width, height };
    Ok(Settings {
        device: given.device.map(|it| Device {
            name: it.name,
            viewport: size(it.width, it.height),
            screen: size(it.screen_width, it.screen_height),
            pixel_ratio: it.pixel_ratio,
            mobile: it.mobile,
            touch: it.touch,
            user_agent: it.user_agent,
        }),
        width: given.width,
        height: given.height,
        locale: given.locale,
        timezone: given.timezone,
        place: given.place.map(|it| Place {
            latitude: it.latitude,
            longitude: it.longitude,
        }),
        permissions: (given.permissions.iter().map(|it| permission(it))).collect::<Result<_>>()?,
        network: given.network.map(|network| match network {
            wit::Network::Online => Network::Online,
            wit::Network::Offline => Network::Offline,
            wit::Network::Throttled(it) => Network::Throttled(Throttle {
                name: it.name,
                latency_ms: it.latency_ms,
                download: it.download,
                upload: it.upload,
            }),
        }),
        cpu: given.cpu,
        color_scheme: given.color_scheme.map(|scheme| match scheme {
            wit::ColorScheme::Light => ColorScheme::Light,
            wit::ColorScheme::Dark => ColorScheme::Dark,
        }),
        reduced_motion: given.reduced_motion,
    })
}

fn to_wit(settings: Settings) -> wit::Settings {
    wit::Settings {
        device: settings.device.map(|it| wit::Device {
            name: it.name,
            width: it.viewport.width,
            height: it.viewport.height,
            screen_width: it.screen.width,
            screen_height: it.screen.height,
            pixel_ratio: it.pixel_ratio,
            mobile: it.mobile,
            touch: it.touch,
            user_agent: it.user_agent,
        }),
        width: settings.width,
        height: settings.height,
        locale: settings.locale,
        timezone: settings.timezone,
        place: settings.place.map(|it| wit::Place {
            latitude: it.latitude,
            longitude: it.longitude,
        }),
        permissions: (settings.permissions.iter().map(|it| it.name().into())).collect(),
        network: settings.network.map(|network| match network {
            Network::Online => wit::Network::Online,
            Network::Offline => wit::Network::Offline,
            Network::Throttled(it) => wit::Network::Throttled(wit::Throttle {
                name: it.name,
                latency_ms: it.latency_ms,
                download: it.download,
                upload: it.upload,
            }),
        }),
        cpu: settings.cpu,
        color_scheme: settings.color_scheme.map(|scheme| match scheme {
            ColorScheme::Light => wit::ColorScheme::Light,
            ColorScheme::Dark => wit::ColorScheme::Dark,
        }),
        reduced_motion: settings.reduced_motion,
    }
}
