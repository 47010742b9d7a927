//! `capture`: screenshots and the viewport.

mod panes;

use std::time::Duration;

use serde::Deserialize;
use tabwarden_access::{
    Access, Action, Error, Intent, Point, Reach, Result, Tab, ValueFor, cap, changes,
};
use tabwarden_cdp::page;

use crate::bindings::wit::capture as wit;
use crate::imports::{Imports, Reply};

const SHOT_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_SIDE: u32 = 16_384;

/// What `layoutOf` in the page script returns: x, y, width and height of each.
#[derive(Deserialize)]
struct Layout {
    viewport: [f64; 4],
    page: [f64; 4],
}

impl wit::Host for Imports {
    async fn measure(&mut self) -> Reply<wit::Layout> {
        self.import(|access| async move { measure(&whole_tab(&access).await?).await })
            .await
    }

    async fn viewport_size(&mut self) -> Reply<(u32, u32)> {
        self.import(|access| async move {
            let size = whole_tab(&access).await?.screen().size();
            Ok((size.width, size.height))
        })
        .await
    }

    async fn bounds(&mut self, target: String) -> Reply<wit::Region> {
        self.import(|access| async move {
            bounds(&whole_tab(&access).await?, &target, "boundsOf").await
        })
        .await
    }

    async fn visible_bounds(&mut self, target: String) -> Reply<wit::Region> {
        self.import(|access| async move {
            bounds(&whole_tab(&access).await?, &target, "visibleBoundsOf").await
        })
        .await
    }

    async fn panes(&mut self, within: Option<String>) -> Reply<Vec<wit::Pane>> {
        self.import(|access| async move {
            panes::list(&whole_tab(&access).await?, within.as_deref()).await
        })
        .await
    }

    async fn resize(&mut self, width: u32, height: u32) -> Reply<()> {
        self.import(|access| async move {
            let intent = Intent {
                action: Some(Action::Viewport { width, height }),
                value: ValueFor::EverySite,
                ..Intent::step(format!("resize the viewport to {width}x{height}"))
            };
            let permit = access.authorize::<cap::Capture>(intent).await?;
            let _watch = changes::watch(&access);
            let resizing = async {
                if [width, height]
                    .iter()
                    .any(|side| !(50..=MAX_SIDE).contains(side))
                {
                    return Err(Error::Invalid(format!(
                        "A viewport's width and height are each from 50 to {MAX_SIDE} pixels."
                    )));
                }
                restyle(&permit.tab().await?, Some((width, height)), |tab| {
                    tab.screen().resize(width, height)
                })
                .await
            };
            permit.run(resizing).await
        })
        .await
    }

    async fn set_color_scheme(&mut self, scheme: wit::ColorScheme) -> Reply<()> {
        let scheme = match scheme {
            wit::ColorScheme::Light => "light",
            wit::ColorScheme::Dark => "dark",
        };
        self.import(|access| async move {
            let permit = access
                .authorize::<cap::Capture>(Intent::step(format!("use the {scheme} color scheme")))
                .await?;
            let _watch = changes::watch(&access);
            permit
                .run(async {
                    restyle(&permit.tab().await?, None, |tab| {
                        tab.screen().set_dark(scheme == "dark")
                    })
                    .await
                })
                .await
        })
        .await
    }

    async fn shoot(
        &mut self,
        region: wit::Region,
        scale: f64,
        format: wit::Format,
    ) -> Reply<wit::Image> {
        self.import(|access| async move {
            shoot(&whole_tab(&access).await?, region, scale, format).await
        })
        .await
    }
}

/// A picture cannot leave out a frame that the policy withholds.
async fn whole_tab(access: &Access) -> Result<Tab> {
    let intent = Intent {
        reach: Reach::EveryFrame,
        ..Intent::default()
    };
    access.authorize::<cap::Capture>(intent).await?.tab().await
}

async fn measure(tab: &Tab) -> Result<wit::Layout> {
    let Layout { viewport, page } = tab
        .main_frame()?
        .call("layoutOf", [tab.screen().is_mobile()])
        .await?;
    let region = |[x, y, width, height]: [f64; 4]| wit::Region {
        x,
        y,
        width,
        height,
    };
    Ok(wit::Layout {
        viewport: region(viewport),
        page: region(page),
    })
}

/// `method` is the page script's, and returns a box's corners.
async fn bounds(tab: &Tab, reference: &str, method: &str) -> Result<wit::Region> {
    let element = tab.element(reference)?;
    let corners: Vec<Point> = element.call(method, (element.id,)).await?;
    let (mut left, mut top, mut right, mut bottom) = (f64::MAX, f64::MAX, f64::MIN, f64::MIN);
    let area = tab.screen().visible_area().await?;
    for corner in corners {
        let point = element.frame.to_viewport(corner, false).await?;
        let Point { x, y } = area.map_or(point, |area| area.locate(point));
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
    }
    let view = measure(tab).await?.viewport;
    Ok(wit::Region {
        x: view.x + left,
        y: view.y + top,
        width: right - left,
        height: bottom - top,
    })
}

/// Makes a change that pages react to, and waits for them.
async fn restyle(tab: &Tab, size: Option<(u32, u32)>, change: impl FnOnce(&Tab)) -> Result<()> {
    let main = tab.main_frame()?;
    main.call::<()>("beginAction", [(); 0]).await?;
    tab.begin_action();
    change(tab);
    if let Some(size) = size {
        main.call::<()>("awaitSize", size).await?;
    }
    tab.settle(Some(&main)).await;
    Ok(())
}

async fn shoot(
    tab: &Tab,
    region: wit::Region,
    scale: f64,
    format: wit::Format,
) -> Result<wit::Image> {
    let wit::Region {
        x,
        y,
        width,
        height,
    } = region;
    let fits = |side: f64| (0.5..=f64::from(MAX_SIDE)).contains(&(side * scale));
    if !fits(width) || !fits(height) || !(x + y).is_finite() {
        return Err(Error::Invalid(format!(
            "An image's width and height are each from 1 to {MAX_SIDE} pixels."
        )));
    }
    let view = measure(tab).await?.viewport;
    let in_view = x >= view.x
        && y >= view.y
        && x + width <= view.x + view.width + 0.5
        && y + height <= view.y + view.height + 0.5;
    let (format, quality, mime_type) = match format {
        wit::Format::Png => (page::CaptureScreenshotFormat::Png, None, "image/png"),
        wit::Format::Jpeg(quality) => (
            page::CaptureScreenshotFormat::Jpeg,
            Some(quality.clamp(1, 100).into()),
            "image/jpeg",
        ),
    };
    let capture = page::CaptureScreenshotParams {
        format: Some(format),
        quality,
        clip: Some(page::Viewport {
            x,
            y,
            width,
            height,
            scale: scale / tab.screen().pixel_ratio(),
        }),
        capture_beyond_viewport: Some(!in_view),
    };
    // To draw beyond the viewport, Chromium shrinks it to one pixel and restores it. A page that
    // is stopped meanwhile gets no `resize`, and its observers and its focus see nothing.
    let paused = match in_view {
        true => None,
        false => Some(tab.pause_in("standStill").await?),
    };
    let data = tab.fetch_bytes(SHOT_TIMEOUT, capture).await?;
    if let Some(paused) = paused {
        // A frame in another process gets its size back later than the page does.
        paused.resume_when("hasSizeBack").await;
    }
    Ok(wit::Image {
        mime_type: mime_type.into(),
        data,
    })
}
