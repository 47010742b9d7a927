//! Opening the file, and its format version.

use std::{
    fs, io,
    path::Path,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::Error;

const VERSION: i64 = 1;
/// "TBWD", which tells a ledger from another program's database.
const APPLICATION_ID: i64 = 0x5442_5744;
/// How long to wait for another process's transaction.
pub(crate) const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// How long another process has to write the ledger that it has just created.
const CREATION_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_PAUSE: Duration = Duration::from_millis(5);

pub(crate) fn transact<T>(
    connection: &mut Connection,
    change: impl FnOnce(&Transaction) -> Result<T, Error>,
) -> Result<T, Error> {
    // Taking the write lock first keeps another process from changing what the change reads.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let result = change(&transaction)?;
    transaction.commit()?;
    Ok(result)
}

pub(crate) fn connect(path: &Path) -> Result<Connection, Error> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    // On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
    connection.pragma_update(None, "fullfsync", true)?;
    // Only a new file takes the write lock, which another process may hold for long.
    if has_no_tables(&connection)? {
        transact(&mut connection, create_tables)?;
    }
    check_format(&connection, path)?;
    // SQLite does not wait for this lock by itself, and two first runs can both want it.
    let start = Instant::now();
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy)
            || start.elapsed() > BUSY_TIMEOUT
        {
            return Err(error.into());
        }
        std::thread::sleep(RETRY_PAUSE);
    }
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    Ok(connection)
}

fn has_no_tables(connection: &Connection) -> Result<bool, Error> {
    Ok(!connection
        .prepare("SELECT 1 FROM sqlite_schema")?
        .exists([])?)
}

fn create_tables(transaction: &Transaction) -> Result<(), Error> {
    if has_no_tables(transaction)? {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    Ok(())
}

pub(crate) fn rewrite_header(transaction: &Transaction) -> Result<(), Error> {
    Ok(transaction.pragma_update(None, "application_id", APPLICATION_ID)?)
}

/// Whether the file has no bytes, and no other process is about to give it some.
pub(crate) fn stays_empty(path: &Path) -> bool {
    let start = Instant::now();
    while fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0) {
        if start.elapsed() > CREATION_TIMEOUT {
            return true;
        }
        std::thread::sleep(RETRY_PAUSE);
    }
    false
}

fn check_format(connection: &Connection, path: &Path) -> Result<(), Error> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i64>(0));
    if number("PRAGMA application_id")? != APPLICATION_ID {
        return Err(Error::Foreign(path.into()));
    }
    match number("PRAGMA user_version")? {
        found if found > VERSION => Err(Error::Newer {
            path: path.into(),
            found,
            known: VERSION,
        }),
        _ => Ok(()),
    }
}

/// Creates a missing file for its owner alone. SQLite gives its side files the same mode.
pub(crate) fn create_private(path: &Path) -> io::Result<()> {
    let mut folder = fs::DirBuilder::new();
    let mut file = fs::OpenOptions::new();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    if let Some(parent) = path.parent() {
        folder.recursive(true).create(parent)?;
    }
    // An existing file is not opened here: closing it would drop this process's SQLite locks.
    match file.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_connection_asks_for_full_syncs() {
        let folder = tempfile::tempdir().unwrap();
        let connection = super::connect(&folder.path().join("ledger")).unwrap();
        let is_on = connection.pragma_query_value(None, "fullfsync", |row| row.get::<_, bool>(0));
        assert!(is_on.unwrap());
    }
}
