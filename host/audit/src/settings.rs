//! What stays on between actions: emulation and routes.

use serde::{Deserialize, Serialize};

/// What is left out is not emulated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Emulation {
    /// The name that the tool gave these metrics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// Width and height in CSS pixels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewport: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub mobile: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub touch: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<String>,
    /// Latitude and longitude.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geolocation: Option<(f64, f64)>,
    /// As the Permissions API names them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub permissions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<NetworkConditions>,
    /// Times slower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu: Option<f64>,
    /// `light` or `dark`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_scheme: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reduced_motion: Option<bool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct NetworkConditions {
    pub offline: bool,
    pub latency_ms: f64,
    /// Bytes a second.
    pub download: f64,
    pub upload: f64,
}

/// With no status and no `abort`, the real request leaves after the delay.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Route {
    pub id: u32,
    /// As it was written.
    pub pattern: String,
    /// Matches the same whole URLs, in JavaScript too.
    pub regex: String,
    pub method: Option<String>,
    pub status: Option<u16>,
    /// With `content-type`.
    pub headers: Vec<(String, String)>,
    pub body: String,
    pub delay_ms: u32,
    pub abort: bool,
}

impl Emulation {
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        let named = [
            &mut self.device,
            &mut self.user_agent,
            &mut self.locale,
            &mut self.timezone,
        ];
        named.into_iter().flatten().collect()
    }
}

impl Route {
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        let headers = self.headers.iter_mut().map(|(_, value)| value);
        let own = [&mut self.pattern, &mut self.regex, &mut self.body];
        own.into_iter().chain(headers).collect()
    }
}
