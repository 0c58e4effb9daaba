//! A cache of each saved series' date and league, so that a question about one league or one day
//! need not read them all. It is never trusted about a file that has changed, or that it lacks.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::Duration;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::Store;
use crate::series::Series;

const INDEX: &str = ".index";
/// Reading fewer files than this takes less time than saving the index would.
const WORTH_SAVING: usize = 200;
/// A file that is any newer could change again without its times changing.
const SETTLED: Duration = Duration::from_secs(3);

/// What a series can be asked for by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub date: Option<DateTime>,
    pub league: Option<String>,
}

/// It stands for one file as it is now: its path, size and times.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Stamp(u64);

#[derive(Default)]
pub(super) struct Index(HashMap<Stamp, Label>);

impl Label {
    pub(super) fn of(series: &Series) -> Self {
        Self { date: series.date, league: series.league().map(ToString::to_string) }
    }
}

impl Stamp {
    /// `None` for a file that cannot be looked at, or has only just been written.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        let modified = file.modified().ok()?;
        let mut hasher = DefaultHasher::new();
        (path.file_name(), file.len(), modified, identity(&file)).hash(&mut hasher);
        (modified.elapsed().ok()? > SETTLED).then(|| Self(hasher.finish()))
    }
}

/// What a copy that keeps the time of its original cannot keep.
#[cfg(unix)]
fn identity(file: &Metadata) -> impl Hash {
    use std::os::unix::fs::MetadataExt;

    (file.ino(), file.ctime(), file.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> impl Hash {
    file.created().ok()
}

impl Index {
    /// One that is missing or damaged is empty.
    pub fn read(store: &Store) -> Self {
        let labels = || {
            let text = fs::read_to_string(store.folder.join(INDEX)).ok()?;
            let (checksum, json) = text.split_once('\n')?;
            if checksum.parse() != Ok(crc32fast::hash(json.as_bytes())) {
                return None;
            }
            serde_json::from_str::<Vec<(Stamp, Option<DateTime>, Option<String>)>>(json).ok()
        };
        let entry = |(stamp, date, league)| (stamp, Label { date, league });
        Self(labels().into_iter().flatten().map(entry).collect())
    }

    pub fn label(&self, stamp: Stamp) -> Option<&Label> {
        self.0.get(&stamp)
    }

    /// Saves an index of just these files, if enough of them are new to this one.
    pub fn renew(&self, store: &Store, files: &[(Stamp, Label)]) {
        let new = files.iter().filter(|(stamp, _)| !self.0.contains_key(stamp)).count();
        if new < WORTH_SAVING {
            return;
        }
        let rows: Vec<_> =
            files.iter().map(|(stamp, label)| (stamp, label.date, &label.league)).collect();
        if let Ok(json) = serde_json::to_string(&rows) {
            // Without it the next answer is only slower.
            store
                .write_small_file(INDEX, &format!("{}\n{json}", crc32fast::hash(json.as_bytes())))
                .ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::SystemTime;

    use jiff::civil::date;

    use super::*;
    use crate::formats::saved;
    use crate::series::tests::scores_only;

    /// As a copy from another machine is: it has an old time.
    fn copy_in(path: &Path, day: i8) {
        let mut series = scores_only(&[("Ana", 150)]);
        series.date = Some(date(2026, 3, day).into());
        fs::write(path, saved::encode(&series).unwrap()).unwrap();
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    }

    #[test]
    fn no_answer_depends_on_the_index() {
        let folder = tempfile::tempdir().unwrap();
        let (store, path) = (Store::at(folder.path()), |name: &str| folder.path().join(name));
        let on_the_third =
            || store.list_where(|label| label.date == Some(date(2026, 3, 3).into())).unwrap().len();
        for number in 0..WORTH_SAVING {
            copy_in(&path(&format!("{number}.json")), if number == 0 { 3 } else { 4 });
        }
        assert_eq!((on_the_third(), on_the_third()), (1, 1));
        assert_eq!(Index::read(&store).0.len(), WORTH_SAVING);

        copy_in(&path("new.json"), 3);
        copy_in(&path("draft"), 3);
        fs::rename(path("draft"), path("1.json")).unwrap();
        assert_eq!(on_the_third(), 3, "one is new, and one has the same name, size and time");
        fs::write(path("2.json"), "{").unwrap();
        assert_eq!(on_the_third(), 4, "a damaged file is always listed");

        let index = fs::read_to_string(path(INDEX)).unwrap();
        fs::write(path(INDEX), index.replace("03-03", "03-04")).unwrap();
        assert_eq!(on_the_third(), 4);
        fs::remove_file(path(INDEX)).unwrap();
        assert_eq!(on_the_third(), 4);
    }
}
