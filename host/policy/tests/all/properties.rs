//! What holds for every policy and every call.

use std::sync::Arc;

use proptest::prelude::*;
use tabwarden_policy::{
    Answer, Call, Capabilities, Capability, FORCE_HINT, Gesture, Mode, Policy, Request, VERSION,
    Verdict, Zone,
};

use crate::{button, request_strictness, seeded, strictness, url};

const PLACES: [&str; 4] = [
    "https://a.test/",
    "https://b.test/",
    "https://sub.b.test/",
    "about:blank",
];
const PATTERNS: [&str; 4] = ["a.test", "b.test", "*.b.test", "*"];
const ROWS: usize = Capability::ALL.len();
const ZONES: [Zone; 3] = [Zone::Green, Zone::Yellow, Zone::Red];

/// A policy as numbers. Modes and zones count from the loosest.
#[derive(Debug, Clone)]
struct Draft {
    modes: [usize; 3],
    version: u32,
    /// None where the file does not list the capability.
    zones: [Option<usize>; ROWS],
    sites: Vec<(usize, [Option<usize>; 3])>,
    plugin_zones: [bool; 3],
    without: [bool; ROWS],
    allow: Option<[bool; 4]>,
    block: [bool; 4],
    element: Option<usize>,
    request: Option<usize>,
    keyed: bool,
}

fn picked<T: ToString>(items: impl IntoIterator<Item = T>, chosen: &[bool]) -> Vec<String> {
    items
        .into_iter()
        .zip(chosen)
        .filter(|(_, chosen)| **chosen)
        .map(|(item, _)| item.to_string())
        .collect()
}

impl Draft {
    fn parse(&self) -> Option<Arc<Policy>> {
        let mut text = format!("version = {}\n", self.version);
        for (index, zone) in Zone::ALL.iter().enumerate() {
            text += &format!(
                "[zones.{zone}]\ncapabilities = {:?}\n",
                picked(Capability::ALL, &self.zones.map(|each| each == Some(index)))
            );
            text.extend(
                self.modes
                    .get(index)
                    .map(|mode| format!("mode = '{}'\n", Mode::ALL[*mode])),
            );
        }
        text += &format!(
            "[plugins.probe]\nzones = {:?}\nwithout = {:?}\n",
            picked(ZONES, &self.plugin_zones),
            picked(Capability::ALL, &self.without)
        );
        text += &format!("[origins]\nblock = {:?}\n", picked(PATTERNS, &self.block));
        text.extend(
            self.allow
                .map(|allow| format!("allow = {:?}\n", picked(PATTERNS, &allow))),
        );
        for (origin, modes) in &self.sites {
            text += &format!("[[sites]]\norigin = '{}'\n", PATTERNS[*origin]);
            text.extend(
                ZONES.iter().zip(modes).filter_map(|(zone, mode)| {
                    Some(format!("{zone} = '{}'\n", Mode::ALL[(*mode)?]))
                }),
            );
        }
        text.extend(
            self.element
                .map(|zone| format!("[[elements]]\nname = 'x'\nzone = '{}'\n", Zone::ALL[zone])),
        );
        text.extend(self.request.map(|zone| {
            format!(
                "[[requests]]\nmethods = ['DELETE']\nzone = '{}'\n",
                Zone::ALL[zone]
            )
        }));
        let policy = Policy::parse(&text).ok()?;
        Some(Arc::new(if self.keyed {
            policy.for_keys()
        } else {
            policy
        }))
    }

    /// One edit that an operator would call tightening.
    fn tightened(&self, kind: usize, which: usize) -> Self {
        let mut draft = self.clone();
        let raise = |level: &mut usize| *level = (*level + 1).min(3);
        match kind {
            0 => raise(&mut draft.modes[which % 3]),
            1 => {
                // Sites restrict by the zone that holds page-read, so only from green is black a plain tightening.
                let moves_reading = Capability::ALL[which % ROWS] == Capability::PageRead
                    && matches!(draft.zones[which % ROWS], Some(1 | 2));
                if !moves_reading {
                    draft.zones[which % ROWS] = Some(3);
                }
            }
            2 => draft.plugin_zones[which % 3] = false,
            3 => draft.without[which % ROWS] = true,
            4 => draft.allow.get_or_insert([true; 4])[which % 4] = false,
            5 => draft.block[which % 4] = true,
            6 => draft
                .sites
                .iter_mut()
                .filter_map(|site| site.1[which % 3].as_mut())
                .take(1)
                .for_each(raise),
            7 => draft.sites.insert(0, (which % 4, [None, Some(3), Some(3)])),
            8 => draft.element = Some(draft.element.map_or(2, |zone| if zone < 2 { 2 } else { 3 })),
            9 => draft.request = Some(draft.request.map_or(2 + which % 2, |_| 3)),
            10 => draft.version = 1,
            11 => draft.sites.push((which % 4, [Some(3), None, None])),
            _ => draft.keyed = true,
        }
        draft
    }
}

fn drafts() -> impl Strategy<Value = Draft> {
    use prop::array::{uniform, uniform3, uniform4};
    use prop::{bool::weighted, option::of};
    let level = || prop_oneof![2 => 0..2usize, 1 => 0..4usize];
    // Most drafts respect each capability's lowest zone, so that most of them parse.
    let zones = (uniform(of(0..4usize)), weighted(0.85)).prop_map(
        |(mut zones, valid): ([Option<usize>; ROWS], bool)| {
            for (zone, capability) in zones.iter_mut().zip(Capability::ALL).filter(|_| valid) {
                *zone = zone.map(|zone| zone.max(capability.lowest_zone() as usize));
            }
            zones
        },
    );
    let sites = prop::collection::vec((0..4usize, uniform3(of(level()))), 0..3);
    let lists = (of(uniform4(weighted(0.7))), uniform4(weighted(0.1)));
    (
        uniform3(level()),
        zones,
        sites,
        uniform3(weighted(0.9)),
        uniform(weighted(0.1)),
        lists,
        of(0..4usize),
        of(0..4usize),
        weighted(0.2),
        1..=VERSION,
    )
        .prop_map(
            |(
                modes,
                zones,
                sites,
                plugin_zones,
                without,
                (allow, block),
                element,
                request,
                keyed,
                version,
            )| Draft {
                modes,
                zones,
                sites,
                plugin_zones,
                without,
                allow,
                block,
                element,
                request,
                keyed,
                version,
            },
        )
}

fn calls() -> impl Strategy<Value = Call> {
    let set = |weight| {
        prop::array::uniform(prop::bool::weighted(weight)).prop_map(|chosen: [bool; ROWS]| {
            Capability::ALL
                .iter()
                .zip(chosen)
                .filter(|pair| pair.1)
                .map(|pair| *pair.0)
                .collect::<Capabilities>()
        })
    };
    (any::<bool>(), set(0.1), set(0.9)).prop_map(|(bundled, needs, may_use)| Call {
        plugin: "probe".into(),
        bundled,
        tool: "t".into(),
        needs,
        may_use,
        scope: Arc::default(),
    })
}

/// How strictly each of many questions is answered, each on a fresh grant.
fn answers(policy: &Arc<Policy>, call: &Call, force: bool) -> Vec<u8> {
    let grant = || policy.grant(call.clone(), force);
    let mut all = vec![u8::from(grant().start().is_err())];
    for place in PLACES {
        for &capability in Capability::ALL {
            all.push(strictness(&grant().decide(capability, place, "")));
        }
        all.push(u8::from(grant().sees(place).is_err()));
        all.extend(
            ["Save", "Delete", "x", "Delete x"]
                .map(|name| strictness(&grant().input(place, Gesture::Click, &button(name)))),
        );
        for other in PLACES.map(url) {
            all.push(strictness(&grant().navigation(place, &other)));
            let delete = Request::bare("DELETE", other);
            all.push(request_strictness(&grant().request(&delete, place)));
        }
    }
    all
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_policy_and_no_call_grants_page_eval_without_force(draft in drafts(), call in calls(), inner in calls()) {
        let Some(policy) = draft.parse() else { return Ok(()) };
        let outer = policy.grant(call.clone(), false);
        for grant in [outer.nested(inner), outer] {
            for place in PLACES {
                prop_assert_eq!(strictness(&grant.decide(Capability::PageEval, place, "")), 2);
                prop_assert!(grant.decide_inert(Capability::PageEval, place).is_err());
            }
        }
        prop_assert!(!call.needs.contains(Capability::PageEval) || policy.grant(call, false).start().is_err());
    }

    #[test]
    fn a_capability_newer_than_the_file_is_never_granted_unless_listed(draft in drafts(), call in calls()) {
        let Some(policy) = draft.parse() else { return Ok(()) };
        let grant = policy.grant(call.clone(), true);
        for (&capability, listed) in Capability::ALL.iter().zip(draft.zones) {
            if capability.since() > draft.version && listed.is_none() {
                prop_assert!(!policy.granted(&call).contains(capability));
                prop_assert!(PLACES.iter().all(|place| strictness(&grant.decide(capability, place, "")) == 2));
            }
        }
    }

    #[test]
    fn nothing_shows_a_site_that_the_call_may_not_see(draft in drafts(), call in calls(), force: bool) {
        let Some(policy) = draft.parse() else { return Ok(()) };
        let grant = policy.grant(call, force);
        for place in PLACES.into_iter().filter(|place| grant.sees(place).is_err()) {
            for capability in Capabilities::all().iter().filter(|each| each.sees_page()) {
                prop_assert_ne!(strictness(&grant.decide(capability, place, "")), 0);
                prop_assert!(grant.reaches(capability, place).is_err());
            }
            for name in ["Save", "Delete", "x"] {
                prop_assert_ne!(strictness(&grant.input(place, Gesture::Click, &button(name))), 0);
            }
        }
    }

    #[test]
    fn a_withheld_frame_says_truly_whether_force_would_help(draft in drafts(), call in calls()) {
        let Some(policy) = draft.parse() else { return Ok(()) };
        let (unforced, forced) = (policy.grant(call.clone(), false), policy.grant(call, true));
        for place in PLACES {
            let reached = Capability::ALL.iter().map(|each| (unforced.reaches(*each, place), forced.reaches(*each, place)));
            for (unforced, forced) in reached.chain([(unforced.sees(place), forced.sees(place))]) {
                if let Err(refusal) = unforced {
                    prop_assert_eq!(refusal.force_would_help(), forced.is_ok());
                    prop_assert_eq!(refusal.how_to_run() == FORCE_HINT, forced.is_ok());
                }
            }
        }
    }

    #[test]
    fn tightening_a_policy_never_grants_more(draft in drafts(), call in calls(), force: bool, kind in 0..13usize, which in 0..12 * ROWS) {
        let (Some(before), Some(after)) = (draft.parse(), draft.tightened(kind, which).parse()) else { return Ok(()) };
        for (index, (before, after)) in answers(&before, &call, force).into_iter().zip(answers(&after, &call, force)).enumerate() {
            prop_assert!(after >= before, "question {index}");
        }
    }

    #[test]
    fn a_tool_gets_no_more_than_it_and_its_caller_declare(draft in drafts(), call in calls(), inner in calls()) {
        let Some(policy) = draft.parse() else { return Ok(()) };
        let grant = policy.grant(call.clone(), true).nested(inner.clone());
        let approved = match grant.decide(Capability::Files, PLACES[0], "") {
            Verdict::Ask(pending) => pending.answer(Answer::Approved),
            other => other.unasked(),
        };
        let both = [call, inner].iter().all(|each| policy.granted(each).contains(Capability::Files));
        prop_assert!(approved.is_err() || both);
    }
}

#[test]
fn the_drafts_are_not_all_rejected_or_all_refused() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let parsed: Vec<_> = (0..1000)
        .filter_map(|_| drafts().new_tree(&mut runner).unwrap().current().parse())
        .collect();
    let scripted = parsed.iter().filter(|policy| {
        strictness(
            &policy
                .grant(crate::tool(), true)
                .decide(Capability::PageEval, PLACES[0], ""),
        ) == 0
    });
    let counts = (parsed.len(), scripted.count());
    assert!(counts.0 > 500 && counts.1 > 25, "{counts:?}");
}
