//! The system that this runs on, and how a browser is installed there.

use std::fs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Debian,
    Ubuntu,
    /// Like Ubuntu, but it has no snaps.
    Mint,
    Fedora,
    RedHat,
    Arch,
    Suse,
    Alpine,
    NixOs,
    OtherLinux,
    MacOs,
    Windows,
}

impl Platform {
    pub fn current() -> Self {
        if cfg!(target_os = "macos") {
            Self::MacOs
        } else if cfg!(windows) {
            Self::Windows
        } else {
            let text = fs::read_to_string("/etc/os-release")
                .or_else(|_| fs::read_to_string("/usr/lib/os-release"));
            Self::from_os_release(&text.unwrap_or_default())
        }
    }

    /// `ID` decides, or else the nearest relative in `ID_LIKE`.
    fn from_os_release(text: &str) -> Self {
        let words = |key: &str| {
            let value = text.lines().find_map(|line| line.strip_prefix(key));
            let value = value.unwrap_or_default().trim();
            value.trim_matches(['"', '\'']).split_whitespace()
        };
        let known = words("ID=").chain(words("ID_LIKE=")).find_map(|id| {
            Some(match id {
                "debian" => Self::Debian,
                "ubuntu" => Self::Ubuntu,
                "linuxmint" => Self::Mint,
                "fedora" => Self::Fedora,
                "rhel" | "centos" | "ol" => Self::RedHat,
                "arch" => Self::Arch,
                "opensuse" | "suse" => Self::Suse,
                "alpine" => Self::Alpine,
                "nixos" => Self::NixOs,
                // It says that it is like Fedora, and has no Chromium.
                "amzn" => Self::OtherLinux,
                _ => return None,
            })
        });
        known.unwrap_or(Self::OtherLinux)
    }

    /// How to install a browser, as a phrase that follows "with".
    pub fn install(self) -> &'static str {
        match self {
            Self::Debian => "`sudo apt-get install chromium chromium-headless-shell`",
            Self::Ubuntu => "`sudo snap install chromium`",
            Self::Mint => "`sudo apt-get install chromium`",
            Self::Fedora => "`sudo dnf install chromium`",
            Self::RedHat => "`sudo dnf install chromium` (from the EPEL repository)",
            Self::Arch => "`sudo pacman -Syu chromium`",
            Self::Suse => "`sudo zypper install chromium`",
            Self::Alpine => "`apk add chromium` (as root)",
            Self::NixOs => "`nix-env -iA nixos.chromium`",
            Self::OtherLinux => "your package manager or `npx playwright install chromium`",
            Self::MacOs => "`brew install --cask google-chrome`",
            Self::Windows => "`winget install Google.Chrome`",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Platform::{self, *};

    #[test]
    fn a_distribution_is_known_by_its_id_or_its_nearest_relative() {
        for (text, expected) in [
            ("VERSION_ID=\"12\"\nID=debian\n", Debian),
            ("ID_LIKE=debian\nID=ubuntu", Ubuntu),
            ("ID=pop\nID_LIKE=\"ubuntu debian\"", Ubuntu),
            ("ID=linuxmint\nID_LIKE=\"ubuntu debian\"", Mint),
            ("ID=fedora", Fedora),
            ("ID=\"rhel\"\nID_LIKE=\"fedora\"", RedHat),
            ("ID=\"rocky\"\nID_LIKE=\"rhel centos fedora\"", RedHat),
            ("ID=\"amzn\"\nID_LIKE=\"fedora\"", OtherLinux),
            ("ID=manjaro\nID_LIKE='arch'", Arch),
            ("ID=\"opensuse-leap\"\nID_LIKE=\"suse opensuse\"", Suse),
            ("ID=alpine\r\n", Alpine),
            ("ID=nixos\nID_LIKE=\"\"", NixOs),
            ("ID=gentoo", OtherLinux),
            ("", OtherLinux),
        ] {
            assert_eq!(Platform::from_os_release(text), expected, "{text}");
        }
    }
}
