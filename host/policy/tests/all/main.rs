//! The policy through its public interface.

mod addresses;
mod capabilities;
mod files;
mod gate;
mod grants;
mod patterns;
mod properties;
mod request_properties;
mod requests;
mod scopes;
mod secrets;
mod sites;
mod versions;

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use tabwarden_policy::{
    Call, Capabilities, Evidence, Policy, RequestVerdict, Subject, Url, Verdict,
};

fn policy(text: &str) -> Arc<Policy> {
    Policy::parse(text)
        .unwrap_or_else(|error| panic!("{}", error.report()))
        .into()
}

fn repository_file(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A bundled tool that may use everything.
fn tool() -> Call {
    Call {
        plugin: "probe".into(),
        bundled: true,
        tool: "probe_tool".into(),
        needs: Capabilities::empty(),
        may_use: Capabilities::all(),
        scope: Arc::default(),
    }
}

fn button(name: &str) -> Subject {
    Subject::Element(Evidence::of_button(name))
}

fn url(text: &str) -> Url {
    text.parse().unwrap()
}

/// 0 for allowed, 1 for asked, 2 for refused.
fn strictness(verdict: &Verdict) -> u8 {
    match verdict {
        Verdict::Allow(_) => 0,
        Verdict::Ask(_) => 1,
        Verdict::Refuse(_) => 2,
    }
}

fn request_strictness(verdict: &RequestVerdict) -> u8 {
    match verdict {
        RequestVerdict::Free(_) => 0,
        RequestVerdict::Held(_) => 1,
        RequestVerdict::Judged(verdict) => strictness(verdict),
    }
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    }
}
