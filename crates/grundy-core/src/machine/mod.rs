//! What the computer offers: memory and cores.

mod cgroup;

use sysinfo::{MemoryRefreshKind, System};

/// Assumed where the platform does not tell, as in WebAssembly.
const FALLBACK_MEMORY: u64 = 2 << 30;

/// The bytes that this process may use: the least of the memory fitted, the limit of its
/// container or batch job, and its own.
pub fn usable_memory() -> u64 {
    let Ok(mut system) = System::new() else { return FALLBACK_MEMORY };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let fitted = system.total_memory();
    if fitted == 0 {
        return FALLBACK_MEMORY;
    }
    let container = cgroup::memory_limit("/".as_ref()).unwrap_or(u64::MAX);
    fitted.min(container).min(process_limit())
}

#[cfg(unix)]
fn process_limit() -> u64 {
    let soft = |resource: rlimit::Resource| resource.get_soft().unwrap_or(u64::MAX);
    soft(rlimit::Resource::AS).min(soft(rlimit::Resource::DATA))
}

#[cfg(not(unix))]
fn process_limit() -> u64 {
    u64::MAX
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
