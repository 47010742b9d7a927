//! `tabwarden login`.

mod report;

use std::io::{self, Write};

use anyhow::{Context, bail};
use tabwarden_browser::{Error, RunningBrowser, SignInWindow, Site, SiteLogin};
use tabwarden_system::{Logins, login_name};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::{options::Options, setup::Setup, signals::Signals, status::Status};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The site. Without a scheme, it gets http:// on loopback and https:// elsewhere
    url: String,
    /// The name to save the login under [default: the site's host]
    #[arg(long)]
    name: Option<String>,
    /// Also keep the cookies and storage of this address, such as the site's API (may be repeated)
    #[arg(long, value_name = "URL")]
    also: Vec<String>,
}

pub fn run(args: Args, options: &Options) -> anyhow::Result<Status> {
    check_flags(options)?;
    let site = Site::new(&args.url, &args.also)?;
    let name = args.name.unwrap_or_else(|| default_name(&site));
    let setup = Setup::load(options)?;
    let logins = Logins::of(&setup.folders.logins(), None);
    let cannot_save = || format!("Cannot save a login as {name:?}");
    let exists = logins.prepare(&name).with_context(cannot_save)?;
    if exists {
        errln!("A login is saved as {name:?} already, and this one will replace it.");
    }

    let taken = crate::block_on(async {
        let signals = Signals::listen()?;
        Ok(take(&setup, &site, &signals).await)
    })?;
    let failure = match taken {
        Ok(Some(login)) if login.is_empty() => report::nothing_found(&login),
        Ok(Some(login)) => {
            let replaced = logins
                .write(&name, &login.state)
                .with_context(cannot_save)?;
            let saved = report::Saved {
                login: &login,
                name: &name,
                origin: &site.origin(),
                file: &logins.path(&name)?,
                replaced,
            };
            write!(io::stdout(), "{saved}")?;
            return Ok(Status::Done);
        }
        Ok(None) => "Interrupted.".into(),
        Err(error @ Error::Launch(_)) => return Err(error.into()),
        Err(error) => error.to_string(),
    };
    match exists {
        true => errln!("{failure}\nNothing was saved, and the login {name:?} is as it was."),
        false => errln!("{failure}\nNothing was saved."),
    }
    Ok(Status::Failed)
}

/// A variable may be meant for other commands, so only what was typed is an error.
fn check_flags(options: &Options) -> anyhow::Result<()> {
    let is_attached = options.attach || options.cdp_endpoint.is_some();
    if options.was_typed("login") {
        bail!("--login starts sessions from a login. To name the one that is saved, use --name.");
    }
    for (id, flag) in [
        ("storage_state", "--storage-state"),
        ("grid", "--grid"),
        ("profile", "--profile"),
    ] {
        if options.was_typed(id) && !(id == "profile" && is_attached) {
            bail!(
                "`login` opens a clean window on this machine, or reads your running browser with --attach. Leave {flag} out."
            );
        }
    }
    Ok(())
}

/// With the port, so that two applications on localhost do not replace each other's.
fn default_name(site: &Site) -> String {
    login_name(&site.url[url::Position::BeforeHost..url::Position::AfterPort])
}

/// None if a signal came first.
async fn take(setup: &Setup, site: &Site, signals: &Signals) -> Result<Option<SiteLogin>, Error> {
    let options = setup.browser();
    let connecting = RunningBrowser::connect(&options, &setup.policy);
    let Some(running) = unless_signalled(signals, connecting).await? else {
        return Ok(None);
    };
    if let Some(browser) = running {
        let login = unless_signalled(signals, browser.login(site)).await;
        browser.disconnect().await;
        return login;
    }
    let window = SignInWindow::open(&options, site.clone()).await?;
    errln!(
        "Sign in to {} in the window. Then press Enter here, or close the window. Ctrl-C saves nothing.",
        site.origin()
    );
    let login = unless_signalled(signals, window.login(line_on_stdin())).await;
    window.close().await;
    login
}

async fn unless_signalled<T>(
    signals: &Signals,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<Option<T>, Error> {
    tokio::select! {
        biased;
        () = signals.next() => Ok(None),
        outcome = work => outcome.map(Some),
    }
}

/// The end of the input is no answer, or a command with no stdin would be done at once.
async fn line_on_stdin() {
    let (mut stdin, mut line) = (BufReader::new(tokio::io::stdin()), Vec::new());
    if !matches!(stdin.read_until(b'\n', &mut line).await, Ok(1..)) {
        std::future::pending().await
    }
}
