//! Why a path cannot be used.

use std::io;

use tabwarden_policy::Refusal;
use tabwarden_text as text;

use super::listing::{MAX_DEPTH, MAX_FOLDER_BYTES, MAX_UPLOAD_FILES};
use super::pages::MAX_PAGE_BYTES;
use crate::error::SystemError;

#[derive(Clone, Copy)]
pub enum FileUse {
    Read,
    /// As a page.
    Open,
    Write,
    CommandArgument,
}

/// Each message is a clause about the path.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it leads outside the folders that tools may use")]
    Outside,
    #[error("hidden files and folders are out of a tool's reach")]
    Hidden,
    #[error("it is one of Tabwarden's own files, or another session's")]
    Protected,
    #[error("it is not in the output folder")]
    NoWorkspace,
    #[error("there is no such file")]
    Missing,
    #[error("it is not a file")]
    NotAFile,
    #[error("the folder holds no file that a tool may read")]
    EmptyFolder,
    #[error(
        "a folder may hold at most {MAX_UPLOAD_FILES} files and {} MiB, in {MAX_DEPTH} levels",
        MAX_FOLDER_BYTES >> 20
    )]
    FolderTooLarge,
    #[error("it is in the output folder, whose files may come from any site")]
    InOutput,
    #[error("a page's file may have at most {} MiB", MAX_PAGE_BYTES >> 20)]
    PageTooLarge,
    #[error("a new file's path may have no control or invisible characters")]
    Unprintable,
    #[error(
        "the output folder has reached its limit of {0} MiB. A person can move or delete files there, or raise limits.output_mib in the policy"
    )]
    OutputFull(u64),
    #[error("{0}")]
    Io(io::Error),
}

impl FileError {
    /// Whether a rule forbids the path, as opposed to a mistake in it.
    pub fn is_denial(&self) -> bool {
        matches!(
            self,
            Self::Outside | Self::Hidden | Self::Protected | Self::InOutput
        )
    }

    /// A path that a rule forbids is a refusal. Any other fault is an error for the plugin.
    /// `workspace` says where that is. It is part of the fix, which the audit log leaves out.
    pub fn explain(self, purpose: FileUse, path: &str, workspace: &str) -> SystemError {
        const NAME_A_FILE: &str = "Give the path of a visible file in the workspace.";
        let (verb, fix) = match purpose {
            _ if matches!(self, Self::FolderTooLarge) => ("read", "Upload it in parts."),
            FileUse::Read => ("read", NAME_A_FILE),
            FileUse::Open if matches!(self, Self::InOutput) => (
                "open",
                "Copy it into the workspace, if you trust it. An operator can name another output folder with --output.",
            ),
            FileUse::Open => ("open", NAME_A_FILE),
            FileUse::CommandArgument => ("give a command", NAME_A_FILE),
            FileUse::Write => (
                "write",
                "Give a relative path, which goes in the output folder. An operator can name another folder with --output.",
            ),
        };
        let reason = format!("Cannot {verb} {:?}: {self}.", text::line(path, 300));
        if matches!(self, Self::Unprintable | Self::OutputFull(_)) {
            return SystemError::Invalid(reason);
        }
        let fix = format!("{fix} {workspace}");
        match self.is_denial() {
            true => SystemError::Refused(Refusal::path(reason, fix)),
            false => SystemError::Invalid(format!("{reason} {fix}")),
        }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            // cap-std reports an escape so. The system's own denials have a code.
            io::ErrorKind::PermissionDenied if error.raw_os_error().is_none() => Self::Outside,
            _ => Self::Io(error),
        }
    }
}
