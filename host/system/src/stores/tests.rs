use proptest::prelude::*;

use super::entries::{MAX_KEY_BYTES, MAX_KEYS, MAX_STORE_BYTES};
use super::*;

fn block_on<T>(work: impl Future<Output = T>) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().build();
    runtime.unwrap().block_on(work)
}

fn set(store: &PluginStore, key: &str, value: &str) -> Result<(), StoreError> {
    block_on(store.set(key.into(), value.into(), Vec::new())).result
}

fn get(store: &PluginStore, key: &str) -> Option<String> {
    block_on(store.get(key.into())).result.unwrap()
}

#[test]
fn each_plugin_and_each_key_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let user = PluginStores::new(folder.path().into());
    let all = [
        user.store("tabs", false),
        user.store("tabs", true),
        user.store("Tabs", false),
        user.store("x/../plugin-tabs", false),
        user.of_key(Some("local")).store("tabs", false),
        user.of_key(Some("LOCAL")).store("tabs", false),
    ];
    for store in &all {
        assert_eq!(get(store, "k"), None);
        set(store, "k", store.name()).unwrap();
    }
    let removed = user.remove("tabs").unwrap();
    assert_eq!((removed.stores, removed.unreadable), (3, 0));
    assert!(removed.bytes > 0);
    assert_eq!(user.remove("tabs").unwrap(), StoreUsage::default());
    let left = all.each_ref().map(|store| get(store, "k").is_some());
    assert_eq!(left, [false, true, true, true, false, false]);
}

#[test]
fn a_store_fills_up_at_exactly_its_limits() {
    let folder = tempfile::tempdir().unwrap();
    let stores = PluginStores::new(folder.path().into());
    let store = stores.store("full", false);
    let key = |n: usize| format!("{n:0MAX_KEY_BYTES$}");
    // In one transaction, since a sync for each key would take long.
    let mut connection = file::open_or_create(&store.path).unwrap();
    let filling = file::begin(&mut connection, true).unwrap();
    let insert = "INSERT INTO entries VALUES (NULL, randomblob(32), x'', ?1, zeroblob(?2))";
    for n in 1..MAX_KEYS {
        let length = if n % 2 == 0 { 3300 } else { 0 };
        let short = n.to_string().into_bytes();
        filling.execute(insert, (short, length)).unwrap();
    }
    filling.commit().unwrap();

    set(&store, &key(0), "last").unwrap();
    let one_more = set(&store, &key(1), "");
    assert!(matches!(one_more, Err(StoreError::TooManyKeys)));
    let Err(StoreError::TooLarge(bytes)) = set(&store, &key(0), &"x".repeat(1 << 20)) else {
        panic!("it must not fit");
    };
    assert_eq!(get(&store, &key(0)).unwrap(), "last");
    let room = (1 << 20) - (bytes - MAX_STORE_BYTES);
    assert!(set(&store, &key(0), &"x".repeat(room + 1)).is_err());
    set(&store, &key(0), &"x".repeat(room)).unwrap();
    assert!(stores.usage("full").unwrap().bytes < 64 << 20);
}

#[test]
fn only_a_change_marks_a_store_and_emptying_it_keeps_the_mark() {
    let folder = tempfile::tempdir().unwrap();
    let stores = PluginStores::new(folder.path().into());
    let (store, mail) = (stores.store("notes", false), || {
        vec!["https://mail.test".to_owned()]
    });
    set(&store, "k", "v").unwrap();
    let missed = block_on(store.delete("other".into(), mail()));
    assert!(missed.added.is_empty());
    assert_eq!(block_on(store.delete("k".into(), mail())).added, mail());
    let listed = block_on(store.keys(String::new()));
    assert_eq!((listed.result.unwrap(), listed.private), (vec![], mail()));
    assert_eq!(
        Vec::from_iter(stores.usage("notes").unwrap().private),
        mail()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..crate::testing::seeded() })]

    #[test]
    fn a_store_behaves_as_a_list_in_the_order_of_setting(
        steps in prop::collection::vec((r"[aA%_\x00é]{1,2}", prop::option::of(".{0,9}")), 1..12),
        prefix in r"[aA%_\x00é]?",
    ) {
        let folder = tempfile::tempdir().unwrap();
        let store = PluginStores::new(folder.path().into()).store("model", false);
        let mut model = Vec::<String>::new();
        for (key, value) in steps {
            let was_there = model.contains(&key);
            model.retain(|it| *it != key);
            if let Some(value) = &value {
                set(&store, &key, value).unwrap();
                model.push(key.clone());
            } else {
                let deleted = block_on(store.delete(key.clone(), Vec::new()));
                prop_assert_eq!(deleted.result.unwrap(), was_there);
            }
            prop_assert_eq!(get(&store, &key), value);
        }
        model.retain(|key| key.starts_with(&prefix));
        prop_assert_eq!(block_on(store.keys(prefix)).result.unwrap(), model);
    }
}
