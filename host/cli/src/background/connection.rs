//! The server's side of one command.

use std::{io, path::PathBuf, pin::pin, sync::Arc, time::Duration};

use futures::{FutureExt, future::BoxFuture};
use parking_lot::Mutex;
use tabwarden_runtime::{Answer, Call, Client, Connection, Host, Principal, Question};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::{
    DEFAULT_SESSION, Label,
    protocol::{CallRequest, Channel, Event, Greeting, Request},
    settings::{Settings, StartingLogin},
};
use crate::{
    flow::{Line, Step},
    report::Report,
};

/// A command that says nothing must not keep the server from going idle.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

/// What the connections of one server share.
pub struct Server {
    pub host: Host,
    pub principal: Principal,
    pub greeting: Greeting,
    pub settings: Settings,
    pub login: Option<StartingLogin>,
    pub label: Label,
    pub output: PathBuf,
    /// Cancels every call, and ends the server.
    pub stop: CancellationToken,
}

impl Server {
    pub async fn serve(self: Arc<Self>, mut channel: Channel) -> io::Result<()> {
        channel.send(&self.greeting).await?;
        let request = tokio::time::timeout(REQUEST_TIMEOUT, channel.receive());
        match self.stop.run_until_cancelled(request).await {
            Some(Ok(Some(Request::Stop))) => self.stop.cancel(),
            Some(Ok(Some(Request::Call(request)))) => {
                let report = self.call(*request, &mut channel).await?;
                channel.send(&Event::Finished(report)).await?;
            }
            _ => {
                let report = Report::error(
                    "Nothing ran, because the background server was stopping or the command was too slow. Call again.",
                );
                channel.send(&Event::Finished(report)).await?;
            }
        }
        Ok(())
    }

    /// If the command goes away, this returns an error, and dropping the call cancels it.
    async fn call(&self, request: CallRequest, channel: &mut Channel) -> io::Result<Report> {
        let step = match self.step(&request) {
            Ok(step) => step,
            Err(error) => return Ok(Report::error(error)),
        };
        if let Some(warning) = self.login.as_ref().and_then(StartingLogin::warning) {
            channel.send(&Event::Warning(warning)).await?;
        }
        let (sender, mut events) = mpsc::unbounded_channel();
        let terminal = Arc::new(RemoteTerminal {
            events: sender,
            questions: Mutex::default(),
        });
        let (session, cancel) = (request.invocation.session, self.stop.child_token());
        let mut work = pin!(self.host.call(Call {
            principal: self.principal.clone(),
            connection: Connection {
                expires: session != DEFAULT_SESSION,
                id: session,
            },
            tool: step.tool,
            arguments: step.arguments,
            client: terminal.clone(),
            cancel: cancel.clone(),
        }));
        let outcome = loop {
            tokio::select! {
                outcome = &mut work => break outcome,
                Some(event) = events.recv() => channel.send(&event).await?,
                request = channel.receive() => match request {
                    Some(Request::Answer(number, answer)) => terminal.answer(number, answer),
                    Some(_) => cancel.cancel(),
                    None => return Err(io::ErrorKind::ConnectionAborted.into()),
                },
            }
        };
        Ok(match self.label.save() {
            Ok(()) => Report::of(&outcome, &self.output),
            Err(error) => Report::error(format!(
                "The call was made, but its result is withheld, because the private site that was read could not be recorded. {error:#}. Make that file writable."
            )),
        })
    }

    fn step(&self, request: &CallRequest) -> Result<Step, String> {
        self.settings.check(request)?;
        let typed = &request.invocation;
        let line = Line::of_arguments(&typed.tool, &typed.arguments);
        let mut step =
            Step::of(line, &self.host.tools(&self.principal)).map_err(|error| error.to_string())?;
        if typed.force {
            step.force();
        }
        Ok(step)
    }
}

/// The terminal of the command that made a call.
struct RemoteTerminal {
    events: mpsc::UnboundedSender<Event>,
    /// Guards the questions that have been asked, by number. An answer takes its question's sender.
    questions: Mutex<Vec<Option<oneshot::Sender<Answer>>>>,
}

impl RemoteTerminal {
    fn answer(&self, number: usize, answer: Answer) {
        if let Some(asker) = self.questions.lock().get_mut(number).and_then(Option::take) {
            _ = asker.send(answer);
        }
    }
}

impl Client for RemoteTerminal {
    fn approve(&self, question: Question) -> BoxFuture<'_, Answer> {
        let (asker, answer) = oneshot::channel();
        let mut questions = self.questions.lock();
        let number = questions.len();
        let is_sent = self.events.send(Event::Question(number, question)).is_ok();
        questions.push(is_sent.then_some(asker));
        let gone = |_| Answer::Unavailable(Some("the command had ended".into()));
        answer
            .map(move |answer| answer.unwrap_or_else(gone))
            .boxed()
    }

    fn progress(&self, message: &str) {
        _ = self.events.send(Event::Progress(message.into()));
    }
}
