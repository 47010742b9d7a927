use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{check, validate};

fn checked(arguments: Value) -> Result<Value, String> {
    let schema = validate(json!({
        "type": "object",
        "required": ["action"],
        "properties": {
            "action": {"type": "string", "enum": ["click", "fill"]},
            "label": {"type": "string"},
            "exact": {"type": "boolean"},
            "timeout": {"type": "integer", "minimum": 0},
            "values": {"type": "array", "items": {"type": "string"}},
            "args": {"type": "array"},
            "steps": {"type": "array", "items": {"type": "object", "x-like-parent": true}},
        },
    }));
    let Value::Object(arguments) = arguments else {
        unreachable!()
    };
    check(&schema.unwrap(), arguments, Duration::from_secs(60))
        .map(|checked| checked.arguments.into())
}

#[test]
fn values_that_arrive_as_json_strings_are_unwrapped() {
    assert_eq!(
        checked(
            json!({"action": "fill", "label": "5", "exact": "true", "timeout": "5.0", "values": "[\"a\"]"})
        ),
        Ok(json!({"action": "fill", "label": "5", "exact": true, "timeout": 5, "values": ["a"]})),
    );
}

#[test]
fn null_leaves_an_argument_out_but_stays_in_a_list() {
    assert_eq!(
        checked(json!({"action": "fill", "label": null, "args": [null, "1"]})),
        Ok(json!({"action": "fill", "args": [null, "1"]})),
    );
}

#[test]
fn an_empty_value_is_dropped_only_where_it_does_not_fit() {
    assert_eq!(
        checked(json!({
            "action": "fill", "label": "", "exact": "", "timeout": 0, "values": {}, "wait_for_previous": true,
            "steps": [{"action": "fill", "force": false, "_browserToken": "", "steps": []}],
        })),
        Ok(json!({"action": "fill", "label": "", "timeout": 0, "steps": [{"action": "fill"}]})),
    );
}

#[test]
fn a_timeout_over_the_limit_leaves_time_to_answer() {
    for (given, kept) in [(60_000, 60_000), (60_001, 55_000), (u64::MAX, 55_000)] {
        let arguments = checked(json!({"action": "fill", "timeout": given})).unwrap();
        assert_eq!(arguments["timeout"], kept);
    }
}

#[test]
fn each_fault_names_the_argument_and_the_fix() {
    for (arguments, expected) in [
        (
            json!({}),
            "Missing argument `action`: give one of click, fill.",
        ),
        (
            json!({"acton": "fill"}),
            "Unknown argument `acton`. Did you mean `action`?",
        ),
        (
            json!({"action": "fill", "forse": true}),
            "Unknown argument `forse`. The arguments are: action,",
        ),
        (
            json!({"action": "clik"}),
            "not \"clik\". Did you mean `click`?",
        ),
        (
            json!({"action": "fill", "label": 5}),
            "`label` must be a string, not 5.",
        ),
        (
            json!({"action": "fill", "timeout": 1.5}),
            "`timeout` must be an integer",
        ),
        (
            json!({"action": "fill", "timeout": -1}),
            "must be at least 0, not -1.",
        ),
        (
            json!({"action": "fill", "label": 0}),
            "`label` must be a string, not 0.",
        ),
        (json!({"action": ""}), "must be one of click, fill"),
        (
            json!({"action": "fill", "values": [1]}),
            "`values[0]` must be a string",
        ),
        (
            json!({"action": "fill", "steps": [{"action": "fill", "lable": "x"}]}),
            "`steps[0].lable`. Did you mean `label`?",
        ),
        (
            json!({"action": "fill", "steps": [{"action": "fill", "steps": [{}]}]}),
            "Unknown argument `steps[0].steps`",
        ),
        (
            json!({"action": "fill", "steps": [{"force": true}]}),
            "put it at the top level",
        ),
    ] {
        let message = checked(arguments).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let key = "action|label|exact|timeout|values|args|steps";
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-5i32..70_000).prop_map(Value::from),
        r#"click|fill|true|[0-9]{1,3}|\[\]|\["a"\]|\PC{0,4}"#.prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 16, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn accepted_arguments_need_no_second_change(key in "label|exact|timeout|values|args|steps", value in any_json()) {
        match checked(json!({"action": "click", &key: value})) {
            Ok(once) => prop_assert_eq!(checked(once.clone()), Ok(once)),
            Err(message) => prop_assert!(message.contains(&key), "{}", message),
        }
    }
}
