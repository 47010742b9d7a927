//! A login as a whole, and what a result says about it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::spare_tab::SpareTab;
use super::{cookies, session_storage};
use crate::cdp::Untyped;
use crate::error::{Error, Result};
use crate::instance::Context;
use crate::notes::{Line, Rank};
use crate::page::recover::PROBE_TIMEOUT;
use crate::page::{Frame, Pages, Tab};
use crate::storage_state::{Exported, OriginState, Room, StorageState};
use crate::view::{Sites, View, origin_of};

/// For what one origin is given. The browser takes no message of twice this size.
const MAX_ORIGIN_MIB: usize = 48;
const STORAGE_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REASON_CHARS: usize = 300;
const MAX_NUMBERS_CHARS: usize = 60;

pub async fn export(context: &Context, view: &dyn View) -> Result<StorageState> {
    let pages = context.pages();
    let mut withheld = BTreeSet::new();
    let mut is_shown = |site: &str| {
        let is_shown = view.shows(site);
        withheld.extend((!is_shown).then(|| origin_of(site)));
        is_shown
    };
    let cookies = cookies::read(context, &mut is_shown).await?;
    survey_frames(pages, &mut is_shown).await;
    let mut known = pages.lock().origins.clone();
    known.retain(|origin| is_shown(origin));
    let mut origins = read_origins(context, known).await?;
    let found = session_storage::read(context, &mut is_shown).await;
    for (origin, items) in found.items {
        let state = origins.entry(origin.clone()).or_default();
        (state.origin, state.session_storage) = (origin, items);
    }
    for origin in found.unread {
        let what = "its session storage, if it has any, since its tab could not be asked";
        note_left_out(pages, &origin, what);
    }
    if !withheld.is_empty() {
        let sites = Vec::from_iter(withheld).join(", ");
        let line = format!("The login leaves out {sites}, which the policy withholds.");
        pages.note(Rank::Blocked, Line::new(line));
    }
    Ok(StorageState {
        cookies,
        origins: origins.into_values().collect(),
        ..StorageState::default()
    })
}

/// The local storage and the databases of those that have any.
async fn read_origins(
    context: &Context,
    origins: BTreeSet<String>,
) -> Result<BTreeMap<String, OriginState>> {
    let mut states = BTreeMap::new();
    if origins.is_empty() {
        return Ok(states);
    }
    let spare = SpareTab::new(context).await?;
    let (mut room, limit) = (Room::WHOLE, Room::limit());
    for origin in origins {
        let frame = spare.visit(&origin).await?;
        let reading = frame.call_within(STORAGE_TIMEOUT, "exportLogin", (&origin, room, &limit));
        let exported: Exported = match reading.await {
            Err(Error::Invalid(reason)) => {
                let what = format!("its storage, if it has any, since {reason}");
                note_left_out(context.pages(), &origin, &what);
                continue;
            }
            other => other?,
        };
        room = exported.room;
        for what in exported.left_out {
            note_left_out(context.pages(), &origin, &what);
        }
        // The parser's own message could quote a value.
        let state: OriginState = serde_json::from_str(&exported.sealed)
            .map_err(|_| Error::Failed(format!("The storage of {origin} could not be read.")))?;
        if state.has_lasting_storage() {
            states.insert(origin, state);
        }
    }
    Ok(states)
}

/// Adds the origins of frames that share their storage with a tab at that origin. What a frame of
/// another site stores is kept apart by the browser, where a spare tab does not reach it.
async fn survey_frames(pages: &Arc<Pages>, mut is_shown: impl FnMut(&str) -> bool) {
    let mut frames: Vec<(String, Frame)> = Vec::new();
    for state in &pages.lock().tabs {
        let tab = Tab::unrestricted(pages, state.id);
        let others = (state.frames.iter()).filter(|(_, it)| it.origin != state.main().origin);
        frames.extend(others.filter_map(|(id, it)| Some((it.origin.clone()?, tab.frame(id, it)))));
    }
    frames.retain(|(origin, _)| is_shown(origin));
    let asking = frames.iter().map(|(origin, frame)| async move {
        let has_storage = frame.call_within::<bool>(PROBE_TIMEOUT, "hasLastingStorage", [(); 0]);
        has_storage.await.ok()?.then_some(())?;
        let ask = Untyped::new(
            "Storage.getStorageKeyForFrame",
            json!({ "frameId": frame.id }),
        );
        let answer: Value = frame.send(PROBE_TIMEOUT, ask).await.unwrap_or_default();
        let is_shared = answer["storageKey"] == format!("{origin}/");
        Some((origin, is_shared))
    });
    let answers = futures::future::join_all(asking).await;
    for (origin, is_shared) in BTreeSet::from_iter(answers.into_iter().flatten()) {
        if is_shared {
            pages.lock().origins.insert(origin.clone());
        } else {
            let what = "the local storage and IndexedDB that it has as a frame of another site";
            note_left_out(pages, origin, what);
        }
    }
}

fn note_left_out(pages: &Pages, origin: &str, what: &str) {
    let what = (pages.masker).text(Sites::of([origin]), what, MAX_REASON_CHARS);
    let line = Line::new(format!("Not kept from {origin}: ")).page(what);
    pages.note(Rank::Login, line.words("."));
}

pub async fn import(context: &Context, login: &StorageState) -> Result<()> {
    let pages = context.pages();
    let checked: Result<Vec<_>> = login.origins.iter().map(check).collect();
    let checked = checked?;
    note_missing_cookies(pages, &cookies::write(context, &login.cookies).await?);
    let mut spare = None;
    for (state, (origin, json)) in login.origins.iter().zip(checked) {
        let explain = |error| match error {
            Error::Invalid(reason) => Error::Failed(format!(
                "The login was loaded only in part. The storage of {origin} could not be set: {reason}."
            )),
            other => other,
        };
        if state.has_lasting_storage() {
            let spare = match &mut spare {
                Some(spare) => spare,
                none => none.insert(SpareTab::new(context).await?),
            };
            let frame = spare.visit(&origin).await?;
            let writing = frame.call_within::<()>(STORAGE_TIMEOUT, "importLogin", (&origin, json));
            writing.await.map_err(explain)?;
            pages.lock().origins.insert(origin.clone());
        }
        if !state.session_storage.is_empty() {
            let items = serde_json::to_string(&state.session_storage).unwrap_or_default();
            (session_storage::write(pages, &origin, items.into()).await).map_err(explain)?;
        }
        if !state.opfs.is_empty() {
            note_left_out(pages, &origin, "the files of its private file system");
        }
    }
    if !login.credentials.is_empty() {
        let line = "The login's passkeys (`credentials`) were not loaded.";
        pages.note(Rank::Login, Line::new(line));
    }
    Ok(())
}

/// Returns the origin as the browser writes it, and the state as JSON.
fn check(state: &OriginState) -> Result<(String, String)> {
    let origin = origin_of(&state.origin);
    if !origin.starts_with("http") {
        return Err(Error::Invalid(format!(
            "The login names {:?}, which is not an http or https origin.",
            state.origin
        )));
    }
    let json = serde_json::to_string(state).unwrap_or_default();
    if json.len() > MAX_ORIGIN_MIB << 20 {
        return Err(Error::Invalid(format!(
            "The login's storage for {origin} is over the limit of {MAX_ORIGIN_MIB} MiB. Take its largest records out of the file."
        )));
    }
    Ok((origin, json))
}

/// Says what a login has besides cookies and local storage, which the caller counts.
pub fn note_contents(pages: &Pages, login: &StorageState) {
    let origins = login.origins.iter();
    let with_session = (origins.clone()).filter(|it| !it.session_storage.is_empty());
    let counts = [
        (with_session.count(), "session storage for ", "origin"),
        (
            origins.map(|it| it.indexed_db.len()).sum(),
            "",
            "IndexedDB database",
        ),
    ];
    let parts: Vec<_> = (counts.into_iter().filter(|(count, ..)| *count > 0))
        .map(|(count, lead, noun)| {
            format!("{lead}{count} {noun}{}", if count == 1 { "" } else { "s" })
        })
        .collect();
    if !parts.is_empty() {
        let line = format!("The login also has {}.", parts.join(", and "));
        pages.note(Rank::LoginContents, Line::new(line));
    }
}

/// They go by their numbers, since nothing of a login's content is shown.
fn note_missing_cookies(pages: &Pages, missing: &[usize]) {
    if missing.is_empty() {
        return;
    }
    let numbers: Vec<_> = missing.iter().map(usize::to_string).collect();
    let line = format!(
        "Not set: {} of the login's cookies, which the browser found expired or not valid (in its list: {}).",
        missing.len(),
        tabwarden_text::line(&numbers.join(", "), MAX_NUMBERS_CHARS)
    );
    pages.note(Rank::Login, Line::new(line));
}
