//! What follows from the table. Each test goes over every row.

use tabwarden_policy::{Call, Capabilities, Capability, PRESETS, Policy, Zone, json_schema};

use crate::{policy, repository_file, tool};

#[test]
fn the_manual_has_the_same_table() {
    let manual = repository_file("docs/policy.md");
    let mut documented: Vec<_> = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Capability |"))
        .skip(2)
        .take_while(|line| line.starts_with('|'))
        .map(|line| {
            line.split('|')
                .skip(1)
                .take(5)
                .map(str::trim)
                .collect::<Vec<_>>()
                .join(" | ")
        })
        .collect();
    let mut rows: Vec<_> = Capability::ALL
        .iter()
        .map(|each| {
            let sees = if each.sees_page() { "yes" } else { "no" };
            format!(
                "`{each}` | {} | {} | {} | {sees}",
                each.default_zone(),
                each.lowest_zone(),
                each.since()
            )
        })
        .collect();
    documented.sort();
    rows.sort();
    assert_eq!(documented, rows);
}

#[test]
fn every_row_is_consistent() {
    assert_eq!(Capabilities::all().len(), Capability::ALL.len());
    for &capability in Capability::ALL {
        assert_eq!(capability.name().parse(), Ok(capability));
        assert!(
            capability.lowest_zone() <= capability.default_zone(),
            "{capability}"
        );
        assert!(
            (1..=tabwarden_policy::VERSION).contains(&capability.since()),
            "{capability}"
        );
        assert!(
            !(capability.only_reads() && capability.is_destructive()),
            "{capability}"
        );
    }
}

#[test]
fn an_import_brings_what_a_declaration_does() {
    for &capability in Capability::ALL {
        let call = Call {
            may_use: capability.into(),
            ..tool()
        };
        let expected = capability.comes_with().is_none().then(|| call.declared());
        assert_eq!(Capability::imported_by(capability.name()), expected);
    }
    assert_eq!(
        Capability::imported_by("input"),
        Some(Capability::Input | Capability::RiskyInput)
    );
    assert_eq!(Capability::imported_by("host"), None);
}

#[test]
fn no_file_moves_a_capability_below_its_lowest_zone() {
    for &capability in Capability::ALL {
        for &zone in Zone::ALL {
            match Policy::parse(&format!("zones.{zone}.capabilities = ['{capability}']")) {
                Ok(policy) => {
                    assert!(zone >= capability.lowest_zone() && policy.zone_of(capability) == zone)
                }
                Err(error) => {
                    assert!(zone < capability.lowest_zone(), "{error}");
                    let says = format!("{capability} is only ever {}", capability.lowest_zone());
                    assert!(error.to_string().contains(&says), "{error}");
                }
            }
        }
    }
}

#[test]
fn the_schema_and_the_default_preset_name_each_capability_under_its_zone() {
    let (schema, preset) = (json_schema(), PRESETS[0].text());
    for capability in Capability::ALL {
        let zone = capability.default_zone().name();
        let description = schema["definitions"]["Zones"]["properties"][zone]["description"]
            .as_str()
            .unwrap();
        let (_, section) = preset.split_once(&format!("[zones.{zone}]")).unwrap();
        for text in [description, section.split("\n\n").next().unwrap()] {
            assert!(
                text.split([' ', ',', '.'])
                    .any(|word| word == capability.name()),
                "{capability}: {text}"
            );
        }
    }
}

#[test]
fn the_read_only_preset_grants_only_reading_and_getting_to_a_page() {
    let preset = PRESETS
        .iter()
        .find(|each| each.name == "read-only")
        .unwrap();
    let granted = policy(&preset.text()).granted(&tool());
    let beyond_green = granted
        .iter()
        .filter(|each| each.default_zone() != Zone::Green);
    let changing: Capabilities = beyond_green.filter(|each| !each.only_reads()).collect();
    assert_eq!(changing, Capability::Navigate | Capability::Session);
    assert!(granted.contains(Capability::NetworkRead));
}
