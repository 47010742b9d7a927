//! Has the host check what a wait has found, so that an exported test asserts it.
//!
//! The wait has succeeded by then, so nothing here can fail it.

use super::query::{By, Query};
use super::selector;
use crate::page_read::{self, Condition, Locator, Search, Selection, Subject};
use crate::types::Element;

/// What a text in `within` stands for, as in `within::surroundings`.
const UNITS: &str = ":is(tr, li, article, fieldset, details, dialog, [role=row], [role=listitem], [role=group], [role=dialog])";

/// Call it when `element`, which `query` found, is visible.
pub fn confirm_visible(query: &Query, element: &Element) {
    let confirm = |subject| page_read::confirm(&Condition::Visible(subject)).unwrap_or(false);
    if !confirm(subject(query)) {
        confirm(Subject::Element(element.ref_.clone()));
    }
}

/// Call it when `query` finds nothing visible.
pub fn confirm_hidden(query: &Query) {
    _ = page_read::confirm(&Condition::Hidden(subject(query)));
}

fn subject(query: &Query) -> Subject {
    let search = match reading(query) {
        Ok(search) => search,
        Err(reference) => return Subject::Element(reference.to_owned()),
    };
    // A later run cannot find a container by its ref.
    let within = query
        .within
        .as_deref()
        .and_then(|within| reading(within).ok());
    // The third from the end is there when the third is.
    let nth = query.nth.map_or(0, |nth| if nth < 0 { !nth } else { nth });
    Subject::Selection(Selection {
        search,
        within: within.map(around),
        nth: nth.unsigned_abs(),
    })
}

/// The search that a query stands for, or else its ref.
fn reading(query: &Query) -> Result<Search, &str> {
    let finds = |css: &str| {
        page_read::find(&Locator::Css(css.into()), None, 1).is_ok_and(|found| found.total > 0)
    };
    let locator = match &query.by {
        By::Ref(reference) => return Err(reference),
        By::Bare(reference) if query.is_ref() => return Err(reference),
        By::Bare(css) if selector::resembles_css(css) || finds(css) => Locator::Css(css.clone()),
        By::Bare(text) => Locator::Text(text.clone()),
        By::TextOrChain(text) => Locator::Css(format!("text={text}")),
        By::Locator(locator) => locator.clone(),
    };
    let exact = query.exact;
    Ok(Search { locator, exact })
}

fn around(container: Search) -> Search {
    let Locator::Text(text) = &container.locator else {
        return container;
    };
    let quoted = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', " ");
    Search {
        locator: Locator::Css(format!("{UNITS}:has-text(\"{quoted}\")")),
        exact: false,
    }
}
