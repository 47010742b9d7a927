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
