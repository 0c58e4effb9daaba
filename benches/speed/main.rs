//! Times the real program against plain baselines in the same run.
//!
//! `cargo bench --profile dist` runs every part, and adding `-- keys` runs one of them. It reads
//! `/proc`, so it runs on Linux only.

mod baseline;
mod card;
mod demo;
mod growth;
mod league;
mod measure;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/support/pty.rs"]
mod pty;
mod samples;
mod scoring;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bowling");
const PARTS: [(&str, fn()); 6] = [
    ("keys", card::keys),
    ("history", card::history),
    ("demo", demo::run),
    ("scoring", scoring::run),
    ("growth", growth::run),
    ("league", league::run),
];

fn main() -> std::io::Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["baseline-table"] => baseline::table(),
        ["baseline-loop", file] => baseline::score(file),
        ref wanted => {
            for (_, run) in
                PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.contains(name))
            {
                run();
            }
            Ok(())
        }
    }
}
