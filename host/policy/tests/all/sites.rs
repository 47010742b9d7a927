//! A site whose content is withheld is withheld from everything that could show it.

use std::sync::Arc;

use tabwarden_policy::{
    Answer, Call, Capability, Gesture, Grant, Mode, Policy, Rule, Verdict, Zone,
};

use crate::{button, policy, strictness, tool};

const PAGE: &str = "https://app.test/";
const MAIL: &str = "https://mail.test/inbox?token=abc";
const SITE_RULE: Rule = Rule::Site(0, Zone::Green);

fn mail_is(mode: &str) -> Arc<Policy> {
    policy(&format!(
        "version = 2\n[[sites]]\norigin = 'mail.test'\ngreen = '{mode}'"
    ))
}

fn approve(verdict: Verdict) {
    let Verdict::Ask(pending) = verdict else {
        panic!("{verdict:?}")
    };
    pending.answer(Answer::Approved).unwrap();
}

#[test]
fn denying_green_denies_each_capability_that_sees_the_page_and_no_other() {
    let policy = mail_is("deny");
    let grant = policy.grant(tool(), true);
    for &capability in Capability::ALL {
        assert_eq!(strictness(&grant.decide(capability, PAGE, "")), 0);
        let decided = grant.decide(capability, MAIL, "").unasked().map(drop);
        for outcome in [
            decided,
            grant.reaches(capability, MAIL),
            grant.decide_inert(capability, MAIL),
        ] {
            let withheld = capability.sees_page() || capability.default_zone() == Zone::Green;
            assert_eq!(outcome.is_err(), withheld, "{capability}");
            let Err(refusal) = outcome else { continue };
            assert_eq!(
                (refusal.zone, &refusal.rule),
                (capability.default_zone(), &SITE_RULE)
            );
            let message = refusal.message();
            assert!(
                message.contains("sites[1].green") && message.contains("mail.test"),
                "{message}"
            );
            assert!(
                !message.contains("inbox")
                    && !message.contains("abc")
                    && !refusal.force_would_help()
            );
            assert_eq!(
                policy.explain(&tool(), capability, MAIL).rule,
                "sites[1].green"
            );
        }
    }
    let click = |name| {
        grant
            .input(MAIL, Gesture::Click, &button(name))
            .unasked()
            .unwrap_err()
            .rule
            .to_string()
    };
    assert_eq!(
        [click("Save"), click("Delete")],
        ["sites[1].green", "gate, sites[1].green"]
    );
}

#[test]
fn force_opens_a_site_that_asks_for_it() {
    let policy = mail_is("force");
    let unforced = policy.grant(tool(), false);
    for refusal in [
        unforced.sees(MAIL),
        unforced.reaches(Capability::Input, MAIL),
    ] {
        assert!(refusal.unwrap_err().force_would_help());
    }
    let forced = policy.grant(tool(), true);
    assert_eq!(
        (forced.sees(MAIL), forced.reaches(Capability::Input, MAIL)),
        (Ok(()), Ok(()))
    );
    let decision = forced
        .decide(Capability::NetworkRead, MAIL, "")
        .unasked()
        .unwrap();
    assert_eq!(
        (decision.zone, decision.mode, decision.rule),
        (Zone::Yellow, Mode::Force, SITE_RULE)
    );
    assert!(policy.may_ask_force(&Call {
        may_use: Capability::NetworkRead.into(),
        ..tool()
    }));
    assert!(!policy.may_ask_force(&Call {
        may_use: Capability::Files.into(),
        ..tool()
    }));
}

#[test]
fn an_approval_to_see_a_site_opens_that_capability_at_that_origin() {
    let grant = policy("[[sites]]\norigin = '*.test'\ngreen = 'confirm'\nyellow = 'confirm'")
        .grant(tool(), true);
    approve(grant.decide(Capability::Files, MAIL, ""));
    assert!(!grant.sees(MAIL).unwrap_err().force_would_help());
    approve(grant.decide(Capability::Capture, MAIL, ""));
    assert!(grant.sees(MAIL).is_ok() && grant.sees(PAGE).is_err());
    assert!(
        grant.reaches(Capability::Capture, MAIL).is_ok()
            && grant.reaches(Capability::Console, MAIL).is_err()
    );
    approve(grant.input(MAIL, Gesture::Click, &button("Delete")));
    assert!(grant.reaches(Capability::Input, MAIL).is_ok());
}

#[test]
fn an_approval_elsewhere_does_not_cover_a_site_that_asks_for_its_own() {
    let text = "zones.yellow.mode = 'confirm'\n[[sites]]\norigin = 'mail.test'\ngreen = 'confirm'";
    let grant = policy(text).grant(tool(), true);
    approve(grant.decide(Capability::NetworkRead, PAGE, ""));
    assert!(
        grant
            .reaches(Capability::NetworkRead, "https://cdn.test/")
            .is_ok()
    );
    assert_eq!(
        grant
            .reaches(Capability::NetworkRead, MAIL)
            .unwrap_err()
            .rule,
        SITE_RULE
    );
}

#[test]
fn sees_asks_only_the_sites() {
    let nothing = Call {
        may_use: Default::default(),
        ..tool()
    };
    let grant = |text: &str| -> Grant { policy(text).grant(nothing.clone(), false) };
    assert!(
        grant("zones.green.mode = 'deny'\nsites = [{ origin = 'mail.test', yellow = 'deny' }]")
            .sees(MAIL)
            .is_ok()
    );
    let moved = |zone: &str, key: &str| {
        let text = format!(
            "zones.{zone}.capabilities = ['page-read']\nsites = [{{ origin = 'mail.test', {key} = 'deny' }}]"
        );
        grant(&text).sees(MAIL).is_ok()
    };
    assert_eq!(
        [
            moved("yellow", "yellow"),
            moved("yellow", "green"),
            moved("black", "green")
        ],
        [false, true, false]
    );
}
