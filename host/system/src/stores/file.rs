//! A store's SQLite file: making it, opening it, and its format version.
//!
//! It is open for one operation only, so other servers share it, and it can be deleted at any time.

use std::io;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use super::error::FileProblem;
use crate::private;

pub(super) const VERSION: i64 = 1;
/// "TBWS", which tells a store from any other database.
const APPLICATION_ID: i64 = 0x5442_5753;
const PAGE_BYTES: i64 = 4096;
/// A full store stays below this even if each of its entries wastes a page.
const MAX_FILE_BYTES: i64 = 64 << 20;
/// A millisecond apart. SQLite's own waits grow, and then lose to a writer in a loop.
const MAX_LOCK_TRIES: i32 = 10_000;

/// None if there is no file.
pub(super) fn open(path: &Path) -> Result<Option<Connection>, FileProblem> {
    path.try_exists()?.then(|| open_existing(path)).transpose()
}

pub(super) fn open_or_create(path: &Path) -> Result<Connection, FileProblem> {
    if !path.try_exists()? {
        create(path)?;
    }
    open_existing(path)
}

/// Starts a transaction on a file whose format is known.
pub(super) fn begin(
    connection: &mut Connection,
    writes: bool,
) -> Result<Transaction<'_>, FileProblem> {
    // Taking the write lock first keeps another process from changing what a change reads.
    let transaction = connection.transaction_with_behavior(match writes {
        true => TransactionBehavior::Immediate,
        false => TransactionBehavior::Deferred,
    })?;
    check_format(&transaction)?;
    Ok(transaction)
}

fn open_existing(path: &Path) -> Result<Connection, FileProblem> {
    let connection = connect(path)?;
    // First, since the settings parse the schema, and a newer one might pass for damaged.
    check_format(&connection)?;
    configure(&connection)?;
    Ok(connection)
}

fn check_format(connection: &Connection) -> Result<(), FileProblem> {
    let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    match (number("application_id")?, number("user_version")?) {
        (APPLICATION_ID, VERSION) => Ok(()),
        (APPLICATION_ID, found) if found > VERSION => Err(FileProblem::Newer(found)),
        _ => Err(FileProblem::Damaged),
    }
}

fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut connection = Connection::open_with_flags(path, flags)?;
    connection.busy_handler(Some(|tries| {
        std::thread::sleep(Duration::from_millis(1));
        tries < MAX_LOCK_TRIES
    }))?;
    Ok(connection)
}

/// None of these settings is written to the file.
fn configure(connection: &Connection) -> rusqlite::Result<()> {
    // A commit is the journal's deletion, and only EXTRA syncs that.
    connection.pragma_update(None, "synchronous", "EXTRA")?;
    // On macOS a plain sync leaves the data in the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;
    connection.pragma_update(None, "secure_delete", true)?;
    connection.pragma_update(None, "max_page_count", MAX_FILE_BYTES / PAGE_BYTES)
}

/// The file appears whole or not at all, so an empty one is damaged and is never taken for new.
fn create(path: &Path) -> Result<(), FileProblem> {
    let folder = path.parent().unwrap_or(Path::new("."));
    private::create_dir(folder)?;
    // Only its owner can open it, and SQLite gives the journal the same mode.
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    let mut connection = connect(&draft)?;
    configure(&connection)?;
    connection.pragma_update(None, "page_size", PAGE_BYTES)?;
    connection.pragma_update(None, "auto_vacuum", "FULL")?;
    let transaction = connection.transaction()?;
    transaction.execute_batch(include_str!("schema.sql"))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()?;
    drop(connection);
    match draft.persist_noclobber(path) {
        Err(lost) if lost.error.kind() != io::ErrorKind::AlreadyExists => Err(lost.error.into()),
        _ => Ok(()),
    }
}
