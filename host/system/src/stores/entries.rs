//! The queries on a store, and its limits. Each runs inside a transaction.

use rusqlite::{OptionalExtension, Transaction};
use sha2::{Digest, Sha256};

use super::error::{FileProblem, StoreError};

pub(super) const MAX_KEY_BYTES: usize = 1024;
pub(super) const MAX_VALUE_BYTES: usize = 1 << 20;
pub(super) const MAX_KEYS: usize = 10_000;
/// Of keys and values together.
pub(super) const MAX_STORE_BYTES: usize = 16 << 20;
const VALUE_HASH_BYTES: usize = 8;

pub(super) fn check_key(key: &str) -> Result<(), StoreError> {
    match key.len() {
        1..=MAX_KEY_BYTES => Ok(()),
        length => Err(StoreError::Key(length)),
    }
}

pub(super) fn check_value(value: &str) -> Result<(), StoreError> {
    match value.len() {
        ..=MAX_VALUE_BYTES => Ok(()),
        length => Err(StoreError::Value(length)),
    }
}

pub(super) fn get(store: &Transaction, key: &str) -> Result<Option<String>, StoreError> {
    let query = "SELECT value, value_hash FROM entries WHERE key_hash = ?1";
    let row = store.query_row(query, [hash(key)], |row| Ok((row.get(0)?, row.get(1)?)));
    let checked = |(value, expected)| intact(value, expected, VALUE_HASH_BYTES);
    Ok(row.optional()?.map(checked).transpose()?)
}

/// After an error the transaction must not be committed.
pub(super) fn set(store: &Transaction, key: &str, value: &str) -> Result<(), StoreError> {
    delete(store, key)?;
    let query = "SELECT count(*), coalesce(sum(length(key) + length(value)), 0) FROM entries";
    let (keys, bytes): (u32, u32) = store.query_row(query, [], |row| row.try_into())?;
    if keys as usize >= MAX_KEYS {
        return Err(StoreError::TooManyKeys);
    }
    let bytes = bytes as usize + key.len() + value.len();
    if bytes > MAX_STORE_BYTES {
        return Err(StoreError::TooLarge(bytes));
    }
    let value_hash = &hash(value)[..VALUE_HASH_BYTES];
    store.execute(
        "INSERT INTO entries (key_hash, value_hash, key, value) VALUES (?1, ?2, ?3, ?4)",
        (hash(key), value_hash, key.as_bytes(), value.as_bytes()),
    )?;
    Ok(())
}

pub(super) fn delete(store: &Transaction, key: &str) -> Result<bool, StoreError> {
    Ok(store.execute("DELETE FROM entries WHERE key_hash = ?1", [hash(key)])? > 0)
}

pub(super) fn keys(store: &Transaction, prefix: &str) -> Result<Vec<String>, StoreError> {
    let mut query = store.prepare("SELECT key, key_hash FROM entries ORDER BY position")?;
    let mut keys = Vec::new();
    for row in query.query_map([], |row| row.try_into())? {
        let (key, expected) = row?;
        let key = intact(key, expected, Sha256::output_size())?;
        keys.extend(key.starts_with(prefix).then_some(key));
    }
    Ok(keys)
}

pub(super) fn private_origins(store: &Transaction) -> Result<Vec<String>, FileProblem> {
    let mut query = store.prepare("SELECT origin FROM private_origins")?;
    let origins = query.query_map([], |row| row.get(0))?;
    Ok(origins.collect::<Result<_, _>>()?)
}

pub(super) fn add_private_origin(store: &Transaction, origin: &str) -> Result<(), StoreError> {
    store.execute("INSERT INTO private_origins VALUES (?1)", [origin])?;
    Ok(())
}

fn hash(text: &str) -> Vec<u8> {
    Sha256::digest(text).to_vec()
}

/// The text, if the first `length` bytes of its hash are as expected.
fn intact(bytes: Vec<u8>, expected: Vec<u8>, length: usize) -> Result<String, FileProblem> {
    let text = String::from_utf8(bytes).ok();
    (text.filter(|text| hash(text)[..length] == expected[..])).ok_or(FileProblem::Damaged)
}
