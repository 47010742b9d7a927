//! `inspect`: the boxes, attributes and styles of the page's elements.

mod cascade;
mod conditional;
mod examine;
mod matched;
mod node;
mod outline;
mod points;
mod resolve;
mod selector;
mod sheets;
mod source;
mod styles;
mod vite;

use tabwarden_access::{Access, Intent, Permit, Result, cap};

use crate::bindings::wit::inspect as wit;
use crate::imports::{Imports, Reply};

impl wit::Host for Imports {
    async fn examine(&mut self, target: String) -> Reply<wit::Details> {
        self.import(|access| async move {
            let element = authorize(&access).await?.tab().await?.element(&target)?;
            examine::examine(&access, &element).await
        })
        .await
    }

    async fn styles(&mut self, target: String, names: Vec<String>) -> Reply<Vec<wit::Style>> {
        self.import(|access| async move {
            let permit = authorize(&access).await?;
            let element = permit.tab().await?.element(&target)?;
            styles::styles(&access, &permit, &element, &names).await
        })
        .await
    }

    async fn elements_at(&mut self, points: Vec<wit::Point>) -> Reply<Vec<wit::Hit>> {
        self.import(|access| async move {
            let tab = authorize(&access).await?.tab().await?;
            points::elements_at(&access, &tab, &points).await
        })
        .await
    }

    async fn available(&mut self) -> wasmtime::Result<bool> {
        Ok(self.enter()?.is_available::<cap::Inspect>())
    }
}

async fn authorize(access: &Access) -> Result<Permit<cap::Inspect>> {
    access.authorize(Intent::default()).await
}
