//! Why a browser did not start, and the fix for that on this platform.

use std::io;
use std::path::PathBuf;

use super::platform::Platform;
use super::version::MIN_VERSION;
use crate::Options;

pub struct Failure {
    pub program: PathBuf,
    pub fault: Fault,
    /// The end of its stderr.
    pub said: String,
}

pub enum Fault {
    NoFolder(io::Error),
    NotRun(io::Error),
    Stopped,
    NoAnswer,
    /// With its product name and version.
    TooOld(String),
}

/// What a browser's last words point to.
#[derive(PartialEq)]
enum Cause {
    Library,
    Sandbox,
    Snap,
    Display,
    ProfileInUse,
    Unknown,
}

impl Failure {
    /// What happened, as a clause that starts with the program.
    pub fn summary(&self) -> String {
        let what = match &self.fault {
            Fault::NoFolder(error) => format!("got no temporary folder: {error}"),
            Fault::NotRun(error) => format!("could not be run: {error}"),
            Fault::Stopped => "stopped at once".into(),
            Fault::NoAnswer => "did not answer".into(),
            Fault::TooOld(product) => {
                format!("is {product}, and Tabwarden needs version {MIN_VERSION} or later")
            }
        };
        format!("{} {what}", self.program.display())
    }

    /// Whether another browser would fail in the same way.
    pub fn stops_all(&self, options: &Options) -> bool {
        self.cause(options) == Cause::Display
    }

    /// Whether the fault seems to lie with this browser.
    pub fn is_its_own(&self, options: &Options) -> bool {
        !matches!(self.cause(options), Cause::Display | Cause::ProfileInUse)
    }

    pub fn explain(&self, options: &Options, platform: Platform) -> String {
        let (summary, fix) = (self.summary(), self.fix(options, platform));
        match self.said.as_str() {
            "" => format!("The browser {summary}. {fix}"),
            said => format!("The browser {summary}. {fix}\nIts last words:\n{said}"),
        }
    }

    /// Chromium, its launch scripts and the loader report a cause only as text.
    fn cause(&self, options: &Options) -> Cause {
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| self.said.contains(phrase));
        if !matches!(self.fault, Fault::Stopped | Fault::NoAnswer) {
            Cause::Unknown
        } else if says(&["shared librar", "dynamically linked executable"]) {
            Cause::Library
        } else if says(&["No usable sandbox", "SUID sandbox", "move to new namespace"]) {
            Cause::Sandbox
        } else if options.headed && says(&["X server", "DISPLAY", "Wayland display"]) {
            Cause::Display
        } else if says(&["snap install", "snap cgroup", "snap-confine", "snapd"]) {
            Cause::Snap
        } else if options.profile.is_some()
            && (self.said.is_empty() || says(&["Singleton", "profile"]))
        {
            Cause::ProfileInUse
        } else {
            Cause::Unknown
        }
    }

    fn fix(&self, options: &Options, platform: Platform) -> String {
        use Platform::{Debian, Mint, Ubuntu};
        let (install, program) = (platform.install(), self.program.display());
        match (&self.fault, self.cause(options), platform) {
            (Fault::NoFolder(_), ..) => "Point TMPDIR at one that you can write.".into(),
            (Fault::TooOld(_), ..) => format!(
                "Update it, install a newer one with {install}, or name one with --chrome PATH."
            ),
            (_, Cause::Library, Debian | Ubuntu | Mint) => format!(
                "A library that it needs is missing. Run `npx playwright install-deps chromium`, or install a browser with {install}."
            ),
            (_, Cause::Library, _) => format!(
                "A library that it needs is missing. Install a build for this system with {install}."
            ),
            (_, Cause::Sandbox, Ubuntu | Mint) => format!(
                "Its sandbox cannot start here: AppArmor keeps user namespaces from a browser that has no AppArmor profile, \
                 such as Playwright's download. Install one that has, with {install}, or put \
                 `abi <abi/4.0>, profile tabwarden-browser \"{program}\" flags=(unconfined) {{ userns, }}` in \
                 /etc/apparmor.d/tabwarden-browser and run `sudo systemctl reload apparmor`. In a container, allow user namespaces."
            ),
            (_, Cause::Sandbox, Debian) => "Its sandbox cannot start here. Run `sudo apt-get install chromium-sandbox`, \
                 or allow unprivileged user namespaces."
                .into(),
            (_, Cause::Sandbox, _) => "Its sandbox cannot start here. Allow unprivileged user namespaces: \
                 the sysctl user.max_user_namespaces must be above 0, and a container must permit them."
                .into(),
            (_, Cause::Snap, _) => "It is a snap. Install that with `sudo snap install chromium`. Where snaps do not run, \
                 as in a container, install Google Chrome's .deb or run `npx playwright install --with-deps chromium`."
                .into(),
            (_, Cause::Display, _) if options.for_person => {
                "There is no display for a window to sign in. Correct DISPLAY and XAUTHORITY, or use --attach.".into()
            }
            (_, Cause::Display, _) => "There is no display for --headed. Leave that flag out, or set DISPLAY and XAUTHORITY. \
                 An MCP client may not pass them on unless its entry for the server lists them: see docs/clients.md."
                .into(),
            (_, Cause::ProfileInUse, _) => {
                "Another browser may be using the --profile folder. Close it, or name another folder.".into()
            }
            (_, Cause::Unknown, _) => format!(
                "Check that it is Chromium, Chrome or Edge, install one with {install}, or name another with --chrome PATH."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Platform::*;
    use super::*;

    #[test]
    fn each_platform_gets_its_own_fix_and_no_other() {
        const LIBRARY: &str = "error while loading shared libraries: libnss3.so";
        const SANDBOX: &str = "FATAL: No usable sandbox!";
        const STUB: &str = "requires the chromium snap to be installed.\nsnap install chromium";
        const NIX: &str = "Could not start dynamically linked executable: chrome";
        for (platform, said, wanted, unwanted) in [
            (Debian, LIBRARY, "install-deps", "snap"),
            (Fedora, LIBRARY, "dnf install chromium", "install-deps"),
            (RedHat, LIBRARY, "EPEL", "install-deps"),
            (Arch, LIBRARY, "pacman", "install-deps"),
            (Suse, LIBRARY, "zypper", "install-deps"),
            (NixOs, NIX, "nixos.chromium", "playwright"),
            (Alpine, "chrome: not found", "apk add", "playwright"),
            (Debian, SANDBOX, "chromium-sandbox", "AppArmor"),
            (Ubuntu, SANDBOX, "\"/b/chrome\" flags", "chromium-sandbox"),
            (Fedora, SANDBOX, "max_user_namespaces", "apt-get"),
            (Ubuntu, STUB, "Where snaps do not run", "apt-get"),
            (MacOs, "", "brew", "sudo"),
            (Windows, "", "winget", "sudo"),
        ] {
            let failure = Failure {
                program: "/b/chrome".into(),
                fault: Fault::Stopped,
                said: said.into(),
            };
            let fix = failure.fix(&Options::default(), platform);
            assert!(fix.contains(wanted) && !fix.contains(unwanted), "{fix}");
        }
    }
}
