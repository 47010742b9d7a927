//! Data from pages, which is read only through a [`View`].

use std::borrow::Cow;
use std::sync::Arc;

use parking_lot::RwLock;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tabwarden_policy::{Masker, Refusal};
use tabwarden_text::clip;
use url::Url;

/// What is sealed, and the browser's handles, which a short secret could happen to be a part of.
const UNMASKED_KEYS: [&str; 2] = ["sealed", "objectId"];

/// Which sites one permit reaches. Every handle on a tab or a frame carries one.
pub trait View: Send + Sync {
    /// Checks an operation on a frame at `url`. A refusal ends the call.
    fn admit(&self, url: &str) -> Result<(), Refusal>;

    /// Whether data from `url` may be shown. If not, it is left out and the call goes on.
    fn shows(&self, url: &str) -> bool;
}

/// For the engine's own work, which returns nothing of a page.
pub struct Unrestricted;

impl View for Unrestricted {
    fn admit(&self, _: &str) -> Result<(), Refusal> {
        Ok(())
    }

    fn shows(&self, _: &str) -> bool {
        true
    }
}

/// The origins that some data came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sites(Arc<[String]>);

impl Sites {
    pub fn of<S: AsRef<str>>(urls: impl IntoIterator<Item = S>) -> Self {
        Self(
            urls.into_iter()
                .map(|url| origin_of(url.as_ref()))
                .collect(),
        )
    }

    pub fn are_shown(&self, view: &dyn View) -> bool {
        self.0.iter().all(|site| view.shows(site))
    }
}

/// A URL without its path and query, or `about:blank` if it has no origin.
pub fn origin_of(url: &str) -> String {
    let origin = Url::parse(url).map(|url| url.origin()).ok();
    origin
        .filter(url::Origin::is_tuple)
        .map_or("about:blank".into(), |origin| origin.ascii_serialization())
}

/// Masked text from a page, with the sites that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct PageText {
    sites: Sites,
    text: String,
}

impl PageText {
    /// None if the view withholds one of its sites.
    pub fn read(&self, view: &dyn View) -> Option<&str> {
        self.sites.are_shown(view).then_some(&self.text)
    }

    pub fn has_sites_of(&self, other: &Self) -> bool {
        self.sites == other.sites
    }

    /// As a JSON string.
    pub(crate) fn quoted(self) -> Self {
        let text = Value::from(self.text).to_string();
        Self { text, ..self }
    }
}

/// A value from a page that is not masked. A capability can pass it on, and cannot read it.
///
/// A page script makes one by returning `{ sealed: value }`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Sealed {
    sealed: Value,
    #[serde(skip)]
    sites: Sites,
}

impl Sealed {
    pub(crate) fn new(sealed: Value, sites: Sites) -> Self {
        Self { sealed, sites }
    }
}

pub fn seal(value: Value) -> Sealed {
    Sealed::new(value, Sites::default())
}

/// Returns the value and the origins that it came from. It is a function and not a method, so
/// that only a crate that depends on this one can call it.
pub fn unseal(sealed: &Sealed) -> (&Value, &[String]) {
    (&sealed.sealed, &sealed.sites.0)
}

/// Hides a session's secrets and the passwords that were typed in it. Clones share them.
#[derive(Clone, Default)]
pub struct SharedMasker(Arc<RwLock<Masker>>);

impl SharedMasker {
    pub fn new(masker: Masker) -> Self {
        Self(Arc::new(RwLock::new(masker)))
    }

    pub fn current(&self) -> Masker {
        self.0.read().clone()
    }

    pub fn learn(&self, password: &str) {
        self.0.write().learn(password);
    }

    pub fn mask(&self, text: &str) -> String {
        self.0.read().mask(text).into_owned()
    }

    /// Masks before it cuts, or a part of a secret would survive.
    pub(crate) fn text(&self, sites: Sites, text: &str, max_chars: usize) -> PageText {
        let text = clip(&self.0.read().mask(text), max_chars);
        PageText { sites, text }
    }

    /// Parses JSON from a page with every string masked, except what is [`Sealed`].
    pub(crate) fn parse<T: DeserializeOwned>(&self, json: &str) -> serde_json::Result<T> {
        let masker = self.current();
        if !masker.matches(json) {
            return serde_json::from_str(json);
        }
        let mut value = serde_json::from_str(json)?;
        mask_strings(&mut value, &masker);
        serde_json::from_value(value)
    }
}

fn mask_strings(value: &mut Value, masker: &Masker) {
    match value {
        Value::String(text) => {
            if let Cow::Owned(masked) = masker.mask(text) {
                *text = masked;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mask_strings(item, masker)),
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(key, _)| !UNMASKED_KEYS.contains(&key.as_str()))
            .for_each(|(_, field)| mask_strings(field, masker)),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn strings_are_masked_and_numbers_and_sealed_values_are_not() {
        let masker = SharedMasker::default();
        masker.learn("4111111111111111");
        let given =
            json!([4111111111111111u64, "card 4111111111111111", { "sealed": "4111111111111111" }]);
        assert_eq!(
            masker.parse::<Value>(&given.to_string()).unwrap(),
            json!([4111111111111111u64, "card [password]", { "sealed": "4111111111111111" }]),
        );
    }
}
