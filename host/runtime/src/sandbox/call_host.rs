//! The `host` interface, which every plugin may import.

use futures::future::BoxFuture;
use tabwarden_access::{Access, Error};
use tabwarden_capabilities::Reply;
use tabwarden_capabilities::bindings::wit::host as wit;
use wasmtime::Result;

use super::Block;
use super::guest::Guest;
use crate::text;

/// What the sandbox needs of the call that an instance runs in.
pub(crate) trait CallHost: Send + Sync {
    fn access(&self) -> &Access;
    fn plugin_name(&self) -> &str;
    fn tool_name(&self) -> &str;
    fn settings(&self) -> Vec<(String, String)>;
    fn progress(&self, message: &str);
    /// How many characters the plugin may return.
    fn budget(&self, wanted: Option<usize>) -> usize;
    /// Runs another tool with the rights that both have.
    fn call_tool<'a>(
        &'a self,
        name: &'a str,
        arguments: &'a str,
    ) -> BoxFuture<'a, Result<Vec<Block>, Error>>;
}

impl wit::Host for Guest {
    async fn log(&mut self, level: wit::Level, message: String) -> Result<()> {
        let Some(host) = self.count_log(message.len())? else {
            return Ok(());
        };
        let (plugin, message) = (
            host.plugin_name(),
            text::line(&host.access().mask(&message), 2_000),
        );
        match level {
            wit::Level::Debug => tracing::debug!("{plugin}: {message}"),
            wit::Level::Info => tracing::info!("{plugin}: {message}"),
            wit::Level::Warning => tracing::warn!("{plugin}: {message}"),
            wit::Level::Error => tracing::error!("{plugin}: {message}"),
        }
        Ok(())
    }

    async fn progress(&mut self, message: String) -> Result<()> {
        if let Some(host) = self.count_log(message.len())? {
            host.progress(&text::line(&host.access().mask(&message), 300));
        }
        Ok(())
    }

    async fn settings(&mut self) -> Result<Vec<(String, String)>> {
        Ok(self.enter()?.settings())
    }

    async fn budget(&mut self, wanted: Option<u32>) -> Result<u32> {
        let budget = self.enter()?.budget(wanted.map(|wanted| wanted as usize));
        Ok(budget.try_into().unwrap_or(u32::MAX))
    }

    async fn elapsed_ms(&mut self) -> Result<u64> {
        Ok(self.enter()?.access().clock().used().as_millis() as u64)
    }

    async fn call_tool(&mut self, name: String, arguments: String) -> Reply<Vec<Block>> {
        let host = self.enter()?;
        self.imports
            .import(|_| host.call_tool(&name, &arguments))
            .await
    }
}
