//! The way to recordings. One goes on after its call, under the rights that the call had.
//! They belong to the session and hold every site, so a plugin needs every origin for them.

use std::collections::HashSet;
use std::sync::Arc;

use futures::future::BoxFuture;
use parking_lot::Mutex;
use tabwarden_audit::AuditSubject;
use tabwarden_browser::recording::{self, Rules};
pub use tabwarden_browser::recording::{Kind, Recording, Status};
use tabwarden_browser::{Result, View, origin_of};
use tabwarden_policy::{Capability, Grant, Refusal, cap};

use crate::access::{Access, Intent, Reach};
use crate::idle::IdleAuthorizer;

/// How many withheld origins of one recording get a record in the audit log.
const MAX_LOGGED: usize = 100;

struct RecordingRules {
    idle: Arc<IdleAuthorizer>,
    grant: Grant,
    /// The capability that reads the same things as this kind of recording.
    reading: Capability,
    /// Guards the withheld origins that the audit log has.
    logged: Mutex<HashSet<String>>,
}

/// Everything that could keep the file from being saved is checked now.
pub async fn start(access: &Access, kind: Kind, path: &str) -> Result<()> {
    access.require_every_origin::<cap::Record>()?;
    let intent = Intent::step(format!("record a {kind} to {path:?}"));
    let permit = access.authorize::<cap::Record>(intent).await?;
    let reading = if kind == Kind::Video {
        access.authorize::<cap::Capture>(Intent::default()).await?;
        Capability::Capture
    } else {
        (access.authorize::<cap::NetworkRead>(Intent::default())).await?;
        Capability::NetworkRead
    };
    let writing = Intent {
        question: Some(format!("Write the file {path:?}")),
        ..Intent::default()
    };
    access.authorize::<cap::Files>(writing).await?;
    let rules = Arc::new(RecordingRules {
        idle: Arc::clone(&access.call.idle),
        grant: access.tool.grant.clone(),
        reading,
        logged: Mutex::default(),
    });
    let starting = async {
        access.check_system(access.files().check_new(path).await)?;
        (access.session.start_recording(kind, path.into(), rules)).await
    };
    permit.run(starting).await
}

/// It shows nothing of a page, so nobody is asked.
pub fn list(access: &Access) -> Result<Vec<Status>> {
    access.inert::<cap::Record>("")?;
    access.require_every_origin::<cap::Record>()?;
    Ok(access.session.recorder().list())
}

/// It only makes less be recorded, so nobody is asked.
pub fn end(access: &Access, kind: Kind) -> Result<()> {
    access.inert::<cap::Record>("")?;
    access.require_every_origin::<cap::Record>()?;
    access.session.recorder().end(kind);
    Ok(())
}

/// Returns the recording and the path of its file. Whichever page is open has no say, since each
/// site was judged as it was recorded.
pub async fn stop(
    access: &Access,
    kind: Kind,
    path: Option<String>,
) -> Result<(Recording, String)> {
    let intent = |step: String| Intent {
        reach: Reach::NoSite,
        ..Intent::step(step)
    };
    access.require_every_origin::<cap::Record>()?;
    let stopping = intent(format!("stop recording the {kind}"));
    let permit = access.authorize::<cap::Record>(stopping).await?;
    let recorder = access.session.recorder();
    let recording = recorder.stop(kind, access.session.masker());
    let recording = permit.run(recording).await?;
    permit.mark_used();
    let (call, path) = (&access.call, path.as_ref().unwrap_or(&recording.path));
    call.shown.add_all(&call.idle.traffic.exposure.shown);
    let writing = intent(format!("write the file {path:?}"));
    let files = access.authorize::<cap::Files>(writing).await?;
    let data = Arc::clone(&recording.content.data);
    let writing = async { access.check_system(access.files().create(path, data).await) };
    let path = files.run(writing).await?;
    recorder.forget(kind);
    Ok((recording, path))
}

/// The current tab as a PDF.
pub async fn print(access: &Access) -> Result<Vec<u8>> {
    let intent = |step: &str| Intent {
        reach: Reach::EveryFrame,
        ..Intent::step(step)
    };
    let permit = (access.authorize::<cap::Record>(intent("print the page to PDF"))).await?;
    let capture = access.authorize::<cap::Capture>(intent("")).await?;
    let printing = async { recording::print(&permit.tab().await?, &capture).await };
    permit.run(printing).await
}

impl View for RecordingRules {
    fn admit(&self, url: &str) -> Result<(), Refusal> {
        [Capability::Record, self.reading, Capability::Files]
            .into_iter()
            .try_for_each(|capability| self.grant.reaches(capability, url))
    }

    fn shows(&self, url: &str) -> bool {
        let idle = &self.idle;
        let Err(refusal) = self.admit(url) else {
            // The session's next call passes this on to its client.
            idle.traffic.exposure.shown.add(&idle.policy, url);
            return true;
        };
        let (mut logged, origin) = (self.logged.lock(), origin_of(url));
        if logged.len() < MAX_LOGGED && logged.insert(origin.clone()) {
            let subject = AuditSubject::new(&origin, None);
            idle.refusals.record(&idle.audit, &refusal, subject);
        }
        false
    }
}

impl Rules for RecordingRules {
    fn withholds(&self, url: &str) -> bool {
        self.admit(url).is_err()
    }

    fn save(&self, path: &str, data: Arc<Vec<u8>>) -> BoxFuture<'_, Result<String, String>> {
        Box::pin(self.idle.folders.keep(path.into(), data))
    }
}
