//! Refuses a checkout over the amount in the setting `limit`.

use regex_lite::Regex;
use tabwarden_sdk::hooks::{Action, Verdict, Write};
use tabwarden_sdk::{Attributes, Error, Result, hook, host, text::fold, tree};

const CHECKOUT: &str = "check-?out|(order|pay|payment|purchase|buy|charge)s?(\\.\\w+)?/?$";
const PAY_BUTTON: &str = "\\b(pay|buy|purchase|check ?out|(place|complete|confirm|submit) .*\
    (order|payment)|order now|kaufen|bestellen|bezahlen|payer|commander|acheter|pagar|comprar)\\b";
const TOTAL: &str = "(^|[^\\w-])(totale?|amount due|to pay|gesamt\\w*|summe|à payer)\\b";
const NOT_MONEY: &str = r"\d+([.,]\d+)? ?(%|items?|arti[ck]\w+)|#\d+";
const MONEY: &str = r"([$€£¥₹]|usd|eur|chf) ?\d|\d ?([$€£¥₹]|usd|eur|chf|kr|zł)|\d[.,]\d\d\b";
const NUMBER: &str = r"\d+(?:[.,']\d+| \d{3}\b)*";
const AMOUNT_FIELD: &str = r"(?i)(amount|total)([\W_]*(price|value|due|(in_?)?cents))?\W*$";

/// Refuses a pay button, or Enter on a checkout page, if the page's total is over the limit.
#[hook(before_action, needs = [PageRead])]
fn check_total(action: Action) -> Result<Verdict> {
    let name = fold(action.fact("control").unwrap_or(&action.name));
    let key = action.value.as_deref().unwrap_or_default();
    let enters = action.kind == "press" && key.ends_with("Enter") && action.role != "link";
    let presses = enters || action.kind == "click" || matches!(key, " " | "Space");
    let is_button =
        matches!(&*action.role, "button" | "generic") || action.fact("submits").is_some();
    let pays = presses && is_button && regex(PAY_BUTTON)?.is_match(&name);
    if !(pays || enters && is_checkout(&action.url)?) {
        return Ok(Verdict::Proceed);
    }
    let (total, money, not_money) = (regex(TOTAL)?, regex(MONEY)?, regex(NOT_MONEY)?);
    let nodes = tree::read(None, false)?.nodes.into_iter();
    let lines = nodes.filter(|node| node.role != "columnheader");
    let lines = lines.map(|node| fold(&(node.name + " " + &node.value.unwrap_or_default())));
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let mut found = Vec::from_iter((pays && money.is_match(&name)).then_some(name));
    for at in (0..lines.len()).filter(|&at| total.is_match(&lines[at])) {
        // A label with no price of its own has it in the next cell, unless that is a sentence.
        let next = lines.get(at + 1).filter(|_| !money.is_match(&lines[at]));
        let next = next.filter(|it| money.is_match(it) || !it.contains(char::is_alphabetic));
        found.extend([&lines[at]].into_iter().chain(next).cloned());
    }
    let amounts = numbers(&not_money.replace_all(&found.join(";"), ";"))?;
    judge("The total on the page", amounts, true)
}

/// Refuses a write whose amount is over the limit, and a checkout whose amount it cannot read.
#[hook(before_write)]
fn check_amount(write: Write) -> Result<Verdict> {
    let (field, mut amounts, mut is_read) = (regex(AMOUNT_FIELD)?, vec![], write.is_complete);
    let is_amount = |(name, value): &&(String, String)| field.is_match(name) && !value.is_empty();
    for (name, value) in write.fields.iter().filter(is_amount) {
        let found = numbers(&fold(value))?;
        is_read &= found.len() == 1;
        let is_cents = name.to_lowercase().contains("cents");
        amounts.extend(found.iter().map(|it| it / if is_cents { 100. } else { 1. }));
    }
    let mutation = write.fact("graphql").unwrap_or_default();
    let to_checkout = is_checkout(&write.url)? || is_checkout(mutation)?;
    if !to_checkout && amounts.is_empty() && (is_read || !is_checkout(&write.page_url)?) {
        return Ok(Verdict::Proceed);
    }
    judge("The amount in the request", amounts, is_read)
}

fn judge(subject: &str, amounts: Vec<f64>, is_read: bool) -> Result<Verdict> {
    let settings = host::settings();
    let limit = settings.attribute("limit").and_then(|it| it.parse().ok());
    let unset = || Error::invalid("Set `limit` in the plugin's settings to a number, such as 100.");
    let limit = limit.filter(|it: &f64| it.is_finite()).ok_or_else(unset)?;
    let problem = match amounts.into_iter().reduce(f64::max) {
        Some(amount) if amount > limit => format!("is {amount:.2}, over the limit of {limit:.2}"),
        Some(_) if is_read => return Ok(Verdict::Proceed),
        _ => format!("cannot be read, so it may be over the limit of {limit:.2}"),
    };
    Ok(Verdict::refuse(format!("{subject} {problem}.")))
}

/// A last `.` or `,` is the decimal mark unless three digits follow it, so 1.299 is 1299.
fn numbers(text: &str) -> Result<Vec<f64>> {
    let parse = |number: &str| {
        let decimal = number.rsplit_once(['.', ',']).filter(|it| it.1.len() != 3);
        let (whole, fraction) = decimal.unwrap_or((number, "0"));
        let plain = format!("{}.{fraction}", whole.replace(['.', ',', '\'', ' '], ""));
        plain.parse().unwrap_or(f64::INFINITY)
    };
    let all = regex(NUMBER)?;
    Ok(all.find_iter(text).map(|it| parse(it.as_str())).collect())
}

fn is_checkout(url: &str) -> Result<bool> {
    let settings = host::settings();
    let pattern = regex(settings.attribute("checkout").unwrap_or(CHECKOUT))?;
    Ok(pattern.is_match(&fold(url.split(['?', '#']).next().unwrap_or(url))))
}

fn regex(pattern: &str) -> Result<Regex> {
    Regex::new(pattern).map_err(|error| Error::invalid(format!("Fix {pattern:?}: {error}.")))
}

tabwarden_sdk::export!(hooks = [check_total, check_amount]);
