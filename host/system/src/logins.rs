//! Saved logins: a private folder for each key, which only the host reads.
//!
//! A file is Playwright's `storageState` with a `version` beside its fields.

mod format;

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tabwarden_text::{self as text, MAX_DATA_MIB, read_file};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use self::format::VERSION;
pub use self::format::parse_login;
use crate::error::{SystemError, blocking};
use crate::private;

const MAX_NAME_CHARS: usize = 60;
const MAX_LOGINS: usize = 500;

#[derive(Debug, thiserror::Error)]
pub enum LoginError {
    #[error(
        "A login's name is 1 to {MAX_NAME_CHARS} letters, digits, spaces and - _ . @, and starts with a letter or a digit."
    )]
    Name,
    #[error("No login is saved as {name:?}. {hint}")]
    Missing { name: String, hint: String },
    #[error(
        "{MAX_LOGINS} logins are saved already, which is the limit. Delete one of them, or save over it."
    )]
    Full,
    #[error(
        "The login was saved in format {0}, and this Tabwarden reads up to format {VERSION}. Upgrade Tabwarden, or log in and save it again."
    )]
    Newer(u64),
    #[error("The saved login is damaged: {0}. Log in and save it again.")]
    Damaged(String),
    #[error("The store of logins cannot be used: {0}.")]
    Io(#[from] io::Error),
}

impl From<LoginError> for SystemError {
    fn from(error: LoginError) -> Self {
        Self::Invalid(error.to_string())
    }
}

/// One entry of [`Logins::list`].
pub struct ListedLogin<S> {
    pub name: String,
    pub saved: Option<SystemTime>,
    /// Or why the login cannot be read.
    pub summary: Result<S, LoginError>,
}

/// The logins of one key.
#[derive(Clone)]
pub struct Logins {
    folder: PathBuf,
}

impl Logins {
    pub fn of(store: &Path, key: Option<&str>) -> Self {
        Self {
            folder: store.join(private::owner_name(key)),
        }
    }

    pub async fn save<T: Serialize + Send + 'static>(
        &self,
        name: &str,
        state: T,
    ) -> Result<T, SystemError> {
        let (logins, name) = (self.clone(), name.to_owned());
        Ok(blocking(move || logins.write(&name, &state).map(|_| state)).await??)
    }

    pub async fn load<T: DeserializeOwned + Send + 'static>(
        &self,
        name: &str,
    ) -> Result<T, SystemError> {
        let (logins, name) = (self.clone(), name.to_owned());
        Ok(blocking(move || logins.read(&name)).await??)
    }

    /// Every login, each as `summarize` describes it.
    pub async fn list<T: DeserializeOwned + 'static, S: Send + 'static>(
        &self,
        summarize: fn(T) -> S,
    ) -> Result<Vec<ListedLogin<S>>, SystemError> {
        let logins = self.clone();
        let listing = move || -> Result<_, LoginError> {
            let describe = |name: String| ListedLogin {
                saved: logins.saved_at(&name),
                summary: logins.read(&name).map(summarize),
                name,
            };
            Ok(logins.names()?.into_iter().map(describe).collect())
        };
        Ok(blocking(listing).await??)
    }

    pub async fn delete(&self, name: &str) -> Result<(), SystemError> {
        let (logins, name) = (self.clone(), name.to_owned());
        let deleting = move || logins.or_missing(&name, fs::remove_file(logins.path(&name)?));
        Ok(blocking(deleting).await??)
    }

    /// Fails if no login can be saved under a name. Returns whether one has that name now.
    pub fn prepare(&self, name: &str) -> Result<bool, LoginError> {
        let exists = self.path(name)?.exists();
        if !exists && self.names()?.len() >= MAX_LOGINS {
            return Err(LoginError::Full);
        }
        private::create_dir(&self.folder)?;
        Ok(exists)
    }

    /// Like [`save`](Self::save), but it blocks. Returns whether it replaced a login.
    pub fn write<T: Serialize>(&self, name: &str, state: &T) -> Result<bool, LoginError> {
        #[derive(Serialize)]
        struct Stored<'a, T> {
            version: u64,
            #[serde(flatten)]
            state: &'a T,
        }
        let replaces = self.prepare(name)?;
        let json = serde_json::to_vec_pretty(&Stored {
            version: VERSION,
            state,
        })
        .map_err(io::Error::from)?;
        private::write(&self.path(name)?, &json)?;
        Ok(replaces)
    }

    /// Like [`load`](Self::load), but it blocks.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<T, LoginError> {
        parse_login(&self.or_missing(name, read_file(self.path(name)?, MAX_DATA_MIB))?)
    }

    /// The file of a login, which need not exist.
    pub fn path(&self, name: &str) -> Result<PathBuf, LoginError> {
        let is_valid = name.starts_with(char::is_alphanumeric)
            && name.chars().count() <= MAX_NAME_CHARS
            && name.chars().all(|c| is_of_a_word(c) || " -_.@".contains(c));
        is_valid.then_some(()).ok_or(LoginError::Name)?;
        let file = |name: &str| self.folder.join(format!("{name}.json"));
        // Keyboards differ on whether an accent is a character of its own.
        let as_typed = Some(file(name)).filter(|file| file.exists());
        Ok(as_typed.unwrap_or_else(|| file(&String::from_iter(name.nfc()))))
    }

    fn or_missing<T>(&self, name: &str, outcome: io::Result<T>) -> Result<T, LoginError> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let hint = match self.names()?.join(", ") {
                    names if names.is_empty() => "None is saved yet: log in, then save one.".into(),
                    names => format!("The saved ones are: {}.", text::line(&names, 300)),
                };
                Err(LoginError::Missing {
                    name: name.into(),
                    hint,
                })
            }
            other => Ok(other?),
        }
    }

    fn saved_at(&self, name: &str) -> Option<SystemTime> {
        self.path(name).ok()?.metadata().ok()?.modified().ok()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            other => other?,
        };
        let mut names = Vec::new();
        for entry in entries {
            let file = entry?.file_name();
            let name = file.to_str().and_then(|file| file.strip_suffix(".json"));
            names.extend(name.map(String::from));
        }
        names.sort();
        Ok(names)
    }
}

/// Many scripts need marks and joiners to spell a word.
fn is_of_a_word(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\u{200c}' | '\u{200d}')
}

/// A valid name that is as near to a text as the rules for names allow.
pub fn login_name(text: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || c == '.';
    let words: Vec<_> = (text.split(|c| !is_kept(c)).filter(|it| !it.is_empty())).collect();
    let name = words.join("-");
    let name = name.trim_start_matches(['.', '-']);
    name.chars().take(MAX_NAME_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    const PLAYWRIGHTS: &[u8] =
        br#"{"cookies": [], "origins": [{"origin": "http://localhost", "localStorage": []}]}"#;

    #[test]
    fn a_login_belongs_to_the_key_that_saved_it() {
        let store = tempfile::tempdir().unwrap();
        let of = |key| Logins::of(store.path(), key);
        of(Some("ci"))
            .write("admin", &parse_login::<Value>(PLAYWRIGHTS).unwrap())
            .unwrap();
        assert_eq!(
            of(Some("ci")).read::<Value>("admin").unwrap()["origins"][0]["origin"],
            "http://localhost"
        );
        for other in [None, Some("CI")] {
            assert!(matches!(
                of(other).read::<Value>("admin"),
                Err(LoginError::Missing { .. })
            ));
        }
        assert!(matches!(
            of(None).read::<Value>("../local/admin"),
            Err(LoginError::Name)
        ));
    }

    #[test]
    fn any_host_makes_a_valid_name() {
        let logins = Logins::of(Path::new("store"), None);
        for (host, name) in [
            ("my-app.example.com", "my-app.example.com"),
            ("localhost:3000", "localhost-3000"),
            ("[fd12::1]:81", "fd12-1-81"),
            ("_a.test", "a.test"),
            (&"a".repeat(70), &"a".repeat(60)),
        ] {
            assert_eq!(login_name(host), name);
            assert!(logins.path(name).is_ok());
        }
    }

    #[test]
    fn a_newer_format_is_refused() {
        assert!(matches!(
            parse_login::<Value>(br#"{"version": 3}"#),
            Err(LoginError::Newer(3))
        ));
    }
}
