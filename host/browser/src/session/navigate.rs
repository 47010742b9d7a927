//! Opening URLs and going through the history.

use std::time::Duration;

use crate::Permit;
use chromiumoxide_cdp::cdp::browser_protocol::{fetch, network, page};
use percent_encoding::percent_decode_str;
use tabwarden_policy::{cap::Navigate, parse_url};
use tokio::time::Instant;
use url::Url;

use super::script::{ANSWER_LIMIT, replaced};
use super::{Session, dialog};
use crate::cdp::Link;
use crate::state::{Credentials, Loading, Opening, Rank, Shared, TurnedBack};
use crate::{Error, Result, Step};

const RESPONSE_LIMIT: Duration = Duration::from_secs(30);

/// Ports that Chromium never connects to. Asking it would cost the page that the tab shows.
const UNSAFE_PORTS: &[u16] = &[
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669,
    6697, 10080,
];

/// Ends the watch on a navigation, however `open` ends.
struct Watch<'a> {
    shared: &'a Shared,
    tab: u32,
    link: Link,
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.link.fire(fetch::DisableParams {});
        if let Some(tab) = self.shared.lock().tab(self.tab) {
            tab.opening = None;
        }
    }
}

impl Session {
    pub async fn open(&mut self, _: &Permit<Navigate>, url: &str) -> Result<bool> {
        let (url, credentials) = self.address(url)?;
        let tab = self.tab_to_leave().await?;
        self.load(tab, &url, credentials).await
    }

    /// Checks an address, and takes the user and the password out of it.
    pub(super) fn address(&self, text: &str) -> Result<(Url, Option<Credentials>)> {
        let mut url = parse_url(text).map_err(|error| Error::Invalid(error.to_string()))?;
        let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        // The colon of `{{secret:NAME}}` is no separator, but a URL parser takes it for one.
        let given = format!(
            "{}:{}",
            decode(url.username()),
            decode(url.password().unwrap_or_default())
        );
        let _ = (url.set_username(""), url.set_password(None));
        self.shared
            .policy
            .admits(&url)
            .map_err(|refusal| self.refuse(refusal, url.as_str()))?;
        if url.port().is_some_and(|port| UNSAFE_PORTS.contains(&port)) {
            return Err(self.unreachable(&url, "UnsafePort"));
        }
        let split = given
            .replace("{{secret:", "{{secret_")
            .find(':')
            .unwrap_or(given.len());
        let (user, password) = (&given[..split], given.get(split + 1..).unwrap_or_default());
        if user.is_empty() {
            return Ok((url, None));
        }
        self.shared.lock().learn_password(password);
        let (user, password) = (
            self.reveal(user, url.as_str(), false)?,
            self.reveal(password, url.as_str(), true)?,
        );
        let credentials = Credentials {
            origin: url.origin().ascii_serialization(),
            user,
            password,
        };
        Ok((url, Some(credentials)))
    }

    pub(super) async fn load(
        &mut self,
        tab: u32,
        url: &Url,
        credentials: Option<Credentials>,
    ) -> Result<bool> {
        let (link, before) = (self.link(tab)?, self.main_place(tab)?);
        self.shared.lock().tab(tab).ok_or_else(replaced)?.opening = Some(Opening {
            credentials,
            ..Opening::default()
        });
        let watch = Watch {
            shared: &self.shared,
            tab,
            link: link.clone(),
        };
        let documents = |stage| fetch::RequestPattern {
            url_pattern: None,
            resource_type: Some(network::ResourceType::Document),
            request_stage: Some(stage),
        };
        link.fire(fetch::EnableParams {
            patterns: Some(vec![
                documents(fetch::RequestStage::Request),
                documents(fetch::RequestStage::Response),
            ]),
            handle_auth_requests: Some(true),
        });

        self.begin_navigation(tab)?;
        let answer = self
            .answer(
                tab,
                RESPONSE_LIMIT,
                link.call(page::NavigateParams::new(url.as_str())),
            )
            .await;
        let failure = self
            .shared
            .lock()
            .tab(tab)
            .and_then(|tab| tab.opening.as_mut()?.failure.take());
        let answer = match answer {
            Err(Error::DialogOpen(_)) => return Ok(self.main_place(tab)? != before),
            Err(Error::Timeout(_)) => {
                link.fire(page::StopLoadingParams {});
                return Err(self.unreachable(url, "TimedOut"));
            }
            other => other?,
        };
        let failure = failure.or(answer.error_text.clone().filter(|text| {
            !text.ends_with("ERR_ABORTED") && !text.ends_with("RESPONSE_CODE_FAILURE")
        }));
        if answer.error_text.is_none() && answer.loader_id.is_some() {
            self.await_commit(&before).await;
        } else if answer.is_download == Some(true) {
            let begun = self.shared.until(|state| {
                (!state.downloads.is_empty() || state.notes.has(Rank::Download)).then_some(())
            });
            let _ = tokio::time::timeout(Duration::from_secs(2), begun).await;
        }
        self.shared.lock().cause.dispatched();
        self.settle(None).await;
        drop(watch);
        self.end_navigation(tab)?;
        if self.link(tab).is_err() {
            let lost = self.shared.lock().lost.take();
            let lost = lost.unwrap_or_else(|| "Its tab went away.".into());
            return Err(Error::Failed(format!(
                "The page did not finish loading. {lost}"
            )));
        }
        match failure {
            Some(reason) if self.main_place(tab)? == before => Err(self.unreachable(url, &reason)),
            Some(reason) => Err(Error::Failed(format!(
                "{} The tab now shows the browser's error page.",
                self.unreachable(url, &reason)
            ))),
            None => Ok(answer
                .error_text
                .is_none_or(|text| !text.ends_with("ERR_ABORTED"))),
        }
    }

    fn begin_navigation(&self, tab: u32) -> Result<()> {
        {
            let mut state = self.shared.lock();
            let tab = state.tab(tab).ok_or_else(replaced)?;
            (tab.steering, tab.turned_back) = (true, None);
        }
        self.begin_action();
        Ok(())
    }

    /// Fails if the policy stopped the navigation on the wire. It is a refusal only if nothing left.
    fn end_navigation(&self, tab: u32) -> Result<()> {
        let turned_back = self.shared.lock().tab(tab).and_then(|tab| {
            tab.steering = false;
            tab.turned_back.take()
        });
        match turned_back {
            None => Ok(()),
            Some(TurnedBack { redirected: false, refusal }) => Err(refusal.into()),
            Some(_) => Err(Error::Failed(
                "The page redirected to one that the policy blocks, so the tab stayed where it was.".into(),
            )),
        }
    }

    /// The browser answers a navigation just before the page reports it.
    pub(super) async fn await_commit(&self, before: &super::script::Place) {
        let committed = self.shared.until(|state| {
            let is_blocked = dialog::blocking(state, before.tab).is_some();
            let is_new = state
                .frame(before.tab, &before.frame)
                .is_none_or(|main| main.document != before.document);
            (is_new || is_blocked).then_some(())
        });
        let _ = tokio::time::timeout(ANSWER_LIMIT, committed).await;
    }

    pub async fn go(&mut self, _: &Permit<Navigate>, step: Step) -> Result<bool> {
        let tab = self.tab_to_leave().await?;
        let link = self.link(tab)?;
        let history = self
            .answer(
                tab,
                ANSWER_LIMIT,
                link.call(page::GetNavigationHistoryParams {}),
            )
            .await?;
        let (offset, way) = match step {
            Step::Back => (-1, "back"),
            Step::Forward => (1, "forward"),
            Step::Reload => (0, "on"),
        };
        let entry = usize::try_from(history.current_index + offset)
            .ok()
            .and_then(|at| Some((at, history.entries.get(at)?)));
        // The blank page that every tab starts on is no part of the caller's history.
        let Some((_, entry)) = entry
            .filter(|(at, entry)| step == Step::Reload || *at > 0 || entry.url != "about:blank")
        else {
            return Err(Error::Invalid(format!(
                "This tab's history has no page to go {way} to."
            )));
        };
        let before = self.main_place(tab)?;
        self.begin_navigation(tab)?;
        self.shared.lock().cause.dispatched();
        self.shared
            .lock()
            .frame(tab, &before.frame)
            .ok_or_else(replaced)?
            .loading = Loading::Requested(Instant::now());
        let sent = match step {
            Step::Reload => {
                self.answer(tab, RESPONSE_LIMIT, link.run(page::ReloadParams::default()))
                    .await
            }
            _ => {
                self.answer(
                    tab,
                    RESPONSE_LIMIT,
                    link.run(page::NavigateToHistoryEntryParams::new(entry.id)),
                )
                .await
            }
        };
        match sent {
            Ok(()) | Err(Error::DialogOpen(_) | Error::NotReady(_)) => self.settle(None).await,
            Err(error) => return Err(error),
        }
        self.end_navigation(tab)?;
        let is_held = self
            .shared
            .lock()
            .tab(tab)
            .and_then(|tab| tab.dialog.as_ref())
            .is_some_and(|dialog| dialog.kind == "beforeunload");
        Ok(!is_held)
    }

    fn unreachable(&self, url: &Url, reason: &str) -> Error {
        let plain = reason
            .trim_start_matches("net::ERR_")
            .replace('_', "")
            .to_lowercase();
        let place = format!(
            "{}:{}",
            url.host_str().unwrap_or_default(),
            url.port_or_known_default().unwrap_or_default()
        );
        let why = match plain.as_str() {
            "connectionrefused" => format!(
                "the connection was refused. Start the server at {place}, or check the port"
            ),
            "namenotresolved" => "the host name was not found. Check its spelling".into(),
            "timedout" | "connectiontimedout" => format!(
                "timed out waiting for an answer from {place}. Check that the server is working"
            ),
            "blockedbyclient" => "the policy blocked it, or where it redirects to".into(),
            "unsafeport" => "the connection was refused, as browsers treat this port as unsafe. Start the server on another port".into(),
            "sslprotocolerror" => format!("{place} does not speak HTTPS. Try http://"),
            _ if plain.starts_with("cert") => {
                format!(
                    "its certificate is not trusted ({reason}). For a local or self-signed one, start the server with --ignore-https-errors"
                )
            }
            _ if plain.contains("proxy") || plain.contains("tunnel") => {
                format!("the proxy failed ({reason}). Check --proxy and the proxy variables")
            }
            _ => format!("{reason}. Check the address, and that its server is running"),
        };
        Error::Failed(format!(
            "Could not open {}: {why}.",
            self.masker().mask(url.as_str())
        ))
    }
}
