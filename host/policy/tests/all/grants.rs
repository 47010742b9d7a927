use serde_json::{Value, json};
use tabwarden_policy::{
    Answer, Call, Capabilities, Capability, FORCE_HINT, Gesture, Policy, Request, Rule, Verdict,
    Zone,
};

use crate::{button, policy, request_strictness, strictness, tool, url};

const PAGE: &str = "https://app.test/";
const DELETES_ARE_RED: &str = "[[requests]]\nmethods = ['delete']\nurl = '*/api/*'\nzone = 'red'\n";

fn needing(capability: Capability) -> Call {
    Call {
        needs: capability.into(),
        may_use: Capabilities::empty(),
        ..tool()
    }
}

#[test]
fn a_script_without_force_gets_the_standard_refusal_before_anything_starts() {
    let refusal = policy("")
        .grant(needing(Capability::PageEval), false)
        .start()
        .unwrap_err();
    let how = "Re-run with force: true (the MCP tool parameter; --force is the CLI flag).";
    let message = format!(
        "Running script in the page takes page-eval, which is in the red zone and needs force. {how}"
    );
    let expected = json!({ "success": false, "tool": "t", "zone": "red", "result": null, "message": message, "howToRun": how });
    assert_eq!(
        refusal.to_json("t", Value::Null, &refusal.reason()),
        expected
    );
}

#[test]
fn forcing_a_click_never_unlocks_page_eval() {
    let refusal = policy("")
        .grant(needing(Capability::Input), true)
        .decide(Capability::PageEval, PAGE, "")
        .unasked()
        .unwrap_err();
    assert_eq!(refusal.rule.to_string(), "built-in: declared capabilities");
}

#[test]
fn a_stranger_gets_green_until_the_printed_lines_are_added() {
    let stranger = Call {
        bundled: false,
        ..needing(Capability::Navigate)
    };
    let refusal = policy("")
        .grant(stranger.clone(), true)
        .start()
        .unwrap_err();
    let how = refusal.how_to_run();
    let (_, lines) = how.split_once('\n').unwrap();
    assert_eq!(
        (refusal.zone, lines),
        (
            Zone::Yellow,
            "[plugins.probe]\nzones = [\"green\", \"yellow\"]"
        )
    );
    assert!(policy(lines).grant(stranger.clone(), false).start().is_ok());
    let without = policy(&format!("{lines}\nwithout = ['navigate']"))
        .grant(stranger, false)
        .start();
    assert_eq!(
        without.unwrap_err().rule.to_string(),
        "plugins.probe.without"
    );
}

#[test]
fn force_allows_one_red_action_and_one_red_request() {
    let grant = policy(DELETES_ARE_RED).grant(tool(), true);
    let click = |name| {
        grant
            .nested(tool())
            .input(PAGE, Gesture::Click, &button(name))
            .unasked()
    };
    let first = click("Delete").unwrap();
    grant.withdraw(&first);
    assert!(click("Delete").is_ok() && click("Save").is_ok());
    assert_eq!(
        click("Pay now").unwrap_err().rule.to_string(),
        "built-in: one red action"
    );
    let delete = || {
        grant
            .request(
                &Request::bare("DELETE", url("https://app.test/api/1")),
                PAGE,
            )
            .unasked()
    };
    assert!(delete().is_ok());
    assert_eq!(delete().unwrap_err().how_to_run(), FORCE_HINT);
}

#[test]
fn both_ends_of_a_drag_are_one_action() {
    let grant = policy("").grant(tool(), true);
    let end = |gesture| strictness(&grant.input(PAGE, gesture, &button("Delete")));
    assert_eq!(
        [end(Gesture::Drag), end(Gesture::Drop), end(Gesture::Drag)],
        [0, 0, 2]
    );
}

#[test]
fn risky_input_obeys_the_mode_of_input_too() {
    let refusal = policy("zones.yellow.mode = 'deny'")
        .grant(tool(), false)
        .input(PAGE, Gesture::Click, &button("Delete"))
        .unasked()
        .unwrap_err();
    assert_eq!(
        (refusal.zone, refusal.force_would_help()),
        (Zone::Yellow, false)
    );
    let asked = policy("zones.yellow.mode = 'confirm'")
        .grant(tool(), true)
        .input(PAGE, Gesture::Click, &button("Delete"));
    assert_eq!(strictness(&asked), 1);
}

#[test]
fn element_rules_override_the_gate_both_ways() {
    let ruled = policy(
        "elements = [{ name = '^Publish', zone = 'red' }, { name = 'draft$', zone = 'yellow' }, { name = 'Nuke', zone = 'black' }]",
    );
    let judged = |name, force| {
        strictness(
            &ruled
                .grant(tool(), force)
                .input(PAGE, Gesture::Click, &button(name)),
        )
    };
    assert_eq!(
        [
            judged("Publish", false),
            judged("PUB\u{200b}LISH now", false),
            judged("Publish", true)
        ],
        [2, 2, 0]
    );
    assert_eq!(
        [
            judged("Delete draft", false),
            judged("Delete post", false),
            judged("Nuke", true)
        ],
        [0, 2, 2]
    );
}

#[test]
fn a_site_is_judged_by_the_frame_and_can_be_left() {
    let sites = policy("[[sites]]\norigin = 'admin.test'\ngreen = 'deny'\nyellow = 'deny'");
    let grant = sites.grant(tool(), true);
    let refusal = grant
        .input("https://admin.test/x", Gesture::Click, &button("Save"))
        .unasked()
        .unwrap_err();
    assert_eq!(refusal.rule.to_string(), "sites[1].yellow");
    let reaches = |url| grant.reaches(Capability::PageRead, url).is_ok();
    assert!(reaches(PAGE) && !reaches("blob:https://admin.test/1"));
    assert_eq!(
        strictness(&grant.navigation("https://admin.test/", &url("https://admin.test/x"))),
        2
    );
    assert_eq!(
        strictness(&grant.navigation("https://admin.test/", &url(PAGE))),
        0
    );
}

#[test]
fn an_approval_is_for_one_action_and_its_request() {
    let grant =
        policy(&format!("zones.red.mode = 'confirm'\n{DELETES_ARE_RED}")).grant(tool(), true);
    let ask = || match grant.decide(Capability::PageEval, PAGE, "go()\u{1b}[2J\nOrigin: other") {
        Verdict::Ask(pending) => pending,
        other => panic!("{other:?}"),
    };
    let shown = ask().question().to_string();
    assert!(
        shown.ends_with(
            "Tool: probe_tool\nOrigin: https://app.test\nAction: go()\\u{1b}[2J\n    Origin: other"
        ),
        "{shown}"
    );
    for (answer, says) in [
        (Answer::Declined, "declined"),
        (Answer::Cancelled, "closed with no answer"),
        (Answer::TimedOut, "timed out"),
        (Answer::Unavailable(None), "cannot ask"),
    ] {
        assert!(ask().answer(answer).unwrap_err().reason().contains(says));
    }
    assert!(ask().answer(Answer::Approved).unwrap().approved);
    assert_eq!(
        request_strictness(&grant.request(
            &Request::bare("DELETE", url("https://app.test/api/1")),
            PAGE
        )),
        0
    );
    assert_eq!(ask().question().zone, Zone::Red);
}

#[test]
fn a_request_rule_reads_a_url_as_its_server_would() {
    let ruled = policy(&format!(
        "[[requests]]\nurl = '*/api/cart/*'\nzone = 'yellow'\n{DELETES_ARE_RED}"
    ));
    let passes = |method, path: &str| {
        ruled
            .idle_request(
                &Request::bare(method, url(&format!("https://app.test{path}"))),
                PAGE,
            )
            .unasked()
            .is_ok()
    };
    for path in [
        "/api/1",
        "/API/1",
        "/%61pi/1",
        "//api//1",
        "/x/../api/1",
        "/api/1?x=/api/cart/",
        "/api/cart/..%2f1",
    ] {
        assert!(!passes("DELETE", path), "{path}");
    }
    assert!(!passes("POST", "/api/1?_method=DELETE"));
    assert!(
        passes("GET", "/api/1") && passes("DELETE", "/apiary") && passes("DELETE", "/api/cart/1")
    );
}

#[test]
fn with_keys_a_command_runs_only_if_it_says_so() {
    let start = |text| {
        std::sync::Arc::new(Policy::parse(text).unwrap().for_keys())
            .grant(needing(Capability::Command), true)
            .start()
    };
    assert!(
        start("zones.yellow.capabilities = ['command']")
            .unwrap_err()
            .how_to_run()
            .contains("with_keys = true")
    );
    assert!(start("commands.playwright.with_keys = true").is_ok());
}

#[test]
fn force_is_offered_only_where_it_could_be_asked_for() {
    assert!(policy("").may_ask_force(&needing(Capability::Input)));
    assert!(!policy("").may_ask_force(&needing(Capability::Navigate)));
    assert!(policy(DELETES_ARE_RED).may_ask_force(&needing(Capability::Navigate)));
    assert!(!policy("zones.red.mode = 'deny'").may_ask_force(&tool()));
}

#[test]
fn a_drop_can_be_judged_again_within_one_red_action() {
    for source in ["Card", "Delete"] {
        let grant = policy("").grant(tool(), true);
        let input = |gesture, name| grant.input(PAGE, gesture, &button(name)).unasked();
        input(Gesture::Drag, source).unwrap();
        let drops = ["Shelf", "Delete", "Shelf", "Delete all"]
            .map(|name| input(Gesture::Drop, name).unwrap());
        grant.withdraw(&drops[3]);
        input(Gesture::Click, "Delete").unwrap();
        // The click is the red action now, and no drop is a part of it.
        assert!(input(Gesture::Drop, "Delete").is_err());
        input(Gesture::Drag, "Card").unwrap();
        assert_eq!(
            input(Gesture::Drop, "Delete").unwrap_err().rule,
            Rule::OneRedAction
        );
    }
}

#[test]
fn a_second_drag_is_a_second_action() {
    let grant = policy("").grant(tool(), true);
    let drag = || {
        [(Gesture::Drag, "Card"), (Gesture::Drop, "Delete")]
            .map(|(gesture, name)| strictness(&grant.input(PAGE, gesture, &button(name))))
    };
    assert_eq!([drag(), drag()], [[0, 0], [0, 2]]);
}

#[test]
fn withdrawing_input_that_needed_no_force_frees_nothing() {
    let text = "zones.yellow.capabilities = ['risky-input']\nsites = [{ origin = 'app.test', yellow = 'force' }]";
    let grant = policy(text).grant(tool(), true);
    let delete = |page| {
        grant
            .input(page, Gesture::Click, &button("Delete"))
            .unasked()
    };
    delete(PAGE).unwrap();
    grant.withdraw(&delete("https://other.test/").unwrap());
    assert!(delete(PAGE).is_err());
}

#[test]
fn a_websocket_may_be_connected_to_but_not_opened() {
    let policy = policy("");
    let open = |to| {
        policy
            .grant(tool(), false)
            .navigation(PAGE, &url(to))
            .unasked()
    };
    for to in [
        "ws://app.test/",
        "wss://app.test/",
        "about:version",
        "blob:https://app.test/1",
    ] {
        assert_eq!(
            open(to).unwrap_err().rule.to_string(),
            "built-in: schemes",
            "{to}"
        );
    }
    assert!(open("about:blank").is_ok() && policy.admits(&url("wss://app.test/")).is_ok());
}

#[test]
fn a_refusal_says_whether_a_request_rule_is_behind_it() {
    let policy = policy(&format!("origins.block = ['ads.test']\n{DELETES_ARE_RED}"));
    let rule = |to| {
        policy
            .idle_request(&Request::bare("DELETE", url(to)), PAGE)
            .unasked()
            .unwrap_err()
            .rule
    };
    let red = rule("https://app.test/api/1");
    assert_eq!(
        (&*red.to_string(), red.is_request_rule()),
        ("requests[1], zones.red.mode", true)
    );
    assert!(!rule("https://ads.test/api/1").is_request_rule());
}

#[test]
fn a_missing_import_replaces_the_advice_to_use_force() {
    let refusal = policy("")
        .grant(tool(), false)
        .require(Capability::PageEval)
        .unwrap_err();
    assert!(refusal.force_would_help());
    let refusal = refusal.not_imported("probe");
    assert!(
        !refusal.force_would_help()
            && refusal
                .reason()
                .ends_with("the plugin probe does not import.")
    );
}
