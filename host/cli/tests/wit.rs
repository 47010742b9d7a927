//! Compares the WIT with the policy's capabilities and with the table in `docs/wit.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tabwarden_policy::{Capability, Policy};
use tabwarden_wit::{CAPABILITIES, DIR, IMPORTS, VERSION};

fn docs() -> String {
    std::fs::read_to_string(Path::new(DIR).join("../docs/wit.md")).unwrap()
}

/// The texts between backticks.
fn code_spans(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

#[test]
fn the_policy_knows_every_capability_of_the_wit() {
    for capability in CAPABILITIES {
        let name = capability.name;
        assert!(name.parse::<Capability>().is_ok(), "{name}");
    }
}

#[test]
fn the_docs_name_the_current_version() {
    assert!(docs().contains(&format!("The package `tabwarden:plugin@{VERSION}`")));
}

#[test]
fn the_docs_list_every_import_with_its_zone_and_its_functions() {
    let docs = docs();
    let (_, table) = docs.split_once("| Import | Default zone |").unwrap();
    let rows = table.lines().skip(2).take_while(|line| !line.is_empty());
    let documented: BTreeMap<_, _> = rows
        .map(|row| {
            let cells: Vec<_> = row.split('|').map(str::trim).collect();
            let functions: BTreeSet<_> = code_spans(cells[3]).map(String::from).collect();
            let name = code_spans(cells[1]).next().unwrap();
            (name, (cells[2].to_owned(), functions))
        })
        .collect();

    let policy = Policy::default();
    let actual: BTreeMap<_, _> = IMPORTS
        .iter()
        .map(|interface| {
            let zone = match interface.name.parse::<Capability>() {
                Ok(capability) => policy.zone_of(capability).to_string(),
                Err(_) => "none needed".to_owned(),
            };
            let functions = interface.functions.iter().map(|f| match f.resource {
                Some(resource) => format!("{resource}.{}", f.name),
                None => f.name.to_owned(),
            });
            (interface.name, (zone, functions.collect()))
        })
        .collect();
    assert_eq!(documented, actual);
}
