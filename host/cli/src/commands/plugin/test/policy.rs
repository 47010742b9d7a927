//! The policy of one test: its own or the user's, with its settings and secrets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use tabwarden_policy::{Policy, Scope, ScopeKey, Secrets, VERSION};
use toml::{Spanned, Table, Value};

use super::scenario::SITE;
use super::source::Source;
use crate::setup::load_policy;

/// A secret that a test gives a value is moved to a variable of its own, which starts so.
const VARIABLE_PREFIX: &str = "TABWARDEN_TEST_SECRET_";
/// The origin of the test's folder, until that is served.
const SOME_SITE: &str = "http://localhost:1";

pub struct TestPolicy {
    /// After as many empty lines as make their numbers those of the test file.
    lines: Option<String>,
    file: Option<PathBuf>,
    settings: Table,
    secrets: BTreeMap<String, String>,
    /// The test file, for errors.
    name: String,
}

impl TestPolicy {
    pub fn new(
        source: &Source,
        lines: Option<Spanned<Value>>,
        file: Option<Spanned<String>>,
        settings: Table,
        secrets: BTreeMap<Spanned<String>, String>,
    ) -> anyhow::Result<Self> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
        let is_name = |name: &str| !name.is_empty() && name.chars().all(is_plain);
        if let Some(name) = secrets.keys().find(|name| !is_name(name.get_ref())) {
            let problem = "A secret's name takes letters, digits, _ and - only.";
            return Err(source.error(name.span().start, problem));
        }
        let secrets = secrets
            .into_iter()
            .map(|(name, it)| (name.into_inner(), it));
        let policy = Self {
            lines: lines.map(|it| numbered(source, &it)).transpose()?,
            file: file.map(|it| source.file("policy_file", &it)).transpose()?,
            settings,
            secrets: secrets.collect(),
            name: source.path.display().to_string(),
        };
        policy.parse(&policy.table(None, SOME_SITE)?, SOME_SITE)?;
        Ok(policy)
    }

    /// Whether it takes the place of the user's policy.
    pub fn is_own(&self) -> bool {
        self.lines.is_some() || self.file.is_some()
    }

    /// `users` is the user's policy file, and `asked` what the plugin asks for.
    pub fn build(
        &self,
        users: Option<&Path>,
        plugin: &str,
        asked: &Scope,
        site: &str,
    ) -> anyhow::Result<(Policy, Secrets)> {
        let mut table = self.table(users, site)?;
        if !self.settings.is_empty() {
            let mut settings = Value::Table(self.settings.clone());
            fill_in(&mut settings, site);
            let own = nested(&mut table, ["plugins", plugin, "settings"]);
            own.extend(settings.as_table().cloned().unwrap_or_default());
        }
        let mut origins = [ScopeKey::Origins, ScopeKey::Hosts]
            .map(|key| asked.list(key))
            .concat();
        if origins.is_empty() {
            origins.push(site.into());
        }
        for name in self.secrets.keys() {
            let rule = nested(&mut table, ["secrets", name]);
            rule.entry("origins").or_insert(origins.clone().into());
            rule.insert("env".into(), format!("{VARIABLE_PREFIX}{name}").into());
        }
        let policy = self.parse(&table, site)?;
        let secrets = Secrets::load(&policy, |variable| {
            let given =
                (variable.strip_prefix(VARIABLE_PREFIX)).and_then(|it| self.secrets.get(it));
            given.cloned().or_else(|| std::env::var(variable).ok())
        });
        Ok((policy, secrets))
    }

    /// The file with the lines merged over it.
    fn table(&self, users: Option<&Path>, site: &str) -> anyhow::Result<Table> {
        let mut table = match self.file.as_deref().or(users.filter(|_| !self.is_own())) {
            Some(path) => {
                // Its own mistakes are reported with its own lines.
                load_policy(Some(path))?;
                Source::read(path)?.parse()?
            }
            None => Table::from_iter([("version".into(), VERSION.into())]),
        };
        if let Some(lines) = &self.lines {
            let source = Source {
                path: self.name.clone().into(),
                text: lines.replace(SITE, site),
            };
            merge(&mut table, source.parse()?);
        }
        Ok(table)
    }

    fn parse(&self, table: &Table, site: &str) -> anyhow::Result<Policy> {
        let name = format!("The merged policy of {}", self.name);
        Policy::parse_file(&name, toml::to_string(table)?.as_bytes()).map_err(|error| {
            // The author can find a line of the test, and not one of the merged text.
            let lines = self
                .lines
                .as_deref()
                .unwrap_or_default()
                .replace(SITE, site);
            let has_version = lines
                .parse()
                .is_ok_and(|it: Table| it.contains_key("version"));
            let lines = match lines.strip_prefix('\n').filter(|_| !has_version) {
                Some(rest) => format!("version = {VERSION}\n{rest}"),
                None => lines,
            };
            match Policy::parse_file(&self.name, lines.as_bytes()) {
                Err(in_lines) => anyhow!("{in_lines}"),
                Ok(_) => anyhow!(error.report()),
            }
        })
    }
}

fn numbered(source: &Source, lines: &Spanned<Value>) -> anyhow::Result<String> {
    let start = lines.span().start;
    let problem = match lines.get_ref().as_str() {
        Some(text) if text.ends_with(".toml") && !text.contains(['\n', '#']) => {
            "`policy` holds lines of policy. Name a file with `policy_file`."
        }
        Some(text) => {
            // TOML drops a line break that follows the opening quotes.
            let is_on_next_line = source.text.as_bytes().get(start + 3) == Some(&b'\n');
            let before = source.line_at(start) - 1 + usize::from(is_on_next_line);
            return Ok("\n".repeat(before) + text);
        }
        None => "`policy` is a text. Put its lines between ''' and '''.",
    };
    Err(source.error(start, problem))
}

/// Tables are merged, lists of tables are joined with the new ones first, and any other value is replaced.
fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            (Some(Value::Array(base)), Value::Array(over)) if over.iter().any(Value::is_table) => {
                base.splice(..0, over);
            }
            (_, value) => {
                base.insert(key, value);
            }
        }
    }
}

/// The table at a path, which is made if it is not there.
fn nested<'a, const N: usize>(table: &'a mut Table, path: [&str; N]) -> &'a mut Table {
    path.into_iter().fold(table, |table, key| {
        let value = table.entry(key).or_insert(Table::new().into());
        (value.as_table_mut()).expect("a policy that has been checked has a table here")
    })
}

fn fill_in(value: &mut Value, site: &str) {
    match value {
        Value::String(text) => *text = text.replace(SITE, site),
        Value::Array(items) => items.iter_mut().for_each(|it| fill_in(it, site)),
        Value::Table(table) => table.iter_mut().for_each(|(_, it)| fill_in(it, site)),
        _ => {}
    }
}
