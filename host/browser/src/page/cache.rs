//! Keeps the browser's cache from hiding an edit.
//!
//! A response that has `Last-Modified` and does not say how long it is good is reused for a tenth
//! of its age, with no request. That is how simple file servers answer.

use std::collections::{BTreeMap, HashMap, HashSet};

use tabwarden_cdp::network::{ClearBrowserCacheParams, SetCacheDisabledParams};
use url::{Host, Url};

use super::tab::{PAGE_TIMEOUT, Tab};
use super::targets::Route;
use crate::cdp::Link;
use crate::routes::Routes;
use crate::view::origin_of;

const LOCAL_SUFFIXES: [&str; 5] = [".localhost", ".test", ".local", ".internal", ".lan"];

/// Where the browser has had to guess how long a response is good.
#[derive(Default)]
pub struct Guesses {
    /// Whether for a server on this machine or its network.
    on_local_server: bool,
    origins: HashSet<String>,
}

/// While it lasts, a load takes nothing from the cache, and what it fetches replaces what is there.
pub struct FreshLoad(Vec<Link>);

pub fn note_response(route: &Route, url: &str, headers: &BTreeMap<String, String>) -> Option<()> {
    is_guessed(headers).then_some(())?;
    let url = Url::parse(url).ok()?;
    let guesses = &mut route.pages.lock().guesses;
    guesses.on_local_server |= is_local(&url);
    guesses.origins.insert(origin_of(url.as_str()));
    None
}

fn is_guessed(headers: &BTreeMap<String, String>) -> bool {
    let header = |wanted: &str| {
        let mut all = headers.iter();
        all.find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(value))
    };
    let is_stated = header("cache-control").is_some_and(|rules| {
        let rules = rules.to_ascii_lowercase();
        (["max-age", "no-cache", "no-store"].iter()).any(|rule| rules.contains(rule))
    });
    header("last-modified").is_some() && header("expires").is_none() && !is_stated
}

fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => {
            !name.contains('.') || LOCAL_SUFFIXES.iter().any(|end| name.ends_with(end))
        }
        Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_private() || ip.is_unspecified(),
        Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unique_local(),
        None => false,
    }
}

impl FreshLoad {
    /// None where the cache can be trusted, or where the page is a public site's and is not being
    /// loaded again.
    pub async fn begin(tab: &Tab, url: &str) -> Option<Self> {
        let (parsed, link) = (Url::parse(url).ok()?, tab.link().ok()?);
        let is_again = tab.state(|tab| tab.url() == url).ok()?;
        // Routes keep the cache off for as long as they last.
        let is_off = !tab.pages.subscriber::<Routes>().is_empty();
        let (links, clears) = {
            let mut state = tab.pages.lock();
            let is_local = is_local(&parsed) && state.guesses.on_local_server;
            let is_reload = is_again && state.guesses.origins.contains(&origin_of(url));
            (is_local || is_reload).then_some(())?;
            // A profile's cache is the user's.
            let clears = is_local && state.context.is_some();
            state.guesses.on_local_server &= !clears;
            // Each process also keeps responses in its memory, which this setting empties.
            let frames = state.tabs.iter().flat_map(|tab| tab.frames.values());
            let links: HashMap<_, _> = frames
                .filter(|_| !is_off)
                .map(|frame| (frame.link.session(), frame.link.clone()))
                .collect();
            (links.into_values().collect::<Vec<_>>(), clears)
        };
        for link in &links {
            link.fire(SetCacheDisabledParams::new(true));
        }
        let fresh = Self(links);
        // What the page loads later, and the pages that it links to, may have been edited too.
        if clears {
            let _ = (tab.wait(PAGE_TIMEOUT, link.run(ClearBrowserCacheParams {}))).await;
        }
        Some(fresh)
    }
}

impl Drop for FreshLoad {
    fn drop(&mut self) {
        for link in &self.0 {
            link.fire(SetCacheDisabledParams::new(false));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_response_that_states_its_lifetime_is_no_guess() {
        let guessed = |name: &str, value: &str| {
            let headers = [("Last-Modified", "then"), (name, value)];
            is_guessed(&headers.map(|(a, b)| (a.into(), b.into())).into())
        };
        assert!(guessed("ETag", "1") && guessed("cache-control", "public"));
        assert!(!guessed("Cache-Control", "Max-Age=60") && !guessed("expires", "0"));
    }

    #[test]
    fn public_hosts_are_not_local() {
        let local = |host| is_local(&Url::parse(&format!("http://{host}/")).unwrap());
        assert!(
            ["localhost", "web", "a.test", "10.0.0.2", "[::1]"]
                .into_iter()
                .all(local)
        );
        assert!(
            !["example.com", "test.org", "192.0.2.1"]
                .into_iter()
                .any(local)
        );
    }
}
