//! Giving files to a page.

use std::time::Duration;

use chromiumoxide_cdp::cdp::browser_protocol::dom::SetFileInputFilesParams;
use serde::de::IgnoredAny;
use tabwarden_access::{
    Access, Action, Element, Error, OpenFile, PAGE_TIMEOUT, Permit, Result, Upload, cap,
};

use super::keys::Modifiers;
use super::operation::{Inspected, Operation, run_in_page};
use super::pointer::click;
use crate::bindings::wit::input::{Button, Spot};

const CHOOSER_TIMEOUT: Duration = Duration::from_secs(2);

pub async fn upload(
    access: &Access,
    permit: &Permit<cap::Files>,
    reference: &str,
    files: Vec<OpenFile>,
) -> Result<()> {
    let op = Operation::start(access).await?;
    let mut element = op.tab.element(reference)?;
    if files.is_empty() {
        return Err(Error::Invalid("Name at least one file to upload.".into()));
    }
    let mut inspected = aim_upload(&op, permit, &element, files.len()).await?;
    if inspected.is_none() {
        element = open_chooser(&op, element).await?;
        inspected = aim_upload(&op, permit, &element, files.len()).await?;
    }
    let frame = &element.frame;
    let receiver = op.receiver(frame, inspected.ok_or_else(Error::page_replaced)?)?;
    let paths = files
        .iter()
        .map(|open| open.path.to_string_lossy().into())
        .collect();
    let upload = |OpenFile { path, file }| Upload {
        name: path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        file,
    };
    let uploads: Vec<Upload> = files.into_iter().map(upload).collect();
    let names: Vec<&str> = uploads.iter().map(|upload| upload.name.as_str()).collect();
    let mut input = op
        .authorize(
            &format!("upload {names:?} to"),
            &receiver,
            Action::Upload { paths },
        )
        .await?;

    let files = input.stage(uploads).await?;
    let node = frame
        .node("fileInput", element.id)
        .await?
        .ok_or_else(|| element.stale())?;
    let set = SetFileInputFilesParams {
        object_id: Some(node.into()),
        ..SetFileInputFilesParams::new(files)
    };
    run_in_page(
        &mut input,
        frame,
        frame.send::<IgnoredAny>(PAGE_TIMEOUT, set),
    )
    .await?;
    input.delivered();
    op.settle(frame).await
}

/// None if the element is not a file input, and so must be clicked.
async fn aim_upload(
    op: &Operation,
    permit: &Permit<cap::Files>,
    element: &Element,
    count: usize,
) -> Result<Option<Inspected>> {
    permit.require_reach(&element.frame)?;
    element
        .call("aimUpload", (element.id, count, &op.selectors))
        .await
}

/// Clicks the element, and returns the file input whose chooser that opened.
async fn open_chooser(op: &Operation, element: Element) -> Result<Element> {
    let spot = Spot {
        target: element.reference.clone(),
        at: None,
    };
    op.state.lock().chooser = None;
    click(op, &spot, Button::Left, 1, Modifiers::default()).await?;
    let none = || {
        Error::Failed("The element was clicked, but no file chooser opened, so nothing was uploaded. Name the file input or the button that opens one.".into())
    };
    let opened = op.tab.until(|| op.state.lock().chooser.take());
    let node = tokio::time::timeout(CHOOSER_TIMEOUT, opened)
        .await
        .map_err(|_| none())?;
    match op.tab.adopt_node("holdChooser", &node).await {
        Ok(Some((frame, id))) => Ok(Element {
            frame,
            id,
            ..element
        }),
        Ok(None) | Err(Error::NotReady(_)) => Err(none()),
        Err(error) => Err(error),
    }
}
