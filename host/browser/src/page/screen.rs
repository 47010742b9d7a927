//! A handle on the size of a session's tabs, and on the part of a page that a phone shows.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::emulator::{ColorScheme, Settings};
use super::frame::Point;
use super::tab::{PAGE_TIMEOUT, Tab};
use crate::cdp::Untyped;
use crate::error::Result;
use crate::options::Viewport;

const MAX_RESIZE_FRAMES: u32 = 30;
const MAX_SCROLL_PASSES: u32 = 3;
const SCROLLBAR_PIXELS: f64 = 20.0;

/// It gives out nothing of a page but its geometry, so it works on any site.
pub struct Screen(Tab);

/// The visual viewport, in CSS pixels. On a phone it can be a part of the layout viewport, from
/// whose corner a page's own coordinates count.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct VisibleArea {
    pub offset_x: f64,
    pub offset_y: f64,
    /// From the corner of the page.
    pub page_x: f64,
    pub page_y: f64,
    pub client_width: f64,
    pub client_height: f64,
    /// Below 1 where the phone has zoomed out.
    pub scale: f64,
}

impl Screen {
    pub(super) fn of(tab: &Tab) -> Self {
        Self(Tab::unrestricted(&tab.pages, tab.id))
    }

    /// The viewport as it was set. A phone may lay a page out wider.
    pub fn size(&self) -> Viewport {
        self.settings().viewport(self.0.pages.viewport)
    }

    pub fn is_mobile(&self) -> bool {
        self.0.pages.lock().emulator.settings.is_mobile()
    }

    /// The browser multiplies the scale of a picture by this.
    pub fn pixel_ratio(&self) -> f64 {
        self.0.pages.lock().emulator.settings.pixel_ratio()
    }

    /// Resizes every tab, and keeps the rest of a device.
    pub fn resize(&self, width: u32, height: u32) {
        self.add(&Settings {
            width: Some(width),
            height: Some(height),
            ..Settings::default()
        });
    }

    pub fn set_dark(&self, is_dark: bool) {
        self.add(&Settings {
            color_scheme: Some(match is_dark {
                true => ColorScheme::Dark,
                false => ColorScheme::Light,
            }),
            ..Settings::default()
        });
    }

    /// None unless a phone is emulated. Elsewhere it is the whole viewport.
    pub async fn visible_area(&self) -> Result<Option<VisibleArea>> {
        match self.is_mobile() {
            true => Ok(Some(self.measure(PAGE_TIMEOUT).await?)),
            false => Ok(None),
        }
    }

    async fn measure(&self, within: Duration) -> Result<VisibleArea> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Metrics {
            css_visual_viewport: VisibleArea,
        }
        let asking = (self.0.link()?).ask(Untyped::new("Page.getLayoutMetrics", json!({})));
        let metrics: Metrics = self.0.wait(within, asking).await?;
        Ok(metrics.css_visual_viewport)
    }

    /// A new size reaches the page by another way than commands do.
    pub(crate) async fn await_size(&self, within: Duration) -> Result<()> {
        let main = self.0.main_frame()?;
        let Viewport { width, height } = self.size();
        for _ in 0..MAX_RESIZE_FRAMES {
            main.call_within::<()>(within, "nextFrame", [(); 0]).await?;
            let area = self.measure(within).await?;
            let fits =
                |shown: f64, side| (shown * area.scale - f64::from(side)).abs() <= SCROLLBAR_PIXELS;
            if fits(area.client_width, width) && fits(area.client_height, height) {
                break;
            }
        }
        Ok(())
    }

    /// Scrolls and pans back to where the page was. A phone takes each resize for a rotation, and
    /// keeps some element in view, which for a fixed one sends the page to its end.
    pub(super) async fn return_to(&self, before: VisibleArea) -> Result<()> {
        let main = self.0.main_frame()?;
        let (mut x, mut y) = (before.page_x, before.page_y);
        for pass in 0..MAX_SCROLL_PASSES {
            let now = self.measure(PAGE_TIMEOUT).await?;
            let (dx, dy) = (before.page_x - now.page_x, before.page_y - now.page_y);
            if dx.abs().max(dy.abs()) < 1.0 {
                break;
            }
            if pass > 0 {
                // The page's `scroll-padding` moved it aside.
                (x, y) = (x + dx, y + dy);
            }
            // A script cannot pan. The box counts from the corner of the layout viewport.
            let rect = json!({
                "x": x - now.page_x + now.offset_x,
                "y": y - now.page_y + now.offset_y,
                "width": before.client_width,
                "height": before.client_height,
            });
            let place = json!({ "objectId": main.node("root", 0).await?, "rect": rect });
            let scroll = Untyped::new("DOM.scrollIntoViewIfNeeded", place);
            self.0
                .wait(PAGE_TIMEOUT, self.0.link()?.run(scroll))
                .await?;
        }
        Ok(())
    }

    fn settings(&self) -> Settings {
        self.0.pages.lock().emulator.settings.clone()
    }

    fn add(&self, change: &Settings) {
        let (new, pages) = (self.settings().with(change), &self.0.pages);
        drop((pages.lock().emulator).change(new, pages.viewport, self.0.id));
    }
}

impl VisibleArea {
    /// A point of the layout viewport as input takes it.
    pub fn locate(&self, Point { x, y }: Point) -> Point {
        Point {
            x: x - self.offset_x,
            y: y - self.offset_y,
        }
    }

    /// For a point from [`locate`](Self::locate).
    pub fn contains(&self, Point { x, y }: Point) -> bool {
        (0.0..self.client_width).contains(&x) && (0.0..self.client_height).contains(&y)
    }
}
