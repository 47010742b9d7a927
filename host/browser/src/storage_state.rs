//! A login, in Playwright's `storageState` format, with `sessionStorage` added to each origin.

use std::collections::BTreeSet;

use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::Error;

/// For the records of all of a login's databases, as JSON.
const MAX_RECORDS_MIB: usize = 32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StorageState {
    #[serde(default)]
    pub cookies: Vec<Cookie>,
    #[serde(default)]
    pub origins: Vec<OriginState>,
    /// Playwright's virtual passkeys, which are not loaded.
    #[serde(default, skip_serializing)]
    pub(crate) credentials: Vec<IgnoredAny>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cookie {
    #[serde(deserialize_with = "lossy_string")]
    pub name: String,
    #[serde(deserialize_with = "lossy_string")]
    pub value: String,
    pub domain: String,
    #[serde(default = "root_path")]
    pub path: String,
    /// Seconds since 1970, or -1 for a cookie that ends with the session.
    #[serde(default = "with_the_session")]
    pub expires: f64,
    #[serde(default)]
    pub http_only: bool,
    #[serde(default)]
    pub secure: bool,
    #[serde(default)]
    pub same_site: SameSite,
    /// For a partitioned cookie, the top-level site under which it is sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partition_key: Option<String>,
    #[serde(
        default,
        rename = "_crHasCrossSiteAncestor",
        skip_serializing_if = "Option::is_none"
    )]
    pub has_cross_site_ancestor: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub enum SameSite {
    Strict,
    #[default]
    Lax,
    None,
}

impl TryFrom<String> for SameSite {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match &*text {
            "Strict" => Ok(Self::Strict),
            "Lax" => Ok(Self::Lax),
            "None" => Ok(Self::None),
            _ => Err(r#"expected "Strict", "Lax" or "None""#),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OriginState {
    pub origin: String,
    #[serde(default)]
    pub local_storage: Vec<Item>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub session_storage: Vec<Item>,
    /// Only the page script reads a database.
    #[serde(default, rename = "indexedDB", skip_serializing_if = "Vec::is_empty")]
    pub indexed_db: Vec<Box<RawValue>>,
    /// The origin's private file system, which is not loaded.
    #[serde(default, skip_serializing)]
    pub opfs: Vec<IgnoredAny>,
}

/// Its strings stay JSON, since they may hold half of a surrogate pair, as compressed values do.
#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    #[serde(deserialize_with = "json_string")]
    name: Box<RawValue>,
    #[serde(deserialize_with = "json_string")]
    value: Box<RawValue>,
}

/// What the page script returns for an origin's lasting storage.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Exported {
    /// An [`OriginState`], as JSON.
    pub sealed: String,
    pub left_out: Vec<String>,
    pub room: Room,
}

/// How many more bytes of database records a login may have.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Room(usize);

impl Room {
    pub const WHOLE: Self = Self(MAX_RECORDS_MIB << 20);

    /// For the line about what was left out.
    pub fn limit() -> String {
        format!("a login's limit of {MAX_RECORDS_MIB} MiB")
    }
}

impl StorageState {
    /// How many cookies it has, and how many origins with local storage.
    pub fn counts(&self) -> (usize, usize) {
        let origins = self.origins.iter();
        let with_items = origins.filter(|origin| !origin.local_storage.is_empty());
        (self.cookies.len(), with_items.count())
    }

    /// The hosts of its cookies, and those of its origins with their ports.
    pub fn sites(&self) -> BTreeSet<String> {
        site_names(
            self.origins.iter().map(|it| it.origin.as_str()),
            (self.cookies.iter()).map(|it| it.domain.trim_start_matches('.')),
        )
    }
}

impl Cookie {
    /// Reads one as CDP describes it. None if its partition ends with its page, so that no later
    /// page could be sent it.
    pub(crate) fn from_browser(mut cookie: Value) -> Result<Option<Self>, Error> {
        if cookie["partitionKeyOpaque"] == true {
            return Ok(None);
        }
        if let Value::Object(mut key) = cookie["partitionKey"].take() {
            cookie["partitionKey"] = key.remove("topLevelSite").into();
            cookie["_crHasCrossSiteAncestor"] = key.remove("hasCrossSiteAncestor").into();
        }
        // The parser's own message could quote a value.
        let unreadable = |_| Error::Failed("The browser's cookies could not be read.".into());
        serde_json::from_value(cookie).map(Some).map_err(unreadable)
    }
}

impl OriginState {
    /// Whether it has anything that outlasts a tab.
    pub fn has_lasting_storage(&self) -> bool {
        !self.local_storage.is_empty() || !self.indexed_db.is_empty()
    }
}

/// Origins with no scheme, and each host that is not among those with a port.
pub(crate) fn site_names<'a>(
    origins: impl Iterator<Item = &'a str>,
    hosts: impl Iterator<Item = &'a str>,
) -> BTreeSet<String> {
    let origins: BTreeSet<_> = origins.map(without_scheme).collect();
    let with_port: BTreeSet<_> = (origins.iter())
        .filter_map(|origin| Some(origin.rsplit_once(':')?.0))
        .collect();
    let hosts = hosts.filter(|host| !with_port.contains(host));
    (origins.iter().copied().chain(hosts).map(String::from)).collect()
}

/// An origin's host, with its port unless that is the usual one.
pub(crate) fn without_scheme(origin: &str) -> &str {
    origin.split_once("://").map_or(origin, |(_, rest)| rest)
}

fn json_string<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<RawValue>, D::Error> {
    let json = Box::<RawValue>::deserialize(deserializer)?;
    match json.get().starts_with('"') {
        true => Ok(json),
        false => Err(de::Error::custom("expected a string")),
    }
}

/// A browser stores U+FFFD for half of a surrogate pair in a cookie.
fn lossy_string<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let json = json_string(deserializer)?;
    serde_json::from_str(&crate::cdp::repair(json.get())).map_err(de::Error::custom)
}

fn root_path() -> String {
    "/".into()
}

fn with_the_session() -> f64 {
    -1.0
}
