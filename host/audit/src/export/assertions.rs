//! What was seen or checked, as Playwright's assertions, which wait until they hold.

use super::patterns::{Extent, Pattern};
use super::source::{escaped, literal, path_pattern};
use crate::varying::{Run, names_total};
use crate::{By, Check, Search, Seen, Selection, Shown};

pub(super) enum Assertion {
    Url {
        pattern: String,
        matches: bool,
    },
    /// Whether `locator` has more than `nth` matches, which are all displayed.
    Element {
        /// It starts from `frame` if `framed`, and otherwise from `page`.
        locator: String,
        framed: bool,
        nth: u32,
        state: State,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Visible,
    /// For what has a role and may have no box, as a dialog of fixed parts has none.
    Attached,
    Gone,
}

impl Assertion {
    pub fn source(&self, timeout_seconds: Option<i64>) -> String {
        let options = timeout_seconds.map(|seconds| format!("{{ timeout: {seconds}_000 }}"));
        let after = options
            .as_ref()
            .map(|it| format!(", {it}"))
            .unwrap_or_default();
        let options = options.unwrap_or_default();
        match self {
            Self::Url {
                pattern,
                matches: true,
            } => format!("await expect(page).toHaveURL({pattern}{after});"),
            Self::Url { pattern, .. } => {
                format!("await expect(page).not.toHaveURL({pattern}{after});")
            }
            Self::Element {
                locator,
                framed: true,
                nth,
                state,
            } => {
                let test = if *state == State::Gone {
                    "toBeLessThanOrEqual"
                } else {
                    "toBeGreaterThan"
                };
                format!(
                    "await expect.poll(() => countInFrames(page, (frame) => {locator}){after}).{test}({nth});"
                )
            }
            Self::Element {
                locator,
                nth: 0,
                state: State::Gone,
                ..
            } => {
                format!("await expect({locator}).toHaveCount(0{after});")
            }
            Self::Element {
                locator,
                nth,
                state,
                ..
            } => {
                let place = if *nth == 0 {
                    "first()".into()
                } else {
                    format!("nth({nth})")
                };
                let test = match state {
                    State::Visible => "toBeVisible",
                    State::Attached => "toBeAttached",
                    State::Gone => "toBeHidden",
                };
                format!("await expect({locator}.{place}).{test}({options});")
            }
        }
    }
}

const VISIBLE: &str = ".filter({ visible: true })";

fn root(framed: bool) -> &'static str {
    if framed { "frame" } else { "page" }
}

/// It leaves out what has nothing that would be the same in another run.
pub(super) fn of_seen(seen: &Seen, run: &Run) -> Vec<Assertion> {
    let appeared = seen.appeared.iter().filter_map(|shown| {
        let is_text = shown.role == Shown::TEXT || shown.parts.len() == 1;
        Some(Assertion::Element {
            locator: locator(shown, run)? + if is_text { VISIBLE } else { "" },
            framed: shown.framed,
            nth: shown.nth,
            state: if is_text || shown.role == "heading" {
                State::Visible
            } else {
                State::Attached
            },
        })
    });
    let gone = seen.gone.iter().filter_map(|shown| {
        // A wildcard could match the rows that are left.
        let is_plain =
            |part: &&Shown| Pattern::of("", &part.text, run).is_some_and(|it| it.plain().is_some());
        let mut shown = shown.clone();
        if !shown.parts.is_empty() {
            shown.parts = vec![shown.parts.iter().find(is_plain)?.clone()];
        }
        Some(Assertion::Element {
            locator: locator(&shown, run)? + VISIBLE,
            framed: shown.framed,
            nth: 0,
            state: State::Gone,
        })
    });
    appeared.chain(gone).collect()
}

fn locator(shown: &Shown, run: &Run) -> Option<String> {
    let root = root(shown.framed);
    if shown.parts.is_empty() {
        let own = step(&shown.label, shown, run);
        let own = own.or_else(|| {
            shown
                .role
                .ends_with("dialog")
                .then(|| by_role(&shown.role, None))
        })?;
        let around =
            Pattern::of("", &shown.label, run).zip(Pattern::of(&shown.label, &shown.text, run));
        let around = around.filter(|(_, value)| value.plain().is_some());
        let around = around
            .map(|(label, value)| format!(r".getByText(/{}\D*{}/)", label.body(), value.body()));
        return Some(format!("{root}{}{own}", around.unwrap_or_default()));
    }
    let is_total = shown.parts.iter().any(|part| names_total(&part.text));
    let (mut steps, mut before) = (Vec::new(), "");
    for (at, part) in shown.parts.iter().enumerate() {
        // A bare number in the first column is the record's id.
        let is_id =
            at == 0 && shown.parts.len() > 1 && part.text.bytes().all(|byte| byte.is_ascii_digit());
        // Only a word that stands alone labels the next cell.
        let label = if is_total {
            "total"
        } else if before.contains(' ') {
            ""
        } else {
            before
        };
        steps.extend(step(label, part, run).filter(|_| !is_id));
        before = &part.text;
    }
    let holder = format!("{root}{}", by_role(&shown.role, None));
    match shown.parts.len() {
        _ if steps.is_empty() => None,
        1 => Some(holder + &steps[0]),
        _ => Some(steps.iter().fold(holder, |all, step| {
            format!("{all}.filter({{ has: {root}{step} }})")
        })),
    }
}

fn step(before: &str, shown: &Shown, run: &Run) -> Option<String> {
    let pattern = Pattern::of(before, &shown.text, run)?;
    Some(match (shown.role == Shown::TEXT, shown.whole) {
        (true, true) => by_text("getByText", pattern.argument(Extent::Whole, shown.spaced)),
        (true, false) => by_text("getByText", pattern.argument(Extent::Part, shown.spaced)),
        (false, true) => by_role(&shown.role, Some(pattern.argument(Extent::Whole, false))),
        (false, false) => by_role(&shown.role, Some(pattern.argument(Extent::Name, false))),
    })
}

fn by_text(method: &str, (text, exact): (String, bool)) -> String {
    format!(
        ".{method}({text}{})",
        if exact { ", { exact: true }" } else { "" }
    )
}

fn by_role(role: &str, name: Option<(String, bool)>) -> String {
    let options = name.map(|(name, exact)| {
        format!(
            ", {{ name: {name}{} }}",
            if exact { ", exact: true" } else { "" }
        )
    });
    format!(
        ".getByRole({}{})",
        literal(role),
        options.unwrap_or_default()
    )
}

/// None if a test cannot find what it is about.
pub(super) fn of_check(check: &Check, run: &Run) -> Option<Assertion> {
    let url = |pattern: &str, matches| {
        Some(Assertion::Url {
            pattern: url_pattern(pattern, matches),
            matches,
        })
    };
    let (
        Selection {
            search,
            within,
            nth,
            framed,
        },
        state,
    ) = match check {
        Check::UrlMatches { pattern } => return url(pattern, true),
        Check::UrlDiffers { pattern } => return url(pattern, false),
        Check::Unnamed { .. } => return None,
        Check::Visible(selection) => (selection, State::Visible),
        Check::Hidden(selection) => (selection, State::Gone),
    };
    // What must be gone is sought as it was written, since a wildcard could match something else.
    let run = Some(run).filter(|_| state == State::Visible);
    let around = within.as_ref().map(|within| searched(within, run));
    Some(Assertion::Element {
        locator: format!(
            "{}{}{}{VISIBLE}",
            root(*framed),
            around.unwrap_or_default(),
            searched(search, run)
        ),
        framed: *framed,
        nth: *nth,
        state,
    })
}

fn searched(search: &Search, run: Option<&Run>) -> String {
    let extent = if search.exact {
        Extent::Whole
    } else {
        Extent::Loose
    };
    let words = |text: &str| match run.and_then(|run| Pattern::of("", text, run)) {
        // Playwright joins the texts of neighbouring elements with no space.
        Some(pattern) => pattern.argument(extent, search.by == By::Text),
        None => (literal(text), search.exact),
    };
    match search.by {
        By::Css => format!(".locator({})", literal(&search.value)),
        By::TestId => format!(".getByTestId({})", literal(&search.value)),
        By::Role => by_role(&search.value, search.name.as_deref().map(words)),
        By::Text => by_text("getByText", words(&search.value)),
        By::Label => by_text("getByLabel", words(&search.value)),
        By::Placeholder => by_text("getByPlaceholder", words(&search.value)),
    }
}

fn url_pattern(pattern: &str, any_id: bool) -> String {
    let part = |part: &str| match part.split_once('/') {
        // What precedes the first slash may be a part of a word or a port.
        Some((start, path)) if any_id => {
            let (host, path) = match path.strip_prefix('/') {
                Some(rest) => path.split_at(rest.find('/').map_or(path.len(), |at| at + 1)),
                None => ("", path),
            };
            format!(
                r"{}\/{}{}",
                escaped(start),
                escaped(host),
                path_pattern(path)
            )
        }
        _ => escaped(part),
    };
    let parts: Vec<_> = pattern
        .split('*')
        .filter(|part| !part.is_empty())
        .map(part)
        .collect();
    let end = if pattern.contains('*') && !pattern.ends_with('*') {
        "$"
    } else {
        ""
    };
    match parts.is_empty() {
        true => "/./".into(),
        false => format!("/{}{end}/", parts.join(".*")),
    }
}
