//! Puts secrets into a hop, and takes them out of its response.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use secrecy::ExposeSecret;
use tabwarden_browser::http::{HttpRequest, HttpResponse};
use tabwarden_policy::{EchoMasker, Piece, Refusal, Secrets, Url};
use url::form_urlencoded::byte_serialize;

use super::error::{BadRequest, Failure};
use super::hop::Hop;
use crate::access::Access;

const BASIC: &str = "Basic ";

/// Refuses a redirect whose URL would take a secret from a server that may have it to one that may not.
pub fn check_redirect(access: &Access, hop: &Hop, masker: &EchoMasker) -> Result<(), Refusal> {
    let Some(from) = hop.redirected_by.last() else {
        return Ok(());
    };
    let (secrets, to) = (&access.call.idle.secrets, hop.url.as_str());
    let known_there = secrets.usable_at(from);
    (masker.secrets_in(to).iter())
        .filter(|name| known_there.contains(&name.as_str()))
        .try_for_each(|name| secrets.for_request(name, to, false).map(drop))
}

/// Stops a redirect whose URL a refusal, a question or the log could not mask.
pub fn check_encoded(access: &Access, next: Hop, masker: &EchoMasker) -> Result<Hop, Failure> {
    let url = next.url.as_str();
    match masker.text(url) == access.mask(url) {
        true => Ok(next),
        false => Err(Failure::EncodedSecret),
    }
}

/// The request as it is sent. The masker learns any new form that this gives a secret.
pub fn fill(access: &Access, hop: &Hop, masker: &mut EchoMasker) -> Result<HttpRequest, Failure> {
    check_range(access, hop)?;
    let mut url = hop.url.clone();
    if let Some(query) = hop.url.query().filter(|_| hop.redirected_by.is_empty()) {
        url.set_query(Some(&reveal(access, hop, query, Place::Query)?));
    }
    let mut headers = Vec::new();
    for (name, value) in &hop.headers {
        let is_authorization = name == "authorization";
        let value = match basic_login(value).filter(|_| is_authorization) {
            Some(login) => {
                let encoded = BASE64_STANDARD.encode(reveal(access, hop, login, Place::Login)?);
                if let Some(secret) = names(login).last() {
                    masker.add_form(secret, encoded.trim_end_matches('='));
                }
                [BASIC, &encoded].concat()
            }
            None => reveal(access, hop, value, Place::Header)?,
        };
        if is_authorization && !value.is_ascii() {
            return Err(BadRequest::HeaderValue(name.clone()).into());
        }
        headers.push((name.clone(), value));
    }
    Ok(HttpRequest {
        method: hop.method.clone(),
        url,
        headers,
        body: hop.body.clone(),
    })
}

/// Masks all that the plugin gets.
pub fn hide(masker: &EchoMasker, url: &Url, response: HttpResponse) -> (String, HttpResponse) {
    let length = response.body.len();
    let body = masker.bytes(response.body);
    let header = |(name, value): (String, String)| {
        let name = masker.text(&name).to_ascii_lowercase();
        // The old length would tell that of the secret.
        match name == "content-length" && body.len() != length {
            true => (name, body.len().to_string()),
            false => (name, masker.text(&value)),
        }
    };
    let response = HttpResponse {
        status: response.status,
        headers: response.headers.into_iter().map(header).collect(),
        body,
    };
    (masker.text(url.as_str()), response)
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Query,
    Header,
    /// The user and the password of HTTP Basic.
    Login,
}

fn reveal(access: &Access, hop: &Hop, text: &str, place: Place) -> Result<String, Failure> {
    let (secrets, url) = (&access.call.idle.secrets, hop.url.as_str());
    let piece = |piece| {
        let name = match piece {
            Piece::Text(text) => return Ok(text.to_owned()),
            Piece::Secret(name) => name,
        };
        access.tool.grant.secret(name)?;
        let value = secrets.for_request(name, url, place == Place::Query)?;
        let value = value.expose_secret();
        match place {
            Place::Query => {
                Ok(String::from_iter(byte_serialize(value.as_bytes())).replace('+', "%20"))
            }
            // Servers read other bytes in ways of their own, and an echo of that would not be masked.
            Place::Header if !value.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                Err(BadRequest::SecretValue(name.into()).into())
            }
            Place::Header | Place::Login => Ok(value.to_owned()),
        }
    };
    Secrets::pieces(text).into_iter().map(piece).collect()
}

/// The `USER:PASSWORD` of a value that is yet to be encoded. Base64 has no colon.
fn basic_login(value: &str) -> Option<&str> {
    let (scheme, login) = value.split_at_checked(BASIC.len())?;
    let has_colon = |piece: &Piece| matches!(piece, Piece::Text(text) if text.contains(':'));
    (scheme.eq_ignore_ascii_case(BASIC) && Secrets::pieces(login).iter().any(has_colon))
        .then(|| login.trim_start())
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    (Secrets::pieces(text).into_iter()).filter_map(|piece| match piece {
        Piece::Secret(name) => Some(name),
        Piece::Text(_) => None,
    })
}

/// A server that has been given a secret, now or earlier, could hand it back in slices.
fn check_range(access: &Access, hop: &Hop) -> Result<(), BadRequest> {
    // Ranges of rows, with no unit or with `items`, are how some APIs page.
    let is_of_bytes = |(name, value): &(String, String)| {
        let unit = value.split_once('=').map(|(unit, _)| unit.trim());
        name.ends_with("range")
            && !name.ends_with("if-range")
            && unit.is_some_and(|unit| !unit.eq_ignore_ascii_case("items"))
    };
    let usable = access.call.idle.secrets.usable_at(hop.url.as_str());
    match usable.first() {
        Some(name) if hop.headers.iter().any(is_of_bytes) => Err(BadRequest::Range((*name).into())),
        _ => Ok(()),
    }
}
