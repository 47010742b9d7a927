//! Finding the login for a registry. It is only ever held in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, io};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use reqwest::header::HeaderValue;
use serde::Deserialize;
use tabwarden_text::{MAX_TEXT_MIB, read_file};
use url::Url;

use super::error::TransferError;

pub(super) struct Login {
    /// `USER:PASSWORD`
    pair: Vec<u8>,
    /// Where it was found, for messages.
    pub from: String,
}

#[derive(Deserialize)]
struct DockerConfig {
    auths: Option<BTreeMap<String, DockerAuth>>,
}

#[derive(Deserialize)]
struct DockerAuth {
    auth: Option<String>,
    username: Option<String>,
    password: Option<String>,
}

impl Login {
    pub fn of_url(url: &Url) -> Option<Self> {
        let (user, password) = (url.username(), url.password().unwrap_or_default());
        (!user.is_empty() || !password.is_empty()).then(|| Self {
            pair: percent_decode_str(&format!("{user}:{password}")).collect(),
            from: "the URL".into(),
        })
    }

    /// The variables count only for the hosts that they name, since `update` reaches any registry.
    pub fn of_registry(host: &str) -> Result<Option<Self>, TransferError> {
        let password = variable("TABWARDEN_REGISTRY_PASSWORD").filter(|_| is_named(host));
        if let Some((user, password)) = variable("TABWARDEN_REGISTRY_USERNAME").zip(password) {
            return Ok(Some(Self {
                pair: format!("{user}:{password}").into(),
                from: "TABWARDEN_REGISTRY_USERNAME and TABWARDEN_REGISTRY_PASSWORD".into(),
            }));
        }
        let folder = (variable("DOCKER_CONFIG").map(PathBuf::from))
            .or_else(|| Some(env::home_dir()?.join(".docker")));
        folder.map_or(Ok(None), |folder| {
            Self::of_docker(&folder.join("config.json"), host)
        })
    }

    pub fn header(&self) -> HeaderValue {
        authorization("Basic", &STANDARD.encode(&self.pair)).expect("base64 fits in a header")
    }

    fn of_docker(path: &Path, host: &str) -> Result<Option<Self>, TransferError> {
        let bad = |problem: String| TransferError::BadDockerConfig {
            path: path.into(),
            problem,
        };
        let bytes = match read_file(path, MAX_TEXT_MIB) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| bad(error.to_string()))?,
        };
        // The parser's own message may quote a password.
        let config: DockerConfig = serde_json::from_str(&tabwarden_text::decode(&bytes).text)
            .map_err(|error| bad(format!("line {} is not valid", error.line())))?;
        let entries = config.auths.into_iter().flatten();
        for (_, entry) in entries.filter(|(key, _)| host_of(key) == host_of(host)) {
            let pair = match (entry.auth, entry.username, entry.password) {
                (Some(auth), ..) if !auth.is_empty() => (STANDARD.decode(auth.trim()))
                    .map_err(|_| bad(format!("`auth` of {host} is not base64")))?,
                (_, Some(user), Some(password)) => format!("{user}:{password}").into(),
                _ => continue,
            };
            let from = path.display().to_string();
            return Ok(Some(Self { pair, from }));
        }
        Ok(None)
    }
}

/// None for a credential that no header can hold.
pub(super) fn authorization(scheme: &str, credential: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::try_from(format!("{scheme} {credential}")).ok()?;
    value.set_sensitive(true);
    Some(value)
}

/// Whether the login for `registry` may go to the token service at `service`. Both are hosts.
pub(super) fn may_share(registry: &str, service: &str) -> bool {
    let (registry, service) = (host_of(registry), host_of(service));
    let is_own = matches!(
        (registry.as_str(), service.as_str()),
        ("docker.io", "auth.docker.io") | ("registry.gitlab.com", "gitlab.com")
    );
    registry == service || is_own || (is_named(&registry) && is_named(&service))
}

fn is_named(host: &str) -> bool {
    let named = variable("TABWARDEN_REGISTRY").unwrap_or_default();
    named.split(',').any(|it| host_of(it) == host_of(host))
}

/// Docker's keys are hosts or URLs, and its hub has several names.
fn host_of(key: &str) -> String {
    let rest = key.rsplit("://").next().unwrap_or(key).trim();
    let host = rest.split('/').next().unwrap_or(rest).to_lowercase();
    match host.strip_suffix(":443").unwrap_or(&host) {
        "index.docker.io" | "registry-1.docker.io" => "docker.io".into(),
        host => host.into(),
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dockers_entry_is_found_under_each_spelling_and_for_no_other_host() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let config = r#"{"auths": {
            "https://index.docker.io/v1/": {"auth": "aHViOjE="},
            "a.test": {},
            "https://A.test": {"username": "a", "password": "b:c"}
        }}"#;
        std::fs::write(&file, format!("\u{feff}{config}")).unwrap();
        let pair = |host| Some(Login::of_docker(file.path(), host).unwrap()?.pair);
        assert_eq!(pair("docker.io").unwrap(), b"hub:1");
        assert_eq!(pair("a.test").unwrap(), b"a:b:c");
        assert_eq!(pair("a.test:5000"), None);
        assert_eq!(pair("b.a.test"), None);
    }
}
