//! Charges and refunds. A balance and its counts always change in one transaction.

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use rusqlite::params;
use serde::Serialize;

use crate::{Error, Key, KeyId, Ledger};

/// The receipt for one call. A refund uses it up, so no call is refunded twice.
#[derive(Debug)]
pub struct Charge {
    key: KeyId,
    day: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Usage {
    #[serde(flatten)]
    pub key: Key,
    /// The calls that were accepted, refunded ones included.
    pub calls: i64,
    pub refunds: i64,
}

impl Ledger {
    /// Takes one credit for a call that is about to run.
    pub fn charge(&self, key: KeyId) -> Result<Charge, Error> {
        let day = TimeZone::UTC
            .to_datetime(Timestamp::now())
            .date()
            .to_string();
        self.write(|transaction| {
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

    /// Gives back the credit of a call in which nothing ran.
    pub fn refund(&self, Charge { key, day }: Charge) -> Result<(), Error> {
        self.write(|transaction| {
            transaction
                .prepare_cached("UPDATE keys SET balance = balance + 1 WHERE id = ?1")?
                .execute([key.0])?;
            transaction
                .prepare_cached(
                    "UPDATE usage SET refunds = refunds + 1 WHERE key = ?1 AND day = ?2",
                )?
                .execute(params![key.0, day])?;
            Ok(())
        })
    }

    /// Each key's counts from a UTC date on, or in all, with its balance as of the same moment.
    pub fn usage(&self, since: Option<Date>) -> Result<Vec<Usage>, Error> {
        let since = since.map(|day| day.to_string()).unwrap_or_default();
        let connection = self.connection.lock();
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
}
