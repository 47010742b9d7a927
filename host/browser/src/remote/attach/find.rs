//! Finds the user's running browser by the file that it leaves in its user data folder.

use std::cmp::Reverse;
use std::fmt;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::time::{Duration, SystemTime};

use tokio::net::TcpStream;
use tokio::time::timeout;

use super::folders::{self, Folder};
use super::port_file::{self, PortFile};
use crate::{Error, Options, Result};

pub const HOW_TO_ENABLE: &str = "Start Chrome 144 or later, and turn on remote debugging at chrome://inspect/#remote-debugging.";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A browser takes the second only if it cannot have the first.
const LOOPBACK: [IpAddr; 2] = [
    IpAddr::V4(Ipv4Addr::LOCALHOST),
    IpAddr::V6(Ipv6Addr::LOCALHOST),
];

/// A browser whose port is open. Nothing has been sent to it, so it has asked nobody.
pub struct Found {
    pub folder: Folder,
    pub address: SocketAddr,
    pub path: String,
    pub stream: TcpStream,
}

struct Candidate {
    folder: Folder,
    file: PortFile,
    written: SystemTime,
}

/// Returns the preferred browser, and the others that were found.
pub async fn running(options: &Options) -> Result<(Found, Vec<Found>)> {
    let folders = match &options.profile {
        Some(path) => vec![Folder {
            browser: "the browser",
            path: path.clone(),
        }],
        None => folders::usual(options.chrome.as_deref()),
    };
    let (mut candidates, mut problems) = (Vec::new(), Vec::new());
    for folder in &folders {
        match read(folder) {
            Ok(candidate) => candidates.extend(candidate),
            Err(problem) => problems.push(problem),
        }
    }
    // Every browser tries the same port first. The one that has it now wrote its file last.
    candidates.sort_by_key(|it| (it.file.port, Reverse(it.written)));
    candidates.dedup_by_key(|it| it.file.port);
    candidates.sort_by_key(|it| folders.iter().position(|folder| *folder == it.folder));

    let mut found = Vec::new();
    for Candidate { folder, file, .. } in candidates {
        match dial(file.port).await {
            Some((address, stream)) => found.push(Found {
                folder,
                address,
                path: file.path,
                stream,
            }),
            None => problems.push(format!(
                "Nothing listens on port {}, which {} names: the browser was closed, or remote debugging was turned off.",
                file.port,
                folder.path.join(port_file::NAME).display()
            )),
        }
    }
    match found.is_empty() {
        true => Err(none_found(options.profile.as_deref(), problems)),
        false => Ok((found.remove(0), found)),
    }
}

/// None if the folder has no such file. The error is a sentence.
fn read(folder: &Folder) -> Result<Option<Candidate>, String> {
    let path = folder.path.join(port_file::NAME);
    match PortFile::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => Err(format!("{} cannot be used: {error}.", path.display())),
        Ok(_) if is_closed(&folder.path) => Err(format!(
            "{} was left by a browser that has been closed.",
            path.display()
        )),
        Ok((file, written)) => Ok(Some(Candidate {
            folder: folder.clone(),
            file,
            written,
        })),
    }
}

/// Whether a full browser has used the folder and has given up its lock. Its port may be another
/// program's by now. The headless shell takes no lock, and writes no version.
fn is_closed(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    has("Last Version") && !has("SingletonLock") && !has("lockfile")
}

async fn dial(port: u16) -> Option<(SocketAddr, TcpStream)> {
    for address in LOOPBACK.map(|ip| SocketAddr::new(ip, port)) {
        if let Ok(Ok(stream)) = timeout(CONNECT_TIMEOUT, TcpStream::connect(address)).await {
            return Some((address, stream));
        }
    }
    None
}

fn none_found(named: Option<&Path>, mut problems: Vec<String>) -> Error {
    if let Some(named) = named.filter(|_| problems.is_empty()) {
        problems.push(match named.is_dir() {
            true => format!("{} has no {} file.", named.display(), port_file::NAME),
            false => format!("{} is not a folder.", named.display()),
        });
    }
    let elsewhere = match named {
        Some(_) => {
            "--profile must name its user data folder, which is the one above the Profile Path in chrome://version."
        }
        None => "If its user data folder is not the usual one, name that with --profile DIR.",
    };
    problems.extend([HOW_TO_ENABLE.into(), elsewhere.into()]);
    Error::Launch(format!(
        "--attach found no running browser that accepts debugging. {}",
        problems.join(" ")
    ))
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({})",
            self.folder.browser,
            self.folder.path.display()
        )
    }
}
