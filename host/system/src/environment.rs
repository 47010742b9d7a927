//! What a program is started with: the variables that it relies on, its path and its user.
//!
//! MCP clients pass a server few variables, so each has a default.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// A variable's value, or its default if it is unset or empty.
pub fn variable(name: &str) -> Option<OsString> {
    given(name).or_else(|| default(name))
}

/// The variables that a child process would otherwise lack, with their defaults.
pub fn missing() -> impl Iterator<Item = (&'static str, OsString)> {
    let unset = DEFAULTED.iter().filter(|name| given(name).is_none());
    unset.filter_map(|&name| Some((name, default(name)?)))
}

/// Whether this process runs as root, where Chromium's sandbox does not start.
pub fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}

/// Each program of this name on the `PATH`, or the one at this path from `folder`.
pub fn programs(name: impl AsRef<OsStr>, folder: &Path) -> Vec<PathBuf> {
    // `which` tries the extensions itself, but only those of the variable.
    let extensions = default("PATHEXT").filter(|_| given("PATHEXT").is_none());
    let path = variable("PATH").unwrap_or_default();
    search(name.as_ref(), &path, folder, extensions.as_deref())
}

fn search(name: &OsStr, path: &OsStr, folder: &Path, extensions: Option<&OsStr>) -> Vec<PathBuf> {
    let extensions = extensions.and_then(OsStr::to_str).into_iter();
    let extensions = extensions.flat_map(|list| list.split(';'));
    // Beside `npm.cmd` lies a shell script called `npm`, so the bare name comes last.
    let names: Vec<OsString> = (extensions.chain([""]))
        .map(|extension| [name, OsStr::new(&extension.to_lowercase())].join(OsStr::new("")))
        .collect();
    let mut found = Vec::new();
    for directory in env::split_paths(path) {
        for name in &names {
            let program = which::which_in(name, Some(&directory), folder).ok();
            found.extend(program.filter(|program| !found.contains(program)));
        }
    }
    found
}

fn given(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

#[cfg(unix)]
const DEFAULTED: &[&str] = &["HOME", "PATH"];

#[cfg(unix)]
fn default(name: &str) -> Option<OsString> {
    const PATH: &str = if cfg!(target_os = "macos") {
        "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"
    } else {
        "/usr/local/bin:/usr/bin:/bin:/snap/bin:/run/current-system/sw/bin"
    };
    match name {
        // It reads the user database.
        "HOME" => env::home_dir().map(Into::into),
        "PATH" => Some(PATH.into()),
        _ => None,
    }
}

#[cfg(windows)]
const DEFAULTED: &[&str] = &[
    "APPDATA",
    "COMSPEC",
    "LOCALAPPDATA",
    "PATH",
    "PATHEXT",
    "PROGRAMDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
    "SYSTEMROOT",
    "TEMP",
    "USERPROFILE",
    "WINDIR",
];

#[cfg(windows)]
fn default(name: &str) -> Option<OsString> {
    use known_folders::{KnownFolder, get_known_folder_path as known};
    let folder = match name {
        "APPDATA" => known(KnownFolder::RoamingAppData)?,
        "COMSPEC" => known(KnownFolder::System)?.join("cmd.exe"),
        "LOCALAPPDATA" => known(KnownFolder::LocalAppData)?,
        "PATH" => {
            let folders = [
                known(KnownFolder::System),
                known(KnownFolder::Windows),
                known(KnownFolder::ProgramFiles).map(|folder| folder.join("nodejs")),
                known(KnownFolder::RoamingAppData).map(|folder| folder.join("npm")),
            ];
            return env::join_paths(folders.into_iter().flatten()).ok();
        }
        "PATHEXT" => return Some(".COM;.EXE;.BAT;.CMD".into()),
        "PROGRAMDATA" => known(KnownFolder::ProgramData)?,
        "PROGRAMFILES" => known(KnownFolder::ProgramFiles)?,
        "PROGRAMFILES(X86)" => known(KnownFolder::ProgramFilesX86)?,
        "SYSTEMROOT" | "WINDIR" => known(KnownFolder::Windows)?,
        "TEMP" => known(KnownFolder::LocalAppData)?.join("Temp"),
        "USERPROFILE" => known(KnownFolder::Profile)?,
        _ => return None,
    };
    Some(folder.into())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn programs_come_in_the_order_of_the_path_and_then_of_the_extensions() {
        let root = tempfile::tempdir().unwrap();
        let at = |name: &str| root.path().join(name);
        for name in ["a/npm", "a/npm.cmd", "b/npm.exe"] {
            fs::create_dir_all(at(name).parent().unwrap()).unwrap();
            fs::write(at(name), "").unwrap();
            fs::set_permissions(at(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let path = env::join_paths([at("a"), at("b")]).unwrap();
        let find = |name: &str, extensions: Option<&str>| {
            search(
                name.as_ref(),
                &path,
                root.path(),
                extensions.map(OsStr::new),
            )
        };
        assert_eq!(
            find("npm", Some(".EXE;.CMD")),
            ["a/npm.cmd", "a/npm", "b/npm.exe"].map(at)
        );
        assert_eq!(find("npm", None), [at("a/npm")]);
        assert_eq!(find("b/npm", Some(".EXE")), [at("b/npm.exe")]);
    }
}
