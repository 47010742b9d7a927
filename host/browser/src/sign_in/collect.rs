//! Reads one site's login out of a browser context.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;
use tabwarden_cdp::target::{GetTargetInfoParams, GetTargetsParams};

use super::history::{Described, History, TargetInfo};
use super::script::AttachedTab;
use super::site::{Site, web_origin};
use super::storage_tab::StorageTab;
use crate::cdp::Link;
use crate::error::Result;
use crate::page::cookies;
use crate::storage_state::{Cookie, Item, OriginState, StorageState, site_names, without_scheme};

#[derive(Default)]
pub struct SiteLogin {
    pub state: StorageState,
    /// The origins that counted as the site.
    pub origins: Vec<String>,
    /// Where the window ended, if that is no part of the site.
    pub ended_elsewhere: Option<String>,
    /// The parent domains whose cookies it has, which other hosts there are sent too.
    pub parent_domains: BTreeSet<String>,
    /// The site's host with each other port that set a cookie. A browser sends those to every port.
    pub other_ports: BTreeSet<String>,
    /// Other sites that have cookies or that a tab has been at.
    pub other_sites: BTreeSet<String>,
    /// How many more there are, whose names are nobody's business.
    pub unnamed_sites: usize,
    /// What of the site's own could not be taken: an origin, and a phrase that may quote the page.
    pub not_kept: Vec<(String, String)>,
}

/// `context` is None for the profile's own.
pub async fn collect(
    browser: &Link,
    context: Option<&str>,
    mut site: Site,
    mut history: History,
) -> Result<SiteLogin> {
    let mut storage_tab = StorageTab::open(browser, context).await?;
    let tabs = tabs_beside(browser, &storage_tab).await?;
    let jar = cookies::all(browser, context.map(String::from)).await?;
    (history.visited).extend(tabs.iter().filter_map(TargetInfo::origin));
    let with_cookies: Vec<_> = jar.iter().map(|it| site.origin_at(domain(it))).collect();
    for origin in history.visited.iter().chain(&with_cookies) {
        site.add_alias(origin);
    }
    if let Some(origin) = &history.ended_at {
        site.add_destination(origin);
    }

    let mut login = SiteLogin {
        origins: site.origins().collect(),
        ended_elsewhere: history.ended_at.filter(|origin| !site.has_origin(origin)),
        ..SiteLogin::default()
    };
    login.add_cookies(&site, jar, &history.visited)?;
    let mut states = login.read_lasting_storage(&site, &mut storage_tab).await;
    let mut session_storage = history.session_storage;
    session_storage.extend(login.read_session_storage(&site, browser, tabs).await);
    for (origin, items) in session_storage {
        if site.has_origin(&origin) && !items.is_empty() {
            let state = states.entry(origin.clone()).or_default();
            (state.origin, state.session_storage) = (origin, items);
        }
    }
    login.state.origins = states.into_values().collect();
    // What failed because the browser went away must not pass for a site that stores little.
    browser.run(GetTargetsParams::default()).await?;
    Ok(login)
}

impl SiteLogin {
    pub fn is_empty(&self) -> bool {
        self.state.cookies.is_empty() && self.state.origins.is_empty()
    }

    /// Keeps the names of the other sites that look like a part of this one, and counts the rest.
    pub(super) fn name_only_related(&mut self, site: &Site) {
        let all = self.other_sites.len();
        self.other_sites.retain(|name| {
            let url = web_origin(&format!("http://{name}"));
            url.is_some_and(|url| site.is_related(url.host_str().unwrap_or_default()))
        });
        self.unnamed_sites = all - self.other_sites.len();
    }

    fn add_cookies(
        &mut self,
        site: &Site,
        jar: Vec<Value>,
        visited: &BTreeSet<String>,
    ) -> Result<()> {
        let (own, others): (Vec<_>, Vec<_>) = jar.into_iter().partition(|it| site.is_sent(it));
        let other_origins = visited.iter().filter(|origin| !site.has_origin(origin));
        let other_hosts = others.iter().map(domain).filter(|it| !site.has_host(it));
        self.other_sites = site_names(other_origins.map(String::as_str), other_hosts);
        if others.iter().any(|it| site.has_host(domain(it))) {
            let what = "the cookies that it has as a frame of another site";
            self.not_kept.push((site.origin(), what.into()));
        }
        for cookie in own {
            let (host, port) = (domain(&cookie), cookie["sourcePort"].as_u64());
            if site.is_wider(host) {
                self.parent_domains.insert(host.into());
            } else if let Some(port) = port.filter(|port| !site.has_port(*port)) {
                self.other_ports.insert(format!("{host}:{port}"));
            }
            self.state.cookies.extend(Cookie::from_browser(cookie)?);
        }
        Ok(())
    }

    async fn read_lasting_storage(
        &mut self,
        site: &Site,
        tab: &mut StorageTab,
    ) -> BTreeMap<String, OriginState> {
        let mut states = BTreeMap::new();
        for origin in site.origins() {
            let read = tab.read(&origin).await;
            let is_own = |it: &OriginState| without_scheme(&it.origin) == without_scheme(&origin);
            let Some((state, left_out)) = read.filter(|(state, _)| is_own(state)) else {
                let what =
                    "its local storage and IndexedDB, if it has any, since they could not be read";
                self.not_kept.push((origin, what.into()));
                continue;
            };
            (self.not_kept).extend(left_out.into_iter().map(|what| (origin.clone(), what)));
            if state.has_lasting_storage() {
                states.insert(state.origin.clone(), state);
            }
        }
        states
    }

    /// Of the tabs that are at the site now. For each origin, the first with any items counts.
    async fn read_session_storage(
        &mut self,
        site: &Site,
        browser: &Link,
        mut tabs: Vec<TargetInfo>,
    ) -> BTreeMap<String, Vec<Item>> {
        tabs.retain(|tab| site.has_origin(&tab.url));
        tabs.sort_by_key(|tab| tab.opener_id.is_some());
        let reading = tabs.iter().map(|tab| async {
            let attached = AttachedTab::new(browser, &tab.target_id).await.ok()?;
            attached.session_items().await
        });
        let answers = futures::future::join_all(reading).await;
        let (mut found, mut unread) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
        for (tab, answer) in tabs.iter().zip(answers) {
            match answer {
                Some(read) if read.items.is_empty() => {}
                Some(read) => drop(found.entry(read.origin).or_insert(read.items)),
                None => unread.extend(tab.origin()),
            }
        }
        for origin in unread.into_iter().filter(|it| !found.contains_key(it)) {
            let what = "its latest session storage, if it has any, since its tab did not answer";
            self.not_kept.push((origin, what.into()));
        }
        found
    }
}

/// The other tabs of its context, which leaves out those of another profile or of a private window.
async fn tabs_beside(browser: &Link, storage: &StorageTab) -> Result<Vec<TargetInfo>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct All {
        target_infos: Vec<TargetInfo>,
    }
    let asking = storage.tab.link.ask(GetTargetInfoParams::default());
    let Described { target_info: own } = asking.await?;
    let mut all: All = browser.ask(GetTargetsParams::default()).await?;
    (all.target_infos).retain(|it| it.is_tab_in(own.browser_context_id.as_deref()));
    Ok(all.target_infos)
}

fn domain(cookie: &Value) -> &str {
    (cookie["domain"].as_str().unwrap_or_default()).trim_start_matches('.')
}
