//! A match, with whatever scores are in.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Booking, Rivals, Schedule, SheetGame, Side, pairing};
use crate::series::{Entry, LanePair, Occasion, Opponent, Person, Series};

#[derive(Clone, Debug)]
pub struct Fixture {
    /// The night that the match counts for.
    pub date: Option<Date>,
    pub home: Side,
    /// `None` if the home side has a bye or is waiting for its opponent's scores.
    pub away: Option<Side>,
}

impl Fixture {
    pub fn new(date: Option<Date>, mut home: Side, mut away: Option<Side>) -> Self {
        if let Some(away) = &mut away {
            home.opponent = Opponent::Team(away.team.clone());
            away.opponent = Opponent::Team(home.team.clone());
        }
        Self { date, home, away }
    }

    /// The matches in a league's series, oldest first. Each series comes with its index.
    pub fn all_in<'a>(
        series: impl IntoIterator<Item = (usize, &'a Series)>,
        calendar: &Schedule,
    ) -> Vec<Self> {
        let mut fixtures = Vec::new();
        let mut halves: BTreeMap<_, Vec<Side>> = BTreeMap::new();
        let mut unplaced: BTreeMap<_, Vec<SheetGame>> = BTreeMap::new();
        for (index, series) in series.into_iter().filter(|(_, series)| series.has_begun()) {
            let night = calendar.night_of(series);
            match Self::recorded_in(series, night, index) {
                // One team may bowl its part of a match on another day.
                Some(Self { home, away: None, .. }) if home.opponent.is_known() => {
                    halves.entry(night).or_default().push(home);
                }
                Some(fixture) if fixture.away.is_some() => fixtures.push(fixture),
                _ => unplaced
                    .entry(night)
                    .or_default()
                    .extend(SheetGame::all_of(series, Some(index))),
            }
        }
        for (night, games) in unplaced {
            halves.entry(night).or_default().extend(pairing::sides(games));
        }
        for (night, sides) in halves {
            let pairs = pairing::pair(sides, calendar.bookings_on(night));
            fixtures.extend(pairs.into_iter().map(|(home, away)| Self::new(night, home, away)));
        }
        fixtures.sort_by_key(|fixture| fixture.date);
        fixtures
    }

    /// The matches that each night's games show, oldest first.
    pub fn all_among(
        nights: BTreeMap<Option<Date>, Vec<SheetGame>>,
        calendar: &Schedule,
    ) -> Vec<Self> {
        let mut fixtures = Vec::new();
        for (night, games) in nights {
            let pairs = pairing::pair(pairing::sides(games), calendar.bookings_on(night));
            fixtures.extend(pairs.into_iter().map(|(home, away)| Self::new(night, home, away)));
        }
        fixtures
    }

    /// Reads the match that a series records. Returns `None` if the series is not a match, or if
    /// its card has a team that is not in that match.
    fn recorded_in(series: &Series, night: Option<Date>, index: usize) -> Option<Self> {
        let Occasion::Match(recorded) = series.occasion() else { return None };
        let mut sides: Vec<Side> = [&recorded.home]
            .into_iter()
            .chain(recorded.opponent.team())
            .map(|team| Side::new(team.clone(), series.day()))
            .collect();
        for (game, round) in series.counted_rounds() {
            for entry in round.entries().filter(|entry| entry.counts_for_team()) {
                let side = sides.iter_mut().find(|side| entry.team_id() == Some(side.team.id()))?;
                side.add(series.game_number(game), entry.clone());
            }
        }
        sides[0].opponent = recorded.opponent.clone();
        if let Some(away) = sides.get_mut(1) {
            away.opponent = Opponent::Team(recorded.home.clone());
        }
        sides.retain(|side| !side.games.is_empty());
        let mut sides = sides.into_iter().map(|side| Side { sources: [index].into(), ..side });
        Some(Self::new(night, sides.next()?, sides.next()))
    }

    pub fn is_pre_bowled(&self) -> bool {
        self.sides().filter(|side| side.has_scores()).all(|side| side.day < self.date)
    }

    /// The booking that a schedule would have for this match.
    pub(super) fn as_booked(&self) -> Booking {
        let lanes = self.sides().find_map(|side| side.pair_of_lanes);
        let rivals = Rivals::Teams(self.home.team.clone(), self.home.opponent.team().cloned());
        Booking::new(lanes.and_then(LanePair::nth), rivals)
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        [&self.home].into_iter().chain(&self.away)
    }

    /// The side, game number and bowler of each game that was really bowled.
    pub(super) fn bowled_games(&self) -> impl Iterator<Item = (&Side, usize, &Person)> {
        self.sides().flat_map(|side| {
            side.games.iter().flat_map(move |(&number, lineup)| {
                let bowled = lineup.iter().filter(|entry| entry.has_bowled());
                bowled.filter_map(move |entry| Some((side, number, entry.person()?)))
            })
        })
    }

    pub(super) fn sides_mut(&mut self) -> impl Iterator<Item = &mut Side> {
        [&mut self.home].into_iter().chain(&mut self.away)
    }

    pub(super) fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.sides_mut().flat_map(|side| side.games.values_mut().flatten())
    }

    /// Drops the games after the first `most`, which count for nothing.
    pub(super) fn keep_first_games(&mut self, most: usize) {
        for side in self.sides_mut() {
            side.games = std::mem::take(&mut side.games).into_iter().take(most).collect();
        }
    }

    /// Renumbers the away side's games to match the home side's, if they have no number in common.
    /// A team's second match of a night may be written as games 4 to 6, against its opponent's 1 to
    /// 3.
    pub(super) fn align_numbers(&mut self) {
        let Some(away) = &mut self.away else { return };
        let home = &self.home.games;
        if home.len() == away.games.len() && home.keys().all(|game| !away.games.contains_key(game))
        {
            let games = std::mem::take(&mut away.games).into_values();
            away.games = home.keys().copied().zip(games).collect::<BTreeMap<_, _>>();
        }
    }
}
