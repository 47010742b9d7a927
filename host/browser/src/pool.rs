//! Gives each session a browser, and starts one on first need.

use std::sync::Arc;

use tabwarden_policy::Policy;
use tokio::sync::Mutex;

use crate::instance::{Context, Instance};
use crate::state::Shared;
use crate::{Error, Options, Result, Session, SessionOptions};

#[derive(Clone)]
pub struct Browsers(Arc<Pool>);

struct Pool {
    options: Options,
    running: Mutex<Option<Arc<Instance>>>,
}

#[derive(Clone, Debug)]
pub struct BrowserInfo {
    /// The program's path, or the remote address.
    pub source: String,
    pub version: String,
}

impl Browsers {
    pub fn new(options: Options) -> Self {
        Self(Arc::new(Pool {
            options,
            running: Mutex::default(),
        }))
    }

    pub fn session(&self, options: SessionOptions) -> Session {
        Session::new(self.clone(), options, self.0.options.viewport)
    }

    /// Fails if these browsers cannot enforce a rule of the policy.
    pub fn check_policy(&self, policy: &Policy) -> Result<()> {
        let options = &self.0.options;
        if policy.watches_requests()
            || options.grid.is_some()
            || options.cdp_endpoint.is_some()
            || options.proxy.is_some()
        {
            return Err(Error::Launch(
                "This build has no request rules, proxy or remote browsers.".into(),
            ));
        }
        Ok(())
    }

    /// Starts or reaches a browser, and says which one it is.
    pub async fn check(&self) -> Result<BrowserInfo> {
        Ok(self.instance().await?.info.clone())
    }

    pub async fn shutdown(&self) {
        if let Some(instance) = self.0.running.lock().await.take() {
            instance.close().await;
        }
    }

    pub(crate) async fn context(&self, shared: &Arc<Shared>, primary: bool) -> Result<Context> {
        self.instance().await?.context(shared, primary).await
    }

    async fn instance(&self) -> Result<Arc<Instance>> {
        // In a task of its own, so that a cancelled call leaves no browser half started.
        let pool = Arc::clone(&self.0);
        let starting = tokio::spawn(async move {
            let mut running = pool.running.lock().await;
            if let Some(dead) = running.take_if(|instance| instance.connection.is_closed()) {
                dead.report_loss();
                dead.close().await;
            }
            match &*running {
                Some(instance) => Ok(Arc::clone(instance)),
                None => Ok(Arc::clone(
                    running.insert(Instance::launch(&pool.options).await?),
                )),
            }
        });
        starting
            .await
            .map_err(|error| Error::Launch(format!("The browser did not start: {error}.")))?
    }
}
