//! Which scripts a plugin may run.

use tabwarden_policy::Call;

use crate::{policy, tool};

fn digest(digit: &str) -> String {
    format!("sha256:{}", digit.repeat(64))
}

#[test]
fn a_bundled_plugin_runs_what_it_declares_and_another_what_the_policy_lists() {
    let (declared, listed) = ([digest("a")], [digest("b")]);
    let policy = policy(&format!("version = 2\nplugins.probe.scripts = {listed:?}"));
    let namesake = Call {
        bundled: false,
        ..tool()
    };
    let bundled = policy.grant(tool(), false);
    assert!(bundled.scripts(&declared, &declared).is_ok());
    assert!(bundled.scripts(&listed, &declared).is_err());
    for other in [
        policy.grant(namesake.clone(), true),
        bundled.nested(namesake),
    ] {
        assert!(other.scripts(&listed, &declared).is_ok());
        assert!(other.scripts(&declared, &declared).is_err());
    }
}
