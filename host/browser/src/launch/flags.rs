//! Chromium's command line.

use std::ffi::OsString;
use std::path::Path;

use super::cookie_key::CookieKey;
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
    // Nothing asks about the browser's own set-up.
    "--disable-search-engine-choice-screen",
    // The headless shell has no pop-up blocker, and the full browser's would drop a tab in silence.
    "--disable-popup-blocking",
    // Input counts from the moment that a document is there, and history loads pages anew.
    "--allow-pre-commit-input",
    "--disable-back-forward-cache",
    // Containers often give /dev/shm too little room.
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
    // Below warnings, the log repeats every page's console.
    "--log-level=1",
];

/// Nothing asks a question that no tool could answer.
const FOR_AGENT: &[&str] = &[
    "--deny-permission-prompts",
    "--disable-hang-monitor",
    "--disable-prompt-on-repost",
];

/// The debugging pipe alone would tell pages that a program works the browser, and some refuse a
/// sign-in then. The second flag drops the warning bar that the first one brings.
const FOR_PERSON: &[&str] = &[
    "--disable-blink-features=AutomationControlled",
    "--test-type",
];

/// The system's keychain may ask for a password, which no tool could answer.
const BUILT_IN_KEY: [&str; 2] = ["--password-store=basic", "--use-mock-keychain"];

/// Chrome from an elevated shell, and Edge, would start themselves anew and lose the pipes.
const NO_RELAUNCH: [&str; 2] = ["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"];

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
    // Each starts a renderer that nobody may use, beside the first page's.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
];

const HEADLESS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--hide-scrollbars",
    "--mute-audio",
    // Pages get their desktop layout: a fine pointer that can hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/// The flags that suit a browser with a new profile, on any machine.
pub fn portable_flags(options: &Options) -> Vec<String> {
    common_flags(options, CookieKey::BuiltIn)
}

fn common_flags(options: &Options, key: CookieKey) -> Vec<String> {
    let mut flags: Vec<String> = COMMON.iter().map(ToString::to_string).collect();
    let for_user = match options.for_person {
        true => FOR_PERSON,
        false => FOR_AGENT,
    };
    flags.extend(for_user.iter().map(ToString::to_string));
    if key == CookieKey::BuiltIn {
        flags.extend(BUILT_IN_KEY.map(String::from));
    }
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

pub fn flags(options: &Options, profile: &Path, key: CookieKey) -> Vec<OsString> {
    let mut profile_flag = OsString::from("--user-data-dir=");
    profile_flag.push(profile);
    let mut flags = vec![
        "--remote-debugging-pipe".into(),
        "--no-startup-window".into(),
        profile_flag,
    ];
    flags.extend(common_flags(options, key).into_iter().map(OsString::from));
    if cfg!(windows) {
        flags.extend(NO_RELAUNCH.map(OsString::from));
    }
    if tabwarden_system::environment::is_root() {
        flags.push("--no-sandbox".into());
    }
    flags
}
