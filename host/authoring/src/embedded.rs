//! The WIT, the SDKs and the templates, which the binary embeds so that a
//! plugin builds with nothing fetched from Tabwarden's repository.

use std::path::Path;

use crate::{Error, Language, files};

static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The files under a folder, by their path inside it.
pub fn under(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter_map(move |(path, text)| {
        Some((path.strip_prefix(folder)?.strip_prefix('/')?, *text))
    })
}

pub fn wit() -> impl Iterator<Item = (&'static str, &'static str)> {
    under("sdk/rust/tabwarden-wit").filter(|(path, _)| path.ends_with(".wit"))
}

/// Brings a project's copy of the SDK and the WIT up to this binary's.
pub fn write_sdk(language: Language, generated: &Path) -> Result<(), Error> {
    files::refresh(&generated.join(".gitignore"), "*\n")?;
    for (path, text) in under(&format!("sdk/{language}")) {
        files::refresh(&generated.join("sdk").join(path), text)?;
    }
    wit().try_for_each(|(path, text)| files::refresh(&generated.join("wit").join(path), text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rust_sdk_needs_no_workspace() {
        let manifests: Vec<_> = under("sdk/rust")
            .filter(|(path, _)| path.ends_with("Cargo.toml"))
            .collect();
        assert_eq!(manifests.len(), 3);
        for (path, text) in manifests {
            assert!(!text.contains("workspace"), "{path}: {text}");
        }
    }
}
