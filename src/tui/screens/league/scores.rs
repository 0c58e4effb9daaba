//! The Scores tab: one week's matches in the grid, and what its keys do to them.

use jiff::civil::Date;

use super::match_block::{GridMatch, GridSide};
use super::{Open, Popup, Request, choices, schedule};
use crate::league::{Booking, Member, PaperError, Season, Week, changes, paper, progress};
use crate::series::{Blind, BowlerId, Direction, Entry, Match, Person, Play, Series};
use crate::store::{Revision, SavedLeague};
use crate::tui::keys::Action;
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::Chooser;
use crate::tui::score_grid::{Block, Cursor, ScoreGrid};
use crate::tui::screens::FileWork;

#[derive(Default)]
pub struct Scores {
    /// The week on show, or `None` for a league with no schedule and no match yet.
    pub(super) week: Option<Week>,
    pub(super) matches: Vec<GridMatch>,
    /// How the grid draws each of `matches`, in the same order.
    pub(super) blocks: Vec<Block>,
    pub(super) grid: ScoreGrid,
    /// The matches that were added on this screen, each with its night. Only a league with no
    /// schedule has any.
    added: Vec<Week>,
    /// The postponed match whose make-up is being keyed in.
    reopened: Option<Booking>,
    /// Where the cursor was before a change that has been sent to be saved.
    cursor_before: Option<Cursor>,
}

impl Scores {
    /// Opens at the latest week if that week still lacks scores, and otherwise at the next week.
    pub fn starting(season: &Season, saved: &SavedLeague, today: Date) -> Self {
        let mut scores = Self::default();
        let latest =
            season.week_on(season.night()).filter(|week| week.number > season.league.weeks_bowled);
        scores.show(latest.cloned(), season, saved, today);
        let is_whole = scores
            .matches
            .iter()
            .flat_map(|open| &open.sides)
            .all(|side| side.missing_scores() == 0);
        if is_whole && let Some(next) = season.week_after(season.night()) {
            scores.show(Some(next.clone()), season, saved, today);
        }
        scores
    }

    pub fn week(&self) -> Option<&Week> {
        self.week.as_ref()
    }

    pub fn is_typing(&self) -> bool {
        self.grid.is_typing()
    }

    /// Goes to the night of a match that has just been added.
    pub fn add(&mut self, night: Week) {
        self.week = Some(Week { bookings: Vec::new(), ..night.clone() });
        self.added.push(night);
        self.blocks.clear();
    }

    /// Called when a change has been saved, so that the cursor stays where it has moved to.
    pub fn follow_save(&mut self) {
        self.cursor_before = None;
    }

    /// Called when a change could not be saved. The cursor goes back to the cell that was changed.
    pub fn restore_cursor(&mut self) {
        self.grid.cursor = self.cursor_before.take().unwrap_or(self.grid.cursor);
    }

    pub fn refresh(&mut self, season: &Season, saved: &SavedLeague, today: Date) {
        let is_new = self.blocks.is_empty();
        let same_week = |shown: &Week| {
            season.league.schedule.week(shown.number).or(season.week_on(Some(shown.date))).cloned()
        };
        let shown = self.week.take().and_then(|shown| {
            same_week(&shown).or(season.league.schedule.is_empty().then_some(shown))
        });
        self.week = shown.or_else(|| season.week_after(season.night()).cloned());
        (self.matches, self.blocks) = (Vec::new(), Vec::new());
        let Some(week) = &self.week else { return };
        for booking in self.bookings_of(week, season) {
            let note = self.note_for(week, &booking, season);
            let sheets = if note.is_none() {
                paper::sheets(season, week, &booking, saved.series(), today)
            } else {
                Vec::new()
            };
            let shown = GridMatch {
                booking,
                sides: sheets.into_iter().map(|sheet| GridSide::of(sheet, season)).collect(),
            };
            self.blocks.push(shown.block(week, season, note));
            self.matches.push(shown);
        }
        if is_new {
            self.grid = ScoreGrid::starting_in(&self.blocks);
        }
        self.grid.settle(&self.blocks);
    }

    pub(super) fn at_cursor(&self) -> Option<(&GridSide, BowlerId)> {
        let Cursor { block, panel, row, .. } = self.grid.cursor;
        let side = self.matches.get(block)?.sides.get(panel)?;
        Some((side, *side.bowlers.get(row)?))
    }

    pub(super) fn entry_at_cursor(&self) -> Option<&Entry> {
        self.at_cursor()?.0.entry(self.grid.cursor.row, self.grid.cursor.game)
    }

    fn show(&mut self, week: Option<Week>, season: &Season, saved: &SavedLeague, today: Date) {
        (self.week, self.reopened) = (week, None);
        self.refresh(season, saved, today);
        self.grid = ScoreGrid::starting_in(&self.blocks);
    }

    fn bookings_of(&self, week: &Week, season: &Season) -> Vec<Booking> {
        let named = self
            .added
            .iter()
            .filter(|night| night.date == week.date && season.league.schedule.is_empty());
        let named: Vec<Booking> = named.flat_map(|night| night.bookings.clone()).collect();
        let mut bookings = progress::matches_of(season, week);
        // An added match keeps its position in the grid once it has scores.
        bookings.retain(|bowled| {
            !named
                .iter()
                .any(|booking| booking.teams().iter().any(|team| bowled.teams().contains(team)))
        });
        [bookings, named].concat()
    }

    /// What is shown in place of a match that takes no scores just now.
    fn note_for(&self, week: &Week, booking: &Booking, season: &Season) -> Option<&'static str> {
        if progress::has_begun(season, week, booking) || self.reopened.as_ref() == Some(booking) {
            None
        } else if season.league.match_for(week, booking).is_none() {
            Some("Its teams come from the standings, once the week before has scores.")
        } else if booking.is_postponed {
            Some("Postponed. Press Enter to key in the make-up.")
        } else {
            let is_covered = season.week_of(Some(week.date)) <= season.league.weeks_bowled;
            is_covered.then_some("In the figures so far. If a make-up is owed, press m.")
        }
    }
}

pub(super) fn act(
    open: &mut Open,
    action: Action,
    card_id: CardId,
    model: &Model,
) -> Outcome<Request> {
    let (scores, today) = (&mut open.scores, model.clock.day());
    let has_balls = scores.entry_at_cursor().is_some_and(|entry| !entry.balls().is_empty());
    let booking = scores.matches.get(scores.grid.cursor.block).map(|shown| shown.booking.clone());
    match action {
        _ if scores.is_typing() => {}
        Action::EarlierGame | Action::LaterGame => return turn_week(open, action, today),
        Action::Add if open.season.league.schedule.is_empty() => {
            let night = scores.week().map_or(today, |week| week.date);
            return Ok(Request::Popup(Popup::Form(schedule::unscheduled_match(night))));
        }
        Action::Add => {
            return Err(Notice::refusal(
                "This league has a schedule. Change its matches under Schedule.",
            ));
        }
        Action::Postpone => return toggle_postponed(open),
        Action::Erase => return open.revisions.undo().map(Request::Effect),
        Action::Confirm if scores.at_cursor().is_none() => {
            scores.reopened = booking.filter(|booking| booking.is_postponed);
            open.refresh(model);
            return Ok(Request::Nothing);
        }
        Action::Resume | Action::Confirm if has_balls || action == Action::Resume => {
            let wanted = scores
                .week()
                .zip(booking)
                .and_then(|(week, booking)| paper::match_in(&open.season, week, &booking));
            return open_card(open, wanted, card_id);
        }
        Action::Blind => return enter(open, Play::Blind(Blind::PENDING), "a blind"),
        Action::Delete => return enter(open, Play::default(), "no score"),
        Action::Substitute(_) => {
            let name = scores.entry_at_cursor().ok_or_else(no_bowler)?.label();
            let question =
                format!("Who bowls for {name}, from game {}?", scores.grid.cursor.game + 1);
            let chooser = Chooser::new(question, choices::substitutes(&open.season));
            return Ok(Request::Popup(Popup::Chooser(chooser.taking_new_names())));
        }
        Action::Raise => return reorder(open, Direction::Up),
        Action::Lower => return reorder(open, Direction::Down),
        Action::Digit(_) if scores.at_cursor().is_none() => return Err(no_bowler()),
        _ => {}
    }
    match scores.grid.update(action, &scores.blocks)? {
        Some(score) => enter(open, Play::ScoreOnly(score), &score.to_string()),
        None => Ok(Request::Nothing),
    }
}

pub(super) fn put_in(open: &mut Open, person: &Person) -> Outcome<Request> {
    let (side, bowler) = open.scores.at_cursor().ok_or_else(no_bowler)?;
    let series = side.sheet.with_substitute(open.scores.grid.cursor.game, bowler, person)?;
    let out = open.scores.entry_at_cursor().map_or("", Entry::label);
    let request = Request::Revise(
        vec![revision(open, side, series)],
        format!("{} bowls for {out}.", person.name()),
    );
    // A substitute who comes in later has a row of their own, under the bowler's.
    open.scores.grid.cursor.row += usize::from(open.scores.grid.cursor.game > 0);
    Ok(request)
}

/// Puts in a substitute who is new to the league, and adds them to the league's substitutes
/// with any average that was typed.
pub(super) fn put_in_newcomer(open: &mut Open, typed: Member) -> Outcome<Request> {
    let mut league = open.season.league.clone();
    let member = Member { person: league.merges.resolve(&typed.person), ..typed };
    if open.season.bowlers().iter().any(|(bowler, _)| bowler.person.id() == member.person.id()) {
        return Err(Notice::refusal(format!(
            "{} is in the league already. Pick them from the list.",
            member.name()
        )));
    }
    changes::enrol(&mut league, member.clone())?;
    let mut request = put_in(open, &member.person)?;
    if let Request::Revise(revisions, _) = &mut request {
        revisions.push(Revision::of_league(Some(&open.season.league), league));
    }
    Ok(request)
}

fn enter(open: &mut Open, play: Play, words: &str) -> Outcome<Request> {
    let ((side, bowler), cursor) =
        (open.scores.at_cursor().ok_or_else(no_bowler)?, open.scores.grid.cursor);
    let revision = revision(open, side, side.sheet.with_play(cursor.game, bowler, play)?);
    let name = open.scores.entry_at_cursor().map_or("", Entry::label);
    let old = open.scores.entry_at_cursor().filter(|entry| entry.has_score());
    let was = old.map(|entry| format!(", in place of {}", entry.score())).unwrap_or_default();
    let what = format!("{name}, game {}: {words}{was}.", cursor.game + 1);
    open.scores.cursor_before = Some(cursor);
    if play != Play::default() {
        open.scores.grid.advance(&open.scores.blocks);
    }
    Ok(Request::Revise(vec![revision], what))
}

fn reorder(open: &mut Open, direction: Direction) -> Outcome<Request> {
    let ((side, bowler), cursor) =
        (open.scores.at_cursor().ok_or_else(no_bowler)?, open.scores.grid.cursor);
    let revision = revision(open, side, side.sheet.reordered(bowler, direction)?);
    open.scores.cursor_before = Some(cursor);
    open.scores.grid.cursor.row =
        if direction == Direction::Up { cursor.row.saturating_sub(1) } else { cursor.row + 1 };
    Ok(Request::Revise(vec![revision], "Changed the lineup for this night.".to_owned()))
}

fn revision(open: &Open, side: &GridSide, after: Series) -> Revision {
    let saved = open.saved.as_ref().zip(side.sheet.source);
    Revision::of_series(
        saved.map(|(saved, index)| (saved.path(index).to_owned(), side.sheet.series.clone())),
        after,
    )
}

fn open_card(open: &Open, wanted: Option<Match>, card_id: CardId) -> Outcome<Request> {
    let saved =
        open.saved.as_ref().zip(open.scores.at_cursor().and_then(|(side, _)| side.sheet.source));
    let work = match saved {
        Some((saved, index)) => FileWork::Resume(card_id, saved.path(index).to_owned()),
        None => FileWork::StartMatch(card_id, wanted.ok_or_else(no_bowler)?),
    };
    Ok(Request::Effect(work.into()))
}

fn toggle_postponed(open: &mut Open) -> Outcome<Request> {
    let (mut league, scores) = (open.season.league.clone(), &mut open.scores);
    let number = scores.week().map(|week| week.number);
    let week = league.schedule.weeks.iter_mut().find(|week| Some(week.number) == number);
    let shown = scores.matches.get(scores.grid.cursor.block).map(|shown| &shown.booking);
    let is_shown = |booking: &&mut Booking| {
        shown.is_some_and(|shown| {
            booking.rivals == shown.rivals
                || booking.teams().is_empty() && booking.lanes == shown.lanes
        })
    };
    let booking = week.and_then(|week| week.bookings.iter_mut().find(is_shown));
    let booking =
        booking.ok_or_else(|| Notice::refusal("Only a match in the schedule can be postponed."))?;
    booking.is_postponed ^= true;
    let what = if booking.is_postponed {
        "Postponed: a make-up is owed."
    } else {
        "This match is no longer postponed."
    };
    if booking.is_postponed {
        scores.grid.cursor = Cursor { block: scores.grid.cursor.block + 1, ..Cursor::default() };
    }
    Ok(Request::Revise(
        vec![Revision::of_league(Some(&open.season.league), league)],
        what.to_owned(),
    ))
}

fn turn_week(open: &mut Open, action: Action, today: Date) -> Outcome<Request> {
    let (mut weeks, shown) = (open.season.weeks().iter(), open.scores.week().map(|week| week.date));
    let week = match action {
        Action::EarlierGame => weeks.rfind(|week| Some(week.date) < shown),
        _ => weeks.find(|week| Some(week.date) > shown),
    };
    let advice = if open.season.league.schedule.is_empty() {
        " Press a to add a match on another night."
    } else {
        ""
    };
    let week =
        week.ok_or_else(|| Notice::refusal(format!("There is no other week that way.{advice}")))?;
    if let Some(saved) = &open.saved {
        open.scores.show(Some(week.clone()), &open.season, saved, today);
    }
    Ok(Request::Nothing)
}

fn no_bowler() -> Notice {
    Notice::refusal("Move to a bowler's game first.")
}

impl From<PaperError> for Notice {
    fn from(error: PaperError) -> Self {
        Self::refusal(error)
    }
}
