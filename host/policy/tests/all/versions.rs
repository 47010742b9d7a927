//! A capability that is newer than a file is off in it. Each test goes over the table.

use std::sync::Arc;

use tabwarden_policy::{Capabilities, Capability, Mode, PRESETS, Policy, Rule, VERSION, Zone};

use crate::{policy, repository_file, tool};

fn newer_than(version: u32) -> Capabilities {
    Capabilities::all()
        .iter()
        .filter(|each| each.since() > version)
        .collect()
}

#[test]
fn a_capability_is_black_in_a_file_older_than_itself() {
    let files = [
        (Arc::default(), VERSION),
        (policy("version = 2"), 2),
        (policy("version = 1"), 1),
        (policy(""), 1),
    ];
    for (policy, version) in files {
        assert_eq!(
            (policy.version(), policy.off_by_version()),
            (version, newer_than(version))
        );
        for &capability in Capability::ALL {
            let zone = if capability.since() > version {
                Zone::Black
            } else {
                capability.default_zone()
            };
            assert_eq!(policy.zone_of(capability), zone, "{capability}");
        }
        assert_eq!(policy.granted(&tool()), !newer_than(version));
        assert_eq!(policy.warnings(), [""; 0]);
    }
}

#[test]
fn the_refusal_has_the_lines_that_turn_it_on() {
    for capability in newer_than(1) {
        let zone = capability.default_zone();
        let old = policy(&format!("zones.{zone}.capabilities = ['files']"));
        let refusal = old.grant(tool(), true).require(capability).unwrap_err();
        assert_eq!(
            (refusal.zone, &refusal.rule, refusal.force_would_help()),
            (Zone::Black, &Rule::Version, false)
        );
        let how = refusal.how_to_run();
        let (advice, lines) = how.split_once('\n').unwrap();
        assert!(
            advice.contains(&format!("version = {}", capability.since())),
            "{how}"
        );

        let edited = policy(lines);
        assert_eq!(edited.grant(tool(), true).require(capability), Ok(()));
        assert_eq!(edited.zone_of(Capability::Files), zone);
        assert_eq!(edited.off_by_version(), newer_than(1) - capability);

        let explained = old.explain(&tool(), capability, "");
        assert_eq!(
            (explained.mode, &*explained.rule, explained.detail),
            (Mode::Deny, "version", Some(how))
        );
    }
}

#[test]
fn a_capability_listed_as_black_is_not_blamed_on_the_version() {
    for &capability in Capability::ALL {
        let listed = policy(&format!("zones.black.capabilities = ['{capability}']"));
        let refusal = listed.grant(tool(), true).require(capability).unwrap_err();
        assert_eq!(refusal.rule, Rule::Zone(Zone::Black));
    }
}

#[test]
fn the_presets_have_the_newest_version() {
    for preset in PRESETS {
        assert_eq!(policy(&preset.text()).version(), VERSION, "{}", preset.name);
    }
}

#[test]
fn a_version_that_this_release_does_not_read_is_an_error() {
    let error = |version: i64| {
        Policy::parse(&format!("version = {version}"))
            .unwrap_err()
            .to_string()
    };
    assert!(error(0).contains("Write version = ") && error(-1).contains("Write version = "));
    assert!(
        error(i64::from(VERSION) + 1).contains("Upgrade") && error(i64::MAX).contains("Upgrade")
    );
}

#[test]
fn the_frozen_sample_of_each_version_keeps_its_meaning() {
    for version in 1..=VERSION {
        let sample = policy(&repository_file(&format!(
            "tests/fixtures/compat/v{version}/policy.toml"
        )));
        assert_eq!(
            (sample.version(), sample.off_by_version()),
            (version, newer_than(version))
        );
        assert_eq!(sample.zone_of(Capability::Files), Zone::Red);
        assert_eq!(sample.zone_of(Capability::Command), Zone::Black);
        assert_eq!(sample.mode_of(Zone::Red), Mode::Confirm);
    }
}
