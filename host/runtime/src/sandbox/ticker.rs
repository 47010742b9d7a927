//! Advances the engine's epoch while any guest runs, and sleeps while none does.
//!
//! It has its own thread, because looping guests could hold every async one.

use std::sync::Once;
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use wasmtime::Engine;

/// The longest that a guest keeps a thread from other sessions.
const TICK: Duration = Duration::from_millis(5);

static RUNNING: Mutex<usize> = Mutex::new(0);
static WAKE: Condvar = Condvar::new();

/// Keeps the epoch advancing for as long as it lives.
pub(super) struct Ticking(());

impl Ticking {
    pub fn start(engine: &Engine) -> Self {
        static THREAD: Once = Once::new();
        THREAD.call_once(|| {
            let engine = engine.clone();
            thread::spawn(move || tick(&engine));
        });
        *RUNNING.lock() += 1;
        WAKE.notify_one();
        Self(())
    }
}

impl Drop for Ticking {
    fn drop(&mut self) {
        *RUNNING.lock() -= 1;
    }
}

fn tick(engine: &Engine) {
    loop {
        WAKE.wait_while(&mut RUNNING.lock(), |running| *running == 0);
        thread::sleep(TICK);
        engine.increment_epoch();
    }
}
