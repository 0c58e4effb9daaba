//! Does all the reading and writing of files that screens ask for.
//!
//! Read `Storage::carry_out` first, then `saving.rs`, which saves the cards after each change.

pub mod desk;
mod leagues;
pub mod saving;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::live_card::{CardKind, LiveCard, SaveState};
use super::model::{CardId, Model};
use super::notice::{Notice, Outcome};
use super::screens::{Event, FileWork, Job, Seating};
use crate::series::{Person, Series};
use crate::stats::MergePreview;
use crate::store::{
    self, Books, Change, DeskFile, Followed, PinEntryUse, SavedLeague, SavedTournament, SeriesFile,
    Settings, Store, StoreError, Watcher, export, listing, merges, settings, tournaments,
};
use crate::tournament::Chances;
use crate::tui::model::desk_record;
use leagues::give_books_to;

pub struct Storage {
    store: Store,
    /// Where pages to print are written.
    pub(super) page_folder: PathBuf,
    /// Where each card is saved. A new series gets its file and date with its first ball or name.
    files: BTreeMap<CardId, SeriesFile>,
    /// Series from other nights that were opened from the history. `bowling` does not resume them.
    looked_up: BTreeSet<PathBuf>,
    desk: Option<DeskFile>,
    pub(super) watcher: Option<Watcher>,
    /// A copy of this part of the settings, so that the file is written only when it changes.
    pin_entry_use: PinEntryUse,
    tidies: bool,
}

impl From<StoreError> for Notice {
    fn from(error: StoreError) -> Self {
        Self::refusal(error.cause_first())
    }
}

impl Storage {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            page_folder: ".".into(),
            files: BTreeMap::new(),
            looked_up: BTreeSet::new(),
            desk: None,
            watcher: None,
            pin_entry_use: PinEntryUse::default(),
            tidies: true,
        }
    }

    /// Makes storage for a screen that scores nothing. It does not tidy the folder on closing.
    pub fn for_reading(store: Store) -> Self {
        Self { tidies: false, ..Self::new(store) }
    }

    /// Makes storage for a board, which watches the files that other programs save.
    pub fn following(store: Store, followed: Followed) -> Self {
        Self { watcher: Some(Watcher::new(store.clone(), followed)), ..Self::for_reading(store) }
    }

    /// What is wrong with the settings or the merges, if either file cannot be read.
    pub(super) fn mistake(&self) -> Option<Notice> {
        let error = settings::read(&self.store).err().or_else(|| self.store.merges().err())?;
        Some(Notice::refusal(format!("{} Mend that file, or delete it.", error.cause_first())))
    }

    pub(super) fn shows_chances_in_replays(&self) -> bool {
        !settings::read(&self.store).unwrap_or_default().hides_chances_in_replays
    }

    /// Turns a job into a closure that owns all its data, so that it can run on another thread.
    pub(super) fn prepare(&self, wanted: Job) -> Box<dyn FnOnce() -> Event + Send> {
        let store = self.store.clone();
        let refusal = |error: StoreError| Event::Notice(error.into());
        match wanted {
            Job::List => {
                Box::new(move || listing::all(&store).map_or_else(refusal, Event::ListedAll))
            }
            Job::GamesOn(day) => Box::new(move || {
                listing::games_on(&store, day).map_or_else(refusal, Event::DayGames)
            }),
            Job::Export(document) => {
                let folder = self.page_folder.clone();
                Box::new(move || {
                    Event::Exported(export::write(&store, &document, &folder).map_err(Notice::from))
                })
            }
            Job::RecordsFor(card_id) => {
                let card_file = self.path_of(card_id);
                Box::new(move || {
                    Event::RecordsFor(
                        card_id,
                        listing::records_except(&store, card_file.as_deref()),
                    )
                })
            }
            Job::RecordsBefore(series) => {
                Box::new(move || Event::Records(listing::records_before(&store, &series)))
            }
            Job::RecordsBeforeWatched(card_id, series) => Box::new(move || {
                Event::RecordsFor(card_id, listing::records_before(&store, &series))
            }),
            Job::League(card_id, series, today) => Box::new(move || {
                let books = Books::open(&store).map_err(|error| error.to_string());
                let night = books.and_then(|mut books| books.facts_for(&series, Some(today)));
                Event::LeagueFor(card_id, Box::new(night))
            }),
            Job::RecordsOutside(id) => {
                Box::new(move || Event::Records(listing::records_outside(&store, &id)))
            }
            Job::Tournament(id, version) => Box::new(move || {
                Event::TournamentReadAgain(
                    version,
                    Box::new(SavedTournament::read(&store, &id).map_err(Notice::from)),
                )
            }),
            Job::CutChances(progress, records, version) => {
                Box::new(move || Event::CutChances(version, Chances::of(&progress, &records)))
            }
            Job::HouseRecords(day) => {
                Box::new(move || Event::HouseRecords(listing::house_records(&store, day)))
            }
        }
    }

    /// Does the work now, and returns the event that answers it, if any. A failure becomes a
    /// notice.
    pub(super) fn carry_out(&mut self, work: FileWork, model: &mut Model) -> Option<Event> {
        self.try_to(work, model).unwrap_or_else(|refusal| Some(Event::Notice(refusal)))
    }

    fn try_to(&mut self, work: FileWork, model: &mut Model) -> Outcome<Option<Event>> {
        let answer = match work {
            FileWork::ListNewest => Event::ListedNewest(listing::newest(&self.store)?),
            FileWork::List => Event::Listed(listing::all(&self.store)?),
            FileWork::Start(card_id, series) => {
                saving::leave(self, card_id, model)?;
                Event::Seated(self.seat(card_id, series, None, model), Seating::New)
            }
            FileWork::StartMatch(card_id, wanted) => {
                let (card_id, how) = leagues::start_match(
                    self,
                    &mut Books::open(&self.store)?,
                    card_id,
                    wanted,
                    model,
                )?;
                Event::Seated(card_id, how)
            }
            FileWork::StartTonight(id) => leagues::start_tonight(self, &id, model)?,
            FileWork::Resume(card_id, path) => {
                let (card_id, how) = self.open(card_id, &path, model)?;
                Event::Seated(card_id, how)
            }
            FileWork::OpenDesk => Event::DeskOpened(desk::switch_to_desk(self, model)?),
            FileWork::CloseLane(card_id) => {
                desk::close_lane(self, card_id, model)?;
                Event::LaneClosed(card_id)
            }
            FileWork::CloseHouse => Event::HouseClosed(desk::close_house(self, model)?),
            FileWork::ReopenLane(card_id) => {
                desk::reopen_lane(self, card_id, model)?;
                Event::Seated(card_id, Seating::Reopened)
            }
            FileWork::Delete(path) => {
                desk::refuse_if_on_desk(self, &path)?;
                if self.card_saved_at(&path).is_some() {
                    return Err(Notice::refusal(
                        "This series is on the card. Start a new one before deleting it.",
                    ));
                }
                Event::Deleted { trashed: self.store.delete(&path)? }
            }
            FileWork::Restore(trashed) => self.store.undelete(&trashed).map(|_| Event::Restored)?,
            FileWork::ListLeagues => Event::Leagues(
                self.store
                    .leagues()
                    .into_iter()
                    .map(|league| league.map_err(|error| error.to_string()))
                    .collect(),
            ),
            FileWork::ReadLeague(id) => {
                Event::League(Box::new(SavedLeague::read(&self.store, self.store.league(&id)?)?))
            }
            FileWork::ListTournaments => {
                let all = tournaments::all(&self.store).into_iter();
                Event::Tournaments(
                    all.map(|read| read.map_err(|error| error.to_string())).collect(),
                )
            }
            FileWork::ReadTournament(id) => {
                Event::Tournament(Box::new(SavedTournament::read(&self.store, &id)?))
            }
            FileWork::Revise(revisions) => {
                leagues::revise(self, &revisions, model).map(|()| Event::Revised)?
            }
            FileWork::PreviewMerge(from, into) => {
                Event::MergePreview(self.preview_merge(&from, &into)?.to_string())
            }
            FileWork::Merge(from, into) => {
                let merge = self.preview_merge(&from, &into)?.into_merge();
                merges::add(Change::begin_without_waiting(&self.store)?, merge)?;
                self.respelled(format!("{} is now {}.", from.name(), into.name()), model)?
            }
            FileWork::UndoMerge => {
                let undone = merges::undo(Change::begin_without_waiting(&self.store)?, None)?;
                self.respelled(undone, model)?
            }
            FileWork::RememberChances(shown) => {
                settings::remember(&self.store, |settings| settings.chances = shown)?;
                return Ok(None);
            }
            FileWork::RememberChancesInReplays(shown) => {
                settings::remember(&self.store, |settings| {
                    settings.hides_chances_in_replays = !shown;
                })?;
                return Ok(None);
            }
        };
        Ok(Some(answer))
    }

    fn preview_merge(&self, from: &Person, into: &Person) -> Outcome<MergePreview> {
        let history: Vec<Series> =
            listing::all(&self.store)?.into_iter().flat_map(|listed| listed.series).collect();
        MergePreview::of(from, into, &history).map_err(Notice::refusal)
    }

    /// Updates the open cards after a merge or its undoing, because their names and averages may
    /// have changed.
    fn respelled(&self, news: String, model: &mut Model) -> Outcome<Event> {
        self.give_books_to_all(model);
        Ok(Event::PeopleMerged(Notice::news(news), listing::all(&self.store)?))
    }

    fn give_books_to_all(&self, model: &mut Model) {
        let (mut books, today) = (Books::open(&self.store), model.clock.day());
        for (_, card) in model.cards_mut() {
            give_books_to(card, books.as_mut().map_err(|error| &*error), today);
        }
    }

    pub(super) fn open(
        &mut self,
        card_id: CardId,
        path: &Path,
        model: &mut Model,
    ) -> Outcome<(CardId, Seating)> {
        if let Some(open) = self.card_saved_at(path) {
            return Ok((open, Seating::AlreadyThere));
        }
        if self.desk.is_none() {
            desk::refuse_if_on_desk(self, path)?;
        }
        model.refuse_if_taken(card_id)?;
        let (file, series) = SeriesFile::open(path)?;
        let series = series
            .ok_or_else(|| Notice::refusal(format!("{} is no longer there.", path.display())))?;
        saving::leave(self, card_id, model)?;
        if !store::is_tonights(&series, model.clock.local) {
            self.looked_up.insert(file.path().to_owned());
        }
        Ok((self.seat(card_id, series, Some(file), model), Seating::Resumed))
    }

    /// Puts another series on a card, which keeps its lane's number. Without a file, it will be saved in
    /// the data folder.
    pub(super) fn seat(
        &mut self,
        id: CardId,
        series: Series,
        file: Option<SeriesFile>,
        model: &mut Model,
    ) -> CardId {
        let mut books = Books::open(&self.store);
        self.seat_with(books.as_mut().map_err(|error| &*error), id, series, file, model)
    }

    fn seat_with(
        &mut self,
        books: Result<&mut Books, &StoreError>,
        id: CardId,
        series: Series,
        file: Option<SeriesFile>,
        model: &mut Model,
    ) -> CardId {
        let mut card = LiveCard::new(series, CardKind::Solo);
        if file.as_ref().is_some_and(SeriesFile::exists) {
            card.save_state = SaveState::Saved;
        }
        desk_record::hand_over(model, id, &mut card);
        self.apply_settings(&settings::read(&self.store), &mut card, file.as_ref());
        give_books_to(&mut card, books, model.clock.day());
        let id = model.put(id, card);
        desk_record::give_match_its_lanes(model, id);
        self.files.remove(&id);
        self.files.extend(file.map(|file| (id, file)));
        id
    }

    fn apply_settings(
        &mut self,
        settings: &Result<Settings, StoreError>,
        card: &mut LiveCard,
        file: Option<&SeriesFile>,
    ) {
        let usual = Settings::default();
        let settings = settings.as_ref().unwrap_or(&usual);
        card.shows_chances = settings.chances;
        self.pin_entry_use.clone_from(&settings.pin_entry);
        match file.filter(|file| file.exists()) {
            Some(file) => card.keypad.choose(self.pin_entry_use.was_left_on_in(file.path())),
            // A desk ignores saved habits, because tonight's Ana is seldom last week's Ana.
            None if card.at_desk().is_some() => {}
            None => card.follow_habits(self.pin_entry_use.clone()),
        }
    }

    fn path_of(&self, card_id: CardId) -> Option<PathBuf> {
        self.files.get(&card_id).map(|file| file.path().to_owned())
    }

    fn card_saved_at(&self, path: &Path) -> Option<CardId> {
        self.files.iter().find(|(_, file)| file.path() == path).map(|(&card_id, _)| card_id)
    }
}
