//! Screenshots and the viewport.

use std::time::Duration;

use crate::Permit;
use base64::Engine;
use chromiumoxide_cdp::cdp::browser_protocol::page::{
    self, CaptureScreenshotFormat, CaptureScreenshotParams,
};
use serde::Deserialize;
use tabwarden_policy::cap::Capture;

use super::Session;
use super::script::{Place, replaced};
use crate::events::emulate;
use crate::state::State;
use crate::{ColorScheme, Error, Format, Image, Layout, Offset, Region, Result, Viewport};

const SHOT_LIMIT: Duration = Duration::from_secs(30);
const LARGEST_SIDE: u32 = 16_384;

#[derive(Deserialize)]
struct Shot {
    data: String,
}

impl Session {
    pub async fn measure(&mut self, _: &Permit<Capture>) -> Result<Layout> {
        let tab = self.tab().await?;
        self.script(&self.main_place(tab)?, "layoutOf", [(); 0])
            .await
    }

    pub async fn bounds(&mut self, permit: &Permit<Capture>, reference: &str) -> Result<Region> {
        let target = self.target(reference).await?;
        let corners: Vec<Offset> = self.script_on(&target, "boundsOf", (target.id,)).await?;
        let (mut low, mut high) = (
            Offset {
                x: f64::MAX,
                y: f64::MAX,
            },
            Offset {
                x: f64::MIN,
                y: f64::MIN,
            },
        );
        for corner in corners {
            let (Offset { x, y }, _) = self.through_frames(&target.place, corner, false).await?;
            (low, high) = (
                Offset {
                    x: low.x.min(x),
                    y: low.y.min(y),
                },
                Offset {
                    x: high.x.max(x),
                    y: high.y.max(y),
                },
            );
        }
        let view = self.measure(permit).await?.viewport;
        Ok(Region {
            x: view.x + low.x,
            y: view.y + low.y,
            width: high.x - low.x,
            height: high.y - low.y,
        })
    }

    pub async fn resize(&mut self, _: &Permit<Capture>, width: u32, height: u32) -> Result<()> {
        if [width, height]
            .iter()
            .any(|side| !(50..=LARGEST_SIDE).contains(side))
        {
            return Err(Error::Invalid(format!(
                "A viewport's width and height are each from 50 to {LARGEST_SIDE} pixels."
            )));
        }
        self.restyle(|state| state.viewport = Viewport { width, height })
            .await
    }

    pub async fn set_color_scheme(
        &mut self,
        _: &Permit<Capture>,
        scheme: ColorScheme,
    ) -> Result<()> {
        self.restyle(|state| state.color_scheme = Some(scheme))
            .await
    }

    async fn restyle(&mut self, change: impl FnOnce(&mut State)) -> Result<()> {
        let tab = self.tab().await?;
        let place = self.main_place(tab)?;
        self.script::<()>(&place, "beginAction", [(); 0]).await?;
        self.begin_action();
        let viewport = self.shared.update(|state| {
            change(state);
            state.tabs.iter().for_each(|tab| emulate(&tab.link, state));
            state.viewport
        });
        self.script::<()>(&place, "awaitSize", (viewport.width, viewport.height))
            .await?;
        self.settle(Some(&place)).await;
        Ok(())
    }

    pub async fn shoot(
        &mut self,
        permit: &Permit<Capture>,
        region: Region,
        scale: f64,
        format: Format,
    ) -> Result<Image> {
        let Region {
            x,
            y,
            width,
            height,
        } = region;
        if [width, height]
            .iter()
            .any(|side| !(0.5..=f64::from(LARGEST_SIDE)).contains(&(side * scale)))
            || !(x + y).is_finite()
        {
            return Err(Error::Invalid(format!(
                "An image's width and height are each from 1 to {LARGEST_SIDE} pixels."
            )));
        }
        let view = self.measure(permit).await?.viewport;
        let tab = self.tab().await?;
        // A picture cannot leave out a frame that the policy withholds.
        let frames: Vec<Place> = {
            let mut state = self.shared.lock();
            let frames = state.tab(tab).ok_or_else(replaced)?.frames.iter();
            frames
                .map(|(id, frame)| Place {
                    tab,
                    frame: id.clone(),
                    document: frame.document,
                })
                .collect()
        };
        frames
            .iter()
            .try_for_each(|frame| self.require_reach(permit, frame))?;

        let in_view = x >= view.x
            && y >= view.y
            && x + width <= view.x + view.width + 0.5
            && y + height <= view.y + view.height + 0.5;
        let (format, quality, mime_type) = match format {
            Format::Png => (CaptureScreenshotFormat::Png, None, "image/png"),
            Format::Jpeg(quality) => (
                CaptureScreenshotFormat::Jpeg,
                Some(quality.clamp(1, 100).into()),
                "image/jpeg",
            ),
        };
        let capture = CaptureScreenshotParams {
            format: Some(format),
            quality,
            clip: Some(page::Viewport {
                x,
                y,
                width,
                height,
                scale,
            }),
            capture_beyond_viewport: Some(!in_view),
            ..CaptureScreenshotParams::default()
        };
        let shot: Shot = self
            .answer(tab, SHOT_LIMIT, self.link(tab)?.ask(capture))
            .await?;
        let data = base64::engine::general_purpose::STANDARD.decode(shot.data);
        Ok(Image {
            mime_type,
            data: data.map_err(|error| {
                Error::Failed(format!("The browser's image could not be read: {error}."))
            })?,
        })
    }
}
