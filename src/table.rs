//! The tab-separated tables in `assets`, which are built into the program.

/// Splits a table into rows of cells. Comments, and lines that do not have exactly `COLUMNS` cells,
/// are skipped.
pub fn rows<const COLUMNS: usize>(
    table: &'static str,
) -> impl Iterator<Item = [&'static str; COLUMNS]> {
    lines(table).filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
}

pub fn lines(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.starts_with('#'))
}
