//! Checking a condition for a tool, so that the log holds only what the host has seen itself.

use serde::Deserialize;
use tabwarden_access::seen::{By, Check, Search, SeenLog, Selection};
use tabwarden_access::{Error, Permit, Result, Tab, cap};

use super::find::find;
use super::memory::Memory;
use crate::bindings::wit::page_read as wit;
use crate::bindings::wit::types::Element;
use crate::element::Described;

/// How many matches are looked at, beyond the one that is asked for.
const MAX_MATCHES: u32 = 20;

/// What `findability` in the page script returns.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Findability {
    at_all: bool,
    by_role: bool,
}

type Reader = Permit<cap::PageRead>;

pub async fn confirm(permit: &Reader, condition: wit::Condition) -> Result<bool> {
    let tab = permit.tab().await?;
    let (check, holds) = match condition {
        wit::Condition::UrlMatches(pattern) => {
            let holds = url_matches(&tab.page_info(None).await?.url, &pattern);
            (Check::UrlMatches { pattern }, holds)
        }
        wit::Condition::UrlDiffers(pattern) => {
            let holds = !url_matches(&tab.page_info(None).await?.url, &pattern);
            (Check::UrlDiffers { pattern }, holds)
        }
        wit::Condition::Visible(subject) => {
            let (selection, is_visible) = look(permit, &tab, subject).await?;
            let unnamed = Check::Unnamed { visible: true };
            (selection.map_or(unnamed, Check::Visible), is_visible)
        }
        wit::Condition::Hidden(subject) => {
            let (selection, is_visible) = look(permit, &tab, subject).await?;
            let unnamed = Check::Unnamed { visible: false };
            (selection.map_or(unnamed, Check::Hidden), !is_visible)
        }
    };
    if let Some(log) = SeenLog::of(permit) {
        log.checked(check, holds);
    }
    Ok(holds)
}

/// Returns how a test can find the subject, if it can, and whether the subject is visible.
async fn look(
    permit: &Reader,
    tab: &Tab,
    subject: wit::Subject,
) -> Result<(Option<Selection>, bool)> {
    let wit::Selection {
        search,
        within,
        nth,
    } = match subject {
        wit::Subject::Element(reference) => return look_at(permit, tab, &reference).await,
        wit::Subject::Selection(selection) => selection,
    };
    let found = visible_matches(permit, &search, within.as_ref(), nth).await?;
    let is_portable = [&search].into_iter().chain(&within).all(is_portable);
    let mut selection = Selection {
        search: logged(search),
        within: within.map(logged),
        nth,
        framed: tab.has_child_frames(),
    };
    let Some(element) = found.get(nth as usize) else {
        return Ok((is_portable.then_some(selection), false));
    };
    let can = findability(tab, &element.ref_).await;
    if !is_portable || !can.at_all || (selection.search.by == By::Role && !can.by_role) {
        return Ok((look_at(permit, tab, &element.ref_).await?.0, true));
    }
    selection.framed = found.iter().any(|each| is_framed(tab, &each.ref_));
    Ok((Some(selection), true))
}

/// A ref means nothing to a later run, so its element goes by its name or its text.
async fn look_at(permit: &Reader, tab: &Tab, reference: &str) -> Result<(Option<Selection>, bool)> {
    let now = match inspect(tab, reference).await {
        Err(Error::Stale(_) | Error::NotReady(_)) => None,
        found => Some(found?).filter(|(element, _)| element.visible),
    };
    let is_visible = now.is_some();
    let named = match now {
        Some((element, site)) => {
            let can = findability(tab, reference).await;
            let locator = match element {
                Element { role, name, .. } if can.by_role && !name.is_empty() => {
                    Some(by_role(role, name))
                }
                Element {
                    text, value: None, ..
                } if can.at_all && !text.is_empty() => Some(wit::Locator::Text(text)),
                _ => None,
            };
            locator.map(|locator| (locator, site))
        }
        None => (permit.state::<Memory>().last_known(tab.id(), reference))
            .filter(|(node, _)| !node.name.is_empty())
            .map(|(node, site)| (by_role(node.role, node.name), site)),
    };
    let may_hold = |site: &str| SeenLog::of(permit).is_some_and(|log| log.may_hold(site));
    let Some((locator, _)) = named.filter(|(_, site)| may_hold(site)) else {
        return Ok((None, is_visible));
    };
    let search = wit::Search {
        locator,
        exact: true,
    };
    let like_it = visible_matches(permit, &search, None, 0).await?.len() as u32;
    let selection = Selection {
        search: logged(search),
        within: None,
        // Once it has gone, there are no more like it than are left now.
        nth: if is_visible { 0 } else { like_it },
        framed: if is_visible {
            is_framed(tab, reference)
        } else {
            tab.has_child_frames()
        },
    };
    let is_known = if is_visible {
        like_it > 0
    } else {
        like_it < MAX_MATCHES
    };
    Ok((is_known.then_some(selection), is_visible))
}

async fn visible_matches(
    permit: &Reader,
    search: &wit::Search,
    within: Option<&wit::Search>,
    nth: u32,
) -> Result<Vec<Element>> {
    let limit = nth.saturating_add(MAX_MATCHES);
    let mut all: Vec<Element> = Vec::new();
    let containers = match within {
        Some(within) => (matches(permit, within, None, limit)
            .await?
            .into_iter()
            .map(|it| Some(it.ref_)))
        .collect(),
        None => vec![None],
    };
    for container in containers {
        for element in matches(permit, search, container.as_deref(), limit).await? {
            if element.visible && all.iter().all(|known| known.ref_ != element.ref_) {
                all.push(element);
            }
        }
    }
    Ok(all)
}

async fn matches(
    permit: &Reader,
    search: &wit::Search,
    within: Option<&str>,
    limit: u32,
) -> Result<Vec<Element>> {
    let found = find(permit, &search.locator, within, limit)
        .await?
        .candidates
        .into_iter();
    let fitting = found.filter(|found| !search.exact || matches!(found.fit, wit::Fit::Exact));
    Ok(fitting.map(|found| found.element).collect())
}

/// With the site of its frame.
async fn inspect(tab: &Tab, reference: &str) -> Result<(Element, String)> {
    let element = tab.element(reference)?;
    let described: Described = element.call("inspect", (element.id,)).await?;
    Ok((described.in_frame(&element.frame), element.frame.site()?))
}

async fn findability(tab: &Tab, reference: &str) -> Findability {
    let Ok(element) = tab.element(reference) else {
        return Findability::default();
    };
    (element.call("findability", (element.id,)).await).unwrap_or_default()
}

fn is_framed(tab: &Tab, reference: &str) -> bool {
    let frames = tab.element(reference).ok().zip(tab.main_frame().ok());
    frames.is_some_and(|(element, main)| element.frame != main)
}

fn by_role(role: String, name: String) -> wit::Locator {
    let name = Some(name);
    wit::Locator::Role(wit::RoleQuery { role, name })
}

/// False for what `find` reads and is no selector to Playwright: a locator's source, or jQuery's syntax.
fn is_portable(search: &wit::Search) -> bool {
    let wit::Locator::Css(css) = &search.locator else {
        return true;
    };
    let css = css.trim().to_lowercase();
    let calls = [
        "await ",
        "page.",
        "getby",
        "get_by_",
        "locator(",
        "framelocator(",
        "frame_locator(",
    ];
    !calls.iter().any(|start| css.starts_with(start))
        && ![":contains(", ":hidden"]
            .iter()
            .any(|part| css.contains(part))
}

fn logged(wit::Search { locator, exact }: wit::Search) -> Search {
    let (by, value, name) = match locator {
        wit::Locator::Css(css) => (By::Css, css, None),
        wit::Locator::Role(query) => (By::Role, query.role, query.name),
        wit::Locator::Label(text) => (By::Label, text, None),
        wit::Locator::Text(text) => (By::Text, text, None),
        wit::Locator::Placeholder(text) => (By::Placeholder, text, None),
        wit::Locator::TestId(id) => (By::TestId, id, None),
    };
    Search {
        by,
        value,
        name,
        exact,
    }
}

fn url_matches(url: &str, pattern: &str) -> bool {
    let Some((start, end)) = pattern.rsplit_once('*') else {
        return url.contains(pattern);
    };
    let skip = |rest, part| Some(str::split_once(rest, part)?.1);
    (url.strip_suffix(end)).is_some_and(|head| start.split('*').try_fold(head, skip).is_some())
}
