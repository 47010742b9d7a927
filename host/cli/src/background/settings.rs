//! What a server was started with, and whether a call asks for the same.

use std::{collections::BTreeMap, env, fs, path::PathBuf, time::Duration, time::SystemTime};

use anyhow::Context;
use jiff::{SignedDuration, fmt::serde::duration::friendly};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabwarden_authoring::Store;
use tabwarden_policy::Policy;
use tabwarden_runtime::digest;
use tabwarden_system::Logins;
use tabwarden_text::{MAX_TEXT_MIB, read_file};

use super::protocol::CallRequest;
use crate::{folders::Folders, options::Options, setup::Setup};

/// Their values may hold a password.
const UNSHOWN_FLAGS: [&str; 3] = ["cdp_endpoint", "grid", "proxy"];
const PROXY_VARIABLES: [&str; 4] = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];

/// Every flag that holds for a whole server. Each is serialized under its own name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Flags {
    #[serde(flatten)]
    pub options: Options,
    #[serde(serialize_with = "friendly::compact::required")]
    pub idle_timeout: SignedDuration,
}

impl Flags {
    /// Two ways to write one path give the same flags.
    pub fn new(options: &Options, idle_timeout: Duration) -> anyhow::Result<Self> {
        let mut options = options.clone();
        options.policy = options.policy_file(&Folders::find()?);
        for path in options.paths() {
            *path = std::path::absolute(&*path)?.components().collect();
        }
        let flags = Self {
            options,
            idle_timeout: idle_timeout.try_into()?,
        };
        serde_json::to_value(&flags).context("`call` takes only paths that are Unicode")?;
        Ok(flags)
    }

    fn differences(&self, asked: &Self) -> Vec<String> {
        let [own, asked] = [self, asked].map(|flags| serde_json::json!(flags));
        let flags = own.as_object().into_iter().flatten();
        let difference = |(name, own): (&String, &Value)| {
            let (asked, flag) = (&asked[name], format!("--{}", name.replace('_', "-")));
            let typed = |value: &Value| match value {
                Value::Null | Value::Bool(false) => format!("no {flag}"),
                Value::Array(items) if items.is_empty() => format!("no {flag}"),
                Value::Bool(true) => flag.clone(),
                _ if UNSHOWN_FLAGS.contains(&name.as_str()) => format!("its own {flag}"),
                Value::String(text) => format!("{flag} {text}"),
                other => format!("{flag} {other}"),
            };
            (own != asked)
                .then(|| format!("It has {}, and this call has {}.", typed(own), typed(asked)))
        };
        flags.filter_map(difference).collect()
    }
}

/// The digest of each of these variables that is set.
pub fn digests(variables: &[String]) -> BTreeMap<String, String> {
    let entry = |name: &String| {
        let value = env::var_os(name).filter(|value| !value.is_empty())?;
        Some((name.clone(), digest(value.as_encoded_bytes())))
    };
    variables.iter().filter_map(entry).collect()
}

/// The variables that a server with this policy reads, beyond those of flags.
pub fn variables(policy: &Policy) -> Vec<String> {
    let proxies = PROXY_VARIABLES
        .iter()
        .flat_map(|name| [name.to_string(), name.to_lowercase()]);
    let secrets = policy.secret_variables().into_iter().map(String::from);
    secrets.chain(proxies).collect()
}

pub struct Settings {
    flags: Flags,
    store: Store,
    policy: Option<Vec<u8>>,
    plugins: Vec<(String, String)>,
}

impl Settings {
    /// Call it before the server reads the same files, so that no change falls between the two.
    pub fn read(flags: &Flags) -> anyhow::Result<Self> {
        let store = Store::new(Folders::find()?.plugins());
        Ok(Self {
            policy: policy_text(flags),
            plugins: installed(&store),
            flags: flags.clone(),
            store,
        })
    }

    /// Refuses a call that would run under other settings than its command has.
    pub fn check(&self, call: &CallRequest) -> Result<(), String> {
        let mut changes = self.flags.differences(&call.flags);
        let fix = match changes.is_empty() {
            true => "Run",
            false => "Give every call the same flags. To change them, run",
        };
        if let Some(path) = &self.flags.options.policy
            && policy_text(&self.flags) != self.policy
        {
            changes.push(format!(
                "The policy {} has changed since it started.",
                path.display()
            ));
        }
        if installed(&self.store) != self.plugins {
            changes.push("The installed plugins have changed since it started.".into());
        }
        // A command need not have them, so a person can start the server with a secret.
        let own = digests(&call.variables.keys().cloned().collect::<Vec<_>>());
        let variables = call
            .variables
            .iter()
            .filter(|(name, it)| own.get(*name) != Some(it));
        changes.extend(
            variables.map(|(name, _)| format!("The variable {name} has changed since it started.")),
        );
        if changes.is_empty() {
            return Ok(());
        }
        Err(format!(
            "Nothing ran, because this folder's background server has other settings. {} {fix} `tabwarden stop`, which closes its tabs, and call again.",
            changes.join(" ")
        ))
    }
}

fn policy_text(flags: &Flags) -> Option<Vec<u8>> {
    read_file(flags.options.policy.as_ref()?, MAX_TEXT_MIB).ok()
}

fn installed(store: &Store) -> Vec<(String, String)> {
    let names = store.names().unwrap_or_default();
    let plugins = names.iter().filter_map(|name| store.get(name).ok());
    plugins
        .map(|plugin| (plugin.name, plugin.record.digest))
        .collect()
}

/// The login that sessions start from. A session may save over it, so a change is only a warning.
pub struct StartingLogin {
    path: PathBuf,
    /// Guards the file's time when it was last looked at.
    modified: Mutex<Option<SystemTime>>,
}

impl StartingLogin {
    pub fn of(setup: &Setup) -> Option<Self> {
        let saved = |name| Logins::of(&setup.folders.logins(), None).path(name).ok();
        let login = Self {
            path: (setup.options.login.as_deref().and_then(saved))
                .or(setup.options.storage_state.clone())?,
            modified: None.into(),
        };
        login.warning();
        Some(login)
    }

    /// Returns one for each change.
    pub fn warning(&self) -> Option<String> {
        let now = fs::metadata(&self.path)
            .and_then(|file| file.modified())
            .ok();
        (std::mem::replace(&mut *self.modified.lock(), now) != now).then(|| format!(
            "The login {} has changed, and this server still has the old one. To use the new one, run `tabwarden stop`.",
            self.path.display()
        ))
    }
}
