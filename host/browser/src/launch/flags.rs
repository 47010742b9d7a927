//! Chromium's command line.

use std::ffi::OsString;
use std::path::Path;

use crate::Options;

const ALWAYS: &[&str] = &[
    "--no-first-run",
    "--no-default-browser-check",
    // The browser makes no connection of its own.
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
    // Every tab runs as if someone were looking at it.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-smooth-scrolling",
    // Nothing asks a question that no tool could answer.
    "--disable-hang-monitor",
    "--disable-prompt-on-repost",
    "--disable-search-engine-choice-screen",
    "--password-store=basic",
    "--use-mock-keychain",
    // Input counts from the moment that a document is there, and history loads pages anew.
    "--allow-pre-commit-input",
    "--disable-back-forward-cache",
    "--disable-features=AutofillServerCommunication,DeferRendererTasksAfterInput,\
     DialMediaRouteProvider,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,\
     OptimizationHints,PaintHolding,Prerender2,RenderDocument,Translate",
    // Containers often give /dev/shm too little room.
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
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
    let mut flags: Vec<String> = ALWAYS.iter().map(ToString::to_string).collect();
    let size = options.viewport;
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
