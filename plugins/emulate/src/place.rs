//! Reads a place as `latitude,longitude`.

use tabwarden_sdk::emulate::Place;
use tabwarden_sdk::{Error, Result};

pub fn parse(text: &str) -> Result<Place> {
    let degrees = |part: &str| part.trim().parse().ok().filter(|it: &f64| it.is_finite());
    let place = text.split_once(',').and_then(|(latitude, longitude)| {
        Some(Place {
            latitude: degrees(latitude)?,
            longitude: degrees(longitude)?,
        })
    });
    place.ok_or_else(|| {
        Error::invalid(
            "`geolocation` is a latitude and a longitude in degrees, such as \"48.86,2.35\". Nothing was changed.",
        )
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn anything_but_two_numbers_is_refused() {
        for text in [
            "Paris",
            "48.86",
            "1,2,3",
            "NaN,0",
            "inf,0",
            ",",
            "48,86 2,35",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_place_reads_back(latitude in -90.0..90.0f64, longitude in -180.0..180.0f64, gap in " {0,2}") {
            let place = parse(&format!("{latitude},{gap}{longitude}")).unwrap();
            prop_assert_eq!((place.latitude, place.longitude), (latitude, longitude));
        }
    }
}
