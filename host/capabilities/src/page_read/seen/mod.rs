//! Writes to the audit log what is new in each tree that the agent is shown. It asks the page nothing.

mod choose;
mod facts;

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hasher};

use parking_lot::Mutex;
use tabwarden_access::seen::{Seen, SeenLog, Shown};
use tabwarden_access::{Event, Permit, Subscriber, cap};

use self::choose::{Occasion, choose};
use self::facts::{Fact, Facts, Kind, has_digit, hash_shape};
use super::nodes::Tree;
use super::nodes::traits::TICKING;

/// How many pages of a tab are kept to compare with, and how many recorded facts.
const MAX_PAGES: usize = 4;
const MAX_RECORDED: usize = 64;
const MAX_GONE: usize = 2;
/// How many missing rows are searched for.
const MAX_MISSING: usize = 20;
const MAX_TICKING: usize = 4;

/// Guards what each tab has shown.
#[derive(Default)]
struct Histories(Mutex<HashMap<u32, History>>);

#[derive(Default)]
struct History {
    /// The latest first.
    pages: VecDeque<Baseline>,
    /// The ids of the facts that were recorded, the latest first.
    recorded: VecDeque<u64>,
    /// The shapes of their texts that have numbers.
    numbered: VecDeque<u64>,
    /// What the last record has as appeared.
    last: Vec<(u64, Shown)>,
}

/// The facts of a page, as hashes.
#[derive(Default)]
struct Baseline {
    path: String,
    counts: HashMap<u64, u32>,
    shapes: HashSet<u64>,
    /// The ids of its rows and dialogs.
    removable: Vec<u64>,
    texts: usize,
}

impl Subscriber for Histories {
    fn on_event(&self, event: &Event) {
        match event {
            Event::CallEnded { tabs } => self.0.lock().retain(|tab, _| tabs.contains(tab)),
            Event::Closed => self.0.lock().clear(),
            _ => {}
        }
    }
}

/// `before` is the tree that the agent had of this tab until now.
pub fn record(permit: &Permit<cap::PageRead>, tree: &Tree, before: Option<&Tree>) {
    let Some(log) = SeenLog::of(permit) else {
        return;
    };
    let is_same = |old: &Tree| old.nodes == tree.nodes && old.page.url == tree.page.url;
    // An error page or a viewer is the browser's own, and a test's browser may have another.
    if before.is_some_and(is_same) || !tree.page.url.starts_with("http") {
        return;
    }
    let histories = permit.state::<Histories>();
    let mut history = histories.0.lock().remove(&tree.tab).unwrap_or_default();
    let mut seen = history.advance(&log, tree, before);
    histories.0.lock().insert(tree.tab, history);
    if seen != Seen::default() {
        seen.tab = tree.tab;
        log.saw(seen, &tree.page.url);
    }
}

impl History {
    fn advance(&mut self, log: &SeenLog, tree: &Tree, before: Option<&Tree>) -> Seen {
        let facts = Facts::of(tree);
        let mut now = Baseline::of(tree, &facts);
        let last = self.pages.pop_front().unwrap_or_default();
        let is_same_document = before.is_some_and(|old| old.page.document == tree.page.document);
        let is_new_page = !is_same_document || last.path != now.path;
        let known = (self.pages.iter().position(|page| page.path == now.path))
            .and_then(|at| self.pages.remove(at));
        let had = |id: u64| {
            last.count(id)
                .max(known.as_ref().map_or(0, |page| page.count(id)))
        };

        let allowed: HashSet<u64> = (tree.sites.iter().filter(|(_, site)| log.may_hold(site)))
            .map(|(document, _)| *document)
            .collect();
        let is_own = |document| {
            tree.sites.get(&document).map(|it| origin(it)) == Some(origin(&tree.page.url))
        };
        let headings =
            (facts.all.iter()).filter(|fact| fact.kind == Kind::Heading && !fact.is_aside);
        let heading =
            (headings.clone().find(|fact| last.count(fact.id) == 0)).or(headings.clone().next());
        let (mut new, mut ids, mut seen) = (Vec::new(), HashSet::new(), Seen::default());
        for fact in &facts.all {
            let node = &facts.nodes[fact.at];
            // What a page shows again after a reload is what its server has kept.
            let is_again = (!is_same_document && self.recorded.contains(&fact.id))
                || (is_new_page && heading.is_some_and(|it| it.id == fact.id));
            // Another site's frame on a new page is as likely to be an advertisement.
            if (now.count(fact.id) <= had(fact.id) && !is_again)
                || (is_new_page && !is_own(node.document))
            {
                continue;
            }
            if !allowed.contains(&node.document) {
                seen.private = true;
            } else if (!node.is(TICKING) || !fact.parts.is_empty() || fact.kind == Kind::Dialog)
                && ids.insert(fact.id)
            {
                new.push(fact);
            }
        }

        let mut entered = log.entered();
        if let Some(old) = before.filter(|_| !new.is_empty()) {
            entered.extend(
                old.nodes
                    .iter()
                    .filter_map(|node| node.value)
                    .take(MAX_RECORDED),
            );
        }
        let like = known.as_ref().unwrap_or(&last);
        let occasion = Occasion {
            is_new_page,
            has_grown: now.texts > like.texts && new.len() * 2 < facts.all.len(),
            entered: &entered,
            shapes: &last.shapes,
        };
        let mut appeared = Vec::new();
        for fact in choose(&facts, &new, &occasion) {
            let Some(mut shown) = facts.shown(fact) else {
                continue;
            };
            // Two texts may share an element, unless each is all that its own holds.
            if shown.role != Shown::TEXT || shown.whole {
                shown.nth = had(fact.id).min(now.count(fact.id) - 1);
            }
            self.recorded.push_front(fact.id);
            for text in facts.texts(fact).filter(|text| has_digit(text)) {
                self.numbered.push_front(shape_of(text));
            }
            appeared.push((fact.id, shown));
        }
        self.recorded.truncate(MAX_RECORDED);
        self.numbered.truncate(MAX_RECORDED);
        seen.ticking = self.newly_ticking(&facts, &allowed);
        if !appeared.is_empty() {
            seen.appeared = appeared.iter().map(|(_, shown)| shown.clone()).collect();
            let earlier = std::mem::replace(&mut self.last, appeared).into_iter();
            seen.passed = earlier
                .filter(|(id, _)| now.count(*id) == 0)
                .map(|(_, shown)| shown)
                .collect();
        }
        let has_lost = || last.removable.iter().any(|id| now.count(*id) == 0);
        if let Some(old) = before.filter(|_| !is_new_page && !tree.is_partial && has_lost()) {
            seen.gone = gone(&Facts::of(old), &facts, &now, &allowed);
        }

        if last.path != now.path {
            self.pages.push_front(Baseline {
                path: last.path,
                counts: last.counts,
                texts: last.texts,
                ..Baseline::default()
            });
        } else if is_same_document && hides_the_rest(tree, &facts) {
            now.include(last);
        }
        self.pages.push_front(now);
        self.pages.truncate(MAX_PAGES);
        seen
    }

    fn newly_ticking(&mut self, facts: &Facts, allowed: &HashSet<u64>) -> Vec<Shown> {
        let mut found = Vec::new();
        for (at, node) in facts.nodes.iter().enumerate() {
            if !node.is(TICKING) || !has_digit(&node.name) || !allowed.contains(&node.document) {
                continue;
            }
            let shape = shape_of(&node.name);
            if self.numbered.contains(&shape) && found.len() < MAX_TICKING {
                self.numbered.retain(|known| *known != shape);
                found.push(facts.leaf(at));
            }
        }
        found
    }
}

impl Baseline {
    fn of(tree: &Tree, facts: &Facts) -> Self {
        let mut page = Self {
            path: path(&tree.page.url),
            ..Self::default()
        };
        for fact in &facts.all {
            *page.counts.entry(fact.id).or_default() += 1;
            page.shapes.insert(fact.shape);
            page.removable
                .extend(matches!(fact.kind, Kind::Row | Kind::Dialog).then_some(fact.id));
            page.texts += usize::from(fact.kind == Kind::Text);
        }
        page
    }

    fn count(&self, id: u64) -> u32 {
        self.counts.get(&id).copied().unwrap_or(0)
    }

    /// Keeps the page behind a dialog, so that it is not all new when the dialog closes.
    fn include(&mut self, behind: Self) {
        for (id, count) in behind.counts {
            self.counts.entry(id).or_insert(count);
        }
        self.shapes.extend(behind.shapes);
    }
}

fn hides_the_rest(tree: &Tree, facts: &Facts) -> bool {
    let is_dialog = |fact: &Fact| fact.kind == Kind::Dialog;
    facts.all.first().is_some_and(is_dialog) || (tree.is_partial && facts.all.iter().any(is_dialog))
}

/// The dialogs and rows that are no longer there. A row has only the texts that no other has.
fn gone(old: &Facts, new: &Facts, now: &Baseline, allowed: &HashSet<u64>) -> Vec<Shown> {
    // Which rows a virtual list has drawn depends on how it was scrolled.
    let is_virtual = new.nodes.iter().any(|node| node.has("partial"));
    let mut row_depth = None;
    let in_rows: Vec<_> = (new.nodes.iter())
        .filter(|node| {
            row_depth.take_if(|depth| *depth >= node.depth);
            if matches!(node.role.as_str(), "row" | "listitem") {
                row_depth.get_or_insert(node.depth);
            }
            row_depth.is_some()
        })
        .collect();
    let describe = |fact: &Fact| {
        let mut shown = old.shown(fact)?;
        if fact.kind == Kind::Dialog {
            return new
                .nodes
                .iter()
                .all(|node| node.role != shown.role)
                .then_some(shown);
        }
        shown.parts.retain(|part| {
            part.text.contains(char::is_alphabetic)
                && in_rows.iter().all(|node| !node.name.contains(&part.text))
        });
        (!is_virtual && !shown.parts.is_empty()).then_some(shown)
    };
    let is_missing = |fact: &&Fact| {
        matches!(fact.kind, Kind::Dialog | Kind::Row)
            && now.count(fact.id) == 0
            && allowed.contains(&old.nodes[fact.at].document)
    };
    let missing = old.all.iter().filter(is_missing).take(MAX_MISSING);
    missing.filter_map(describe).take(MAX_GONE).collect()
}

fn shape_of(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hash_shape(text, &mut hasher);
    hasher.finish()
}

fn origin(url: &str) -> Option<&str> {
    url.split('/').nth(2)
}

/// A URL less its query, and less its fragment unless a router reads that.
fn path(url: &str) -> String {
    let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
    let route = if fragment.starts_with(['/', '!']) {
        fragment
    } else {
        ""
    };
    [address, route]
        .iter()
        .filter_map(|part| part.split('?').next())
        .collect()
}
