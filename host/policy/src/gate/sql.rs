//! Judging a control by the SQL that it would run.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::evidence::{BoxKind, Control, ControlKind, TextBox};
use super::judge::Label;
use super::phrase::Phrase;
use super::text::spaced;
use super::vocabulary::Sense;

/// Comments, strings and quoted names, in which a keyword means nothing.
static INERT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"--[^\n]*|(?s:/\*.*?\*/)|(?<quoted>'[^']*'|"[^"]*"|`[^`]*`|\[[^\]\n]*\])"#)
});

/// What a message calls each statement, what it does, and a pattern for it. A pattern asks for more
/// than the verb, so that a sentence such as "Delete from the list" is no statement.
static STATEMENTS: LazyLock<[(&str, &str, Regex); 7]> = LazyLock::new(|| {
    // Some dialects need no semicolon, and WITH puts a statement inside or after brackets.
    const START: &str = r"(?im)(?:^|[;()])\s*(?:explain\s+analyze\s+)?";
    const NAME: &str = r"(?:only\s+)?[\w.$]+";
    const DESTROYS: &str = "destroys data";
    const ACCESS: &str = "changes who has access";
    [
        ("DROP", DESTROYS, r"drop\s+(?:(?:temporary|materialized|foreign|external)\s+)?(?:table|database|schema|keyspace|view|index|trigger|function|procedure|sequence|type|extension|user|role|owned)\s+\w"),
        ("TRUNCATE", DESTROYS, r"truncate\s+(?:table\s+\w|NAME\s*(?:$|[;,]|cascade|restart))"),
        ("DELETE", DESTROYS, r"delete\s+(?:\w+\s+)?from\s+NAME(?:\s*(?:$|[;)])|(?:\s+as)?(?:\s+\w+)?\s+(?:where|using|returning|limit|order|join|inner|left)\b)"),
        ("ALTER TABLE … DROP", DESTROYS, r"alter\s+table\s[^;]*\bdrop\s"),
        ("UPDATE", "overwrites data", r"update\s+(?:or\s+\w+\s+)?NAME(?:(?:\s+as)?\s+\w+|\s[^;]*\bjoin\s[^;]*)?\s+set\s+(?:[\w.]+\s*=|\()"),
        ("GRANT", ACCESS, r"grant\s+(?:[^;]*\son\s[^;]*|\w+)\sto\s"),
        ("REVOKE", ACCESS, r"revoke\s+(?:[^;]*\son\s[^;]*|\w+)\sfrom\s"),
    ]
    .map(|(name, effect, pattern)| (name, effect, regex(&[START, &pattern.replace("NAME", NAME)].concat())))
});

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the built-in pattern is valid")
}

/// The clause names the kind of statement and quotes none of it, since a box may hold a secret.
pub(super) fn by_sql(control: &Control, label: &Label) -> Option<String> {
    let mut run = control
        .boxes
        .iter()
        .filter(|each| runs(control, label, each));
    run.find_map(|each| {
        let code = INERT.replace_all(&each.text, |found: &Captures| match found.name("quoted") {
            Some(_) => "x",
            None => " ",
        });
        let (name, effect, _) = STATEMENTS
            .iter()
            .find(|(.., pattern)| pattern.is_match(&code))?;
        Some(format!(
            "it would run the SQL statement {name}, which {effect}"
        ))
    })
}

/// Whether the text is run, and not saved, searched for or posted as a comment.
fn runs(control: &Control, label: &Label, text_box: &TextBox) -> bool {
    let any_is = |names: &[String], sense| {
        names
            .iter()
            .any(|name| Phrase::of(&spaced(name)).has(sense))
    };
    let is_editor = text_box.kind == BoxKind::Editor;
    // A one-line "query" is a search.
    let is_for_sql = any_is(&text_box.names, Sense::Sql)
        || (text_box.kind != BoxKind::Line && any_is(&text_box.names, Sense::Query));
    if control.kind == ControlKind::Field {
        return is_for_sql || is_editor;
    }
    if [Sense::Dry, Sense::About, Sense::Topic]
        .into_iter()
        .any(|sense| label.has(sense))
    {
        return false;
    }
    label.has(Sense::Run)
        || (label.blank && any_is(&control.hints, Sense::Run))
        || (label.agrees && (is_for_sql || (is_editor && control.submits)))
        || (control.submits && is_for_sql && (!label.calm || label.has(Sense::Export)))
}
