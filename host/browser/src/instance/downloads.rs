//! Hands each finished download to the hooks of the call that started it.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use tabwarden_cdp::browser::{
    BrowserContextId, CancelDownloadParams, SetDownloadBehaviorBehavior as Behavior,
    SetDownloadBehaviorParams,
};
use tokio::fs::File;
use tokio::io::AsyncReadExt;

use super::browser::Instance;
use super::files;
use crate::cdp::CdpEvent;
use crate::hooks::Download;
use crate::notes::{Line, Rank};
use crate::page::{Pages, PendingDownload, Route};

/// How many downloads may begin with no action between them.
const MAX_UNASKED: u32 = 20;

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

pub fn catch(instance: &Instance, context: Option<BrowserContextId>) {
    // The setting is for a whole context, and this one also has the user's downloads.
    if context.is_none() && instance.is_attached() {
        return;
    }
    let folder = files::download_folder(instance);
    instance.link().fire(SetDownloadBehaviorParams {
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

pub fn handle(instance: &Arc<Instance>, route: Option<&Route>, event: &CdpEvent<'_>) -> Option<()> {
    match event.method {
        "Page.downloadWillBegin" => note_if_uncaught(instance, route?, event.parse()?),
        "Browser.downloadWillBegin" => begin(instance, event.parse()?),
        "Browser.downloadProgress" => progress(instance, event.parse()?),
        _ => None,
    }
}

/// Says what becomes of a download that does not reach the output folder.
fn note_if_uncaught(instance: &Instance, route: &Route, fields: Fields) -> Option<()> {
    let outcome = if instance.is_attached() && route.pages.lock().context.is_none() {
        " is left to the attached browser, which saves it by its own settings and not in the output folder."
    } else if files::download_folder(instance).is_none() {
        " was not saved: files cannot cross from this remote browser."
    } else {
        return None;
    };
    let download = describe(route.site(Some(&fields.frame_id)), &fields);
    route.pages.note(
        Rank::Download,
        named(&route.pages, &download).words(outcome),
    );
    None
}

fn describe(frame_url: String, fields: &Fields) -> Download {
    Download {
        name: fields.suggested_filename.clone(),
        url: fields.url.clone(),
        frame_url,
    }
}

fn named(pages: &Pages, download: &Download) -> Line {
    Line::new("The download of \"")
        .download(&pages.masker, download)
        .words("\"")
}

fn begin(instance: &Instance, fields: Fields) -> Option<()> {
    let (frame_url, pages) = instance.targets.sessions().into_iter().find_map(|pages| {
        let site = pages.lock().site_of(&fields.frame_id)?;
        Some((site, pages))
    })?;
    let mut pending = PendingDownload {
        download: describe(frame_url, &fields),
        frame: fields.frame_id,
        since: tokio::time::Instant::now(),
        refusal: None,
        hooks: pages.hooks(),
    };
    pages.update(|state| {
        state.cause.downloads = state.cause.downloads.saturating_add(1);
        if state.cause.downloads > MAX_UNASKED {
            pending.refusal = Some(format!(
                "at most {MAX_UNASKED} downloads may begin with no action between them."
            ));
            cancel(instance, &fields.guid, state.context.clone());
        } else {
            state.cause.activity += 1;
        }
        state.downloads.insert(fields.guid, pending);
    });
    None
}

fn cancel(instance: &Instance, guid: &str, context: Option<String>) {
    // It fails if the download has ended meanwhile.
    drop(instance.link().run(CancelDownloadParams {
        guid: guid.into(),
        browser_context_id: context.map(Into::into),
    }));
}

/// One whose frame was gone as it began has no session to keep it, or to limit its size.
fn discard(instance: &Arc<Instance>, fields: Fields) {
    if fields.state == "inProgress" {
        let contexts = instance.targets.sessions().into_iter();
        for context in contexts.map(|pages| pages.lock().context.clone()) {
            if context.is_some() || !instance.is_attached() {
                cancel(instance, &fields.guid, context);
            }
        }
    } else {
        let instance = Arc::clone(instance);
        tokio::spawn(async move { files::delete_download(&instance, &fields.guid).await });
    }
}

fn progress(instance: &Arc<Instance>, fields: Fields) -> Option<()> {
    let sessions = instance.targets.sessions();
    let is_its = |pages: &Arc<Pages>| pages.lock().downloads.contains_key(&fields.guid);
    let Some(pages) = sessions.into_iter().find(is_its) else {
        discard(instance, fields);
        return None;
    };
    let limit = pages.policy.limits().download_bytes;
    let (pending, context) = {
        let mut state = pages.lock();
        let pending = state.downloads.get_mut(&fields.guid)?;
        if fields.total_bytes.max(fields.received_bytes) > limit as f64 {
            let mib = limit >> 20;
            pending.refusal = Some(format!(
                "it is over the policy's limit of {mib} MiB (limits.download_mib)."
            ));
        }
        (pending.clone(), state.context.clone())
    };
    if fields.state == "inProgress" {
        if pending.refusal.is_some() {
            cancel(instance, &fields.guid, context);
        }
        return None;
    }
    let instance = Arc::clone(instance);
    tokio::spawn(async move {
        let mut is_pdf = false;
        let keeping = async {
            if let Some(refusal) = &pending.refusal {
                files::delete_download(&instance, &fields.guid).await;
                return Err(refusal.clone());
            }
            if fields.state != "completed" {
                return Err("the browser could not finish it".to_owned());
            }
            let file = files::downloaded_file(&instance, &fields.guid).await?;
            is_pdf = starts_as_pdf(&file).await;
            let kept = pending.hooks.download(&pending.download, &file).await;
            let _ = tokio::fs::remove_file(file).await;
            kept
        };
        let (rank, line) = match keeping.await {
            Ok(path) => (Rank::Download, Line::new(format!("Downloaded: {path}"))),
            Err(reason) => {
                let line = named(&pages, &pending.download);
                (
                    Rank::NotSaved,
                    line.words(format!(" was not saved: {reason}")),
                )
            }
        };
        pages.update(|state| {
            state.downloads.remove(&fields.guid);
            state.notes.add(rank, line);
            if is_pdf {
                let line = Line::new("\"")
                    .download(&pages.masker, &pending.download)
                    .words("\" is a PDF, which no tab shows.");
                state.notes.add(Rank::Format, line);
            }
            state.close_empty_popup(&pending.frame);
        });
    });
    None
}

async fn starts_as_pdf(file: &Path) -> bool {
    let mut start = [0; 5];
    let reading = async { File::open(file).await?.read_exact(&mut start).await };
    reading.await.is_ok() && start == *b"%PDF-"
}
