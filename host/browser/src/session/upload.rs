//! Giving files to a page.

use std::time::Duration;

use crate::Permit;
use chromiumoxide_cdp::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use tabwarden_policy::cap::Files;

use super::Session;
use super::gate::Inspected;
use super::refs::Target;
use super::remote_value::Evaluated;
use super::script::{ANSWER_LIMIT, Place, replaced, value};
use crate::{Action, Attempt, Button, Error, Modifiers, Result, Spot, Upload};

const CHOOSER_LIMIT: Duration = Duration::from_secs(2);

impl Session {
    pub async fn upload(
        &mut self,
        permit: &Permit<Files>,
        reference: &str,
        uploads: Vec<Upload>,
    ) -> Result<()> {
        let mut target = self.target(reference).await?;
        self.require_reach(permit, &target.place)?;
        let count = uploads.len();
        if count == 0 {
            return Err(Error::Invalid("Name at least one file to upload.".into()));
        }
        let mut inspected = self.aim_upload(&target, count).await?;
        if inspected.is_none() {
            target = self.open_chooser(target).await?;
            self.require_reach(permit, &target.place)?;
            inspected = self.aim_upload(&target, count).await?;
        }
        let inspected = inspected.ok_or_else(replaced)?;
        let frames = self.frame_path(&target.place).await?;
        let receiver = self.receiver(&target.place, inspected, frames);
        let action = Action::Upload {
            names: uploads.iter().map(|upload| upload.name.clone()).collect(),
        };
        let mut input = self
            .permit_input(Attempt::new(action, receiver), &target.place)
            .await?;

        let files = self
            .context
            .as_mut()
            .ok_or_else(replaced)?
            .stage(uploads)
            .await?;
        let world = self.world(&target.place, ANSWER_LIMIT).await?;
        let element: Evaluated = self
            .answer(
                input.tab,
                ANSWER_LIMIT,
                world
                    .link
                    .ask(world.function("fileInput", vec![value(target.id)])),
            )
            .await?;
        let object_id = Some(
            element
                .result
                .object_id
                .ok_or_else(|| target.stale())?
                .into(),
        );
        let set = world.link.run(SetFileInputFilesParams {
            files,
            object_id,
            node_id: None,
            backend_node_id: None::<BackendNodeId>,
        });
        let outcome = self.answer(input.tab, ANSWER_LIMIT, set).await;
        self.ran(&mut input, outcome, &target.place)?;
        input.delivered();
        self.settle(Some(&target.place)).await;
        Ok(())
    }

    async fn aim_upload(&self, target: &Target, count: usize) -> Result<Option<Inspected>> {
        self.script_on(target, "aimUpload", (target.id, count, &self.selectors))
            .await
    }

    /// Clicks the target, and gives the file input whose chooser that opened.
    async fn open_chooser(&mut self, target: Target) -> Result<Target> {
        let tab = target.place.tab;
        self.click(
            &Spot {
                target: target.reference.clone(),
                at: None,
            },
            Button::Left,
            1,
            Modifiers::default(),
        )
        .await?;
        let none = || {
            Error::Failed("The element was clicked, but no file chooser opened, so nothing was uploaded. Name the file input or the button that opens one.".into())
        };
        let opened = self.shared.until(|state| state.tab(tab)?.chooser.take());
        let (frame, node) = tokio::time::timeout(CHOOSER_LIMIT, opened)
            .await
            .map_err(|_| none())?;
        let document = self
            .shared
            .lock()
            .frame(tab, &frame)
            .ok_or_else(none)?
            .document;
        let place = Place {
            tab,
            frame,
            document,
        };
        let world = self.world(&place, ANSWER_LIMIT).await?;
        let id = self
            .answer(tab, ANSWER_LIMIT, world.id_of("holdChooser", node))
            .await?
            .ok_or_else(none)?;
        Ok(Target {
            place,
            id,
            ..target
        })
    }
}
