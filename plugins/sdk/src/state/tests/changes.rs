use proptest::prelude::*;

use super::folding::any_tree;
use super::{AUTO, renderer, table};
use crate::testing::{config, tree};
use crate::text::length;

const NOTHING: &str = "Nothing changed on the page.\n";

fn changes(before: &str, after: &str) -> String {
    renderer(&tree(after)).changes(&tree(before), false, AUTO)
}

#[test]
fn changes_are_shown_under_their_landmarks() {
    let before = "main|||key=1\n list|||key=2\n  listitem|||key=3\n   text|Old\n button|Go|e1|key=5\n button|Stay|e2|key=6";
    let after = "main|||key=1\n list|||key=2\n  listitem|||key=4\n   text|New\n button|Go|e1|key=5,disabled\n button|Stay|e2|key=6";
    let expected = "Changed:\n- main:\n  - button \"Go\" [disabled] [ref=e1]\nAdded:\n- main:\n  - listitem: New\nRemoved:\n- main:\n  - listitem: Old\n";
    assert_eq!(changes(before, after), expected);
}

#[test]
fn the_focus_moving_is_no_change() {
    assert_eq!(
        changes(
            "button|A|e1|focused\nbutton|B|e2",
            "button|A|e1\nbutton|B|e2|focused"
        ),
        NOTHING
    );
}

#[test]
fn a_redrawn_list_reports_only_its_new_refs() {
    let list = |key: u32| {
        format!(
            "list|||key={key}0\n listitem|||key={key}1\n  text|Milk\n  button|Edit|e{key}|key={key}2"
        )
    };
    assert_eq!(
        changes(&list(1), &list(2)),
        "Changed:\n- listitem \"Milk\":\n  - button \"Edit\" [ref=e2]\n"
    );
}

#[test]
fn a_changed_cell_says_which_row_it_is_in() {
    let row = |count: u32| format!("row\n cell\n  text|Bolts\n cell\n  text|{count}");
    assert_eq!(
        changes(&row(1), &row(2)),
        "Changed:\n- row \"Bolts\":\n  - cell \"Bolts\"\n  - cell \"2\"\n"
    );
}

#[test]
fn a_new_order_is_a_change() {
    let (a, b) = ("listitem|||key=1\n text|A\n", "listitem|||key=2\n text|B\n");
    assert_eq!(
        changes(&[a, b].concat(), &[b, a].concat()),
        "Reordered, now:\n- listitem: B\n- listitem: A\n"
    );
}

#[test]
fn one_change_among_20000_rows_is_one_row() {
    let before = table(20_000, 0..0);
    let after = before.replace("Item 12345 end", "Sold out");
    assert_eq!(
        changes(&before, &after),
        "Changed:\n- table \"Stock\":\n  - row \"Sold out\":\n    - checkbox \"Pick 12345\" [ref=e12345]\n    - cell \"Sold out\"\n"
    );
}

#[test]
fn a_large_removal_is_counted_and_shows_no_dead_ref() {
    let result = changes(&table(500, 0..0), &table(0, 0..0));
    assert!(
        result.ends_with("more lines\n") && !result.contains("[ref=") && length(&result) < 1_000,
        "{result}"
    );
}

#[test]
fn a_scroll_shows_what_came_into_view() {
    let result =
        renderer(&tree(&table(500, 300..302))).changes(&tree(&table(500, 1..3)), true, AUTO);
    assert!(
        result.starts_with("Now in view:\n")
            && result.contains("Pick 301")
            && !result.contains("Pick 2\""),
        "{result}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..config() })]

    #[test]
    fn a_diff_keeps_to_the_budget(before in any_tree(), after in any_tree(), budget in 600..7_000_usize) {
        prop_assert!(length(&renderer(&after).changes(&before, true, budget)) <= budget);
        prop_assert_eq!(renderer(&after).changes(&after, false, budget), NOTHING);
    }

    #[test]
    fn any_edit_is_reported(before in any_tree(), pick in any::<prop::sample::Index>()) {
        prop_assume!(!before.nodes.is_empty());
        let mut after = before.clone();
        after.nodes[pick.index(before.nodes.len())].name = "Edited".into();
        prop_assert!(renderer(&after).changes(&before, false, AUTO).contains("Edited"));
    }
}

#[test]
fn a_removed_toolbar_is_one_line() {
    let old =
        tree("heading|Edit\ntoolbar|Format\n button|Bold|e1\n button|Italic|e2\nbutton|Save|e3");
    assert_eq!(
        renderer(&tree("heading|Edit")).changes(&old, false, AUTO),
        "Removed:\n- toolbar \"Format\"\n- button \"Save\"\n"
    );
}
