//! One GET over a connection that is already open and judged.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, RustlsConnector, Transport,
};
use url::Url;

use crate::events::Headers;
use crate::remote::tls;

pub struct Answer {
    pub status: u16,
    pub headers: Headers,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn header(&self, wanted: &str) -> Option<&str> {
        let mut all = self.headers.iter();
        all.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(&**value))
    }
}

/// Follows no redirect, and reads at most `max_bytes`. Dropping the future ends the connection.
pub async fn get(
    stream: tokio::net::TcpStream,
    url: &Url,
    cookies: String,
    max_bytes: usize,
) -> io::Result<Answer> {
    let stream = stream.into_std()?;
    stream.set_nonblocking(false)?;
    let (_hang_up, url) = (HangUp(stream.try_clone()?), url.to_string());
    let getting = move || {
        let mut config = ureq::Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .user_agent("Tabwarden")
            .http_status_as_error(false);
        if url.starts_with("https") {
            config = config.tls_config(tls::config());
        }
        let connector = Connected(stream).chain(RustlsConnector::default());
        let agent = ureq::Agent::with_parts(config.build(), connector, NoLookUp);
        let mut request = agent.get(&url).header("Cache-Control", "no-cache");
        if !cookies.is_empty() {
            request = request.header("Cookie", &cookies);
        }
        let mut response = request.call().map_err(io::Error::other)?;
        let headers = (response.headers().iter())
            .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())));
        let mut answer = Answer {
            status: response.status().as_u16(),
            headers: headers.collect(),
            body: Vec::new(),
        };
        if answer.status == 200 {
            let body = response.body_mut().as_reader();
            body.take(max_bytes as u64).read_to_end(&mut answer.body)?;
        }
        Ok(answer)
    };
    tokio::task::spawn_blocking(getting).await?
}

/// Frees the thread that waits for the server.
struct HangUp(TcpStream);

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

#[derive(Debug)]
struct NoLookUp;

impl Resolver for NoLookUp {
    fn resolve(
        &self,
        _: &Uri,
        _: &Config,
        _: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        // The client wants an address, and the connector does not use it.
        let mut unused = self.empty();
        unused.push((Ipv4Addr::UNSPECIFIED, 0).into());
        Ok(unused)
    }
}

#[derive(Debug)]
struct Connected(TcpStream);

impl Connector for Connected {
    type Out = Socket;

    fn connect(
        &self,
        details: &ConnectionDetails,
        _: Option<()>,
    ) -> Result<Option<Socket>, ureq::Error> {
        let config = details.config;
        let buffers = LazyBuffers::new(config.input_buffer_size(), config.output_buffer_size());
        Ok(Some(Socket(self.0.try_clone()?, buffers)))
    }
}

#[derive(Debug)]
struct Socket(TcpStream, LazyBuffers);

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.1
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        Ok(self.0.write_all(&self.1.output()[..amount])?)
    }

    fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
        let amount = self.0.read(self.1.input_append_buf())?;
        self.1.input_appended(amount);
        Ok(amount > 0)
    }

    /// It is not used twice.
    fn is_open(&mut self) -> bool {
        false
    }
}
