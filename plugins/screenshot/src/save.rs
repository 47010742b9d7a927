//! Saving a screenshot. A file is for people, so it is neither scaled nor tiled.

use tabwarden_sdk::capture::{self, Format, Region};
use tabwarden_sdk::types::Image;
use tabwarden_sdk::{Error, Result, files};

use crate::fit::pixels;

/// Chromium cannot draw a longer edge in one piece.
const MAX_SAVED_EDGE: f64 = 16_000.0;

pub const JPEG_QUALITY: u8 = 90;

pub fn kept_part(region: Region) -> Region {
    Region {
        width: region.width.min(MAX_SAVED_EDGE),
        height: region.height.min(MAX_SAVED_EDGE),
        ..region
    }
}

pub struct File {
    path: String,
    is_jpeg: bool,
}

impl File {
    pub fn named(path: &str) -> Result<Self> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
        match name
            .rsplit_once('.')
            .map(|(_, extension)| extension.to_ascii_lowercase())
            .as_deref()
        {
            None if !name.is_empty() => Ok(Self {
                path: format!("{path}.png"),
                is_jpeg: false,
            }),
            Some(extension @ ("png" | "jpg" | "jpeg")) => Ok(Self {
                path: path.to_owned(),
                is_jpeg: extension != "png",
            }),
            _ => Err(Error::invalid(
                "`path` must name a .png or .jpg file in the output folder, such as home.png.",
            )),
        }
    }

    /// Returns the line that says where it went. `taken` is the region at full size, if that is at hand.
    pub fn save(&self, region: Region, taken: Option<&Image>) -> Result<String> {
        let kept = kept_part(region);
        let path = match taken.filter(|image| (image.mime_type == "image/jpeg") == self.is_jpeg) {
            Some(image) => files::write(&self.path, &image.data)?,
            None => files::write(
                &self.path,
                &capture::shoot(
                    kept,
                    1.0,
                    if self.is_jpeg {
                        Format::Jpeg(JPEG_QUALITY)
                    } else {
                        Format::Png
                    },
                )?
                .data,
            )?,
        };
        let note = if kept == region {
            String::new()
        } else {
            format!(
                ", cropped to {}x{},",
                pixels(kept.width),
                pixels(kept.height)
            )
        };
        Ok(format!("\nSaved{note} to {path}"))
    }
}
