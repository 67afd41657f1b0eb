//! How much of the machine a simulation takes unless it is told otherwise.

use std::fs::read_to_string;
use std::path::Path;
use std::sync::LazyLock;

pub(crate) fn default_threads() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The bytes of memory that the machine has, or its container if that has fewer, where it is known.
///
/// ```
/// let is_known = life_sparse::machine_memory().is_some_and(|bytes| bytes > 1 << 20);
/// assert_eq!(is_known, cfg!(target_os = "linux"));
/// ```
pub fn machine_memory() -> Option<u64> {
    static BYTES: LazyLock<Option<u64>> = LazyLock::new(|| {
        let physical =
            number_after("/proc/meminfo", "MemTotal:").map(|kib| kib.saturating_mul(1024));
        let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
        physical.into_iter().chain(container_limit(&groups, "/sys/fs/cgroup")).min()
    });
    *BYTES
}

/// What an engine may hold: what was asked for if there is that much, and otherwise half of it all.
pub(super) fn engine_memory(wanted: Option<u64>) -> u64 {
    // In a browser, tables grow by copying, and memory is never given back.
    const IF_UNKNOWN: u64 = if cfg!(target_family = "wasm") { 512 << 20 } else { 2 << 30 };
    static USABLE: LazyLock<Option<u64>> = LazyLock::new(|| {
        // The tables reserve more address space than they use.
        let address_space =
            number_after("/proc/self/limits", "Max address space").map(|bytes| bytes / 2);
        machine_memory().into_iter().chain(address_space).min()
    });
    match *USABLE {
        Some(usable) => wanted.map_or(usable / 2, |bytes| bytes.min(usable / 4 * 3)),
        None => wanted.unwrap_or(IF_UNKNOWN),
    }
}

/// The tightest limit on any of a process's control groups, or on any above them. Past
/// `memory.high` a process is not killed, but it is all but stopped.
fn container_limit(groups: &str, mount: &str) -> Option<u64> {
    let limits = groups.lines().flat_map(|line| {
        let (controller, files, group) = match line.split_once(":memory:") {
            Some((_, group)) => ("/memory", &["memory.limit_in_bytes"][..], Some(group)),
            None => ("", &["memory.max", "memory.high"][..], line.strip_prefix("0::")),
        };
        let folders = group.into_iter().flat_map(|group| Path::new(group).ancestors());
        folders.flat_map(move |folder| {
            let path = move |file| format!("{mount}{controller}{}/{file}", folder.display());
            files.iter().filter_map(move |file| number_after(&path(file), ""))
        })
    });
    limits.min()
}

fn number_after(path: &str, label: &str) -> Option<u64> {
    let text = read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[test]
fn the_tightest_limit_of_a_control_group_and_its_parents_counts() {
    let mount = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(mount.path().join("jobs/ours")).unwrap();
    let limit_with = |file: &str, text: &str| {
        std::fs::write(mount.path().join(file), text).unwrap();
        container_limit("0::/jobs/ours\n", mount.path().to_str().unwrap())
    };
    assert_eq!(limit_with("jobs/ours/memory.high", "max\n"), None);
    assert_eq!(limit_with("jobs/ours/memory.max", "9000\n"), Some(9000));
    assert_eq!(limit_with("jobs/memory.high", "4000\n"), Some(4000));
}
