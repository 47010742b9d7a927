//! One browser on loan from the Grid.

use std::io::{self, Cursor};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use tabwarden_policy::Reserved;
use ureq::http::Method;
use url::Url;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::{Endpoint, Grid, callback, socket};
use crate::cdp::Connection;
use crate::network::{Enforcement, ListenAddr};
use crate::{Options, Result, Upload, launch};

const COMMAND_TIMEOUT: Duration = Duration::from_secs(5);
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(120);
/// The Grid takes a file as one JSON string, which both sides hold in memory.
const MAX_UPLOAD_BYTES: u64 = 64 << 20;

pub struct Lease {
    grid: Grid,
    id: String,
    /// A folder on the node that is deleted with the browser.
    pub folder: Option<String>,
    debugger: Option<Endpoint>,
    reserved: Reserved,
}

pub struct Leased {
    pub lease: Lease,
    pub connection: Arc<Connection>,
    pub version: String,
    pub listen_addr: ListenAddr,
}

impl Lease {
    pub async fn take(
        grid: &Grid,
        options: &Options,
        enforcement: Enforcement,
        reserved: &Reserved,
    ) -> Result<Leased> {
        let mut flags = launch::portable_flags(options);
        let mut listen_addr = ListenAddr::LOOPBACK;
        if enforcement.gateway {
            listen_addr.at = callback::own_address(grid).await?;
            flags.extend(enforcement.flags(listen_addr.at));
        }
        // A Grid on this machine is taken to run as the same user.
        if grid.0.is_loopback() && tabwarden_system::environment::is_root() {
            flags.push("--no-sandbox".into());
        }
        let session = grid.new_session(flags).await?;
        let text = |pointer| session.pointer(pointer).and_then(Value::as_str);
        let lease = Self {
            grid: grid.clone(),
            id: text("/sessionId").unwrap_or_default().to_owned(),
            folder: text("/capabilities/chrome/userDataDir").map(String::from),
            debugger: text("/capabilities/goog:chromeOptions/debuggerAddress")
                .and_then(|address| Url::parse(&format!("http://{address}")).ok())
                .map(Endpoint::new),
            reserved: reserved.clone(),
        };
        if let Some(debugger) = &lease.debugger {
            debugger.reserve(reserved, DEBUGGER);
        }
        let connecting = async {
            let (connection, version) = lease.connect(text("/capabilities/se:cdp")).await?;
            if enforcement.gateway {
                let found = callback::browser_address(grid, &connection, listen_addr.at).await;
                listen_addr.browser = found.inspect_err(|_| connection.close())?;
            }
            Ok((connection, version))
        };
        match connecting.await {
            Ok((connection, version)) => Ok(Leased {
                lease,
                connection,
                version,
                listen_addr,
            }),
            Err(error) => {
                lease.give_back().await;
                Err(error)
            }
        }
    }

    async fn connect(&self, named: Option<&str>) -> Result<(Arc<Connection>, String)> {
        let named = named.and_then(|url| Url::parse(url).ok()).ok_or_else(|| {
            self.grid.failed(
                "gave a browser with no se:cdp address. Start its nodes with --enable-cdp true",
            )
        })?;
        let through_hub = self.grid.0.socket_like(&named);
        match socket::open(&Endpoint::new(named)).await {
            Ok(opened) => Ok(opened),
            Err(_) => socket::open(&through_hub).await.map_err(|cause| {
                self.grid.failed(&format!("gave a browser whose se:cdp address cannot be reached: {cause}. Let WebSockets through to the hub"))
            }),
        }
    }

    /// Keeps the Grid from dropping the browser as idle, and returns whether it
    /// still knows it, or nothing if it did not say.
    pub async fn renew(&self) -> Option<bool> {
        let path = format!("session/{}/timeouts", self.id);
        match self
            .grid
            .0
            .send(Method::GET, &path, None, COMMAND_TIMEOUT)
            .await
        {
            Ok((200, _)) => Some(true),
            Ok((404, _)) => Some(false),
            _ => None,
        }
    }

    pub async fn give_back(&self) {
        let path = format!("session/{}", self.id);
        if let Err(cause) = self
            .grid
            .command(Method::DELETE, &path, None, COMMAND_TIMEOUT)
            .await
        {
            tracing::info!("The Grid did not take a browser back: {cause}.");
        }
        if let Some(port) = self
            .debugger
            .as_ref()
            .and_then(|debugger| debugger.url.port())
        {
            self.reserved.remove(port, DEBUGGER);
        }
    }

    /// Sends a file or a folder to the browser's node, and returns its path there. The error is a clause.
    pub async fn upload(&self, upload: Upload) -> Result<String, String> {
        let packing = tokio::task::spawn_blocking(move || pack(upload));
        let archive = packing
            .await
            .map_err(|error| error.to_string())?
            .map_err(|error| error.to_string())?;
        let path = format!("session/{}/se/file", self.id);
        let stored = self
            .grid
            .command(
                Method::POST,
                &path,
                Some(json!({ "file": archive })),
                UPLOAD_TIMEOUT,
            )
            .await?;
        stored
            .as_str()
            .map(String::from)
            .ok_or_else(|| "the Grid did not say where it put the file".into())
    }
}

const DEBUGGER: &str = "the debugging endpoint of a browser on the Grid";

/// A zip archive of the one file or folder, in base64.
fn pack(Upload { name, files }: Upload) -> io::Result<String> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let mut bytes = 0;
    for each in files {
        let mut file = (each.open)()?;
        bytes += file.metadata()?.len();
        if bytes > MAX_UPLOAD_BYTES {
            let most = MAX_UPLOAD_BYTES >> 20;
            return Err(io::Error::other(format!(
                "{name} is over {most} MiB, the most that can cross to the Grid"
            )));
        }
        archive.start_file(each.path, SimpleFileOptions::default())?;
        io::copy(&mut file, &mut archive)?;
    }
    Ok(BASE64_STANDARD.encode(archive.finish()?.into_inner()))
}
