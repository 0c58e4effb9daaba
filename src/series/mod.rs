//! Bowlers and their games: turn order, repairs, handicaps and teams.
//!
//! Read this file first. A [`Series`] is the games of one outing, a [`Round`] (in `round/`) is one
//! game for all of the bowlers, and an [`Entry`] (in `entry.rs`) is one row of that game. A larger
//! job on a series, such as putting in `substitutes`, is a module of functions.
//!
//! A change that fails may leave its series half changed. [`UndoableSeries::change`] works on a
//! copy, which is what makes a refusal change nothing.

mod average;
mod blind;
mod contest;
mod crew;
mod entry;
mod error;
mod handicap;
mod id;
mod lanes;
pub mod lineup;
mod merges;
mod name;
mod occasion;
pub mod parts;
mod person;
mod play;
mod presence;
pub mod ranking;
mod roll_off;
mod round;
pub mod sharing;
mod side;
mod standings;
pub mod substitutes;
mod tags;
mod team;
#[cfg(test)]
pub mod tests;
mod undo;

use std::collections::BTreeSet;
use std::sync::Arc;

use bowling::Rules;
use jiff::civil::{Date, DateTime, Time};

use crate::clock::day_of;
pub use average::{Average, Relief};
pub use blind::{BLIND_MARK, Blind, BlindFrames, LEFT_OUT_MARK, totals_so_far};
pub use contest::{Contest, Decider, MatchScore, MatchSide, Verdict};
pub use crew::{BallNumber, Crew, CrewMember, Rotation, Substitution};
pub use entry::{Details, Entry, label};
pub use error::Refusal;
pub use handicap::{HandicapRules, OutOfRange, Percent, Score, UpTo};
pub use id::{BowlerId, Id, PersonId, SeriesId};
pub use lanes::{LaneNumber, LanePair, Lanes};
pub use lineup::{Direction, MOST_BOWLERS, Profile, Status};
pub use merges::{Merge, Merges};
pub use name::{Name, NameError, fold, most_like, printable};
pub use occasion::{BYE, Match, Occasion, Opponent, TournamentPart};
pub use person::Person;
pub use play::Play;
pub use presence::{Arrival, Presence};
pub use ranking::Ranked;
pub use roll_off::RollOff;
pub use round::{
    FrameRef, Joining, Round, Transfer, assembly, blinds, bowling_order, early_finish, latecomers,
    repair, shift, shift_balls, sides, spaced_marks, turn,
};
pub use side::{Outlook, Side};
pub use standings::{Lead, Tally, Totals};
pub use substitutes::Stint;
pub use tags::{Note, Tags};
pub use team::{Spellings, Team, TeamId};
pub use undo::UndoableSeries;

/// The games that a group bowls in one outing. Copies share the games they have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub id: SeriesId,
    pub title: Option<Name>,
    /// When the series began, by the clock at the lanes.
    pub date: Option<DateTime>,
    pub note: Option<Note>,
    /// How the winner is decided, if the series is a match of several games between two sides.
    pub contest: Option<Contest>,
    occasion: Occasion,
    /// A series always has at least one round.
    rounds: Vec<Arc<Round>>,
}

impl Series {
    /// A series with one unnamed bowler, ready for a ball.
    pub fn blank() -> Self {
        Self::of_round(Round::new(
            Rules::Standard,
            HandicapRules::default(),
            [Entry::new(BowlerId(1), None, Play::default())],
        ))
    }

    pub fn of_round(round: Round) -> Self {
        Self {
            id: SeriesId(Id::random()),
            title: None,
            date: None,
            note: None,
            contest: None,
            occasion: Occasion::OpenPlay,
            rounds: vec![Arc::new(round)],
        }
    }

    /// Makes a series of these rounds, or `None` if there are none.
    pub fn of_rounds(rounds: impl IntoIterator<Item = Round>) -> Option<Self> {
        let mut rounds = rounds.into_iter();
        let mut series = Self::of_round(rounds.next()?);
        series.rounds.extend(rounds.map(Arc::new));
        Some(series)
    }

    /// The same series with other games, of which there must be one at least.
    fn with_rounds(&self, rounds: Vec<Arc<Round>>) -> Self {
        let (title, note, occasion) =
            (self.title.clone(), self.note.clone(), self.occasion.clone());
        Self { id: self.id, title, date: self.date, note, contest: self.contest, occasion, rounds }
    }

    pub fn rounds(&self) -> &[Arc<Round>] {
        &self.rounds
    }

    pub fn last_index(&self) -> usize {
        self.rounds.len() - 1
    }

    /// The number that people see for the game at this index, counting from 1.
    pub fn game_number(&self, index: usize) -> usize {
        self.rounds[index].number.unwrap_or(index + 1)
    }

    /// The game's name, such as "Game 4".
    pub fn game_name(&self, index: usize) -> String {
        self.rounds[index].name(self.game_number(index))
    }

    /// The game's name with the number of the last game, such as "Game 4 of 6".
    pub fn game_name_of_all(&self, index: usize) -> String {
        let last_game = self.rounds.iter().rposition(|round| round.roll_off().is_none());
        match last_game.filter(|_| self.rounds[index].roll_off().is_none()) {
            Some(last) => format!("{} of {}", self.game_name(index), self.game_number(last)),
            None => self.game_name(index),
        }
    }

    /// Gives the games these numbers, raising any that is not above the one before.
    pub fn number_games(&mut self, numbers: impl IntoIterator<Item = usize>) {
        let mut latest = 0;
        for (index, number) in numbers.into_iter().enumerate() {
            latest = number.max(latest + 1);
            let number = (latest != index + 1).then_some(latest);
            if self.rounds[index].number != number {
                self.round_mut(index).number = number;
            }
        }
    }

    /// The game being bowled.
    pub fn current(&self) -> &Round {
        &self.rounds[self.last_index()]
    }

    pub fn current_mut(&mut self) -> &mut Round {
        self.round_mut(self.last_index())
    }

    pub fn round_mut(&mut self, index: usize) -> &mut Round {
        Arc::make_mut(&mut self.rounds[index])
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.rounds.iter().flat_map(|round| round.entries())
    }

    /// Each bowler's first entry, in the order they appear.
    pub fn bowlers(&self) -> Vec<&Entry> {
        let mut seen = BTreeSet::new();
        self.entries().filter(|entry| seen.insert(entry.id)).collect()
    }

    /// The games that have begun, each with its index.
    pub fn begun_rounds(&self) -> impl DoubleEndedIterator<Item = (usize, &Round)> {
        self.rounds.iter().map(Arc::as_ref).enumerate().filter(|(_, round)| round.has_begun())
    }

    /// The games that have begun, without the roll-offs, whose pins count in no total.
    pub fn counted_rounds(&self) -> impl DoubleEndedIterator<Item = (usize, &Round)> {
        self.begun_rounds().filter(|(_, round)| round.roll_off().is_none())
    }

    pub fn day(&self) -> Option<Date> {
        self.date.map(|date| date.date())
    }

    /// The day of the evening in which the series began. A series that began just after midnight
    /// counts for the day before.
    pub fn evening(&self) -> Option<Date> {
        if self.was_keyed_live() { self.date.map(day_of) } else { self.day() }
    }

    /// Only a series that was keyed in as it was bowled has a time of day.
    pub fn was_keyed_live(&self) -> bool {
        self.date.is_some_and(|date| date.time() != Time::MIN)
    }

    pub fn occasion(&self) -> &Occasion {
        &self.occasion
    }

    /// A series that leaves its league keeps the figures that the league last gave it.
    pub fn set_occasion(&mut self, occasion: Occasion) {
        if occasion.league().is_none() {
            self.keep_league_figures();
        }
        self.occasion = occasion;
    }

    /// Treats the averages and the formula that came from a league as if they had been typed, so
    /// that they are saved. It is for a series whose league can no longer be asked.
    pub fn keep_league_figures(&mut self) {
        for round in &mut self.rounds {
            if round.entries().any(Entry::is_average_derived) {
                let round = Arc::make_mut(round);
                round.follows_league = false;
                round.for_each_entry(|entry| {
                    entry.keep_averages();
                    if let Some(Relief { average: Some(average), .. }) = &mut entry.relief {
                        *average = Average::Given(average.score());
                    }
                });
            }
        }
    }

    /// Replaces each person with the one that `identify` returns for them and their team.
    pub fn identify_people(&mut self, identify: impl Fn(&Person, Option<&Team>) -> Person) {
        for round in &mut self.rounds {
            let entries: Vec<Entry> =
                round.entries().map(|entry| entry.identified(&identify)).collect();
            if !round.entries().eq(&entries) {
                let round = Arc::make_mut(round);
                round.entries = entries.into_iter().map(Arc::new).collect();
                bowling_order::label_namesakes(round);
            }
        }
    }

    /// Replaces each team with the one that `identify` returns, wherever it is named: as a bowler's
    /// team, as their opponent, or in the match.
    pub fn identify_teams(&mut self, identify: impl Fn(&Team) -> Team) {
        if let Occasion::Match(saved) = &mut self.occasion {
            let Match { home, opponent, .. } = Arc::make_mut(saved);
            *home = identify(home);
            if let Opponent::Team(away) = opponent {
                *away = identify(away);
            }
        }
        for round in &mut self.rounds {
            let changed =
                round.entries().filter_map(|entry| entry.with_teams_identified(&identify));
            for entry in changed.collect::<Vec<_>>() {
                Arc::make_mut(round).replace_entry(entry).ok();
            }
        }
    }

    pub fn rename_team(&mut self, old: &Team, new: &Team) -> Result<(), Refusal> {
        if old.id() != new.id() && self.entries().any(|entry| entry.team_id() == Some(new.id())) {
            return Err(Refusal::NameTaken(new.name().clone()));
        }
        self.identify_teams(|team| if team == old { new } else { team }.clone());
        Ok(())
    }

    /// Whether the series counts for no league and no tournament.
    pub fn is_open_play(&self) -> bool {
        self.occasion == Occasion::OpenPlay
    }

    /// Whether the series was bowled in competition: for a league or a tournament, as a match, or
    /// between teams.
    pub fn is_competition(&self) -> bool {
        !self.is_open_play() || self.contest.is_some() || self.current().teams().len() > 1
    }

    /// The id of the league that the series counts for.
    pub fn league(&self) -> Option<&Name> {
        self.occasion().league()
    }

    /// What tells this bowler from anyone else of the same name, among many series: `Mike (Owls)`
    /// for a namesake, `Mum (lane 3, 2026-03-24 19:05)` for a guest, and otherwise just the name.
    pub fn full_label(&self, entry: &Entry) -> String {
        let name = label(entry.name());
        if entry.person().is_none_or(Person::is_known_by_name) {
            return name.to_owned();
        }
        if let Some(team) = self.league().and(entry.team()) {
            return format!("{name} ({team})");
        }
        let lane = entry.lane().map_or_else(|| "guest".to_owned(), |lane| format!("lane {lane}"));
        let date = self.date.map(|date| date.strftime(", %F %R").to_string()).unwrap_or_default();
        format!("{name} ({lane}{date})")
    }

    /// Whether a name that has just been typed is this bowler's name, or their full label.
    pub fn is_called(&self, entry: &Entry, name: &Name) -> bool {
        entry.answers_to(name)
            || entry.person().is_some() && fold(&self.full_label(entry)) == fold(name.as_str())
    }

    pub fn has_begun(&self) -> bool {
        self.begun_rounds().next().is_some()
    }

    /// Each bowler's games that have a score, in the order of the card.
    pub fn scored_entries(&self) -> impl Iterator<Item = &Entry> {
        let entries = self.counted_rounds().flat_map(|(_, round)| round.entries());
        entries.filter(|entry| entry.has_score())
    }

    /// The series as it stood at the end of this game.
    pub fn up_to(&self, game: usize) -> Self {
        self.with_rounds(self.rounds[..=game].to_vec())
    }

    pub fn start_next_game(&mut self) {
        self.rounds.push(Arc::new(self.current().successor()));
        substitutes::settle(self);
    }

    pub fn start_roll_off(&mut self, kind: RollOff) {
        self.start_next_game();
        self.current_mut().make_roll_off(kind);
    }

    /// Drops the last game if it has not begun and is not the only one.
    pub fn drop_unbegun_game(&mut self) -> bool {
        self.rounds.len() > 1 && self.rounds.pop_if(|last| !last.has_begun()).is_some()
    }

    /// A new series with the same title, bowlers, teams and averages, and everyone present. It
    /// counts for no league.
    pub fn rematch(&self) -> Self {
        let mut round = self.current().successor();
        round.for_each_entry(|entry| {
            entry.play = Play::default();
            entry.presence = Presence::Here;
            entry.details = None;
            entry.tags = Tags::default();
            entry.keep_averages();
            entry.stands_in_for = None;
            if entry.begun_by.take().is_some() {
                (entry.average, entry.handicap, entry.relief) = (None, None, None);
            }
        });
        round.number = None;
        round.follows_league = false;
        round.restart(self.current().rules());
        let contest = self.contest.map(|contest| match contest {
            Contest::BestOf { games, .. } => Contest::best_of(games),
            by_pins => by_pins,
        });
        Self { title: self.title.clone(), contest, ..Self::of_round(round) }
    }

    pub fn tally(&self) -> Tally {
        Tally::of(self.counted_rounds().map(|(_, round)| round))
    }

    /// The lead over all the games, once there are two and the last is over.
    pub fn winner(&self) -> Option<Lead<'_>> {
        let mut latest_first = self.counted_rounds().rev().map(|(_, round)| round);
        let last = latest_first.next()?;
        if !last.is_over() || latest_first.next().is_none() {
            return None;
        }
        let mut seen = BTreeSet::new();
        let bowlers =
            self.scored_entries().filter(|entry| entry.competes() && seen.insert(entry.id));
        Lead::among(last.teams(), bowlers, &ranking::judged_tally(self)).filter(Lead::is_contested)
    }

    /// The lane of the series' last game, if everyone was on the same one.
    pub fn lane(&self) -> Option<&Name> {
        let mut lanes = self.current().entries().map(Entry::lane);
        let first = lanes.next()??;
        lanes.all(|lane| lane == Some(first)).then_some(first)
    }

    /// Records the game being bowled as on this lane. Earlier games keep theirs.
    pub fn put_on_lane(&mut self, number: LaneNumber) {
        let lane = Name::shortened(&number.to_string());
        if self.lane() != lane.as_ref() {
            self.current_mut().for_each_entry(|entry| {
                Arc::make_mut(entry.details.get_or_insert_default()).lane.clone_from(&lane);
            });
        }
    }

    /// Sets the bowler's tags for this game. Their next game gets them too, if it is the current
    /// one, is not yet bowled and had the same tags.
    pub fn set_tags(&mut self, game: usize, bowler: BowlerId, tags: &Tags) -> Result<(), Refusal> {
        let entry = self.round_mut(game).entry_mut(bowler)?;
        let old = std::mem::replace(&mut entry.tags, tags.clone());
        if game + 1 == self.last_index()
            && let Ok(next) = self.current_mut().entry_mut(bowler)
            && !next.has_bowled()
            && next.tags == old
        {
            next.tags = tags.clone();
        }
        Ok(())
    }

    /// The tags of this bowler's latest game, or none if they have yet to bowl.
    fn latest_tags_of(&self, bowler: BowlerId) -> Tags {
        let latest = self.entries().rfind(|entry| entry.id == bowler);
        latest.map(|entry| entry.tags.clone()).unwrap_or_default()
    }

    /// The latest game of the bowler whom a typed name means.
    pub fn bowler_named(&self, name: &Name) -> Option<&Entry> {
        self.entries().rfind(|entry| entry.answers_to(name))
    }

    pub fn latest_entry_for(&self, person: &Person) -> Option<&Entry> {
        self.entries().rfind(|entry| entry.is_for(person))
    }

    pub fn unused_id(&self) -> Result<BowlerId, Refusal> {
        let mut ids = (1..=u32::MAX).map(BowlerId);
        ids.find(|&id| self.entries().all(|entry| entry.id != id)).ok_or(Refusal::CardFull)
    }
}
