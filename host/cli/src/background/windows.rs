//! The server's named pipe and process on Windows.

use std::{
    fs,
    io::{self, ErrorKind},
    os::windows::{io::AsRawHandle, process::CommandExt},
    process::Command,
    time::Duration,
};

use interprocess::os::windows::{
    named_pipe::{
        PipeListenerOptions,
        pipe_mode::Bytes,
        tokio::{DuplexPipeStream, PipeListener},
    },
    security_descriptor::SecurityDescriptor,
};
use tabwarden_system::{private, random};
use windows_sys::Win32::{
    Foundation::{CloseHandle, HANDLE_FLAG_INHERIT, SetHandleInformation},
    System::Threading::{
        CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, OpenProcess, PROCESS_TERMINATE,
        TerminateProcess,
    },
};

use super::ServerFolder;

/// The file in the server's folder that holds the pipe's name.
pub const ADDRESS: &str = "pipe";

pub type Stream = DuplexPipeStream<Bytes>;

pub struct Listener(PipeListener<Bytes, Bytes>);

impl Listener {
    /// Pipes share one namespace, so the name is one that no other user could take first.
    pub fn bind(folder: &ServerFolder) -> io::Result<Self> {
        let name = format!(r"\\.\pipe\tabwarden-{}", random::hex::<16>());
        let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
        let listener = PipeListenerOptions::new()
            .path(name.as_str())
            .security_descriptor(Some(owner_only))
            .create_tokio_duplex()?;
        private::write(&folder.address(), name.as_bytes())?;
        Ok(Self(listener))
    }

    pub async fn accept(&self) -> io::Result<Stream> {
        self.0.accept().await
    }
}

/// None if no server listens.
pub async fn connect(folder: &ServerFolder) -> io::Result<Option<Stream>> {
    // Another user could have taken the name of a server that has ended.
    if (folder
        .lock_server(Duration::ZERO)
        .map_err(io::Error::other)?)
    .is_some()
    {
        return Ok(None);
    }
    let connecting = async { Stream::connect_by_path(fs::read_to_string(folder.address())?).await };
    match connecting.await {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        stream => stream.map(Some),
    }
}

/// A process's working folder cannot be removed or moved.
pub fn working_folder_id() -> io::Result<u64> {
    Ok(0)
}

pub fn server_id(stream: &Stream) -> io::Result<u32> {
    stream.server_process_id()
}

/// The browser ends with the server's job object.
#[allow(unsafe_code)]
pub fn kill(id: u32) -> io::Result<()> {
    // SAFETY: the handle is checked, used once and closed.
    unsafe {
        let process = OpenProcess(PROCESS_TERMINATE, 0, id);
        if process.is_null() {
            return Err(io::Error::last_os_error());
        }
        let failure = (TerminateProcess(process, 1) == 0).then(io::Error::last_os_error);
        CloseHandle(process);
        failure.map_or(Ok(()), Err)
    }
}

/// Keeps the command's console and streams from the server, since whoever reads one of those
/// would wait for the server to end.
#[allow(unsafe_code)]
pub fn prepare(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
    let streams = [
        io::stdin().as_raw_handle(),
        io::stdout().as_raw_handle(),
        io::stderr().as_raw_handle(),
    ];
    for stream in streams {
        // SAFETY: it changes a flag of this process's own handle, and fails for one that is not open.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// The command does it all, in [`prepare`].
pub fn detach() {}
