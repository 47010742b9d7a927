//! A session's part of a browser.

use std::path::Path;
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::{browser, security, target};
use tempfile::TempDir;

use super::{Instance, Kind, Seat};
use crate::state::Shared;
use crate::wire::{Gateway, intercept};
use crate::{Result, Upload};

/// Dropping it closes the session's tabs.
pub struct Context {
    pub instance: Arc<Instance>,
    id: Option<String>,
    shared: Arc<Shared>,
    /// The page may read an uploaded file at any time until the session ends.
    uploads: Vec<TempDir>,
    _seat: Seat,
}

impl Context {
    pub async fn open(seat: Seat, shared: &Arc<Shared>, primary: bool) -> Result<Self> {
        let instance = Arc::clone(seat.instance());
        // What is reserved on a Grid changes as nodes and browsers come and go.
        let everything = instance.guard.every_request || matches!(instance.kind, Kind::Leased(_));
        let intercepting = instance.root().run(intercept::command(
            everything,
            &shared.policy.reserved().ports(),
        ));

        let (id, gateway) = if primary && (instance.profile().is_some() || instance.is_attached()) {
            (None, None)
        } else {
            let gateway = instance.new_gateway().await?;
            let create = target::CreateBrowserContextParams {
                dispose_on_detach: Some(true),
                proxy_server: gateway.as_ref().map(Gateway::url),
                proxy_bypass_list: gateway.as_ref().map(|_| Gateway::BYPASS_LIST.into()),
                ..Default::default()
            };
            let created = instance.root().call(create).await?;
            (Some(String::from(created.browser_context_id)), gateway)
        };
        instance
            .contexts
            .lock()
            .insert(id.clone(), Arc::clone(shared));
        instance
            .gateways
            .lock()
            .extend(gateway.map(|gateway| (id.clone(), gateway)));
        let context = Self {
            instance,
            id,
            shared: Arc::clone(shared),
            uploads: Vec::new(),
            _seat: seat,
        };
        intercepting.await?;
        if let Some(gateway) = context.instance.gateways.lock().get(&context.id) {
            gateway.serve(Some(shared));
        }
        context.instance.catch_downloads(context.id());
        Ok(context)
    }

    pub fn id(&self) -> Option<browser::BrowserContextId> {
        self.id.clone().map(Into::into)
    }

    /// The `--profile` folder, if this is its context.
    pub fn profile(&self) -> Option<&Path> {
        self.instance.profile().filter(|_| self.id.is_none())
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
        if self.instance.tabs_ignore_https_errors() {
            let routes = self.instance.routes.lock();
            if let Some(route) = routes.values().find(|route| route.target == target) {
                route
                    .link
                    .fire(security::SetIgnoreCertificateErrorsParams::new(true));
            }
        }
        Ok(target)
    }

    /// Copies files to where the browser can read them, and gives their paths
    /// there. The browser never sees a path that a tool named.
    pub async fn stage(&mut self, uploads: Vec<Upload>) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        for upload in uploads {
            let (path, folder) = self.instance.hand_over(upload).await?;
            paths.push(path);
            self.uploads.extend(folder);
        }
        Ok(paths)
    }

    fn release_gateway(&self) {
        let mut gateways = self.instance.gateways.lock();
        match gateways.get(&self.id) {
            // The browser was started with this one, and the next primary session gets it.
            Some(gateway) if self.id.is_none() => gateway.serve(None),
            _ => drop(gateways.remove(&self.id)),
        }
    }

    /// Closes the session's tabs, and completes once the browser has done so.
    pub fn close(&mut self) -> impl Future<Output = ()> + use<> {
        let root = self.instance.root();
        let was_open = self.instance.contexts.lock().remove(&self.id).is_some();
        let mut closing: Vec<futures::future::BoxFuture<'static, _>> = Vec::new();
        if was_open {
            self.release_gateway();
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
