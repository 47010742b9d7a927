//! `--attach`: connects to the user's running browser, which first asks a person.

use std::pin::pin;
use std::time::Duration;

use tabwarden_policy::Reserved;
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Error as SocketError;
use tokio_tungstenite::tungstenite::http::StatusCode;

use super::find::{self, Found, HOW_TO_ENABLE};
use super::{Attached, ENDPOINT};
use crate::remote::socket;
use crate::{Error, Options, Result};

/// A browser that asks nobody has answered by then.
const PROMPT_DELAY: Duration = Duration::from_millis(500);

/// The wait for a person to allow the connection. Clones are the same.
#[derive(Clone)]
pub struct Consent {
    pub timeout: Duration,
    /// What to tell the person, while the browser is asking.
    pub prompt: watch::Sender<Option<String>>,
}

impl Default for Consent {
    fn default() -> Self {
        Self {
            timeout: tabwarden_policy::Policy::default().limits().approval,
            prompt: watch::Sender::default(),
        }
    }
}

pub async fn connect(
    options: &Options,
    reserved: &Reserved,
    consent: &Consent,
) -> Result<Attached> {
    let (found, others) = find::running(options).await?;
    for Found { address, .. } in others.iter().chain([&found]) {
        reserved.add(&address.ip().to_string(), address.port(), ENDPOINT);
    }
    let (name, address) = (found.to_string(), found.address);
    let others: Vec<_> = others.into_iter().map(|it| it.to_string()).collect();
    let choice = (!others.is_empty()).then(|| {
        format!(
            "--attach chose {name}. To use {}, name its folder with --profile.",
            others.join(" or ")
        )
    });
    choice.iter().for_each(|choice| tracing::warn!("{choice}"));

    let _ = found.stream.set_nodelay(true);
    let url = format!("ws://{address}{}", found.path);
    let config = Some(socket::config());
    let mut handshake = pin!(tokio_tungstenite::client_async_with_config(
        url,
        found.stream,
        config
    ));
    let answer = match timeout(PROMPT_DELAY, &mut handshake).await {
        Err(_) => {
            let prompt =
                format!("Click Allow in {name}, which asks whether to allow remote debugging.");
            tracing::warn!("{prompt}");
            consent.prompt.send_replace(Some(prompt));
            let answer = timeout(consent.timeout, handshake).await;
            consent.prompt.send_replace(None);
            answer
        }
        answer => answer,
    };
    let not_a_browser = |cause: String| {
        Error::Launch(format!(
            "The program at {address} does not answer as {name} would: {cause}. Its DevToolsActivePort file may be old. {HOW_TO_ENABLE}"
        ))
    };
    let (connection, version) = match answer {
        Ok(Ok((opened, _))) => socket::carry(opened).await.map_err(not_a_browser)?,
        Ok(Err(SocketError::Http(response))) if response.status() == StatusCode::FORBIDDEN => {
            return Err(Error::Launch(format!(
                "Remote debugging was not allowed in {name}. If the user wants it, try again and have them click Allow there."
            )));
        }
        Ok(Err(error)) => return Err(not_a_browser(error.to_string())),
        Err(_) => {
            return Err(Error::Launch(format!(
                "Nobody allowed remote debugging in {name} within {} seconds (limits.approval_seconds). \
                 Close its prompt, try again, and click Allow in the new one.",
                consent.timeout.as_secs()
            )));
        }
    };
    Ok(Attached {
        connection,
        version,
        source: format!("ws://{address}, {name}"),
        is_local: true,
        choice,
    })
}
