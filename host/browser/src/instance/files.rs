//! Moves uploads to a browser and downloads from it, wherever it runs.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::browser::{
    BrowserContextId, CancelDownloadParams, SetDownloadBehaviorBehavior as Behavior,
    SetDownloadBehaviorParams,
};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;

use super::{Instance, Kind};
use crate::cdp::CdpError;
use crate::remote::fetch_file;
use crate::state::Shared;
use crate::{Error, Result, Upload};

impl Instance {
    fn scratch_path(&self, name: &str) -> Option<PathBuf> {
        self.scratch
            .lock()
            .as_ref()
            .map(|scratch| scratch.path().join(name))
    }

    /// Where the browser saves downloads, on its own machine, if we can get at them there.
    fn download_folder(&self) -> Option<String> {
        match &self.kind {
            Kind::Leased(lease) => lease
                .folder
                .as_ref()
                .map(|folder| format!("{folder}/tabwarden-downloads")),
            Kind::Attached {
                is_local: false, ..
            } => None,
            _ => self
                .scratch_path("downloads")
                .map(|path| path.to_string_lossy().into()),
        }
    }

    pub(super) fn catch_downloads(&self, context: Option<BrowserContextId>) {
        // The setting is for a whole context, and this one also has the user's downloads.
        if context.is_none() && self.is_attached() {
            return;
        }
        let folder = self.download_folder();
        self.root().fire(SetDownloadBehaviorParams {
            behavior: if folder.is_some() {
                Behavior::AllowAndName
            } else {
                Behavior::Deny
            },
            browser_context_id: context,
            events_enabled: Some(true),
            download_path: folder,
        });
    }

    /// What becomes of a session's downloads, if they do not reach the output folder.
    pub fn uncaught_downloads(&self, shared: &Arc<Shared>) -> Option<&'static str> {
        let is_primary = self
            .contexts
            .lock()
            .get(&None)
            .is_some_and(|own| Arc::ptr_eq(own, shared));
        if is_primary && self.is_attached() {
            Some(
                "is left to the attached browser, which saves it by its own settings and not in the output folder",
            )
        } else if self.download_folder().is_none() {
            Some("was not saved: files cannot cross from this remote browser")
        } else {
            None
        }
    }

    pub fn cancel_download(&self, shared: &Arc<Shared>, guid: String) {
        let contexts = self.contexts.lock();
        if let Some((context, _)) = contexts.iter().find(|(_, own)| Arc::ptr_eq(own, shared)) {
            self.root().fire(CancelDownloadParams {
                guid,
                browser_context_id: context.clone().map(Into::into),
            });
        }
    }

    /// Removes a download that finished before it could be cancelled. A Grid removes its own.
    pub async fn delete_download(&self, guid: &str) {
        if !matches!(self.kind, Kind::Leased(_))
            && let Ok(file) = self.downloaded_file(guid).await
        {
            let _ = tokio::fs::remove_file(file).await;
        }
    }

    /// Where a finished download is on this machine, or why it is not.
    pub async fn downloaded_file(&self, guid: &str) -> Result<PathBuf, String> {
        // A remote browser chooses the name, so it must not be able to name a path.
        let is_plain = guid.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
        let folder = self
            .download_folder()
            .filter(|_| is_plain)
            .ok_or("the browser is gone")?;
        if !matches!(self.kind, Kind::Leased(_)) {
            return Ok(Path::new(&folder).join(guid));
        }
        let copy = self.scratch_path(guid).ok_or("the browser is gone")?;
        match fetch_file::copy(self, &format!("{folder}/{guid}"), &copy).await {
            Ok(()) => Ok(copy),
            Err(error) => Err(format!(
                "it could not be brought over from the Grid. {error}"
            )),
        }
    }

    /// Gives the file's path for the browser, and the folder to keep if it is on this machine.
    pub(super) async fn hand_over(&self, upload: Upload) -> Result<(String, Option<TempDir>)> {
        match &self.kind {
            Kind::Leased(lease) => Ok((lease.upload(upload).await.map_err(not_handed)?, None)),
            Kind::Attached { is_local: false, .. } => Err(Error::Invalid(
                "Files cannot cross to a browser that is attached on another machine. Use --grid, or a browser on this one.".into(),
            )),
            _ => {
                let folder = self.scratch.lock().as_ref().ok_or(CdpError::Closed)?.folder().map_err(not_handed)?;
                let path = folder.path().join(Path::new(&upload.name).file_name().unwrap_or("upload".as_ref()));
                let mut copy = tokio::fs::File::create(&path).await.map_err(not_handed)?;
                tokio::io::copy(&mut tokio::fs::File::from_std(upload.file), &mut copy).await.map_err(not_handed)?;
                copy.flush().await.map_err(not_handed)?;
                Ok((path.to_string_lossy().into(), Some(folder)))
            }
        }
    }
}

fn not_handed(cause: impl Display) -> Error {
    Error::Failed(format!(
        "The files could not be handed to the browser: {cause}."
    ))
}
