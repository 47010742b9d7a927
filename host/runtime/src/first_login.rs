//! The login that sessions start with: `--login` or `--storage-state`.

use std::path::Path;
use std::sync::Arc;

use tabwarden_browser::StorageState;
use tabwarden_system::{LoginError, Logins, parse_login};
use tabwarden_text::{MAX_DATA_MIB, read_file};

use crate::{Config, StartError};

/// It is read once, at the start.
pub(crate) enum FirstLogin {
    None,
    Everyone(Arc<StorageState>),
    /// A saved login belongs to the local user, so no key gets it.
    LocalUser(Arc<StorageState>),
}

impl FirstLogin {
    pub fn read(config: &Config) -> Result<Self, StartError> {
        Ok(match (&config.login, &config.storage_state) {
            (Some(name), _) => Self::LocalUser(saved_login(config, name)?),
            (None, Some(_)) if config.browser.attach => {
                return Err(StartError::LoginClash {
                    flags: ["--attach", "--storage-state"],
                    why: "that login would be written over the browser's own",
                });
            }
            (None, Some(path)) => Self::Everyone(storage_state(path)?),
            (None, None) => Self::None,
        })
    }

    pub fn of(&self, key: Option<&str>) -> Option<Arc<StorageState>> {
        match (self, key) {
            (Self::Everyone(login), _) | (Self::LocalUser(login), None) => Some(login.clone()),
            _ => None,
        }
    }
}

fn saved_login(config: &Config, name: &str) -> Result<Arc<StorageState>, StartError> {
    const OVERWRITES: &str = "the saved login would be written over that browser's own";
    let browser = &config.browser;
    let clashes = [
        (
            config.storage_state.is_some(),
            "--storage-state",
            "each says which login sessions start with",
        ),
        (browser.attach, "--attach", OVERWRITES),
        (browser.cdp_endpoint.is_some(), "--cdp-endpoint", OVERWRITES),
        (browser.profile.is_some(), "--profile", OVERWRITES),
    ];
    if let Some((_, flag, why)) = clashes.into_iter().find(|(is_given, ..)| *is_given) {
        return Err(StartError::LoginClash {
            flags: ["--login", flag],
            why,
        });
    }
    let store = (config.logins_dir.as_ref())
        .ok_or_else(|| StartError::Login("There is no folder for saved logins.".into()))?;
    let login = Logins::of(store, None).read(name);
    (login.map(Arc::new)).map_err(|error| StartError::Login(error.to_string()))
}

fn storage_state(path: &Path) -> Result<Arc<StorageState>, StartError> {
    let problem = match read_file(path, MAX_DATA_MIB).map(|bytes| parse_login(&bytes)) {
        Ok(Ok(state)) => return Ok(Arc::new(state)),
        Ok(Err(LoginError::Damaged(problem))) => problem,
        Ok(Err(error)) => error.to_string().trim_end_matches('.').to_owned(),
        Err(error) => error.to_string(),
    };
    Err(StartError::StorageState {
        path: path.into(),
        problem,
    })
}
