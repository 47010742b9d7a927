//! The transport for a browser that we start: NUL-terminated messages on two
//! pipes. No other process can reach it, and Chromium exits when it closes.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::Arc;
use std::thread;

use super::Connection;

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
            let mut message = Vec::new();
            while reader.read_until(0, &mut message).is_ok() && message.pop() == Some(0) {
                reading.receive(&String::from_utf8_lossy(&message));
                message.clear();
                message.shrink_to(READ_BUFFER);
            }
            reading.close();
        })?;
    Ok(connection)
}
