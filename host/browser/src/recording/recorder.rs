//! A session's recordings, from their start until they are saved.

use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared, join_all};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::har::Har;
use super::source::{Content, Kind, Rules, Source, Span};
use super::trace::Trace;
use super::video::Video;
use crate::error::{Error, Result};
use crate::events::{Event, Subscriber};
use crate::notes::{Line, Note, Rank};
use crate::page::track::Tap;
use crate::page::{Pages, Targets};
use crate::view::SharedMasker;

/// The session's browser, which is another after a crash. The lock guards the reference alone.
type Browser = Arc<Mutex<Weak<Targets>>>;

#[derive(Default)]
pub struct Recorder {
    /// Guards the list, which has at most one of each kind. No other lock is taken under it.
    unsaved: Mutex<Vec<Arc<Unsaved>>>,
    /// Guards what became of those that the session's closing ended, until their kind starts again.
    closed: Mutex<Vec<Closed>>,
    browser: Browser,
}

struct Unsaved {
    kind: Kind,
    path: String,
    rules: Arc<dyn Rules>,
    source: Arc<dyn Source>,
    span: Arc<Span>,
    /// Completes when the source has collected its last.
    done: Shared<BoxFuture<'static, ()>>,
}

struct Closed {
    kind: Kind,
    sentence: String,
    is_reported: bool,
}

pub struct Status {
    pub kind: Kind,
    pub path: String,
    pub length: Duration,
    pub is_running: bool,
}

/// A recording that has stopped.
pub struct Recording {
    /// The one that it was started with.
    pub path: String,
    pub length: Duration,
    /// Why it ended before it was stopped, as a clause.
    pub cut_by: Option<String>,
    pub content: Content,
}

impl Recorder {
    pub fn list(&self) -> Vec<Status> {
        let status = |each: &Arc<Unsaved>| Status {
            kind: each.kind,
            path: each.path.clone(),
            length: each.span.length(),
            is_running: !each.span.is_over(),
        };
        self.unsaved.lock().iter().map(status).collect()
    }

    /// Makes a recording collect no more.
    pub fn end(&self, kind: Kind) {
        self.find(kind).inspect(|unsaved| unsaved.span.stop());
    }

    /// Stops a recording and makes its file. It is kept until [`forget`](Self::forget).
    pub async fn stop(&self, kind: Kind, masker: &SharedMasker) -> Result<Recording> {
        let Some(unsaved) = self.find(kind) else {
            let closed = self.closed.lock();
            let last = closed.iter().find(|each| each.kind == kind);
            let last = last.map_or(String::new(), |each| format!(" {}", each.sentence));
            return Err(Error::Invalid(format!(
                "No {kind} is being recorded.{last}"
            )));
        };
        unsaved.span.stop();
        unsaved.done.clone().await;
        let (source, masker) = (Arc::clone(&unsaved.source), masker.current());
        let content = tokio::task::spawn_blocking(move || source.render(masker)).await;
        let lost = |_| Err(Error::Failed(format!("The {kind} could not be made.")));
        Ok(Recording {
            content: (content.unwrap_or_else(lost)).inspect_err(|_| self.forget(kind))?,
            path: unsaved.path.clone(),
            length: unsaved.span.length(),
            cut_by: unsaved.span.cut_by().map(String::from),
        })
    }

    pub fn forget(&self, kind: Kind) {
        for gone in (self.unsaved.lock()).extract_if(.., |each| each.kind == kind) {
            gone.span.stop();
        }
    }

    /// A video or a trace needs the session to have a browser by now.
    pub(crate) async fn start(
        &self,
        pages: &Arc<Pages>,
        kind: Kind,
        path: String,
        rules: Arc<dyn Rules>,
    ) -> Result<()> {
        if self.find(kind).is_some() {
            return Err(Error::Invalid(format!(
                "This session already has a {kind} recording. Stop that one first, which saves it."
            )));
        }
        let (span, browser) = (Span::begin(), Arc::clone(&self.browser));
        let browser = move || browser.lock().upgrade();
        let (own, its_rules, its_span) = (pages.clone(), rules.clone(), span.clone());
        let source: Arc<dyn Source> = match kind {
            Kind::Har => Arc::new(Har::new(own, its_rules, its_span)),
            Kind::Video => Arc::new(Video::new(own, its_rules, its_span, Box::new(browser))),
            Kind::Trace => {
                let targets = browser().ok_or_else(Error::page_replaced)?;
                Arc::new(Trace::new(own, its_rules, its_span, &targets))
            }
        };
        // A task of its own, so that a call that is cancelled leaves nothing half set up.
        let (report, begun) = oneshot::channel();
        let task = collect(pages.clone(), kind, source.clone(), span.clone(), report);
        self.closed.lock().retain(|each| each.kind != kind);
        self.unsaved.lock().push(Arc::new(Unsaved {
            done: tokio::spawn(task).map(drop).boxed().shared(),
            kind,
            path,
            rules,
            source,
            span,
        }));
        let lost = |_| Err(Error::Failed(format!("The {kind} could not be started.")));
        (begun.await.unwrap_or_else(lost)).inspect_err(|_| self.forget(kind))
    }

    pub(crate) fn set_browser(&self, targets: &Arc<Targets>) {
        *self.browser.lock() = Arc::downgrade(targets);
    }

    /// For a session that is closing. Each recording goes to the path that it was started with.
    pub(crate) async fn save_all(&self, pages: &Pages) {
        let all = self.unsaved.lock().clone();
        let saving = all.iter().map(async |unsaved| {
            let sentence = match self.stop(unsaved.kind, &pages.masker).await {
                Ok(recording) => save(unsaved, recording).await,
                Err(error) => error.to_string(),
            };
            self.forget(unsaved.kind);
            self.closed.lock().push(Closed {
                kind: unsaved.kind,
                sentence,
                is_reported: false,
            });
        });
        join_all(saving.collect::<Vec<_>>()).await;
    }

    /// The lines about what [`save_all`](Self::save_all) did. Each is returned once.
    pub(crate) fn take_closing_notes(&self) -> Vec<Note> {
        let mut closed = self.closed.lock();
        let new = closed.iter_mut().filter(|each| !each.is_reported);
        new.map(|each| {
            each.is_reported = true;
            Note::new(Rank::Download, Line::new(each.sentence.clone()))
        })
        .collect()
    }

    pub(crate) fn abandon(&self) {
        (self.unsaved.lock().drain(..)).for_each(|gone| gone.span.stop());
    }

    fn find(&self, kind: Kind) -> Option<Arc<Unsaved>> {
        let unsaved = self.unsaved.lock();
        unsaved.iter().find(|each| each.kind == kind).cloned()
    }
}

async fn collect(
    pages: Arc<Pages>,
    kind: Kind,
    source: Arc<dyn Source>,
    span: Arc<Span>,
    report: oneshot::Sender<Result<()>>,
) {
    let _tapped = pages.tap(Arc::clone(&source) as Arc<dyn Tap>);
    let begun = source.begin().await;
    if begun.is_err() {
        span.cut("it could not be started");
        return drop(report.send(begun));
    }
    drop(report.send(begun));
    let limit = async {
        if timeout(kind.time_limit(), span.over()).await.is_err() {
            let minutes = kind.time_limit().as_secs() / 60;
            span.cut(format!("it reached the limit of {minutes} minutes"));
        }
    };
    tokio::join!(source.run(), limit);
}

/// Returns the sentence that says where it went.
async fn save(unsaved: &Unsaved, recording: Recording) -> String {
    let (kind, Content { data, left_out, .. }) = (unsaved.kind, recording.content);
    let path = match unsaved.rules.save(&unsaved.path, data).await {
        Ok(path) => path,
        Err(why) => return format!("The {kind} was lost as the browser closed. {why}"),
    };
    let mut sentence = format!("The {kind} was saved to {path} as the browser closed.");
    if let Some(cause) = recording.cut_by {
        sentence += &format!(" It had ended early, because {cause}.");
    }
    if !left_out.is_empty() {
        sentence += &format!(" Left out: {}.", left_out.join("; "));
    }
    sentence
}

impl Subscriber for Recorder {
    fn on_event(&self, event: &Event) {
        let all = self.unsaved.lock().clone();
        all.iter().for_each(|each| each.source.on_event(event));
    }

    fn notes(&self) -> Vec<Note> {
        let (mut lines, mut running) = (Vec::new(), Vec::new());
        for each in self.unsaved.lock().iter() {
            let kind = each.kind;
            match (each.span.is_over(), each.span.cut_by()) {
                (false, _) => running.push(kind.to_string()),
                (true, None) => lines.push(format!(
                    "The {kind} has stopped and is not saved. Stop it again to save it."
                )),
                (true, Some(cause)) => lines.push(format!(
                    "The {kind} has ended, because {cause}. Stop it to save whatever is left."
                )),
            }
        }
        lines.extend((!running.is_empty()).then(|| format!("Recording: {}", running.join(", "))));
        let note = |line| Note::new(Rank::Setting, Line::new(line));
        lines.into_iter().map(note).collect()
    }
}
