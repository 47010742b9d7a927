//! Chromium's command line.

use std::ffi::OsString;
use std::path::Path;

use crate::Options;

const COMMON: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    // The browser makes no request of its own. `preferences` turns off those that have no flag.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-quic",
    "--disable-sync",
    "--metrics-recording-only",
    // These services cannot be turned off, so they get an address that needs no connection:
    // components that are installed on demand, the list of Google accounts, and push messaging.
    "--component-updater=url-source=data:,",
    r#"--gaia-config-contents={"urls":{"list_accounts_url":{"url":"data:,"}}}"#,
    "--gcm-checkin-url=data:,",
    // Every tab runs as if someone were looking at it.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-smooth-scrolling",
    // Nothing asks a question that no tool could answer.
    "--deny-permission-prompts",
    "--disable-hang-monitor",
    "--disable-prompt-on-repost",
    "--disable-search-engine-choice-screen",
    "--password-store=basic",
    "--use-mock-keychain",
    // The headless shell has no pop-up blocker, and the full browser's would drop a tab in silence.
    "--disable-popup-blocking",
    // Input counts from the moment that a document is there, and history loads pages anew.
    "--allow-pre-commit-input",
    "--disable-back-forward-cache",
    // Containers often give /dev/shm too little room.
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
];

const DISABLED_FEATURES: &[&str] = &[
    // These make requests of their own.
    "AimServerEligibilityEnabled",
    "AimServerRequestOnStartupEnabled",
    "AutofillServerCommunication",
    "DialMediaRouteProvider",
    "DnsOverHttpsUpgrade",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
    // These change how a page is loaded, or when it takes input.
    "DeferRendererTasksAfterInput",
    "HttpsUpgrades",
    "PaintHolding",
    "Prerender2",
    "RenderDocument",
];

const HEADLESS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--hide-scrollbars",
    "--mute-audio",
    // Pages get their desktop layout: a fine pointer that can hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/// The flags that suit a browser on any machine.
pub fn portable_flags(options: &Options) -> Vec<String> {
    let mut flags: Vec<String> = COMMON.iter().map(ToString::to_string).collect();
    let size = options.viewport;
    // Chromium reads only the last flag of this name.
    flags.push(format!(
        "--disable-features={}",
        DISABLED_FEATURES.join(",")
    ));
    flags.push(format!("--window-size={},{}", size.width, size.height));
    if !options.headed {
        flags.extend(HEADLESS.iter().map(ToString::to_string));
    }
    if options.ignore_https_errors {
        flags.push("--ignore-certificate-errors".into());
    }
    flags
}

pub fn flags(options: &Options, profile: &Path) -> Vec<OsString> {
    let mut profile_flag = OsString::from("--user-data-dir=");
    profile_flag.push(profile);
    let mut flags = vec![
        "--remote-debugging-pipe".into(),
        "--no-startup-window".into(),
        profile_flag,
    ];
    flags.extend(portable_flags(options).into_iter().map(OsString::from));
    // Chromium's sandbox does not start as root.
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        flags.push("--no-sandbox".into());
    }
    flags
}
