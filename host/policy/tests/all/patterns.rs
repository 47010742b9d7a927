//! The patterns of origins, URLs and paths, on any text and on huge ones.

use proptest::prelude::*;
use proptest::sample::select;
use tabwarden_policy::{Policy, Request, RequestVerdict, Url, parse_url};

use crate::{seeded, url};

const PIECES: &str = r"(https?://|ws://|\*\.|\{id\}|\[::1\]|%2f|%|\.\.|xn--|[/*{}:?#@.\\ a1é😀])";

/// A policy that refuses what the pattern matches, if the pattern is valid.
fn refusing(key: &str, pattern: &str) -> Option<Policy> {
    let pattern = toml::Value::from(pattern);
    let text = match key {
        "block" => format!("version = 2\n[origins]\nblock = [{pattern}]"),
        _ => format!("version = 2\n[[requests]]\n{key} = {pattern}\nzone = \"black\""),
    };
    let parsed = Policy::parse(&text);
    (parsed.inspect_err(|error| assert!(!error.report().is_empty()))).ok()
}

fn lets_through(policy: &Policy, url: Url) -> bool {
    policy.admits(&url).is_ok()
        && matches!(
            policy.idle_request(&Request::bare("GET", url), "http://page.test/"),
            RequestVerdict::Free(_)
        )
}

fn address() -> impl Strategy<Value = Url> {
    let text = format!(r"https?://(a|a\.a1|\[::1\])(:1)?/{PIECES}{{0,12}}");
    (prop::string::string_regex(&text).unwrap())
        .prop_filter_map("a URL", |text| parse_url(&text).ok())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_is_an_error_or_a_url_that_reads_back_the_same(
        text in prop::string::string_regex(&format!("{PIECES}{{0,12}}")).unwrap(),
    ) {
        if let Ok(url) = parse_url(&text) {
            prop_assert_eq!(parse_url(url.as_str()).ok(), Some(url));
        }
    }

    #[test]
    fn any_text_is_an_error_or_a_pattern_that_judges_only_its_part_of_a_url(
        key in select(&["block", "origin", "url", "path"][..]),
        pattern in prop::string::string_regex(&format!("{PIECES}{{0,8}}")).unwrap(),
        url in address(),
    ) {
        if let Some(policy) = refusing(key, &pattern) {
            let mut other = url.clone();
            match key {
                "path" => other.set_host(Some("other.test")).unwrap(),
                "url" => other.set_path(&url.path().to_ascii_uppercase()),
                _ => other.set_path("/other"),
            }
            prop_assert_eq!(lets_through(&policy, url), lets_through(&policy, other));
        }
    }

    #[test]
    fn an_origin_or_a_wildcard_refuses_every_url_below_it_and_no_other(
        key in select(&["block", "origin", "url"][..]),
        url in address(),
    ) {
        let origin = url.origin().ascii_serialization();
        let pattern = if key == "url" { format!("{origin}/*") } else { origin };
        let policy = refusing(key, &pattern).unwrap();
        prop_assert!(!lets_through(&policy, url));
        prop_assert!(lets_through(&policy, crate::url("http://other.test/")));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// A matcher that backtracks would not end.
    #[test]
    fn many_wildcards_do_not_match_a_long_path_that_ends_otherwise(
        (key, wildcard) in select(&[("url", "*"), ("path", "{x}")][..]),
        unit in "[a/]{0,2}a",
    ) {
        let policy = refusing(key, &format!("/{}z", format!("{wildcard}{unit}").repeat(25))).unwrap();
        let long = url(&format!("http://a.test/{}", unit.repeat(5_000)));
        prop_assert!(lets_through(&policy, long));
    }

    #[test]
    fn a_huge_address_is_a_url_or_an_error(unit in prop::string::string_regex(PIECES).unwrap()) {
        let policy = refusing("path", "/admin/{id}").unwrap();
        if let Ok(url) = parse_url(&format!("http://a.test/{}", unit.repeat(30_000))) {
            prop_assert!(lets_through(&policy, url));
        }
    }
}
