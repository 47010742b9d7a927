//! Runs one export in a fresh instance.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tabwarden_system::Clock;
use wasmtime::{Store, UpdateDeadline};

use super::guest::{Guest, MAX_TRANSFER_BYTES};
use super::ticker::Ticking;
use super::{
    Block, CallHost, Described, DescribedHook, Fault, HookAction, HookLoad, HookVerdict, HookWrite,
    Linked,
};
use crate::ComponentError;

const DESCRIBE_TIMEOUT: Duration = Duration::from_secs(5);
const DESCRIBE_MEMORY_BYTES: usize = 256 << 20;
const MAX_HANDLES: usize = 10_000;

/// What a hook is told.
pub(crate) enum HookInput {
    Load(HookLoad),
    Action(HookAction),
    Write(HookWrite),
}

/// Runs a tool. The caller sets the deadline by dropping the future, which
/// ends a loop and a stuck import alike.
pub(crate) async fn call(
    linked: &Linked,
    host: Arc<dyn CallHost>,
    memory_limit: usize,
    arguments: &str,
) -> Result<Result<Vec<Block>, String>, Fault> {
    let _ticking = Ticking::start(linked.tools.engine());
    let mut store = store(linked, Guest::new(Some(host.clone()), memory_limit));
    let answer = async {
        let plugin = linked.tools.instantiate_async(&mut store).await?;
        plugin
            .tabwarden_plugin_tools()
            .call_call(&mut store, host.tool_name(), arguments)
            .await
    };
    let answer = answer.await;
    conclude(&store, &*host, answer)
}

/// Like [`call`], for a hook. The line of an `after-load` hook comes back as a note.
pub(crate) async fn call_hook(
    linked: &Linked,
    host: Arc<dyn CallHost>,
    memory_limit: usize,
    input: &HookInput,
) -> Result<Result<HookVerdict, String>, Fault> {
    let hooked = linked.hooks.as_ref();
    let hooked = hooked.ok_or_else(|| Fault::Crash("it exports no hooks".into()))?;
    let _ticking = Ticking::start(linked.tools.engine());
    let mut store = store(linked, Guest::new(Some(host.clone()), memory_limit));
    let answer = async {
        let plugin = hooked.instantiate_async(&mut store).await?;
        let (hooks, name) = (plugin.tabwarden_plugin_hooks(), host.tool_name());
        match input {
            HookInput::Load(load) => {
                let line = hooks.call_after_load(&mut store, name, load).await?;
                Ok(line.map(|line| line.map_or(HookVerdict::Proceed, HookVerdict::Note)))
            }
            HookInput::Action(action) => hooks.call_before_action(&mut store, name, action).await,
            HookInput::Write(write) => hooks.call_before_write(&mut store, name, write).await,
        }
    };
    let answer = answer.await;
    conclude(&store, &*host, answer)
}

/// Logs what the guest has printed, and names the fault if it has no answer.
fn conclude<T>(
    store: &Store<Guest>,
    host: &dyn CallHost,
    answer: wasmtime::Result<T>,
) -> Result<T, Fault> {
    let printed = store.data().printed();
    for line in host.access().mask(&printed).lines().take(200) {
        tracing::info!("{}: {}", host.plugin_name(), crate::text::line(line, 2_000));
    }
    answer.map_err(|error| Fault::of(&error, &printed))
}

/// Asks a component for its tools and hooks, with no rights. It blocks.
pub(crate) fn describe(
    linked: &Linked,
) -> Result<(Vec<Described>, Vec<DescribedHook>), ComponentError> {
    let describe = async {
        let _ticking = Ticking::start(linked.tools.engine());
        let mut store = store(linked, Guest::new(None, DESCRIBE_MEMORY_BYTES));
        let answer = async {
            let plugin = linked.tools.instantiate_async(&mut store).await?;
            let tools = plugin.tabwarden_plugin_tools();
            wasmtime::Result::Ok((
                tools.call_describe(&mut store).await?,
                describe_hooks(linked).await?,
            ))
        };
        let answer = answer.await;
        answer.map_err(|error| Fault::of(&error, &store.data().printed()))
    };
    let bounded = async {
        let clock = Clock::start(DESCRIBE_TIMEOUT);
        tokio::select! {
            answer = describe => answer,
            () = clock.expired() => Err(Fault::Deadline(DESCRIBE_TIMEOUT)),
        }
    };
    // A thread of its own lets the caller be inside another runtime, or in none.
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let runtime = runtime.map_err(|error| ComponentError::Engine(error.to_string()))?;
        runtime
            .block_on(bounded)
            .map_err(|fault| ComponentError::Describe(fault.to_string()))
    };
    thread::scope(|scope| scope.spawn(run).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

async fn describe_hooks(linked: &Linked) -> wasmtime::Result<Vec<DescribedHook>> {
    let Some(hooked) = &linked.hooks else {
        return Ok(Vec::new());
    };
    let mut store = store(linked, Guest::new(None, DESCRIBE_MEMORY_BYTES));
    let plugin = hooked.instantiate_async(&mut store).await?;
    plugin
        .tabwarden_plugin_hooks()
        .call_describe(&mut store)
        .await
}

fn store(linked: &Linked, guest: Guest) -> Store<Guest> {
    let mut store = Store::new(linked.tools.engine(), guest);
    store.limiter(|guest| guest);
    store.set_hostcall_fuel(MAX_TRANSFER_BYTES);
    store.set_max_component_handles(MAX_HANDLES);
    store.set_epoch_deadline(1);
    // tokio's own yield also lets timers and I/O run, which a bare wake would starve.
    store.epoch_deadline_callback(|_| {
        Ok(UpdateDeadline::YieldCustom(
            1,
            Box::pin(tokio::task::yield_now()),
        ))
    });
    store
}
