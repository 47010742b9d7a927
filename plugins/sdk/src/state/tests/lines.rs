use proptest::prelude::*;

use super::{printed, renderer, table};
use crate::testing::{config, hostile_text, tree};
use crate::text::is_control;

#[test]
fn a_small_page_is_in_aria_snapshot_syntax() {
    let page = tree(
        "heading|Notes||level=1\ntext|Note\ntextbox|Note|e1\nlist\n listitem\n  text|Buy more RAM",
    );
    assert_eq!(
        printed(&page),
        "- heading \"Notes\" [level=1]\n- textbox \"Note\" [ref=e1]\n- list:\n  - listitem: Buy more RAM\n"
    );
}

#[test]
fn playwrights_states_come_before_the_ref_and_ours_after() {
    let page = tree(
        "checkbox|Agree|e1|focused,required,checked=mixed,expanded=false\nlink|Home|e2|url=/\ntextbox|Age|e3|value=7,invalid=Too low: 18",
    );
    let expected = r#"- checkbox "Agree" [checked=mixed] [ref=e1] [required] [active]
- link "Home" [ref=e2]:
  - /url: /
- 'textbox "Age" [ref=e3] [invalid="Too low: 18"]': "7"
"#;
    assert_eq!(printed(&page), expected);
}

#[test]
fn text_that_yaml_would_misread_is_quoted() {
    let page = tree("text|true\ntext|- item\ntext|{\"a\": 1}\ntext|it's: \"so\"\ntext|12 apples");
    let expected = r#"- text: "true"
- text: "- item"
- text: '{"a": 1}'
- text: "it's: \"so\""
- text: 12 apples
"#;
    assert_eq!(printed(&page), expected);
}

#[test]
fn wrappers_go_and_a_clickable_one_stays() {
    let page =
        tree("generic\n list\n  listitem\n   link|A|e1\n generic||e2|clickable\n  text|Open");
    assert_eq!(
        printed(&page),
        "- list:\n  - link \"A\" [ref=e1]\n- generic [ref=e2]: Open\n"
    );
}

#[test]
fn a_page_nested_3000_deep_shows_its_button() {
    let source: String = (0..3_000)
        .map(|depth| " ".repeat(depth) + "group\n")
        .collect();
    let page = tree(&(source + &" ".repeat(3_000) + "button|Deep|e1"));
    assert!(
        renderer(&page)
            .fresh(None, 6_000)
            .contains("button \"Deep\" [ref=e1]")
    );
}

#[test]
fn find_shows_a_row_under_its_headers() {
    let page = tree(&table(2_000, 0..0));
    let expected = r#"1 match for "ITEM  1500", with the rest left out:
- table "Stock":
  - row:
    - columnheader "Pick"
    - columnheader "Name"
  - row:
    - checkbox "Pick 1500" [ref=e1500]
    - cell "Item 1500 end"
"#;
    assert_eq!(renderer(&page).find("ITEM  1500", 1).unwrap(), expected);
}

#[test]
fn find_gives_a_terms_definition_and_reads_across_links() {
    let page = tree(
        "term\n text|str.zfill(width)\ndefinition\n paragraph\n  text|See\n  link|len()|e1\n  text|, then pad.\nterm\n text|other",
    );
    let found = renderer(&page).find("zfill", 1).unwrap();
    assert!(
        found.contains("then pad") && !found.contains("other"),
        "{found}"
    );
    assert!(
        renderer(&page)
            .find("see len(), then", 1)
            .unwrap()
            .starts_with("1 match")
    );
}

#[test]
fn find_prefers_a_whole_word_and_knows_a_terms_anchor() {
    let page = tree(
        "term|||anchor=str.split\n text|split()\ndefinition\n text|Words\nterm\n text|splitlines()\ndefinition\n text|Lines",
    );
    for words in ["split", "str.split()"] {
        let found = renderer(&page).find(words, 1).unwrap();
        assert!(
            found.contains("Words") && !found.contains("Lines"),
            "{found}"
        );
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn page_text_cannot_forge_a_line_or_a_ref(name in hostile_text(), value in hostile_text(), fact in hostile_text()) {
        let mut page = tree("textbox||e7\nlink||e8\ntext");
        (page.nodes[0].name, page.nodes[0].value) = (name.clone(), Some(value.clone()));
        page.nodes[0].attributes.push(("invalid".into(), fact.clone()));
        page.nodes[1].attributes.push(("url".into(), format!("/{fact}")));
        page.nodes[2].name = format!("{value}.{name}");
        let printed = printed(&page);
        let starts: Vec<&str> = printed.lines().map(|line| line.trim_start_matches([' ', '-', '\'']).split([' ', ':']).next().unwrap()).collect();
        prop_assert_eq!(starts, ["textbox", "link", "/url", "text"]);
        prop_assert_eq!(printed.matches("[ref=").count(), 2);
        prop_assert!(!printed.chars().any(|c| c != '\n' && is_control(c)));
    }
}
