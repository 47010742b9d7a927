use std::{fs, path::PathBuf, thread};

use tabwarden_ledger::{Error, KeyId, Ledger, NewKey};
use tempfile::TempDir;

const WAIT: std::time::Duration = std::time::Duration::from_secs(10);

fn fresh() -> (TempDir, PathBuf, Ledger) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("state/ledger.sqlite");
    let ledger = Ledger::open(&path).unwrap();
    (folder, path, ledger)
}

fn named(name: &str, credits: Option<u32>) -> NewKey {
    NewKey {
        name: name.into(),
        credits,
        ..NewKey::default()
    }
}

fn add(ledger: &Ledger, name: &str, credits: Option<u32>) -> KeyId {
    let token = ledger.add(&named(name, credits)).unwrap();
    ledger.find(&token).unwrap().unwrap().id
}

fn counts(ledger: &Ledger) -> (i64, i64, Option<i64>) {
    let usage = &ledger.usage(None).unwrap()[0];
    (usage.calls, usage.refunds, usage.key.balance)
}

#[test]
fn a_token_finds_its_key_and_is_not_stored() {
    let (_folder, path, ledger) = fresh();
    let token = ledger.add(&named("ci", None)).unwrap();
    assert_eq!(ledger.find(&token).unwrap().unwrap().name, "ci");
    assert_eq!(ledger.find("twk_other").unwrap(), None);
    drop(ledger);
    let stored = fs::read(path).unwrap();
    assert!(!String::from_utf8_lossy(&stored).contains(&token[4..]));
}

#[test]
fn a_refund_restores_the_last_credit() {
    let (_folder, _, ledger) = fresh();
    let key = add(&ledger, "ci", Some(1));
    let charge = ledger.charge(key, WAIT).unwrap();
    assert!(matches!(ledger.charge(key, WAIT), Err(Error::NoCredit(_))));
    ledger.refund(&mut vec![charge], WAIT).unwrap();
    assert_eq!(counts(&ledger), (1, 1, Some(1)));
    assert_eq!(ledger.credit("CI", 4).unwrap(), 5);
}

#[test]
fn a_key_without_a_limit_is_counted_all_the_same() {
    let (_folder, _, ledger) = fresh();
    let key = add(&ledger, "ci", None);
    ledger.charge(key, WAIT).unwrap();
    assert_eq!(counts(&ledger), (1, 0, None));
    assert_eq!(ledger.usage("9999-01-01".parse().ok()).unwrap()[0].calls, 0);
    assert!(matches!(ledger.credit("ci", 1), Err(Error::Unlimited(_))));
}

#[test]
fn a_revoked_key_is_not_charged_and_its_successor_is_someone_else() {
    let (_folder, _, ledger) = fresh();
    let old = add(&ledger, "ci", None);
    assert!(matches!(
        ledger.add(&named("CI", None)),
        Err(Error::NameTaken(_))
    ));
    ledger.revoke("ci").unwrap();
    assert!(matches!(ledger.charge(old, WAIT), Err(Error::Revoked(_))));
    assert!(ledger.has_keys().unwrap());
    add(&ledger, "ci", None);
    let identities: Vec<_> = ledger
        .keys()
        .unwrap()
        .into_iter()
        .map(|key| key.identity)
        .collect();
    assert_eq!(identities, ["ci", "ci~2"]);
}

#[test]
fn a_name_cannot_be_a_path() {
    let (_folder, _, ledger) = fresh();
    for name in [
        "",
        "..",
        "a/b",
        "a\\b",
        ".hidden",
        "a b",
        "a~2",
        &"a".repeat(65),
    ] {
        assert!(
            matches!(ledger.add(&named(name, None)), Err(Error::BadName(_))),
            "{name}"
        );
    }
}

#[test]
fn racing_connections_spend_exactly_the_balance() {
    let (_folder, path, ledger) = fresh();
    let key = add(&ledger, "ci", Some(200));
    let spend = || {
        let ledger = Ledger::open(&path).unwrap();
        let (mut calls, mut refunds) = (0, 0);
        loop {
            match ledger.charge(key, WAIT) {
                Ok(charge) if calls % 3 == 0 => {
                    ledger.refund(&mut vec![charge], WAIT).unwrap();
                    refunds += 1;
                }
                Ok(_) => {}
                Err(Error::NoCredit(_)) => return (calls, refunds),
                Err(error) => panic!("{error}"),
            }
            calls += 1;
        }
    };
    let (calls, refunds) = thread::scope(|scope| {
        let threads: Vec<_> = (0..4).map(|_| scope.spawn(spend)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1))
    });
    assert_eq!(calls - refunds, 200);
    assert_eq!(counts(&ledger), (calls, refunds, Some(0)));
}

#[test]
fn a_newer_format_and_another_programs_file_are_refused() {
    let (folder, path, ledger) = fresh();
    drop(ledger);
    rusqlite::Connection::open(&path)
        .unwrap()
        .pragma_update(None, "user_version", 2)
        .unwrap();
    assert!(matches!(
        Ledger::open(&path),
        Err(Error::Newer { found: 2, .. })
    ));

    let database = folder.path().join("other.sqlite");
    rusqlite::Connection::open(&database)
        .unwrap()
        .execute_batch("CREATE TABLE notes (text)")
        .unwrap();
    assert!(matches!(Ledger::open(&database), Err(Error::Foreign(_))));

    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "Buy more RAM\n".repeat(100)).unwrap();
    assert!(matches!(Ledger::open(&notes), Err(Error::Foreign(_))));
    assert_eq!(
        fs::read_to_string(notes).unwrap(),
        "Buy more RAM\n".repeat(100)
    );
}
