//! The browser that a person is signed in to already: `--attach` or `--cdp-endpoint`.

use std::sync::Arc;

use tabwarden_policy::Policy;

use super::collect::{SiteLogin, collect};
use super::history::History;
use super::site::Site;
use crate::cdp::Connection;
use crate::error::Result;
use crate::network::empty_pages;
use crate::options::Options;
use crate::remote::{Source, attach};

pub struct RunningBrowser(Arc<Connection>);

impl RunningBrowser {
    /// None if the options name no such browser. The policy says only how long to wait for consent.
    pub async fn connect(options: &Options, policy: &Policy) -> Result<Option<Self>> {
        let Source::Attach(endpoint) = Source::of(options)? else {
            return Ok(None);
        };
        let consent = attach::Consent {
            timeout: policy.limits().approval,
            ..Default::default()
        };
        let connecting = attach::connect(endpoint.as_ref(), options, policy.reserved(), &consent);
        let connection = connecting.await?.connection;
        let browser = connection.link(None);
        connection.listen(move |event| empty_pages::answer(&browser, event));
        Ok(Some(Self(connection)))
    }

    pub async fn login(&self, site: &Site) -> Result<SiteLogin> {
        let mut login = collect(&self.0.link(None), None, site.clone(), History::default()).await?;
        login.name_only_related(site);
        Ok(login)
    }

    pub async fn disconnect(self) {
        // The answer shows that every earlier command has arrived.
        self.0.link(None).is_browser_answering().await;
        self.0.close();
    }
}
