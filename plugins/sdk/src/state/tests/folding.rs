use proptest::prelude::*;

use super::{AUTO, LIMIT, Renderer, pin, printed, renderer, table};
use crate::page_read::Tree;
use crate::testing::{config, tree};
use crate::text::length;

#[test]
fn the_search_box_and_the_alert_outlive_the_rows() {
    let page = tree(&format!(
        "heading|Stock||level=1\n{}searchbox|Find|e9001\nalert\n text|Out of paper",
        table(2_000, 700..705)
    ));
    let state = renderer(&page).fresh(None, AUTO);
    for wanted in [
        "heading \"Stock\"",
        "searchbox \"Find\" [ref=e9001]",
        "alert: Out of paper",
        "columnheader \"Name\"",
        "Item 700 end",
        "Item 704 end",
    ] {
        assert!(state.contains(wanted), "{wanted} is not in:\n{state}");
    }
    assert!(
        state.contains("  # 698 rows folded: browser_snapshot page=2\n"),
        "{state}"
    );
    assert!(length(&state) < 1_500, "{state}");
}

#[test]
fn a_pager_stays_and_link_targets_are_said_to_be_left_out() {
    let page = tree(&format!(
        "{}link|Next|e9001|url=?page=2",
        table(2_000, 1..40)
    ));
    let state = renderer(&page).fresh(None, AUTO);
    assert!(
        state.contains("- link \"Next\" [ref=e9001]\nFor link targets"),
        "{state}"
    );
    assert!(printed(&page).contains("/url: \"?page=2\""));
}

#[test]
fn a_fold_names_the_page_that_holds_its_first_line() {
    let page = tree(&table(2_000, 700..705));
    let state = renderer(&page).fresh(None, AUTO);
    let number = state
        .lines()
        .find_map(|line| line.strip_prefix("  # 1296 rows folded: browser_snapshot page="))
        .unwrap();
    assert!(
        renderer(&page)
            .page(number.parse().unwrap(), false, LIMIT)
            .unwrap()
            .contains("Pick 705\"")
    );
}

#[test]
fn a_fold_that_fits_one_result_is_opened_by_ref() {
    let page = tree(&table(150, 0..0).replacen("table|Stock", "table|Stock||key=5000", 1));
    assert!(
        renderer(&page)
            .fresh(None, AUTO)
            .contains("# 149 rows folded: browser_snapshot ref=e5000")
    );
}

#[test]
fn a_snapshot_that_was_asked_for_fills_its_budget() {
    assert!((LIMIT - 300..=LIMIT).contains(&length(&printed(&tree(&table(2_000, 1..20))))));
}

#[test]
fn a_sidebar_is_folded_only_if_it_is_the_same_on_another_page() {
    let document = |number: u64, last_link: &str| {
        let links: String = (1..20)
            .map(|n| format!(" link|Section {n}|e{number}{n}|url=/{n}\n"))
            .collect();
        let mut page = tree(&format!(
            "navigation|Site||key=9\n{links} link|{last_link}|e1\nheading|Title {number}"
        ));
        (page.page.document, page.page.url) = (number, format!("/{number}"));
        page
    };
    let (first, same, other) = (
        document(1, "Help"),
        document(2, "Help"),
        document(3, "Log out"),
    );
    let expected = "- navigation \"Site\":\n  # 20 lines as before: browser_snapshot ref=e9\n- heading \"Title 2\"\n";
    assert_eq!(renderer(&same).fresh(Some(&first), AUTO), expected);
    assert_eq!(renderer(&other).fresh(Some(&first), AUTO), printed(&other));
}

/// A page whose main part starts with `start` and ten tabs. `number` is its document's.
fn with_tabs(number: u64, start: &str, rest: &str) -> crate::page_read::Tree {
    let tabs: String = (1..=10)
        .map(|n| format!(" link|Section {n}|e{number}{n}|url=/{n}\n"))
        .collect();
    let mut page = tree(&format!("main|||key=9\n{start}{tabs}{rest}"));
    page.page.document = number;
    page
}

#[test]
fn the_links_that_start_the_main_part_are_folded_if_they_did_so_before() {
    let (first, second) = (
        with_tabs(1, "", " heading|One"),
        with_tabs(2, "", " heading|Two"),
    );
    assert_eq!(
        renderer(&second).fresh(Some(&first), AUTO),
        "- main:\n  # 10 lines as before: browser_snapshot ref=e9\n  - heading \"Two\"\n"
    );
}

#[test]
fn text_and_fields_are_shown_again_although_they_are_the_same() {
    for start in [
        " text|Wrong password\n",
        " textbox|Name|e1\n",
        " button|Go|e1|focused\n",
    ] {
        let (first, second) = (with_tabs(1, start, ""), with_tabs(2, start, ""));
        assert_eq!(
            renderer(&second).fresh(Some(&first), AUTO),
            printed(&second)
        );
    }
}

#[test]
fn what_is_folded_for_room_is_not_said_to_be_as_before() {
    let prose: String = (0..400)
        .map(|n| format!(" paragraph\n  text|Sentence number {n} is new.\n"))
        .collect();
    let (first, second) = (with_tabs(1, "", ""), with_tabs(2, "", &prose));
    for budget in (300..3_000).step_by(37) {
        let state = renderer(&second).fresh(Some(&first), budget);
        assert!(length(&state) <= budget, "{state}");
        assert_eq!(
            state.matches("as before").count(),
            state.matches("# 10 lines as before").count()
        );
    }
}

#[test]
fn after_an_action_a_link_keeps_its_target_if_its_name_does_not_tell() {
    let rest = " link|12|e1|url=/stars\n link|Help|e2|url=https://example.com/\n link|Shop|e3|url=//example.com/";
    let state = renderer(&with_tabs(1, "", rest)).reached(None, AUTO);
    let targets: Vec<_> = state
        .lines()
        .filter_map(|line| line.split_once("/url: "))
        .map(|(_, url)| url)
        .collect();
    assert_eq!(
        targets,
        ["/stars", "https://example.com/", "//example.com/"]
    );
    assert!(
        state.ends_with("For link targets: browser_snapshot.\n"),
        "{state}"
    );
}

#[test]
fn a_run_of_identical_lines_is_sampled_by_two() {
    let squares: String = (1..400)
        .map(|n| format!("generic||e{n}|hint=day,view\n"))
        .collect();
    let state = renderer(&tree(&squares)).fresh(None, AUTO);
    assert_eq!(state.matches("[hint=day]").count(), 2, "{state}");
}

#[test]
fn one_huge_text_is_split_so_that_it_can_be_found() {
    let page = tree(&format!(
        "paragraph\n text|{}needle {}",
        "hay ".repeat(20_000),
        "hay ".repeat(20_000)
    ));
    let found = renderer(&page).find("needle", 1).unwrap();
    assert!(
        found.contains("needle hay") && length(&found) < 1_200,
        "{found}"
    );
}

/// A tree of any shape, in which each node says `<N>` once.
pub fn any_tree() -> impl Strategy<Value = Tree> {
    let roles = vec![
        "text",
        "text",
        "link",
        "button",
        "listitem",
        "row",
        "heading",
        "navigation",
        "alert",
        "paragraph",
    ];
    let node = (
        prop::sample::select(roles),
        0..4_usize,
        prop::sample::select(vec![0, 0, 0, 3, 20, 400]),
        any::<bool>(),
    );
    prop::collection::vec(node, 0..300).prop_map(|nodes| {
        let (mut source, mut deepest) = (String::new(), 0_usize);
        for (n, (role, rise, words, in_view)) in nodes.into_iter().enumerate() {
            let depth = deepest.saturating_sub(rise.saturating_sub(1));
            let reference = if matches!(role, "link" | "button") {
                format!("e{n}")
            } else {
                String::new()
            };
            source += &format!(
                "{}{role}|<{n}>{}|{reference}|{}\n",
                " ".repeat(depth),
                " \"😀".repeat(words),
                if in_view { "view" } else { "" }
            );
            deepest = depth + usize::from(role != "text");
        }
        tree(&source)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..config() })]

    #[test]
    fn a_fold_keeps_to_the_budget_and_is_never_silent(page in any_tree(), budget in 300..7_000_usize) {
        let state = renderer(&page).fresh(None, budget);
        prop_assert!(length(&state) <= budget, "{state}");
        let is_whole = (0..page.nodes.len()).all(|n| state.contains(&format!("<{n}>")));
        prop_assert!(is_whole || state.contains(" folded: browser_snapshot"), "{state}");
    }

    #[test]
    fn the_pages_fit_and_hold_everything(page in any_tree(), limit in 700..20_000_usize) {
        let renderer = Renderer::new(&page, limit, &pin);
        let pages: Vec<String> = (1..).map_while(|number| renderer.page(number, false, limit).ok()).collect();
        prop_assert!(pages.iter().all(|page| length(page) <= limit));
        let all = pages[usize::from(pages.len() > 1)..].concat();
        prop_assert!((0..page.nodes.len()).all(|n| all.contains(&format!("<{n}>"))), "something is on no page");
    }

    #[test]
    fn anything_can_be_found(page in any_tree(), pick in any::<prop::sample::Index>()) {
        prop_assume!(!page.nodes.is_empty());
        let words = format!("<{}>", pick.index(page.nodes.len()));
        let renderer = renderer(&page);
        let found: Vec<String> = (1..).map_while(|number| renderer.find(&words, number).ok()).collect();
        prop_assert!(found.iter().all(|page| length(page) <= LIMIT));
        prop_assert!(found.iter().any(|page| page.split_once('\n').unwrap().1.contains(&words)));
    }
}
