//! Talks to the operator's proxy. Its password never reaches the browser.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::percent_decode_str;
use secrecy::{ExposeSecret, SecretString};
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader, copy_buf};
use tokio::net::TcpStream;
use url::Url;

use super::dial::{self, CONNECT_LIMIT, DialError, place};
use super::head::{Head, ResponseHead};
use super::socks;

const WRONG_LOGIN: &str =
    "asks for a valid user and password, as in http://USER:PASSWORD@HOST:PORT";

/// An HTTP or SOCKS 5 proxy that connections go through.
pub struct Upstream {
    /// Only its host and port count.
    address: Url,
    pub is_socks: bool,
    login: Option<(String, SecretString)>,
}

impl Upstream {
    /// The error names `setting` and not the text, which may hold a password.
    pub fn parse(setting: &str, text: &str) -> Result<Self, String> {
        let wrong = |why: &str| {
            format!(
                "{setting} {why}. Write it like http://USER:PASSWORD@proxy.example.com:3128 or socks5://HOST:1080."
            )
        };
        let (scheme, rest) = text
            .trim()
            .split_once("://")
            .unwrap_or(("http", text.trim()));
        let is_socks = match scheme.to_lowercase().as_str() {
            "http" => false,
            "socks" | "socks5" | "socks5h" => true,
            _ => return Err(wrong("must be an http or socks5 proxy")),
        };
        let parse = |scheme| {
            Url::parse(&format!("{scheme}://{rest}")).map_err(|_| wrong("is not a valid URL"))
        };
        let mut address = parse("http")?;
        if is_socks && parse("socks5")?.port().is_none() {
            let _ = address.set_port(Some(1080));
        }
        let decode = |part| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let login = (!address.username().is_empty()).then(|| {
            (
                decode(address.username()),
                decode(address.password().unwrap_or_default()).into(),
            )
        });
        Ok(Self {
            address,
            is_socks,
            login,
        })
    }

    fn failed(&self, clause: impl std::fmt::Display) -> DialError {
        DialError::Proxy(format!("at {} {clause}", place(&self.address)))
    }

    pub(super) async fn connect(&self) -> Result<BufReader<TcpStream>, DialError> {
        let connecting = async {
            Ok::<_, DialError>(dial::connect(dial::addresses(&self.address).await?).await?)
        };
        let stream = connecting
            .await
            .map_err(|error| self.failed(format!("cannot be reached: {error}")))?;
        Ok(BufReader::new(stream))
    }

    /// The header line with the login, or nothing.
    pub(super) fn authorization(&self) -> String {
        self.login
            .as_ref()
            .map_or_else(String::new, |(user, password)| {
                let login = BASE64_STANDARD.encode(format!("{user}:{}", password.expose_secret()));
                format!("Proxy-Authorization: Basic {login}\r\n")
            })
    }

    /// Returns a connection that the proxy passes on to `url`'s host.
    ///
    /// hyper-util's clients do not fit: its tunnel does not report the proxy's status, and its
    /// SOCKS client fails when it has a login and the proxy wants none.
    pub async fn tunnel(&self, url: &Url) -> Result<BufReader<TcpStream>, DialError> {
        let (host, port) = url
            .host()
            .zip(url.port_or_known_default())
            .ok_or(DialError::NotFound)?;
        let mut proxy = self.connect().await?;
        let handshake = async {
            if self.is_socks {
                let login = self
                    .login
                    .as_ref()
                    .map(|(user, password)| (user.as_str(), password.expose_secret()));
                return socks::connect(&mut proxy, host, port, login).await;
            }
            let place = place(url);
            let request = format!(
                "CONNECT {place} HTTP/1.1\r\nHost: {place}\r\n{}\r\n",
                self.authorization()
            );
            proxy.write_all(request.as_bytes()).await?;
            match ResponseHead::read(&mut proxy).await?.status {
                Some(200..300) => Ok(()),
                Some(407) => Err(io::Error::other(WRONG_LOGIN)),
                Some(status) => Err(io::Error::other(format!(
                    "answered with the status {status}"
                ))),
                None => Err(io::Error::other("does not speak HTTP")),
            }
        };
        match tokio::time::timeout(CONNECT_LIMIT, handshake).await {
            Ok(Ok(())) => Ok(proxy),
            Ok(Err(error)) if error.kind() == io::ErrorKind::Other => Err(self.failed(error)),
            Ok(Err(_)) => Err(self.failed("closed the connection")),
            Err(_) => Err(self.failed("did not answer")),
        }
    }

    /// Passes plain HTTP on request by request, since many proxies tunnel only to port 443.
    pub async fn forward(
        &self,
        browser: &mut BufReader<TcpStream>,
        url: &Url,
        first: Head,
    ) -> Result<(), DialError> {
        let (from_proxy, mut to_proxy) = self.connect().await?.into_inner().into_split();
        let (from_browser, mut to_browser) = tokio::io::split(browser);
        let (mut from_browser, mut from_proxy) =
            (BufReader::new(from_browser), BufReader::new(from_proxy));
        let (origin, authorization) = (url.origin().ascii_serialization(), self.authorization());
        let requests = async {
            let mut head = first;
            // Over HTTP/1.1 a browser always says how long a body is.
            while to_proxy
                .write_all(&head.for_proxy(&origin, &authorization))
                .await
                .is_ok()
            {
                let length = head
                    .header("content-length")
                    .and_then(|length| length.parse().ok());
                if copy_buf(
                    &mut (&mut from_browser).take(length.unwrap_or(0)),
                    &mut to_proxy,
                )
                .await
                .is_err()
                {
                    break;
                }
                let Ok(next) = Head::read(&mut from_browser).await else {
                    return;
                };
                head = next;
            }
            // The proxy stopped listening, and its answer may say why.
            std::future::pending().await
        };
        let responses = async {
            let Ok(head) = ResponseHead::read(&mut from_proxy).await else {
                return Err(self.failed("closed the connection"));
            };
            if head.status == Some(407) {
                return Err(self.failed(WRONG_LOGIN));
            }
            if to_browser.write_all(&head.bytes).await.is_ok() {
                let _ = copy_buf(&mut from_proxy, &mut to_browser).await;
            }
            Ok(())
        };
        tokio::select! {
            () = requests => Ok(()),
            outcome = responses => outcome,
        }
    }
}
