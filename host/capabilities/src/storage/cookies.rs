//! The cookies that go to the page's host.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tabwarden_access::{Error, Frame, PAGE_TIMEOUT, Result, Untyped};

use super::item::Item;

/// For a name and a value together.
const MAX_BYTES: usize = 4096;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cookie {
    name: String,
    value: String,
    domain: String,
    path: String,
    /// Of the name and the value together.
    size: u64,
    /// Seconds since 1970, or -1 for a cookie that ends with the session.
    expires: f64,
    http_only: bool,
    secure: bool,
    same_site: Option<String>,
    partition_key: Option<Value>,
}

pub async fn read(frame: &Frame, name: Option<&str>) -> Result<Vec<Item>> {
    Ok(named(frame, name)
        .await?
        .into_iter()
        .map(Cookie::into_item)
        .collect())
}

/// Changes each cookie with this name, or else makes one for the whole host.
pub async fn set(frame: &Frame, origin: &str, name: &str, value: &str) -> Result<()> {
    check(name, value).map_err(|why| Error::Invalid(format!("{why} Nothing was set.")))?;
    let mut cookies: Vec<Value> = named(frame, Some(name))
        .await?
        .iter()
        .map(Cookie::with_flags)
        .collect();
    if cookies.is_empty() {
        let secure = origin.starts_with("https")
            || name.starts_with("__Host-")
            || name.starts_with("__Secure-");
        cookies.push(json!({ "name": name, "path": "/", "secure": secure }));
    }
    for mut cookie in cookies {
        (cookie["url"], cookie["value"]) = (origin.into(), value.into());
        send(frame, "Network.setCookie", cookie).await?;
    }
    Ok(())
}

/// Returns how many went, by reading them again.
pub async fn remove(frame: &Frame, name: Option<&str>) -> Result<u32> {
    let before = named(frame, name).await?;
    for cookie in &before {
        send(frame, "Network.deleteCookies", cookie.identity()).await?;
    }
    let after = named(frame, name).await?;
    match before
        .iter()
        .find(|old| after.iter().any(|left| left.identity() == old.identity()))
    {
        None => Ok(before.len() as u32),
        Some(kept) => Err(Error::Failed(format!(
            "The cookie {:?} is there again, since the page keeps setting it. Any others were deleted.",
            kept.name
        ))),
    }
}

async fn named(frame: &Frame, name: Option<&str>) -> Result<Vec<Cookie>> {
    let mut cookies: Vec<Cookie> = frame.tab().cookies().await?;
    cookies.retain(|cookie| name.is_none_or(|name| cookie.name == name));
    Ok(cookies)
}

async fn send(frame: &Frame, method: &'static str, mut params: Value) -> Result<()> {
    if let Some(fields) = params.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    frame
        .send::<IgnoredAny>(PAGE_TIMEOUT, Untyped::new(method, params))
        .await
        .map(drop)
}

fn check(name: &str, value: &str) -> Result<(), &'static str> {
    let is_unfit =
        |text: &str| text.contains(|c: char| c == ';' || c.is_control()) || text.trim() != text;
    match () {
        () if name.is_empty() || name.contains('=') || is_unfit(name) => Err(
            "A cookie needs a name with no =, semicolon or control character, and no space at either end.",
        ),
        () if is_unfit(value) => Err(
            "A cookie's value cannot hold a semicolon or a control character, or have a space at either end. Percent-encode it.",
        ),
        () if name.len() + value.len() > MAX_BYTES => {
            Err("A cookie's name and value are at most 4,096 bytes together.")
        }
        () => Ok(()),
    }
}

impl Cookie {
    fn identity(&self) -> Value {
        json!({ "name": self.name, "domain": self.domain, "path": self.path, "partitionKey": self.partition_key })
    }

    fn with_flags(&self) -> Value {
        let mut cookie = self.identity();
        cookie["httpOnly"] = self.http_only.into();
        cookie["secure"] = self.secure.into();
        cookie["sameSite"] = self.same_site.clone().into();
        cookie["expires"] = (self.expires >= 0.0).then_some(self.expires).into();
        cookie
    }

    fn into_item(self) -> Item {
        let expires = jiff::Timestamp::from_second(self.expires as i64)
            .ok()
            .filter(|_| self.expires >= 0.0);
        let attributes = [
            ("domain", Some(self.domain)),
            ("path", Some(self.path)),
            ("expires", expires.map(|time| time.to_string())),
            ("http-only", self.http_only.then(String::new)),
            ("secure", self.secure.then(String::new)),
            ("same-site", self.same_site),
            ("partitioned", self.partition_key.map(|_| String::new())),
        ];
        Item {
            size: self.size.saturating_sub(self.name.len() as u64),
            name: self.name,
            value: Some(self.value),
            attributes: attributes
                .into_iter()
                .filter_map(|(key, value)| Some((key.into(), value?)))
                .collect(),
            http_only: self.http_only,
        }
    }
}
