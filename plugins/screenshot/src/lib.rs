//! The tool that takes screenshots.

mod compare;
mod difference;
mod fit;
mod hidden;
mod picture;
mod save;

use tabwarden_sdk::capture::{self, ColorScheme, Format, Layout, Region};
use tabwarden_sdk::target::{self, Query, Target, describe};
use tabwarden_sdk::types::Image;
use tabwarden_sdk::wait::Deadline;
use tabwarden_sdk::{Error, Reply, Result, args, tool};

use fit::{Tiling, pixels};

/// How many tiles one result holds.
const MAX_TILES: usize = 3;

/// In base64 this is just under 1 MB.
const MAX_IMAGE_BYTES: usize = 740_000;

const FIRST_JPEG_QUALITY: u8 = 80;

#[args]
enum Scheme {
    Light,
    Dark,
}

#[args(omit_empty)]
struct Screenshot {
    #[serde(flatten)]
    target: Target,
    full_page: Option<bool>,
    /// Resizes the viewport for the session
    width: Option<u32>,
    height: Option<u32>,
    color_scheme: Option<Scheme>,
    /// Also save it under this name in the output folder
    path: Option<String>,
    /// Name of a saved screenshot to diff with
    compare: Option<String>,
    /// Further tiles of a tall page, from 1
    page: Option<u32>,
}

/// Take a screenshot of the viewport, the full page or a target (as in browser_interact). To read or act, a snapshot is cheaper.
#[tool(needs = [Capture], may_use = [PageRead, Files, Inspect], positional = ["path"])]
fn browser_screenshot(args: Screenshot) -> Result<Reply> {
    let (query, full_page) = (args.target.query()?, args.full_page.unwrap_or(false));
    if query.is_some() && full_page {
        return Err(Error::invalid("Give a target or `fullPage`, not both."));
    }
    let file = args.path.as_deref().map(save::File::named).transpose()?;
    if args.compare.is_some() && args.page.is_some_and(|page| page > 1) {
        return Err(Error::invalid(
            "`compare` covers every tile at once. Leave out `page`.",
        ));
    }
    let saved = args
        .compare
        .as_deref()
        .map(compare::Saved::read)
        .transpose()?;
    prepare(&args)?;
    let element = query.as_ref().map(element).transpose()?;
    let layout = capture::measure()?;
    let Subject {
        name,
        region,
        left_out,
    } = match element {
        Some(element) => element,
        None if full_page => whole_page(&layout)?,
        None => Subject {
            name: "the viewport".into(),
            region: layout.viewport,
            left_out: String::new(),
        },
    };
    if let Some(saved) = saved {
        let (picture, mut text) = saved.compare(&name, region, &layout)?;
        text += &left_out;
        if let Some(file) = file {
            text += &file.save(region, None)?;
        }
        return Ok(picture.map(Reply::from).unwrap_or_default().and(text));
    }
    let tiling = Tiling::of(region, layout.viewport);
    let (page, pages) = (
        args.page.unwrap_or(1) as usize,
        tiling.count().div_ceil(MAX_TILES),
    );
    if !(1..=pages).contains(&page) {
        return Err(Error::invalid(format!(
            "There is no page {page} of this screenshot: `page` goes from 1 to {pages}."
        )));
    }
    let tiles: Vec<Region> = ((page - 1) * MAX_TILES..tiling.count().min(page * MAX_TILES))
        .map(|nth| tiling.tile(nth))
        .collect();
    let shots = tiles
        .iter()
        .map(|&tile| shoot(tile, tiling.scale))
        .collect::<Result<Vec<_>>>()?;

    let mut line = format!("Screenshot of {name}: {}", sizes(&tiles, &shots));
    line += &coverage(&tiling, &tiles, region, (page < pages).then_some(page + 1));
    line += &left_out;
    line += &overflow(&layout);
    line += &zoom(&layout, capture::viewport_size()?.0);
    if let Some(file) = file {
        let whole = (tiling.count() == 1 && !tiling.is_cropped() && shots[0].scale == 1.0)
            .then(|| &shots[0].image);
        line += &file.save(region, whole)?;
    }
    Ok(shots
        .into_iter()
        .fold(Reply::default(), |reply, shot| reply.and(shot.image))
        .and(line))
}

/// What a picture is of.
struct Subject {
    name: String,
    region: Region,
    /// Lines about what the page does not show of it.
    left_out: String,
}

fn element(query: &Query) -> Result<Subject> {
    let (element, (whole, visible, panes)) =
        target::act(query, Deadline::after(None), |element| {
            let whole = capture::bounds(&element.ref_)?;
            let visible = capture::visible_bounds(&element.ref_)?;
            if hidden::is_cut_off(whole, visible) && visible.width.min(visible.height) < 1.0 {
                return Err(Error::not_ready("a box around it cuts all of it off"));
            }
            Ok((whole, visible, capture::panes(Some(&element.ref_))?))
        })?;
    let (region, cut_off) = match hidden::is_cut_off(whole, visible) {
        true => (visible, hidden::cut_off(whole, visible)),
        false => (whole, String::new()),
    };
    Ok(Subject {
        name: describe(&element),
        region,
        left_out: cut_off + &hidden::panes(&panes),
    })
}

fn whole_page(layout: &Layout) -> Result<Subject> {
    let panes = capture::panes(None)?;
    Ok(Subject {
        name: if panes.is_empty() {
            "the full page"
        } else {
            "the page"
        }
        .into(),
        region: layout.page,
        left_out: hidden::panes(&panes),
    })
}

fn prepare(args: &Screenshot) -> Result<()> {
    if args.width.is_some() || args.height.is_some() {
        let (width, height) = capture::viewport_size()?;
        capture::resize(args.width.unwrap_or(width), args.height.unwrap_or(height))?;
    }
    match args.color_scheme {
        Some(Scheme::Light) => capture::set_color_scheme(ColorScheme::Light)?,
        Some(Scheme::Dark) => capture::set_color_scheme(ColorScheme::Dark)?,
        None => {}
    }
    Ok(())
}

struct Shot {
    image: Image,
    scale: f64,
}

/// Reduces sharpness, and then size, until the image is small enough for a model's provider.
fn shoot(region: Region, scale: f64) -> Result<Shot> {
    let tries = [
        (Format::Png, 1.0),
        (Format::Jpeg(FIRST_JPEG_QUALITY), 1.0),
        (Format::Jpeg(50), 0.8),
        (Format::Jpeg(40), 0.5),
    ];
    for (format, shrink) in tries {
        let image = capture::shoot(region, scale * shrink, format)?;
        if image.data.len() <= MAX_IMAGE_BYTES {
            return Ok(Shot {
                image,
                scale: scale * shrink,
            });
        }
    }
    Err(Error::failed(
        "The screenshot does not fit in 1 MB. Give a target or a smaller `width` and `height`.",
    ))
}

fn sizes(tiles: &[Region], shots: &[Shot]) -> String {
    let size = |(tile, shot): (&Region, &Shot)| {
        let kind = shot
            .image
            .mime_type
            .trim_start_matches("image/")
            .to_ascii_uppercase();
        let size = format!(
            "{}x{} {kind}",
            pixels(tile.width * shot.scale),
            pixels(tile.height * shot.scale)
        );
        match shot.scale {
            1.0 => size,
            scale => format!(
                "{size}, scaled to {}% from {}x{}",
                pixels(scale * 100.0),
                pixels(tile.width),
                pixels(tile.height)
            ),
        }
    };
    tiles
        .iter()
        .zip(shots)
        .map(size)
        .collect::<Vec<_>>()
        .join("; ")
        + "."
}

/// What the tiles leave out.
fn coverage(tiling: &Tiling, tiles: &[Region], region: Region, next_page: Option<usize>) -> String {
    let mut out = String::new();
    if let ([first, ..], [.., last], true) = (tiles, tiles, tiling.count() > 1) {
        let (top, bottom) = (
            pixels(first.y - region.y),
            pixels(last.y + last.height - region.y),
        );
        out += &format!(
            " These tiles show y {top} to {bottom} of its {} px, top to bottom.",
            pixels(region.height)
        );
    }
    if let Some(next) = next_page {
        out += &format!(" The rest is cropped: page={next} goes on.");
    }
    if tiling.is_cropped() {
        out += &format!(
            " It is cropped to the left {} of its {} px of width.",
            pixels(tiling.region.width),
            pixels(region.width)
        );
    }
    out
}

fn overflow(Layout { viewport, page }: &Layout) -> String {
    let (page, viewport) = (pixels(page.width), pixels(viewport.width));
    if page <= viewport + 1 {
        return String::new();
    }
    format!(
        "\nThe page overflows sideways: it is {page} px wide in a viewport of {viewport}, so it scrolls horizontally."
    )
}

fn zoom(layout: &Layout, screen: u32) -> String {
    let shown = pixels(layout.viewport.width);
    if shown <= screen + 1 {
        return String::new();
    }
    format!(
        "\nThe page is zoomed out to fit {shown} px on a screen of {screen}: it overflows, or has no viewport meta tag."
    )
}

tabwarden_sdk::export!(browser_screenshot);
