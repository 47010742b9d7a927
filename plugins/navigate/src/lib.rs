//! Tools that open URLs, switch tabs and manage sessions.

mod address;
mod session;
mod tabs;

use tabwarden_sdk::navigate::{self, Step};
use tabwarden_sdk::state::{self, After, Snapshot};
use tabwarden_sdk::{Error, Result, args, tool};

#[args]
enum History {
    Back,
    Forward,
    Reload,
}

#[args(omit_empty)]
struct Navigate {
    url: Option<String>,
    /// In place of url
    history: Option<History>,
    snapshot: Option<Snapshot>,
}

/// Open a URL or a workspace file, or go through the history. Returns the page as a tree with refs, and its console errors.
#[tool(needs = [Navigate], may_use = [PageRead, WorkspacePages], positional = ["url"])]
fn browser_navigate(args: Navigate) -> Result<String> {
    let moved = match (args.url, args.history) {
        (Some(text), None) => {
            let url = address::resolve(&text)?;
            navigate::open(&url).map_err(|error| address::explain(error.into(), &text, &url))?
        }
        (None, Some(History::Back)) => navigate::go(Step::Back)?,
        (None, Some(History::Forward)) => navigate::go(Step::Forward)?,
        (None, Some(History::Reload)) => navigate::go(Step::Reload)?,
        (None, None) => {
            return Err(Error::invalid(
                "The argument `url` is missing. Give it, or `history`: back, forward or reload.",
            ));
        }
        (Some(_), Some(_)) => return Err(Error::invalid("Give `url` or `history`, not both.")),
    };
    let (done, after) = if moved {
        ("", After::Navigation)
    } else {
        ("No new page was shown.", After::Action)
    };
    Ok(state::report(
        done,
        after,
        args.snapshot.unwrap_or_default(),
    ))
}

/// Close the session's tabs. The next call starts clean.
#[tool(needs = [Navigate])]
fn browser_close() -> Result<String> {
    navigate::close()?;
    Ok("Closed the session's tabs. The next call starts clean.".to_owned())
}

tabwarden_sdk::export!(
    browser_navigate,
    tabs::browser_tabs,
    session::browser_session,
    browser_close
);
