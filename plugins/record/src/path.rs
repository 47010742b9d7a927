//! A file's name has to say what it holds, or no program would open it.

use tabwarden_sdk::record::Kind;
use tabwarden_sdk::{Error, Result};

use crate::KINDS;

/// The first is the usual one.
fn extensions(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Video => &["webm"],
        Kind::Har => &["har", "json"],
        Kind::Trace => &["json"],
    }
}

/// In lower case. What follows the dot in `release-1.2` is none.
fn extension_of(path: &str) -> Option<String> {
    let (_, extension) = path.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    let is_one = extension.len() <= 5 && extension.starts_with(|c: char| c.is_ascii_alphabetic());
    is_one.then(|| extension.to_ascii_lowercase())
}

pub fn kind_of(path: &str) -> Option<Kind> {
    let extension = extension_of(path)?;
    (KINDS.into_iter()).find(|kind| extensions(*kind)[0] == extension)
}

pub fn of(kind: Kind, path: &str) -> Result<String> {
    with_extension(path, extensions(kind))
}

pub fn with_extension(path: &str, allowed: &[&str]) -> Result<String> {
    let usual = allowed[0];
    match extension_of(path) {
        None if !path.ends_with(['/', '\\', '.']) => Ok(format!("{path}.{usual}")),
        Some(extension) if allowed.contains(&extension.as_str()) => Ok(path.to_owned()),
        _ => Err(Error::invalid(format!(
            "`path` must name a .{usual} file in the output folder, such as checkout.{usual}. Nothing was done."
        ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gets_its_extension_and_keeps_no_wrong_one() {
        assert_eq!(of(Kind::Video, "a.b/v1.2").unwrap(), "a.b/v1.2.webm");
        assert_eq!(of(Kind::Har, "Flow.HAR").unwrap(), "Flow.HAR");
        assert!(of(Kind::Video, "demo.mp4").is_err());
        assert!(of(Kind::Trace, "traces/").is_err());
        assert_eq!(kind_of("load.json"), Some(Kind::Trace));
    }
}
