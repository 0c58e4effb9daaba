//! Finding what this folder has of each series in a backup.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use jiff::civil::Date;

use super::{ChangedBy, Restore, Verdict, What};
use crate::formats::{encoding, saved};
use crate::import::same_series::{cover, is_same_occasion};
use crate::series::{Entry, Merges, Name, Person, Series, SeriesId};
use crate::store::Store;
use crate::store::backup::Snapshot;
use crate::store::file_name::FileName;
use crate::wording::summary;

/// A series with its file, from this folder or from the backup.
struct Saved {
    file: String,
    bytes: Vec<u8>,
    series: Series,
}

/// This folder's series, indexed in each way that a backup's series is looked up.
struct Ours<'a> {
    by_file: HashMap<&'a str, &'a Saved>,
    by_id: HashMap<SeriesId, &'a Saved>,
    /// Matches are grouped by league and not by day, because the other computer may have saved the
    /// same match under another day.
    by_occasion: HashMap<Occasion<'a>, Vec<&'a Saved>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Occasion<'a> {
    League(&'a str),
    Day(Option<Date>),
}

pub(super) fn bring(restore: &mut Restore, store: &Store, backup: &Snapshot, merges: &Merges) {
    let (all_ours, all_theirs) = (readable(&restore.here, merges), readable(backup, merges));
    let mut ours = Ours::of(&all_ours);
    let mut new_to_us = Vec::new();
    for theirs in &all_theirs {
        let Some(same) = ours.take_same(theirs) else {
            new_to_us.push(theirs);
            continue;
        };
        let verdict = settle_same(restore, store, same, theirs);
        restore.find(What::Series(summary::name(&theirs.series)), &theirs.file, verdict);
    }
    for theirs in &new_to_us {
        let mut twins = ours.of_same_occasion(theirs);
        // A series of ours that this restore has already replaced cannot be joined.
        twins.retain(|twin| !restore.writes.contains_key(&twin.file));
        let verdict = settle_new(restore, store, &twins, theirs);
        restore.find(What::Series(summary::name(&theirs.series)), &theirs.file, verdict);
    }
    restore.joined_people = people_in_both(restore, &all_ours, &all_theirs);

    let was_read: HashSet<&String> = all_theirs.iter().map(|theirs| &theirs.file).collect();
    for (file, damaged) in backup.series().filter(|(file, _)| !was_read.contains(file)) {
        match restore.here.0.get(file) {
            Some(ours) if ours != damaged => restore.keep_aside(store, file, damaged),
            _ => restore.bring_other_file(store, file, damaged),
        }
    }
}

/// Decides between our copy and the backup's copy of one series.
fn settle_same(restore: &mut Restore, store: &Store, ours: &Saved, theirs: &Saved) -> Verdict {
    if ours.bytes == theirs.bytes
        || (ours.series.id == theirs.series.id && is_of_earlier_version(theirs))
    {
        restore.new_swaps.add(&theirs.bytes);
        return Verdict::AlreadyHere;
    }
    let verdict = restore.settle(store, (&ours.file, &ours.bytes), (&theirs.file, &theirs.bytes));
    keep_our_name(restore, ours, theirs);
    verdict
}

/// Decides what to do with a series that this folder has no copy of. `twins` are the series that
/// this folder made separately for the same occasion.
fn settle_new(restore: &mut Restore, store: &Store, twins: &[&Saved], theirs: &Saved) -> Verdict {
    let their_file = (theirs.file.as_str(), theirs.bytes.as_slice());
    let our_series: Vec<&Series> = twins.iter().map(|twin| &twin.series).collect();
    let Some((ours, others)) = twins.split_first() else {
        return match restore.here.0.get(&theirs.file).cloned() {
            // Our file of that name cannot be read, so the backup's replaces it.
            Some(damaged) => restore.take(store, (&theirs.file, &damaged), their_file),
            None => restore.add(&theirs.file, &theirs.bytes),
        };
    };
    let our_file = (ours.file.as_str(), ours.bytes.as_slice());
    let changed_by = restore.changed_by(&ours.bytes, &theirs.bytes);
    let has_all_of_ours = others.is_empty() && cover(&[&theirs.series], &ours.series);
    let verdict = match (cover(&our_series, &theirs.series), has_all_of_ours) {
        _ if restore.is_asked_for(&theirs.file) => {
            for other in others {
                restore.copy(store, &other.file, &other.bytes);
                restore.writes.insert(other.file.clone(), None);
            }
            restore.take(store, our_file, their_file)
        }
        (true, _) => restore.join(&theirs.bytes),
        // The backup has all of our games and more. Our copy is still kept aside, because its title
        // or time may differ.
        (false, true) if changed_by == ChangedBy::Both => restore.take(store, our_file, their_file),
        _ if others.is_empty() => restore.settle(store, our_file, their_file),
        _ => Verdict::KeptOurs(restore.copy(store, &theirs.file, &theirs.bytes)),
    };
    keep_our_name(restore, ours, theirs);
    verdict
}

/// A series that is replaced stays in its file, since the desk may know it by that name. It moves
/// only if the name would hide it from its league.
fn keep_our_name(restore: &mut Restore, ours: &Saved, theirs: &Saved) {
    let is_hidden = theirs
        .series
        .league()
        .is_some_and(|league| FileName::rules_out(Path::new(&ours.file), league));
    if restore.writes.get(&ours.file) == Some(&None) && !is_hidden {
        let bytes = restore.writes.remove(&theirs.file).flatten();
        restore.writes.insert(ours.file.clone(), bytes);
    }
}

/// An old file's id comes from its contents, so our series with that id was upgraded from it.
fn is_of_earlier_version(saved: &Saved) -> bool {
    matches!(saved::upgrade(&encoding::decode(&saved.bytes)), Ok(Some(_)))
}

/// The people who are on both sides, and are in no series that the two folders have swapped before.
fn people_in_both(restore: &Restore, ours: &[Saved], theirs: &[Saved]) -> Vec<Name> {
    fn people(saved: &Saved) -> impl Iterator<Item = &Person> {
        saved.series.entries().filter(|entry| !entry.is_vacancy()).filter_map(Entry::person)
    }
    let our_ids: HashSet<SeriesId> = ours.iter().map(|saved| saved.series.id).collect();
    let is_swapped = |saved: &&Saved| {
        our_ids.contains(&saved.series.id) || restore.our_swaps.has_had(&saved.bytes)
    };
    let mut only_ours: HashSet<_> = ours.iter().flat_map(people).map(Person::id).collect();
    for person in theirs.iter().filter(is_swapped).flat_map(people) {
        only_ours.remove(&person.id());
    }
    let in_both = theirs.iter().flat_map(people).filter(|person| only_ours.contains(&person.id()));
    let in_order: BTreeMap<_, _> =
        in_both.map(|person| (person.sort_key(), person.name().clone())).collect();
    in_order.into_values().collect()
}

fn readable(side: &Snapshot, merges: &Merges) -> Vec<Saved> {
    let read = |(file, bytes): (&String, &Vec<u8>)| {
        let mut series = saved::decode(&encoding::decode(bytes)).ok()?;
        merges.apply(&mut series);
        Some(Saved { file: file.clone(), bytes: bytes.clone(), series })
    };
    side.series().filter_map(read).collect()
}

impl<'a> Ours<'a> {
    fn of(all: &'a [Saved]) -> Self {
        let mut by_occasion: HashMap<_, Vec<_>> = HashMap::new();
        for saved in all {
            by_occasion.entry(Occasion::of(&saved.series)).or_default().push(saved);
        }
        Self {
            by_file: all.iter().map(|saved| (saved.file.as_str(), saved)).collect(),
            by_id: all.iter().map(|saved| (saved.series.id, saved)).collect(),
            by_occasion,
        }
    }

    /// Finds our copy of this very series, and stops it from being the twin of any other.
    fn take_same(&mut self, theirs: &Saved) -> Option<&'a Saved> {
        let same = *self
            .by_file
            .get(theirs.file.as_str())
            .or_else(|| self.by_id.get(&theirs.series.id))?;
        self.by_occasion
            .entry(Occasion::of(&same.series))
            .or_default()
            .retain(|saved| saved.file != same.file);
        Some(same)
    }

    /// The series that this folder made for the same occasion.
    fn of_same_occasion(&self, theirs: &'a Saved) -> Vec<&'a Saved> {
        let candidates = self.by_occasion.get(&Occasion::of(&theirs.series)).into_iter().flatten();
        let is_twin = |ours: &&Saved| {
            ours.series.has_begun()
                && theirs.series.has_begun()
                && is_same_occasion(&ours.series, &theirs.series)
        };
        candidates.copied().filter(is_twin).collect()
    }
}

impl<'a> Occasion<'a> {
    fn of(series: &'a Series) -> Self {
        series.league().map_or(Self::Day(series.day()), |league| Self::League(league.as_str()))
    }
}
