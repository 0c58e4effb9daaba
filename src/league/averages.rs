//! Each bowler's games over the season, and the average that they give on any night.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::League;
use super::fixtures::Fixture;
use crate::series::{Entry, Name, Score, Team, TeamId, fold};

#[derive(Debug)]
pub(super) struct Averages {
    bowlers: BTreeMap<Key, Bowler>,
    /// Names that were on two teams in the same game of one night, and so are two people.
    namesakes: BTreeSet<String>,
    entering_games: usize,
}

type Key = (String, Option<TeamId>);

#[derive(Debug)]
pub struct Bowler {
    pub name: Name,
    /// From the roster, or else the first that they bowled for. A substitute has none.
    pub team: Option<Team>,
    entering: Option<Score>,
    /// The latest that a sheet gave them.
    given: Option<Score>,
    /// Oldest first.
    games: Vec<(Option<Date>, u16)>,
}

impl Averages {
    pub fn of(league: &League, fixtures: &[Fixture]) -> Self {
        let mut averages = Self {
            bowlers: BTreeMap::new(),
            namesakes: namesakes(fixtures),
            entering_games: league.rules.entering_games.get().into(),
        };
        for member in &league.members {
            let bowler = Bowler {
                entering: member.average,
                ..Bowler::new(&member.name, member.team.clone())
            };
            averages.bowlers.insert(averages.key(&member.name, member.team.as_ref()), bowler);
        }
        for (date, _, entry) in entries(fixtures) {
            let Some(name) = entry.name() else { continue };
            let team = entry.team().cloned().filter(|_| league.members.is_empty());
            let key = averages.key(name, entry.team());
            let bowler = averages.bowlers.entry(key).or_insert_with(|| Bowler::new(name, team));
            bowler.given = entry.average().or(bowler.given);
            bowler.games.extend(entry.counts_for_bowler().then(|| (date, entry.score())));
        }
        averages
    }

    pub fn bowlers(&self) -> impl Iterator<Item = &Bowler> {
        self.bowlers.values()
    }

    pub fn bowler(&self, name: &Name, team: Option<&Team>) -> Option<&Bowler> {
        self.bowlers.get(&self.key(name, team))
    }

    /// Through the night before, or `None` for a bowler who has neither games nor an entering average.
    pub fn before(&self, bowler: &Bowler, date: Option<Date>) -> Option<Score> {
        let earlier = &bowler.games[..bowler.games.partition_point(|&(night, _)| night < date)];
        let entering = bowler.entering.filter(|_| earlier.len() < self.entering_games.max(1));
        entering.or_else(|| mean(earlier.iter().map(|&(_, score)| score)))
    }

    /// What a night uses: failing an earlier one, that night's own.
    pub fn on(&self, bowler: &Bowler, date: Option<Date>) -> Option<Score> {
        let that_night =
            bowler.games.iter().filter(|(night, _)| *night == date).map(|&(_, score)| score);
        self.before(bowler, date).or_else(|| mean(that_night)).or(bowler.given)
    }

    fn key(&self, name: &Name, team: Option<&Team>) -> Key {
        let name = fold(name.as_str());
        let team = team.filter(|_| self.namesakes.contains(&name)).map(|team| team.id().clone());
        (name, team)
    }
}

impl Bowler {
    fn new(name: &Name, team: Option<Team>) -> Self {
        Self { name: name.clone(), team, entering: None, given: None, games: Vec::new() }
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = u16> {
        self.games.iter().map(|&(_, score)| score)
    }

    pub fn average(&self) -> Option<Score> {
        mean(self.scores())
    }
}

/// With the fraction dropped.
pub(super) fn mean(scores: impl Iterator<Item = u16>) -> Option<Score> {
    let (games, pins) =
        scores.fold((0, 0), |(games, pins), score| (games + 1, pins + usize::from(score)));
    Some(Score::at_most(pins.checked_div(games)? as u16))
}

/// Each with its night and the number of its game.
fn entries(fixtures: &[Fixture]) -> impl Iterator<Item = (Option<Date>, usize, &Entry)> {
    fixtures.iter().flat_map(|fixture| {
        let games = fixture.outings().flat_map(|outing| &outing.games);
        games.flat_map(move |(&number, game)| {
            game.iter().map(move |entry| (fixture.date, number, entry))
        })
    })
}

fn namesakes(fixtures: &[Fixture]) -> BTreeSet<String> {
    let mut namesakes = BTreeSet::new();
    for night in fixtures.chunk_by(|one, other| one.date == other.date) {
        let mut teams = BTreeMap::new();
        for (_, number, entry) in entries(night) {
            if teams
                .insert((number, fold(entry.label())), entry.team_id())
                .is_some_and(|other| other != entry.team_id())
            {
                namesakes.insert(fold(entry.label()));
            }
        }
    }
    namesakes
}
