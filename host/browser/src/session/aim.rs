//! Finds where in the tab's viewport the pointer reaches an element.

use serde::Deserialize;
use serde_json::json;
use tabwarden_policy::Gesture;

use super::Session;
use super::gate::Inspected;
use super::refs::Target;
use super::script::{ANSWER_LIMIT, Place};
use crate::{Error, Offset, Receiver, Result};

/// Where to scroll an element to, in turn, since a sticky bar may cover any one of them.
pub const ALIGNMENTS: [Option<&str>; 4] = [None, Some("center"), Some("end"), Some("start")];

#[derive(Deserialize)]
pub struct Aimed {
    point: Offset,
    receiver: Inspected,
}

#[derive(Deserialize)]
struct Mapped {
    point: Offset,
    selector: String,
}

/// A point in the tab's viewport, and what the pointer reaches there.
pub struct Aim {
    pub point: Offset,
    pub receiver: Receiver,
}

impl Session {
    /// Finds a point at which the pointer reaches the element, and arms the guard for it.
    pub(super) async fn aim(
        &mut self,
        target: &Target,
        at: Option<Offset>,
        gesture: Gesture,
        alignments: &[Option<&str>],
    ) -> Result<Aim> {
        self.survey_roots(&target.place, ANSWER_LIMIT).await?;
        let mut obstacle = String::new();
        for scroll in alignments {
            let how = json!({ "gesture": gesture, "at": at, "scroll": scroll, "guard": gesture != Gesture::Drop });
            let aim = match self
                .script_on(target, "aimPointer", (target.id, how, &self.selectors))
                .await
            {
                Ok(aimed) => self.in_viewport(&target.place, aimed).await,
                Err(error) => Err(error),
            };
            match aim {
                Err(Error::Obstructed(why)) => {
                    // What covers it in the middle of the view is the best thing to name.
                    if obstacle.is_empty() || *scroll == Some("center") {
                        obstacle = why;
                    }
                }
                other => return other,
            }
        }
        Err(Error::Obstructed(obstacle))
    }

    pub(super) async fn in_viewport(&mut self, place: &Place, aimed: Aimed) -> Result<Aim> {
        let (point, frames) = self
            .through_frames(place, aimed.point, true)
            .await
            .inspect_err(|_| self.nudge(place, "disarm", (true,)))?;
        Ok(Aim {
            point,
            receiver: self.receiver(place, aimed.receiver, frames),
        })
    }

    /// A selector for each frame around a place, outermost first.
    pub(super) async fn frame_path(&self, place: &Place) -> Result<Vec<String>> {
        Ok(self
            .through_frames(place, Offset::default(), false)
            .await?
            .1)
    }

    /// Maps a point of a frame into the tab's viewport, and names the frames on the way.
    pub(super) async fn through_frames(
        &self,
        place: &Place,
        mut point: Offset,
        check: bool,
    ) -> Result<(Offset, Vec<String>)> {
        let (mut place, mut frames) = (place.clone(), Vec::new());
        while let Some((parent, owner)) = self.holder_of(&place).await? {
            let mapped: Mapped = match self
                .script(&parent, "throughFrame", (owner, point, check))
                .await
            {
                Err(Error::Stale(_)) => return Err(super::script::replaced()),
                other => other?,
            };
            frames.insert(0, mapped.selector);
            (place, point) = (parent, mapped.point);
        }
        Ok((point, frames))
    }
}
