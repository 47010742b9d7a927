//! The commands that take one target from some settings to others.

use futures::FutureExt;
use futures::future::BoxFuture;
use serde_json::{Value, json};
use tabwarden_cdp::{Command, emulation, network, page};

use super::settings::{Network, Permission, Settings};
use super::user_agent::UserAgent;
use crate::cdp::{CdpError, Link, Untyped};
use crate::options::Viewport;

const TOUCH_POINTS: i64 = 5;
const ACCURACY_METRES: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Tab,
    /// One in another process than its parent.
    Frame,
    /// It has its page's process and network.
    DedicatedWorker,
    /// A shared worker or a service worker.
    Worker,
}

/// Commands are sent at once. These are the browser's receipts.
pub type Receipts = Vec<BoxFuture<'static, Result<(), CdpError>>>;

pub struct Commands<'a> {
    pub link: &'a Link,
    pub kind: Kind,
    pub receipts: &'a mut Receipts,
}

impl Kind {
    pub fn has_document(self) -> bool {
        matches!(self, Self::Tab | Self::Frame)
    }
}

impl Commands<'_> {
    /// Sends what differs, but for the locale and the time zone of the process.
    pub fn change(&mut self, old: &Settings, new: &Settings, start: Viewport) {
        if (&old.device, &old.locale) != (&new.device, &new.locale) {
            self.user_agent(new);
        }
        if old.network != new.network && self.kind != Kind::DedicatedWorker {
            self.network(new);
        }
        if !self.kind.has_document() {
            return;
        }
        if (old.color_scheme, old.reduced_motion) != (new.color_scheme, new.reduced_motion) {
            self.media(new);
        }
        if old.cpu != new.cpu {
            let rate = new.cpu.unwrap_or(1.0);
            self.send(emulation::SetCpuThrottlingRateParams::new(rate));
        }
        if old.has_touch() != new.has_touch() {
            self.touch(new.has_touch());
        }
        if self.kind != Kind::Tab {
            return;
        }
        if (&old.device, old.width, old.height) != (&new.device, new.width, new.height) {
            self.metrics(new, start);
        }
        if old.has_touch() && !new.has_touch() {
            self.restore_mouse();
        }
        let locates = |it: &Settings| (it.permissions.contains(&Permission::Geolocation), it.place);
        if locates(old) != locates(new) {
            // With no place, the position is unavailable. Clearing the override instead would hand
            // the machine's own position to a page that is still watching.
            self.send(emulation::SetGeolocationOverrideParams {
                latitude: new.place.map(|place| place.latitude),
                longitude: new.place.map(|place| place.longitude),
                accuracy: new.place.map(|_| ACCURACY_METRES),
            });
        }
    }

    pub fn metrics(&mut self, settings: &Settings, start: Viewport) {
        let size = settings.viewport(start);
        let mut metrics = json!({
            "width": size.width,
            "height": size.height,
            "deviceScaleFactor": settings.pixel_ratio(),
            "mobile": settings.is_mobile(),
        });
        if let Some(screen) = settings.screen() {
            metrics["screenWidth"] = screen.width.into();
            metrics["screenHeight"] = screen.height.into();
        }
        if settings.is_mobile() {
            metrics["screenOrientation"] = match size.width > size.height {
                true => json!({ "type": "landscapePrimary", "angle": 90 }),
                false => json!({ "type": "portraitPrimary", "angle": 0 }),
            };
        }
        self.send(Untyped::new("Emulation.setDeviceMetricsOverride", metrics));
    }

    pub fn touch(&mut self, enabled: bool) {
        self.send(emulation::SetTouchEmulationEnabledParams {
            enabled,
            max_touch_points: Some(TOUCH_POINTS),
        });
    }

    /// A process has one locale and one time zone. They belong to the first of its targets that
    /// sets them, and the browser refuses the others, so a refusal here is no failure.
    pub fn process_wide(&mut self, locale: Option<&str>, timezone: Option<&str>) {
        if self.kind == Kind::DedicatedWorker {
            return;
        }
        let mut sent = Vec::new();
        if let Some(locale) = locale {
            let locale = Some(locale.to_owned());
            sent.push((self.link.run(emulation::SetLocaleOverrideParams { locale })).boxed());
        }
        if let Some(zone) = timezone {
            sent.push(
                (self
                    .link
                    .run(emulation::SetTimezoneOverrideParams::new(zone)))
                .boxed(),
            );
        }
        let answered = futures::future::join_all(sent).map(|_| Ok(()));
        self.receipts.push(answered.boxed());
    }

    /// The first request of a tab that a link opens has its client hints before the tab has settings.
    pub fn hint_headers(&mut self, settings: Option<&Settings>) {
        let headers = settings.and_then(user_agent_of).map(|it| it.headers());
        let headers = json!({ "headers": headers.unwrap_or_else(|| json!({})) });
        self.send(Untyped::new("Network.setExtraHTTPHeaders", headers));
    }

    fn user_agent(&mut self, settings: &Settings) {
        let mut given = json!({ "userAgent": settings.user_agent().unwrap_or_default() });
        if let Some(locale) = &settings.locale {
            given["acceptLanguage"] = locale.as_str().into();
        }
        if let Some(agent) = user_agent_of(settings) {
            given["userAgentMetadata"] = agent.metadata();
            given["platform"] = agent.platform().unwrap_or_default().into();
        }
        let method = match self.kind.has_document() {
            true => "Emulation.setUserAgentOverride",
            false => "Network.setUserAgentOverride",
        };
        self.send(Untyped::new(method, given));
    }

    fn network(&mut self, settings: &Settings) {
        let (latency, download, upload) = match &settings.network {
            Some(Network::Throttled(it)) => {
                (it.latency_ms.into(), it.download.into(), it.upload.into())
            }
            _ => (0.0, -1.0, -1.0),
        };
        self.send(network::EmulateNetworkConditionsParams {
            offline: settings.is_offline(),
            latency,
            download_throughput: download,
            upload_throughput: upload,
        });
    }

    fn media(&mut self, settings: &Settings) {
        let scheme = settings.color_scheme.map_or("", |scheme| scheme.name());
        let motion = settings.reduced_motion.map_or("", |_| "reduce");
        self.send(emulation::SetEmulatedMediaParams {
            media: None,
            features: Some(vec![
                emulation::MediaFeature::new("prefers-color-scheme", scheme),
                emulation::MediaFeature::new("prefers-reduced-motion", motion),
            ]),
        });
    }

    /// Ending touch leaves a headless browser with no pointer at all. It gets its mouse back only
    /// when its preferences are applied again, and only a picture beyond the viewport does that.
    fn restore_mouse(&mut self) {
        let picture = self.link.run(page::CaptureScreenshotParams {
            clip: Some(page::Viewport {
                x: 0.0,
                y: 0.0,
                width: 1.0,
                height: 1.0,
                scale: 1.0,
            }),
            capture_beyond_viewport: Some(true),
            ..Default::default()
        });
        self.receipts.push(picture.map(|_| Ok(())).boxed());
    }

    fn send(&mut self, command: impl Command + 'static) {
        self.receipts.push(self.link.run(command).boxed());
    }
}

/// What the stand-in script is given. `is_granted` says whether the browser has granted what it may.
pub fn stand_ins(settings: &Settings, is_granted: bool) -> Value {
    let agent = user_agent_of(settings);
    let permissions = settings.permissions.iter();
    let by_script = (permissions.clone()).filter(|it| !is_granted || !it.is_safe_to_grant());
    json!({
        "userAgent": settings.user_agent(),
        "platform": agent.and_then(|agent| agent.platform()),
        "screen": settings.screen().map(|it| {
            json!({ "width": it.width, "height": it.height, "ratio": settings.pixel_ratio() })
        }),
        "locale": settings.locale,
        "place": settings.place,
        "granted": Vec::from_iter(permissions.map(|it| it.name())),
        "scripted": Vec::from_iter(by_script.map(|it| it.name())),
    })
}

fn user_agent_of(settings: &Settings) -> Option<UserAgent<'_>> {
    settings.device.as_ref().map(|device| UserAgent {
        text: &device.user_agent,
        is_mobile: device.mobile,
    })
}
