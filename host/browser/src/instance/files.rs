//! Moves uploads to a browser and downloads from it, wherever it runs.

use std::fmt::Display;
use std::path::PathBuf;
use std::{fs, io};

use tempfile::TempDir;

use super::browser::{BrowserKind, Instance};
use crate::cdp::CdpError;
use crate::error::{Error, Result};
use crate::options::Upload;
use crate::remote::fetch_file;

const DOWNLOADS: &str = "downloads";

fn scratch_path(instance: &Instance, name: &str) -> Option<PathBuf> {
    Some(instance.scratch.lock().as_ref()?.path().join(name))
}

/// Where the browser saves downloads, on its own machine, if we can get at them there.
pub fn download_folder(instance: &Instance) -> Option<String> {
    match &instance.kind {
        BrowserKind::Leased(lease) => {
            Some(format!("{}/tabwarden-downloads", lease.folder.as_ref()?))
        }
        BrowserKind::Attached {
            is_local: false, ..
        } => None,
        _ => Some(scratch_path(instance, DOWNLOADS)?.to_string_lossy().into()),
    }
}

/// Where a finished download is on this machine, or why it is not.
pub async fn downloaded_file(instance: &Instance, guid: &str) -> Result<PathBuf, String> {
    // A remote browser chooses the name, so it must not be able to name a path.
    let is_plain = guid.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let folder = download_folder(instance)
        .filter(|_| is_plain)
        .ok_or("the browser is gone")?;
    if !matches!(instance.kind, BrowserKind::Leased(_)) {
        let scratch = instance.scratch.lock();
        let shared = scratch.as_ref().ok_or("the browser is gone")?.shared();
        return Ok(shared.join(DOWNLOADS).join(guid));
    }
    let copy = scratch_path(instance, guid).ok_or("the browser is gone")?;
    match fetch_file::copy(&instance.targets, &format!("{folder}/{guid}"), &copy).await {
        Ok(()) => Ok(copy),
        Err(error) => Err(format!(
            "it could not be brought over from the Grid. {error}"
        )),
    }
}

/// Removes a download that finished before it could be cancelled. A Grid removes its own.
pub async fn delete_download(instance: &Instance, guid: &str) {
    if !matches!(instance.kind, BrowserKind::Leased(_))
        && let Ok(file) = downloaded_file(instance, guid).await
    {
        let _ = tokio::fs::remove_file(file).await;
    }
}

/// Returns the upload's path for the browser, and the folder to keep if it is on this machine.
pub async fn hand_over(instance: &Instance, upload: Upload) -> Result<(String, Option<TempDir>)> {
    match &instance.kind {
        BrowserKind::Leased(lease) => Ok((lease.upload(upload).await.map_err(not_handed)?, None)),
        BrowserKind::Attached { is_local: false, .. } => Err(Error::Invalid(
            "Files cannot cross to a browser that is attached on another machine. Use --grid, or a browser on this one.".into(),
        )),
        _ => copy_to_scratch(instance, upload).await,
    }
}

async fn copy_to_scratch(instance: &Instance, upload: Upload) -> Result<(String, Option<TempDir>)> {
    let (folder, in_browser) = {
        let scratch = instance.scratch.lock();
        let scratch = scratch.as_ref().ok_or(CdpError::Closed)?;
        scratch.folder().map_err(not_handed)?
    };
    let path = in_browser.join(&upload.name).to_string_lossy().into();
    let copying = tokio::task::spawn_blocking(move || {
        for file in upload.files {
            let copy = folder.path().join(&file.path);
            fs::create_dir_all(copy.parent().unwrap_or(folder.path()))?;
            io::copy(&mut (file.open)()?, &mut fs::File::create_new(copy)?)?;
        }
        io::Result::Ok(folder)
    });
    let folder = copying.await.map_err(not_handed)?.map_err(not_handed)?;
    Ok((path, Some(folder)))
}

fn not_handed(cause: impl Display) -> Error {
    Error::Failed(format!(
        "The files could not be handed to the browser: {cause}."
    ))
}
