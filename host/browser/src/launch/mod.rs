//! Starts a browser on this machine: the first of those installed that works.

mod cookie_key;
mod env;
mod failure;
mod find;
mod flags;
#[cfg(target_os = "linux")]
mod keyring;
mod platform;
mod preferences;
mod process;
mod profile;
mod scratch;
mod version;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tabwarden_cdp::browser::{CloseParams, GetVersionParams};
use tokio::time::timeout;

pub use flags::portable_flags;
pub use preferences::preferences;
pub use process::Process;
pub use scratch::Scratch;
pub use version::{MIN_VERSION, is_too_old};

use self::cookie_key::CookieKey;
use self::failure::{Failure, Fault};
use self::platform::Platform;
use self::profile::KeptProfile;
use crate::cdp::Connection;
use crate::{Error, Options, Result};

const START_TIMEOUT: Duration = Duration::from_secs(45);

pub struct Launched {
    pub connection: Arc<Connection>,
    pub process: Process,
    pub scratch: Scratch,
    pub program: PathBuf,
    pub version: String,
    pub fallback: Option<Fallback>,
}

/// Why the browser in use is not the first that was found.
#[derive(Clone, Debug)]
pub struct Fallback {
    /// One line.
    pub notice: String,
    /// What each of the others said, and its fix.
    pub details: String,
}

pub async fn launch(options: &Options, extra_flags: &[String]) -> Result<Launched> {
    let profile = match options.profile.clone() {
        Some(folder) => Some(open_profile(folder).await?),
        None => None,
    };
    let profile = profile.as_ref();
    // Each browser has its own key, and an older one may damage a newer one's files.
    let is_bound = profile.is_some_and(|profile| !profile.is_new);
    let mut failures = Vec::new();
    for program in find::candidates(options, profile.and_then(|it| it.browser.as_deref()))? {
        match try_to_start(&program, options, profile, extra_flags).await {
            Ok(mut launched) => {
                tracing::info!("using {} ({})", program.display(), launched.version);
                profile.inspect(|profile| profile.started_with(&program));
                launched.fallback = fallback(&program, &failures, options);
                return Ok(launched);
            }
            Err(failure) => {
                let is_last = is_bound || failure.stops_all(options);
                failures.push(failure);
                if is_last {
                    break;
                }
            }
        }
    }
    let lead = match &failures[..] {
        [] => return Err(find::none_found()),
        [only] if is_bound && options.chrome.is_none() && only.is_its_own(options) => {
            "No other browser is tried with a --profile folder that was opened before, since it could lose the logins. \
             Name one with --chrome PATH to do so.\n"
        }
        [_] => "",
        _ => "None of the installed browsers could be used.\n",
    };
    let details = explain(&failures, options);
    Err(Error::Launch(format!("{lead}{details}")))
}

async fn open_profile(folder: PathBuf) -> Result<KeptProfile> {
    let opening = tokio::task::spawn_blocking(move || KeptProfile::open(&folder));
    (opening.await)
        .map_err(|error| Error::Launch(format!("The --profile folder was not read: {error}.")))?
}

async fn try_to_start(
    program: &Path,
    options: &Options,
    profile: Option<&KeptProfile>,
    extra_flags: &[String],
) -> Result<Launched, Failure> {
    let failure = |fault, said| Failure {
        program: program.into(),
        fault,
        said,
    };
    let scratch = Scratch::new(Some(program))
        .map_err(|error| failure(Fault::NoFolder(error), String::new()))?;
    let (process, connection) = spawn(program, options, profile, &scratch, extra_flags)
        .map_err(|error| failure(Fault::NotRun(error), String::new()))?;
    let asking = connection.link(None).call(GetVersionParams {});
    match timeout(START_TIMEOUT, asking).await {
        Ok(Ok(version)) if is_too_old(&version.product) => {
            connection.link(None).fire(CloseParams {});
            process.reap(profile.is_some()).await;
            Err(failure(Fault::TooOld(version.product), String::new()))
        }
        Ok(Ok(version)) => Ok(Launched {
            connection,
            process,
            scratch,
            program: program.into(),
            version: version.product,
            fallback: None,
        }),
        Ok(Err(_)) => Err(failure(Fault::Stopped, process.last_words().await)),
        Err(_) => Err(failure(Fault::NoAnswer, process.last_words().await)),
    }
}

fn spawn(
    program: &Path,
    options: &Options,
    profile: Option<&KeptProfile>,
    scratch: &Scratch,
    extra_flags: &[String],
) -> io::Result<(Process, Arc<Connection>)> {
    let (folder, key) = match profile {
        Some(profile) => (profile.folder.clone(), profile.key),
        None => (scratch.profile(), CookieKey::BuiltIn),
    };
    let written = match options.for_person {
        true => preferences::write_for_person(&folder),
        false => preferences::write(&folder),
    };
    if let Err(error) = written {
        tracing::warn!(
            "The preferences in {} could not be changed, so the browser may make requests of its own: {error}.",
            folder.display()
        );
    }
    let mut command = process::command_for(program);
    command
        .args(flags::flags(options, &folder, key))
        .args(extra_flags);
    env::limit(&mut command, options);
    command.envs(profile.map(|it| it.variables.clone()).unwrap_or_default());
    // Chromium puts a socket in its temporary folder, and a socket's path is at most 108 bytes.
    #[cfg(unix)]
    command.env(
        "TMPDIR",
        if scratch.path().as_os_str().len() < 60 {
            scratch.path()
        } else {
            Path::new("/tmp")
        },
    );
    Process::spawn(command)
}

fn fallback(program: &Path, failures: &[Failure], options: &Options) -> Option<Fallback> {
    if failures.is_empty() {
        return None;
    }
    let summaries: Vec<_> = failures.iter().map(Failure::summary).collect();
    let notice = format!(
        "The browser is {}, because {}. `tabwarden doctor` names the fix.",
        program.display(),
        summaries.join("; ")
    );
    tracing::warn!("{notice}");
    let details = explain(failures, options);
    Some(Fallback { notice, details })
}

fn explain(failures: &[Failure], options: &Options) -> String {
    let platform = Platform::current();
    let each = failures.iter().map(|it| it.explain(options, platform));
    each.collect::<Vec<_>>().join("\n")
}
