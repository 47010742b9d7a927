//! Finds the map of each frame's script, within a time limit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};
use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, timeout_at};

use super::cache::{Cache, Key, Outcome, SharedCache};
use super::fetch::MAX_BYTES;
use super::load::{self, Loaded, Subject};
use super::map::from_start;
use super::problem::Problem;
use super::scripts::Debugger;
use crate::events::loaded_files::LoadedFiles;
use crate::events::{CallFrame, MapLink, ParsedScript, Realm};
use crate::page::Tab;

/// How long a page may take to list its scripts, or to show a message's objects.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(3);

/// How much is looked up, and how long that may take.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// What is known already.
    Cached,
    /// The first frame that is the app's own.
    Place,
    /// Every frame. A map that did not come before is tried again.
    Stack,
}

impl Effort {
    /// For everything, and for one map.
    fn limits(self) -> (Duration, Duration) {
        let (all, one) = match self {
            Self::Cached => (0, 0),
            Self::Place => (5, 4),
            Self::Stack => (15, 10),
        };
        (Duration::from_secs(all), Duration::from_secs(one))
    }
}

/// A map, with a place counted from the start of its script.
pub struct Found {
    pub loaded: Arc<Loaded>,
    pub line: u32,
    pub column: u32,
    /// Whether it may be the map of another version of the script.
    pub is_unconfirmed: bool,
}

pub struct Resolver<'a> {
    tab: &'a Tab,
    effort: Effort,
    deadline: Instant,
    /// Before the cache, so that it is off when the next caller gets its turn.
    debugger: Option<Debugger>,
    cache: OwnedMutexGuard<Cache>,
    failed: HashMap<Key, Problem>,
    /// The CDP sessions that have not answered.
    silent: HashSet<String>,
}

impl<'a> Resolver<'a> {
    pub async fn new(tab: &'a Tab, effort: Effort) -> Self {
        let cache = Arc::clone(&tab.pages.subscriber::<SharedCache>().0);
        let cache = cache.lock_owned().await;
        Self {
            tab,
            effort,
            deadline: Instant::now() + effort.limits().0,
            debugger: None,
            cache,
            failed: HashMap::new(),
            silent: HashSet::new(),
        }
    }

    /// None if the frame's script has no map. `at` is when the frame ran.
    pub async fn find(
        &mut self,
        realm: &Realm,
        frame: &CallFrame,
        at: Instant,
    ) -> Result<Option<Found>, Problem> {
        if self.cache.listings.may_lack(&realm.key, frame, at) {
            self.list(realm).await;
        }
        let listed = self.cache.listings.find(&realm.key, frame);
        let has_others = listed.is_some_and(|(_, has_others)| has_others);
        let script = listed.map(|(script, _)| script.clone());
        let (key, start) = match &script {
            Some(script) if script.map.is_none() => return Ok(None),
            Some(script) => (
                Key::Script(realm.key.clone(), script.id.clone()),
                script.start,
            ),
            None if frame.url.is_empty() => return Ok(None),
            None => (Key::File(realm.key.clone(), frame.url.clone()), (0, 0)),
        };
        let outcome = match self.known(&key) {
            Some(outcome) => outcome,
            None => {
                let outcome = self.load(realm, script.as_ref(), &frame.url, at).await;
                self.keep(key, outcome)
            }
        };
        let Some(loaded) = outcome? else {
            return Ok(None);
        };
        let own_site = script.iter().map(|script| &script.address);
        self.admit(own_site.chain(&loaded.sites))?;
        let (line, column) = from_start(start, frame.line, frame.column).ok_or(Problem::NoEntry)?;
        Ok(Some(Found {
            is_unconfirmed: has_others || loaded.is_unconfirmed,
            loaded,
            line,
            column,
        }))
    }

    /// The map that a caller names for the file at `url`.
    pub async fn named(&mut self, site: &str, url: &str, map: &str) -> Outcome {
        let digest = Sha256::new().chain_update(url).chain_update([0]);
        let key = Key::Named(digest.chain_update(map).finalize().into());
        let outcome = match self.known(&key) {
            Some(outcome) => outcome,
            None => {
                let subject = Subject {
                    site,
                    url,
                    version: (self.tab.pages.subscriber::<LoadedFiles>())
                        .version(url, Instant::now()),
                };
                let link = MapLink::Url(map.into());
                let loading = load::named(self.tab, &subject, link, String::new());
                let loaded = self.within_limit(loading).await;
                self.keep(key, loaded.map(|loaded| Some(Arc::new(loaded))))
            }
        };
        let sites = outcome.iter().flatten().flat_map(|loaded| &loaded.sites);
        self.admit(sites.chain([&url.to_owned()]))?;
        outcome
    }

    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Waits for an answer from a realm, unless it is gone, blocked or has let one wait run out.
    pub async fn ask<T>(&mut self, realm: &Realm, asking: impl Future<Output = T>) -> Option<T> {
        let now = Instant::now();
        (now < self.deadline && self.can_answer(realm)).then_some(())?;
        let answer = timeout_at(self.deadline.min(now + ANSWER_TIMEOUT), asking).await;
        if answer.is_err() {
            self.silent.insert(realm.key.0.clone());
        }
        // The answer may be another document's.
        answer.ok().filter(|_| self.can_answer(realm))
    }

    fn can_answer(&self, realm: &Realm) -> bool {
        let mut state = self.tab.pages.lock();
        let is_free =
            state.blocker(realm.tab).is_none() && state.tab(realm.tab).is_none_or(|it| !it.stuck);
        let is_there = realm.frame.as_ref().is_none_or(|id| {
            (state.frame(realm.tab, id)).is_some_and(|frame| frame.document == realm.key.1)
        });
        is_free && is_there && !self.silent.contains(&realm.key.0)
    }

    async fn list(&mut self, realm: &Realm) -> Option<()> {
        // Only a debugger that was off reports the scripts.
        self.debugger = None;
        let (tab, at) = (self.tab, Instant::now());
        let starting = Debugger::start(&tab.pages, &realm.link);
        let Some((debugger, scripts)) = self.ask(realm, starting).await? else {
            self.silent.insert(realm.key.0.clone());
            return None;
        };
        self.debugger = Some(debugger);
        self.cache.listings.add(&realm.key, at, scripts);
        Some(())
    }

    async fn source(&mut self, realm: &Realm, script: &ParsedScript) -> Option<String> {
        if !self.debugger.as_ref().is_some_and(|it| it.is_for(realm)) {
            self.list(realm).await?;
        }
        let debugger = self.debugger.take()?;
        let source = self.ask(realm, debugger.source(script)).await;
        self.debugger = Some(debugger);
        source?
    }

    async fn load(
        &mut self,
        realm: &Realm,
        script: Option<&ParsedScript>,
        url: &str,
        at: Instant,
    ) -> Outcome {
        // What a lost browser's scripts could have put into a URL is no longer known.
        if realm.link.is_closed() {
            return Err(Problem::PageGone);
        }
        let address = script.map(|script| &script.address);
        self.admit(address.into_iter())?;
        let url = (address.filter(|it| it.starts_with("http"))).map_or(url, String::as_str);
        let subject = Subject {
            site: &realm.site,
            url,
            version: self.tab.pages.subscriber::<LoadedFiles>().version(url, at),
        };
        if let Some((script, link)) = script.and_then(|it| Some((it, it.map.clone()?))) {
            if script.length > MAX_BYTES {
                return Err(Problem::TooLarge);
            }
            if let Some(source) = self.source(realm, script).await {
                let loading = load::named(self.tab, &subject, link, source);
                return Ok(Some(Arc::new(self.within_limit(loading).await?)));
            }
        }
        let has_map = script.is_some() || url.starts_with("webpack");
        if subject.version.is_none() {
            return if has_map {
                Err(Problem::PageGone)
            } else {
                Ok(None)
            };
        }
        let loading = load::from_server(self.tab, &subject);
        match self.within_limit(loading).await? {
            None if has_map => Err(Problem::PageGone),
            loaded => Ok(loaded.map(Arc::new)),
        }
    }

    async fn within_limit<T>(
        &self,
        loading: impl Future<Output = Result<T, Problem>>,
    ) -> Result<T, Problem> {
        let now = Instant::now();
        if now >= self.deadline {
            return Err(Problem::Slow);
        }
        let limit = self.deadline.min(now + self.effort.limits().1);
        (timeout_at(limit, loading).await).unwrap_or(Err(Problem::Slow))
    }

    fn known(&mut self, key: &Key) -> Option<Outcome> {
        if let Some(problem) = self.failed.get(key) {
            return Some(Err(problem.clone()));
        }
        let may_mend = |outcome: &Outcome| {
            use Problem::{Slow, Status, Unreachable};
            self.effort == Effort::Stack && matches!(outcome, Err(Slow | Status(_) | Unreachable))
        };
        self.cache.get(key).filter(|outcome| !may_mend(outcome))
    }

    fn keep(&mut self, key: Key, outcome: Outcome) -> Outcome {
        if let Err(problem) = &outcome {
            self.failed.insert(key.clone(), problem.clone());
        }
        // One that was not given its whole time is not held against the script.
        let had_time = outcome.is_ok() || self.has_time();
        if had_time && outcome.as_ref().err().is_none_or(Problem::is_lasting) {
            self.cache.add(key, outcome.clone());
        }
        outcome
    }

    fn admit<'s>(&self, urls: impl Iterator<Item = &'s String>) -> Result<(), Problem> {
        let mut sites = urls.filter(|url| url.starts_with("http"));
        (sites.all(|url| self.tab.view.shows(url)).then_some(())).ok_or(Problem::Withheld)
    }
}
