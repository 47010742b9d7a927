//! A `[[calls.sent]]` or `[[calls.not_sent]]` table.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use serde::Deserialize;
use tabwarden_runtime::HttpRequest;
use url::form_urlencoded;

use super::json::{self, Json};
use super::mock::{Headers, Method, Pattern, Target};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedRequest {
    method: Option<Method>,
    url: Pattern,
    #[serde(default)]
    headers: Headers,
    body: Option<String>,
    json: Option<Json>,
    #[serde(default)]
    form: BTreeMap<String, String>,
    #[serde(default)]
    contains: Vec<String>,
    #[serde(default)]
    lacks: Vec<String>,
    /// Only for one that is sent.
    pub times: Option<NonZeroUsize>,
    /// Only for one that is not: a part of the result's `Not sent:` line.
    pub reason: Option<String>,
}

impl ExpectedRequest {
    /// How the requests of a call fall short of having this one.
    pub fn check_sent(&self, requests: &[HttpRequest]) -> Option<String> {
        let (name, differences) = (self.target().name(), self.differences(requests));
        let count = differences.iter().filter(|it| it.is_none()).count();
        match (count, self.times, differences.last()) {
            (0, _, Some(Some(difference))) => Some(format!("{name} was sent, but {difference}.")),
            (0, ..) => Some(format!("{name} was not sent.")),
            (_, Some(times), _) if times.get() != count => Some(format!(
                "The number of requests like {name} is {count}, not {times}."
            )),
            _ => None,
        }
    }

    /// How they, or the call's result, fall short of showing that it stayed back.
    pub fn check_not_sent(&self, requests: &[HttpRequest], result: &str) -> Option<String> {
        if self.differences(requests).contains(&None) {
            return Some(format!("{} was sent.", self.target().name()));
        }
        let reason = self.reason.as_ref()?;
        let is_told = |line: &str| {
            (line.split_once("Not sent: ")).is_some_and(|(_, rest)| rest.contains(reason))
        };
        (!result.lines().any(is_told))
            .then(|| format!("The result has no `Not sent:` line with {reason:?}."))
    }

    fn target(&self) -> Target {
        Target {
            method: self.method.clone(),
            url: self.url.clone(),
        }
    }

    /// One for each request with this method and URL. It is None if the rest matches too.
    fn differences(&self, requests: &[HttpRequest]) -> Vec<Option<String>> {
        let target = self.target();
        let alike = (requests.iter()).filter(|it| target.matches(&it.method, &it.url));
        alike
            .map(|it| self.in_headers(it).or_else(|| self.in_body(&it.body)))
            .collect()
    }

    fn in_headers(&self, request: &HttpRequest) -> Option<String> {
        self.headers.0.iter().find_map(|(name, expected)| {
            let named = (request.headers.iter()).filter(|(it, _)| it.eq_ignore_ascii_case(name));
            match Vec::from_iter(named.map(|(_, value)| value)).as_slice() {
                [] => Some(format!("it has no header {name}")),
                values if values.contains(&expected) => None,
                [found, ..] => Some(format!("its header {name} is `{found}`, not `{expected}`")),
            }
        })
    }

    fn in_body(&self, body: &[u8]) -> Option<String> {
        let text = String::from_utf8_lossy(body);
        if let Some(expected) = self.body.as_ref().filter(|it| it.as_bytes() != body) {
            return Some(format!("its body is not {expected:?}"));
        }
        if let Some(part) = self.contains.iter().find(|part| !text.contains(*part)) {
            return Some(format!("its body lacks {part:?}"));
        }
        if let Some(part) = self.lacks.iter().find(|part| text.contains(*part)) {
            return Some(format!("its body contains {part:?}"));
        }
        let has_field = |name: &str, value: &str| {
            form_urlencoded::parse(body).any(|field| field.0 == name && field.1 == value)
        };
        if let Some((name, value)) = self.form.iter().find(|(name, it)| !has_field(name, it)) {
            return Some(format!("its form has no field {name} with {value:?}"));
        }
        let Json(expected) = self.json.as_ref()?;
        match serde_json::from_slice(body) {
            Ok(found) => json::difference("json", expected, &found),
            Err(_) => Some("its body is not JSON".into()),
        }
    }
}
