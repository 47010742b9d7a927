//! Where Tabwarden keeps the user's files. Nothing is created here.

use std::path::PathBuf;

use anyhow::Context;
use directories::{BaseDirs, ProjectDirs};

/// The user's folders, by the platform's convention (the XDG variables on Linux).
#[derive(Debug, Clone)]
pub struct Folders {
    pub home: PathBuf,
    pub config: PathBuf,
    pub state: PathBuf,
    pub cache: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn find() -> anyhow::Result<Self> {
        let (base, project) = BaseDirs::new()
            .zip(ProjectDirs::from("", "", "tabwarden"))
            .context("There is no home folder. Set HOME to a folder that this user can write.")?;
        let data = project.data_local_dir();
        Ok(Self {
            home: base.home_dir().into(),
            config: project.config_dir().into(),
            state: project
                .state_dir()
                .map_or_else(|| data.join("state"), Into::into),
            cache: project.cache_dir().into(),
            data: data.into(),
        })
    }

    /// The policy that applies when `--policy` names none. It need not exist.
    pub fn policy(&self) -> PathBuf {
        self.config.join("policy.toml")
    }

    /// The audit log, when `--audit` names none.
    pub fn audit(&self) -> PathBuf {
        self.state.join("audit.jsonl")
    }

    /// The keys and their usage.
    pub fn ledger(&self) -> PathBuf {
        self.state.join("ledger.sqlite")
    }

    /// A folder for each background server.
    pub fn servers(&self) -> PathBuf {
        self.state.join("servers")
    }

    /// The installed plugins.
    pub fn plugins(&self) -> PathBuf {
        self.data.join("plugins")
    }

    /// The saved logins.
    pub fn logins(&self) -> PathBuf {
        self.data.join("logins")
    }

    /// The plugins' stores.
    pub fn stores(&self) -> PathBuf {
        self.data.join("stores")
    }

    /// The compiled components.
    pub fn compiled(&self) -> PathBuf {
        self.cache.join("components")
    }

    /// The output folder, when `--output` names none.
    pub fn output(&self) -> PathBuf {
        self.data.join("output")
    }
}
