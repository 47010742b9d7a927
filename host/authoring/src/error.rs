//! What can go wrong, each in words that name the fix.

use std::io;
use std::path::{Path, PathBuf};

/// A failure to scaffold, build, test or install a plugin.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot {action} {}: {reason}.", path.display())]
    Io {
        action: &'static str,
        path: PathBuf,
        reason: io::Error,
    },

    #[error(
        "{0:?} cannot be a plugin's name. Use up to 48 lower-case letters, digits, dashes and \
         underscores, starting with a letter, as in link-report."
    )]
    BadName(String),

    #[error("{} already exists and is not an empty folder. Choose another name.", .0.display())]
    Occupied(PathBuf),

    #[error(
        "{} is not a plugin project: it has no Cargo.toml, src/plugin.js or src/plugin.py. \
         Make one with `tabwarden plugin new NAME`.",
        .0.display()
    )]
    NotAProject(PathBuf),

    #[error("{}: {problem}", path.display())]
    BadFile { path: PathBuf, problem: String },

    #[error("{}:{line}: {problem}", path.display())]
    BadSource {
        path: PathBuf,
        line: usize,
        problem: String,
    },

    #[error("{what} is not installed. Install it with:\n\n    {install}\n")]
    MissingToolchain { what: &'static str, install: String },

    #[error("The build failed. The messages of {0} are above.")]
    BuildFailed(String),

    #[error("{0}")]
    BadDeclaration(String),

    #[error("No plugin named {0} is installed. `tabwarden plugin list` shows those that are.")]
    NotInstalled(String),

    #[error(
        "The plugin {name} was installed by a newer Tabwarden (format {version}). Upgrade, or run \
         `tabwarden plugin remove {name}` and add it again."
    )]
    NewerRecord { name: String, version: u32 },

    #[error(
        "The record of the plugin {name} is damaged ({problem}). Run `tabwarden plugin remove \
         {name}` and add it again."
    )]
    DamagedRecord { name: String, problem: String },
}

impl Error {
    /// For `map_err`.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |reason| Self::Io {
            action,
            path: path.into(),
            reason,
        }
    }

    pub(crate) fn bad_file(path: &Path, problem: impl ToString) -> Self {
        Self::BadFile {
            path: path.into(),
            problem: problem.to_string(),
        }
    }

    /// Whether the plugin's code is at fault, rather than the command or the machine.
    pub fn is_in_source(&self) -> bool {
        matches!(
            self,
            Self::BadSource { .. } | Self::BuildFailed(_) | Self::BadDeclaration(_)
        )
    }
}
