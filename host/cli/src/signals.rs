//! The requests to stop: Ctrl-C, and on Unix SIGTERM and SIGHUP.

use std::io;

use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

/// From the moment that this exists, the signals no longer end the process.
pub struct Signals {
    arrived: Mutex<mpsc::UnboundedReceiver<()>>,
    terminated: CancellationToken,
}

impl Signals {
    pub fn listen() -> io::Result<Self> {
        let (sender, arrived) = mpsc::unbounded_channel();
        let terminated = CancellationToken::new();
        #[cfg(unix)]
        let streams = {
            use tokio::signal::unix::{SignalKind, signal};
            [
                (signal(SignalKind::interrupt())?, None),
                (signal(SignalKind::terminate())?, Some(terminated.clone())),
                (signal(SignalKind::hangup())?, Some(terminated.clone())),
            ]
        };
        #[cfg(windows)]
        let streams = [(tokio::signal::windows::ctrl_c()?, None::<CancellationToken>)];
        for (mut stream, terminated) in streams {
            let sender = sender.clone();
            tokio::spawn(async move {
                while stream.recv().await.is_some() {
                    terminated.iter().for_each(CancellationToken::cancel);
                    _ = sender.send(());
                }
            });
        }
        Ok(Self {
            arrived: arrived.into(),
            terminated,
        })
    }

    pub async fn next(&self) {
        self.arrived.lock().await.recv().await;
    }

    /// Whether there was more than a Ctrl-C, which at a prompt stops one call only.
    pub fn terminated(&self) -> bool {
        self.terminated.is_cancelled()
    }
}
