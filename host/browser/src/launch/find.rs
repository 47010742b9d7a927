//! Finds the installed browsers.

use std::collections::HashSet;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use tabwarden_system::environment;

use super::platform::Platform;
use super::version::MIN_VERSION;
use crate::{Error, Options, Result};

/// Somewhere to look for a browser.
enum Location {
    OnPath(&'static str),
    /// The start of the name of a download's folder.
    Playwright(&'static str),
    Installed {
        mac_app: &'static str,
        windows: &'static str,
        linux: &'static str,
    },
}

/// Chromium's headless shell starts faster, so it comes first where no window or profile is wanted.
const LOCATIONS: &[Location] = &[
    Location::OnPath("chromium-headless-shell"),
    Location::OnPath("chrome-headless-shell"),
    Location::OnPath("chromium"),
    Location::OnPath("chromium-browser"),
    Location::Installed {
        mac_app: "Chromium",
        windows: "Chromium/Application/chrome.exe",
        linux: "/snap/bin/chromium",
    },
    Location::Playwright("chromium_headless_shell-"),
    Location::Playwright("chromium-"),
    Location::OnPath("google-chrome-stable"),
    Location::OnPath("google-chrome"),
    Location::OnPath("microsoft-edge-stable"),
    Location::OnPath("microsoft-edge"),
    Location::OnPath("msedge"),
    Location::Installed {
        mac_app: "Google Chrome",
        windows: "Google/Chrome/Application/chrome.exe",
        linux: "/opt/google/chrome/chrome",
    },
    Location::Installed {
        mac_app: "Microsoft Edge",
        windows: "Microsoft/Edge/Application/msedge.exe",
        linux: "/opt/microsoft/msedge/msedge",
    },
];

impl Location {
    fn is_headless_shell(&self) -> bool {
        matches!(self, Self::OnPath(name) | Self::Playwright(name) if name.contains("headless"))
    }

    fn programs(&self) -> Vec<PathBuf> {
        match *self {
            Self::OnPath(name) => programs(name),
            Self::Playwright(prefix) => from_playwright(prefix).into_iter().collect(),
            Self::Installed {
                mac_app,
                windows,
                linux,
            } => installed(mac_app, windows, linux),
        }
    }
}

/// The browsers to try, in order: `--chrome` alone, or else each that is installed, with `preferred`
/// first if it is one of them. It looks no further than it is asked to.
pub fn candidates(
    options: &Options,
    preferred: Option<&Path>,
) -> Result<Box<dyn Iterator<Item = PathBuf> + Send>> {
    if let Some(chosen) = &options.chrome {
        return Ok(Box::new([named(chosen)?].into_iter()));
    }
    let can_use_shell = !options.headed && options.profile.is_none();
    let found = (LOCATIONS.iter())
        .filter(move |location| can_use_shell || !location.is_headless_shell())
        .flat_map(Location::programs);
    // The path comes from a file in the profile, which must not choose just any program to run.
    let preferred = preferred.and_then(|path| found.clone().find(|program| program == path));
    let mut seen = HashSet::new();
    let is_new = move |program: &PathBuf| program.canonicalize().is_ok_and(|it| seen.insert(it));
    Ok(Box::new(preferred.into_iter().chain(found).filter(is_new)))
}

pub fn none_found() -> Error {
    Error::Launch(format!(
        "No Chromium, Chrome or Edge was found. Install version {MIN_VERSION} or later with {}, \
         or name yours with --chrome PATH.",
        Platform::current().install()
    ))
}

fn named(chosen: &Path) -> Result<PathBuf> {
    programs(chosen).into_iter().next().ok_or_else(|| {
        let cause = if chosen.exists() { "is not a program that can be run" } else { "does not exist" };
        Error::Launch(format!(
            "The browser {} {cause}. Point --chrome (or TABWARDEN_CHROME) at a Chromium, Chrome or Edge \
             program, or leave it out to use an installed one.",
            chosen.display()
        ))
    })
}

fn programs(name: impl AsRef<OsStr>) -> Vec<PathBuf> {
    environment::programs(name, &env::current_dir().unwrap_or_default())
}

fn installed(mac_app: &str, windows_path: &str, linux_path: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = if cfg!(target_os = "macos") {
        let home = BaseDirs::new().map(|dirs| dirs.home_dir().to_owned());
        let program = format!("Applications/{mac_app}.app/Contents/MacOS/{mac_app}");
        [Some(PathBuf::from("/")), home]
            .into_iter()
            .flatten()
            .map(|root| root.join(&program))
            .collect()
    } else if cfg!(windows) {
        let roots = ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"]
            .into_iter()
            .filter_map(environment::variable);
        roots
            .map(|root| Path::new(&root).join(windows_path))
            .collect()
    } else {
        vec![linux_path.into()]
    };
    paths.retain(|path| path.is_file());
    paths
}

fn from_playwright(prefix: &str) -> Option<PathBuf> {
    let root = env::var_os("PLAYWRIGHT_BROWSERS_PATH")
        .map(PathBuf::from)
        .or_else(|| Some(BaseDirs::new()?.cache_dir().join("ms-playwright")))?;
    newest_download(&root, prefix)
}

/// Playwright keeps `<prefix><revision>/<platform>/<program>`.
fn newest_download(root: &Path, prefix: &str) -> Option<PathBuf> {
    const PROGRAMS: [&str; 8] = [
        "chrome-headless-shell",
        "chrome-headless-shell.exe",
        "headless_shell",
        "headless_shell.exe",
        "chrome",
        "chrome.exe",
        "Chromium.app/Contents/MacOS/Chromium",
        "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
    ];
    let downloads = root.read_dir().ok()?.flatten().filter_map(|download| {
        let revision: u32 = download
            .file_name()
            .to_str()?
            .strip_prefix(prefix)?
            .parse()
            .ok()?;
        let platforms = download.path().read_dir().ok()?.flatten();
        let mut programs =
            platforms.flat_map(|platform| PROGRAMS.map(|program| platform.path().join(program)));
        Some((revision, programs.find(|program| program.is_file())?))
    });
    downloads.max().map(|(_, program)| program)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_complete_playwright_download_is_chosen() {
        let root = tempfile::tempdir().unwrap();
        for file in [
            "chromium-999/chrome-linux/chrome",
            "chromium-1200/chrome-linux64/chrome",
            "chromium-1300/x/y",
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let found = newest_download(root.path(), "chromium-");
        assert_eq!(
            found,
            Some(root.path().join("chromium-1200/chrome-linux64/chrome"))
        );
    }
}
