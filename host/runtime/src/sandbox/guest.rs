//! The state of one instance: its rights and what it has used of its limits.

use std::sync::Arc;

use tabwarden_capabilities::{ImportFault, Imports};
use wasmtime::ResourceLimiter;
use wasmtime::component::ResourceTable;
use wasmtime_wasi::p2::pipe::MemoryOutputPipe;
use wasmtime_wasi::{WasiCtx, WasiCtxView, WasiView};

use super::{CallHost, Fault};

pub(super) const MAX_LOG_LINES: usize = 2_000;
pub(super) const MAX_LOG_BYTES: usize = 256 << 10;
/// For one result or one import's arguments. A large script value passes through whole.
pub(super) const MAX_TRANSFER_BYTES: usize = 128 << 20;
/// Far above what any language's toolchain puts in one component.
const MAX_PARTS: usize = 200;

pub(crate) struct Guest {
    /// None while it describes itself.
    host: Option<Arc<dyn CallHost>>,
    memory_limit: usize,
    memory_used: usize,
    pub imports: Imports,
    log_lines: usize,
    log_bytes: usize,
    /// Made on first use: most components never ask.
    wasi: Option<Box<Wasi>>,
}

struct Wasi {
    context: WasiCtx,
    table: ResourceTable,
    printed: MemoryOutputPipe,
}

impl Guest {
    pub(super) fn new(host: Option<Arc<dyn CallHost>>, memory_limit: usize) -> Self {
        Self {
            imports: Imports::new(host.as_ref().map(|host| host.access().clone())),
            host,
            memory_limit,
            memory_used: 0,
            log_lines: 0,
            log_bytes: 0,
            wasi: None,
        }
    }

    /// Counts an import of the `host` interface.
    pub fn enter(&mut self) -> Result<Arc<dyn CallHost>, ImportFault> {
        self.imports.enter()?;
        self.host.clone().ok_or(ImportFault::NoRights)
    }

    /// Counts a line for the log. It needs no rights, so `describe` may log too.
    pub fn count_log(&mut self, bytes: usize) -> Result<Option<&dyn CallHost>, Fault> {
        self.log_lines += 1;
        self.log_bytes += bytes;
        if self.log_lines > MAX_LOG_LINES || self.log_bytes > MAX_LOG_BYTES {
            return Err(Fault::Logs);
        }
        Ok(self.host.as_deref())
    }

    /// What it wrote to its standard output and error.
    pub(super) fn printed(&self) -> String {
        let bytes = self.wasi.as_ref().map(|wasi| wasi.printed.contents());
        String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
    }

    /// All memories and tables share the cap. Going over it is a trap, since a
    /// failed allocation would only surface as a crash with no cause.
    fn grow(&mut self, bytes: usize) -> wasmtime::Result<bool> {
        self.memory_used = self.memory_used.saturating_add(bytes);
        if self.memory_used > self.memory_limit {
            return Err(Fault::Memory(self.memory_limit).into());
        }
        Ok(true)
    }
}

impl ResourceLimiter for Guest {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.grow(desired.saturating_sub(current))
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.grow(
            desired
                .saturating_sub(current)
                .saturating_mul(size_of::<usize>()),
        )
    }

    fn instances(&self) -> usize {
        MAX_PARTS
    }

    fn tables(&self) -> usize {
        MAX_PARTS
    }

    /// Each one reserves gigabytes of address space.
    fn memories(&self) -> usize {
        8
    }
}

impl WasiView for Guest {
    /// Clocks and random numbers work. There is no file, socket, variable or argument.
    fn ctx(&mut self) -> WasiCtxView<'_> {
        let wasi = self.wasi.get_or_insert_with(|| {
            let printed = MemoryOutputPipe::new(MAX_LOG_BYTES);
            let context = WasiCtx::builder()
                .stdout(printed.clone())
                .stderr(printed.clone())
                .allow_tcp(false)
                .allow_udp(false)
                .allow_ip_name_lookup(false)
                .max_random_size(1 << 20)
                .build();
            Box::new(Wasi {
                context,
                table: ResourceTable::new(),
                printed,
            })
        });
        WasiCtxView {
            ctx: &mut wasi.context,
            table: &mut wasi.table,
        }
    }
}
