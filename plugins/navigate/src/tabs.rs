//! `browser_tabs`.

use tabwarden_sdk::navigate::{self, Tab};
use tabwarden_sdk::state::{self, After, Snapshot};
use tabwarden_sdk::text::{clip, plain, quote};
use tabwarden_sdk::{Error, Result, args, budget, tool};

use crate::address;

#[args]
#[derive(PartialEq)]
enum Action {
    List,
    New,
    Select,
    Close,
}

#[args(omit_empty)]
pub struct Tabs {
    action: Action,
    /// Its number in the list; close defaults to the current tab
    tab: Option<u32>,
    /// For new
    url: Option<String>,
}

/// List, open, select or close tabs.
#[tool(needs = [Navigate], may_use = [PageRead, WorkspacePages])]
pub fn browser_tabs(args: Tabs) -> Result<String> {
    if args.url.is_some() && args.action != Action::New {
        return Err(Error::invalid(
            "`url` goes with the action new. To pick a tab, give its number as `tab`.",
        ));
    }
    match args.action {
        Action::List | Action::New if args.tab.is_some() => {
            return Err(Error::invalid(
                "`tab` goes with the actions select and close.",
            ));
        }
        Action::List => {}
        Action::New => {
            let url = args.url.as_deref().map(address::resolve).transpose()?;
            navigate::new_tab(url.as_deref())?;
        }
        Action::Select => navigate::select_tab(args.tab.ok_or_else(|| {
            Error::invalid("select needs `tab`, a number from the action list.")
        })?)?,
        Action::Close => navigate::close_tab(args.tab)?,
    }
    let tabs = navigate::tabs()?;
    if tabs.is_empty() {
        return Ok("No tab is open. browser_navigate opens one.".to_owned());
    }
    let after = if args.action == Action::List {
        After::Action
    } else {
        After::Navigation
    };
    Ok(state::report(&list(&tabs), after, Snapshot::Auto))
}

fn list(tabs: &[Tab]) -> String {
    // Every tab keeps its line, so many tabs get shorter ones.
    let room = (budget::available(None) / 3 / tabs.len()).saturating_sub(20);
    let line = |tab: &Tab| {
        let (title, url) = (
            quote(&clip(&tab.title, (room / 3).min(80))),
            plain(&clip(&tab.url, (room / 2).min(200))),
        );
        format!(
            "\n  {}: {title} {url}{}",
            tab.id,
            if tab.current { " (current)" } else { "" }
        )
    };
    "Tabs:".to_owned() + &tabs.iter().map(line).collect::<String>()
}
