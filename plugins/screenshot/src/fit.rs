//! Fitting a region to what model providers accept, without making it unreadable.

use tabwarden_sdk::capture::Region;

/// A provider scales down anything longer, in pixels.
const MAX_EDGE: f64 = 1568.0;

/// Text is no longer readable below this scale, so a taller region is tiled.
const MIN_SCALE: f64 = 0.66;

/// A region wider than this and than the viewport is cropped.
const MAX_WIDTH: f64 = 2.0 * MAX_EDGE;

pub fn pixels(length: f64) -> u32 {
    length.round() as u32
}

/// A region as images of one scale, from top to bottom.
pub struct Tiling {
    /// What the tiles cover.
    pub region: Region,
    pub scale: f64,
    tile_height: f64,
    is_cropped: bool,
}

impl Tiling {
    pub fn of(whole: Region, viewport: Region) -> Self {
        let width = whole
            .width
            .round()
            .clamp(1.0, MAX_WIDTH.max(viewport.width));
        let height = whole.height.round().max(1.0);
        let fitting = |length: f64| (MAX_EDGE / length).min(1.0);
        let is_one_image =
            height <= viewport.height || fitting(height) >= MIN_SCALE.min(fitting(width));
        let scale = if is_one_image {
            fitting(width.max(height))
        } else {
            fitting(width)
        };
        let tile_height = if is_one_image {
            height
        } else {
            (MAX_EDGE / scale).floor()
        };
        Self {
            region: Region {
                width,
                height,
                ..whole
            },
            scale,
            tile_height,
            is_cropped: width + 1.0 < whole.width,
        }
    }

    pub fn count(&self) -> usize {
        (self.region.height / self.tile_height).ceil() as usize
    }

    pub fn is_cropped(&self) -> bool {
        self.is_cropped
    }

    pub fn tile(&self, nth: usize) -> Region {
        let top = nth as f64 * self.tile_height;
        // A sliver still has to be one pixel high once it is scaled.
        let height = (self.region.height - top)
            .min(self.tile_height)
            .max((1.0 / self.scale).ceil());
        Region {
            y: self.region.y + top,
            height,
            ..self.region
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn region(width: f64, height: f64) -> Region {
        Region {
            x: 0.0,
            y: 0.0,
            width,
            height,
        }
    }

    #[test]
    fn a_long_page_is_tiled_and_a_slightly_long_one_is_scaled() {
        let viewport = region(1280.0, 720.0);
        let (long, slightly) = (
            Tiling::of(region(1280.0, 30_000.0), viewport),
            Tiling::of(region(1280.0, 1960.0), viewport),
        );
        assert_eq!((long.count(), long.scale), (20, 1.0));
        assert_eq!((slightly.count(), slightly.scale), (1, 0.8));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn tiles_keep_to_the_limit_and_cover_the_height(width in 0.0..9_000.0, height in 0.0..60_000.0) {
            let tiling = Tiling::of(region(width, height), region(1280.0, 720.0));
            let mut bottom = 0.0;
            for tile in (0..tiling.count()).map(|nth| tiling.tile(nth)) {
                prop_assert!(pixels(tile.width.max(tile.height) * tiling.scale) <= 1568);
                prop_assert_eq!(tile.y, bottom);
                bottom = tile.y + tile.height;
            }
            prop_assert!(bottom >= height - 0.5 && tiling.scale >= 0.5);
        }
    }
}
