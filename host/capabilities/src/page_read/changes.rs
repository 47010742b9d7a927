//! What a tree does not tell of a page: its other changes, and whether more is to come.

use serde::Deserialize;
use tabwarden_access::{Result, Tab};

use super::FRAME_TIMEOUT;
use crate::bindings::wit::page_read::{Change, PageStatus};
use crate::element::Described;

/// What `otherChanges` in the page script returns a list of.
#[derive(Deserialize)]
struct Traced {
    kind: String,
    target: Option<Described>,
    detail: String,
}

/// What `readiness` in the page script returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Readiness {
    is_blank: bool,
    has_timer: bool,
    has_failed: bool,
}

/// Leaves out the frames that cannot be read, which the tree has marked.
pub async fn other_changes(tab: &Tab) -> Result<Vec<Change>> {
    let main = tab.main_frame()?;
    let (mut changes, mut frames) = (Vec::new(), vec![main.clone()]);
    while let Some(frame) = frames.pop() {
        let traced: Vec<Traced> = match frame
            .call_within(FRAME_TIMEOUT, "otherChanges", [(); 0])
            .await
        {
            Err(_) if frame != main => continue,
            traced => traced?,
        };
        changes.extend(traced.into_iter().map(|change| Change {
            kind: change.kind,
            target: change.target.map(|target| target.in_frame(&frame)),
            detail: change.detail,
        }));
        let children = frame.children().await?.into_iter().map(|(_, child)| child);
        frames.extend(children.filter(|child| child.is_shown()));
    }
    Ok(changes)
}

pub async fn status(tab: &Tab) -> Result<PageStatus> {
    let page: Readiness = tab.main_frame()?.call("readiness", [(); 0]).await?;
    let facts = [
        (PageStatus::BLANK, page.is_blank),
        (PageStatus::WAITING, page.has_timer || tab.is_waiting()),
        (PageStatus::FAILED, page.has_failed),
    ];
    Ok((facts.into_iter().filter(|(_, holds)| *holds))
        .fold(PageStatus::empty(), |all, (fact, _)| all | fact))
}
