//! The server's socket and process on Linux and macOS.

use std::{
    env,
    fs::{self, Permissions},
    io::{self, ErrorKind},
    os::unix::{
        fs::{MetadataExt, PermissionsExt},
        net,
    },
    process::Command,
};

use rustix::process::{Pid, Signal, geteuid, kill_process, setsid};
use tokio::net::UnixListener;
pub use tokio::net::UnixStream as Stream;

use super::ServerFolder;

/// The name of the socket in the server's folder.
pub const ADDRESS: &str = "socket";

pub struct Listener(UnixListener);

impl Listener {
    /// Hold the server's lock first.
    pub fn bind(folder: &ServerFolder) -> io::Result<Self> {
        folder.remove_address()?;
        let listener = inside(folder, || UnixListener::bind(ADDRESS))?;
        fs::set_permissions(folder.address(), Permissions::from_mode(0o600))?;
        Ok(Self(listener))
    }

    /// Accepts this user alone, even if the folder has been opened to others.
    pub async fn accept(&self) -> io::Result<Stream> {
        let (stream, _) = self.0.accept().await?;
        if stream.peer_cred()?.uid() != geteuid().as_raw() {
            return Err(io::Error::other("it is another user's"));
        }
        Ok(stream)
    }
}

/// None if no server listens.
pub async fn connect(folder: &ServerFolder) -> io::Result<Option<Stream>> {
    match inside(folder, || net::UnixStream::connect(ADDRESS)) {
        Ok(stream) => {
            stream.set_nonblocking(true)?;
            Stream::from_std(stream).map(Some)
        }
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::NotFound | ErrorKind::ConnectionRefused
            ) =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

/// A socket's path has room for about 100 bytes, which a home folder can use up, so it is named
/// from its own folder. No other thread may be using a relative path.
fn inside<T>(folder: &ServerFolder, work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    env::set_current_dir(&folder.path)?;
    let result = work();
    env::set_current_dir(&folder.working)?;
    result
}

/// The server keeps its working folder open, so no new folder gets the same number.
pub fn working_folder_id() -> io::Result<u64> {
    Ok(fs::metadata(".")?.ino())
}

/// The kernel's word, which holds across process namespaces, as a number in a file would not.
pub fn server_id(stream: &Stream) -> io::Result<u32> {
    let id = stream.peer_cred()?.pid().and_then(|id| id.try_into().ok());
    id.ok_or_else(|| ErrorKind::NotFound.into())
}

/// The browser ends when its pipe closes.
pub fn kill(id: u32) -> io::Result<()> {
    let id = id.try_into().ok().and_then(Pid::from_raw);
    Ok(kill_process(id.ok_or(ErrorKind::NotFound)?, Signal::KILL)?)
}

/// The server does it all, in [`detach`].
pub fn prepare(_: &mut Command) {}

/// Leaves the command's terminal, and closes the descriptors that its shell left open, since
/// whoever reads one would wait for the server to end. Call it before anything is opened.
#[allow(unsafe_code)]
pub fn detach() {
    _ = setsid();
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers: Vec<i32> = entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for number in numbers {
        // The listing's own descriptor is among them, and is closed by now.
        if number > 2 && fs::symlink_metadata(format!("/dev/fd/{number}")).is_ok() {
            // SAFETY: it is open, and was inherited, so nothing in this process owns it.
            unsafe { rustix::io::close(number) };
        }
    }
}
