//! Where browsers keep their user data unless they are told otherwise.

use std::env;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

/// A browser's user data folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    /// Such as `Chrome Beta`.
    pub browser: &'static str,
    pub path: PathBuf,
}

#[derive(Clone, Copy)]
enum System {
    Linux,
    Mac,
    Windows,
}

/// The name, and the folder on Linux, macOS and Windows. Earlier ones are preferred.
#[rustfmt::skip]
const BROWSERS: [[&str; 4]; 10] = [
    ["Chrome", "google-chrome", "Google/Chrome", "Google/Chrome"],
    ["Chrome Beta", "google-chrome-beta", "Google/Chrome Beta", "Google/Chrome Beta"],
    ["Chrome Dev", "google-chrome-unstable", "Google/Chrome Dev", "Google/Chrome Dev"],
    ["Chrome Canary", "google-chrome-canary", "Google/Chrome Canary", "Google/Chrome SxS"],
    ["Chromium", "chromium", "Chromium", "Chromium"],
    ["Edge", "microsoft-edge", "Microsoft Edge", "Microsoft/Edge"],
    ["Edge Beta", "microsoft-edge-beta", "Microsoft Edge Beta", "Microsoft/Edge Beta"],
    ["Edge Dev", "microsoft-edge-dev", "Microsoft Edge Dev", "Microsoft/Edge Dev"],
    ["Edge Canary", "microsoft-edge-canary", "Microsoft Edge Canary", "Microsoft/Edge SxS"],
    ["Brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser"],
];

/// What snaps and flatpaks have in place of `~/.config`, under the home folder.
const PACKAGED: [(&str, &str); 8] = [
    ("Chrome", ".var/app/com.google.Chrome/config"),
    ("Chrome Dev", ".var/app/com.google.ChromeDev/config"),
    ("Chromium", "snap/chromium/common"),
    ("Chromium", ".var/app/org.chromium.Chromium/config"),
    ("Edge", ".var/app/com.microsoft.Edge/config"),
    ("Edge Dev", ".var/app/com.microsoft.EdgeDev/config"),
    ("Brave", "snap/brave/current/.config"),
    ("Brave", ".var/app/com.brave.Browser/config"),
];

/// The usual folders of this machine, with those of the browser that `program` is first.
pub fn usual(program: Option<&Path>) -> Vec<Folder> {
    let Some(dirs) = BaseDirs::new() else {
        return Vec::new();
    };
    let system = match env::consts::OS {
        "macos" => System::Mac,
        "windows" => System::Windows,
        _ => System::Linux,
    };
    let moved = env::var_os("CHROME_CONFIG_HOME").map(PathBuf::from);
    let roots: Vec<_> = (moved.as_deref().into_iter())
        .filter(|path| path.is_absolute())
        .chain([dirs.config_local_dir()])
        .collect();
    let mut folders = list(system, dirs.home_dir(), &roots);
    let wanted = program.and_then(browser_of);
    folders.sort_by_key(|folder| Some(folder.browser) != wanted);
    folders
}

fn list(system: System, home: &Path, roots: &[&Path]) -> Vec<Folder> {
    let mut folders = Vec::new();
    for [browser, linux, mac, windows] in BROWSERS {
        let mut roots: Vec<_> = roots.iter().map(PathBuf::from).collect();
        let below = match system {
            System::Mac => mac.into(),
            System::Windows => format!("{windows}/User Data"),
            System::Linux => {
                // A client may start the server without the variable that moves this folder.
                roots.push(home.join(".config"));
                roots.dedup();
                let packaged = PACKAGED.iter().filter(|(name, _)| *name == browser);
                roots.extend(packaged.map(|(_, root)| home.join(root)));
                linux.into()
            }
        };
        folders.extend(roots.iter().map(|root| Folder {
            browser,
            path: root.join(&below).components().collect(),
        }));
    }
    folders
}

/// The browser that a program's path names.
fn browser_of(program: &Path) -> Option<&'static str> {
    let path = program.to_string_lossy().to_lowercase();
    let path = path.replace("unstable", "dev").replace("sxs", "canary");
    let words: Vec<_> = path.split(|it: char| !it.is_alphabetic()).collect();
    let has = |word: &str| words.iter().any(|it| it.trim_start_matches("ms") == word);
    // On Windows, Chromium's program is `chrome.exe` too.
    let family = ["brave", "edge", "chromium", "chrome"]
        .into_iter()
        .find(|family| has(family))?;
    let mut names = BROWSERS.iter().rev().map(|[name, ..]| *name);
    names.find(|name| {
        let name = name.to_lowercase();
        let (first, channel) = name.split_once(' ').unwrap_or((&name, family));
        first == family
            && (channel == family
                || words
                    .windows(2)
                    .any(|it| it[0].ends_with(family) && it[1] == channel))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_folders() {
        for (system, browser, path) in [
            (System::Linux, "Chrome Dev", "/r/google-chrome-unstable"),
            (System::Linux, "Chrome", "/h/.config/google-chrome"),
            (
                System::Linux,
                "Chromium",
                "/h/snap/chromium/common/chromium",
            ),
            (System::Mac, "Edge", "/r/Microsoft Edge"),
            (
                System::Windows,
                "Chrome Canary",
                "/r/Google/Chrome SxS/User Data",
            ),
        ] {
            let folders = list(system, Path::new("/h"), &[Path::new("/r")]);
            let path = path.into();
            assert!(folders.contains(&Folder { browser, path }), "{browser}");
        }
    }

    #[test]
    fn a_program_names_its_browser() {
        for (program, browser) in [
            ("google-chrome-stable", Some("Chrome")),
            ("/home/dev/bin/google-chrome", Some("Chrome")),
            ("/usr/bin/google-chrome-unstable", Some("Chrome Dev")),
            (r"C:\Chromium\Application\chrome.exe", Some("Chromium")),
            (r"C:\Microsoft\Edge SxS\msedge.exe", Some("Edge Canary")),
            ("/opt/microsoft/msedge-beta/msedge", Some("Edge Beta")),
            ("/usr/bin/vivaldi", None),
        ] {
            assert_eq!(browser_of(Path::new(program)), browser, "{program}");
        }
    }
}
