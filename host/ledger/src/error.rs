use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot open the ledger {}: {reason}. Check its permissions, or name another file with --ledger.", path.display())]
    Open { path: PathBuf, reason: String },
    #[error("{} is not a Tabwarden ledger. Name another file with --ledger.", .0.display())]
    Foreign(PathBuf),
    #[error("The ledger {} is an empty file, so any keys that it had are lost. Restore it from a backup, add a key with `tabwarden keys add NAME`, or delete it to serve with no keys, which lets in anyone who can reach the port.", .0.display())]
    Empty(PathBuf),
    #[error("Another process has locked the ledger. Try again when it has ended its transaction.")]
    Locked,
    #[error("The ledger {} has format version {found}, and this Tabwarden reads up to {known}. Upgrade Tabwarden.", path.display())]
    Newer {
        path: PathBuf,
        found: i64,
        known: i64,
    },
    #[error(
        "{0:?} cannot name a key. Use up to 64 letters, digits and `. _ - @`, and start with a letter or a digit."
    )]
    BadName(String),
    #[error(
        "There is a key named {0} already. Choose another name, or first run `tabwarden keys revoke {0}`."
    )]
    NameTaken(String),
    #[error("There is no active key named {0}. `tabwarden keys list` shows the keys.")]
    NoSuchKey(String),
    #[error("The key {0} has no credit limit, so it needs no credits.")]
    Unlimited(String),
    #[error(
        "The key {0} has no credit left, so nothing ran. The server's operator can add some with `tabwarden keys credit {0} N`."
    )]
    NoCredit(String),
    #[error("The key {0} was revoked. Ask the server's operator for a new one.")]
    Revoked(String),
    #[error("The path {} is not valid Unicode. Choose another.", .0.display())]
    BadPath(PathBuf),
    #[error("The system returned no random bytes for a key: {0}")]
    Random(getrandom::Error),
    #[error(
        "The ledger cannot be read or written: {0}. Check the free space and the permissions of its folder."
    )]
    Storage(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DatabaseBusy) => Self::Locked,
            _ => Self::Storage(error),
        }
    }
}
