//! One running browser, and the context that each session has in it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::{browser, target};
use parking_lot::Mutex;
use tempfile::TempDir;

use crate::cdp::{Connection, Link};
use crate::events::{self, Route};
use crate::launch::{self, Process, Scratch};
use crate::state::Shared;
use crate::{BrowserInfo, Error, Options, Result, Upload};

pub struct Instance {
    pub connection: Arc<Connection>,
    pub info: BrowserInfo,
    /// By CDP session.
    pub routes: Mutex<HashMap<String, Route>>,
    /// By browser context. `None` is the profile's own.
    contexts: Mutex<HashMap<Option<String>, Arc<Shared>>>,
    /// Tabs that we made in the profile's own context and are about to attach to.
    claimed: Mutex<HashSet<String>>,
    process: tokio::sync::Mutex<Option<Process>>,
    scratch: Mutex<Option<Scratch>>,
    downloads: PathBuf,
    profile: Option<PathBuf>,
}

/// A session's part of a browser. Dropping it closes the session's tabs.
pub struct Context {
    pub instance: Arc<Instance>,
    id: Option<String>,
    shared: Arc<Shared>,
    uploads: Vec<TempDir>,
}

impl Instance {
    pub async fn launch(options: &Options) -> Result<Arc<Self>> {
        let scratch = Scratch::new().map_err(|error| {
            Error::Launch(format!("No folder for the browser could be made: {error}. Point TMPDIR at one that you can write."))
        })?;
        let launched = launch::launch(options, &scratch, &[]).await?;
        let instance = Arc::new(Self {
            connection: launched.connection,
            info: BrowserInfo {
                source: launched.program.display().to_string(),
                version: launched.version,
            },
            routes: Mutex::default(),
            contexts: Mutex::default(),
            claimed: Mutex::default(),
            process: Some(launched.process).into(),
            downloads: scratch.path().join("downloads"),
            scratch: Mutex::new(Some(scratch)),
            profile: options.profile.clone(),
        });
        instance.watch().await?;
        Ok(instance)
    }

    async fn watch(self: &Arc<Self>) -> Result<()> {
        let weak = Arc::downgrade(self);
        self.connection.listen(move |event| {
            if let Some(instance) = weak.upgrade() {
                events::dispatch(&instance, event);
            }
        });
        let (weak, closed) = (Arc::downgrade(self), self.connection.closed());
        tokio::spawn(async move {
            closed.await;
            if let Some(instance) = weak.upgrade() {
                instance.report_loss();
                instance.clean_up().await;
            }
        });
        let attach = target::SetAutoAttachParams {
            flatten: Some(true),
            ..target::SetAutoAttachParams::new(true, true)
        };
        Ok(self.root().run(attach).await?)
    }

    pub fn root(&self) -> Link {
        self.connection.link(None)
    }

    /// Tells each session, once, that the browser is gone.
    pub fn report_loss(&self) {
        let mut contexts = self.contexts.lock();
        for (_, shared) in contexts.drain() {
            shared.update(|state| state.lose_browser());
        }
        self.routes.lock().clear();
    }

    pub async fn close(&self) {
        self.contexts.lock().clear();
        self.root().fire(browser::CloseParams {});
        self.clean_up().await;
    }

    async fn clean_up(&self) {
        let mut process = self.process.lock().await;
        if let Some(process) = process.take() {
            // Only a profile that is kept has anything to write on the way out.
            process.reap(self.profile.is_some()).await;
        }
        self.scratch.lock().take();
    }

    pub async fn context(self: &Arc<Self>, shared: &Arc<Shared>, primary: bool) -> Result<Context> {
        let id = if primary && self.profile.is_some() {
            None
        } else {
            let create = target::CreateBrowserContextParams {
                dispose_on_detach: Some(true),
                ..Default::default()
            };
            Some(String::from(
                self.root().call(create).await?.browser_context_id,
            ))
        };
        self.contexts.lock().insert(id.clone(), Arc::clone(shared));
        self.root().fire(browser::SetDownloadBehaviorParams {
            behavior: browser::SetDownloadBehaviorBehavior::AllowAndName,
            browser_context_id: id.clone().map(Into::into),
            download_path: Some(self.downloads.to_string_lossy().into()),
            events_enabled: Some(true),
        });
        Ok(Context {
            instance: Arc::clone(self),
            id,
            shared: Arc::clone(shared),
            uploads: Vec::new(),
        })
    }

    pub fn sessions(&self) -> Vec<Arc<Shared>> {
        self.contexts.lock().values().cloned().collect()
    }

    /// The session that a new tab belongs to. In the profile's own context,
    /// only our tabs and their pop-ups do.
    pub fn owner_of(
        &self,
        context: Option<&str>,
        target: &str,
        opener: Option<&str>,
    ) -> Option<Arc<Shared>> {
        let contexts = self.contexts.lock();
        if let Some(shared) = context.and_then(|context| contexts.get(&Some(context.to_owned()))) {
            return Some(Arc::clone(shared));
        }
        let shared = contexts.get(&None)?;
        let opened_by_ours = shared
            .lock()
            .tabs
            .iter()
            .any(|tab| Some(tab.target.as_str()) == opener);
        (opened_by_ours || self.claimed.lock().remove(target)).then(|| Arc::clone(shared))
    }

    pub fn owner_of_frame(&self, frame: &str) -> Option<Arc<Shared>> {
        self.sessions().into_iter().find(|shared| {
            shared
                .lock()
                .tabs
                .iter()
                .any(|tab| tab.frames.contains_key(frame))
        })
    }

    /// Forgets targets that went away with their parent, which says nothing of them.
    pub fn drop_routes(&self, gone: impl Fn(&Route) -> bool) {
        for (session, _) in self.routes.lock().extract_if(|_, route| gone(route)) {
            self.connection.abandon(&session);
        }
    }

    /// Where a finished download is on this machine, or why it is not.
    pub async fn downloaded_file(&self, guid: &str, _name: &str) -> Result<PathBuf, String> {
        Ok(self.downloads.join(guid))
    }
}

impl Context {
    pub fn id(&self) -> Option<browser::BrowserContextId> {
        self.id.clone().map(Into::into)
    }

    /// The `--profile` folder, if this is its context.
    pub fn profile(&self) -> Option<&Path> {
        self.instance
            .profile
            .as_deref()
            .filter(|_| self.id.is_none())
    }

    /// Makes a blank tab, and gives the browser's id for it.
    pub async fn create_tab(&self) -> Result<String> {
        let root = self.instance.root();
        let create = target::CreateTargetParams {
            browser_context_id: self.id(),
            ..target::CreateTargetParams::new("about:blank")
        };
        let target = String::from(root.call(create).await?.target_id);
        if self.id.is_none() {
            self.instance.claimed.lock().insert(target.clone());
            root.run(target::AttachToTargetParams {
                target_id: target.clone().into(),
                flatten: Some(true),
            })
            .await?;
        }
        Ok(target)
    }

    /// Copies files to where the browser can read them, and gives their paths
    /// there. The browser never sees a path that a tool named.
    pub async fn stage(&mut self, uploads: Vec<Upload>) -> Result<Vec<String>> {
        let failed = |error| {
            Error::Failed(format!(
                "The files could not be handed to the browser: {error}."
            ))
        };
        let mut paths = Vec::new();
        for Upload { name, file } in uploads {
            let folder = self
                .instance
                .scratch
                .lock()
                .as_ref()
                .ok_or(crate::cdp::CdpError::Closed)?
                .folder()
                .map_err(failed)?;
            let path = folder
                .path()
                .join(Path::new(&name).file_name().unwrap_or("upload".as_ref()));
            let mut copy = tokio::fs::File::create(&path).await.map_err(failed)?;
            tokio::io::copy(&mut tokio::fs::File::from_std(file), &mut copy)
                .await
                .map_err(failed)?;
            paths.push(path.to_string_lossy().into());
            // The page may read the file at any time until the session ends.
            self.uploads.push(folder);
        }
        Ok(paths)
    }

    /// Closes the session's tabs, and completes once the browser has done so.
    pub fn close(&mut self) -> impl Future<Output = ()> + use<> {
        let root = self.instance.root();
        let was_open = self.instance.contexts.lock().remove(&self.id).is_some();
        let mut closing: Vec<futures::future::BoxFuture<'static, _>> = Vec::new();
        if was_open {
            let tabs = self.shared.update(|state| std::mem::take(&mut state.tabs));
            self.instance
                .drop_routes(|route| Arc::ptr_eq(&route.shared, &self.shared));
            match self.id() {
                Some(id) => closing.push(Box::pin(
                    root.run(target::DisposeBrowserContextParams::new(id)),
                )),
                None => {
                    for tab in tabs {
                        closing.push(Box::pin(
                            root.run(target::CloseTargetParams::new(tab.target)),
                        ));
                    }
                }
            }
        }
        async { drop(futures::future::join_all(closing).await) }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        drop(self.close());
    }
}
