//! Bearer keys, and how they are stored.

use std::path::PathBuf;

use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row, Transaction};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct KeyId(pub(crate) i64);

#[derive(Debug, Clone, Default)]
pub struct NewKey {
    pub name: String,
    /// `None` is no limit.
    pub credits: Option<u32>,
    pub policy: Option<PathBuf>,
    pub workspace: Option<PathBuf>,
    pub output: Option<PathBuf>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Key {
    #[serde(skip)]
    pub id: KeyId,
    pub name: String,
    /// The name, with `~2` and so on where an earlier key had it. Sessions, logins and files
    /// belong to this, so that a new key inherits nothing from a revoked one.
    pub identity: String,
    pub created: String,
    pub revoked: Option<String>,
    pub policy: Option<PathBuf>,
    pub workspace: Option<PathBuf>,
    pub output: Option<PathBuf>,
    /// `None` is no limit.
    pub balance: Option<i64>,
}

impl Key {
    pub(crate) fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let path = |column| {
            row.get(column)
                .map(|text: Option<String>| text.map(PathBuf::from))
        };
        let name: String = row.get("name")?;
        Ok(Self {
            id: KeyId(row.get("id")?),
            identity: match row.get::<_, i64>("generation")? {
                1 => name.clone(),
                generation => format!("{name}~{generation}"),
            },
            name,
            created: row.get("created")?,
            revoked: row.get("revoked")?,
            policy: path("policy")?,
            workspace: path("workspace")?,
            output: path("output")?,
            balance: row.get("balance")?,
        })
    }
}

pub(crate) fn active(transaction: &Transaction, name: &str) -> rusqlite::Result<Option<Key>> {
    transaction
        .query_row(
            "SELECT * FROM keys WHERE name = ?1 AND revoked IS NULL",
            [name],
            Key::from_row,
        )
        .optional()
}

/// A name becomes a folder's name, so it holds nothing that a path would act on.
pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    let fits = name.len() <= 64
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "._-@".contains(letter));
    if fits {
        Ok(())
    } else {
        Err(Error::BadName(name.into()))
    }
}

/// A token is 256 random bits, so a salt or a slow hash would add nothing.
pub(crate) fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

pub(crate) fn now() -> String {
    format!("{:.0}", Timestamp::now())
}

pub(crate) fn text(path: &Option<PathBuf>) -> Result<Option<&str>, Error> {
    path.as_ref()
        .map(|path| path.to_str().ok_or_else(|| Error::BadPath(path.clone())))
        .transpose()
}
