//! Chromium's own video encoder, in a hidden tab of a browser context that nothing else uses.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::json;
use tabwarden_cdp::browser::BrowserContextId;
use tabwarden_cdp::runtime::EvaluateParams;
use tabwarden_cdp::{page, target};
use tokio::time::timeout;

use super::webm::Chunk;
use crate::cdp::{CdpError, Link};
use crate::error::{Error, Result};
use crate::network::empty_pages;
use crate::page::{Evaluated, Targets};

const SCRIPT: &str = include_str!("../../../bundles/video-encoder.js");
const TIMEOUT: Duration = Duration::from_secs(20);
const KEY_FRAME_EVERY_MS: u64 = 5000;

pub struct Encoder {
    link: Link,
    last_key_ms: Option<u64>,
    _context: Context,
}

/// Dropping it closes the encoder's tab.
struct Context(Link, BrowserContextId);

/// What `page/video/encoder.js` returns.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Encoded {
    size: [u32; 2],
    is_key: bool,
    data: String,
}

fn failed(why: impl std::fmt::Display) -> Error {
    Error::Failed(format!("This browser could not encode video ({why})."))
}

impl Encoder {
    pub async fn open(targets: &Targets) -> Result<Self> {
        let browser = targets.browser();
        let opening = async {
            let create = target::CreateBrowserContextParams {
                dispose_on_detach: Some(true),
                ..Default::default()
            };
            let context = Context(
                browser.clone(),
                browser.call(create).await?.browser_context_id,
            );
            let new_tab = |hidden| {
                browser.call(target::CreateTargetParams {
                    browser_context_id: Some(context.1.clone()),
                    background: Some(true),
                    hidden: Some(hidden),
                    ..target::CreateTargetParams::new("about:blank")
                })
            };
            let tab = match new_tab(true).await {
                Err(CdpError::Rejected { .. }) => new_tab(false).await?,
                other => other?,
            };
            let link = targets.attach_helper(tab.target_id.as_ref()).await?;
            // A blank page is no secure context, and so has no encoder.
            empty_pages::enable(&link).await?;
            let opened = link.call(page::NavigateParams::new(empty_pages::HOST_PAGE.as_str()));
            match opened.await?.error_text {
                Some(error) => Err(failed(error)),
                None => Ok(Self {
                    link,
                    last_key_ms: None,
                    _context: context,
                }),
            }
        };
        (timeout(TIMEOUT, opening).await).map_err(|_| failed("it took too long"))?
    }

    /// Encodes a JPEG in base64, or with none the cover. It is fitted into `size`, or with none
    /// it sets the size, which is returned.
    pub async fn encode(
        &mut self,
        jpeg: Option<&str>,
        ms: u64,
        size: Option<[u32; 2]>,
    ) -> Result<(Chunk, [u32; 2])> {
        let is_key = self
            .last_key_ms
            .is_none_or(|key| ms >= key + KEY_FRAME_EVERY_MS);
        let given = json!({ "jpeg": jpeg, "ms": ms, "size": size, "isKey": is_key });
        let evaluate = EvaluateParams {
            await_promise: Some(true),
            ..EvaluateParams::new(format!("({SCRIPT})({given})"))
        };
        let answer = timeout(TIMEOUT, self.link.ask::<Evaluated, _>(evaluate)).await;
        let answer = answer.map_err(|_| failed("it took too long"))??;
        if let Some(thrown) = answer.exception_details {
            return Err(failed(thrown.message().lines().next().unwrap_or_default()));
        }
        let json = answer.result.value.as_str().unwrap_or_default();
        let Encoded { size, is_key, data } = serde_json::from_str(json).map_err(failed)?;
        if is_key {
            self.last_key_ms = Some(ms);
        }
        let data = BASE64_STANDARD.decode(data).map_err(failed)?;
        Ok((Chunk { ms, is_key, data }, size))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        (self.0).fire(target::DisposeBrowserContextParams::new(self.1.clone()));
    }
}
