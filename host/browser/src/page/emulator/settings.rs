//! The settings, and how a change adds to them.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::options::Viewport;

/// What is left out is not emulated or, in a change, stays as it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub device: Option<Device>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub locale: Option<String>,
    pub timezone: Option<String>,
    pub place: Option<Place>,
    pub permissions: BTreeSet<Permission>,
    pub network: Option<Network>,
    /// Times slower.
    pub cpu: Option<f64>,
    pub color_scheme: Option<ColorScheme>,
    pub reduced_motion: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub name: String,
    pub viewport: Viewport,
    pub screen: Viewport,
    pub pixel_ratio: f64,
    pub mobile: bool,
    pub touch: bool,
    pub user_agent: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Place {
    pub latitude: f64,
    pub longitude: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Permission {
    Geolocation,
    Notifications,
    Camera,
    Microphone,
    ClipboardRead,
    ClipboardWrite,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Network {
    Online,
    Offline,
    Throttled(Throttle),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Throttle {
    pub name: String,
    pub latency_ms: u32,
    /// Bytes a second.
    pub download: u32,
    pub upload: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColorScheme {
    Light,
    Dark,
}

impl Settings {
    /// These settings with `change` on top.
    pub fn with(&self, change: &Self) -> Self {
        let (old, new) = (self.clone(), change.clone());
        let keeps_size = new.device.is_none();
        let mut permissions = &old.permissions | &new.permissions;
        permissions.extend(new.place.map(|_| Permission::Geolocation));
        Self {
            width: new.width.or(old.width.filter(|_| keeps_size)),
            height: new.height.or(old.height.filter(|_| keeps_size)),
            device: new.device.or(old.device),
            locale: new.locale.or(old.locale),
            timezone: new.timezone.or(old.timezone),
            place: new.place.or(old.place),
            permissions,
            network: (new.network.or(old.network)).filter(|it| *it != Network::Online),
            cpu: new.cpu.or(old.cpu).filter(|rate| *rate > 1.0),
            color_scheme: new.color_scheme.or(old.color_scheme),
            reduced_motion: new.reduced_motion.or(old.reduced_motion).filter(|it| *it),
        }
    }

    /// `start` is the viewport that a session starts with.
    pub fn viewport(&self, start: Viewport) -> Viewport {
        let base = self.device.as_ref().map_or(start, |device| device.viewport);
        Viewport {
            width: self.width.unwrap_or(base.width),
            height: self.height.unwrap_or(base.height),
        }
    }

    /// A device that was resized has a screen of its new size.
    pub fn screen(&self) -> Option<Viewport> {
        let device = self.device.as_ref()?;
        Some(match self.viewport(device.viewport) {
            size if size == device.viewport => device.screen,
            size => size,
        })
    }

    pub fn is_resized(&self) -> bool {
        self.width.is_some() || self.height.is_some()
    }

    pub fn is_mobile(&self) -> bool {
        self.device.as_ref().is_some_and(|device| device.mobile)
    }

    pub fn has_touch(&self) -> bool {
        self.device.as_ref().is_some_and(|device| device.touch)
    }

    pub fn pixel_ratio(&self) -> f64 {
        self.device.as_ref().map_or(1.0, |it| it.pixel_ratio)
    }

    pub fn user_agent(&self) -> Option<&str> {
        self.device.as_ref().map(|device| &*device.user_agent)
    }

    pub fn is_offline(&self) -> bool {
        self.network == Some(Network::Offline)
    }

    /// Whether they hold a text or a number, and not only choices among a few words.
    pub fn has_value(&self) -> bool {
        self.device.is_some()
            || self.is_resized()
            || self.locale.is_some()
            || self.timezone.is_some()
            || self.place.is_some()
            || self.cpu.is_some_and(|rate| rate > 1.0)
            || matches!(self.network, Some(Network::Throttled(_)))
    }

    /// Whether they differ in what pages read once, as they load, and get no event for.
    pub fn differ_at_load(&self, other: &Self) -> bool {
        self.user_agent() != other.user_agent()
            || self.has_touch() != other.has_touch()
            || self.locale != other.locale
            || self.timezone != other.timezone
    }

    /// A few words for each setting.
    pub fn summary(&self, start: Viewport) -> String {
        let Viewport { width, height } = self.viewport(start);
        let permissions: Vec<_> = (self.permissions.iter())
            .filter(|it| **it != Permission::Geolocation || self.place.is_none())
            .map(|it| it.name())
            .collect();
        let parts = [
            self.device.as_ref().map(|device| device.name.clone()),
            self.is_resized().then(|| format!("{width}x{height}")),
            self.locale.clone(),
            self.timezone.clone(),
            (self.place).map(|it| format!("at {},{}", it.latitude, it.longitude)),
            (!permissions.is_empty()).then(|| format!("{} granted", permissions.join("+"))),
            self.network.as_ref().map(|it| it.name().to_owned()),
            self.cpu.map(|rate| format!("CPU {rate}x slower")),
            self.color_scheme.map(|scheme| scheme.name().to_owned()),
            (self.reduced_motion == Some(true)).then(|| "reduced motion".to_owned()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}

impl Permission {
    pub const ALL: [Self; 6] = [
        Self::Geolocation,
        Self::Notifications,
        Self::Camera,
        Self::Microphone,
        Self::ClipboardRead,
        Self::ClipboardWrite,
    ];

    /// As the Permissions API has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Geolocation => "geolocation",
            Self::Notifications => "notifications",
            Self::Camera => "camera",
            Self::Microphone => "microphone",
            Self::ClipboardRead => "clipboard-read",
            Self::ClipboardWrite => "clipboard-write",
        }
    }

    /// Whether the browser may grant it. The others would open a device of the machine.
    pub(super) fn is_safe_to_grant(self) -> bool {
        matches!(self, Self::Geolocation | Self::Notifications)
    }
}

impl Network {
    pub fn name(&self) -> &str {
        match self {
            Self::Online => "online",
            Self::Offline => "offline",
            Self::Throttled(throttle) => &throttle.name,
        }
    }
}

impl ColorScheme {
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}
