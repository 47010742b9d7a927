//! Lets a browser on Linux reach the desktop's keyring, where the client dropped the variables.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::preferences::local_state;
use crate::{Error, Result};

const BUS: &str = "DBUS_SESSION_BUS_ADDRESS";
const DESKTOP: &str = "XDG_CURRENT_DESKTOP";

/// The variables to add for a profile whose cookies need the keyring. It fails if they cannot be
/// known, since the browser would start all the same and delete the cookies.
pub fn variables(user_data_dir: &Path) -> Result<Vec<(&'static str, OsString)>> {
    let mut added = Vec::new();
    for (name, default) in [(BUS, user_bus()), (DESKTOP, last_desktop(user_data_dir))] {
        if env::var_os(name).is_some_and(|value| !value.is_empty()) {
            continue;
        }
        let unknown = || {
            Error::Launch(format!(
                "The --profile folder was not opened: its cookies are encrypted with the desktop's keyring, \
                 and with no {name} the browser may miss that keyring and delete them. Start the server in your \
                 desktop session, and have the MCP client pass it {BUS}, {DESKTOP} and, on KDE, \
                 KDE_SESSION_VERSION (see docs/clients.md). Or name a new folder."
            ))
        };
        added.push((name, default.ok_or_else(unknown)?));
    }
    Ok(added)
}

/// Where systemd puts the bus of a user's session.
fn user_bus() -> Option<OsString> {
    let usual = || format!("/run/user/{}", rustix::process::getuid().as_raw()).into();
    let socket = PathBuf::from(env::var_os("XDG_RUNTIME_DIR").unwrap_or_else(usual)).join("bus");
    (socket.exists()).then(|| format!("unix:path={}", socket.display()).into())
}

/// The desktop decides which keyring is asked. KDE's also depends on a version that is not recorded.
fn last_desktop(user_data_dir: &Path) -> Option<OsString> {
    let state = local_state(user_data_dir);
    let desktop = state["os_crypt"]["portal"]["prev_desktop"].as_str()?;
    (!desktop.contains("KDE")).then(|| desktop.into())
}
