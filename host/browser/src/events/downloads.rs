//! Hands each finished download to the warden of the call that started it.

use std::sync::Arc;

use serde::Deserialize;

use crate::cdp::Event;
use crate::instance::Instance;
use crate::state::{Download, Rank};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    guid: String,
    frame_id: String,
    url: String,
    suggested_filename: String,
    state: String,
    total_bytes: f64,
    received_bytes: f64,
}

pub fn handle(instance: &Arc<Instance>, event: &Event<'_>) -> Option<()> {
    let fields: Fields = event.parse()?;
    if event.method == "Browser.downloadWillBegin" {
        let shared = instance.owner_of_frame(&fields.frame_id)?;
        let download = Download {
            name: fields.suggested_filename,
            url: fields.url,
            since: tokio::time::Instant::now(),
            is_too_large: false,
            warden: shared.warden(),
        };
        shared.update(|state| {
            state.downloads.insert(fields.guid, download);
            state.cause.activity += 1;
        });
        return None;
    }
    if event.method != "Browser.downloadProgress" {
        return None;
    }
    let shared = instance
        .sessions()
        .into_iter()
        .find(|shared| shared.lock().downloads.contains_key(&fields.guid))?;
    let limit = shared.policy.limits().download_bytes;
    let Download {
        name,
        url,
        is_too_large,
        warden,
        ..
    } = {
        let mut state = shared.lock();
        let download = state.downloads.get_mut(&fields.guid)?;
        download.is_too_large |= fields.total_bytes.max(fields.received_bytes) > limit as f64;
        download.clone()
    };
    if fields.state == "inProgress" {
        if is_too_large {
            instance.cancel_download(&shared, fields.guid);
        }
        return None;
    }
    let instance = Arc::clone(instance);
    tokio::spawn(async move {
        let kept = async {
            if is_too_large {
                instance.delete_download(&fields.guid).await;
                return Err(format!(
                    "it is over the policy's limit of {} MiB (limits.download_mib).",
                    limit >> 20
                ));
            }
            if fields.state != "completed" {
                return Err("the browser could not finish it".to_owned());
            }
            let file = instance.downloaded_file(&fields.guid).await?;
            let name = name.clone();
            let keeping = tokio::task::spawn_blocking(move || {
                let kept = warden.download(&name, &url, &file);
                let _ = std::fs::remove_file(file);
                kept
            });
            keeping.await.map_err(|error| error.to_string())?
        };
        let line = match kept.await {
            Ok(path) => format!("Downloaded: {path}"),
            Err(reason) => format!("The download of \"{name}\" was not saved: {reason}"),
        };
        shared.update(|state| {
            state.downloads.remove(&fields.guid);
            state.notes.add(Rank::Download, line);
        });
    });
    None
}
