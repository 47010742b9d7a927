//! What `tabwarden login` says about a login. It never shows a value.

use std::{collections::BTreeSet, fmt, path::Path};

use tabwarden_browser::SiteLogin;
use tabwarden_text::line;

const MAX_NAMED_SITES: usize = 12;
const MAX_REASON_CHARS: usize = 300;

pub struct Saved<'a> {
    pub login: &'a SiteLogin,
    pub name: &'a str,
    /// The one that was asked for.
    pub origin: &'a str,
    pub file: &'a Path,
    pub replaced: bool,
}

impl fmt::Display for Saved<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { login, name, .. } = self;
        let (origins, contents) = (login.origins.join(", "), contents(login));
        writeln!(f, "Saved the login {name:?} for {origins}: {contents}.")?;
        if self.replaced {
            writeln!(f, "It replaced the earlier login of that name.")?;
        }
        if !login.parent_domains.is_empty() {
            let domains = names(&login.parent_domains, 0);
            writeln!(
                f,
                "Some of its cookies are for all of {domains}, so they may sign in to other sites there."
            )?;
        }
        if !login.other_ports.is_empty() {
            let ports = names(&login.other_ports, 0);
            writeln!(
                f,
                "It has cookies that {ports} set, since a browser sends a host's cookies to all its ports."
            )?;
        }
        for line in omissions(login) {
            writeln!(f, "{line}")?;
        }
        writeln!(f, "File: {}", self.file.display())?;
        let (name, origin) = (shell_word(name), shell_word(self.origin));
        writeln!(f, "Try it:  tabwarden open {origin} --login {name}")?;
        writeln!(f, "Use it:  tabwarden serve --login {name}")
    }
}

pub fn nothing_found(login: &SiteLogin) -> String {
    let found = format!(
        "No cookie or storage was found for {}. Sign in there first. A password that the browser itself asked for is no part of a login.",
        login.origins.join(", ")
    );
    [vec![found], omissions(login)].concat().join("\n")
}

fn contents(login: &SiteLogin) -> String {
    let origins = &login.state.origins;
    let local = origins.iter().map(|it| it.local_storage.len()).sum();
    let session = origins.iter().map(|it| it.session_storage.len()).sum();
    let databases = origins.iter().map(|it| it.indexed_db.len()).sum();
    let parts = [
        (login.state.cookies.len(), "cookie"),
        (local, "local storage item"),
        (session, "session storage item"),
        (databases, "IndexedDB database"),
    ];
    let parts = parts.into_iter().filter(|(number, _)| *number > 0);
    Vec::from_iter(parts.map(|(number, noun)| count(number, noun))).join(", ")
}

fn omissions(login: &SiteLogin) -> Vec<String> {
    let mut lines = Vec::from_iter(login.not_kept.iter().map(|(origin, what)| {
        format!("Not kept from {origin}: {}.", line(what, MAX_REASON_CHARS))
    }));
    let others = count(login.other_sites.len() + login.unnamed_sites, "other site");
    if !login.other_sites.is_empty() {
        let names = names(&login.other_sites, login.unnamed_sites);
        lines.push(format!(
            "Left out {others}: {names}. If this site needs one, run this again with --also HOST."
        ));
    } else if login.unnamed_sites > 0 {
        lines.push(format!("Left out {others}."));
    }
    if let Some(origin) = &login.ended_elsewhere {
        lines.push(format!(
            "The window ended at {origin}, which is another site. If you meant that one, run: tabwarden login {}",
            shell_word(origin)
        ));
    }
    lines
}

fn names(all: &BTreeSet<String>, unnamed: usize) -> String {
    let first = Vec::from_iter(all.iter().take(MAX_NAMED_SITES).map(String::as_str));
    match all.len() + unnamed - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.@:/".contains(c);
    match text.chars().all(is_plain) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
