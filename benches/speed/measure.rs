use std::fs;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Makes a temporary folder on the disk that holds the build. `/tmp` may be in memory, where a save
/// would cost nothing.
pub fn folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn time<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}

pub fn median<T: Ord + Copy>(samples: impl IntoIterator<Item = T>) -> T {
    let mut samples: Vec<T> = samples.into_iter().collect();
    samples.sort_unstable();
    samples[samples.len() / 2]
}

pub fn report(figure: &str, value: f64, unit: &str, limit: f64) {
    let verdict = if value <= limit { "met" } else { "MISSED" };
    println!("{figure:<72}{value:>9.2} {unit:<10}limit {limit:<5} {verdict}");
}

/// Prints how the program compares with its baseline. Each pair holds the program's time and the
/// baseline's, measured one after the other.
pub fn compare(figure: &str, pairs: &[(Duration, Duration)], limit: f64) {
    let (ours, baseline) =
        (median(pairs.iter().map(|pair| pair.0)), median(pairs.iter().map(|pair| pair.1)));
    report(
        &format!("{figure} ({ours:.2?} against {baseline:.2?})"),
        ours.div_duration_f64(baseline),
        "times",
        limit,
    );
}

/// The most memory that a running process has had resident, in MB.
pub fn peak_memory(pid: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kibibytes.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// How long a running process has been on a processor, over all of its threads.
pub fn processor_time(pid: u32) -> Duration {
    let of_thread = |thread: fs::DirEntry| {
        let statistics = fs::read_to_string(thread.path().join("schedstat")).ok()?;
        statistics.split_whitespace().next()?.parse().ok().map(Duration::from_nanos)
    };
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap();
    threads.map(|thread| of_thread(thread.unwrap()).unwrap()).sum()
}
