//! Giving files to a page: through a file input, a picker, or a drop.

mod dropping;
mod payload;

use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tabwarden_access::{
    Access, Element, Error, Frame, Input, Listing, PAGE_TIMEOUT, Permit, Result, cap,
};
use tabwarden_cdp::dom::SetFileInputFilesParams;

use self::payload::Payload;
use super::keys::Modifiers;
use super::operation::{Inspected, Operation, Receiver, run_in_page};
use super::pointer::{click, listeners};
use super::signals::Signal;
use crate::bindings::wit::files::Given;
use crate::bindings::wit::input::{Button, Spot};

const CHOOSER_TIMEOUT: Duration = Duration::from_secs(2);
/// For what is not a button. Its click has been waited for, and it is more likely a drop zone.
const ZONE_CHOOSER_TIMEOUT: Duration = Duration::from_millis(200);
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

/// A file input or an open picker, as `aimUpload` and `aimPicker` in the page script describe it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Chooser {
    receiver: Inspected,
    takes_folder: bool,
    takes_many: bool,
}

/// What `holdUploadTarget` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    is_button: bool,
    /// None if it holds no file input.
    input_takes_folder: Option<bool>,
}

enum Opened {
    /// With the file input behind it.
    Chooser(Element),
    Picker,
}

/// Dropping it cancels a picker that still waits, and lets go of what the page script holds.
struct Cleanup(Frame);

impl Drop for Cleanup {
    fn drop(&mut self) {
        let frame = self.0.clone();
        self.0.tab().finish_later(async move {
            let _ = (frame.call_within::<()>(CLOSE_TIMEOUT, "endUpload", [(); 0])).await;
        });
    }
}

pub async fn upload(
    access: &Access,
    permit: &Permit<cap::Files>,
    reference: &str,
    listings: Vec<Listing>,
) -> Result<Given> {
    let op = &Operation::start(access).await?;
    let element = op.tab.element(reference)?;
    let payload = Payload::new(listings)?;
    if let Some(chooser) = aim_upload(op, permit, &element).await? {
        return give_to_input(op, &element, chooser, payload, None).await;
    }
    let target: Target = element.call("holdUploadTarget", [element.id]).await?;
    let needs_drop = match target.input_takes_folder {
        _ if target.is_button => false,
        // Some zones ignore a drop while their chooser is open.
        Some(takes_folder) => payload.has_folder() && !takes_folder,
        None => only_takes_drops(&element.frame).await,
    };
    if needs_drop {
        return dropping::drop_on(op, &element, payload, "").await;
    }

    let _cleanup = Cleanup(element.frame.clone());
    match open_chooser(op, &element, target.is_button).await? {
        Some(Opened::Chooser(input)) => {
            let chooser = aim_upload(op, permit, &input).await?;
            let chooser = chooser.ok_or_else(Error::page_replaced)?;
            if payload.has_folder() && !chooser.takes_folder {
                let before = "Its chooser takes files, and no folder. ";
                return dropping::drop_on(op, &element, payload, before)
                    .await
                    .map_err(after_click);
            }
            give_to_input(op, &input, chooser, payload, Some("chooser")).await
        }
        Some(Opened::Picker) => give_to_picker(op, &element, payload).await,
        None => {
            let before = "The element was clicked, but no file chooser opened. ";
            dropping::drop_on(op, &element, payload, before)
                .await
                .map_err(after_click)
        }
    }
}

/// Another try would click the element again.
fn after_click(error: Error) -> Error {
    match error {
        Error::NotReady(_) | Error::Obstructed(_) | Error::Stale(_) => Error::Failed(
            "The element was clicked, but that opened no chooser for these files, and it was then out of reach for a drop. Nothing was uploaded. Name the file input or the button that opens one.".into(),
        ),
        other => other,
    }
}

/// None if the element is not a file input.
async fn aim_upload(
    op: &Operation,
    permit: &Permit<cap::Files>,
    element: &Element,
) -> Result<Option<Chooser>> {
    permit.require_reach(&element.frame)?;
    element.call("aimUpload", (element.id, &op.selectors)).await
}

/// A click on such a zone would open nothing, and might hit what it already holds.
async fn only_takes_drops(frame: &Frame) -> bool {
    let nearest = listeners::nearest(frame, &["drop", "click"]).await;
    matches!(nearest, Ok(Some(listener)) if !listener.hears(&["click"]) && !listener.is_root())
}

/// Clicks the element, and returns what that opened.
async fn open_chooser(
    op: &Operation,
    element: &Element,
    is_button: bool,
) -> Result<Option<Opened>> {
    let spot = Spot {
        target: element.reference.clone(),
        at: None,
    };
    op.state.lock().chooser = None;
    element.call::<()>("expectPicker", [(); 0]).await?;
    click(op, &spot, Button::Left, 1, Modifiers::default()).await?;
    let opening = op.tab.until(|| match op.state.lock().chooser.take() {
        Some(node) => Some(Some(node)),
        None => op.signals.has(Signal::PickerOpened).then_some(None),
    });
    let timeout = match is_button {
        true => CHOOSER_TIMEOUT,
        false => ZONE_CHOOSER_TIMEOUT,
    };
    let node = match tokio::time::timeout(timeout, opening).await {
        Ok(Some(node)) => node,
        Ok(None) => return Ok(Some(Opened::Picker)),
        Err(_) => return Ok(None),
    };
    match op.tab.adopt_node("holdChooser", &node).await {
        Ok(Some((frame, id))) => Ok(Some(Opened::Chooser(Element {
            frame,
            id,
            ..element.clone()
        }))),
        Ok(None) | Err(Error::NotReady(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

async fn give_to_input(
    op: &Operation,
    element: &Element,
    chooser: Chooser,
    mut payload: Payload,
    via: Option<&str>,
) -> Result<Given> {
    let frame = &element.frame;
    let receiver = op.receiver(frame, chooser.receiver)?;
    payload.fit(
        &receiver.mention(),
        chooser.takes_folder,
        chooser.takes_many,
    )?;
    let (mut input, paths) = stage(op, &receiver, &mut payload, via).await?;
    (element.call::<()>("expectFiles", (element.id, payload.expected()))).await?;
    let node = frame.node("fileInput", element.id).await?;
    let setting = set_files(frame, node.ok_or_else(|| element.stale())?, paths);
    run_in_page(&mut input, frame, setting).await?;
    let checked = read_back(op, frame).await;
    input.delivered();
    op.settle(frame).await?;
    Ok(payload.given(false, checked?))
}

/// A picker has no input, so the files go through one that only the page script has.
async fn give_to_picker(op: &Operation, element: &Element, mut payload: Payload) -> Result<Given> {
    let frame = &element.frame;
    let picker: Chooser = frame.call("aimPicker", (element.id, &op.selectors)).await?;
    let receiver = op.receiver(frame, picker.receiver)?;
    payload.fit("The page's picker", picker.takes_folder, picker.takes_many)?;
    let (mut input, paths) = stage(op, &receiver, &mut payload, Some("picker")).await?;
    frame
        .call::<()>("expectPicked", [payload.expected()])
        .await?;
    let node = frame.node("pickerInput", 0).await?;
    set_files(frame, node.ok_or_else(Error::page_replaced)?, paths).await?;
    if !read_back(op, frame).await? {
        return Err(Error::Failed(
            "The page stopped waiting for its picker, so nothing was uploaded.".into(),
        ));
    }
    run_in_page(&mut input, frame, frame.call::<()>("answerPicker", [(); 0])).await?;
    input.delivered();
    op.settle(frame).await?;
    Ok(payload.given(false, true))
}

/// Authorizes the upload, and copies the files to where the browser can read them.
async fn stage(
    op: &Operation,
    receiver: &Receiver,
    payload: &mut Payload,
    via: Option<&str>,
) -> Result<(Input, Vec<String>)> {
    let input = op
        .authorize(&payload.verb(), receiver, payload.logged(via))
        .await?;
    let paths = input.stage(payload.take_uploads()).await?;
    Ok((input, paths))
}

async fn set_files(frame: &Frame, node: String, paths: Vec<String>) -> Result<IgnoredAny> {
    let set = SetFileInputFilesParams {
        object_id: Some(node.into()),
        ..SetFileInputFilesParams::new(paths)
    };
    frame.send(PAGE_TIMEOUT, set).await
}

/// Fails unless the page has the files and can read them. False if that could not be found out.
async fn read_back(op: &Operation, frame: &Frame) -> Result<bool> {
    let fault = match frame.call::<Option<String>>("faultInFiles", [(); 0]).await {
        Ok(fault) => fault,
        Err(error @ Error::Refused(_)) => return Err(error),
        // A page may send its form, or open a dialog, as soon as it has files.
        Err(_) if op.signals.has(Signal::FilesDiffer) => Some("it got other names or sizes".into()),
        Err(_) => return Ok(op.signals.has(Signal::FilesMatch)),
    };
    fault.map_or(Ok(true), |fault| {
        Err(Error::Failed(format!(
            "The files did not reach the page whole: {fault}. The browser may be unable to read this server's temporary folder, or to read such names without a UTF-8 locale. Set TMPDIR to a folder that both can use, and start the browser with LANG=C.UTF-8."
        )))
    })
}
