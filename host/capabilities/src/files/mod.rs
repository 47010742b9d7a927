//! `files`: reading the workspace, writing output, and uploads.

use std::io::Read;

use parking_lot::Mutex;
use tabwarden_access::{
    Access, Error, Event, Intent, MAX_FOLDER_BYTES, MAX_UPLOAD_FILES, Result, Subscriber, cap,
};

use crate::bindings::wit::files as wit;
use crate::imports::{Imports, Reply};
use crate::input;

const MAX_READ_BYTES: u64 = 64 << 20;
const MAX_FILES_WRITTEN: usize = 500;
const MAX_BYTES_WRITTEN: usize = 512 << 20;
const MAX_UPLOADS: usize = 200;

/// Guards how many files and bytes the running call has written.
#[derive(Default)]
struct Quota(Mutex<(usize, usize)>);

impl wit::Host for Imports {
    async fn read(&mut self, path: String) -> Reply<Vec<u8>> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::Files>(Intent::step(format!("read the file {path:?}")))
                .await?;
            let mut file = permit.open(&path).await?.file.take(MAX_READ_BYTES + 1);
            let reading = tokio::task::spawn_blocking(move || {
                let mut bytes = Vec::new();
                file.read_to_end(&mut bytes).map(|_| bytes)
            });
            let why = match reading.await.unwrap_or_else(|lost| Err(lost.into())) {
                Ok(bytes) if bytes.len() as u64 <= MAX_READ_BYTES => return Ok(bytes),
                Ok(_) => format!("it is over {} MiB", MAX_READ_BYTES >> 20),
                Err(error) => error.to_string(),
            };
            Err(Error::Invalid(format!("Cannot read {path:?}: {why}.")))
        })
        .await
    }

    async fn write(&mut self, path: String, data: Vec<u8>) -> Reply<String> {
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::Files>(Intent::step(format!("write the file {path:?}")))
                .await?;
            let writing = async {
                permit.state::<Quota>().spend(data.len())?;
                permit.create(&path, data).await
            };
            permit.run(writing).await
        })
        .await
    }

    async fn upload(&mut self, target: String, paths: Vec<String>) -> Reply<()> {
        self.import(|access| async move { give(&access, &target, &paths).await.map(drop) })
            .await
    }

    async fn give(&mut self, target: String, paths: Vec<String>) -> Reply<wit::Given> {
        self.import(|access| async move { give(&access, &target, &paths).await })
            .await
    }
}

async fn give(access: &Access, target: &str, paths: &[String]) -> Result<wit::Given> {
    if paths.len() > MAX_UPLOADS {
        return Err(Error::Invalid(format!(
            "An upload takes at most {MAX_UPLOADS} files. Send them in parts."
        )));
    }
    let permit = access
        .authorize::<cap::Files>(Intent::step(format!("read {paths:?} for an upload")))
        .await?;
    let (mut listings, mut files, mut bytes) = (Vec::new(), 0, 0);
    for path in paths {
        let listing = permit.list(path).await?;
        files += listing.files.len();
        if listing.is_folder {
            bytes += listing.files.iter().map(|file| file.size).sum::<u64>();
        }
        if files > MAX_UPLOAD_FILES || bytes > MAX_FOLDER_BYTES {
            return Err(Error::Invalid(format!(
                "The folders of one upload may hold {MAX_UPLOAD_FILES} files and {} MiB in all. Send them in parts.",
                MAX_FOLDER_BYTES >> 20
            )));
        }
        listings.push(listing);
    }
    input::upload(access, &permit, target, listings).await
}

impl Quota {
    fn spend(&self, bytes: usize) -> Result<()> {
        let mut spent = self.0.lock();
        *spent = (spent.0 + 1, spent.1.saturating_add(bytes));
        if spent.0 > MAX_FILES_WRITTEN || spent.1 > MAX_BYTES_WRITTEN {
            let mib = MAX_BYTES_WRITTEN >> 20;
            return Err(Error::Invalid(format!(
                "One call may write {MAX_FILES_WRITTEN} files and {mib} MiB. Write the rest in another."
            )));
        }
        Ok(())
    }
}

impl Subscriber for Quota {
    fn on_event(&self, event: &Event) {
        if let Event::CallEnded { .. } = event {
            *self.0.lock() = (0, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_call_has_a_quota_of_its_own() {
        let quota = Quota::default();
        assert!(quota.spend(MAX_BYTES_WRITTEN).is_ok());
        assert!(quota.spend(1).is_err());
        quota.on_event(&Event::CallEnded { tabs: Vec::new() });
        assert!((0..MAX_FILES_WRITTEN).all(|_| quota.spend(1).is_ok()));
        assert!(quota.spend(0).is_err());
    }
}
