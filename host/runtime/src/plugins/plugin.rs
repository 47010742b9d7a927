//! One plugin, which is compiled when it is first called.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::{fs, thread};

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use tabwarden_policy::PluginScope;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::{Bundled, LoadError, PluginInfo};
use crate::component::{digest, inspect_as};
use crate::sandbox::{self, Linked};
use crate::{ComponentError, PluginFile};

const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) type Linking = Shared<BoxFuture<'static, Result<Arc<Linked>, LoadError>>>;

pub(crate) struct Plugin {
    pub info: PluginInfo,
    /// A file's bytes are not kept: they are read again if the cache lacks them.
    embedded: &'static [u8],
    /// Guards the compilation, which all callers share.
    linking: Mutex<Option<Linking>>,
    missed_cache: CancellationToken,
}

/// Either of the two things that can fail while linking.
enum Failure {
    Load(LoadError),
    Component(ComponentError),
}

impl From<ComponentError> for Failure {
    fn from(error: ComponentError) -> Self {
        Self::Component(error)
    }
}

impl Plugin {
    pub(super) fn bundled(bundled: &Bundled) -> Result<Self, LoadError> {
        let plugin = Self::new(bundled.name, None, bundled.bytes, bundled.digest.into())?;
        Ok(Self {
            embedded: bundled.bytes,
            ..plugin
        })
    }

    pub(super) fn open(file: &PluginFile) -> Result<Self, LoadError> {
        let bytes = read(&file.path)?;
        let digest = digest(&bytes);
        if file.digest.as_ref().is_some_and(|pinned| *pinned != digest) {
            return Err(LoadError::Changed {
                plugin: file.name.clone(),
            });
        }
        Self::new(&file.name, Some(file), &bytes, digest)
    }

    fn new(
        name: &str,
        file: Option<&PluginFile>,
        bytes: &[u8],
        digest: String,
    ) -> Result<Self, LoadError> {
        let inspection = inspect_as(bytes, digest).map_err(|cause| LoadError::Component {
            plugin: name.into(),
            cause,
        })?;
        Ok(Self {
            info: PluginInfo {
                name: name.into(),
                path: file.map(|file| file.path.clone()),
                scope: Arc::new(PluginScope {
                    accepted: file.and_then(|file| file.accepted.clone()),
                    ..inspection.scope.clone()
                }),
                inspection,
            },
            embedded: &[],
            linking: Mutex::default(),
            missed_cache: CancellationToken::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.info.name
    }

    pub fn is_bundled(&self) -> bool {
        self.info.path.is_none()
    }

    /// Starts linking unless that is done or under way. The work has a thread
    /// of its own, so a cancelled call does not lose it and an exit does not wait for it.
    pub fn link(self: &Arc<Self>, cache_dir: Option<&Path>) -> Linking {
        let mut current = self.linking.lock();
        if let Some(linking) = current
            .as_ref()
            .filter(|linking| !matches!(linking.peek(), Some(Err(_))))
        {
            return linking.clone();
        }
        let (sender, receiver) = oneshot::channel();
        let (plugin, cache_dir) = (self.clone(), cache_dir.map(Path::to_owned));
        thread::spawn(move || sender.send(plugin.prepare(cache_dir.as_deref())).is_ok());
        let stopped = self.error(ComponentError::Engine("the compiler crashed".into()));
        current
            .insert(
                receiver
                    .map(|linked| linked.unwrap_or(Err(stopped)))
                    .boxed()
                    .shared(),
            )
            .clone()
    }

    /// Whether linking has missed the cache and is still waiting for the compiler.
    pub async fn needs_compiler(self: &Arc<Self>, cache_dir: Option<&Path>) -> bool {
        tokio::select! {
            biased;
            _ = self.link(cache_dir) => false,
            () = self.missed_cache.cancelled() => true,
        }
    }

    fn prepare(&self, cache_dir: Option<&Path>) -> Result<Arc<Linked>, LoadError> {
        let source = || {
            self.missed_cache.cancel();
            self.source().map_err(Failure::Load)
        };
        match sandbox::prepare(&self.info.inspection.digest, cache_dir, source) {
            Ok(linked) => Ok(Arc::new(linked)),
            Err(Failure::Load(error)) => Err(error),
            Err(Failure::Component(cause)) => Err(self.error(cause)),
        }
    }

    /// The very bytes that were inspected.
    fn source(&self) -> Result<Cow<'static, [u8]>, LoadError> {
        let Some(path) = &self.info.path else {
            return Ok(self.embedded.into());
        };
        let bytes = read(path)?;
        if digest(&bytes) != self.info.inspection.digest {
            return Err(LoadError::Changed {
                plugin: self.name().into(),
            });
        }
        tracing::info!("Compiling the plugin {}. This is done once.", self.name());
        Ok(bytes.into())
    }

    fn error(&self, cause: ComponentError) -> LoadError {
        LoadError::Component {
            plugin: self.name().into(),
            cause,
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let problem = match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => "it is not a file".into(),
        Ok(metadata) if metadata.len() > MAX_FILE_BYTES => {
            format!("it is over {} MiB", MAX_FILE_BYTES >> 20)
        }
        _ => match fs::read(path) {
            Ok(bytes) => return Ok(bytes),
            Err(error) => error.to_string(),
        },
    };
    Err(LoadError::Read {
        path: path.into(),
        problem,
    })
}
