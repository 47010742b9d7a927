//! Getting a component from a file, a web server or an OCI registry, and pushing one.
//!
//! References and manifests are `oci-client`'s. Its transport is not used, since that follows a
//! redirect to plain HTTP, sends a login wherever the registry says, and reads answers of any size.

mod artifact;
mod digest;
mod error;
mod login;
mod registry;
mod source;
mod web;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use reqwest::Method;
use url::Url;

pub use self::artifact::Artifact;
pub use self::digest::Digest;
pub use self::error::TransferError;
use self::login::Login;
use self::registry::Registry;
pub use self::source::Source;
use self::web::{Request, Web};

/// The largest file that the runtime loads.
const MAX_COMPONENT_BYTES: u64 = 256 << 20;

/// How a component is fetched.
#[derive(Debug, Clone)]
pub struct Fetch {
    /// What the file must be.
    pub digest: Option<Digest>,
    /// Whether the caller compares the file with a digest of its own, which also permits plain HTTP.
    pub is_checked_later: bool,
    /// How long a server may stay silent.
    pub timeout: Duration,
}

/// Returns the whole file, which has the digest if one is given.
pub async fn fetch(source: &Source, how: &Fetch) -> Result<Vec<u8>, TransferError> {
    let web = Web {
        allows_plain: how.digest.is_some() || how.is_checked_later,
        timeout: how.timeout,
    };
    let bytes = match source {
        Source::File(path) => read(path)?,
        Source::Web(url) => download(web, url).await?,
        Source::Registry(reference) => {
            let mut registry = Registry::connect(web, reference, "pull").await?;
            artifact::pull(&mut registry, reference, how.digest.as_ref()).await?
        }
    };
    if let Some(wanted) = &how.digest {
        wanted.require(Digest::of(&bytes))?;
    }
    Ok(bytes)
}

/// Uploads a component under a tag, and returns the reference that names it by digest.
pub async fn push(
    artifact: &Artifact<'_>,
    target: &Source,
    timeout: Duration,
) -> Result<Source, TransferError> {
    let reference = match target {
        Source::Registry(reference) if reference.digest().is_none() => reference,
        _ => return Err(TransferError::NotATag),
    };
    let web = Web {
        allows_plain: false,
        timeout,
    };
    let mut registry = Registry::connect(web, reference, "pull,push").await?;
    let digest = artifact::push(&mut registry, reference, artifact).await?;
    Ok(Source::Registry(
        reference.clone_with_digest(digest.to_string()),
    ))
}

fn read(path: &Path) -> Result<Vec<u8>, TransferError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_COMPONENT_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|reason| TransferError::Read {
            path: path.into(),
            reason,
        })?;
    if bytes.len() as u64 > MAX_COMPONENT_BYTES {
        return Err(TransferError::TooLarge(MAX_COMPONENT_BYTES));
    }
    Ok(bytes)
}

async fn download(web: Web, url: &Url) -> Result<Vec<u8>, TransferError> {
    let mut request = Request::new(Method::GET, source::without_login(url));
    // GitHub's API sends a release's file only when asked for this type.
    request.accept = Some("application/octet-stream, application/wasm, */*;q=0.1".into());
    request.authorization = Login::of_url(url).map(|login| login.header());
    let response = web.send(&request).await?;
    if response.status() != reqwest::StatusCode::OK {
        return Err(TransferError::WebStatus(response.status()));
    }
    let bytes = web.read(response, MAX_COMPONENT_BYTES).await?;
    let start = tabwarden_text::decode(&bytes[..bytes.len().min(512)]).text;
    match start.trim_start().starts_with('<') {
        true => Err(TransferError::WebPage),
        false if bytes.is_empty() => Err(TransferError::Cut),
        false => Ok(bytes),
    }
}
