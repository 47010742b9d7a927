//! Comparing the page with a saved screenshot.

use std::cmp::Reverse;

use tabwarden_sdk::capture::{self, Format, Layout, Region};
use tabwarden_sdk::inspect::{self, Node, Point};
use tabwarden_sdk::text::{clip, count, plain, quote};
use tabwarden_sdk::types::{ErrorKind, Image};
use tabwarden_sdk::{Error, Result, files};

use crate::difference::{Difference, Drawing};
use crate::fit::pixels;
use crate::picture::{Picture, Unreadable, is_jpeg};
use crate::save::{self, JPEG_QUALITY};

const MAX_LISTED: usize = 5;
/// Of a channel's 255 steps. Drawing the same page twice can round differently.
const EXACT: u8 = 2;
/// Where both are JPEG files of one quality, a change still spreads a little within its block.
const LOSSY: u8 = 8;
/// For a JPEG file that another program wrote.
const FOREIGN: u8 = 48;
/// Those that a saved file may have.
const QUALITIES: [u8; 2] = [JPEG_QUALITY, crate::FIRST_JPEG_QUALITY];
const MAX_CARET_WIDTH: f64 = 2.0;

pub struct Saved {
    /// Ready to be shown.
    name: String,
    file: Vec<u8>,
}

impl Saved {
    pub fn read(path: &str) -> Result<Self> {
        let has_extension =
            (path.rsplit(['/', '\\']).next()).is_some_and(|name| name.contains('.'));
        let endings: &[&str] = if has_extension {
            &[""]
        } else {
            &[".png", ".jpg", ".jpeg"]
        };
        let mut first_error = None;
        for ending in endings {
            let name = format!("{path}{ending}");
            match files::read(&name) {
                Ok(file) => {
                    let name = plain(&clip(&name, 200));
                    return Ok(Self { name, file });
                }
                Err(error) if error.kind == ErrorKind::Denied => return Err(error.into()),
                Err(error) => _ = first_error.get_or_insert(error.message),
            }
        }
        Err(Error::invalid(format!(
            "{} `compare` takes a screenshot that was saved with `path`.",
            first_error.unwrap_or_default()
        )))
    }

    /// A picture of the difference, if there is any, and the report. `subject` names the region.
    pub fn compare(
        self,
        subject: &str,
        whole: Region,
        layout: &Layout,
    ) -> Result<(Option<Image>, String)> {
        let (name, region) = (&self.name, save::kept_part(whole));
        let old = decode(&self.file, name)?;
        let (file, tolerance) = self.shoot_alike(region)?;
        let new = decode(&file, "The new screenshot")?;
        let difference = Difference::between(&old, &new, tolerance);
        // An emulated device may draw several pixels for each of the page's.
        let density = new.width as f64 / region.width.round().max(1.0);
        let is_resized = (old.width, old.height) != (new.width, new.height);
        let mut text = match is_resized {
            true => resized(name, &old, subject, &new, layout, density),
            false => String::new(),
        };
        let rest = match region == whole {
            true => String::new(),
            false => format!(
                " Only the first {}x{} px were compared.",
                pixels(region.width),
                pixels(region.height)
            ),
        };
        if difference.count == 0 {
            text += &match is_resized {
                true => "The part that both have is the same.".into(),
                false => format!("No change: {subject} looks the same as {name}."),
            };
            return Ok((None, text + &rest));
        }

        let elements = elements(&difference, region, density)?;
        let is_thin = difference.columns.len() as f64 <= MAX_CARET_WIDTH * density;
        if let (Some([(field, _)]), true, false) = (elements.as_deref(), is_thin, is_resized)
            && field.focused
            && matches!(
                field.role.as_str(),
                "textbox" | "searchbox" | "combobox" | "spinbutton"
            )
        {
            let field = mention(field);
            return Ok((
                None,
                format!("No change from {name}, but for the text cursor in {field}.{rest}"),
            ));
        }
        let share = percent(difference.count, difference.width * difference.height);
        let of = if is_resized {
            "the part that both have".into()
        } else {
            format!("{subject} against {name}")
        };
        let Difference { columns, rows, .. } = &difference;
        text += &format!(
            "Changed: {share} of {of} ({}), within x {} to {}, y {} to {}.{rest}",
            count(difference.count, "pixel"),
            columns.start,
            columns.end,
            rows.start,
            rows.end
        );
        text += &list(elements, difference.count);
        let drawing = (difference.draw(&new)).map_err(|error| {
            Error::failed(format!("The difference could not be drawn: {error}."))
        })?;
        text += &caption(&drawing, &difference);
        let (mime_type, data) = ("image/png".into(), drawing.file);
        Ok((Some(Image { mime_type, data }), text))
    }

    /// Takes the region in the saved file's own format, so that what is unchanged loses the same detail.
    fn shoot_alike(&self, region: Region) -> Result<(Vec<u8>, u8)> {
        let shoot = |format| Ok::<_, Error>(capture::shoot(region, 1.0, format)?.data);
        if !is_jpeg(&self.file) {
            return Ok((shoot(Format::Png)?, EXACT));
        }
        for quality in QUALITIES {
            let file = shoot(Format::Jpeg(quality))?;
            if quantization(&file) == quantization(&self.file) {
                return Ok((file, LOSSY));
            }
        }
        Ok((shoot(Format::Png)?, FOREIGN))
    }
}

/// A JPEG file's first table, which its quality decides.
fn quantization(file: &[u8]) -> Option<&[u8]> {
    let start = file.windows(2).position(|marker| marker == [0xff, 0xdb])?;
    file.get(start..start + 69)
}

fn decode(file: &[u8], name: &str) -> Result<Picture> {
    Picture::decode(file).map_err(|why| {
        Error::invalid(match why {
            Unreadable::NoPicture => format!("{name} is not a whole PNG or JPEG file. Save a screenshot with `path`, and compare with that."),
            Unreadable::TooLarge => format!("{name} is too large to compare. Save and compare the viewport or a target."),
        })
    })
}

fn resized(
    name: &str,
    old: &Picture,
    subject: &str,
    new: &Picture,
    layout: &Layout,
    density: f64,
) -> String {
    let was = |region: Region| {
        [(region.width, old.width), (region.height, old.height)]
            .iter()
            .all(|&(side, saved)| pixels(side * density) as usize == saved)
    };
    let hint = match (was(layout.viewport), was(layout.page)) {
        (true, false) => " The saved one has the viewport's size.",
        (false, true) => " The saved one has the size of `fullPage`.",
        _ => "",
    };
    format!(
        "The sizes differ: {name} is {}x{}, and {subject} is now {}x{}.{hint}\n",
        old.width, old.height, new.width, new.height
    )
}

/// Each with about how many changed pixels it has, most first. None if the policy does not allow looking.
fn elements(
    difference: &Difference,
    region: Region,
    density: f64,
) -> Result<Option<Vec<(Node, usize)>>> {
    if !inspect::available() {
        return Ok(None);
    }
    let spots = difference.spots();
    let points = spots.iter().map(|spot| Point {
        x: region.x + (spot.x as f64 + 0.5) / density,
        y: region.y + (spot.y as f64 + 0.5) / density,
    });
    let hits = inspect::elements_at(&points.collect::<Vec<_>>())?.into_iter();
    let weight = |points: &[u32]| points.iter().map(|&at| spots[at as usize].count).sum();
    let mut elements: Vec<(Node, usize)> =
        hits.map(|hit| (hit.node, weight(&hit.points))).collect();
    // The page's background shows wherever something has left, and is seldom the cause.
    elements.sort_by_key(|(node, count)| {
        (
            matches!(node.tag.as_str(), "html" | "body") && *count * 10 < difference.count * 9,
            Reverse(*count),
        )
    });
    Ok(Some(elements))
}

fn list(elements: Option<Vec<(Node, usize)>>, total: usize) -> String {
    let Some(elements) = elements else {
        return "\nThe elements there are not named, since the policy does not allow `inspect`."
            .into();
    };
    let line = |(node, count): &(Node, usize)| {
        format!(
            "\n- {}: {} of the change",
            mention(node),
            percent(*count, total)
        )
    };
    let mut out: String = elements.iter().take(MAX_LISTED).map(line).collect();
    if elements.len() > MAX_LISTED {
        out += &format!("\n- and {} more", elements.len() - MAX_LISTED);
    }
    out
}

fn mention(node: &Node) -> String {
    let id = (!node.id.is_empty()).then(|| format!("#{}", node.id));
    let classes = node.classes.iter().take(2).map(|class| format!(".{class}"));
    let parts: String = id.into_iter().chain(classes).collect();
    let selector = plain(&clip(&format!("{}{parts}", node.tag), 80));
    match node.text.as_str() {
        "" => format!("{selector} [ref={}]", node.ref_),
        text => format!("{selector} {} [ref={}]", quote(&clip(text, 40)), node.ref_),
    }
}

fn caption(drawing: &Drawing, difference: &Difference) -> String {
    let Drawing {
        columns,
        rows,
        reduction,
        ..
    } = drawing;
    let mut out = "\nChanges are red".to_owned();
    for (axis, range, whole) in [
        ("x", columns, difference.width),
        ("y", rows, difference.height),
    ] {
        if range.len() < whole {
            out += &format!(", for {axis} {} to {}", range.start, range.end);
        }
    }
    if *reduction > 1 {
        out += &format!(", scaled to {}%", 100 / reduction);
    }
    out + "."
}

fn percent(part: usize, whole: usize) -> String {
    match part as f64 * 100.0 / whole as f64 {
        share if share < 0.01 => "under 0.01%".into(),
        share if share < 1.0 => format!("{share:.2}%"),
        share if share < 10.0 => format!("{share:.1}%"),
        share => format!("{share:.0}%"),
    }
}
