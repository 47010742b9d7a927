//! What else a browser with some user agent string says about itself.

use serde_json::{Value, json};

pub struct UserAgent<'a> {
    pub text: &'a str,
    pub is_mobile: bool,
}

/// A word of the string, the client hint, `navigator.platform`, and what stands before the version.
const SYSTEMS: [(&str, &str, &str, &str); 7] = [
    ("Android", "Android", "Linux armv81", "Android "),
    ("iPhone", "iOS", "iPhone", "iPhone OS "),
    ("iPad", "iOS", "iPad", "CPU OS "),
    ("Windows", "Windows", "Win32", "Windows NT "),
    ("Macintosh", "macOS", "MacIntel", "Mac OS X "),
    ("CrOS", "Chrome OS", "Linux x86_64", "CrOS x86_64 "),
    ("Linux", "Linux", "Linux x86_64", "Linux "),
];

impl UserAgent<'_> {
    /// For `navigator.platform`.
    pub fn platform(&self) -> Option<&'static str> {
        self.system().map(|system| system.2)
    }

    /// The client hints, as CDP takes them.
    pub fn metadata(&self) -> Value {
        let brands = |is_full: bool| -> Vec<Value> {
            let brand = |(brand, version): (&str, &str)| {
                let version = if is_full { version } else { major(version) };
                json!({ "brand": brand, "version": version })
            };
            self.brands().map(brand).collect()
        };
        let version = self.system().and_then(|it| self.version_after(it.3));
        json!({
            "brands": brands(false),
            "fullVersionList": brands(true),
            "platform": self.system_name(),
            "platformVersion": version.unwrap_or_default().replace('_', "."),
            "architecture": if self.is_mobile { "" } else { "x86" },
            "model": self.android_model().unwrap_or_default(),
            "mobile": self.is_phone(),
        })
    }

    /// The hints that go with every request.
    pub fn headers(&self) -> Value {
        let brands = self
            .brands()
            .map(|(it, version)| format!("{it:?};v={:?}", major(version)));
        json!({
            "sec-ch-ua": Vec::from_iter(brands).join(", "),
            "sec-ch-ua-mobile": if self.is_phone() { "?1" } else { "?0" },
            "sec-ch-ua-platform": format!("{:?}", self.system_name()),
        })
    }

    /// An Android tablet asks for desktop pages.
    fn is_phone(&self) -> bool {
        self.is_mobile && (self.text.contains("Mobile") || !self.text.contains("Android"))
    }

    fn system(&self) -> Option<(&'static str, &'static str, &'static str, &'static str)> {
        SYSTEMS.into_iter().find(|it| self.text.contains(it.0))
    }

    fn system_name(&self) -> &'static str {
        self.system().map_or("Unknown", |system| system.1)
    }

    /// None for a browser that is not built on Chromium.
    fn brands(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let chromium = self.version_after("Chrome/");
        let edge = self.version_after("Edg/").map(|it| ("Microsoft Edge", it));
        let product = edge.or(chromium.map(|it| ("Google Chrome", it)));
        (chromium.map(|it| ("Chromium", it)).into_iter()).chain(product)
    }

    fn version_after(&self, prefix: &str) -> Option<&str> {
        let rest = self.text.split_once(prefix)?.1;
        let mut parts = rest.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '_');
        parts.next().filter(|version| !version.is_empty())
    }

    /// As in `(Linux; Android 14; Pixel 7)`.
    fn android_model(&self) -> Option<&str> {
        let comment = self.text.split_once("Android")?.1.split_once(") Apple")?.0;
        comment.rsplit_once("; ")?.1.split(" Build/").next()
    }
}

fn major(version: &str) -> &str {
    version.split('.').next().unwrap_or_default()
}
