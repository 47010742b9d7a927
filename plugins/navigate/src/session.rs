//! `browser_session`.

use tabwarden_sdk::session::{self, Login, SavedLogin};
use tabwarden_sdk::text::{count, plain, quote};
use tabwarden_sdk::{Error, Reply, Result, args, json, tool};

const MAX_SITES: usize = 6;

#[args]
enum Action {
    New,
    Save,
    Load,
    List,
    Delete,
}

#[args(omit_empty)]
pub struct Session {
    action: Action,
    /// Of the saved login
    name: Option<String>,
}

/// new: make an isolated session and return its _browserToken. save, load, list, delete: logins (cookies, storage) kept by name.
#[tool(needs = [Session], positional = ["action", "name"])]
pub fn browser_session(args: Session) -> Result<Reply> {
    Ok(match (args.action, args.name) {
        (Action::New, None) => json!({ "_browserToken": session::create()? }).into(),
        (Action::New, Some(_)) => {
            return Err(Error::invalid(
                "`name` goes with save, load and delete. Call new without it, then load with the new _browserToken.",
            ));
        }
        (Action::Save, Some(name)) => format!(
            "Saved the login {}: {}.",
            quote(&name),
            summary(session::save(&name)?)
        )
        .into(),
        (Action::Load, Some(name)) => format!(
            "Loaded the login {}: {}. It applies from the next navigation.",
            quote(&name),
            summary(session::load(&name)?)
        )
        .into(),
        (Action::List, None) => list(&session::list_logins()?).into(),
        (Action::List, Some(_)) => {
            return Err(Error::invalid(
                "`name` goes with save, load and delete. Call list without it.",
            ));
        }
        (Action::Delete, Some(name)) => {
            session::delete(&name)?;
            let name = quote(&name);
            format!("Deleted the login {name}. A session that has loaded it stays signed in.")
                .into()
        }
        (_, None) => {
            return Err(Error::invalid(
                "save, load and delete need `name`, which the login is kept under.",
            ));
        }
    })
}

fn list(logins: &[SavedLogin]) -> String {
    if logins.is_empty() {
        return "No login is saved. The user can save one with `tabwarden login URL`.".into();
    }
    let lines: Vec<_> = logins.iter().map(line).collect();
    let heading = count(logins.len(), "saved login");
    format!("{heading}:\n{}", lines.join("\n"))
}

fn line(login: &SavedLogin) -> String {
    let name = quote(&login.name);
    if let Some(problem) = &login.problem {
        return format!("- {name}: cannot be loaded. {}", plain(problem));
    }
    let sites = match login.sites.len() {
        0 => "no site".to_owned(),
        1..=MAX_SITES => login.sites.join(", "),
        all => {
            let first = login.sites[..MAX_SITES].join(", ");
            format!("{first} and {} more", all - MAX_SITES)
        }
    };
    match login.saved.as_str() {
        "" => format!("- {name}: {}", plain(&sites)),
        saved => format!("- {name}: {} (saved {saved})", plain(&sites)),
    }
}

fn summary(login: Login) -> String {
    format!(
        "{}, and local storage for {}",
        count(login.cookies as usize, "cookie"),
        count(login.origins as usize, "origin")
    )
}
