//! What matters most on a page that does not fit.

use std::collections::BTreeMap;

use super::hash::{self, Hash};
use super::outline::{Item, Outline};
use crate::Attributes;

/// Why an item is worth its room.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tier {
    /// Alerts, dialogs, invalid fields and the focus.
    Message,
    /// Controls that are one of a kind.
    Control,
    /// What is in view, outside the runs.
    View,
    /// Landmarks, headings, and lists that hold more than they show.
    Outline,
    /// The few members of a run that show what it is.
    Sample,
    /// The other members of a run that are in view.
    RunInView,
    /// The remaining links and text.
    Prose,
    /// The rest of the runs.
    Run,
}

/// The items of each tier, most wanted first.
pub(super) struct Ranking([Vec<usize>; 8]);

impl Ranking {
    pub fn of(&self, tier: Tier) -> &[usize] {
        &self.0[tier as usize]
    }
}

/// This many similar siblings are a run.
const MIN_RUN_LENGTH: usize = 9;

/// The characters that a run's sample may take. It has two members in any case.
const MAX_SAMPLE_CHARS: usize = 900;

/// The characters that count as the pager of a run.
const MAX_PAGER_CHARS: usize = 600;

pub(super) fn rank(outline: &Outline) -> Ranking {
    let runs = runs(outline);
    let census = ControlCounts::of(outline);
    let mut tiers: [Vec<usize>; 8] = Default::default();
    let mut message_end = 0;
    for (at, item) in outline.items.iter().enumerate() {
        if item.is_message() {
            message_end = message_end.max(item.end);
        }
        let mut add = |tier: Tier| tiers[tier as usize].push(at);
        let is_minor = matches!(runs[at], Some(Tier::Run | Tier::RunInView));
        if item.is_message() || item.has("focused") || at < message_end && !is_minor {
            add(Tier::Message);
        }
        if census.is_one_of_a_kind(item, runs[at].is_some()) {
            add(Tier::Control);
        }
        if (item.role == "heading" || item.is_landmark() || item.has("partial")) && !is_minor {
            add(Tier::Outline);
        }
        // A container is worth showing only for what it holds.
        if !outline.is_parent(at) || item.reference.is_some() {
            add(runs[at].unwrap_or(if item.in_view {
                Tier::View
            } else {
                Tier::Prose
            }));
        }
    }
    // The one search box comes before the hundred buttons, and the buttons at either end before the rest.
    sort_by(&mut tiers[Tier::Control as usize], |at| {
        census.role_count(&outline[at]) * outline.len() + at.min(outline.len() - at)
    });
    sort_by(&mut tiers[Tier::Outline as usize], |at| {
        outline[at]
            .attribute("level")
            .and_then(|level| level.parse().ok())
            .unwrap_or(1)
    });
    Ranking(tiers)
}

fn sort_by(items: &mut [usize], key: impl Fn(usize) -> usize) {
    let mut keyed: Vec<(usize, usize)> = items.iter().map(|&at| (key(at), at)).collect();
    keyed.sort_unstable();
    items
        .iter_mut()
        .zip(keyed)
        .for_each(|(slot, (_, at))| *slot = at);
}

/// For each item in a run, or under a member of one, the tier that follows from that.
fn runs(outline: &Outline) -> Vec<Option<Tier>> {
    let mut tiers = vec![None; outline.len()];
    let parents = (0..outline.len())
        .filter(|&at| outline[at].end > at + MIN_RUN_LENGTH)
        .map(Some);
    for parent in [None].into_iter().chain(parents) {
        if parent.is_some_and(|at| {
            matches!(tiers[at], Some(Tier::Run | Tier::RunInView)) || outline[at].role == "row"
        }) {
            continue;
        }
        let is_list = parent.is_some_and(|at| outline[at].role == "list");
        let members: Vec<usize> = outline
            .children(parent)
            .filter(|&at| is_list || is_like_others(outline, at))
            .collect();
        if members.len() >= MIN_RUN_LENGTH {
            mark_run(outline, &members, &mut tiers);
            mark_pager(outline, parent, &mut tiers);
        }
    }
    tiers
}

fn is_like_others(outline: &Outline, at: usize) -> bool {
    let is_sentence = |other: Option<usize>| {
        other.is_some_and(|at| outline[at].role == "text" && outline[at].text.len() > 3)
    };
    match outline[at].role {
        "link" => {
            !is_sentence(outline.previous_sibling(at)) && !is_sentence(outline.next_sibling(at))
        }
        // The squares of a heat map or a seating plan.
        "generic" => outline[at].has("hint") && !outline.is_parent(at),
        role => {
            outline[at].is_record() || matches!(role, "option" | "treeitem" | "menuitem" | "img")
        }
    }
}

fn mark_run(outline: &Outline, members: &[usize], tiers: &mut [Option<Tier>]) {
    let (mut sampled, mut used) = (0, 0);
    // A short list far down the page needs no sample of its own.
    let size: usize = members.iter().map(|&at| outline[at].size).sum();
    let is_prominent = size >= outline.size / 4 || members.iter().any(|&at| outline[at].in_view);
    for (nth, &at) in members.iter().enumerate() {
        let Item { in_view, size, .. } = outline[at];
        let is_chosen = outline.items[outline.subtree(at)]
            .iter()
            .any(|item| item.has("selected") || item.has("checked"));
        let has_room = sampled < 2 || used + size <= MAX_SAMPLE_CHARS;
        // Only its ref would tell it from the one before.
        let is_copy = nth >= 2
            && !outline.is_parent(at)
            && hash::of_line(&outline[at]) == hash::of_line(&outline[members[nth - 1]]);
        let tier = if is_copy && !is_chosen {
            Tier::Run
        } else if nth < 2 || has_room && (in_view || is_chosen) {
            // The first two do not use up the room of those in view further down.
            if in_view || is_chosen {
                (sampled, used) = (sampled + 1, used + size);
            }
            if is_prominent {
                Tier::Sample
            } else {
                Tier::Prose
            }
        } else if in_view {
            Tier::RunInView
        } else {
            Tier::Run
        };
        tiers[outline.subtree(at)].fill(Some(tier));
    }
}

/// The links just after a long table or list lead to the rest of it.
fn mark_pager(outline: &Outline, run: Option<usize>, tiers: &mut [Option<Tier>]) {
    let Some(run) = run.filter(|&at| outline[at].size >= outline.size / 4) else {
        return;
    };
    let mut used = 0;
    for at in outline.siblings(outline[run].end..outline.inside(outline[run].parent).end) {
        used += outline[at].size;
        if used > MAX_PAGER_CHARS {
            return;
        }
        tiers[outline.subtree(at)].fill(Some(Tier::Sample));
    }
}

/// How many controls there are of each role, and of each role and name.
struct ControlCounts(BTreeMap<u64, usize>);

impl ControlCounts {
    fn of(outline: &Outline) -> Self {
        let mut counts = BTreeMap::new();
        for item in outline.items.iter().filter(|item| is_control(item)) {
            for key in [role_key(item), name_key(item)] {
                *counts.entry(key).or_default() += 1;
            }
        }
        Self(counts)
    }

    fn role_count(&self, item: &Item) -> usize {
        self.0
            .get(&role_key(item))
            .map_or(0, |&count| count.min(100))
    }

    fn is_one_of_a_kind(&self, item: &Item, in_run: bool) -> bool {
        // The checkboxes of a hundred rows all have different names.
        is_control(item) && self.0[&name_key(item)] <= 4 && (!in_run || self.role_count(item) <= 30)
    }
}

fn is_control(item: &Item) -> bool {
    item.reference.is_some()
        && !(item.role == "generic" && item.has("scrollable"))
        && !matches!(
            item.role,
            "link" | "option" | "row" | "treeitem" | "gridcell" | "listitem"
        )
}

fn role_key(item: &Item) -> u64 {
    Hash::new().text(item.role).0
}

/// "Edit item 7" and "Edit item 8" are of one kind.
fn name_key(item: &Item) -> u64 {
    let letters = item
        .name
        .bytes()
        .chain(item.text.bytes())
        .filter(|byte| !byte.is_ascii_digit());
    letters
        .fold(Hash::new().text(item.role).number(1), |hash, byte| {
            hash.number(byte.into())
        })
        .0
}
