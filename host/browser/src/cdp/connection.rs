//! Matches answers to commands, and hands events over in the order they came.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tabwarden_cdp::Command;
use tabwarden_cdp::browser::GetVersionParams;
use tabwarden_cdp::target::AttachToTargetParams;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::collector::Collector;
use super::fired::Fired;
use super::{CdpError, surrogates};

const PING_TIMEOUT: Duration = Duration::from_secs(5);

pub struct CdpEvent<'a> {
    pub method: &'a str,
    pub session: Option<&'a str>,
    params: &'a RawValue,
}

impl CdpEvent<'_> {
    pub fn domain(&self) -> &str {
        self.method.split('.').next().unwrap_or_default()
    }

    /// Events are read into small structs with only the fields in use, so that
    /// a change elsewhere in the protocol does not lose them.
    pub fn parse<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(self.params.get())
            .inspect_err(|error| tracing::warn!("unreadable {} event: {error}", self.method))
            .ok()
    }
}

type Listener = Box<dyn Fn(&CdpEvent<'_>) + Send + Sync>;
type Answer = Result<Box<RawValue>, String>;

struct Waiting {
    session: Option<Arc<str>>,
    answer: oneshot::Sender<Answer>,
}

pub struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    /// Guards the commands that have no answer yet, by id.
    waiting: Mutex<HashMap<u64, Waiting>>,
    /// Guards the latest commands that nobody waits for.
    fired: Mutex<Fired>,
    next_id: AtomicU64,
    listener: OnceLock<Listener>,
    /// Guards the collectors, each of which lasts for as long as its owner holds it.
    collectors: Mutex<Vec<Weak<Collector>>>,
    closed: CancellationToken,
}

impl Connection {
    /// The transport writes what comes out of the receiver, and calls
    /// [`receive`](Self::receive) and [`close`](Self::close).
    pub fn new() -> (Arc<Self>, mpsc::UnboundedReceiver<String>) {
        let (outgoing, queue) = mpsc::unbounded_channel();
        let connection = Self {
            outgoing,
            waiting: Mutex::default(),
            fired: Mutex::default(),
            next_id: AtomicU64::new(1),
            listener: OnceLock::new(),
            collectors: Mutex::default(),
            closed: CancellationToken::new(),
        };
        (Arc::new(connection), queue)
    }

    /// The listener runs before any later answer is delivered, so a caller
    /// sees every event that the browser sent ahead of its answer.
    pub fn listen(&self, listener: impl Fn(&CdpEvent<'_>) + Send + Sync + 'static) {
        let _ = self.listener.set(Box::new(listener));
    }

    pub fn receive(&self, message: &str) {
        if catch_unwind(AssertUnwindSafe(|| self.dispatch(message))).is_err() {
            self.close_after_panic();
        }
    }

    /// What is known of the browser may be half changed, so it counts as lost.
    pub fn close_after_panic(&self) {
        tracing::error!(
            "Tabwarden failed as it handled a message from the browser, which now counts as lost. This is a bug in Tabwarden."
        );
        self.close();
    }

    fn dispatch(&self, message: &str) {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Incoming<'a> {
            id: Option<u64>,
            method: Option<&'a str>,
            session_id: Option<&'a str>,
            #[serde(borrow)]
            params: Option<&'a RawValue>,
            #[serde(borrow)]
            result: Option<&'a RawValue>,
            error: Option<Failure>,
        }
        #[derive(Deserialize)]
        struct Failure {
            message: String,
        }

        let message = surrogates::repair(message);

        let incoming: Incoming<'_> = match serde_json::from_str(&message) {
            Ok(incoming) => incoming,
            Err(error) => return tracing::warn!("unreadable message from the browser: {error}"),
        };
        tracing::trace!("<- {:?} {:?}", incoming.id, incoming.method);
        if let Some(id) = incoming.id {
            let Some(waiting) = self.waiting.lock().remove(&id) else {
                if let Some(failure) = incoming.error {
                    self.fired.lock().failed(id, failure.message);
                }
                return;
            };
            let answer = incoming.result.map(RawValue::to_owned);
            let _ = waiting
                .answer
                .send(answer.ok_or_else(|| incoming.error.map(|e| e.message).unwrap_or_default()));
        } else if let (Some(method), Some(listener)) = (incoming.method, self.listener.get()) {
            let session = incoming.session_id;
            let params = incoming.params.unwrap_or(RawValue::NULL);
            self.collectors.lock().retain(|collector| {
                let offer = |collector: &Arc<Collector>| collector.offer(session, method, params);
                collector.upgrade().inspect(offer).is_some()
            });
            listener(&CdpEvent {
                method,
                session,
                params,
            });
        }
    }

    /// Fails the commands of a session that will never answer them.
    pub fn abandon(&self, session: &str) {
        self.waiting
            .lock()
            .retain(|_, waiting| waiting.session.as_deref() != Some(session));
    }

    pub fn close(&self) {
        self.closed.cancel();
        self.waiting.lock().clear();
    }

    pub fn is_closed(&self) -> bool {
        self.closed.is_cancelled()
    }

    pub fn closed(&self) -> impl Future<Output = ()> + use<> {
        self.closed.clone().cancelled_owned()
    }

    pub fn link(self: &Arc<Self>, session: Option<&str>) -> Link {
        Link {
            connection: Arc::clone(self),
            session: session.map(Arc::from),
        }
    }
}

/// A command that is waited for. Dropping it forgets the command, which may never be answered.
struct Pending(Arc<Connection>, u64);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.waiting.lock().remove(&self.1);
    }
}

/// Sends commands to the browser itself, or to one of its targets.
#[derive(Clone)]
pub struct Link {
    connection: Arc<Connection>,
    session: Option<Arc<str>>,
}

impl Link {
    pub fn session(&self) -> Option<&str> {
        self.session.as_deref()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.connection.is_closed()
    }

    /// A link to the browser itself.
    pub(crate) fn browser(&self) -> Self {
        self.connection.link(None)
    }

    /// A connection can stay open with nothing left at its other end.
    pub(crate) async fn is_browser_answering(&self) -> bool {
        let ping = self.browser().run(GetVersionParams {});
        matches!(tokio::time::timeout(PING_TIMEOUT, ping).await, Ok(Ok(())))
    }

    /// A link to another session on the same connection.
    pub(crate) fn of_session(&self, session: &str) -> Self {
        self.connection.link(Some(session))
    }

    /// Collects this session's events of one method from now on. The listener gets them too.
    pub(crate) fn collect(&self, method: &'static str) -> Arc<Collector> {
        let collector = Arc::new(Collector::new(self.session(), method));
        self.connection
            .collectors
            .lock()
            .push(Arc::downgrade(&collector));
        collector
    }

    /// Attaches to a target, and returns a link to the new session.
    pub(crate) async fn attach(&self, target: &str) -> Result<Self, CdpError> {
        let attach = AttachToTargetParams {
            target_id: target.to_owned().into(),
            flatten: Some(true),
        };
        let attached = self.browser().call(attach).await?;
        Ok(self.of_session(attached.session_id.as_ref()))
    }

    /// Sends at once, not when the future is polled, so that commands can be pipelined.
    pub fn ask<R: DeserializeOwned, C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<R, CdpError>> + use<R, C> {
        let id = self.connection.next_id.fetch_add(1, Ordering::Relaxed);
        let (answer, answered) = oneshot::channel();
        {
            let mut waiting = self.connection.waiting.lock();
            if !self.connection.is_closed() {
                waiting.insert(
                    id,
                    Waiting {
                        session: self.session.clone(),
                        answer,
                    },
                );
            }
        }
        self.write(id, &command);
        let method = command.identifier();
        let pending = Pending(Arc::clone(&self.connection), id);
        async move {
            let Pending(connection, _) = &pending;
            match answered.await {
                Ok(Ok(result)) => {
                    serde_json::from_str(result.get()).map_err(|source| CdpError::Unreadable {
                        method: method.into(),
                        source,
                    })
                }
                Ok(Err(message)) => Err(CdpError::rejected(method.into(), message)),
                Err(_) if connection.is_closed() => Err(CdpError::Closed),
                Err(_) => Err(CdpError::Detached),
            }
        }
    }

    /// Like [`ask`](Self::ask), with the protocol's own answer type.
    pub fn call<C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<C::Response, CdpError>> + use<C> {
        self.ask::<C::Response, C>(command)
    }

    /// Like [`ask`](Self::ask), for a command whose answer holds nothing of use.
    pub fn run<C: Command>(
        &self,
        command: C,
    ) -> impl Future<Output = Result<(), CdpError>> + use<C> {
        let answer = self.ask::<IgnoredAny, C>(command);
        async move { answer.await.map(drop) }
    }

    /// Sends a command and does not wait for its answer.
    pub fn fire(&self, command: impl Command) {
        let id = self.connection.next_id.fetch_add(1, Ordering::Relaxed);
        self.connection.fired.lock().add(id, command.identifier());
        self.write(id, &command);
    }

    fn write(&self, id: u64, command: &impl Command) {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Outgoing<'a, C> {
            id: u64,
            method: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            session_id: Option<&'a str>,
            params: &'a C,
        }
        let method = command.identifier();
        // Parameters are not logged, since they can hold a secret.
        tracing::trace!("-> {id} {method}");
        let outgoing = Outgoing {
            id,
            method: &method,
            session_id: self.session(),
            params: command,
        };
        let text = serde_json::to_string(&outgoing).expect("protocol types serialize");
        let _ = self.connection.outgoing.send(text);
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek};

    use futures::executor::block_on;

    use super::*;

    fn logged(work: impl FnOnce()) -> String {
        let file = Arc::new(tempfile::tempfile().unwrap());
        let log = tracing_subscriber::fmt().with_writer(file.clone()).finish();
        tracing::subscriber::with_default(log, work);
        let mut text = String::new();
        (&*file).rewind().unwrap();
        (&*file).read_to_string(&mut text).unwrap();
        text
    }

    #[test]
    fn a_panic_in_the_listener_fails_what_waits_and_is_logged() {
        let (connection, _outgoing) = Connection::new();
        connection.listen(|_| panic!("a bug"));
        let asking = connection.link(None).run(GetVersionParams {});
        let log = logged(|| connection.receive(r#"{"method":"Page.loadEventFired"}"#));
        assert!(matches!(block_on(asking), Err(CdpError::Closed)));
        assert!(connection.is_closed() && log.contains("counts as lost"));
    }

    #[test]
    fn a_failed_command_that_nobody_waits_for_is_logged_once() {
        let (connection, _outgoing) = Connection::new();
        let log = logged(|| {
            for id in 1..=2 {
                connection.link(None).fire(GetVersionParams {});
                connection.receive(&format!(r#"{{"id":{id},"error":{{"message":"No"}}}}"#));
            }
        });
        assert_eq!(log.matches("rejected Browser.getVersion: No.").count(), 1);
    }
}
