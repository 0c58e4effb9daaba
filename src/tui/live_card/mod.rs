//! A series being scored, with its undo history, its save state and what its card is showing.
//!
//! Read [`LiveCard`] first. `keypad.rs` turns keys into rolls.

mod at_desk;
mod checkpoint;
mod keypad;

use std::cell::{OnceCell, RefCell};

use bowling::Rack;
use jiff::civil::DateTime;

use super::notice::{Notice, Outcome};
use crate::evening::Activity;
use crate::league::LeagueFacts;
use crate::odds::{self, Expectations, Odds};
use crate::series::{
    Entry, LaneNumber, Merges, Name, Person, Refusal, Round, Series, UndoableSeries, turn,
};
use crate::stats::Records;
use crate::store::PinEntryUse;
use crate::wording::league_notes;
pub use at_desk::AtDesk;
pub use checkpoint::Checkpoint;
pub use keypad::Keypad;

pub const HOW_TO_UNDO: &str = "Press u to undo.";

pub struct LiveCard {
    undoable: UndoableSeries,
    pub save_state: SaveState,
    has_changed: bool,
    pub kind: CardKind,
    /// The index of the game on show, if it is not the current game.
    earlier: Option<usize>,
    /// How many of the latest changes did nothing but choose who bowls next.
    pub choices: usize,
    pub keypad: Keypad,
    /// Who used pin entry, according to the settings when the series was put on this card.
    pin_entry_use: PinEntryUse,
    pub notice: Option<Notice>,
    /// The bowlers' records from other nights. They are empty until a background job has read them.
    records: Records,
    /// The league of a league match, or the reason that the league cannot be read.
    league: Option<Result<LeagueFacts, String>>,
    merges: Merges,
    pub shows_chances: bool,
    /// The cached odds for the game on show, so that an animation does not work them out every
    /// frame.
    odds: OnceCell<Vec<Odds>>,
    totals: RefCell<odds::Totals>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// Nothing has been keyed, so there is no file.
    NothingYet,
    Saved,
    Failed(String),
}

pub enum CardKind {
    /// The only card, when the program is not running a desk.
    Solo,
    Desk(AtDesk),
    /// A board's view of a series that another program is scoring, perhaps at a desk.
    Watched(Option<AtDesk>),
}

impl LiveCard {
    pub fn new(series: Series, kind: CardKind) -> Self {
        Self {
            undoable: UndoableSeries::new(series),
            save_state: SaveState::NothingYet,
            has_changed: false,
            kind,
            earlier: None,
            choices: 0,
            keypad: Keypad::default(),
            pin_entry_use: PinEntryUse::default(),
            notice: None,
            records: Records::default(),
            league: None,
            merges: Merges::default(),
            shows_chances: false,
            odds: OnceCell::new(),
            totals: RefCell::default(),
        }
    }

    pub fn series(&self) -> &Series {
        self.undoable.series()
    }

    pub fn undoable(&self) -> &UndoableSeries {
        &self.undoable
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn set_records(&mut self, records: Records) {
        self.records = records;
        self.odds.take();
    }

    pub fn league(&self) -> Option<&LeagueFacts> {
        let night = self.league.as_ref()?.as_ref().ok()?;
        (self.series().league() == Some(&night.league.id)).then_some(night)
    }

    /// Why the league's figures on this card may be wrong.
    pub fn league_warning(&self) -> Option<String> {
        match self.league.as_ref()? {
            Ok(night) => league_notes::unread(&night.unread),
            Err(why) => Some(format!("There are no points without the league. {why}")),
        }
    }

    pub fn set_league(&mut self, night: Result<LeagueFacts, String>) {
        if night.is_err() {
            self.undoable.amend(Series::keep_league_figures);
        }
        self.league = Some(night);
        self.follow_league();
    }

    pub fn set_merges(&mut self, merges: Merges) {
        self.undoable.amend(|series| series.identify_people(|person, _| merges.resolve(person)));
        self.merges = merges;
    }

    /// The person meant by a name typed on this card. A new name in open play at a desk becomes a
    /// guest, so that one family's Mum is not another's. Elsewhere it is the person known by that
    /// name.
    pub fn person_called(&self, name: Name) -> Person {
        let mut party_mates = self.at_desk().into_iter().flat_map(|at_desk| &at_desk.party_mates);
        let mut sharing = self.series().entries().flat_map(Entry::people);
        let on_card = self.series().bowler_named(&name).and_then(Entry::person);
        let on_card = on_card.or_else(|| sharing.find(|person| person.answers_to(&name)));
        if let Some(person) = on_card.or_else(|| party_mates.find(|mate| mate.answers_to(&name))) {
            person.clone()
        } else if self.at_desk().is_some() && self.series().is_open_play() {
            Person::guest(name)
        } else {
            self.merges.person_named(name)
        }
    }

    fn follow_league(&mut self) {
        if let Some(Ok(night)) = &self.league {
            self.undoable.amend(|series| night.bring_up_to_date(series));
        }
        self.odds.take();
    }

    /// Turns pin entry on if every bowler used it last time. This applies until the first ball.
    pub fn follow_habits(&mut self, pin_entry_use: PinEntryUse) {
        self.pin_entry_use = pin_entry_use;
        self.suggest_pin_entry();
    }

    fn suggest_pin_entry(&mut self) {
        if !self.series().has_begun() {
            self.keypad.suggest(self.pin_entry_use.is_used_by_all(self.series().current()));
        }
    }

    /// The odds for the game on show, which are worked out when first asked for.
    pub fn odds(&self) -> &[Odds] {
        self.odds.get_or_init(|| {
            let expectations = Expectations::before(self.series(), self.game(), &self.records);
            odds::forecast_with(&mut self.totals.borrow_mut(), self.round(), &expectations)
        })
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    pub fn mark_as_taken_for_saving(&mut self) {
        self.has_changed = false;
    }

    pub fn set_date(&mut self, date: Option<DateTime>) {
        self.undoable.set_date(date);
    }

    /// Replaces the series with a newer copy that another program has saved.
    pub fn show(&mut self, series: Series) {
        self.undoable = UndoableSeries::new(series);
        self.follow_league();
    }

    pub fn save_failure(&self) -> Option<&str> {
        match &self.save_state {
            SaveState::Failed(why) => Some(why),
            _ => None,
        }
    }

    /// The index of the game on show.
    pub fn game(&self) -> usize {
        self.earlier.unwrap_or(self.series().last_index())
    }

    /// The game on show.
    pub fn round(&self) -> &Round {
        &self.series().rounds()[self.game()]
    }

    /// The bowler of the game on show, if it has only one.
    pub fn lone_bowler(&self) -> Option<&Entry> {
        let mut entries = self.round().entries();
        if entries.len() == 1 { entries.next() } else { None }
    }

    /// Whether the card has a row for what each frame's first ball left.
    pub fn shows_leaves(&self) -> bool {
        let has_leaves = |entry: &Entry| entry.balls().iter().any(|ball| ball.leave().is_some());
        self.lone_bowler().is_some_and(|entry| self.keypad.is_pin_entry() || has_leaves(entry))
    }

    /// The pins that the next ball faces, whichever game is on show.
    pub fn rack(&self) -> Option<Rack> {
        Some(turn::up(self.series().current())?.next_ball()?.rack())
    }

    pub fn shows_earlier_game(&self) -> bool {
        self.earlier.is_some()
    }

    pub fn show_current_game(&mut self) {
        if self.earlier.take().is_some() {
            self.odds.take();
        }
    }

    /// Shows the game `step` games on from the one on show.
    pub fn turn_page(&mut self, step: isize) -> Outcome {
        let last = self.series().last_index();
        let game = self.game().checked_add_signed(step).filter(|&game| game <= last);
        let game = game.ok_or_else(|| Notice::refusal("There is no other game that way."))?;
        self.earlier = (game < last).then_some(game);
        self.odds.take();
        self.keypad.end_ball();
        Ok(())
    }

    /// Changes the series as one undo step. `change` returns a description of what it did, which is
    /// passed back to the caller.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Series) -> Result<String, Refusal>,
    ) -> Outcome<String> {
        let what = self.undoable.change(change)?;
        self.note_change();
        Ok(what)
    }

    /// Changes the game on show, and says what was done.
    pub fn change_round(
        &mut self,
        change: impl FnOnce(&mut Round) -> Result<String, Refusal>,
    ) -> Outcome {
        let game = self.game();
        let prefix =
            self.earlier.map(|game| self.series().game_name(game) + ": ").unwrap_or_default();
        let what = self.change(|series| Ok(prefix + &change(series.round_mut(game))?))?;
        self.announce(&what);
        Ok(())
    }

    /// Tells the user what a change did and how to undo it. An ordinary ball is not announced.
    pub fn announce(&mut self, what: &str) {
        self.notice =
            Some(Notice::news(format!("{} {HOW_TO_UNDO}", Notice::news(what).as_sentence())));
    }

    pub fn undo(&mut self) -> Outcome {
        let what =
            self.undoable.undo().ok_or_else(|| Notice::refusal("There is nothing to undo."))?;
        self.note_step(format!("Undone: {what}"));
        Ok(())
    }

    pub fn redo(&mut self) -> Outcome {
        let what =
            self.undoable.redo().ok_or_else(|| Notice::refusal("There is nothing to redo."))?;
        self.note_step(format!("Redone: {what}"));
        Ok(())
    }

    fn note_step(&mut self, news: String) {
        self.notice = Some(Notice::news(news));
        self.show_current_game();
        self.note_change();
    }

    /// Marks the card as needing a save, and updates whatever depends on the series.
    pub fn note_change(&mut self) {
        // A game that ended on another lane stays on record there, even if it is corrected here.
        if let Some(number) = self.number()
            && (!self.series().current().is_over() || self.series().lane().is_none())
        {
            self.undoable.amend(|series| series.put_on_lane(number));
        }
        self.has_changed = true;
        self.choices = 0;
        self.follow_league();
        self.suggest_pin_entry();
        self.keypad.end_ball();
    }

    pub fn at_desk(&self) -> Option<&AtDesk> {
        match &self.kind {
            CardKind::Desk(at_desk) | CardKind::Watched(Some(at_desk)) => Some(at_desk),
            _ => None,
        }
    }

    pub fn at_desk_mut(&mut self) -> Option<&mut AtDesk> {
        if let CardKind::Desk(at_desk) = &mut self.kind { Some(at_desk) } else { None }
    }

    pub fn number(&self) -> Option<LaneNumber> {
        self.at_desk().map(|at_desk| at_desk.number)
    }

    /// The lane's label, for the title bar of any screen whose keys go to this lane.
    pub fn badge(&self) -> Option<String> {
        self.number().map(|number| format!("Lane {number}"))
    }

    /// Whether there is nothing here to keep: no name, no title and no score.
    pub fn is_free(&self) -> bool {
        let series = self.series();
        series.title.is_none()
            && series.entries().all(|entry| entry.name().is_none())
            && !series.has_begun()
            && !self.at_desk().is_some_and(|at_desk| at_desk.is_rematch)
    }

    pub fn is_unread(&self) -> bool {
        self.at_desk().is_some_and(|at_desk| at_desk.is_unread)
    }

    /// Whether a ball has been bowled since this was last asked.
    pub fn take_activity(&mut self) -> Activity {
        match &mut self.kind {
            CardKind::Desk(at_desk) => at_desk.take_activity(self.undoable.series()),
            _ => Activity::NoBall,
        }
    }

    /// Moves the series and its undo history to the lane with this number.
    pub fn renumber(&mut self, number: LaneNumber) {
        if let Some(at_desk) = self.at_desk_mut() {
            at_desk.number = number;
        }
        self.note_change();
    }
}
