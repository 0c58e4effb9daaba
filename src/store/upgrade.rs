//! Bringing a folder that an earlier release saved up to date, as one change.
//!
//! Each series is written in the newest format and gets a name with its id and its league. The
//! files that refer to a series get its new name. A folder that has not been upgraded still reads
//! correctly, only more slowly, because an old file is migrated whenever it is read.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::backup::Snapshot;
use super::desk::DESK;
use super::file::encode;
use super::file_name::FileName;
use super::settings::SETTINGS;
use super::{Books, Change, LastImport, POINTER, Store, StoreError, VERSION_FILE, listing};
use crate::formats::encoding;
use crate::formats::saved::{self, Upgraded, VERSION};
use crate::series::{Blind, Entry, Play, Score, Series, lineup};

/// A backup of the folder as the earlier release left it.
const ORIGINALS: &str = "before-version-4.zip";

pub fn is_due(store: &Store) -> bool {
    store.folder.is_dir() && !store.path(VERSION_FILE).exists()
}

/// Writes the version file in a folder that has no old files, so that start-up need not look.
pub(super) fn mark_if_new(store: &Store) {
    let is_new = |paths: Vec<PathBuf>| {
        !paths.is_empty()
            && paths.iter().all(|path| FileName::parse(path).is_some_and(|name| name.id.is_some()))
    };
    if is_due(store) && listing::series_paths(store).is_ok_and(is_new) {
        Change::begin_without_waiting(store).and_then(mark_and_commit).ok();
    }
}

/// Upgrades the folder. A damaged file is left as it is.
pub fn run(mut change: Change) -> Result<(), StoreError> {
    let store = change.store.clone();
    let paths = listing::series_paths(&store)?;
    if paths.is_empty() || !is_due(&store) {
        return Ok(());
    }
    let (mut books, mut moves) = (Books::open(&store)?, Vec::new());
    for path in paths.iter().filter(|path| path.is_file() && !path.is_symlink()) {
        let Ok(bytes) = fs::read(path) else { continue };
        let Ok(Some(old)) = saved::upgrade(&encoding::decode(&bytes)) else { continue };
        let series = without_league_figures(old, &mut books, &store)?;
        let from = store.relative(path).to_owned();
        let to = FileName::parse(path)
            .map_or_else(|| from.clone(), |name| name.holding(&series).to_string().into());
        change.move_file(&from, &to, encode(&series, path)?)?;
        moves.push((from, to));
    }
    if !moves.is_empty() {
        change.set(ORIGINALS, Some(Snapshot::of(&store)?.zipped(&store.path(ORIGINALS))?))?;
        follow_in_small_files(&mut change, &moves)?;
        LastImport::follow(&mut change, &moves)?;
    }
    mark_and_commit(change)
}

fn mark_and_commit(mut change: Change) -> Result<(), StoreError> {
    change.set(VERSION_FILE, Some(format!("{VERSION}\n").into()))?;
    change.commit()
}

/// The series as it is to be saved. If its league is gone, it keeps the figures that it had.
fn without_league_figures(
    old: Upgraded,
    books: &mut Books,
    store: &Store,
) -> Result<Series, StoreError> {
    let Upgraded { mut series, unsure_blinds } = old;
    let Some(league) = series.league().cloned() else { return Ok(series) };
    if !store.league_path(&league).exists() {
        series.keep_league_figures();
        return Ok(series);
    }
    // A league that cannot be read must be mended first, and the error says where.
    let rules = match books.season(&league) {
        Some(season) => season.league.rules,
        None => store.league(&league)?.rules,
    };
    let mut now = series.clone();
    let season = books.add_figures(&mut now);
    for (game, bowler) in unsure_blinds {
        let entries = series.rounds()[game].entry(bowler).zip(now.rounds()[game].entry(bowler));
        if let Some((old, identified)) = entries
            && let Some(blind) = old.blind()
            && season.is_some_and(|season| !season.has_average_for(identified, &now))
        {
            let stated = old.clone().with_play(Play::Blind(Blind::Stated(blind.score())));
            series.round_mut(game).replace_entry(stated).ok();
        }
    }
    lineup::follow_league_rules(&mut series, rules.handicap);
    leave_vacancies_to_league(&mut series, rules.vacancy);
    Ok(series)
}

/// Version 2 wrote the league's average for a vacancy as if somebody had stated it.
fn leave_vacancies_to_league(series: &mut Series, usual: Score) {
    for game in 0..series.rounds().len() {
        let is_usual = |entry: &&Entry| entry.is_vacancy() && entry.given_average() == Some(usual);
        let vacancies: Vec<Entry> =
            series.rounds()[game].entries().filter(is_usual).cloned().collect();
        for vacancy in vacancies {
            series.round_mut(game).replace_entry(vacancy.with_average(None)).ok();
        }
    }
}

/// Gives the pointer, the desk's file and the settings the series' new file names. The names are
/// replaced as plain text, so this works even on a file that has a mistake in it.
fn follow_in_small_files(
    change: &mut Change,
    moves: &[(PathBuf, PathBuf)],
) -> Result<(), StoreError> {
    let new_names: HashMap<&Path, _> =
        moves.iter().map(|(from, to)| (from.as_path(), to.to_string_lossy())).collect();
    for file in [POINTER, DESK, SETTINGS] {
        let Ok(text) = fs::read_to_string(change.store.path(file)) else { continue };
        let follow = |part| new_names.get(Path::new(part)).map_or(part, AsRef::as_ref);
        change
            .set(file, Some(text.split('"').map(follow).collect::<Vec<_>>().join("\"").into()))?;
    }
    Ok(())
}
