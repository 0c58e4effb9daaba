use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// On the disk that the build is on, since `/tmp` may be memory, where a save costs nothing.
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
    println!("{figure:<72}{value:>9.2} {unit:<9}limit {limit:<5} {verdict}");
}

/// Each pair is the program's time and the baseline's, taken one after the other.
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

/// Runs a command to its end, watching its memory.
pub fn peak_memory_of(mut command: Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = 0.0;
    while child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
        peak = peak_memory(child.id()).unwrap_or(peak);
    }
    assert!(child.wait().unwrap().success());
    peak
}

/// The nanoseconds that a process's threads have run for, and how many times they were woken.
pub fn activity(pid: u32) -> (u64, u64) {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    threads.fold((0, 0), |(time, wake_ups), thread| {
        let figures = fs::read_to_string(thread.path().join("schedstat")).unwrap();
        let figures: Vec<u64> = figures.split_whitespace().flat_map(str::parse).collect();
        // Being put aside for another process is no sleep, and so no wake-up.
        let status = fs::read_to_string(thread.path().join("status")).unwrap();
        let sleeps =
            status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:")).unwrap();
        (time + figures[0], wake_ups + sleeps.trim().parse::<u64>().unwrap())
    })
}
