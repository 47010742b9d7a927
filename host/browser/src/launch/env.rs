//! The environment that a browser inherits.

use tabwarden_system::environment;
use tokio::process::Command;

use crate::options::Options;

/// What Chromium, its launch scripts and the libraries under it read, on any system.
const NEEDED: &str = "PATH HOME USER LOGNAME SHELL TZ TMP TEMP LANG LANGUAGE DISPLAY XAUTHORITY \
    WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS LD_LIBRARY_PATH LD_PRELOAD FONTCONFIG_FILE \
    FONTCONFIG_PATH SSL_CERT_FILE SSL_CERT_DIR KRB5CCNAME KRB5_CONFIG CHROME_DEVEL_SANDBOX \
    CHROMIUM_FLAGS SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERNAME USERPROFILE APPDATA \
    LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86)";
const NEEDED_PREFIXES: [&str; 2] = ["LC_", "XDG_"];

pub fn limit(command: &mut Command, options: &Options) {
    if options.minimal_env {
        let needed = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_needed));
        command.env_clear().envs(needed);
    }
    command.envs(environment::missing());
    for name in options.hidden_env.names() {
        command.env_remove(name);
    }
    if cfg!(target_os = "linux") {
        use_utf8(command);
    }
}

/// Chromium reads file names in its locale's encoding. With no locale, or one that is not
/// installed, it drops a file whose name is not ASCII. Its language stays what the user chose.
fn use_utf8(command: &mut Command) {
    let chosen = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var_os(name).filter(|value| !value.is_empty()));
    if chosen.is_none() || !has_utf8_locale() {
        command.envs(chosen.map(|language| ("LANGUAGE", language)));
        command.env("LC_ALL", "C.UTF-8");
    }
}

/// `locale` complains if any part of the locale is not installed, and Chromium then uses none of it.
fn has_utf8_locale() -> bool {
    let mut locale = std::process::Command::new("locale");
    let settings = std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_needed));
    locale.arg("charmap").env_clear().envs(settings);
    let answer = locale.envs(environment::missing()).output();
    answer.is_ok_and(|answer| answer.stdout.trim_ascii() == b"UTF-8" && answer.stderr.is_empty())
}

fn is_needed(name: &str) -> bool {
    NEEDED
        .split(' ')
        .any(|needed| needed.eq_ignore_ascii_case(name))
        || NEEDED_PREFIXES
            .iter()
            .any(|prefix| name.starts_with(prefix))
}
