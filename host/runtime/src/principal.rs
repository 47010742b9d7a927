//! Who makes a call: the local user, or a key.

use std::path::PathBuf;
use std::sync::Arc;

use tabwarden_policy::{Masker, Policy, PrivateOrigins, Secrets};
use tabwarden_system::{Output, Root};

use crate::StartError;

pub struct PrincipalConfig {
    /// The key's name, or none for the local user. Sessions and saved logins belong to it.
    pub key: Option<String>,
    pub policy: Arc<Policy>,
    pub secrets: Arc<Secrets>,
    /// The folder that tools may read, if any.
    pub workspace: Option<PathBuf>,
    /// The folder that tools may write. It is made on first need.
    pub output: PathBuf,
    pub max_sessions: usize,
    /// The private sites that it has been shown, if all its connections are one client.
    pub shown: Option<PrivateOrigins>,
}

/// A caller's policy, secrets, folders and caps. Clones are cheap.
#[derive(Clone)]
pub struct Principal(pub(crate) Arc<Rights>);

pub(crate) struct Rights {
    pub key: Option<String>,
    pub policy: Arc<Policy>,
    pub secrets: Arc<Secrets>,
    pub masker: Masker,
    pub workspace: Option<Arc<Root>>,
    pub output: Arc<Output>,
    pub max_sessions: usize,
    pub shown: Option<PrivateOrigins>,
}

impl Principal {
    /// Fails if the workspace cannot be opened.
    pub fn new(config: PrincipalConfig) -> Result<Self, StartError> {
        let open = |path: PathBuf| {
            Root::open(&path)
                .map(Arc::new)
                .map_err(|error| StartError::Workspace {
                    path,
                    problem: error.to_string(),
                })
        };
        let output = std::path::absolute(&config.output).unwrap_or(config.output);
        Ok(Self(Arc::new(Rights {
            output: Output::new(output, config.policy.limits().output_bytes).into(),
            key: config.key,
            policy: config.policy,
            masker: config.secrets.masker(),
            secrets: config.secrets,
            workspace: config.workspace.map(open).transpose()?,
            max_sessions: config.max_sessions,
            shown: config.shown,
        })))
    }

    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    pub fn policy(&self) -> &Arc<Policy> {
        &self.0.policy
    }
}
