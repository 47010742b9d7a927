//! Brings a finished download over from a remote browser's disk, by choosing it
//! in a file input of a spare tab. That needs nothing of the machine but the browser.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tabwarden_cdp::runtime::{EvaluateParams, RemoteObjectId};
use tabwarden_cdp::{dom, io, page, target};
use tokio::io::AsyncWriteExt;

use crate::cdp::Link;
use crate::page::Targets;
use crate::{Error, Result};

const CHUNK: i64 = 512 << 10;

pub async fn copy(targets: &Targets, from: &str, to: &Path) -> Result<()> {
    let root = targets.browser();
    let create = target::CreateBrowserContextParams {
        dispose_on_detach: Some(true),
        ..Default::default()
    };
    let context = root.call(create).await?.browser_context_id;
    let reading = async {
        let create = target::CreateTargetParams {
            browser_context_id: Some(context.clone()),
            ..target::CreateTargetParams::new("about:blank")
        };
        let tab = root.call(create).await?.target_id;
        let link = targets.attach_helper(tab.as_ref()).await?;
        link.run(page::SetDocumentContentParams::new(
            String::from(tab),
            "<input type=file id=picker>",
        ))
        .await?;
        link.run(dom::SetFileInputFilesParams {
            object_id: Some(object(&link, "picker").await?),
            ..dom::SetFileInputFilesParams::new(vec![from.to_owned()])
        })
        .await?;
        let blob = link
            .call(io::ResolveBlobParams::new(
                object(&link, "picker.files[0]").await?,
            ))
            .await?;
        save(&link, &format!("blob:{}", blob.uuid), to).await
    };
    let outcome = reading.await;
    root.fire(target::DisposeBrowserContextParams::new(context));
    outcome
}

async fn object(link: &Link, name: &str) -> Result<RemoteObjectId> {
    let found = link.call(EvaluateParams::new(name)).await?.result.object_id;
    found.ok_or_else(|| Error::Failed("The browser could not open it.".into()))
}

async fn save(link: &Link, stream: &str, to: &Path) -> Result<()> {
    let failed =
        |error: &dyn std::fmt::Display| Error::Failed(format!("It could not be written: {error}."));
    let mut file = tokio::fs::File::create(to)
        .await
        .map_err(|error| failed(&error))?;
    loop {
        let read = io::ReadParams {
            size: Some(CHUNK),
            ..io::ReadParams::new(stream.to_owned())
        };
        let chunk = link.call(read).await?;
        let bytes = match chunk.base64_encoded {
            Some(true) => BASE64_STANDARD
                .decode(chunk.data)
                .map_err(|error| failed(&error))?,
            _ => chunk.data.into_bytes(),
        };
        file.write_all(&bytes)
            .await
            .map_err(|error| failed(&error))?;
        if chunk.eof {
            return file.flush().await.map_err(|error| failed(&error));
        }
    }
}
