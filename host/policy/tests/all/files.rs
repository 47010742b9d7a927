use proptest::prelude::*;
use tabwarden_policy::{Capability, Mode, PRESETS, Policy, Zone, json_schema, parse_url};

use crate::{policy, seeded};

#[test]
fn what_a_file_leaves_out_keeps_its_default() {
    let policy = policy(
        "[zones.red]\ncapabilities = ['files']\n[commands.playwright]\nargv = ['pnpm', 'test']",
    );
    assert_eq!(policy.zone_of(Capability::Files), Zone::Red);
    assert_eq!(policy.zone_of(Capability::PageEval), Zone::Red);
    assert_eq!(policy.zone_of(Capability::Input), Zone::Yellow);
    assert_eq!(policy.mode_of(Zone::Red), Mode::Force);
    assert_eq!(policy.limits().memory_bytes, 256 << 20);
    let command = policy.command("playwright").unwrap();
    assert_eq!(command.option("grep", "--x").unwrap(), "--grep=--x");
    assert!(
        command
            .option("config", "x")
            .unwrap_err()
            .how_to_run()
            .contains("[commands.playwright]")
    );
}

#[test]
fn an_error_has_its_line_and_its_fix() {
    for (text, line, fix) in [
        ("version = 1\n[zone.red]", 2, "Did you mean `zones`?"),
        ("[zones.red]\n\nmod = 'deny'", 3, "Did you mean `mode`?"),
        ("[zones.purple]", 1, "green, yellow, red, black"),
        (
            "[zones.red]\nmode = 'confrim'",
            2,
            "Did you mean `confirm`?",
        ),
        (
            "[zones.red]\ncapabilities = [\n'files',\n'page-evil']",
            4,
            "Did you mean `page-eval`?",
        ),
        (
            "[zones.green]\ncapabilities = ['page-eval']",
            2,
            "only ever red or black",
        ),
        ("[zones.red]\nmode = 'allow'", 2, "always needs force"),
        (
            "[[sites]]\norigin = 'a.test'\nred = 'allow'",
            3,
            "always needs force",
        ),
        ("[zones.black]\nmode = 'force'", 2, "never granted"),
        (
            "zones.green.capabilities = ['files']\nzones.red.capabilities = ['files']",
            2,
            "under both",
        ),
        ("\n[sites]\norigin = 'a.test'", 2, "[[sites]]"),
        (
            "[origins]\nallow = ['a.test',\n'https://a.test/admin']",
            3,
            "no path",
        ),
        ("[origins]\nallow = 'a.test'", 2, "square brackets"),
        (
            "[[elements]]\nname = '('\nzone = 'red'",
            2,
            "regular expression",
        ),
        ("\n[[elements]]\nzone = 'red'", 2, "`name`, `css` or `role`"),
        ("[[elements]]\ncss = 'a[href'\nzone = 'red'", 1, "selector"),
        (
            "[[requests]]\nmethods = ['DELET']\nzone = 'red'",
            2,
            "Did you mean `DELETE`?",
        ),
        ("[[requests]]\nurl = '*'", 1, "missing key `zone`"),
        ("\n[secrets.A]\norigins = []", 2, "no origins"),
        ("[commands.lint]\nseconds = 5", 1, "no program"),
        ("[limits]\nseconds = 0", 2, "from 1 to"),
        ("[plugins.a]\nzones = ['black']", 2, "never granted"),
        ("[future]\n[zones]\n", 1, "unknown key"),
        ("version = 3\n[future]", 1, "Upgrade Tabwarden"),
    ] {
        let error = Policy::parse(text).unwrap_err();
        assert!(error.to_string().contains(fix), "{text}: {error}");
        assert_eq!(error.line(), line, "{text}: {error}");
        assert!(
            error.report().starts_with(&error.to_string()),
            "{}",
            error.report()
        );
    }
}

#[test]
fn a_file_saved_on_windows_means_the_same() {
    let text = "# Für alle\nversion = 1\n[zones.red]\nmode = \"Deny\"\n[[elements]]\nname = \"^Löschen\"\nzone = \"RED\"\n";
    let windows = text.replace('\n', "\r\n");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{windows}");
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&windows, u16::to_le_bytes),
    ] {
        assert_eq!(
            format!("{:?}", Policy::parse_file("p", &bytes).unwrap()),
            format!("{:?}", policy(text))
        );
    }
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let error = Policy::parse_file("p", &latin1).unwrap_err();
    assert_eq!(
        (
            error.line(),
            error.to_string().contains("Save the file as UTF-8")
        ),
        (6, true)
    );
}

#[test]
fn the_ready_policies_parse_and_so_do_their_commented_examples() {
    for preset in PRESETS {
        let (name, text) = (preset.name, &preset.text());
        let uncommented = text.lines().map(|line| {
            line.strip_prefix("# ")
                .filter(|rest| rest.starts_with('[') || rest.contains(" = "))
                .unwrap_or(line)
        });
        policy(&uncommented.collect::<Vec<_>>().join("\n"));
        assert_eq!(
            policy(text).warnings().len(),
            usize::from(name == "local-dev"),
            "{name}"
        );
    }
    assert_eq!(
        format!("{:?}", policy(&PRESETS[0].text())),
        format!("{:?}", Policy::default())
    );
}

#[test]
fn command_is_named_where_it_undoes_another_limit() {
    let limited = "origins.allow = ['a.test']\n";
    assert!(policy(limited).warnings()[0].contains("undoes [origins]"));
    assert!(
        policy(&format!("{limited}zones.black.capabilities = ['command']"))
            .warnings()
            .is_empty()
    );
}

#[test]
fn the_schema_is_closed_and_lists_the_words() {
    let schema = json_schema();
    assert_eq!(schema["additionalProperties"], false);
    assert_eq!(
        schema["definitions"]["Mode"]["enum"],
        serde_json::json!(["allow", "force", "confirm", "deny"])
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_parses_or_points_into_itself(preset in 0..PRESETS.len(), edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6)) {
        let mut bytes = PRESETS[preset].text().replace("# [", "[").into_bytes();
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = Policy::parse_file("p", &bytes) {
            prop_assert!(error.report().contains(", line "));
        }
    }

    #[test]
    fn a_parsed_url_parses_to_itself(text in "[a-cé0-9:/.@\\[\\]?# ]{0,16}") {
        if let Ok(url) = parse_url(&text) && url.has_host() && url.scheme().starts_with("http") {
            prop_assert_eq!(parse_url(url.as_str()), Ok(url));
        }
    }
}
