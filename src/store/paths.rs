//! Choosing and comparing the names of files.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::series::Series;

/// The series' date, for the start of a file's name.
pub(super) fn stem(series: &Series, format: &str) -> String {
    series.date.map_or_else(|| "undated".to_owned(), |date| date.strftime(format).to_string())
}

/// `night.json`, `night-2.json`, `night-3.json` and so on.
pub(super) fn variants(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let first = path.to_owned();
    let numbered = move |number: u32| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = first.extension() {
            name.push(".");
            name.push(extension);
        }
        first.with_file_name(name)
    };
    [path.to_owned()].into_iter().chain((2..).map(numbered))
}

/// The one path by which a file is known, so that links to it share its lock and survive a save.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let is_link = fs::symlink_metadata(path).is_ok_and(|file| file.is_symlink());
    let real = if is_link { fs::canonicalize(path) } else { std::path::absolute(path) };
    real.unwrap_or_else(|_| path.to_owned())
}

/// Whether a path stays inside the folder that it is joined to. Paths read from a file need this
/// check, because anyone may have written the file.
pub(super) fn stays_inside(path: &Path) -> bool {
    let is_plain = |part: Component<'_>| {
        // On Windows these characters would name a folder or a drive.
        matches!(part, Component::Normal(name) if !name.to_string_lossy().contains(['\\', ':']))
    };
    path.components().all(is_plain)
}

pub(super) fn files_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    std::fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect()
}
