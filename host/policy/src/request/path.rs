//! A URL's path as servers read it.

use percent_encoding::percent_decode_str;
use url::Url;

/// The path decoded, with no empty segment. None if servers would differ on its segments, as they
/// do on an encoded slash or on `..;`.
pub(crate) fn normal(url: &Url) -> Option<String> {
    let mut path = String::new();
    for segment in segments(url.path()).map(decode) {
        let twice = decode(&segment);
        let name = twice.split(';').next().unwrap_or_default();
        if twice.contains(['/', '\\']) || twice.contains(char::is_control) {
            return None;
        }
        if matches!(name, "" | "." | "..") {
            return None;
        }
        path.extend(["/", &segment]);
    }
    Some(path)
}

/// The paths that some server could take it for: with encoded slashes as a part of their segment,
/// and as slashes.
pub(crate) fn readings(url: &Url) -> [String; 2] {
    let kept = segments(url.path()).map(|segment| decode(segment).replace(['/', '\\'], "_"));
    let split = decode(&decode(url.path())).replace('\\', "/");
    [resolve(kept), resolve(segments(&split).map(String::from))]
}

/// A `path` for a rule, with `{id}` for each id.
pub(super) fn template(url: &Url) -> String {
    let parts: Vec<_> = segments(url.path())
        .map(|segment| match is_id(segment) {
            true => "{id}".into(),
            false => segment.replace('*', "%2A"),
        })
        .collect();
    format!("/{}", parts.join("/"))
}

/// A number, a ticket such as `OPS-17`, a hash, a UUID or a long token.
pub(super) fn is_id(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let only = |test: fn(&u8) -> bool| text.bytes().all(|b| test(&b) || b == b'-' || b == b'_');
    digits > 0
        && (only(|b| b.is_ascii_digit())
            || (text.contains('-') && only(|b| b.is_ascii_digit() || b.is_ascii_uppercase()))
            || (text.len() >= 7 && only(u8::is_ascii_hexdigit))
            || (text.len() >= 16 && digits >= 3 && only(u8::is_ascii_alphanumeric)))
}

pub(crate) fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

pub(crate) fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|segment| !segment.is_empty())
}

/// Drops `;parameters`, and follows `.` and `..`.
fn resolve(segments: impl Iterator<Item = String>) -> String {
    let mut kept = Vec::new();
    for segment in segments {
        match segment.split([';', '\0']).next().unwrap_or_default() {
            "" | "." => {}
            ".." => drop(kept.pop()),
            name => kept.push(format!("/{name}")),
        }
    }
    kept.concat()
}
