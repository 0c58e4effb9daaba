//! Finding who bowled whom, and in what lineup, from the lines of each night.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::Line;
use crate::series::{Entry, Name, Team};

/// The opponent of a team that has none.
pub const BYE: &str = "Bye";

/// By the game's number.
pub(super) type Lineups<'a> = BTreeMap<usize, Vec<Option<&'a Entry>>>;

/// One team's games against one opponent.
#[derive(Clone, Debug)]
pub(super) struct Outing {
    pub team: Team,
    opponent: Option<Name>,
    pair_of_lanes: Option<u32>,
    /// By number, each in the order given.
    pub games: BTreeMap<usize, Vec<Entry>>,
}

#[derive(Clone, Debug)]
pub(super) struct Fixture {
    pub date: Option<Date>,
    pub home: Outing,
    pub against: Against,
}

#[derive(Clone, Debug)]
pub(super) enum Against {
    Team(Outing),
    Bye,
    /// The other team's scores are not in yet, or nothing says who it was.
    Unknown(Option<Name>),
}

impl Fixture {
    /// Oldest first, with each outing cut to its first `most_games`.
    pub fn all(lines: impl IntoIterator<Item = Line>, most_games: Option<usize>) -> Vec<Self> {
        let mut nights: BTreeMap<Option<Date>, Vec<Line>> = BTreeMap::new();
        lines.into_iter().for_each(|line| nights.entry(line.date).or_default().push(line));
        let mut fixtures: Vec<Self> =
            nights.into_iter().flat_map(|(date, lines)| pair(date, outings(lines))).collect();
        for outing in fixtures.iter_mut().flat_map(Self::outings_mut) {
            while most_games.is_some_and(|most| outing.games.len() > most) {
                outing.games.pop_last();
            }
        }
        fixtures
    }

    pub fn outings(&self) -> impl Iterator<Item = &Outing> {
        let away = if let Against::Team(away) = &self.against { Some(away) } else { None };
        [&self.home].into_iter().chain(away)
    }

    pub fn outings_mut(&mut self) -> impl Iterator<Item = &mut Outing> {
        let away = if let Against::Team(away) = &mut self.against { Some(away) } else { None };
        [&mut self.home].into_iter().chain(away)
    }
}

impl Outing {
    /// Each game's entries by their place. A newcomer takes the place of someone who has gone,
    /// wherever their row is, and a place that nobody takes is `None`.
    pub fn lineups(&self) -> Lineups<'_> {
        let mut holders: Vec<&Entry> = Vec::new();
        let mut lineups = BTreeMap::new();
        for (&number, game) in &self.games {
            let is_in = |entries: &[&Entry], entry: &Entry| {
                entries.iter().any(|other| is_same_bowler(other, entry))
            };
            let present: Vec<&Entry> = game.iter().collect();
            let (staying, new): (Vec<&Entry>, Vec<&Entry>) =
                game.iter().partition(|entry| is_in(&holders, entry));
            let (mut staying, mut new) = (staying.into_iter(), new.into_iter());
            let mut lineup: Vec<Option<&Entry>> = holders
                .iter()
                .map(|holder| if is_in(&present, holder) { staying.next() } else { new.next() })
                .collect();
            lineup.extend(new.map(Some));
            holders = lineup
                .iter()
                .enumerate()
                .map(|(place, entry)| entry.unwrap_or_else(|| holders[place]))
                .collect();
            lineups.insert(number, lineup);
        }
        lineups
    }

    fn games_of(&self, bowler: &Entry) -> impl Iterator<Item = usize> {
        let has_bowler = |game: &[Entry]| game.iter().any(|entry| is_same_bowler(entry, bowler));
        self.games.iter().filter(move |(_, game)| has_bowler(game)).map(|(&number, _)| number)
    }

    fn takes(&self, line: &Line, opponent: Option<&Name>) -> bool {
        let is_same_match = match (&self.opponent, opponent) {
            (Some(own), Some(other)) => own.matches(other),
            (None, None) => {
                self.pair_of_lanes.zip(line.pair_of_lanes()).is_none_or(|(own, other)| own == other)
            }
            _ => true,
        };
        let game = line.number.and_then(|number| self.games.get(&number));
        // A team may have several places that are all called Blind or Vacant.
        let is_repeat = !line.is_stand_in()
            && game.into_iter().flatten().any(|entry| is_same_bowler(entry, &line.entry));
        is_same_match && !is_repeat
    }

    fn names(&self, other: &Self) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.matches(other.team.name()))
    }

    fn has_bye(&self) -> bool {
        self.opponent.as_ref().is_some_and(|opponent| opponent.as_str().eq_ignore_ascii_case(BYE))
    }
}

fn is_same_bowler(one: &Entry, other: &Entry) -> bool {
    one.name().is_some_and(|name| other.is_named(name))
}

fn outings(lines: Vec<Line>) -> Vec<Outing> {
    let opponents: Vec<Option<Name>> = lines
        .chunk_by(|line, next| line.opponent() == next.opponent())
        .flat_map(|run| std::iter::repeat_n(opposing_team(&run[0], &lines), run.len()))
        .collect();
    let mut all: Vec<Outing> = Vec::new();
    for (line, opponent) in lines.into_iter().zip(opponents) {
        let Some(team) = line.entry.team().cloned() else { continue };
        let place = all.iter().rposition(|outing| {
            outing.team.id() == team.id() && outing.takes(&line, opponent.as_ref())
        });
        let outing = match place {
            Some(place) => &mut all[place],
            None => all.push_mut(Outing {
                team,
                opponent: None,
                pair_of_lanes: None,
                games: BTreeMap::new(),
            }),
        };
        outing.opponent = outing.opponent.take().or(opponent);
        outing.pair_of_lanes = outing.pair_of_lanes.or(line.pair_of_lanes());
        let number =
            line.number.unwrap_or_else(|| outing.games_of(&line.entry).max().unwrap_or(0) + 1);
        outing.games.entry(number).or_default().push(line.entry);
    }
    all
}

/// An opponent column may hold the bowler opposite rather than their team.
fn opposing_team(line: &Line, night: &[Line]) -> Option<Name> {
    let named = line.opponent()?;
    let teams = || night.iter().filter_map(|other| Some((other, other.entry.team()?.name())));
    let team = teams().find(|(_, team)| *team == named).or_else(|| {
        teams().find(|(other, team)| team.matches(named) || other.entry.is_named(named))
    });
    Some(team.map_or(named, |(_, team)| team).clone())
}

fn pair(date: Option<Date>, outings: Vec<Outing>) -> Vec<Fixture> {
    let is_named = |one: &Outing, other: &Outing| {
        (one.names(other) && (other.opponent.is_none() || other.names(one)))
            || (other.names(one) && one.opponent.is_none())
    };
    let is_beside = |one: &Outing, other: &Outing| {
        one.pair_of_lanes.is_some()
            && one.pair_of_lanes == other.pair_of_lanes
            && !one.has_bye()
            && !other.has_bye()
    };
    let mut fixtures = Vec::new();
    let left = pair_off(date, outings, is_named, &mut fixtures);
    let mut left = pair_off(date, left, is_beside, &mut fixtures);
    let is_unplaced = |outing: &Outing| outing.opponent.is_none() && outing.pair_of_lanes.is_none();
    if left.iter().filter(|outing| !outing.has_bye()).count() == 2 {
        left = pair_off(
            date,
            left,
            |one, other| is_unplaced(one) && is_unplaced(other),
            &mut fixtures,
        );
    }
    // With every other team matched, the one left over had a bye.
    let is_odd_one_out = left.len() == 1 && !fixtures.is_empty() && left[0].opponent.is_none();
    fixtures.extend(left.into_iter().map(|home| {
        let against = if home.has_bye() || is_odd_one_out {
            Against::Bye
        } else {
            Against::Unknown(home.opponent.clone())
        };
        Fixture { date, home, against }
    }));
    fixtures
}

/// Returns those that found no opponent.
fn pair_off(
    date: Option<Date>,
    outings: Vec<Outing>,
    met: impl Fn(&Outing, &Outing) -> bool,
    fixtures: &mut Vec<Fixture>,
) -> Vec<Outing> {
    let mut waiting: Vec<Outing> = Vec::new();
    for mut away in outings {
        let Some(place) =
            waiting.iter().position(|home| home.team.id() != away.team.id() && met(home, &away))
        else {
            waiting.push(away);
            continue;
        };
        let home = waiting.remove(place);
        // In a second match of the night, one team's games may be numbered on from its first.
        if home.games.len() == away.games.len()
            && home.games.keys().all(|number| !away.games.contains_key(number))
        {
            away.games = home.games.keys().copied().zip(away.games.into_values()).collect();
        }
        fixtures.push(Fixture { date, home, against: Against::Team(away) });
    }
    waiting
}
