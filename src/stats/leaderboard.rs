//! One ranking across lanes, by total pins.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use bowling::Rules;
use jiff::civil::{Date, DateTime};

use super::Repeats;
use crate::series::{
    Entry, HandicapRules, Lanes, Name, Person, PersonId, Series, Team, Totals, fold, label,
};

/// One bowler's game, as far as it has got.
pub struct RankedGame {
    pub entry: Entry,
    pub rules: Rules,
    pub handicap_rules: HandicapRules,
    pub day: Option<Date>,
    /// Which of the bowler's games it is, if that is known.
    pub number: Option<usize>,
    /// With the name, it tells one person from another.
    pub lane: Option<Name>,
    /// The title of its series.
    pub party: Option<Name>,
    /// When its series began, which is all that tells one unnamed bowler from another.
    pub began: Option<DateTime>,
}

/// A ranking for each set of rules that was bowled under, with the standard rules first. A no-tap
/// game is no match for a standard one.
#[derive(Default)]
pub struct Leaderboard(pub BTreeMap<Rules, Ranking>);

pub struct Ranking {
    pub bowlers: Vec<Standing>,
    pub teams: Vec<Standing>,
    /// The bowlers of each party that has several lanes, and is not alone in the house.
    pub parties: Vec<(Name, Vec<Standing>)>,
}

/// A bowler's or a team's.
#[derive(Clone, Default)]
pub struct Standing {
    /// From 1. Equal totals share one.
    pub rank: usize,
    pub name: String,
    pub lane: Option<Name>,
    pub team: Option<Team>,
    pub party: Option<Name>,
    pub games: usize,
    pub totals: Totals,
    pub is_unfinished: bool,
}

impl RankedGame {
    /// A night that is on record twice counts once, as its league has it.
    pub fn all_in<'a>(series: impl IntoIterator<Item = &'a Series>) -> Vec<Self> {
        let series = Repeats::take_out_of_all(series, |series| series.league().is_none());
        series.iter().flat_map(|series| Self::all_of(series)).collect()
    }

    /// A party that has moved is on its last lane for all of its games.
    fn all_of(series: &Series) -> Vec<Self> {
        let lanes: HashMap<_, _> =
            series.entries().map(|entry| (entry.id(), entry.lane())).collect();
        let mut games = Vec::new();
        for (game, round) in series.begun_rounds() {
            games.extend(round.entries().map(|entry| Self {
                entry: entry.clone(),
                rules: round.rules(),
                handicap_rules: round.handicap_rules(),
                day: series.day(),
                number: Some(series.game_number(game)),
                lane: lanes[&entry.id()].cloned(),
                party: series.title.clone(),
                began: series.date,
            }));
        }
        games
    }

    /// In a sheet, a name that has each numbered game only once is one bowler who changed lanes.
    pub fn follow_moves(games: &mut [Self]) {
        let mut by_person: HashMap<Option<PersonId>, Vec<&mut Self>> = HashMap::new();
        for game in games {
            by_person.entry(game.entry.person_id()).or_default().push(game);
        }
        for own in by_person.values_mut() {
            let mut seen = HashSet::new();
            if own.iter().all(|game| game.number.is_some() && seen.insert((game.day, game.number)))
            {
                let lane = own.last().and_then(|last| last.lane.clone());
                for game in own.iter_mut() {
                    game.lane.clone_from(&lane);
                }
            }
        }
    }

    pub fn is_on(&self, lanes: &Lanes) -> bool {
        let number = self.lane.as_ref().and_then(|lane| lane.as_str().parse().ok());
        lanes.iter().any(|lane| Some(lane) == number)
    }
}

impl Leaderboard {
    pub fn of(games: impl IntoIterator<Item = RankedGame>) -> Self {
        let mut by_rules: BTreeMap<Rules, Vec<RankedGame>> = BTreeMap::new();
        for game in games {
            by_rules.entry(game.rules).or_default().push(game);
        }
        let rankings = by_rules.into_iter().map(|(rules, games)| (rules, Ranking::of(games)));
        Self(rankings.filter(|(_, ranking)| !ranking.bowlers.is_empty()).collect())
    }

    pub fn of_series<'a>(series: impl IntoIterator<Item = &'a Series>) -> Self {
        Self::of(RankedGame::all_in(series))
    }

    pub fn bowlers(&self) -> impl Iterator<Item = (Rules, &Standing)> {
        self.0
            .iter()
            .flat_map(|(&rules, ranking)| ranking.bowlers.iter().map(move |bowler| (rules, bowler)))
    }
}

impl Ranking {
    /// A blind counts only for its team, and a pacer for nobody.
    fn of(games: Vec<RankedGame>) -> Self {
        let (mut bowlers, mut teams) =
            (BTreeMap::<_, Standing>::new(), BTreeMap::<_, Standing>::new());
        for game in
            games.into_iter().filter(|game| game.entry.has_score() && !game.entry.is_pacer())
        {
            let entry = &game.entry;
            if let Some(team) = entry.team() {
                teams.entry(team.id().clone()).or_default().add(team.name().as_str(), &game);
            }
            if entry.has_bowled() {
                let [lane, party] = [&game.lane, &game.party]
                    .map(|name| name.as_ref().map(|name| fold(name.as_str())));
                let began = if entry.name().is_none() { game.began } else { None };
                let person = (entry.person().map(Person::sort_key), lane, party, began);
                let bowler = bowlers.entry(person).or_default();
                bowler.add(label(entry.name()), &game);
                (bowler.lane, bowler.team) = (game.lane.clone(), entry.team().cloned());
                bowler.party.clone_from(&game.party);
            }
        }
        let bowlers = ranked(bowlers.into_values());
        Self { parties: parties_among(&bowlers), bowlers, teams: ranked(teams.into_values()) }
    }

    pub fn has_handicaps(&self) -> bool {
        self.bowlers.iter().any(|bowler| bowler.totals.scratch != bowler.totals.with_handicap)
    }
}

impl Standing {
    fn add(&mut self, name: &str, game: &RankedGame) {
        name.clone_into(&mut self.name);
        self.games += 1;
        self.totals = self.totals + game.entry.totals(game.handicap_rules);
        self.is_unfinished |= !game.entry.is_complete();
    }
}

fn parties_among(bowlers: &[Standing]) -> Vec<(Name, Vec<Standing>)> {
    let mut parties: BTreeMap<String, (Name, Vec<Standing>)> = BTreeMap::new();
    for bowler in bowlers {
        if let Some(party) = &bowler.party {
            let (_, members) =
                parties.entry(fold(party.as_str())).or_insert_with(|| (party.clone(), Vec::new()));
            members.push(bowler.clone());
        }
    }
    let has_own_ranking = |members: &[Standing]| {
        members.len() < bowlers.len() && members.iter().any(|member| member.lane != members[0].lane)
    };
    let parties = parties.into_values().filter(|(_, members)| has_own_ranking(members));
    parties.map(|(name, members)| (name, ranked(members.into_iter()))).collect()
}

fn ranked(standings: impl Iterator<Item = Standing>) -> Vec<Standing> {
    let mut all: Vec<Standing> = standings.collect();
    all.sort_by_key(|standing| Reverse(standing.totals.with_handicap));
    let mut rank = 1;
    for equals in
        all.chunk_by_mut(|one, other| one.totals.with_handicap == other.totals.with_handicap)
    {
        for standing in equals.iter_mut() {
            standing.rank = rank;
        }
        rank += equals.len();
    }
    all
}
