//! One request over a connection that is already open and judged.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};

use ureq::config::Config;
use ureq::http::{Request, Response, Uri};
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, LazyBuffers, NextTimeout, RustlsConnector, Transport,
};

use crate::http::{HttpRequest, HttpResponse, Progress, SendError};
use crate::remote::tls;

/// The way to a server.
pub struct Route {
    pub stream: tokio::net::TcpStream,
    /// Set if the stream ends at a proxy that reads plain HTTP: the header lines that it wants.
    pub proxy_headers: Option<String>,
    pub ignores_certificates: bool,
}

/// Follows no redirect, and reads no redirect's body. `max_bytes` counts after decompression.
/// Dropping the future ends the connection.
pub async fn exchange(
    route: Route,
    request: HttpRequest,
    max_bytes: usize,
    progress: &Progress,
) -> Result<HttpResponse, SendError> {
    let stream = route.stream.into_std()?;
    stream.set_nonblocking(false)?;
    let (_hang_up, progress) = (HangUp(stream.try_clone()?), progress.clone());
    let exchanging = move || {
        let mut config = ureq::Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .user_agent("Tabwarden")
            .allow_non_standard_methods(true)
            .http_status_as_error(false);
        if request.url.scheme() == "https" {
            config = config.tls_config(match route.ignores_certificates {
                true => TlsConfig::builder().disable_verification(true).build(),
                false => tls::config(),
            });
        }
        let is_proxied = route.proxy_headers.is_some();
        let for_proxy = route.proxy_headers.map(|headers| ForProxy {
            origin: request.url.origin().ascii_serialization(),
            headers,
        });
        let connector = Connected(stream, for_proxy)
            .chain(RustlsConnector::default())
            .chain(Leaving(progress.clone()));
        let agent = ureq::Agent::with_parts(config.build(), connector, NoLookUp);
        let response = run(&agent, &request)?;
        progress.answer(response.status().as_u16());
        if is_proxied && response.status() == 407 {
            return Err(SendError::ProxyLogin);
        }
        read(response, &request.method, max_bytes)
    };
    (tokio::task::spawn_blocking(exchanging).await).map_err(io::Error::other)?
}

fn run(agent: &ureq::Agent, request: &HttpRequest) -> Result<Response<ureq::Body>, ureq::Error> {
    let mut head = Request::builder()
        .method(request.method.as_str())
        .uri(request.url.as_str());
    for (name, value) in &request.headers {
        head = head.header(name, value.as_bytes());
    }
    // Servers want a length with these methods, even if it is 0.
    match request.body.is_empty() && !matches!(&*request.method, "POST" | "PUT" | "PATCH") {
        true => agent.run(head.body(())?),
        false => agent.run(head.body(request.body.as_slice())?),
    }
}

fn read(
    response: Response<ureq::Body>,
    method: &str,
    max_bytes: usize,
) -> Result<HttpResponse, SendError> {
    let (head, mut body) = response.into_parts();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let headers = (head.headers.iter()).map(|(name, it)| (name.to_string(), text(it.as_bytes())));
    let mut response = HttpResponse {
        status: head.status.as_u16(),
        headers: headers.collect(),
        body: Vec::new(),
    };
    if method == "HEAD" || matches!(response.status, 204 | 304) || response.location().is_some() {
        return Ok(response);
    }
    // The client has taken away the header of what it decodes.
    let is_undecoded = |(name, value): &&(String, String)| match name.as_str() {
        "content-encoding" => !value.is_empty() && !value.eq_ignore_ascii_case("identity"),
        "transfer-encoding" => !value.eq_ignore_ascii_case("chunked"),
        _ => false,
    };
    if let Some((_, encoding)) = response.headers.iter().find(is_undecoded) {
        return Err(SendError::Encoding(encoding.clone()));
    }
    if body.content_length() > Some(max_bytes as u64) {
        return Err(SendError::TooLarge(max_bytes));
    }
    let mut reader = body.as_reader().take(max_bytes as u64 + 1);
    match reader.read_to_end(&mut response.body)? > max_bytes {
        true => Err(SendError::TooLarge(max_bytes)),
        false => Ok(response),
    }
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

/// What a proxy needs in the head of a plain request.
#[derive(Clone)]
struct ForProxy {
    origin: String,
    headers: String,
}

impl ForProxy {
    /// `start` is the first part of a request, which has at least its whole first line.
    fn rewrite(&self, start: &[u8]) -> Vec<u8> {
        let mut parts = start.splitn(2, |&byte| byte == b'\n');
        let first = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let first = first.replacen(" /", &format!(" {}/", self.origin), 1);
        let rest = parts.next().unwrap_or_default();
        [first.as_bytes(), b"\n", self.headers.as_bytes(), rest].concat()
    }
}

/// The headers hold a password.
impl std::fmt::Debug for ForProxy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("ForProxy")
    }
}

/// It runs once the TLS handshake is done, and before the request is written.
#[derive(Debug)]
struct Leaving(Progress);

impl<In: Transport> Connector<In> for Leaving {
    type Out = In;

    fn connect(&self, _: &ConnectionDetails, open: Option<In>) -> Result<Option<In>, ureq::Error> {
        self.0.leave();
        Ok(open)
    }
}

#[derive(Debug)]
struct Connected(TcpStream, Option<ForProxy>);

impl Connector for Connected {
    type Out = Socket;

    fn connect(
        &self,
        details: &ConnectionDetails,
        _: Option<()>,
    ) -> Result<Option<Socket>, ureq::Error> {
        let config = details.config;
        let buffers = LazyBuffers::new(config.input_buffer_size(), config.output_buffer_size());
        Ok(Some(Socket(self.0.try_clone()?, buffers, self.1.clone())))
    }
}

#[derive(Debug)]
struct Socket(TcpStream, LazyBuffers, Option<ForProxy>);

impl Transport for Socket {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.1
    }

    fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
        let output = &self.1.output()[..amount];
        Ok(match self.2.take() {
            Some(proxy) => self.0.write_all(&proxy.rewrite(output)),
            None => self.0.write_all(output),
        }?)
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
