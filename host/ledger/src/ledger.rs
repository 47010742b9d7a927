//! The ledger's operations. A balance and its counts always change in one transaction.

use std::{path::Path, time::Duration};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, params};

use crate::{
    Charge, Error, Key, KeyId, NewKey, Usage,
    keys::{active, check_name, hash, now, text},
    store::{BUSY_TIMEOUT, connect, create_private, rewrite_header, stays_empty, transact},
};

/// The keys and their usage, in one SQLite file.
#[derive(Debug)]
pub struct Ledger {
    /// Guards the connection that reads. Another process's transaction does not hold it up.
    reader: Mutex<Connection>,
    /// Guards the connection that writes, which runs one transaction at a time.
    writer: Mutex<Connection>,
}

impl Ledger {
    /// Opens the ledger, and creates it if it is missing. An empty file is an error, since taking
    /// it for a new ledger would open a server that had keys to everyone.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if stays_empty(path) {
            return Err(Error::Empty(path.into()));
        }
        Self::open_even_if_empty(path)
    }

    pub fn open_even_if_empty(path: &Path) -> Result<Self, Error> {
        let cannot_open = |reason: String| Error::Open {
            path: path.into(),
            reason,
        };
        create_private(path).map_err(|error| cannot_open(error.to_string()))?;
        let open = || match connect(path) {
            Err(Error::Storage(error)) => Err(match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => Error::Foreign(path.into()),
                _ => cannot_open(error.to_string()),
            }),
            other => other.map(Mutex::new),
        };
        Ok(Self {
            writer: open()?,
            reader: open()?,
        })
    }

    /// Adds a key and returns its token, which is not stored.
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
        let connection = self.reader.lock();
        let mut query = connection.prepare_cached("SELECT * FROM keys ORDER BY id")?;
        Ok(query
            .query_map([], Key::from_row)?
            .collect::<Result<_, _>>()?)
    }

    /// Whether a key was ever added. Revoking the last one must not open a server to everyone.
    pub fn has_keys(&self) -> Result<bool, Error> {
        let connection = self.reader.lock();
        Ok(connection
            .prepare_cached("SELECT 1 FROM keys")?
            .exists([])?)
    }

    /// The key that this token belongs to, which may be a revoked one.
    pub fn find(&self, token: &str) -> Result<Option<Key>, Error> {
        let connection = self.reader.lock();
        let mut query = connection.prepare_cached("SELECT * FROM keys WHERE hash = ?1")?;
        Ok(query.query_row([hash(token)], Key::from_row).optional()?)
    }

    /// Takes one credit for a call that is about to run. `wait` is for another process's lock.
    pub fn charge(&self, key: KeyId, wait: Duration) -> Result<Charge, Error> {
        let day = TimeZone::UTC
            .to_datetime(Timestamp::now())
            .date()
            .to_string();
        self.write(wait, |transaction| {
            let holder = transaction
                .prepare_cached("SELECT * FROM keys WHERE id = ?1")?
                .query_row([key.0], Key::from_row)?;
            if holder.revoked.is_some() {
                return Err(Error::Revoked(holder.name));
            }
            if holder.balance == Some(0) {
                return Err(Error::NoCredit(holder.name));
            }
            transaction
                .prepare_cached("UPDATE keys SET balance = balance - 1 WHERE id = ?1")?
                .execute([key.0])?;
            transaction
                .prepare_cached(
                    "INSERT INTO usage VALUES (?1, ?2, 1, 0) ON CONFLICT DO UPDATE SET calls = calls + 1",
                )?
                .execute(params![key.0, day])?;
            Ok(Charge { key, day })
        })
    }

    /// Refunds the credits of calls in which nothing ran, and empties the list if that worked.
    pub fn refund(&self, charges: &mut Vec<Charge>, wait: Duration) -> Result<(), Error> {
        self.write(wait, |transaction| {
            for Charge { key, day } in charges.iter() {
                transaction
                    .prepare_cached("UPDATE keys SET balance = balance + 1 WHERE id = ?1")?
                    .execute([key.0])?;
                transaction
                    .prepare_cached(
                        "UPDATE usage SET refunds = refunds + 1 WHERE key = ?1 AND day = ?2",
                    )?
                    .execute(params![key.0, day])?;
            }
            Ok(())
        })?;
        charges.clear();
        Ok(())
    }

    /// Writes to the file without changing what it holds.
    pub fn check_writable(&self) -> Result<(), Error> {
        self.write(Duration::ZERO, rewrite_header)
    }

    /// Each key's counts from a UTC date on, or in all, with its balance as of the same moment.
    pub fn usage(&self, since: Option<Date>) -> Result<Vec<Usage>, Error> {
        let since = since.map(|day| day.to_string()).unwrap_or_default();
        let connection = self.reader.lock();
        let mut query = connection.prepare(
            "SELECT keys.*, coalesce(sum(calls), 0) AS calls, coalesce(sum(refunds), 0) AS refunds
             FROM keys LEFT JOIN usage ON key = id AND day >= ?1 GROUP BY id ORDER BY id",
        )?;
        let rows = query.query_map([since], |row| {
            Ok(Usage {
                key: Key::from_row(row)?,
                calls: row.get("calls")?,
                refunds: row.get("refunds")?,
            })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Makes a change that outlives the process. The system puts it on the disk in its own time.
    fn write<T>(
        &self,
        wait: Duration,
        change: impl FnOnce(&Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut connection = self.writer.lock();
        connection.busy_timeout(wait)?;
        transact(&mut connection, change)
    }

    /// Makes a change that outlives a power cut too, which is too slow to do for each call.
    fn write_to_disk<T>(
        &self,
        change: impl FnOnce(&Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut connection = self.writer.lock();
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        let result = transact(&mut connection, change);
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        result
    }
}
