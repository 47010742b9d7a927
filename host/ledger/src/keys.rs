//! Bearer keys: making, finding and revoking them.

use std::path::PathBuf;

use jiff::Timestamp;
use rusqlite::{OptionalExtension, Row, Transaction, params};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::{Error, Ledger};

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

impl Ledger {
    /// Adds a key and returns its token, which cannot be had again.
    pub fn add(&self, key: &NewKey) -> Result<String, Error> {
        check_name(&key.name)?;
        let mut random = [0; 32];
        getrandom::fill(&mut random).map_err(Error::Random)?;
        let token = format!("twk_{}", hex::encode(random));
        self.write_to_disk(|transaction| {
            if let Some(holder) = active(transaction, &key.name)? {
                return Err(Error::NameTaken(holder.name));
            }
            transaction.execute(
                "INSERT INTO keys (name, generation, hash, created, policy, workspace, output, balance)
                 VALUES (?1, (SELECT count(*) + 1 FROM keys WHERE name = ?1), ?2, ?3, ?4, ?5, ?6, ?7)",
                params![
                    key.name,
                    hash(&token),
                    now(),
                    text(&key.policy)?,
                    text(&key.workspace)?,
                    text(&key.output)?,
                    key.credits,
                ],
            )?;
            Ok(token)
        })
    }

    pub fn revoke(&self, name: &str) -> Result<(), Error> {
        self.write_to_disk(|transaction| {
            let key = active(transaction, name)?.ok_or_else(|| Error::NoSuchKey(name.into()))?;
            transaction.execute(
                "UPDATE keys SET revoked = ?2 WHERE id = ?1",
                params![key.id.0, now()],
            )?;
            Ok(())
        })
    }

    /// Adds credits to a key that has a limit, and returns its new balance.
    pub fn credit(&self, name: &str, credits: u32) -> Result<i64, Error> {
        self.write_to_disk(|transaction| {
            let key = active(transaction, name)?.ok_or_else(|| Error::NoSuchKey(name.into()))?;
            let balance = key.balance.ok_or(Error::Unlimited(key.name))? + i64::from(credits);
            transaction.execute(
                "UPDATE keys SET balance = ?2 WHERE id = ?1",
                [key.id.0, balance],
            )?;
            Ok(balance)
        })
    }

    /// Every key, revoked ones too, oldest first.
    pub fn keys(&self) -> Result<Vec<Key>, Error> {
        let connection = self.connection.lock();
        let mut query = connection.prepare_cached("SELECT * FROM keys ORDER BY id")?;
        Ok(query
            .query_map([], Key::from_row)?
            .collect::<Result<_, _>>()?)
    }

    /// Whether a key was ever added. Revoking the last one must not open a server to everyone.
    pub fn has_keys(&self) -> Result<bool, Error> {
        let connection = self.connection.lock();
        Ok(connection
            .prepare_cached("SELECT 1 FROM keys")?
            .exists([])?)
    }

    /// The key that this token belongs to, which may be a revoked one.
    pub fn find(&self, token: &str) -> Result<Option<Key>, Error> {
        let connection = self.connection.lock();
        let mut query = connection.prepare_cached("SELECT * FROM keys WHERE hash = ?1")?;
        Ok(query.query_row([hash(token)], Key::from_row).optional()?)
    }
}

fn active(transaction: &Transaction, name: &str) -> rusqlite::Result<Option<Key>> {
    transaction
        .query_row(
            "SELECT * FROM keys WHERE name = ?1 AND revoked IS NULL",
            [name],
            Key::from_row,
        )
        .optional()
}

/// A name becomes a folder's name, so it holds nothing that a path would act on.
fn check_name(name: &str) -> Result<(), Error> {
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
fn hash(token: &str) -> Vec<u8> {
    Sha256::digest(token).to_vec()
}

fn now() -> String {
    format!("{:.0}", Timestamp::now())
}

fn text(path: &Option<PathBuf>) -> Result<Option<&str>, Error> {
    path.as_ref()
        .map(|path| path.to_str().ok_or_else(|| Error::BadPath(path.clone())))
        .transpose()
}
