//! How much of the machine a simulation takes unless it is told otherwise.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

pub(crate) fn default_threads() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Half of the least of the machine's memory and its container's; 2 GiB where those are unknown.
pub(crate) fn default_memory() -> u64 {
    static BYTES: LazyLock<u64> = LazyLock::new(|| {
        let physical =
            number_after("/proc/meminfo", "MemTotal:").map(|kib| kib.saturating_mul(1024));
        // The tables reserve more address space than they use.
        let address_space =
            number_after("/proc/self/limits", "Max address space").map(|bytes| bytes / 2);
        [physical, address_space, container_limit()]
            .into_iter()
            .flatten()
            .min()
            .map_or(2 << 30, |bytes| bytes / 2)
    });
    *BYTES
}

/// The tightest limit on this process's control group or on any above it.
fn container_limit() -> Option<u64> {
    let groups = read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().flat_map(|line| {
        let (mount, file, group) = match line.split_once(":memory:") {
            Some((_, group)) => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", Some(group)),
            None => ("/sys/fs/cgroup", "memory.max", line.strip_prefix("0::")),
        };
        let folders = group.into_iter().flat_map(|group| Path::new(group).ancestors());
        folders.filter_map(move |folder| {
            number_after(&format!("{mount}{}/{file}", folder.display()), "")
        })
    });
    limits.min()
}

fn number_after(path: &str, label: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
