//! Calls of the tool against a store in memory.

use std::cell::{Cell, RefCell};

use tabwarden_sdk::serde_json::Value;
use tabwarden_sdk::storage::{Entry, Kind, Listing};
use tabwarden_sdk::text::length;
use tabwarden_sdk::{Error, Result, json, parse_arguments};

use crate::read::MAX_UNMASKED_NAMES;
use crate::store::Store;

const BUDGET: usize = 4_000;

/// Masks the values of names that start with `token`.
#[derive(Default)]
struct FakeStore {
    entries: RefCell<Vec<(Kind, Entry)>>,
    has_credentials: bool,
    credential_reads: Cell<usize>,
    broken: Option<Kind>,
}

impl FakeStore {
    fn add(&self, kind: Kind, name: &str, value: &str, attributes: &[(&str, &str)]) {
        let entry = Entry {
            name: name.into(),
            size: value.len() as u64,
            value: Some(value.into()),
            attributes: attributes
                .iter()
                .map(|&(k, v)| (k.into(), v.into()))
                .collect(),
        };
        self.entries.borrow_mut().push((kind, entry));
    }

    fn sample() -> Self {
        let store = Self::default();
        let flags = [
            ("path", "/"),
            ("http-only", ""),
            ("expires", "2030-01-01T00:00:00Z"),
        ];
        store.add(Kind::Cookies, "token", "first", &flags);
        store.add(Kind::Cookies, "token", "second", &[("path", "/a b")]);
        store.add(Kind::Local, "theme", "dark", &[]);
        store.add(Kind::Indexeddb, "app/notes", "[1]", &[("records", "1")]);
        store
    }

    fn select(&self, kind: Kind, name: Option<&str>, mask: bool) -> Result<Vec<Entry>> {
        if self.broken == Some(kind) {
            return Err(Error::failed("It is blocked."));
        }
        let mut found = self.entries.borrow().clone();
        found.retain(|(k, entry)| *k == kind && name.is_none_or(|name| name == entry.name));
        for (_, entry) in &mut found {
            if mask && entry.name.starts_with("token") || kind == Kind::Indexeddb && name.is_none()
            {
                entry.value = None;
            }
        }
        Ok(found.into_iter().map(|(_, entry)| entry).collect())
    }

    fn remove(&self, kind: Kind, name: Option<&str>) -> Result<u32> {
        let removed = self.select(kind, name, false)?.len();
        let mut entries = self.entries.borrow_mut();
        entries.retain(|(k, entry)| *k != kind || name.is_some_and(|name| name != entry.name));
        Ok(removed as u32)
    }

    fn call(&self, arguments: Value) -> Result<String> {
        crate::run(self, parse_arguments(&arguments.to_string())?)
    }

    fn ok(&self, arguments: Value) -> String {
        self.call(arguments).unwrap()
    }

    fn fails(&self, arguments: Value) -> String {
        self.call(arguments).unwrap_err().message
    }
}

impl Store for FakeStore {
    fn list(&self, kind: Kind) -> Result<Listing> {
        let mut entries = self.select(kind, None, true)?;
        let total = entries.len() as u32;
        entries.truncate(1_000);
        Ok(Listing {
            origin: "https://app.test".into(),
            entries,
            total,
        })
    }

    fn get(&self, kind: Kind, name: &str) -> Result<Vec<Entry>> {
        self.select(kind, Some(name), true)
    }

    fn get_unmasked(&self, kind: Kind, name: &str) -> Result<Option<Vec<Entry>>> {
        if !self.has_credentials {
            return Ok(None);
        }
        self.credential_reads.set(self.credential_reads.get() + 1);
        self.select(kind, Some(name), false).map(Some)
    }

    fn set(&self, kind: Kind, name: &str, value: &str) -> Result<Entry> {
        self.remove(kind, Some(name))?;
        self.add(kind, name, value, &[]);
        Ok(self.get(kind, name)?.remove(0))
    }

    fn delete(&self, kind: Kind, name: &str) -> Result<u32> {
        self.remove(kind, Some(name))
    }

    fn clear(&self, kind: Kind) -> Result<u32> {
        self.remove(kind, None)
    }

    fn budget(&self) -> usize {
        BUDGET
    }
}

fn with_credentials() -> FakeStore {
    FakeStore {
        has_credentials: true,
        ..FakeStore::sample()
    }
}

#[test]
fn a_list_has_one_line_for_each_entry_of_every_kind() {
    let expected = r#"Storage of https://app.test
cookies: 2
- "token" (path=/, http-only, expires=2030-01-01T00:00:00Z, 5 bytes): [masked]
- "token" (path="/a b", expires=session, 6 bytes): [masked]
local: 1
- "theme" (4 bytes): "dark"
session: 0
indexeddb: 1
- "app/notes" (records=1)
A masked value may be a credential. Reading it takes the `credentials` capability (force: true under the default policy)."#;
    assert_eq!(
        FakeStore::sample().ok(json!({ "action": "list" })),
        expected
    );
}

#[test]
fn a_name_filters_a_list_and_only_the_matches_are_unmasked() {
    let store = with_credentials();
    let text = store.ok(json!({ "action": "list", "name": "HEM" }));
    assert!(text.contains("cookies: 0 of 2 match\nlocal: 1 of 1 match\n- \"theme\""));
    assert_eq!(store.credential_reads.get(), 0);
}

#[test]
fn a_list_unmasks_each_name_once_and_up_to_a_limit() {
    let store = with_credentials();
    let text = store.ok(json!({ "action": "list" }));
    assert!(text.contains("5 bytes): \"first\"") && text.contains("6 bytes): \"second\""));
    assert!(!text.contains("masked"));
    assert_eq!(store.credential_reads.take(), 1);

    (0..30).for_each(|n| store.add(Kind::Local, &format!("token{n}"), "x", &[]));
    assert!(
        store
            .ok(json!({ "action": "list" }))
            .ends_with("Use get for the others.")
    );
    assert_eq!(store.credential_reads.get(), MAX_UNMASKED_NAMES);
}

#[test]
fn a_long_list_fits_says_what_it_left_out_and_shows_the_other_kinds() {
    let store = FakeStore::sample();
    (0..1_200).for_each(|n| store.add(Kind::Session, &format!("key{n}"), &"é\n".repeat(99), &[]));
    let text = store.ok(json!({ "action": "list" }));
    assert!(length(&text) <= BUDGET);
    for part in [
        "session: 1200 (only the first 1000",
        "more did not fit",
        "app/notes",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn get_succeeds_with_a_mask_or_reads_the_credential() {
    let arguments = json!({ "action": "get", "name": "token" });
    let masked = FakeStore::sample().ok(arguments.clone());
    assert_eq!(masked.matches("[masked]").count(), 2);
    assert_eq!(masked.matches("`credentials` capability").count(), 1);
    let shown = with_credentials().ok(arguments);
    assert!(shown.contains("\"first\"") && shown.ends_with("\"second\""));

    let store = with_credentials();
    let text = store.ok(json!({ "action": "get", "name": "theme" }));
    assert_eq!(text, r#"local "theme" (4 bytes): "dark""#);
    assert_eq!(store.credential_reads.get(), 0);
}

#[test]
fn get_cuts_only_what_does_not_fit_and_says_so() {
    let store = FakeStore::default();
    store.add(Kind::Local, "big", &"\"😀".repeat(5_000), &[]);
    store.add(Kind::Session, "big", &"x".repeat(1_000), &[]);
    let text = store.ok(json!({ "action": "get", "name": "big" }));
    assert!((BUDGET - 200..=BUDGET).contains(&length(&text)));
    assert_eq!(text.matches("(cut to the first").count(), 1);
    assert!(text.contains("of 10000 characters)") && text.contains(&"x".repeat(1_000)));
}

#[test]
fn a_missing_name_lists_the_nearest() {
    let store = FakeStore::sample();
    let message = store.fails(json!({ "action": "get", "name": "them" }));
    assert!(message.contains("The nearest are:\n- local \"theme\"\n"));
    assert_eq!(message.matches("\"token\"").count(), 1);
    let message = store.fails(json!({ "action": "delete", "kind": "local", "name": "Theme" }));
    assert!(message.starts_with("Nothing was deleted") && message.ends_with("\"theme\""));
}

#[test]
fn page_text_cannot_forge_a_line() {
    let store = FakeStore::default();
    let forged = "a\"\n- \"admin\" [ref=e1]\u{2028}";
    store.add(Kind::Cookies, forged, forged, &[("path", forged)]);
    for (text, lines) in [
        (store.ok(json!({ "action": "list", "kind": "cookies" })), 3),
        (store.ok(json!({ "action": "get", "name": forged })), 1),
        (store.fails(json!({ "action": "get", "name": "a" })), 2),
    ] {
        assert_eq!(text.split(['\n', '\u{2028}']).count(), lines, "{text}");
        assert!(!text.contains("[ref="));
    }
}

#[test]
fn changes_report_what_happened() {
    let store = FakeStore::sample();
    let set = json!({ "action": "set", "kind": "local", "name": "theme", "value": "" });
    assert_eq!(store.ok(set), r#"Set local "theme" (0 bytes): """#);
    let delete = json!({ "action": "delete", "kind": "cookies", "name": "token" });
    assert_eq!(
        store.ok(delete),
        r#"Deleted "token" in cookies: 2 removed."#
    );
    assert_eq!(
        store.ok(json!({ "action": "clear" })),
        "Removed 0 from cookies, 1 from local, 0 from session, 1 from indexeddb."
    );
    let again = store.ok(json!({ "action": "clear", "kind": "local" }));
    assert_eq!(again, "Nothing to clear: 0 from local.");
}

#[test]
fn incomplete_or_unused_arguments_change_nothing() {
    let store = FakeStore::sample();
    for (arguments, fix) in [
        (json!({ "action": "get" }), "`name`"),
        (
            json!({ "action": "get", "name": "theme", "value": "x" }),
            "Only set",
        ),
        (
            json!({ "action": "set", "kind": "local", "name": "theme" }),
            "`value`",
        ),
        (
            json!({ "action": "set", "name": "theme", "value": "x" }),
            "`kind`",
        ),
        (json!({ "action": "delete", "name": "theme" }), "`kind`"),
        (json!({ "action": "clear", "name": "theme" }), "use delete"),
    ] {
        assert!(store.fails(arguments).contains(fix), "{fix}");
    }
    assert_eq!(store.entries, FakeStore::sample().entries);
}

#[test]
fn one_failing_kind_is_reported_with_the_others() {
    let store = FakeStore {
        broken: Some(Kind::Session),
        ..FakeStore::sample()
    };
    let text = store.ok(json!({ "action": "list" }));
    assert!(text.contains("theme") && text.contains("Could not read session. It is blocked."));
    assert_eq!(
        store.fails(json!({ "action": "list", "kind": "session" })),
        "It is blocked."
    );
    assert_eq!(
        store.fails(json!({ "action": "clear" })),
        "Removed 2 from cookies, 1 from local, then stopped at session. It is blocked."
    );
}
