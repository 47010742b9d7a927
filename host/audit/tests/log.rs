//! Writing the log, reading it back and exporting it.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tabwarden_audit::{
    Action, AuditLog, AuditSubject, AuditedElement, CallAudit, Caller, playwright_test, read,
};
use tabwarden_policy::{Decision, Mode, Policy, Secrets, Target, Zone};

const PAGE: &str = "http://localhost:1/";

fn decision(zone: Zone) -> Decision {
    Decision {
        capability: None,
        zone,
        mode: Mode::Allow,
        rule: tabwarden_policy::Rule::Gate,
        evidence: None,
        approved: false,
    }
}

fn call_audit(log: &AuditLog) -> CallAudit {
    let policy =
        Policy::parse("secrets.PW = { env = 'APP_PW', origins = ['localhost:*'] }").unwrap();
    let secrets = Secrets::load(&policy, |_| Some("top secret".into()));
    let caller = Caller {
        session: "s1".into(),
        ..Caller::default()
    };
    let masker = secrets.masker();
    CallAudit::new(
        Some(log),
        caller,
        secrets.into(),
        Arc::new(move || masker.clone()),
    )
}

fn act(audit: &CallAudit, action: Action, role: &str, name: &str) {
    let target = Target {
        role: role.into(),
        name: name.into(),
        password: name == "Password",
        ..Target::default()
    };
    audit
        .allowed(
            &decision(Zone::Yellow),
            AuditSubject {
                element: Some(AuditedElement {
                    target,
                    frame: None,
                }),
                ..AuditSubject::new(PAGE, action)
            },
        )
        .unwrap();
}

fn click() -> Action {
    Action::Click {
        button: "left".into(),
        count: 1,
        modifiers: Vec::new(),
    }
}

fn exported(path: &Path) -> String {
    playwright_test(&read(path).unwrap().records.iter().collect::<Vec<_>>())
        .unwrap()
        .source
}

#[test]
fn no_password_and_no_secret_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let log = AuditLog::new(folder.path().join("new/audit.jsonl"));
    let audit = call_audit(&log);
    act(
        &audit,
        Action::Fill {
            text: "hunter2!".into(),
            via: None,
        },
        "textbox",
        "Password",
    );
    act(
        &audit,
        Action::Press { key: "§".into() },
        "textbox",
        "Password",
    );
    act(
        &audit,
        Action::Open {
            url: "http://me:hunter3@localhost/?a=top+secret&b=hunter2%21".into(),
        },
        "",
        "",
    );
    act(&audit, click(), "button", "Hello, top secret");
    let text = fs::read_to_string(log.path()).unwrap();
    assert!(
        !["hunter", "top", "§"]
            .iter()
            .any(|word| text.contains(word)),
        "{text}"
    );
    #[cfg(unix)]
    for (path, mode) in [(log.path(), 0o600), (log.path().parent().unwrap(), 0o700)] {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&fs::metadata(path).unwrap()) & 0o777,
            mode
        );
    }
}

#[test]
fn two_servers_rotate_one_log_and_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("audit.jsonl");
    std::thread::scope(|scope| {
        for server in ["a", "b"] {
            let audit = call_audit(&AuditLog::new(&path).rotating_at(40_000));
            scope
                .spawn(move || (0..250).for_each(|n| act(&audit, click(), server, &n.to_string())));
        }
    });
    let contents = read(&path).unwrap();
    assert!(contents.damaged.is_empty() && folder.path().join("audit.jsonl.2").exists());
    for server in ["a", "b"] {
        let own = contents
            .records
            .iter()
            .filter_map(|record| record.element.as_ref())
            .filter(|place| place.target.role == server);
        assert!(
            own.map(|place| place.target.name.parse::<u32>().unwrap())
                .eq(0..250)
        );
    }
}

#[test]
fn an_unwritable_log_stops_red_actions_only() {
    let folder = tempfile::tempdir().unwrap();
    let audit = call_audit(&AuditLog::new(folder.path()));
    assert!(
        audit
            .allowed(&decision(Zone::Red), AuditSubject::new(PAGE, click()))
            .unwrap_err()
            .reason()
            .contains("audit log")
    );
    assert!(
        audit
            .allowed(&decision(Zone::Yellow), AuditSubject::new(PAGE, click()))
            .is_ok()
    );
    assert!(audit.take_fault().is_some());
}

#[test]
fn a_torn_line_spoils_only_itself_and_a_newer_version_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let log = AuditLog::new(folder.path().join("audit.jsonl"));
    fs::write(log.path(), r#"{"version":1,"ti"#).unwrap();
    act(&call_audit(&log), click(), "button", "Go");
    let contents = read(log.path()).unwrap();
    assert_eq!((contents.records.len(), contents.damaged.len()), (1, 1));
    fs::write(log.path(), r#"{"version":2}"#).unwrap();
    assert!(
        read(log.path())
            .unwrap_err()
            .to_string()
            .contains("Upgrade Tabwarden")
    );
}

#[test]
fn an_export_repeats_what_happened_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let log = AuditLog::new(folder.path().join("audit.jsonl"));
    let audit = call_audit(&log);
    act(
        &audit,
        Action::Fill {
            text: "{{secret:PW}}".into(),
            via: None,
        },
        "textbox",
        "Password",
    );
    act(&audit, click(), "button", "Covered");
    audit.failed();
    act(&audit, click(), "button", "It's\nme");
    act(
        &audit,
        Action::Dialog {
            accept: true,
            message: "Sure?".into(),
            text: None,
        },
        "",
        "",
    );
    audit.finished(true, "http://localhost:1/users/17/?tab=1");
    let body = r"
  await page.getByRole('textbox', { name: 'Password', exact: true }).fill(secret('APP_PW'));
  page.once('dialog', (dialog) => dialog.accept());
  await page.getByRole('button', { name: 'It\'s\nme', exact: true }).click();
  await expect(page).toHaveURL(/\/\/[^/]+\/users\/[^/]+\/([?#]|$)/);
});

function secret(name) {";
    assert!(
        exported(log.path()).contains(body),
        "{}",
        exported(log.path())
    );
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_back_and_shown_on_one_line(text in "(?s).{0,40}") {
        let folder = tempfile::tempdir().unwrap();
        let log = AuditLog::new(folder.path().join("audit.jsonl"));
        act(&call_audit(&log), Action::Fill { text: text.clone(), via: None }, "textbox", &text);
        let records = read(log.path()).unwrap().records;
        prop_assert_eq!(&records[0].action, &Some(Action::Fill { text, via: None }));
        prop_assert!(!records[0].to_string().contains(char::is_control));
        prop_assert_eq!(exported(log.path()).lines().count(), 5);
    }
}
