//! Builds the runtime from the flags and the user's files.

use std::{
    env,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, anyhow};
use tabwarden_audit::AuditLog;
use tabwarden_authoring::Store;
use tabwarden_ledger::Key;
use tabwarden_policy::{DROPPED_VARIABLES, Policy, Secrets};
use tabwarden_runtime::{Config, Host, PluginFile, Principal, PrincipalConfig};
use tabwarden_text::{MAX_TEXT_MIB, read_file};

use crate::{folders::Folders, installed, options::Options};

/// Reads a policy file. `None` gives the defaults.
pub fn load_policy(path: Option<&Path>) -> anyhow::Result<Policy> {
    let Some(path) = path else {
        return Ok(Policy::default());
    };
    let name = path.display().to_string();
    let bytes = read_file(path, MAX_TEXT_MIB).map_err(|error| {
        anyhow!("Cannot read the policy {name}: {error}. Check the path; `tabwarden policy init` writes a new one.")
    })?;
    if tabwarden_text::decode(&bytes).text.trim().is_empty() {
        errln!(
            "warning: The policy {name} is an empty file, so it restricts nothing beyond the defaults. Restore it, or write a new one with `tabwarden policy init --force`."
        );
    }
    Policy::parse_file(&name, &bytes).map_err(|error| anyhow!(error.report()))
}

pub fn load_secrets(policy: &Policy) -> Secrets {
    Secrets::load(policy, |variable| env::var(variable).ok())
}

pub struct Setup {
    pub options: Options,
    pub folders: Folders,
    pub policy: Arc<Policy>,
}

impl Setup {
    pub fn load(options: &Options) -> anyhow::Result<Self> {
        let folders = Folders::find()?;
        let policy = load_policy(options.policy_file(&folders).as_deref())?;
        Ok(Self {
            options: options.clone(),
            folders,
            policy: policy.into(),
        })
    }

    pub fn browser(&self) -> tabwarden_browser::Options {
        let options = self.options.clone();
        let hidden_env = tabwarden_browser::HiddenEnv::default();
        hidden_env.add_secrets_of(&self.policy);
        tabwarden_browser::Options {
            chrome: options.chrome,
            headed: options.headed,
            profile: options.profile,
            cdp_endpoint: options.cdp_endpoint,
            attach: options.attach,
            grid: options.grid,
            proxy: options.proxy,
            ignore_https_errors: options.ignore_https_errors,
            viewport: tabwarden_browser::Viewport {
                width: options.viewport.width,
                height: options.viewport.height,
            },
            hidden_env,
            minimal_env: false,
            for_person: false,
            mock_network: None,
        }
    }

    /// The host's configuration, and why any installed plugin is missing from it.
    pub fn config(&self) -> anyhow::Result<(Config, Vec<String>)> {
        let Self {
            options, folders, ..
        } = self;
        let (plugins, warnings) = self.plugins()?;
        let mut protected = vec![
            folders.config.clone(),
            folders.state.clone(),
            folders.cache.clone(),
            folders.plugins(),
            // Also where a command keeps its own stores elsewhere.
            folders.stores(),
            options.ledger_file(folders),
            self.keys_output(),
        ];
        protected.extend(options.policy_file(folders));
        let tools = options
            .tools
            .iter()
            .map(|name| name.trim())
            .filter(|name| !name.is_empty());
        let config = Config {
            browser: self.browser(),
            policy: self.policy.clone(),
            plugins,
            cache_dir: Some(folders.compiled()),
            logins_dir: Some(folders.logins()),
            stores_dir: Some(folders.stores()),
            protected,
            audit: Some(AuditLog::new(options.audit_file(folders))),
            tools: (!options.tools.is_empty()).then(|| tools.map(Into::into).collect()),
            max_chars: options.max_chars as usize,
            storage_state: options.storage_state.clone(),
            login: options.login.clone(),
            ..Config::default()
        };
        Ok((config, warnings))
    }

    /// Starts the host, with `adjust` applied to its configuration. Call it inside [`crate::block_on`].
    pub fn host(&self, adjust: impl FnOnce(&mut Config)) -> anyhow::Result<Host> {
        let host = self.host_to_inspect(adjust)?;
        for warning in self.unset_secrets() {
            errln!("warning: {warning}");
        }
        Ok(host)
    }

    /// The same for a host that will run no call, and so needs no secret.
    pub fn host_to_inspect(&self, adjust: impl FnOnce(&mut Config)) -> anyhow::Result<Host> {
        let (mut config, mut warnings) = self.config()?;
        adjust(&mut config);
        if !config.plugins.is_empty() {
            warnings.extend(self.guessable_secrets());
        }
        let host = Host::new(config)?;
        for warning in warnings.into_iter().chain(host.warnings()) {
            errln!("warning: {warning}");
        }
        Ok(host)
    }

    pub fn unset_secrets(&self) -> Vec<String> {
        let fix = |(name, variable)| {
            format!(
                "The secret {name} has no value. Set the variable {variable}. {DROPPED_VARIABLES}"
            )
        };
        let secrets = load_secrets(&self.policy);
        let unset = secrets.unset().into_iter().map(fix);
        unset.chain(secrets.bad_seeds()).collect()
    }

    fn guessable_secrets(&self) -> Vec<String> {
        let warning = |name| {
            format!(
                "The secret {name} is so short that any plugin could find it by guessing. Make it longer, or load only plugins that you trust with it."
            )
        };
        let secrets = load_secrets(&self.policy);
        secrets.guessable().into_iter().map(warning).collect()
    }

    fn plugins(&self) -> anyhow::Result<(Vec<PluginFile>, Vec<String>)> {
        let mut plugins = Vec::new();
        for path in &self.options.plugin {
            let name = tabwarden_authoring::Name::of_file(path)?.to_string();
            plugins.push(PluginFile {
                name,
                path: path.clone(),
                digest: None,
                accepted: None,
                hooks: Vec::new(),
            });
        }
        let store = Store::new(self.folders.plugins());
        let mut warnings = Vec::new();
        for name in store.names()? {
            match store.get(&name) {
                // An author tries a new build without removing the installed one.
                _ if plugins.iter().any(|plugin| plugin.name == name.to_string()) => {}
                Ok(found) => plugins.push(installed::plugin_file(found)),
                Err(error) => {
                    warnings.push(error.to_string());
                    plugins.extend(installed::without_record(&store, &name));
                }
            }
        }
        Ok((plugins, warnings))
    }

    pub fn output(&self) -> PathBuf {
        self.options
            .output
            .clone()
            .unwrap_or_else(|| self.folders.output())
    }

    /// Holds the output folder of each key that names none.
    fn keys_output(&self) -> PathBuf {
        self.output().join("keys")
    }

    /// Clients start servers in the home or the root folder, which nobody meant to share.
    pub fn workspace(&self) -> Option<PathBuf> {
        self.options.workspace.clone().or_else(|| {
            let here = env::current_dir().ok()?;
            let at_home = self.folders.home.canonicalize().ok() == here.canonicalize().ok();
            (here.parent().is_some() && !at_home).then_some(here)
        })
    }

    /// The local user, or whoever reaches a server that has no keys.
    pub fn user(&self, max_sessions: usize) -> anyhow::Result<Principal> {
        Ok(Principal::new(self.user_config(max_sessions))?)
    }

    pub fn user_config(&self, max_sessions: usize) -> PrincipalConfig {
        PrincipalConfig {
            key: None,
            policy: self.policy.clone(),
            secrets: load_secrets(&self.policy).into(),
            workspace: self.workspace(),
            output: self.output(),
            max_sessions,
            shown: None,
        }
    }

    /// A key's own policy or else the server's, with the defaults for keys.
    pub fn key_policy(&self, key: &Key) -> anyhow::Result<Policy> {
        let policy = match &key.policy {
            Some(path) => load_policy(Some(path))
                .with_context(|| format!("The policy of the key {}", key.name))?,
            None => Policy::clone(&self.policy),
        };
        Ok(policy.for_keys().with_reserved(self.policy.reserved()))
    }

    pub fn key_holder(&self, key: &Key, max_sessions: usize) -> anyhow::Result<Principal> {
        let policy = self.key_policy(key)?;
        Principal::new(PrincipalConfig {
            key: Some(key.identity.clone()),
            secrets: load_secrets(&policy).into(),
            policy: policy.into(),
            // Never the working folder: a key reads only what the operator has named.
            workspace: key
                .workspace
                .clone()
                .or_else(|| self.options.workspace.clone()),
            output: key
                .output
                .clone()
                .unwrap_or_else(|| self.keys_output().join(&key.identity)),
            max_sessions,
            shown: None,
        })
        .with_context(|| format!("The key {}", key.name))
    }
}
