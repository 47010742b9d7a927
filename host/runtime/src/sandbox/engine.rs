//! The process's one engine, and the way from bytes to a pre-linked component.

use std::path::Path;
use std::sync::OnceLock;

use tabwarden_capabilities::bindings::hooked::HookedPre;
use tabwarden_capabilities::bindings::{self, PluginPre, wit};
use wasmtime::component::{Component, HasSelf, Linker};
use wasmtime::{Config, Engine};

use super::Cache;
use super::guest::Guest;
use crate::{ComponentError, heap, text};

/// A component whose imports are resolved, so that a call only instantiates it.
pub(crate) struct Linked {
    pub(super) tools: PluginPre<Guest>,
    /// None if it does not export them.
    pub(super) hooks: Option<HookedPre<Guest>>,
}

const GUEST_STACK_BYTES: usize = 1 << 20;
/// Imports run on the guest's stack, in what the guest's share leaves over.
const WHOLE_STACK_BYTES: usize = 4 << 20;

/// Made on first need: listing and refusing tools never pay for it.
pub(super) fn engine() -> Result<&'static Engine, ComponentError> {
    static ENGINE: OnceLock<Result<Engine, ComponentError>> = OnceLock::new();
    let engine = ENGINE.get_or_init(|| {
        let mut config = Config::new();
        config
            .epoch_interruption(true)
            .max_wasm_stack(GUEST_STACK_BYTES)
            .async_stack_size(WHOLE_STACK_BYTES)
            // Errors name the kind of trap and no frames, so these would only take memory.
            .wasm_backtrace_max_frames(None)
            .generate_address_map(false);
        #[cfg(not(windows))]
        config.native_unwind_info(false);
        Engine::new(&config).map_err(|error| ComponentError::Engine(format!("{error:#}")))
    });
    engine.as_ref().map_err(Clone::clone)
}

/// Loads a component from the cache, or else asks for its `source` and compiles that. It blocks.
pub(crate) fn prepare<B: AsRef<[u8]>, E: From<ComponentError>>(
    digest: &str,
    cache_dir: Option<&Path>,
    source: impl FnOnce() -> Result<B, E>,
) -> Result<Linked, E> {
    let cache = cache_dir.and_then(Cache::open);
    if let Some(component) = cache.as_ref().and_then(|cache| cache.load(digest)) {
        return Ok(link(&component)?);
    }
    let mut component = compile(source()?.as_ref())?;
    if let Some(cache) = cache {
        cache.store(digest, &component);
        // A mapped file is resident only where it has run, and processes share it.
        component = cache.load(digest).unwrap_or(component);
    }
    heap::release();
    Ok(link(&component)?)
}

pub(crate) fn compile(bytes: &[u8]) -> Result<Component, ComponentError> {
    Component::from_binary(engine()?, bytes).map_err(|error| ComponentError::Damaged(cause(&error)))
}

pub(crate) fn link(component: &Component) -> Result<Linked, ComponentError> {
    let engine = component.engine();
    let link = || {
        let mut linker = Linker::new(engine);
        bindings::add_to_linker(&mut linker, |guest: &mut Guest| &mut guest.imports)?;
        wit::host::add_to_linker::<_, HasSelf<_>>(&mut linker, |guest| guest)?;
        if component
            .component_type()
            .imports(engine)
            .any(|(name, _)| name.starts_with("wasi:"))
        {
            wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
        }
        let linked = linker.instantiate_pre(component)?;
        let has_hooks = (component.component_type().exports(engine))
            .any(|(name, _)| name.starts_with("tabwarden:plugin/hooks@"));
        wasmtime::Result::Ok(Linked {
            hooks: has_hooks
                .then(|| HookedPre::new(linked.clone()))
                .transpose()?,
            tools: PluginPre::new(linked)?,
        })
    };
    link().map_err(|error| ComponentError::Mismatch(cause(&error)))
}

fn cause(error: &wasmtime::Error) -> String {
    text::line(&format!("{error:#}"), 400)
}
