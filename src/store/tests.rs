use std::time::SystemTime;

use super::*;
use super::{listing, tidying};
use crate::series::tests::{bowl, series};

fn saved(store: &Store, series: &Series) -> SeriesFile {
    let mut file = store.new_file(series);
    file.save(series).unwrap();
    file
}

#[test]
fn two_new_series_never_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let all: Vec<Series> = (0..8).map(|pins| series(&["Ana"], &[pins])).collect();
    std::thread::scope(|scope| {
        for series in &all {
            scope.spawn(|| saved(&store, series));
        }
    });
    let listed: Vec<Series> =
        listing::all(&store).unwrap().into_iter().map(|listed| listed.series.unwrap()).collect();
    assert_eq!(listed.len(), all.len());
    assert!(all.iter().all(|series| listed.contains(series)));
}

#[test]
fn an_open_series_cannot_be_opened_or_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let file = saved(&store, &series(&["Ana"], &[7]));
    let path = file.path().to_owned();
    assert!(matches!(SeriesFile::open(&path), Err(StoreError::InUse(_))));
    assert!(matches!(store.delete(&path), Err(StoreError::InUse(_))));
    drop(file);
    let trashed = store.delete(&path).unwrap();
    assert!(listing::all(&store).unwrap().is_empty());
    assert_eq!(store.undelete(&trashed).unwrap(), path);
}

#[test]
fn a_vanished_folder_is_made_again_with_its_lock() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("data/bowling");
    let mut night = series(&["Ana"], &[7]);
    let mut file = saved(&Store::at(&folder), &night);
    fs::remove_dir_all(home.path().join("data")).unwrap();
    bowl(&mut night, &[2]);
    file.save(&night).unwrap();
    assert_eq!(load(file.path()).unwrap(), night);
    assert!(matches!(SeriesFile::open(file.path()), Err(StoreError::InUse(_))));
}

#[test]
fn a_file_that_someone_else_changed_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let night = series(&["Ana"], &[7]);
    let mut file = saved(&Store::at(folder.path()), &night);
    let first = file.path().to_owned();
    fs::write(&first, "theirs").unwrap();
    file.save(&night).unwrap();
    assert_eq!(fs::read_to_string(first).unwrap(), "theirs");
    assert_eq!(load(file.path()).unwrap(), night);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let mut night = series(&["Ana"], &[7]);
    let path = saved(&Store::at(folder.path()), &night).path().to_owned();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let link = folder.path().join("link");
    symlink(&path, &link).unwrap();
    bowl(&mut night, &[2]);
    SeriesFile::open(&link).unwrap().0.save(&night).unwrap();
    assert_eq!(load(&path).unwrap(), night);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink());
}

#[test]
fn the_pointer_is_rebuilt_and_lapses_after_twelve_hours() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let mut tonight = series(&["Ana"], &[7]);
    tonight.date = Some(jiff::ZonedDateTime::now().datetime());
    let path = saved(&store, &tonight).path().to_owned();
    assert_eq!(store.recent(), None);
    listing::all(&store).unwrap();
    assert_eq!(store.recent(), None, "listing writes nothing");
    tidying::tidy(&store);
    assert_eq!(store.recent().as_ref(), Some(&path));
    let yesterday = SystemTime::now() - Duration::from_hours(13);
    fs::File::options().write(true).open(&path).unwrap().set_modified(yesterday).unwrap();
    assert_eq!(store.recent(), None);
}

#[test]
fn tidying_clears_only_what_has_no_owner() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path());
    let hidden_files = || {
        let names = paths::files_in(&store.folder).unwrap().into_iter();
        let names = names.map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
        let mut names: Vec<_> = names.filter(|name| name.starts_with('.')).collect();
        names.sort();
        names
    };
    let open = saved(&store, &series(&["Ana"], &[7]));
    let name = open.path().file_name().unwrap().display();
    let (lock, draft) = (format!(".{name}.lock"), format!(".{name}.tmp"));
    for name in [
        &draft,
        ".gone.json.lock",
        ".other.json.tmp",
        ".latest.tmp",
        ".change.lock",
        ".editor.lock",
    ] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    tidying::tidy(&store);
    assert_eq!(hidden_files(), [".editor.lock", &lock, &draft]);
    drop(open);
    tidying::tidy(&store);
    assert_eq!(hidden_files(), [".editor.lock"]);
}
