//! `host`: what every plugin may use.

use wasmtime::Result;

use super::Reply;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::host as wit;
use crate::sandbox::bindings::wit::types::Content;

impl wit::Host for Guest {
    async fn log(&mut self, level: wit::Level, message: String) -> Result<()> {
        let Some(scope) = self.count_log(message.len())? else {
            return Ok(());
        };
        let (plugin, message) = (scope.plugin_name(), scope.loggable(&message, 2_000));
        match level {
            wit::Level::Debug => tracing::debug!("{plugin}: {message}"),
            wit::Level::Info => tracing::info!("{plugin}: {message}"),
            wit::Level::Warning => tracing::warn!("{plugin}: {message}"),
            wit::Level::Error => tracing::error!("{plugin}: {message}"),
        }
        Ok(())
    }

    async fn progress(&mut self, message: String) -> Result<()> {
        if let Some(scope) = self.count_log(message.len())? {
            scope.progress(&message);
        }
        Ok(())
    }

    async fn settings(&mut self) -> Result<Vec<(String, String)>> {
        let scope = self.enter()?;
        Ok(scope.grant().policy().plugin_settings(scope.plugin_name()))
    }

    async fn budget(&mut self, wanted: Option<u32>) -> Result<u32> {
        let budget = self
            .enter()?
            .budget(wanted.map(|wanted| wanted as usize))
            .await;
        Ok(budget.try_into().unwrap_or(u32::MAX))
    }

    async fn elapsed_ms(&mut self) -> Result<u64> {
        Ok(self.enter()?.authority().clock.used().as_millis() as u64)
    }

    async fn call_tool(&mut self, name: String, arguments: String) -> Reply<Vec<Content>> {
        self.import(|scope| async move { scope.call_tool(&name, &arguments).await })
            .await
    }
}
