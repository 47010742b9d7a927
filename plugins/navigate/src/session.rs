//! `browser_session`.

use tabwarden_sdk::session::{self, Login};
use tabwarden_sdk::text::{count, quote};
use tabwarden_sdk::{Error, Reply, Result, args, json, tool};

#[args]
enum Action {
    New,
    Save,
    Load,
}

#[args(omit_empty)]
pub struct Session {
    action: Action,
    /// Of the saved login
    name: Option<String>,
}

/// new: make an isolated session and return its _browserToken. save, load: keep a login (cookies, storage) under a name.
#[tool(needs = [Session], positional = ["action", "name"])]
pub fn browser_session(args: Session) -> Result<Reply> {
    Ok(match (args.action, args.name) {
        (Action::New, None) => json!({ "_browserToken": session::create()? }).into(),
        (Action::New, Some(_)) => {
            return Err(Error::invalid(
                "`name` goes with save and load. Call new without it, then load with the new _browserToken.",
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
        (_, None) => {
            return Err(Error::invalid(
                "save and load need `name`, which the login is kept under.",
            ));
        }
    })
}

fn summary(login: Login) -> String {
    format!(
        "{}, and local storage for {}",
        count(login.cookies as usize, "cookie"),
        count(login.origins as usize, "origin")
    )
}
