//! Makes glibc give freed memory back to the system. Other allocators are left as they are.

/// Gives each large block a mapping of its own, which ends when the block is freed.
/// Call it before the process starts a thread.
///
/// Left alone, glibc raises this threshold to the largest block that it has seen, and
/// each thread then keeps the memory of the largest page that it ever read.
pub fn map_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and only sets how later blocks are allocated.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}

/// glibc keeps what the compiler's threads freed, which is tens of megabytes.
pub(crate) fn release() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, and gives back only pages that are free.
    unsafe {
        libc::malloc_trim(0);
    }
}
