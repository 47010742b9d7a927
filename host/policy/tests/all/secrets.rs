use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::prelude::*;
use secrecy::ExposeSecret;
use tabwarden_policy::{Masker, Secrets};

use crate::{policy, seeded};

const HERE: &str = "http://localhost:1/";

fn secrets(value: &str) -> Secrets {
    let text = "secrets.PW = { env = 'VAR', origins = ['localhost:*'] }\nsecrets.UNSET = { origins = ['localhost:*'], any_field = true }";
    Secrets::load(&policy(text), |variable| {
        (variable == "VAR").then(|| value.to_owned())
    })
}

#[test]
fn a_secret_goes_only_where_the_policy_says() {
    let secrets = secrets("s3cret");
    assert_eq!(
        secrets
            .reveal("{{secret:PW}}!", HERE, true)
            .unwrap()
            .expose_secret(),
        "s3cret!"
    );
    let rule = |text, url, password| {
        secrets
            .reveal(text, url, password)
            .unwrap_err()
            .rule
            .to_string()
    };
    assert_eq!(
        rule("{{secret:PW}}", "http://127.0.0.1:1/", true),
        "secrets.PW.origins"
    );
    assert_eq!(
        rule("{{secret:PW}}", "about:blank", true),
        "secrets.PW.origins"
    );
    assert_eq!(rule("{{secret:PW}}", HERE, false), "secrets.PW.any_field");
    assert_eq!(rule("{{secret:UNSET}}", HERE, false), "secrets.UNSET.env");
    assert_eq!(rule("{{secret:VAR}}", HERE, true), "secrets");
    assert!(!format!("{secrets:?}").contains("s3cret"));
}

#[test]
fn a_typed_password_is_hidden_but_a_common_word_only_as_a_password() {
    let mut masker = Masker::default();
    masker.learn("admin");
    masker.learn("hunter2");
    let masked = masker.mask(r#"/admin/?user=admin&password=admin {"pwd": "admin"} said hunter2"#);
    assert_eq!(
        masked,
        r#"/admin/?user=admin&password=[password] {"pwd": "[password]"} said [password]"#
    );
}

#[test]
fn a_long_key_is_masked_on_one_line_too() {
    let key = "Zm9v+/YmFy\n".repeat(400);
    assert_eq!(
        secrets(&key).masker().mask(&key.trim().replace('\n', " ")),
        "[secret:PW]"
    );
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_secret_is_masked_in_every_encoding(value in "x[ -~é日😀\t]{4,14}x") {
        let json = |text: &str| serde_json::to_string(text).unwrap().trim_matches('"').to_owned();
        let percent = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let ascii_json: String = value.encode_utf16().map(|unit| match char::from_u32(unit.into()).filter(char::is_ascii_alphanumeric) {
            Some(c) => c.to_string(),
            None => format!("\\u{unit:04X}"),
        }).collect();
        let form = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
        let html = value.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&#x27;");
        let masker = secrets(&value).masker();
        for spelling in [value.clone(), json(&value), json(&json(&value)), percent(&value), percent(&percent(&value)), ascii_json, form, html] {
            let text = format!("a={spelling}&b");
            prop_assert_eq!(masker.mask(&text), "a=[secret:PW]&b");
        }
    }
}

#[test]
fn only_a_short_plain_word_is_left_outside_password_fields() {
    let hidden = |password: &str, shown: &str| {
        let mut masker = Masker::default();
        masker.learn(password);
        assert_eq!(
            masker
                .mask(&format!("pw={password}&"))
                .matches("[password]")
                .count(),
            1,
            "{password}"
        );
        masker.matches(&format!("<p>{shown}</p>"))
    };
    for word in [
        "a1!",
        "x      ",
        "12345678",
        "password",
        "PASSWORD",
        "Password",
        "пароль",
    ] {
        assert!(!hidden(word, word), "{word}");
    }
    for word in [
        "hunter2",
        "PassWord",
        "passwords",
        "123456789",
        "CorrectHorseBatteryStaple",
    ] {
        assert!(hidden(word, word), "{word}");
    }
    assert!(hidden("hunter22", "HUNTER22") && !hidden("hunter2", "HUNTER2"));
    let long = "Horse-ü9".repeat(20_000);
    assert!(hidden(&long, &long.to_uppercase()));
}

#[test]
fn a_mention_of_a_secret_is_not_learned() {
    let mut masker = Masker::default();
    masker.learn("x{{secret:PW}}");
    assert!(masker.is_empty());
}

#[test]
fn typing_one_password_many_times_forgets_no_other() {
    let mut masker = Masker::default();
    (0..64).for_each(|index| masker.learn(&format!("pw-{index}-x")));
    (0..100).for_each(|_| masker.learn("pw-63-x"));
    assert_eq!(masker.blank("a pw-0-x b pw-63-x"), "a \0 b \0");
}

#[test]
fn a_secret_is_found_in_any_part_of_a_text_that_touches_it() {
    let secrets = secrets("é ab");
    let found = |part| secrets.found_in("x=%C3%A9+ab;", part);
    assert_eq!([found(0..3), found(5..6), found(10..99)], [["PW"]; 3]);
    assert!(found(0..2).is_empty() && found(11..12).is_empty() && found(5..5).is_empty());
    assert_eq!(self::secrets("abab").found_in("ababab", 5..6), ["PW"]);
}

#[test]
fn secrets_with_one_value_are_each_found() {
    let text = "secrets.A.origins = ['a.test']\nsecrets.B.origins = ['b.test']";
    let secrets = Secrets::load(&policy(text), |_| Some("shared".into()));
    assert_eq!(secrets.found_in("shared", 0..1), ["A", "B"]);
    assert_eq!(secrets.masker().mask("shared"), "[secret:A]");
}

#[test]
fn a_pasted_secret_has_the_limits_of_a_typed_one() {
    let secrets = secrets("s3cret");
    assert_eq!(secrets.may_go_to("PW", HERE, true), Ok(()));
    for (url, password_field) in [(HERE, false), ("https://other.test/", true)] {
        let pasted = secrets.may_go_to("PW", url, password_field).unwrap_err();
        let typed = secrets
            .reveal("{{secret:PW}}", url, password_field)
            .unwrap_err();
        assert_eq!(pasted.rule, typed.rule);
        assert!(!pasted.reason().contains("typed"), "{pasted}");
    }
}
