//! One store, and the transaction around each of its operations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::Transaction;

use super::error::{FileProblem, StoreError};
use super::{entries, file};

/// The store of one plugin for one key.
pub struct PluginStore {
    pub(super) path: PathBuf,
    /// Its path from the folder of all stores.
    pub(super) name: String,
    /// Held during an operation, so that this process's operations wait in line without a thread each.
    pub(super) turn: Arc<tokio::sync::Mutex<()>>,
}

/// What an operation found, whether or not it succeeded.
pub struct StoreReply<T> {
    pub result: Result<T, StoreError>,
    /// The private sites whose content the store may have held. Even an error can tell of that.
    pub private: Vec<String>,
    /// Those that this operation added.
    pub added: Vec<String>,
}

#[derive(PartialEq)]
enum Mode {
    Read,
    /// With the private sites that the client has been shown.
    Delete(Vec<String>),
    Set(Vec<String>),
}

impl PluginStore {
    /// The file's path from the folder of all stores, which tells nothing of the host.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub async fn get(&self, key: String) -> StoreReply<Option<String>> {
        let checked = entries::check_key(&key);
        let getting = move |store: &Transaction| entries::get(store, &key);
        self.run(checked, Mode::Read, getting).await
    }

    /// `shown` are the private sites that the client has been shown. They are written with the change.
    pub async fn set(&self, key: String, value: String, shown: Vec<String>) -> StoreReply<()> {
        let checked = entries::check_key(&key).and(entries::check_value(&value));
        let setting = move |store: &Transaction| entries::set(store, &key, &value);
        self.run(checked, Mode::Set(shown), setting).await
    }

    /// Which keys are gone can spell a text too, so this takes `shown` as [`set`](Self::set) does.
    pub async fn delete(&self, key: String, shown: Vec<String>) -> StoreReply<bool> {
        let checked = entries::check_key(&key);
        let deleting = move |store: &Transaction| entries::delete(store, &key);
        self.run(checked, Mode::Delete(shown), deleting).await
    }

    pub async fn keys(&self, prefix: String) -> StoreReply<Vec<String>> {
        let listing = move |store: &Transaction| entries::keys(store, &prefix);
        self.run(Ok(()), Mode::Read, listing).await
    }

    async fn run<T: Default + Send + 'static>(
        &self,
        checked: Result<(), StoreError>,
        mode: Mode,
        work: impl FnOnce(&Transaction) -> Result<T, StoreError> + Send + 'static,
    ) -> StoreReply<T> {
        let failed = |error| StoreReply {
            result: Err(error),
            private: Vec::new(),
            added: Vec::new(),
        };
        if let Err(error) = checked {
            return failed(error);
        }
        let (turn, path) = (self.turn.clone().lock_owned().await, self.path.clone());
        let task = tokio::task::spawn_blocking(move || {
            // Here, so that a cancelled call's change cannot land after a later one.
            let _turn = turn;
            let mut private = Vec::new();
            match transact(&path, mode, &mut private, work) {
                Ok((value, added)) => StoreReply {
                    result: Ok(value),
                    private,
                    added,
                },
                Err(error) => StoreReply {
                    private,
                    ..failed(error)
                },
            }
        });
        let lost = |_| failed(FileProblem::Unusable("the work was lost".into()).into());
        task.await.unwrap_or_else(lost)
    }
}

/// Fills in `private`, and returns the work's value and the origins that were added.
fn transact<T: Default>(
    path: &Path,
    mode: Mode,
    private: &mut Vec<String>,
    work: impl FnOnce(&Transaction) -> Result<T, StoreError>,
) -> Result<(T, Vec<String>), StoreError> {
    let connection = match mode {
        Mode::Set(_) => Some(file::open_or_create(path)?),
        Mode::Read | Mode::Delete(_) => file::open(path)?,
    };
    let Some(mut connection) = connection else {
        return Ok(Default::default());
    };
    let store = file::begin(&mut connection, mode != Mode::Read)?;
    *private = entries::private_origins(&store)?;
    let value = work(&store)?;
    let mut added = Vec::new();
    if let Mode::Set(shown) | Mode::Delete(shown) = mode
        && store.total_changes() > 0
    {
        added = shown;
        added.retain(|origin| !private.contains(origin));
        (added.iter()).try_for_each(|origin| entries::add_private_origin(&store, origin))?;
    }
    store.commit()?;
    Ok((value, added))
}
