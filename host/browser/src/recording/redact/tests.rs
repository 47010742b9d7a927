use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn redacted(text: &str, kind: Text) -> String {
    let mut redactor = Redactor::new(Masker::default());
    let text = redactor.text(text, kind);
    redactor.found().hide(&text).into_owned()
}

#[test]
fn what_is_no_credential_stays_as_it_was() {
    for data in [
        "https://a.test/list?page=2&author=ada&code=FR#top",
        r#"{"token_type": "Bearer", "code":"VALIDATION_ERROR", "max_tokens":100, "key":"row12345"}"#,
    ] {
        assert_eq!(redacted(data, Text::Data), data);
    }
    let code =
        r#"fetch('/a?token=' + token, { credentials: "include" }); x = { type: 'password' }"#;
    assert_eq!(redacted(code, Text::Code), code);
}

#[test]
fn a_cookie_is_hidden_where_a_body_repeats_it() {
    let mut redactor = Redactor::new(Masker::default());
    assert_eq!(
        redactor.header("Set-Cookie", "u=k3j4h5g6f7; Path=/"),
        MASKED
    );
    assert_eq!(redactor.found().hide("id k3j4h5g6f7"), "id [masked]");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn a_named_credential_is_hidden_in_every_syntax(
        name in "access_token|apiKey|password|csrf-token|PHPSESSID",
        value in "Z9[A-Za-z0-9]{10,30}",
        form in prop::sample::select(vec![
            "https://a.test/?a=1&N=V#x", "https://a.test/?next=/in?N=V", "https://a.test/?next=%2Fin%3FN%3DV",
            "N=V&b=2", r#"{"a":"b", "N" : "V"}"#, r#"{"N":{"id":"V"}}"#, r#"{"N":["V"]}"#,
            r#"{"data":"{\"N\":\"V\"}"}"#, "name=\"N\"\r\n\r\nV\r\n", "<N>V</N>", "let N = 'V'",
            "<input type=hidden name=N value=V>", r#"<meta content="V" name="N">"#, "https://ada:V@a.test/",
        ]),
    ) {
        let text = form.replace('V', "\0").replace('N', &name).replace('\0', &value);
        let hidden = redacted(&text, Text::Data);
        prop_assert_eq!(hidden, text.replace(&value, MASKED));
    }

    #[test]
    fn json_stays_json(name in "token|note|pin", value in r#"(\PC|["\\&=']|token){0,20}"#) {
        let json = serde_json::json!({ name: value }).to_string();
        prop_assert!(serde_json::from_str::<Value>(&redacted(&json, Text::Data)).is_ok());
    }
}
