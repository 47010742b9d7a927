//! What is a write, and what the narrow keys of `[[requests]]` match.

use tabwarden_policy::{Body, Policy, PrivateOrigins, Request, RequestKind, learned_rules};

use crate::{policy, repository_file, request_strictness, url};

pub const FORM: &str = "application/x-www-form-urlencoded";
pub const JSON: &str = "application/json";
pub const DENY: &str = "version = 2\nwrites.mode = 'deny'\n";

pub fn request(method: &str, path: &str, content_type: &str, body: &str) -> Request {
    let (url, headers) = (
        url(&format!("https://app.test{path}")),
        [("Content-Type", content_type)],
    );
    Request::new(method, url, &headers, Body::Whole(body.as_bytes()))
}

fn post(path: &str, body: &str) -> Request {
    request(
        "POST",
        path,
        if body.starts_with(['{', '[']) {
            JSON
        } else {
            FORM
        },
        body,
    )
}

pub fn passes(policy: &Policy, request: &Request) -> bool {
    request_strictness(&policy.idle_request(request, "https://app.test/")) == 0
}

/// Whether a rule with these keys allows the request, and whether a black one stops it.
fn effect(keys: &str, request: &Request) -> (bool, bool) {
    let allowing = policy(&format!("{DENY}[[requests]]\nzone = 'yellow'\n{keys}"));
    let stopping = policy(&format!(
        "version = 2\n[[requests]]\nzone = 'black'\n{keys}"
    ));
    (passes(&allowing, request), !passes(&stopping, request))
}

const MATCH: (bool, bool) = (true, true);
const DOUBT: (bool, bool) = (false, true);
const MISS: (bool, bool) = (false, false);

#[test]
fn a_graphql_request_is_a_read_only_if_all_that_it_could_run_is() {
    for body in [
        r##"{"query": "# mutation\n{ a(text: \"mutation { b }\") }"}"##,
        r#"{"query": "query mutation { mutation }", "variables": {"id": 1}, "operationName": null}"#,
        r#"[{"query": "{ a }"}, {"query": "subscription { ...F } fragment F on S { b ...F }"}]"#,
        r#"{"query": "{ __typename }", "extensions": {"clientLibrary": {"name": "a"}}}"#,
    ] {
        assert!(!post("/graphql?op=Drop", body).is_write(), "{body}");
    }
    assert!(!request("POST", "/graphql", "application/graphql", "{ a }").is_write());
    for body in [
        r#"{"query": "\ufeff,mutation{a}"}"#,
        r#"{"query": "mutation { __typename }"}"#,
        r#"{"query": "mutation { a }", "query": "{ a }"}"#,
        r#"{"query": "{ a }", "Query": "mutation { a }"}"#,
        r#"{"query": "{ a }", "id": "7"}"#,
        r#"{"query": "{ a }", "extensions": {"persistedQuery": {"sha256Hash": "7"}}}"#,
        r#"{"query": ["{ a }"]}"#,
        r#"{"query": "{ a "}"#,
        r#"{"query": "type A { a: Int }"}"#,
        r#"{"query": "{ ...Missing }"}"#,
        r#"{"query": "DROP TABLE a"}"#,
        r#"[{"query": "{ a }"}, 7]"#,
        r#"[{"query": "{ a }"}, [{"query": "mutation { a }"}]]"#,
        "[]",
        "{}",
        "query=%7Ba%7D",
    ] {
        assert!(post("/graphql", body).is_write(), "{body}");
    }
    let query = r#"{"query": "{ a }"}"#;
    for path in [
        "/g?query=mutation{a}",
        "/g?documentId=7",
        "/g?_method=DELETE",
    ] {
        assert!(post(path, query).is_write(), "{path}");
    }
    assert!(request("DELETE", "/g", JSON, query).is_write());
    assert!(request("POST", "/g", "application/json; charset=utf-7", query).is_write());
    let smuggled = r#"{"query": "{ a }", "variables": "&query=mutation{a}&"}"#;
    assert!(request("POST", "/g", FORM, smuggled).is_write());
    let deep = format!(
        r#"{{"query": "{}{}"}}"#,
        "{a".repeat(50_000),
        "}".repeat(50_000)
    );
    assert!(post("/g", &deep).is_write());
}

#[test]
fn ending_a_subscription_is_a_read_only_on_a_graphql_socket() {
    let stop = Body::Whole(br#"{"id": "1", "type": "stop"}"#);
    let is_write = |protocol| Request::message(url("wss://app.test/"), protocol, stop).is_write();
    assert_eq!([is_write("graphql-ws"), is_write("")], [false, true]);
}

#[test]
fn only_a_bare_keepalive_is_one() {
    for text in [
        "3",
        "PING",
        r#"{"type":"pong"}"#,
        r#"42["heartbeat",{"sequence":7}]"#,
    ] {
        assert!(Request::is_keepalive(text), "{text}");
    }
    for text in [
        "1",
        "ping all",
        r#"{"text":"ping"}"#,
        r#"{"type":"ping","to":"all"}"#,
        r#"{"action":"ack","alert":17}"#,
    ] {
        assert!(!Request::is_keepalive(text), "{text}");
    }
}

#[test]
fn a_mutation_too_deep_to_read_is_a_write_wherever_it_starts() {
    let mutation = format!("mutation{}{}", "{a".repeat(200), "}".repeat(200));
    for before in [
        "",
        ",",
        "%EF%BB%BF",
        "%23note%0A",
        "%23%0D+",
        "fragment+f+on+T{a}",
        "{a},",
    ] {
        let path = format!("/graphql?query={before}{mutation}");
        assert!(request("GET", &path, "", "").is_write(), "{before}");
    }
}

#[test]
fn a_search_for_code_is_a_read() {
    for path in [
        "/search?query=fn+a()+{",
        "/search?query=mutation+testing",
        "/search?query=fn+mutation()+{",
        "/a?_method=get",
    ] {
        assert!(!request("GET", path, "", "").is_write(), "{path}");
    }
}

#[test]
fn a_path_is_matched_whole_and_as_its_server_reads_it() {
    for (path, expected) in [
        ("/o/r/issues/1/comments", MATCH),
        ("/o/r/issues/1/comments/?a=1", MATCH),
        ("//o/r/x/../issues/1/%63omments", MATCH),
        ("/o/r/issues/1/COMMENTS", DOUBT),
        ("/o/r/issues/1/comments;a=1", DOUBT),
        ("/o/r/issues/1%2F..%2F2/comments", DOUBT),
        ("/o/r/issues/1%5c2/comments", DOUBT),
        ("/o/r/issues/1%252f2/comments", DOUBT),
        ("/o/r%2Fissues/1/comments", DOUBT),
        ("/o/r/issues/..;/comments", MISS),
        ("/o/r/issues/1/comments/2/delete", MISS),
        ("/admin/o/r/issues/1/comments", MISS),
        ("/o/r/settings?/issues/1/comments", MISS),
    ] {
        let keys = "path = '/{owner}/{repo}/issues/{number}/comments'";
        assert_eq!(effect(keys, &post(path, "")), expected, "{path}");
    }
    assert_eq!(
        effect("path = '/v{n}/café.json'", &post("/v2/caf%C3%A9.json", "")),
        MATCH
    );
    assert_eq!(
        effect("origin = 'https://other.test'", &post("/", "")),
        MISS
    );
}

#[test]
fn a_field_allows_only_if_every_reading_of_it_fits() {
    for (path, body, expected) in [
        ("/", "text=a", MATCH),
        ("/", "text=a&status=", MATCH),
        ("/", r#"{"status": null}"#, MATCH),
        ("/", "status=close", MISS),
        ("/", "st%61tus=%0A", MISS),
        ("/?status=close", "text=a", MISS),
        ("/", "status[]=close", MISS),
        ("/", r#"{"status": {"to": "close"}}"#, MISS),
        ("/", r#"{"status": false}"#, MISS),
        ("/", "status=&status=close", DOUBT),
        ("/?status=close", "status=", DOUBT),
        ("/", r#"{"status": "close", "status": ""}"#, DOUBT),
        ("/", r#"{"STATUS": "close"}"#, DOUBT),
        ("/", r#"{"status": "close" "#, DOUBT),
    ] {
        assert_eq!(
            effect("fields = { status = '' }", &post(path, body)),
            expected,
            "{path} {body}"
        );
    }
    let multipart = |value: &str| {
        let body = format!(
            "--b\r\nContent-Disposition: form-data; name=\"status\"\r\n\r\n{value}\r\n--b--\r\n"
        );
        effect(
            "fields.status = ''",
            &request("POST", "/", "multipart/form-data; boundary=b", &body),
        )
    };
    assert_eq!([multipart(""), multipart("close")], [MATCH, MISS]);
    for keys in [
        "fields = { issue.state = 'open|new' }",
        "fields = { 'issue[state]' = 'open' }",
    ] {
        let of = |body| effect(keys, &post("/", body));
        assert_eq!(
            [
                of("issue[state]=open"),
                of(r#"{"issue": {"state": "open"}}"#)
            ],
            [MATCH; 2]
        );
        assert_eq!([of("issue[state]=opened"), of("")], [MISS; 2]);
    }
    let only_text = |body| {
        effect(
            "fields = { text = '.*', draft = true, '*' = '' }",
            &post("/", body),
        )
    };
    assert_eq!(only_text("text=a%0Ab&draft=true&x="), MATCH);
    assert_eq!(only_text("text=a&draft=true&x=1"), MISS);
}

#[test]
fn a_graphql_rule_reads_the_root_fields() {
    for (document, expected) in [
        ("mutation { addComment { deleteRepo } __typename }", MATCH),
        ("query A { a } mutation B { x: addLabel }", MATCH),
        ("mutation { addComment deleteRepo }", DOUBT),
        (
            "mutation { addComment ... { ...F } } fragment F on M { deleteRepo }",
            DOUBT,
        ),
        ("mutation A { addComment } mutation B { deleteRepo }", DOUBT),
        ("mutation { addComment", DOUBT),
        ("mutation addComment { addComment: deleteRepo }", MISS),
    ] {
        let request = post("/graphql", &format!(r#"{{"query": "{document}"}}"#));
        assert_eq!(
            effect("graphql = 'mutation add*'", &request),
            expected,
            "{document}"
        );
    }
    let beside = post(
        "/graphql",
        r#"{"query": "mutation { a }", "action": "drop"}"#,
    );
    assert_eq!(effect("graphql = 'mutation'", &beside), DOUBT);
}

#[test]
fn an_override_needs_a_rule_for_both_methods_except_in_version_1() {
    let request = post("/", "_method=delete");
    assert_eq!(effect("methods = ['POST']", &request), DOUBT);
    assert_eq!(effect("methods = ['DELETE']", &request), DOUBT);
    assert_eq!(effect("methods = ['POST', 'DELETE']", &request), MATCH);
    assert!(passes(
        &policy("[[requests]]\nmethods = ['DELETE']\nzone = 'black'"),
        &request
    ));
}

#[test]
fn a_site_has_its_own_mode_for_writes() {
    let sites = policy(
        "version = 2\nwrites.mode = 'ask'\nsites = [
            { origin = 'free.test', writes = 'allow' },
            { origin = '*.test', writes = 'allow' },
            { origin = 'mail.test', writes = 'deny' },
        ]",
    );
    let from = |page: &str, to: &str| {
        let request = Request::bare("POST", url(&format!("https://{to}/")));
        request_strictness(&sites.idle_request(&request, &format!("https://{page}/")))
    };
    assert_eq!(from("free.test", "free.test"), 0);
    assert_eq!(from("free.test", "example.com"), 1);
    assert_eq!(
        [
            from("free.test", "mail.test"),
            from("mail.test", "free.test")
        ],
        [2, 2]
    );
}

#[test]
fn every_private_site_that_was_shown_must_share() {
    let sites = policy(
        "version = 2\nsites = [
            { origin = '*.mail.test', private = true, shares_with = ['calendar.test', 'bank.test'] },
            { origin = 'bank.test', private = true },
        ]",
    );
    let shown = PrivateOrigins::default();
    let may_get = |to: &str| shown.leak_to(&sites, to).is_none();
    shown.add(&sites, "https://news.test/");
    assert!(may_get("https://other.test/"));
    shown.add(&sites, "https://a.mail.test/inbox");
    assert!(may_get("wss://a.mail.test/") && may_get("https://calendar.test/"));
    for to in [
        "https://b.mail.test/",
        "https://a.mail.test:8443/",
        "about:blank",
        "",
    ] {
        assert!(!may_get(to), "{to}");
    }
    shown.add(&sites, "https://bank.test/");
    assert!(may_get("https://bank.test/") && !may_get("https://a.mail.test/"));
}

#[test]
fn a_learned_rule_allows_the_job_and_not_its_neighbours() {
    let persisted =
        |hash| format!(r#"{{"extensions": {{"persistedQuery": {{"sha256Hash": "{hash}"}}}}}}"#);
    let job = [
        post("/o/r/issues/1/comments", "text=a&status="),
        post("/graphql", r#"{"query": "mutation { a b }"}"#),
        post("/graphql", &persisted("ab")),
        post("/graphql", r#"{"query": "mutation { c"}"#),
        post("/files/a%2Fb", ""),
        Request::message(url("wss://app.test/live"), "", Body::Whole(b"drop")),
    ];
    let rules = learned_rules(job.iter().map(RequestKind::of));
    let learned = policy(&format!("{DENY}{rules}"));
    let allowed = job.each_ref().map(|request| passes(&learned, request));
    assert_eq!(allowed, [true, true, true, false, false, false], "{rules}");
    assert!(passes(&learned, &post("/o/r/issues/22/comments", "text=b")));
    for other in [
        post("/o/r/issues/1/comments", "text=a&status=close"),
        post("/o/r/issues/1/comments", "text=a&lock=1"),
        post("/o/other/issues/1/comments", "text=a"),
        post("/graphql", r#"{"query": "mutation { a c }"}"#),
        post("/graphql", &persisted("cd")),
    ] {
        assert!(!passes(&learned, &other), "{other:?}");
    }
}

#[test]
fn the_stored_file_with_these_keys_still_opens() {
    let stored = policy(&repository_file("tests/fixtures/compat/v2/writes.toml"));
    assert!(stored.has_private_sites());
    assert!(passes(
        &stored,
        &post("/graphql", r#"{"query": "mutation { addLabel }"}"#)
    ));
    assert!(!passes(
        &stored,
        &post("/graphql", r#"{"query": "mutation { drop }"}"#)
    ));
}

#[test]
fn a_mistake_in_the_new_keys_names_its_fix() {
    let rule = |keys: &str| format!("version = 2\n[[requests]]\nzone = 'yellow'\n{keys}");
    for (text, fix) in [
        (rule("path = 'https://app.test/a'"), "`origin`"),
        (rule("path = '/a/*'"), "{name}"),
        (rule("path = '/a/:id'"), "{name}"),
        (rule("path = '/a/{id'"), "brace"),
        (rule("path = '/a?b=1'"), "`fields`"),
        (rule("fields = { a = 'a)|(b' }"), "regular expression"),
        (rule("fields = { a = ['x'] }"), "a|b"),
        (rule("graphql = 'addComment'"), "mutation addComment"),
        ("version = 2\nwrites.mode = 'confirm'".into(), "ask"),
        ("version = 2\nwrites = 'ask'".into(), "[writes]"),
        (
            "version = 2\n[[sites]]\norigin = 'a.test'\nshares_with = []".into(),
            "private = true",
        ),
        ("writes.mode = 'ask'".into(), "version = 2"),
        (
            "[[requests]]\npath = '/a'\nzone = 'red'".into(),
            "version = 2",
        ),
        (
            "[[sites]]\norigin = 'a.test'\nprivate = true".into(),
            "version = 2",
        ),
        (
            "[secrets.A]\norigins = ['a.test']\ntotp = true".into(),
            "version = 2",
        ),
    ] {
        let error = Policy::parse(&text).unwrap_err().to_string();
        assert!(error.contains(fix), "{text}\n{error}");
    }
}
