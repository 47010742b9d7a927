//! MCP on stdin and stdout, one message a line.
//!
//! rmcp's own transport cannot say what is wrong with a line, nor keep calls in order.

use std::{
    io::{self, BufRead, Read, Write},
    thread,
};

use rmcp::{
    RoleServer,
    model::{ClientJsonRpcMessage, ServerJsonRpcMessage},
    transport::Transport,
};
use tokio::sync::{mpsc, oneshot, watch};

use super::{
    message::{self, Head, Rejection},
    order::Order,
};
use crate::limits::MAX_MESSAGE_BYTES;

/// While so many bytes wait for the client to read them, no further message is taken from it.
const MAX_UNREAD_BYTES: usize = 64 << 20;

/// A line to write, and who waits for that.
type Line = (Vec<u8>, oneshot::Sender<io::Result<()>>);

pub struct Stdio {
    incoming: mpsc::Receiver<ClientJsonRpcMessage>,
    outgoing: Outgoing,
}

#[derive(Clone)]
struct Outgoing {
    lines: mpsc::UnboundedSender<Line>,
    unread_bytes: watch::Sender<usize>,
}

impl Stdio {
    pub fn open() -> Self {
        let (sender, incoming) = mpsc::channel(1);
        let (lines, receiver) = mpsc::unbounded_channel();
        let unread_bytes = watch::Sender::new(0);
        let outgoing = Outgoing {
            lines,
            unread_bytes: unread_bytes.clone(),
        };
        let rejections = outgoing.clone();
        thread::spawn(move || read_messages(&sender, &rejections));
        thread::spawn(move || write_lines(receiver, &unread_bytes));
        Self { incoming, outgoing }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        item: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let written = serde_json::to_vec(&item).map(|line| self.outgoing.queue(line));
        async move { written?.await.map_err(io::Error::other)? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let mut unread = self.outgoing.unread_bytes.subscribe();
        drop(unread.wait_for(|bytes| *bytes < MAX_UNREAD_BYTES).await);
        self.incoming.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Outgoing {
    fn queue(&self, mut line: Vec<u8>) -> oneshot::Receiver<io::Result<()>> {
        let (done, written) = oneshot::channel();
        line.push(b'\n');
        self.unread_bytes.send_modify(|bytes| *bytes += line.len());
        // If the writer has gone, the receiver says so.
        _ = self.lines.send((line, done));
        written
    }
}

fn write_lines(mut lines: mpsc::UnboundedReceiver<Line>, unread_bytes: &watch::Sender<usize>) {
    while let Some((line, done)) = lines.blocking_recv() {
        let mut stdout = io::stdout().lock();
        _ = done.send(stdout.write_all(&line).and_then(|()| stdout.flush()));
        unread_bytes.send_modify(|bytes| *bytes -= line.len());
    }
}

fn read_messages(incoming: &mpsc::Sender<ClientJsonRpcMessage>, outgoing: &Outgoing) {
    let mut stdin = io::stdin().lock();
    let order = Order::default();
    while let Some(next) = next_message(&mut stdin) {
        match next {
            Ok(mut message) => {
                if message::tool_call(&message).is_some() {
                    message.insert_extension(order.take_turn());
                }
                if incoming.blocking_send(message).is_err() {
                    return;
                }
            }
            Err(rejection) => {
                _ = (outgoing.queue(rejection.to_json().to_string().into())).blocking_recv();
            }
        }
    }
}

/// `None` at the end of the input, or when it cannot be read any more.
fn next_message(input: &mut impl BufRead) -> Option<Result<ClientJsonRpcMessage, Rejection>> {
    loop {
        let mut line = RestOfLine {
            input,
            ended: false,
        };
        let mut start = Vec::new();
        line.by_ref()
            .take(MAX_MESSAGE_BYTES as u64 + 1)
            .read_to_end(&mut start)
            .ok()?;
        if start.len() > MAX_MESSAGE_BYTES {
            // Clients put the id last, so the rest is read too, though not kept.
            let whole = io::BufReader::new(start.as_slice().chain(&mut line));
            let head: Head = serde_json::from_reader(whole).unwrap_or_default();
            io::copy(&mut line, &mut io::sink()).ok()?;
            return Some(Err(Rejection::too_large(head.request_id())));
        }
        if start.is_empty() {
            return None;
        }
        if !start.trim_ascii().is_empty() {
            return Some(message::read(&start));
        }
    }
}

/// Reads up to and including the next line end.
struct RestOfLine<'a, R> {
    input: &'a mut R,
    ended: bool,
}

impl<R: BufRead> Read for RestOfLine<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended {
            return Ok(0);
        }
        let ready = self.input.fill_buf()?;
        let ready = &ready[..ready.len().min(buffer.len())];
        let end = ready.iter().position(|&byte| byte == b'\n');
        let length = end.map_or(ready.len(), |end| end + 1);
        buffer[..length].copy_from_slice(&ready[..length]);
        self.input.consume(length);
        self.ended = end.is_some();
        Ok(length)
    }
}
