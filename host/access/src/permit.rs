//! Proof that the policy was asked, and the only source of tabs, files and saved logins.

use std::marker::PhantomData;
use std::sync::Arc;

use tabwarden_audit::AuditSubject;
use tabwarden_browser::{
    Error, Frame, Result, Sealed, StorageState, Subscriber, Tab, Tabs, View, origin_of, seal,
    unseal,
};
use tabwarden_policy::{Capability, Kind, Refusal, cap};
use tabwarden_system::{ListedLogin, Listing, Logins, OpenFile};

use crate::access::Access;

/// The right to use capability `C` in this call. It is also the [`View`] through which that
/// capability reads, so a site that `[[sites]]` withholds stays out of its reach.
pub struct Permit<C> {
    pub(crate) access: Access,
    pub(crate) step: String,
    kind: PhantomData<fn() -> C>,
}

impl<C: Kind> Permit<C> {
    pub(crate) fn new(access: &Access) -> Self {
        Self {
            access: access.clone(),
            step: String::new(),
            kind: PhantomData,
        }
    }

    /// The current tab. Its frames refuse where this permit does not reach, and mask what they return.
    pub async fn tab(&self) -> Result<Tab> {
        self.access.session.tab(self.view()).await
    }

    /// The same if there is one, for work that must not start a browser.
    pub fn existing_tab(&self) -> Option<Tab> {
        self.access.session.existing_tab(self.view())
    }

    /// The capability's own state in this session.
    pub fn state<S: Subscriber + Default>(&self) -> Arc<S> {
        self.access.session.subscriber()
    }

    /// Makes the result end with the side lines, though the call has used no tab.
    pub fn mark_used(&self) {
        self.access.session.mark_used();
    }

    /// Whether something that was kept from a site may be shown in this call.
    pub fn may_show(&self, site: &str) -> bool {
        self.shows(site)
    }

    /// Runs the step that was authorized, and notes whether it happened.
    pub async fn run<T>(&self, step: impl Future<Output = Result<T>>) -> Result<T> {
        let steps = &self.access.call.steps;
        steps.lock().begin(self.access.mask(&self.step));
        // What a new page sends as it loads is its own, and what follows a script may be the script's.
        steps.lock().has_acted |=
            C::CAPABILITY.causes_requests() && C::CAPABILITY != Capability::Navigate;
        let result = step.await;
        match &result {
            Ok(_) => steps.lock().end_done(),
            Err(Error::Timeout(_) | Error::DialogOpen(_) | Error::Failed(_)) => {
                steps.lock().end_in_doubt()
            }
            Err(_) => steps.lock().end_undone(),
        }
        result.inspect_err(|_| self.access.tool.audit.failed())
    }

    fn view(&self) -> Arc<dyn View> {
        Arc::new(Self::new(&self.access))
    }

    fn check(&self, url: &str) -> Result<(), Refusal> {
        let grant = &self.access.tool.grant;
        // The gate applies a site's mode for input, and may ask a person to.
        match C::CAPABILITY.sees_page() && C::CAPABILITY != Capability::Input {
            true => grant.reaches(C::CAPABILITY, url),
            false => grant.sees(url),
        }
        .inspect(|()| self.access.call.show(url))
    }
}

impl<C: Kind> View for Permit<C> {
    fn admit(&self, url: &str) -> Result<(), Refusal> {
        (self.check(url)).or_else(|refusal| self.access.check(Err(refusal), &origin_of(url)))
    }

    fn shows(&self, url: &str) -> bool {
        let (audit, subject) = (&self.access.tool.audit, || {
            AuditSubject::new(&origin_of(url), None)
        });
        let log = |refusal: &Refusal| audit.refused(refusal, subject());
        self.check(url).inspect_err(log).is_ok()
    }
}

impl Permit<cap::PageRead> {
    pub fn knows_secrets(&self) -> bool {
        !self.access.session.masker().current().is_empty()
    }

    /// Those of a page's texts that must not be compared with a guess, since they hold a secret.
    pub fn secret_texts(&self, texts: &Sealed, wanted: Option<&str>) -> Sealed {
        let masker = self.access.session.masker().current();
        let texts = unseal(texts).0.as_array().into_iter().flatten();
        let texts = texts.filter_map(|text| text.as_str());
        seal(texts.filter(|it| masker.would_tell(it, wanted)).collect())
    }
}

impl Permit<cap::Navigate> {
    pub fn tabs(&self) -> Tabs<'_> {
        Tabs::new(&self.access.session, self.view())
    }
}

impl Permit<cap::Files> {
    pub async fn open(&self, path: &str) -> Result<OpenFile> {
        self.access
            .check_system(self.access.files().open(path).await)
    }

    /// The file at a path, or the files of the folder there.
    pub async fn list(&self, path: &str) -> Result<Listing> {
        self.access
            .check_system(self.access.files().list(path).await)
    }

    /// Returns a path for the plugin, in which the output folder is a placeholder.
    pub async fn create(&self, path: &str, data: Vec<u8>) -> Result<String> {
        (self.access).check_system(self.access.files().create(path, data).await)
    }

    /// Refuses a frame whose site may not be given files.
    pub fn require_reach(&self, frame: &Frame) -> Result<()> {
        let site = origin_of(&frame.site()?);
        let reached = self.access.tool.grant.reaches(Capability::Files, &site);
        Ok(self.access.check(reached, &site)?)
    }
}

/// A login never leaves this crate. Its functions return only counts and the names of sites.
impl Permit<cap::Session> {
    /// Returns a placeholder for the new session's token.
    pub fn create_session(&self) -> Result<String> {
        let call = &self.access.call;
        Ok(call.placeholders.hide(&(call.idle.new_session)()?))
    }

    pub async fn save_login(&self, name: &str) -> Result<(usize, usize)> {
        let (access, logins) = (&self.access, self.logins()?);
        let login = access.session.save_login(self.view()).await?;
        let login = access.check_system(logins.save(name, login).await)?;
        Ok(login.counts())
    }

    pub async fn load_login(&self, name: &str) -> Result<(usize, usize)> {
        let login: StorageState = self.access.check_system(self.logins()?.load(name).await)?;
        self.access.session.load_login(&login).await?;
        Ok(login.counts())
    }

    pub async fn list_logins(&self) -> Result<Vec<ListedLogin<Vec<String>>>> {
        let sites = |login: StorageState| Vec::from_iter(login.sites());
        self.access.check_system(self.logins()?.list(sites).await)
    }

    pub(crate) fn logins(&self) -> Result<&Logins> {
        let logins = self.access.call.idle.logins.as_ref();
        logins.ok_or_else(|| Error::Failed("This server has no folder for saved logins.".into()))
    }
}
