//! Dropping files on an element, as from a file manager.

use serde_json::{Value, json};
use tabwarden_access::{Element, Error, Gesture, Input, PAGE_TIMEOUT, Point, Result, Tab};

use super::payload::Payload;
use super::{Cleanup, read_back, stage};
use crate::bindings::wit::files::Given;
use crate::input::aim::{ALIGNMENTS, aim};
use crate::input::drag::{cancel_drag, drag_event, judge_drop};
use crate::input::operation::Operation;
use crate::input::signals::Signal;
use crate::input::state::InputAck;

/// A page may show its real drop target only once files are over it.
const MAX_MOVES: u32 = 6;
/// Copy, link and move, as a file manager offers.
const OPERATIONS: u32 = 1 | 2 | 16;

/// Files that are held over the page. Dropping it takes them away again.
struct Carry<'a> {
    tab: &'a Tab,
    input: Input,
    at: Point,
    data: Value,
    is_finished: bool,
}

/// `before` says what was tried first, for an error.
pub async fn drop_on(
    op: &Operation,
    zone: &Element,
    mut payload: Payload,
    before: &str,
) -> Result<Given> {
    let frame = &zone.frame;
    let aimed = aim(op, zone, None, Gesture::Drop, &ALIGNMENTS).await?;
    let (input, paths) = stage(op, &aimed.receiver, &mut payload, Some("drop")).await?;
    let _cleanup = Cleanup(frame.clone());
    frame.call::<()>("expectDrop", [payload.named()]).await?;
    let mut carry = Carry {
        tab: &op.tab,
        input,
        at: aimed.point,
        data: json!({ "items": [], "files": paths, "dragOperationsMask": OPERATIONS }),
        is_finished: false,
    };
    let not_taken = |why: &str| {
        Error::Failed(format!(
            "{before}{why}, so nothing was uploaded. Name the file input, the button that opens one, or the drop zone."
        ))
    };

    carry.send("dragEnter").await?;
    let mut accepted = 0;
    for _ in 0..MAX_MOVES {
        carry.send("dragOver").await?;
        // Twice in a row, since the first may have brought up an overlay.
        accepted = match frame.call("acceptsDrop", [(); 0]).await? {
            true => accepted + 1,
            false => 0,
        };
        if accepted == 2 {
            break;
        }
    }
    if accepted == 0 {
        return Err(not_taken("The element takes no dropped files"));
    }
    judge_drop(op, &mut carry.input, frame, aimed.in_frame, None).await?;
    op.forget_acks();
    (carry.is_finished, carry.input.is_sent) = (true, true);
    let _ = carry.send("drop").await;
    let heard = [InputAck::Reached, InputAck::Stopped];
    if op.wait_for_ack(frame, &heard).await != Some(InputAck::Reached) {
        (carry.is_finished, carry.input.is_sent) = (false, false);
        return Err(not_taken("The page changed just as the files were dropped"));
    }
    let checked = read_back(op, frame).await;
    carry.input.delivered();
    op.settle(frame).await?;
    let checked = checked?;
    // Many pages accept a drop anywhere, only to keep the browser from opening the file.
    if !op.signals.has(Signal::FilesRead) {
        return Err(not_taken(
            "The files were dropped, but the page did not look at them",
        ));
    }
    if payload.has_folder() && !op.signals.has(Signal::FoldersRead) {
        return Err(Error::Failed(format!(
            "{before}The drop arrived, but the page does not look into folders. It got only the files that were named by themselves, and may list a folder as an empty file. Name the files in the folder."
        )));
    }
    Ok(payload.given(true, checked))
}

impl Carry<'_> {
    async fn send(&self, kind: &str) -> Result<()> {
        let sent = drag_event(self.input.link(), kind, self.at, &self.data);
        self.tab.wait(PAGE_TIMEOUT, sent).await
    }
}

impl Drop for Carry<'_> {
    fn drop(&mut self) {
        if !self.is_finished {
            self.tab
                .finish_later(cancel_drag(self.input.link(), self.at));
        }
    }
}
