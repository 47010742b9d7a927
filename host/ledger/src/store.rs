//! Opening the file, and its format version.

use std::{
    fs, io,
    path::Path,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use crate::Error;

const VERSION: i64 = 1;
/// "TBWD", which tells a ledger from another program's database.
const APPLICATION_ID: i64 = 0x5442_5744;
/// How long to wait for another process's transaction.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Ledger {
    pub(crate) connection: Mutex<Connection>,
}

impl Ledger {
    /// Opens the ledger, and creates it if it is missing.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let cannot_open = |reason: String| Error::Open {
            path: path.into(),
            reason,
        };
        create_private(path).map_err(|error| cannot_open(error.to_string()))?;
        match connect(path) {
            Ok(connection) => Ok(Self {
                connection: Mutex::new(connection),
            }),
            Err(Error::Storage(error)) => Err(match error.sqlite_error_code() {
                Some(ErrorCode::NotADatabase) => Error::Foreign(path.into()),
                _ => cannot_open(error.to_string()),
            }),
            Err(error) => Err(error),
        }
    }

    /// Makes a change that outlives the process. The system puts it on the disk in its own time.
    pub(crate) fn write<T>(
        &self,
        change: impl FnOnce(&Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        transact(&mut self.connection.lock(), change)
    }

    /// Makes a change that outlives a power cut too, which is too slow to do for each call.
    pub(crate) fn write_to_disk<T>(
        &self,
        change: impl FnOnce(&Transaction) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut connection = self.connection.lock();
        connection.pragma_update(None, "synchronous", "FULL")?;
        let result = transact(&mut connection, change);
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        result
    }
}

fn transact<T>(
    connection: &mut Connection,
    change: impl FnOnce(&Transaction) -> Result<T, Error>,
) -> Result<T, Error> {
    // Taking the write lock first keeps another process from changing what the change reads.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let result = change(&transaction)?;
    transaction.commit()?;
    Ok(result)
}

fn connect(path: &Path) -> Result<Connection, Error> {
    let mut connection = Connection::open(path)?;
    connection.busy_timeout(PATIENCE)?;
    transact(&mut connection, |transaction| {
        check_format(transaction, path)
    })?;
    // SQLite does not wait for this lock by itself, and two first runs can both want it.
    let start = Instant::now();
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || start.elapsed() > PATIENCE
        {
            return Err(error.into());
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    Ok(connection)
}

fn check_format(transaction: &Transaction, path: &Path) -> Result<(), Error> {
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i64>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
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
fn create_private(path: &Path) -> io::Result<()> {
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
