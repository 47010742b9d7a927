//! What all the calls of one host share.

use std::path::PathBuf;
use std::sync::Arc;

use tokio_util::task::TaskTracker;

use crate::plugins::Registry;
use crate::sessions::Sessions;

pub(crate) struct Services {
    pub registry: Arc<Registry>,
    pub sessions: Arc<Sessions>,
    pub calls: TaskTracker,
    pub cache_dir: Option<PathBuf>,
    pub max_chars: usize,
}
