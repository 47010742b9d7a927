//! The transport for a browser that we start: NUL-terminated messages on two
//! pipes. No other process can reach it, and Chromium exits when it closes.

use std::ffi::CStr;
use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::Arc;
use std::thread;

use super::{Connection, Incoming};

const READ_BUFFER: usize = 64 * 1024;

/// Anonymous pipes cannot be polled on Windows, so each direction gets a thread.
pub fn over_pipes(
    from_browser: PipeReader,
    mut to_browser: PipeWriter,
) -> io::Result<Arc<Connection>> {
    let (connection, mut outgoing) = Connection::new();
    thread::Builder::new()
        .name("cdp-write".into())
        .spawn(move || {
            while let Some(mut message) = outgoing.blocking_recv() {
                message.push('\0');
                if to_browser.write_all(message.as_bytes()).is_err() {
                    break;
                }
            }
        })?;

    let reading = Arc::clone(&connection);
    let runtime = tokio::runtime::Handle::current();
    thread::Builder::new()
        .name("cdp-read".into())
        .spawn(move || {
            // Event handlers start tasks.
            let _runtime = runtime.enter();
            let mut reader = BufReader::with_capacity(READ_BUFFER, from_browser);
            while let Some(message) = next_message(&mut reader).filter(|_| !reading.is_closed()) {
                reading.receive(&message.text());
            }
            reading.close();
        })?;
    Ok(connection)
}

/// None at the end of the input.
fn next_message(reader: &mut impl BufRead) -> Option<Incoming> {
    let mut message = Incoming::default();
    loop {
        let ready = match reader.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            ready => ready.ok().filter(|ready| !ready.is_empty())?,
        };
        let last = CStr::from_bytes_until_nul(ready).ok().map(CStr::to_bytes);
        let (part, is_last) = (last.unwrap_or(ready), last.is_some());
        message.push(part);
        let length = part.len() + usize::from(is_last);
        reader.consume(length);
        if is_last {
            return Some(message);
        }
    }
}
