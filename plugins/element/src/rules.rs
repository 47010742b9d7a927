//! Declarations in words: where each is written, and why it loses.

use tabwarden_sdk::inspect::{Declaration, Origin, Outcome, Style};
use tabwarden_sdk::text::{clip, plain};

use crate::words::short_file;

const MAX_SELECTOR_CHARS: usize = 120;
const MAX_VALUE_CHARS: usize = 160;
/// A rule further along its line is in a minified sheet, where the line says little.
const MAX_PLAIN_COLUMN: u32 = 200;

pub fn winner(style: &Style) -> Option<&Declaration> {
    (style.declarations.first()).filter(|it| it.outcome == Outcome::Wins)
}

pub fn losers(style: &Style) -> impl Iterator<Item = &Declaration> {
    (style.declarations.iter()).filter(|it| it.outcome != Outcome::Wins)
}

pub fn value(text: &str) -> String {
    plain(&clip(text, MAX_VALUE_CHARS))
}

/// As in `color: red !important`.
pub fn written(declaration: &Declaration) -> String {
    let mark = if declaration.important {
        " !important"
    } else {
        ""
    };
    format!(
        "{}: {}{mark}",
        value(&declaration.name),
        value(&declaration.value)
    )
}

/// As in `.card p { color: red } at app.css:12`. `body` is what goes in the braces.
pub fn rule(declaration: &Declaration, body: &str, origin: &str) -> String {
    let selector = plain(&clip(&declaration.selector, MAX_SELECTOR_CHARS));
    let (file, line) = (short_file(&declaration.file, origin), declaration.line);
    let numbered = |words: &str| match line {
        0 => String::new(),
        _ => words.replace('N', &line.to_string()),
    };
    let place = match declaration.origin {
        Origin::Withheld => return "a rule that is withheld".into(),
        Origin::Inline => return format!("the style attribute {{ {body} }}"),
        Origin::Attribute => return format!("an HTML attribute {{ {body} }}"),
        Origin::Browser => "in the browser's defaults".into(),
        Origin::Constructed => "in a constructed style sheet".into(),
        Origin::File if declaration.column > MAX_PLAIN_COLUMN => {
            format!("at {file}:{line}:{}", declaration.column)
        }
        Origin::File if declaration.own_line > line => {
            format!("at {file}:{line}-{}", declaration.own_line)
        }
        Origin::File => format!("at {file}{}", numbered(":N")),
        Origin::Compiled => format!("in {file}{}", numbered(" (line N of its compiled CSS)")),
        Origin::StyleElement => {
            let name = plain(&clip(&declaration.file, 60));
            let tag = format!("style {name}");
            format!("in a script's <{}>{}", tag.trim_end(), numbered(", line N"))
        }
    };
    let condition = match declaration.condition.as_str() {
        condition if condition.is_empty() || declaration.outcome == Outcome::Condition => {
            String::new()
        }
        condition => format!(", under {}", value(condition)),
    };
    format!("{selector} {{ {body} }} {place}{condition}")
}

pub fn describe(declaration: &Declaration, origin: &str) -> String {
    rule(declaration, &written(declaration), origin)
}

pub fn why_not(loser: &Declaration, winner: Option<&Declaration>) -> String {
    let specificity = |it: &Declaration| it.specificity.map(|(a, b, c)| format!("{a},{b},{c}"));
    let layer = |it: &Declaration| match it.layer.as_deref() {
        None => "no layer".into(),
        Some("") => "an unnamed layer".into(),
        Some(name) => format!("layer {}", value(name)),
    };
    let against = |of: &dyn Fn(&Declaration) -> Option<String>| {
        let known = winner.filter(|it| it.origin != Origin::Withheld);
        let both = of(loser).zip(known.and_then(of));
        both.map_or(String::new(), |(own, other)| {
            format!(" ({own} against {other})")
        })
    };
    match loser.outcome {
        Outcome::Wins => "wins".into(),
        Outcome::Importance => "loses to !important".into(),
        Outcome::Origin if loser.important => "loses to the browser's !important".into(),
        Outcome::Origin => "loses to the page's styles".into(),
        Outcome::Tree if loser.important => "loses to !important in a shadow tree".into(),
        Outcome::Tree => "loses to a rule outside its shadow tree".into(),
        Outcome::Inline => "loses to the inline style".into(),
        Outcome::Layer => format!("loses on layer order{}", against(&|it| Some(layer(it)))),
        Outcome::Specificity => format!("loses on specificity{}", against(&specificity)),
        Outcome::Proximity => "loses to a nearer @scope".into(),
        Outcome::Order => "loses on order, as it comes earlier".into(),
        Outcome::Condition => format!("{} does not match", value(&loser.condition)),
        Outcome::Invalid => "is invalid".into(),
    }
}

/// The winners of these styles, with those of one rule together.
pub fn by_rule<'a>(styles: impl IntoIterator<Item = &'a Style>, origin: &str) -> Vec<String> {
    let mut rules: Vec<(&Declaration, Vec<String>)> = Vec::new();
    for style in styles {
        let Some(own) = winner(style) else { continue };
        let mut text = written(own);
        if let Some(computed) = style.value.as_ref().filter(|_| own.value.contains("var(")) {
            text += &format!(" = {}", value(computed));
        }
        let place = |it: &Declaration| {
            (
                it.origin,
                it.line,
                it.column,
                it.file.clone(),
                it.selector.clone(),
            )
        };
        match rules
            .iter_mut()
            .find(|(other, _)| place(other) == place(own))
        {
            Some((_, body)) if body.contains(&text) => {}
            Some((last, body)) => {
                body.push(text);
                if own.own_line > last.own_line {
                    *last = own;
                }
            }
            None => rules.push((own, vec![text])),
        }
    }
    let line = |(last, body): (&Declaration, Vec<String>)| rule(last, &body.join("; "), origin);
    rules.into_iter().map(line).collect()
}
