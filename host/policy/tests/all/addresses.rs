use tabwarden_policy::{Policy, parse_url};

use crate::{policy, url};

fn refusing_rule(policy: &Policy, address: &str) -> Option<String> {
    policy
        .admits(&parse_url(address).unwrap())
        .err()
        .map(|refusal| refusal.rule.to_string())
}

#[test]
fn a_missing_scheme_is_http_for_loopback_and_https_otherwise() {
    for (typed, meant) in [
        ("localhost", "http://localhost/"),
        (
            "LocalHost:3000/a?b=http://c",
            "http://localhost:3000/a?b=http://c",
        ),
        ("app.localhost:1", "http://app.localhost:1/"),
        ("127.0.0.2:80", "http://127.0.0.2/"),
        ("[::1]:8000", "http://[::1]:8000/"),
        (" example.com ", "https://example.com/"),
        ("example.com:80", "https://example.com:80/"),
        ("intranet:8443/x", "https://intranet:8443/x"),
        ("//example.com/x", "https://example.com/x"),
        ("about:blank", "about:blank"),
    ] {
        assert_eq!(parse_url(typed).unwrap().as_str(), meant);
    }
    for wrong in [
        "",
        "/path",
        "not a url",
        "http://",
        "localhost:port",
        "example.com:99999",
    ] {
        assert!(
            parse_url(wrong)
                .unwrap_err()
                .to_string()
                .contains("Write it like"),
            "{wrong}"
        );
    }
}

#[test]
fn only_the_web_is_opened() {
    for address in [
        "javascript:1",
        "JavaScript:alert(1)",
        "java\tscript:x",
        "data:text/html,x",
        "file:///x",
        "chrome://version",
        "view-source:http://a.test",
        "about:version",
        "blob:http://a.test/1",
    ] {
        assert_eq!(
            refusing_rule(&Policy::default(), address).as_deref(),
            Some("built-in: schemes"),
            "{address}"
        );
    }
    assert_eq!(
        refusing_rule(&policy("origins.allow = []"), "about:blank"),
        None
    );
}

#[test]
fn link_local_is_black_in_every_spelling_even_when_allowed() {
    let open = policy(r#"origins.allow = ["*", "169.254.1.1"]"#);
    for host in [
        "169.254.1.1",
        "0xa9fe0101",
        "2851995905",
        "0251.0376.1.1",
        "[::ffff:169.254.1.1]",
        "[64:ff9b::a9fe:101]",
        "[fe80::1]",
    ] {
        assert_eq!(
            refusing_rule(&open, &format!("http://{host}/")).as_deref(),
            Some("built-in: link-local"),
            "{host}"
        );
    }
    assert!(
        open.admits_address(&url("https://a.test"), "169.254.1.1".parse().unwrap())
            .is_err()
    );
}

#[test]
fn origin_lists_match_scheme_host_and_port() {
    let listed = policy(
        r#"origins = { allow = ["LOCALHOST:*", "https://*.Example.com", "bücher.test"], block = ["ads.example.com"] }"#,
    );
    for allowed in [
        "localhost:1",
        "ws://localhost:2",
        "https://a.b.example.com",
        "wss://a.example.com.",
        "http://xn--bcher-kva.test",
    ] {
        assert_eq!(refusing_rule(&listed, allowed), None, "{allowed}");
    }
    for other in [
        "127.0.0.1:1",
        "example.com",
        "http://a.example.com",
        "a.example.com:8443",
        "badexample.com",
        "a.example.com.evil.test",
        "https://a.example.com@evil.test",
    ] {
        assert_eq!(
            refusing_rule(&listed, other).as_deref(),
            Some("origins.allow"),
            "{other}"
        );
    }
    for blocked in [
        "ads.example.com",
        "https://ADS.example.com.",
        "ads.example.com:8443",
    ] {
        assert_eq!(
            refusing_rule(&listed, blocked).as_deref(),
            Some("origins.block"),
            "{blocked}"
        );
    }
}

#[test]
fn with_keys_private_addresses_are_out_of_reach_until_named() {
    let keyed = |text: &str| Policy::parse(text).unwrap().for_keys();
    let reaches = |policy: &Policy, address: &str, ip: &str| {
        policy
            .admits_address(&url(address), ip.parse().unwrap())
            .is_ok()
    };
    for ip in [
        "127.0.0.1",
        "0.0.0.0",
        "10.1.2.3",
        "172.16.0.1",
        "192.168.1.1",
        "100.64.0.1",
        "::1",
        "fd12::1",
        "::ffff:10.0.0.1",
    ] {
        assert!(!reaches(&keyed(""), "https://a.test", ip), "{ip}");
        assert!(
            !reaches(
                &keyed(r#"origins.allow = ["*.test"]"#),
                "https://a.test",
                ip
            ),
            "{ip}"
        );
        assert!(
            reaches(
                &keyed(r#"origins.allow = ["a.test"]"#),
                "https://a.test",
                ip
            ),
            "{ip}"
        );
        assert!(
            reaches(
                &keyed(r#"origins.private = ["*.test"]"#),
                "https://a.test",
                ip
            ),
            "{ip}"
        );
        assert!(reaches(&Policy::default(), "https://a.test", ip), "{ip}");
    }
    assert!(reaches(&keyed(""), "https://a.test", "203.0.113.9"));
    assert_eq!(
        refusing_rule(&keyed(""), "localhost:1").as_deref(),
        Some("origins.private")
    );
}

#[test]
fn a_reserved_port_is_closed_under_every_name_and_in_every_policy_that_shares_it() {
    let server = Policy::default();
    let key = Policy::parse(r#"origins.allow = ["localhost:*"]"#)
        .unwrap()
        .for_keys()
        .with_reserved(server.reserved());
    server
        .reserved()
        .add("127.0.0.1", 9000, "the server's own port");
    for address in [
        "localhost:9000",
        "127.9.9.9:9000",
        "0.0.0.0:9000",
        "ws://[::1]:9000",
        "x.localhost:9000",
    ] {
        assert_eq!(
            refusing_rule(&key, address).as_deref(),
            Some("built-in: reserved endpoint"),
            "{address}"
        );
    }
    assert!(
        server
            .admits_address(&url("http://alias.test:9000"), "127.0.0.1".parse().unwrap())
            .is_err()
    );
    assert_eq!(refusing_rule(&key, "localhost:9001"), None);
}
