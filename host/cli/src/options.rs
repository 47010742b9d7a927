//! The flags that every command takes.

use std::{fmt, path::PathBuf, str::FromStr, time::Duration};

use clap::{ArgMatches, ValueHint, builder::BoolishValueParser, parser::ValueSource};
use serde::{Deserialize, Serialize};
use tracing::level_filters::LevelFilter;

use crate::folders::Folders;

#[derive(Debug, Clone, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Common options", about = None, long_about = None)]
pub struct Options {
    /// The policy file [default: policy.toml in the user's config folder]
    #[arg(long, global = true, env = "TABWARDEN_POLICY", value_name = "FILE")]
    pub policy: Option<PathBuf>,

    /// Load a plugin for this run, and again when it is rebuilt (may be repeated)
    #[arg(long, global = true, env = "TABWARDEN_PLUGIN", value_name = "FILE")]
    pub plugin: Vec<PathBuf>,

    /// The browser to start [default: Chromium, else Google Chrome or Edge]
    #[arg(long, global = true, env = "TABWARDEN_CHROME", value_name = "PATH")]
    pub chrome: Option<PathBuf>,

    /// Show the browser's window
    #[arg(long, global = true, env = "TABWARDEN_HEADED", value_parser = BoolishValueParser::new())]
    pub headed: bool,

    /// Keep the browser's profile, and so its logins, in this folder
    #[arg(long, global = true, env = "TABWARDEN_PROFILE", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub profile: Option<PathBuf>,

    /// Start sessions with the cookies and storage of a Playwright storageState file
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_STORAGE_STATE",
        value_name = "FILE"
    )]
    pub storage_state: Option<PathBuf>,

    /// Start sessions with a login saved by `tabwarden login` or browser_session
    #[arg(long, global = true, env = "TABWARDEN_LOGIN", value_name = "NAME")]
    pub login: Option<String>,

    /// Use your running Chrome, which asks you first
    #[arg(long, global = true, env = "TABWARDEN_ATTACH", value_parser = BoolishValueParser::new())]
    pub attach: bool,

    /// Attach to a running browser at this DevTools address
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_CDP_ENDPOINT",
        value_name = "URL",
        hide_env_values = true
    )]
    pub cdp_endpoint: Option<String>,

    /// Take browsers from a Selenium Grid
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_GRID",
        value_name = "URL",
        hide_env_values = true
    )]
    pub grid: Option<String>,

    /// Send the browser's traffic through a proxy, as http://user:password@host:port
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_PROXY",
        value_name = "URL",
        hide_env_values = true
    )]
    pub proxy: Option<String>,

    /// Accept certificates that are not valid
    #[arg(long, global = true, env = "TABWARDEN_IGNORE_HTTPS_ERRORS", value_parser = BoolishValueParser::new())]
    pub ignore_https_errors: bool,

    /// The size of a new tab
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_VIEWPORT",
        value_name = "WxH",
        default_value = "1280x720"
    )]
    #[serde(with = "as_text")]
    pub viewport: Viewport,

    /// The folder that tools may read [default: the working folder, unless that is home or root]
    #[arg(long, global = true, env = "TABWARDEN_WORKSPACE", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub workspace: Option<PathBuf>,

    /// The folder that tools write to [default: output in the user's data folder]
    #[arg(long, global = true, env = "TABWARDEN_OUTPUT", value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: Option<PathBuf>,

    /// The audit log [default: audit.jsonl in the user's state folder]
    #[arg(long, global = true, env = "TABWARDEN_AUDIT", value_name = "FILE")]
    pub audit: Option<PathBuf>,

    /// The keys and their usage [default: ledger.sqlite in the user's state folder]
    #[arg(long, global = true, env = "TABWARDEN_LEDGER", value_name = "FILE")]
    pub ledger: Option<PathBuf>,

    /// Offer only these tools
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_TOOLS",
        value_name = "A,B",
        value_delimiter = ','
    )]
    pub tools: Vec<String>,

    /// Maximum characters in one result
    #[arg(long, global = true, env = "TABWARDEN_MAX_CHARS", value_name = "N", default_value_t = 20_000,
        value_parser = clap::value_parser!(u32).range(500..))]
    pub max_chars: u32,

    /// How much to log on stderr: off, error, warn, info, debug or trace
    #[arg(
        long,
        global = true,
        env = "TABWARDEN_LOG",
        value_name = "LEVEL",
        default_value = "warn"
    )]
    #[serde(with = "as_text")]
    pub log: LevelFilter,

    #[arg(skip)]
    #[serde(skip)]
    typed: Vec<String>,
}

impl Options {
    pub fn note_typed(&mut self, matches: &ArgMatches) {
        let typed = |id: &String| matches.value_source(id) == Some(ValueSource::CommandLine);
        self.typed = matches
            .ids()
            .map(ToString::to_string)
            .filter(typed)
            .collect();
    }

    /// Whether a flag was on the command line, and not taken from its variable.
    pub fn was_typed(&self, flag: &str) -> bool {
        self.typed.iter().any(|typed| typed == flag)
    }

    /// The flags that name a file or a folder, less `--chrome`, which may name a program on the `PATH`.
    pub fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let single = [
            &mut self.policy,
            &mut self.profile,
            &mut self.storage_state,
            &mut self.workspace,
            &mut self.output,
            &mut self.audit,
            &mut self.ledger,
        ];
        single.into_iter().flatten().chain(&mut self.plugin)
    }

    pub fn ledger_file(&self, folders: &Folders) -> PathBuf {
        self.ledger.clone().unwrap_or_else(|| folders.ledger())
    }

    /// The policy file in force: the named one, else the user's if there is one.
    pub fn policy_file(&self, folders: &Folders) -> Option<PathBuf> {
        // A link to nowhere is a broken policy and not a missing one, so it is not followed here.
        let present = |path: &PathBuf| path.symlink_metadata().is_ok();
        self.policy
            .clone()
            .or_else(|| Some(folders.policy()).filter(present))
    }

    pub fn audit_file(&self, folders: &Folders) -> PathBuf {
        self.audit.clone().unwrap_or_else(|| folders.audit())
    }
}

/// Reads `90` (seconds), `500ms`, `30m` or `1h 30m`.
pub fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);
    let with_units = || Duration::try_from(text.parse::<jiff::SignedDuration>().ok()?).ok();
    text.parse()
        .ok()
        .map(Duration::from_secs)
        .or_else(with_units)
        .filter(|time| !time.is_zero() && *time <= YEAR)
        .ok_or("write a time above zero and up to 8760h, such as 90s, 30m or 2h")
}

/// A tab's size in CSS pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Viewport {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|side| (1..=10_000).contains(side))
        };
        text.split_once(['x', 'X', '×', ','])
            .and_then(|(width, height)| {
                Some(Self {
                    width: side(width)?,
                    height: side(height)?,
                })
            })
            .ok_or("write a width and a height from 1 to 10000, such as 1280x720")
    }
}

/// Serializes a flag as it is typed.
mod as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
