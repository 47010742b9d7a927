//! Turns off those of a full browser's own requests and prompts that have no command-line flag.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::page::prompts::OWN_SCHEMES;

/// The settings, in the form of a profile's `Preferences` file.
pub fn preferences() -> Value {
    json!({
        // The captive portal check after a TLS error, and DNS probes after a failed look-up.
        "alternate_error_pages": { "enabled": false },
        // The download of a dictionary.
        "browser": { "enable_spellchecking": false },
        "spellcheck": { "dictionaries": [], "dictionary": "" },
        // The look-up of a password that was submitted in a form.
        "profile": { "password_manager_leak_detection": false },
        "search": { "suggest_enabled": false },
        // No tool can read the PDF viewer, so a PDF is downloaded, as in the headless shell.
        "plugins": { "always_open_pdf_externally": true },
        // No other application is opened or asked about, where a page got past the earlier checks.
        "policy": {
            "url_blocklist": ["*"],
            "url_allowlist": OWN_SCHEMES.map(|scheme| format!("{scheme}:*")),
        },
    })
}

/// Adds the settings to the profile that the browser will open, and keeps its other ones.
pub fn write(user_data_dir: &Path) -> io::Result<()> {
    add(user_data_dir, preferences())
}

/// The same for a person, whose sign-in may open an authenticator application.
pub fn write_for_person(user_data_dir: &Path) -> io::Result<()> {
    let mut settings = preferences();
    settings["policy"] = json!({});
    add(user_data_dir, settings)
}

fn add(user_data_dir: &Path, settings: Value) -> io::Result<()> {
    let folder = last_used_profile(user_data_dir);
    let file = folder.join("Preferences");
    let before = match read_json(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => json!({}),
        other => other?,
    };
    let mut after = before.clone();
    merge(&mut after, settings);
    if after == before {
        return Ok(());
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    let mut replacement = NamedTempFile::new_in(&folder)?;
    replacement.write_all(after.to_string().as_bytes())?;
    replacement.persist(file)?;
    Ok(())
}

/// What the browser has recorded for all of the folder's profiles, or null.
pub fn local_state(user_data_dir: &Path) -> Value {
    read_json(&user_data_dir.join("Local State")).unwrap_or_default()
}

fn last_used_profile(user_data_dir: &Path) -> PathBuf {
    let state = local_state(user_data_dir);
    let name = state["profile"]["last_used"].as_str();
    user_data_dir.join(name.filter(|name| !name.is_empty()).unwrap_or("Default"))
}

fn read_json(file: &Path) -> io::Result<Value> {
    Ok(serde_json::from_slice(&fs::read(file)?)?)
}

fn merge(target: &mut Value, changes: Value) {
    match (target, changes) {
        (Value::Object(target), Value::Object(changes)) => {
            for (key, change) in changes {
                merge(target.entry(key).or_insert(Value::Null), change);
            }
        }
        (target, change) => *target = change,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        root
    }

    #[test]
    fn a_new_profile_gets_the_settings_in_a_private_folder() {
        let root = folder_with(&[]);
        let profile = root.path().join("new");
        write(&profile).unwrap();
        let written = read_json(&profile.join("Default/Preferences")).unwrap();
        assert_eq!(written, preferences());
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            assert_eq!(profile.metadata().unwrap().mode() & 0o077, 0);
        }
    }

    #[test]
    fn the_profile_that_was_used_last_keeps_its_other_settings() {
        let root = folder_with(&[
            ("Local State", r#"{"profile":{"last_used":"Profile 2"}}"#),
            (
                "Profile 2/Preferences",
                r#"{"profile":{"name":"Ada"},"spellcheck":{"dictionaries":["de"]}}"#,
            ),
        ]);
        write(root.path()).unwrap();
        let mut expected = preferences();
        expected["profile"]["name"] = "Ada".into();
        let written = read_json(&root.path().join("Profile 2/Preferences")).unwrap();
        assert_eq!(written, expected);
    }

    #[test]
    fn a_file_that_cannot_be_parsed_is_left_as_it_is() {
        let root = folder_with(&[("Default/Preferences", "{broken")]);
        assert!(write(root.path()).is_err());
        let kept = fs::read_to_string(root.path().join("Default/Preferences"));
        assert_eq!(kept.unwrap(), "{broken");
    }
}
