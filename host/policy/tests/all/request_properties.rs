//! What holds for any request and any policy.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use tabwarden_policy::{
    Body, Hold, MAX_BODY_BYTES, Masker, Policy, Request, RequestKind, RequestVerdict, learned_rules,
};

use crate::requests::{DENY, FORM, JSON, passes, request};
use crate::{policy, request_strictness, seeded, url};

const ZONES: [&str; 3] = ["yellow", "red", "black"];
const MODES: [&str; 3] = ["allow", "ask", "deny"];
const TYPES: [&str; 6] = [
    FORM,
    JSON,
    "text/plain",
    "application/graphql",
    "multipart/form-data; boundary=b",
    "",
];
const KEYS: [&str; 6] = [
    "origin = 'app.test'",
    "methods = ['POST']",
    "url = '*/a/*'",
    "path = '/a/{id}'",
    "fields = { status = '' }",
    "graphql = 'mutation add*'",
];
const QUERY: &str = r#"{"query": "{ a }"}"#;

#[derive(Debug, Clone)]
struct Draft {
    /// The keys and the zone of each.
    rules: Vec<(Vec<&'static str>, usize)>,
    writes: usize,
    site: Option<usize>,
    red: usize,
}

impl Draft {
    fn strictness(&self, request: &Request, force: bool) -> u8 {
        let red = ["force", "confirm", "deny"][self.red];
        let mut text = format!(
            "version = 2\nwrites.mode = '{}'\nzones.red.mode = '{red}'\n",
            MODES[self.writes]
        );
        if let Some(mode) = self.site {
            text += &format!(
                "[[sites]]\norigin = 'app.test'\nwrites = '{}'\n",
                MODES[mode]
            );
        }
        for (keys, zone) in &self.rules {
            text += &format!(
                "[[requests]]\nzone = '{}'\n{}\n",
                ZONES[*zone],
                keys.join("\n")
            );
        }
        request_strictness(
            &policy(&text)
                .general_grant("", force)
                .request(request, "https://app.test/"),
        )
    }

    fn tightened(&self, step: u8, which: Index, keys: Vec<&'static str>) -> Self {
        let (mut draft, raise) = (self.clone(), |level: usize| (level + 1).min(2));
        match step {
            0 => draft.writes = raise(draft.writes),
            1 => draft.site = Some(raise(draft.site.unwrap_or(draft.writes))),
            2 => draft.red = raise(draft.red),
            3 => draft
                .rules
                .insert(which.index(draft.rules.len() + 1), (keys, 2)),
            _ if draft.rules.is_empty() => {}
            4 => draft.rules[which.index(self.rules.len())].1 = raise(which.get(&self.rules).1),
            // A rule that allows is narrowed, or taken out.
            _ if which.get(&self.rules).1 != 0 => {}
            5 => {
                let own = &mut draft.rules[which.index(self.rules.len())].0;
                own.extend(
                    keys.into_iter()
                        .filter(|key| !which.get(&self.rules).0.contains(key)),
                );
            }
            _ => drop(draft.rules.remove(which.index(self.rules.len()))),
        }
        draft
    }
}

fn keys() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(KEYS.to_vec(), 0..3)
}

fn drafts() -> impl Strategy<Value = Draft> {
    let rules = prop::collection::vec((keys(), 0..3usize), 0..4);
    (rules, 0..3usize, prop::option::of(0..3usize), 0..3usize).prop_map(
        |(rules, writes, site, red)| Draft {
            rules,
            writes,
            site,
            red,
        },
    )
}

fn requests() -> impl Strategy<Value = Request> {
    let method = select(&["POST", "POST", "GET", "DELETE"][..]);
    let path = select(
        &[
            "/a/1",
            "/A/1",
            "/a/1%2F2",
            "/a/1?status=x",
            "/a/1?_method=PUT",
            "/b",
        ][..],
    );
    let body = select(
        &[
            "",
            "status=",
            "status=close",
            "status=&status=close",
            QUERY,
            r#"{"query": "mutation { addA }"}"#,
            r#"{"query": "mutation { addA drop }"}"#,
            r#"{"query": "mutation { addA }", "status": ""}"#,
        ][..],
    );
    (method, path, select(&TYPES[..]), body)
        .prop_map(|(method, path, kind, body)| request(method, path, kind, body))
}

/// With names and values that a page could use to confuse a rule or a person.
fn awkward_requests() -> impl Strategy<Value = Request> {
    let text = || r#"[a-cA1\[\].*"'#{}\\ \n\u{7f}\u{2028}é]{0,5}"#;
    (
        r"(/[a-c1:*{}%é-]{1,4}){0,3}",
        prop::collection::vec((text(), text()), 0..4),
        any::<bool>(),
    )
        .prop_map(|(path, fields, is_json)| match is_json {
            true => {
                let object = serde_json::Value::from_iter(fields);
                request("PUT", &path, JSON, &object.to_string())
            }
            false => {
                let mut form = url("https://app.test/");
                form.query_pairs_mut().extend_pairs(fields);
                request("POST", &path, FORM, form.query().unwrap_or_default())
            }
        })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn tightening_a_policy_never_lets_more_out(
        draft in drafts(), request in requests(), force: bool, step in 0..7u8, which: Index, keys in keys(),
    ) {
        let tighter = draft.tightened(step, which, keys);
        prop_assert!(tighter.strictness(&request, force) >= draft.strictness(&request, force), "{tighter:?}");
    }

    #[test]
    fn a_body_that_cannot_be_read_is_a_write_and_matches_no_field(
        kind in select(&TYPES[..]), method in select(&["POST", "PUT", "PATCH"][..]), junk: Vec<u8>,
    ) {
        let binary = [QUERY.as_bytes(), &junk, &[0xff]].concat();
        let rules = policy(&format!("{DENY}requests = [{{ fields.a = '', zone = 'yellow' }}, {{ graphql = 'query', zone = 'yellow' }}]"));
        let plain = [("content-type", kind)];
        let packed = [plain[0], ("content-encoding", "gzip")];
        for (headers, body) in [
            (&plain[..], Body::Hidden),
            (&plain, Body::TooLarge),
            (&plain, Body::Whole(&binary)),
            (&plain, Body::WithoutFiles(QUERY.as_bytes())),
            (&packed, Body::Whole(QUERY.as_bytes())),
        ] {
            let request = Request::new(method, url("https://app.test/graphql"), headers, body);
            prop_assert!(request.is_write() && !passes(&rules, &request));
        }
    }

    #[test]
    fn a_document_with_a_mutation_anywhere_is_a_write(
        mut parts in prop::collection::vec(r#"(query|subscription)( [A-C])? \{ [a-c](\(t: "[a-z{} #]{0,9}"\))? \}|#[a-z{ ]{0,9}\n|[ ,\n]"#, 0..5),
        at: Index, name in "[A-D]", is_batch: bool,
    ) {
        let body = |parts: &[String]| {
            let one = serde_json::json!({ "query": parts.concat() + " query D { d }", "operationName": name });
            if is_batch { format!("[{QUERY}, {one}]") } else { one.to_string() }
        };
        prop_assert!(!request("POST", "/graphql", JSON, &body(&parts)).is_write());
        parts.insert(at.index(parts.len() + 1), "mutation M { m }".into());
        prop_assert!(request("POST", "/graphql", JSON, &body(&parts)).is_write());
    }

    #[test]
    fn any_bytes_are_a_write_unless_they_are_a_query(kind in select(&TYPES[..]), text in r#"(--b|\r\n|[{}\[\]":,=&%a]|query|Content-Disposition: form-data; name="a"){0,20}"#) {
        prop_assert!(request("POST", "/", kind, &text).is_write() || text.contains('{'), "{text}");
        prop_assert!(request("PUT", "/", kind, &text).is_write());
    }

    #[test]
    fn what_is_learned_is_a_valid_policy_that_allows_it(job in prop::collection::vec(awkward_requests(), 1..4)) {
        let rules = learned_rules(job.iter().map(RequestKind::of));
        let learned = policy(&format!("{DENY}{rules}"));
        for request in &job {
            prop_assert!(passes(&learned, request) || rules.contains("# The path has"), "{rules}");
        }
        prop_assert!(!passes(&learned, &request("POST", "/some/other/deeper/path", FORM, "")));
    }

    #[test]
    fn a_question_has_one_line_for_each_field(request in awkward_requests()) {
        let asking = policy("version = 2\nwrites.mode = 'ask'");
        let RequestVerdict::Held(hold) = asking.idle_request(&request, "") else { panic!("not held") };
        let question = Hold::question(&[(&hold, &request)], ("tool", "", "click"), &asking, &Masker::default());
        let text = question.to_string();
        prop_assert_eq!(text.split(['\n', '\u{2028}']).filter(|line| !line.starts_with("    ")).count(), 6);
        prop_assert!(text.lines().count() <= 6 + 4, "{text}");
    }

    #[test]
    fn no_text_in_the_new_keys_makes_the_parser_panic(key in select(&["path", "graphql", "fields.a", "origin"][..]), text in r"[/{}*%a ()|é\\]{0,8}|mutation \PC{0,5}") {
        let file = format!("{DENY}[[requests]]\nzone = 'yellow'\n{key} = {}", serde_json::Value::from(text));
        if let Ok(parsed) = Policy::parse(&file) {
            prop_assert!(passes(&parsed, &request("GET", "/a", "", "")));
        }
    }
}

#[test]
fn a_query_is_a_write_once_it_is_too_large_to_read() {
    let padded = |bytes: usize| format!("{QUERY}{}", " ".repeat(bytes - QUERY.len()));
    let is_write = |bytes| request("POST", "/graphql", JSON, &padded(bytes)).is_write();
    assert_eq!(
        [is_write(MAX_BODY_BYTES), is_write(MAX_BODY_BYTES + 1)],
        [false, true]
    );
}
