//! Manifests, and which origins, hosts, secrets, commands and scripts a call may use.

use std::sync::Arc;

use proptest::prelude::*;
use tabwarden_policy::{Call, Capability, Grant, Manifest, PluginScope, Policy, ScopeKey};

use crate::{policy, seeded, tool, url};

fn digest(digit: &str) -> String {
    format!("sha256:{}", digit.repeat(64))
}

fn parse(lines: &str) -> Result<Manifest, String> {
    let text = format!("version = \"1.0.0\"\ndescription = \"Does a thing.\"\n{lines}");
    Manifest::from_toml(&text, |file| Err(format!("no {file}")))
}

/// A third party's tool. `lines` are its manifest's.
fn plugin(name: &str, lines: &str, is_added: bool) -> Call {
    let mut scope = PluginScope::new(Some(&parse(lines).unwrap().scope), &[]);
    scope.accepted = is_added.then(|| scope.asked.clone());
    Call {
        plugin: name.into(),
        bundled: false,
        scope: scope.into(),
        ..tool()
    }
}

/// Two entries for a list, and whether a grant has each.
fn entries(key: ScopeKey) -> [String; 2] {
    ["a", "b"].map(|name| match key {
        ScopeKey::Origins | ScopeKey::Hosts => format!("https://{name}.test"),
        ScopeKey::Secrets | ScopeKey::Commands => name.into(),
        ScopeKey::Scripts => digest(name),
    })
}

fn has(grant: &Grant, key: ScopeKey) -> [bool; 2] {
    let check = |entry: String| match key {
        ScopeKey::Origins => grant.origin(&entry),
        ScopeKey::Hosts => grant.host(&url(&entry)),
        ScopeKey::Secrets => grant.secret(&entry),
        ScopeKey::Commands => grant.command(&entry),
        ScopeKey::Scripts => grant.scripts(&[entry]),
    };
    entries(key).map(|entry| check(entry).is_ok())
}

fn needs_accepting(key: ScopeKey) -> bool {
    matches!(key, ScopeKey::Hosts | ScopeKey::Scripts)
}

#[test]
fn the_policy_narrows_each_list_and_widens_none() {
    for &key in ScopeKey::ALL {
        let [a, b] = entries(key);
        let under = |listed: &[&String], asked: &[&String]| {
            let policy = policy(&format!("version = 2\nplugins.p.{key} = {listed:?}"));
            has(
                &policy.grant(plugin("p", &format!("{key} = {asked:?}"), true), true),
                key,
            )
        };
        assert_eq!(under(&[&a], &[&a, &b]), [true, false], "{key}");
        assert_eq!(under(&[&a, &b], &[&b]), [false, true], "{key}");
        assert_eq!(under(&[], &[&a, &b]), [false, false], "{key}");
    }
}

#[test]
fn a_list_that_the_policy_leaves_out_is_what_was_accepted() {
    for &key in ScopeKey::ALL {
        let lines = format!("{key} = [{:?}]", entries(key)[0]);
        let grant = |is_added| policy("version = 2").grant(plugin("p", &lines, is_added), true);
        assert_eq!(has(&grant(true), key), [true, false], "{key}");
        assert_eq!(
            has(&grant(false), key),
            [!needs_accepting(key), false],
            "{key}"
        );
    }
}

#[test]
fn with_no_manifest_a_plugin_has_all_but_hosts_and_scripts() {
    for &key in ScopeKey::ALL {
        let call = Call {
            bundled: false,
            ..tool()
        };
        let policy = policy(&format!(
            "version = 2\nplugins.probe.{key} = {:?}",
            entries(key)
        ));
        assert_eq!(
            has(&policy.grant(call, true), key),
            [!needs_accepting(key); 2],
            "{key}"
        );
    }
}

#[test]
fn a_tool_inside_another_has_only_what_both_have() {
    for &key in ScopeKey::ALL {
        let [a, b] = entries(key);
        let narrow = plugin("narrow", &format!("{key} = [{a:?}]"), true);
        let wide = plugin("wide", &format!("{key} = [{a:?}, {b:?}]"), true);
        for (outer, inner) in [(&narrow, &wide), (&wide, &narrow)] {
            let grant = policy("version = 2").grant(outer.clone(), true);
            assert_eq!(
                has(&grant.nested(inner.clone()), key),
                [true, false],
                "{key}"
            );
        }
    }
}

#[test]
fn a_bundled_plugin_runs_the_scripts_that_it_declares_for_any_caller() {
    let bundled = Call {
        scope: PluginScope::new(None, &[digest("a")]).into(),
        ..tool()
    };
    let caller = policy("version = 2").grant(plugin("p", "", true), false);
    assert_eq!(
        has(&caller.nested(bundled.clone()), ScopeKey::Scripts),
        [true, false]
    );
    let namesake = Call {
        bundled: false,
        ..bundled
    };
    assert_eq!(
        has(
            &policy("version = 2").grant(namesake, true),
            ScopeKey::Scripts
        ),
        [false; 2]
    );
}

#[test]
fn the_line_in_a_refusal_lifts_it() {
    let call = plugin("p", "hosts = [\"*\"]", false);
    let (to, table) = (url("https://api.test:8443/x"), "version = 2\n[plugins.p]\n");
    for listed in ["", "hosts = [\"*.other.test\"]"] {
        let refusal = policy(&format!("{table}{listed}"))
            .grant(call.clone(), true)
            .host(&to);
        let fix = refusal.unwrap_err().how_to_run();
        let mended = policy(&format!("{table}{}", fix.lines().last().unwrap()));
        assert_eq!(mended.grant(call.clone(), false).host(&to), Ok(()));
    }
}

#[test]
fn what_reaches_every_site_takes_every_origin() {
    let policy = policy("version = 2\nplugins.p.zones = [\"green\", \"yellow\"]");
    for (origins, is_granted) in [
        ("*", true),
        ("*:*", true),
        ("https://*", false),
        ("a.test", false),
    ] {
        let granted = policy.granted(&plugin("p", &format!("origins = [{origins:?}]"), true));
        assert_eq!(
            granted.contains(Capability::Emulate),
            is_granted,
            "{origins}"
        );
        assert_eq!(
            granted.contains(Capability::Session),
            is_granted,
            "{origins}"
        );
        assert!(granted.contains(Capability::Input));
    }
}

#[test]
fn the_lists_need_version_2_and_unknown_names_are_warned_of() {
    for key in ScopeKey::ALL {
        let error = Policy::parse(&format!("version = 1\nplugins.p.{key} = []")).unwrap_err();
        assert!(format!("{error:?}").contains("version = 2"), "{error:?}");
    }
    let warnings = policy(
        "version = 2\nplugins.p = { secrets = [\"TOKN\", \"*\"], commands = [\"playwright\"] }",
    )
    .warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("[secrets.TOKN]")),
        "{warnings:?}"
    );
}

#[test]
fn a_mistake_in_a_manifest_names_its_fix() {
    for (lines, fix) in [
        ("origin = []", "`origins`"),
        ("origins = [\"https://a.test/path\"]", "no path"),
        ("secrets = [\"{{secret:A}}\"]", "letters, digits"),
        ("scripts = [\"gone.js\"]", "no gone.js"),
        ("manifest_version = 2\nfuture = 1", "Upgrade"),
    ] {
        let message = parse(lines).unwrap_err();
        assert!(message.contains(fix), "{message}");
    }
    let short = Manifest::from_json(br#"{"version": "1.0", "description": "A"}"#);
    assert!(short.unwrap_err().contains("1.0.0"));
}

const PATTERN: &str = r"(https://|http://)?(\*|(\*\.)?(a\.)?(b\.)?test)(:\*|:80|:443|:8443)?";
const ORIGIN: &str = r"https?://(c\.)?(a\.)?(b\.)?test(:80|:443|:8443)?";

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_manifest_survives_its_component(origins in prop::collection::vec(PATTERN, 0..4), secret in "[A-Z_*]{1,3}") {
        if let Ok(manifest) = parse(&format!("origins = {origins:?}\nhosts = {origins:?}\nsecrets = [{secret:?}]")) {
            prop_assert_eq!(Manifest::from_json(&manifest.to_json()), Ok(manifest));
        }
    }

    #[test]
    fn no_text_crashes_the_reader(text in r#"([a-z_]{4,9} ?= ?|[\[\]{}",:\n*]|\PC){0,40}"#) {
        prop_assert!(Manifest::from_json(text.as_bytes()).is_err());
        let _ = parse(&text);
    }

    #[test]
    fn an_update_that_asks_for_no_more_reaches_no_more(
        old in prop::collection::vec(PATTERN, 0..3),
        new in PATTERN,
        origins in prop::collection::vec(ORIGIN, 20),
    ) {
        let [old, new] = [old, vec![new]].map(|list| plugin("p", &format!("origins = {list:?}"), true));
        let policy = Arc::new(Policy::default());
        let is_more = !new.scope.asked.beyond(&old.scope.asked).is_empty();
        prop_assert!(new.scope.asked.beyond(&new.scope.asked).is_empty());
        for origin in origins {
            prop_assert!(is_more || !policy.is_in_origins(&new, &origin) || policy.is_in_origins(&old, &origin), "{origin}");
        }
    }
}
