//! What one instance's imports work with.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;
use tabwarden_browser::Permit;
use tabwarden_browser::{Error, Report, Result, Session};
use tabwarden_policy::{Capability, Grant, Kind, Verdict, cap};
use tokio::sync::MappedMutexGuard;

use super::authority::{Authority, Frame};
use super::stand_ins::StandIns;
use super::trailer::Trailer;
use super::{Matter, output};
use crate::host::Shared;
use crate::plugins::Toolbox;
use crate::sessions::Slot;
use crate::text;

/// An error may be logged between asking for the budget and the end of the call.
const LATE_TRAILER_CHARS: usize = 100;

pub(crate) type SessionGuard<'a> = MappedMutexGuard<'a, Session>;

/// What all instances of one call share.
pub(crate) struct Run {
    pub host: Arc<Shared>,
    pub slot: Arc<Slot>,
    pub authority: Arc<Authority>,
    pub files_written: AtomicU64,
    pub bytes_written: AtomicU64,
    /// The call has closed the session's tabs, and opened none since.
    pub has_closed: AtomicBool,
    pub(super) toolbox: Arc<Toolbox>,
    /// The host's own lines for the trailer.
    pub(super) notices: Vec<String>,
    pub(super) stand_ins: Mutex<StandIns>,
    /// The length that the plugin last budgeted the whole result for.
    pub(super) wanted: AtomicU64,
}

#[derive(Clone)]
pub(crate) struct Scope {
    pub run: Arc<Run>,
    pub(super) frame: Arc<Frame>,
}

impl Run {
    /// The trailer goes to the client and not to the plugin, so only the zones and sites limit it.
    pub(super) fn trailer(&self, report: &Report, url: &str) -> Trailer {
        let frame = self.authority.frame();
        let may_show = |capability| {
            let grant = self
                .authority
                .sentry
                .general_grant("", frame.grant.forced());
            match capability {
                Capability::Console => is_allowed::<cap::Console>(&grant, url),
                Capability::NetworkRead => is_allowed::<cap::NetworkRead>(&grant, url),
                Capability::PageRead => is_allowed::<cap::PageRead>(&grant, url),
                _ => false,
            }
        };
        Trailer::new(report, &self.notices, may_show)
    }
}

fn is_allowed<C: Kind>(grant: &Grant, url: &str) -> bool {
    matches!(grant.decide(C::CAPABILITY, url, ""), Verdict::Allow(_))
}

impl Scope {
    pub fn tool_name(&self) -> &str {
        &self.frame.entry.spec().name
    }

    pub fn plugin_name(&self) -> &str {
        self.frame.entry.plugin.name()
    }

    pub fn grant(&self) -> &Grant {
        &self.frame.grant
    }

    pub fn authority(&self) -> &Authority {
        &self.run.authority
    }

    pub async fn session(&self) -> Result<SessionGuard<'_>> {
        self.run
            .slot
            .session()
            .await
            .ok_or_else(|| Error::Failed("The session has ended.".into()))
    }

    /// The session, with a permit to look at its page.
    pub async fn look<C: Kind>(&self) -> Result<(SessionGuard<'_>, Permit<C>)> {
        let session = self.session().await?;
        let permit = self.permit("", Matter::new(&session.url(), None)).await?;
        Ok((session, permit))
    }

    /// A permit at the matter's URL. `action` is what a person would be shown.
    pub async fn permit<C: Kind>(&self, action: &str, matter: Matter) -> Result<Permit<C>> {
        let verdict = self.grant().decide(C::CAPABILITY, &matter.url, action);
        Ok(self.authority().settle(verdict, matter).await?)
    }

    /// A permit for what changes nothing and shows nothing of a page. Nobody is asked.
    pub fn permit_inert<C: Kind>(&self, url: &str) -> Result<Permit<C>> {
        match self.grant().decide_inert(C::CAPABILITY, url) {
            Ok(()) => Ok(Permit::new(self.grant())),
            Err(refusal) => Err(self
                .authority()
                .deny(refusal, Matter::new(url, None))
                .into()),
        }
    }

    /// The session, for input. The gate judges the element later, but the
    /// browser looks at it first, so a tool with no input at all stops here.
    pub async fn hands(&self) -> Result<SessionGuard<'_>> {
        let session = self.session().await?;
        if let Err(refusal) = self.frame.require(Capability::Input) {
            return Err(self
                .authority()
                .deny(refusal, Matter::new(&session.url(), None))
                .into());
        }
        Ok(session)
    }

    /// Takes up any password that was just typed.
    pub async fn learn_passwords(&self) {
        if let Ok(session) = self.session().await {
            *self.authority().masker.lock() = session.masker();
        }
    }

    /// Notes that the plugin is told of a denial.
    pub fn tell(&self, refusal: &tabwarden_policy::Refusal) {
        let mut deeds = self.authority().deeds();
        deeds.deny(refusal);
        deeds.denials_told += 1;
    }

    pub fn denials(&self) -> u32 {
        self.authority().deeds().denials_told
    }

    pub fn stand_in(&self, value: &str) -> String {
        self.run.stand_ins.lock().hide(value)
    }

    /// A path from a plugin, which may start with the output folder's stand-in.
    pub fn real_path(&self, path: &str) -> PathBuf {
        self.run
            .stand_ins
            .lock()
            .restore_prefix(
                path,
                &self.authority().sentry.folders.output().to_string_lossy(),
            )
            .into()
    }

    /// How many characters the plugin may return.
    pub async fn budget(&self, wanted: Option<usize>) -> usize {
        let run = &self.run;
        let total = wanted.unwrap_or(usize::MAX).min(run.host.max_chars);
        run.wanted.store(total as u64, Ordering::Relaxed);
        let Ok(session) = self.session().await else {
            return total;
        };
        let trailer = run
            .trailer(&session.peek_report(), &session.url())
            .render(Trailer::share(total));
        let deeds = run.authority.deeds();
        let refusal = deeds.denial.as_ref().map(|denial| {
            output::refusal(
                denial,
                self.tool_name(),
                &deeds.steps(),
                &Default::default(),
                total / 2,
            )
        });
        total.saturating_sub(
            text::length(&trailer)
                + text::length(&refusal.unwrap_or_default())
                + LATE_TRAILER_CHARS,
        )
    }

    pub fn progress(&self, message: &str) {
        self.authority()
            .client
            .progress(&self.loggable(message, 300));
    }

    /// One line with no secret in it.
    pub fn loggable(&self, message: &str, max: usize) -> String {
        text::line(&self.authority().mask(message), max)
    }

    /// Passes on what the guest wrote to its standard streams.
    pub fn log_printed(&self, printed: &str) {
        for line in self.authority().mask(printed).lines().take(200) {
            tracing::info!("{}: {}", self.plugin_name(), text::line(line, 2_000));
        }
    }
}
