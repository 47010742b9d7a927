//! The pixels in which two pictures differ, and a picture of them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::picture::Picture;

/// A provider scales down anything longer, in pixels.
const MAX_EDGE: usize = 1568;
const MAX_SPOTS: usize = 3000;
/// How much is drawn around the changes, where the whole does not fit.
const MARGIN: usize = 200;
/// So few shades keep the file small. The index after them is the colour of a change.
const SHADES: u8 = 15;

/// It covers the part that both pictures have, from the top left corner.
pub struct Difference {
    pub width: usize,
    pub height: usize,
    pub count: usize,
    /// The box around the changes.
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// One bit for each pixel.
    changed: Vec<u64>,
}

/// A changed pixel that stands for `count` of them around it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub x: usize,
    pub y: usize,
    pub count: usize,
}

/// A PNG file, and the part of the picture that it shows.
pub struct Drawing {
    pub file: Vec<u8>,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// How many times smaller it is.
    pub reduction: usize,
}

impl Difference {
    /// A pixel has changed if one of its channels has, by more than `tolerance`.
    pub fn between(old: &Picture, new: &Picture, tolerance: u8) -> Self {
        let (width, height) = (old.width.min(new.width), old.height.min(new.height));
        let mut changed = vec![0; (width * height).div_ceil(64)];
        let (mut count, mut left, mut right, mut top, mut bottom) = (0, width, 0, height, 0);
        for y in (0..height).filter(|&y| old.row(y) != new.row(y)) {
            for x in 0..width {
                let (a, b) = (old.colour(x, y), new.colour(x, y));
                if (0..3).any(|channel| a[channel].abs_diff(b[channel]) > tolerance) {
                    let at = y * width + x;
                    changed[at / 64] |= 1 << (at % 64);
                    count += 1;
                    (left, right) = (left.min(x), right.max(x + 1));
                    (top, bottom) = (top.min(y), y + 1);
                }
            }
        }
        Self {
            width,
            height,
            count,
            columns: left..right,
            rows: top..bottom,
            changed,
        }
    }

    /// The column and the row of each changed pixel, row by row.
    fn pixels(&self) -> impl Iterator<Item = (usize, usize)> {
        let words = self
            .changed
            .iter()
            .enumerate()
            .filter(|(_, word)| **word != 0);
        words.flat_map(move |(index, &word)| {
            let bits = (0..64).filter(move |bit| word >> bit & 1 == 1);
            bits.map(move |bit| index * 64 + bit)
                .map(move |at| (at % self.width, at / self.width))
        })
    }

    /// One for each cell of a grid that has a change, in the finest grid that gives few enough.
    pub fn spots(&self) -> Vec<Spot> {
        let mut side = (self.count / MAX_SPOTS).isqrt().max(2);
        loop {
            let across = self.width.div_ceil(side);
            let (mut spots, mut band) = (Vec::new(), BTreeMap::<usize, Spot>::new());
            let mut row = 0;
            for (x, y) in self.pixels() {
                if y / side != row {
                    spots.extend(std::mem::take(&mut band).into_values());
                    row = y / side;
                    if spots.len() > MAX_SPOTS {
                        break;
                    }
                }
                let spot = band
                    .entry(row * across + x / side)
                    .or_insert(Spot { x, y, count: 0 });
                let off_centre = |x: usize, y: usize| {
                    (x % side).abs_diff(side / 2) + (y % side).abs_diff(side / 2)
                };
                if off_centre(x, y) < off_centre(spot.x, spot.y) {
                    (spot.x, spot.y) = (x, y);
                }
                spot.count += 1;
            }
            spots.extend(band.into_values());
            if spots.len() <= MAX_SPOTS {
                return spots;
            }
            side += side.div_ceil(2);
        }
    }

    /// The changes in red, over a pale copy of the picture.
    pub fn draw(&self, over: &Picture) -> Result<Drawing, png::EncodingError> {
        let around = |changes: &Range<usize>, whole: usize| match whole <= MAX_EDGE {
            true => 0..whole,
            false => changes.start.saturating_sub(MARGIN)..(changes.end + MARGIN).min(whole),
        };
        let (columns, rows) = (
            around(&self.columns, self.width),
            around(&self.rows, self.height),
        );
        let reduction = columns.len().max(rows.len()).div_ceil(MAX_EDGE);
        let [width, height] = [&columns, &rows].map(|range| range.len().div_ceil(reduction));
        let mut indexes = Vec::with_capacity(width * height);
        for y in rows.clone().step_by(reduction) {
            indexes.extend(columns.clone().step_by(reduction).map(|x| {
                let [red, green, blue] = over.colour(x, y).map(usize::from);
                ((red * 2 + green * 5 + blue) * usize::from(SHADES) / (8 * 256)) as u8
            }));
        }
        for (x, y) in self.pixels() {
            indexes[(y - rows.start) / reduction * width + (x - columns.start) / reduction] =
                SHADES;
        }
        let shades = (0..SHADES).flat_map(|shade| [143 + shade * 8; 3]);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Four);
        encoder.set_palette(shades.chain([255, 0, 0]).collect::<Vec<_>>());
        let pairs = indexes.chunks(width).flat_map(|row| row.chunks(2));
        let packed: Vec<u8> = pairs
            .map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0))
            .collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&packed)?;
        writer.finish()?;
        Ok(Drawing {
            file,
            columns,
            rows,
            reduction,
        })
    }
}
