//! `files`: reading the workspace, writing output, and uploads.

use std::fs::File;
use std::io::Read;
use std::sync::atomic::Ordering;

use tabwarden_browser::Permit;
use tabwarden_browser::{Error, Result, Upload};
use tabwarden_policy::Refusal;
use tabwarden_policy::cap::Files;

use super::{Reply, blocking};
use crate::call::{Matter, Scope};
use crate::files::FileError;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::files as wit;
use crate::text;

const MAX_READ_BYTES: u64 = 64 << 20;
const MAX_FILES_WRITTEN: u64 = 500;
const MAX_BYTES_WRITTEN: u64 = 512 << 20;
const MAX_UPLOADS: usize = 200;

impl wit::Host for Guest {
    async fn read(&mut self, path: String) -> Reply<Vec<u8>> {
        self.import(|scope| async move {
            let permit = permit(&scope, &format!("read the file {path:?}")).await?;
            let file = open(&scope, &permit, &path).await?;
            let read = move || {
                let mut bytes = Vec::new();
                file.take(MAX_READ_BYTES + 1)
                    .read_to_end(&mut bytes)
                    .map(|_| bytes)
            };
            let bytes = blocking(read)
                .await?
                .map_err(|error| file_error(&scope, "read", &path, FileError::Io(error)))?;
            if bytes.len() as u64 > MAX_READ_BYTES {
                return Err(Error::Invalid(format!(
                    "Cannot read {path:?}: it is over {} MiB.",
                    MAX_READ_BYTES >> 20
                )));
            }
            Ok(bytes)
        })
        .await
    }

    async fn write(&mut self, path: String, data: Vec<u8>) -> Reply<String> {
        self.import(|scope| async move {
            let step = format!("write the file {path:?}");
            permit(&scope, &step).await?;
            let (sentry, real) = (scope.authority().sentry.clone(), scope.real_path(&path));
            let folder = scope.stand_in(&sentry.folders.output().to_string_lossy());
            let write = async {
                count_write(&scope, data.len() as u64)?;
                let created =
                    blocking(move || sentry.folders.create(&real, data.as_slice())).await?;
                created.map_err(|error| file_error(&scope, "write", &path, error))
            };
            let created = scope.authority().perform(&step, write).await?;
            Ok(format!(
                "{folder}{}{}",
                std::path::MAIN_SEPARATOR,
                created.display()
            ))
        })
        .await
    }

    async fn upload(&mut self, target: String, paths: Vec<String>) -> Reply<()> {
        self.input(|scope| async move {
            if paths.len() > MAX_UPLOADS {
                return Err(Error::Invalid(format!(
                    "An upload takes at most {MAX_UPLOADS} files. Send them in parts."
                )));
            }
            let permit = permit(&scope, &format!("read {paths:?} for an upload")).await?;
            let mut uploads = Vec::new();
            for path in &paths {
                let file = open(&scope, &permit, path).await?;
                let name = scope
                    .real_path(path)
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into_owned();
                uploads.push(Upload { name, file });
            }
            let real = |path: &String| scope.real_path(path).to_string_lossy().into_owned();
            *scope.authority().upload_paths.lock() = paths.iter().map(real).collect();
            scope.hands().await?.upload(&permit, &target, uploads).await
        })
        .await
    }
}

async fn permit(scope: &Scope, action: &str) -> Result<Permit<Files>> {
    let url = scope.session().await?.url();
    scope.permit(action, Matter::other(&url, action)).await
}

async fn open(scope: &Scope, _: &Permit<Files>, path: &str) -> Result<File> {
    let (sentry, real) = (scope.authority().sentry.clone(), scope.real_path(path));
    blocking(move || sentry.folders.open(&real))
        .await?
        .map_err(|error| file_error(scope, "read", path, error))
}

fn count_write(scope: &Scope, bytes: u64) -> Result<()> {
    let files = scope.run.files_written.fetch_add(1, Ordering::Relaxed) + 1;
    let bytes = scope.run.bytes_written.fetch_add(bytes, Ordering::Relaxed) + bytes;
    if files > MAX_FILES_WRITTEN || bytes > MAX_BYTES_WRITTEN {
        let mib = MAX_BYTES_WRITTEN >> 20;
        return Err(Error::Invalid(format!(
            "One call may write {MAX_FILES_WRITTEN} files and {mib} MiB. Write the rest in another."
        )));
    }
    Ok(())
}

/// A path that a rule forbids is a refusal. Any other fault is an error for the plugin.
pub(super) fn file_error(scope: &Scope, verb: &str, path: &str, error: FileError) -> Error {
    let reason = format!("Cannot {verb} {:?}: {error}.", text::line(path, 300));
    let fix = match verb {
        "write" => {
            "Give a relative path, which goes in the output folder. An operator can name another folder with --output."
        }
        _ => {
            "Give the path of a visible file in the workspace. An operator can name another folder with --workspace."
        }
    };
    if !error.is_denial() {
        return Error::Invalid(format!("{reason} {fix}"));
    }
    let refusal = Refusal::path(reason, fix.into());
    scope.authority().deny(refusal, Matter::default()).into()
}
