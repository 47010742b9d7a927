//! Finds an installed browser.

use std::env;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

use crate::{Error, Options, Result};

const SHELLS: [&str; 2] = ["chromium-headless-shell", "chrome-headless-shell"];
const CHROMIUM: [&str; 2] = ["chromium", "chromium-browser"];
const OTHERS: [&str; 5] = [
    "google-chrome-stable",
    "google-chrome",
    "microsoft-edge-stable",
    "microsoft-edge",
    "msedge",
];

const INSTALL_COMMAND: &str = if cfg!(target_os = "macos") {
    "brew install --cask google-chrome"
} else if cfg!(windows) {
    "winget install Google.Chrome"
} else {
    "sudo apt-get install chromium chromium-headless-shell"
};

/// `--chrome`, else Chromium, else Google Chrome or Edge. Chromium's headless
/// shell starts faster, so it comes first where no window or profile is wanted.
pub fn find_browser(options: &Options) -> Result<PathBuf> {
    if let Some(chosen) = &options.chrome {
        return which::which(chosen).map_err(|_| {
            let cause = if chosen.exists() { "is not a program that can be run" } else { "does not exist" };
            Error::Launch(format!(
                "The browser {} {cause}. Point --chrome (or TABWARDEN_CHROME) at a Chromium, Chrome or Edge \
                 program, or leave it out to use an installed one.",
                chosen.display()
            ))
        });
    }
    let can_use_shell = !options.headed && options.profile.is_none();
    let shell = || on_path(&SHELLS).filter(|_| can_use_shell);
    shell()
        .or_else(|| on_path(&CHROMIUM))
        .or_else(|| installed("Chromium", "Chromium/Application/chrome.exe", "/snap/bin/chromium"))
        .or_else(|| from_playwright("chromium_headless_shell-").filter(|_| can_use_shell))
        .or_else(|| from_playwright("chromium-"))
        .or_else(|| on_path(&OTHERS))
        .or_else(|| installed("Google Chrome", "Google/Chrome/Application/chrome.exe", "/opt/google/chrome/chrome"))
        .or_else(|| installed("Microsoft Edge", "Microsoft/Edge/Application/msedge.exe", "/opt/microsoft/msedge/msedge"))
        .ok_or_else(|| {
            Error::Launch(format!(
                "No Chromium, Chrome or Edge was found. Install one (`{INSTALL_COMMAND}`, or `npx playwright install \
                 chromium`), or name yours with --chrome PATH."
            ))
        })
}

fn on_path(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

fn installed(mac_app: &str, windows_path: &str, linux_path: &str) -> Option<PathBuf> {
    let candidates: Vec<PathBuf> = if cfg!(target_os = "macos") {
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
            .filter_map(env::var_os);
        roots
            .map(|root| Path::new(&root).join(windows_path))
            .collect()
    } else {
        vec![linux_path.into()]
    };
    candidates.into_iter().find(|path| path.is_file())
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
