//! Scrolling, by the wheel or to an element.

use chromiumoxide_cdp::cdp::browser_protocol::input::{
    DispatchMouseEventParams, DispatchMouseEventType as Kind,
};
use tabwarden_policy::Gesture;

use super::Session;
use super::aim::Aim;
use super::pointer::Mouse;
use super::refs::Target;
use super::script::{ANSWER_LIMIT, Place};
use crate::{Action, Attempt, Error, Offset, Result, Scrolled};

impl Session {
    pub async fn scroll(
        &mut self,
        reference: Option<&str>,
        by: Option<Offset>,
    ) -> Result<Scrolled> {
        let tab = self.tab().await?;
        let target = match reference {
            Some(reference) => Some(self.target(reference).await?),
            None => None,
        };
        let place = target
            .as_ref()
            .map_or_else(|| self.main_place(tab), |target| Ok(target.place.clone()))?;
        let action = Action::Scroll {
            x: by.unwrap_or_default().x,
            y: by.unwrap_or_default().y,
        };
        match (by, &target) {
            (None, None) => {
                return Err(Error::Invalid(
                    "Give a distance to scroll, or an element to bring into view.".into(),
                ));
            }
            (None, Some(target)) => {
                let inspected = self
                    .script_on(
                        target,
                        "inspectFor",
                        (target.id, Gesture::Scroll, &self.selectors),
                    )
                    .await?;
                let receiver = self.receiver(&place, inspected, Vec::new());
                let input = self
                    .permit_input(Attempt::new(action, receiver), &place)
                    .await?;
                self.script_on::<()>(target, "bringIntoView", (target.id,))
                    .await?;
                input.delivered();
            }
            (Some(by), _) => {
                let Aim { point, receiver } =
                    match self.aim_wheel(&place, target.as_ref(), false).await {
                        Err(Error::NotReady(_) | Error::Obstructed(_)) => {
                            self.aim_wheel(&place, target.as_ref(), true).await
                        }
                        other => other,
                    }?;
                let input = self
                    .permit_input(Attempt::new(action, receiver), &place)
                    .await?;
                self.answer(
                    tab,
                    ANSWER_LIMIT,
                    input.mouse(Kind::MouseMoved, Mouse::at(point)),
                )
                .await?;
                let wheel = DispatchMouseEventParams::new(Kind::MouseWheel, point.x, point.y);
                let turned = input.link.run(DispatchMouseEventParams {
                    delta_x: Some(by.x),
                    delta_y: Some(by.y),
                    ..wheel
                });
                input.delivered();
                self.answer(tab, ANSWER_LIMIT, turned).await?;
                self.script::<()>(&place, "awaitScroll", [(); 0]).await?;
            }
        }
        self.settle(Some(&place)).await;
        let outcome = self.script(&place, "wheelOutcome", [(); 0]).await;
        outcome.map_err(|_| {
            Error::Failed(
                "The scroll was sent, and the page changed before its effect could be measured."
                    .into(),
            )
        })
    }

    async fn aim_wheel(
        &mut self,
        place: &Place,
        target: Option<&Target>,
        scroll: bool,
    ) -> Result<Aim> {
        let arguments = (
            target.map(|target| target.id),
            scroll,
            self.selectors.clone(),
        );
        let aimed = match target {
            Some(target) => self.script_on(target, "aimWheel", arguments).await?,
            None => self.script(place, "aimWheel", arguments).await?,
        };
        self.in_viewport(place, aimed).await
    }
}
