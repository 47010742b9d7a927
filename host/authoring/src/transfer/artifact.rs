//! A component as an OCI artifact, in the layout of the CNCF's Wasm working group.

use std::collections::BTreeMap;

use oci_client::Reference;
use oci_client::annotations::{
    ORG_OPENCONTAINERS_IMAGE_DESCRIPTION as DESCRIPTION, ORG_OPENCONTAINERS_IMAGE_TITLE as TITLE,
    ORG_OPENCONTAINERS_IMAGE_VERSION as VERSION,
};
use oci_client::manifest::{
    IMAGE_MANIFEST_LIST_MEDIA_TYPE, IMAGE_MANIFEST_MEDIA_TYPE, ImageIndexEntry,
    OCI_IMAGE_INDEX_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE, OciDescriptor, OciImageManifest, OciManifest,
    WASM_LAYER_MEDIA_TYPE,
};
use reqwest::Method;
use serde_json::json;
use tabwarden_policy::Manifest;

use super::MAX_COMPONENT_BYTES;
use super::digest::Digest;
use super::error::TransferError;
use super::registry::Registry;
use super::web::{self, Request};

const CONFIG_TYPE: &str = "application/vnd.wasm.config.v0+json";
const LAYER_TYPE: &str = "application/wasm";
/// What earlier tools call the same layer.
const OTHER_LAYER_TYPES: [&str; 3] = [
    WASM_LAYER_MEDIA_TYPE,
    "application/vnd.wasm.component.v1",
    "application/vnd.bytecodealliance.wasm.component.layer.v0+wasm",
];
const MANIFEST_TYPES: [&str; 4] = [
    OCI_IMAGE_MEDIA_TYPE,
    OCI_IMAGE_INDEX_MEDIA_TYPE,
    IMAGE_MANIFEST_MEDIA_TYPE,
    IMAGE_MANIFEST_LIST_MEDIA_TYPE,
];
const MAX_MANIFEST_BYTES: u64 = 4 << 20;
const BYTES: &str = "application/octet-stream";

/// A component, with what a registry lists of it.
#[derive(Debug)]
pub struct Artifact<'a> {
    pub component: &'a [u8],
    pub manifest: Option<&'a Manifest>,
    pub imports: &'a [String],
    pub exports: &'a [String],
    /// In RFC 3339.
    pub created: String,
}

pub(super) async fn pull(
    registry: &mut Registry,
    reference: &Reference,
    wanted: Option<&Digest>,
) -> Result<Vec<u8>, TransferError> {
    let name = (reference.digest().map(str::to_lowercase))
        .unwrap_or_else(|| reference.tag().unwrap_or("latest").into());
    let (mut manifest, manifest_digest) = pull_manifest(registry, &name).await?;
    if let OciManifest::ImageIndex(index) = &manifest {
        let entry = wasm_entry(&index.manifests).ok_or(TransferError::NotAPlugin(0))?;
        let name = listed_digest(&entry.digest)?.to_string();
        (manifest, _) = pull_manifest(registry, &name).await?;
    }
    let OciManifest::Image(OciImageManifest { layers, .. }) = manifest else {
        return Err(TransferError::NotAPlugin(0));
    };
    // Other layers, such as another host's policy, mean nothing here.
    let layers: Vec<_> = layers.into_iter().filter(is_wasm).collect();
    let [layer] = &layers[..] else {
        return Err(TransferError::NotAPlugin(layers.len()));
    };
    let digest = listed_digest(&layer.digest)?;
    match wanted {
        Some(wanted) if *wanted == manifest_digest => {
            return Err(TransferError::ManifestDigest(wanted.to_string()));
        }
        Some(wanted) => wanted.require(digest.clone())?,
        None => {}
    }
    if layer.size.unsigned_abs() > MAX_COMPONENT_BYTES {
        return Err(TransferError::TooLarge(MAX_COMPONENT_BYTES));
    }
    let request = Request::new(Method::GET, registry.url(&format!("blobs/{digest}")));
    let response = registry.send(request).await?;
    let bytes = registry.web.read(response, MAX_COMPONENT_BYTES).await?;
    match Digest::of(&bytes) == digest {
        true => Ok(bytes),
        false => Err(TransferError::Corrupt(digest.to_string())),
    }
}

/// Returns the digest of the manifest, which goes last, so that a tag never names half a plugin.
pub(super) async fn push(
    registry: &mut Registry,
    reference: &Reference,
    artifact: &Artifact<'_>,
) -> Result<Digest, TransferError> {
    let mut layer = push_blob(registry, LAYER_TYPE, artifact.component).await?;
    let name = reference
        .repository()
        .rsplit('/')
        .next()
        .unwrap_or("plugin");
    layer.annotations = Some([(TITLE.into(), format!("{name}.wasm"))].into());
    let config = json!({
        "created": artifact.created,
        "architecture": "wasm",
        "os": "wasip2",
        "layerDigests": [layer.digest],
        "component": { "exports": artifact.exports, "imports": artifact.imports },
    });
    let annotations = artifact.manifest.map(|manifest| {
        BTreeMap::from([
            (VERSION.into(), manifest.version.to_string()),
            (DESCRIPTION.into(), manifest.description.clone()),
        ])
    });
    let manifest = OciImageManifest {
        media_type: Some(OCI_IMAGE_MEDIA_TYPE.into()),
        config: push_blob(registry, CONFIG_TYPE, config.to_string().as_bytes()).await?,
        layers: vec![layer],
        annotations,
        ..OciImageManifest::default()
    };
    let body = serde_json::to_vec(&manifest).expect("it has only strings and numbers");
    let tag = reference.tag().unwrap_or("latest");
    let mut request = Request::new(Method::PUT, registry.url(&format!("manifests/{tag}")));
    request.body = Some((OCI_IMAGE_MEDIA_TYPE, &body));
    registry.send(request).await?;
    Ok(Digest::of(&body))
}

/// `name` is a tag, or a digest that the manifest must have.
async fn pull_manifest(
    registry: &mut Registry,
    name: &str,
) -> Result<(OciManifest, Digest), TransferError> {
    let mut request = Request::new(Method::GET, registry.url(&format!("manifests/{name}")));
    request.accept = Some(MANIFEST_TYPES.join(", "));
    let response = registry.send(request).await?;
    let body = registry.web.read(response, MAX_MANIFEST_BYTES).await?;
    let digest = Digest::of(&body);
    if name.contains(':') && name != digest.to_string() {
        return Err(TransferError::Corrupt(name.into()));
    }
    let manifest = serde_json::from_slice(&body);
    Ok((
        manifest.map_err(|_| TransferError::NotARegistry("manifest"))?,
        digest,
    ))
}

async fn push_blob(
    registry: &mut Registry,
    media_type: &str,
    content: &[u8],
) -> Result<OciDescriptor, TransferError> {
    let mut start = Request::new(Method::POST, registry.url("blobs/uploads/"));
    start.body = Some((BYTES, &[]));
    let mut url = match web::location(&registry.send(start).await?) {
        Err(TransferError::BadRedirect) => Err(TransferError::NotARegistry("place to upload to")),
        found => found,
    }?;
    let digest = Digest::of(content).to_string();
    url.query_pairs_mut().append_pair("digest", &digest);
    let mut upload = Request::new(Method::PUT, url);
    upload.body = Some((BYTES, content));
    registry.send(upload).await?;
    Ok(OciDescriptor {
        media_type: media_type.into(),
        digest,
        size: content.len() as i64,
        ..OciDescriptor::default()
    })
}

/// Unless it is told a type, oras calls every file a tar, and only the title says what it is.
fn is_wasm(layer: &OciDescriptor) -> bool {
    let title = layer.annotations.as_ref().and_then(|it| it.get(TITLE));
    layer.media_type == LAYER_TYPE
        || OTHER_LAYER_TYPES.contains(&layer.media_type.as_str())
        || title.is_some_and(|title| title.ends_with(".wasm"))
}

fn wasm_entry(entries: &[ImageIndexEntry]) -> Option<&ImageIndexEntry> {
    let is_for_wasm = |entry: &&ImageIndexEntry| {
        (entry.platform.as_ref()).is_some_and(|it| it.architecture.to_string() == "wasm")
    };
    match entries {
        [only] => Some(only),
        _ => entries.iter().find(is_for_wasm),
    }
}

/// It goes into a URL, so it is parsed first.
fn listed_digest(text: &str) -> Result<Digest, TransferError> {
    (text.parse()).map_err(|_| TransferError::NotARegistry("SHA-256 digest"))
}
