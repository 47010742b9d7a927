//! Deciding which assertions follow an action, and how long they may wait.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::assertions::{self, Assertion};
use super::file::File;
use super::history::{is_blocked_write, is_input, supplied};
use super::source::{address_pattern, route_pattern};
use crate::varying::Run;
use crate::{Action, Check, Record, Seen};

/// Playwright's own limit for an assertion, in seconds.
const DEFAULT_TIMEOUT: i64 = 5;
/// The most for what the agent only saw, and for what it waited for.
const MAX_SEEN_TIMEOUT: i64 = 30;
const MAX_WAIT_TIMEOUT: i64 = 600;

#[derive(Default)]
pub(super) struct Asserter {
    acted_at: Timestamp,
    /// The pattern of the last address that was asserted.
    address: String,
    /// The tab that `page` is, if that is known.
    tab: Option<u32>,
    /// What the agent typed or mocked, and the names of what it acted on.
    supplied: Vec<String>,
    /// A call whose page may show the effects of something that the test does not repeat.
    doubted: Option<(u64, &'static str)>,
    /// The assertions since the last action.
    asserted: BTreeSet<String>,
    has_noted_block: bool,
}

impl Asserter {
    pub fn note_action(&mut self, record: &Record, action: &Action) {
        if !is_input(action) {
            return;
        }
        (self.acted_at, self.doubted) = (record.time, None);
        self.asserted.clear();
        self.supplied.extend(supplied(action));
        self.supplied
            .extend(record.element.iter().map(|it| it.target.name.clone()));
        if matches!(
            action,
            Action::Close
                | Action::NewTab { .. }
                | Action::SelectTab { .. }
                | Action::CloseTab { .. }
        ) {
            self.tab = None;
        }
    }

    pub fn note_failure(&mut self, record: &Record) {
        self.doubted = Some((record.call, "an action that failed"));
    }

    pub fn note_block(&mut self, file: &mut File, record: &Record, request: &Action) {
        if is_blocked_write(request) {
            self.doubted = Some((record.call, "a write that the policy blocked"));
        }
        if !std::mem::replace(&mut self.has_noted_block, true) {
            file.warn(&format!(
                "Not repeated: the policy's blocking of requests, such as the {request}"
            ));
        }
    }

    pub fn seen(&mut self, file: &mut File, record: &Record, seen: &Seen) {
        // A tab that closes itself makes another one current.
        if self
            .tab
            .replace(seen.tab)
            .is_some_and(|tab| tab != seen.tab)
        {
            let pattern = address_pattern(&record.url);
            file.lines
                .push(format!("page = await tabAt(page.context(), {pattern});"));
        }
        if let Some((_, cause)) = self.doubted.filter(|(call, _)| *call == record.call) {
            return file.warn(&format!("Not asserted: what the page showed after {cause}"));
        }
        self.address(file, record);
        if seen.private {
            file.warn("Not asserted: what a private site showed, which the log does not hold");
        }
        let assertions = assertions::of_seen(seen, &self.run(record, false));
        self.write(file, record, assertions, MAX_SEEN_TIMEOUT);
    }

    pub fn check(&mut self, file: &mut File, record: &Record, check: &Check) {
        match assertions::of_check(check, &self.run(record, true)) {
            Some(assertion) => self.write(file, record, vec![assertion], MAX_WAIT_TIMEOUT),
            None => file.warn(&format!(
                "Not asserted: that {check}, since a test has no way to find it"
            )),
        }
    }

    /// Asserts where a call left the page. That also waits for it to get there.
    pub fn address(&mut self, file: &mut File, record: &Record) {
        let pattern = route_pattern(&record.url);
        if record.url.starts_with("http") && pattern != self.address {
            self.address.clone_from(&pattern);
            let assertion = Assertion::Url {
                pattern,
                matches: true,
            };
            self.write(file, record, vec![assertion], MAX_SEEN_TIMEOUT);
        }
    }

    fn run<'a>(&'a self, record: &'a Record, is_expected: bool) -> Run<'a> {
        Run {
            supplied: &self.supplied,
            url: &record.url,
            time: record.time,
            is_expected,
        }
    }

    /// Gives them twice the time that has passed since the last action, and at most `max_seconds`.
    fn write(
        &mut self,
        file: &mut File,
        record: &Record,
        mut assertions: Vec<Assertion>,
        max_seconds: i64,
    ) {
        assertions.retain(|assertion| self.asserted.insert(assertion.source(None)));
        let passed = record.time.duration_since(self.acted_at).as_secs();
        let timeout = Some((2 * passed).min(max_seconds))
            .filter(|seconds| *seconds > DEFAULT_TIMEOUT && !assertions.is_empty());
        file.extra_seconds += timeout.unwrap_or(0);
        file.lines
            .extend(assertions.iter().map(|assertion| assertion.source(timeout)));
    }
}
