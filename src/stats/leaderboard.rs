//! One ranking across lanes, by total pins.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use bowling::Rules;
use jiff::civil::Date;

use super::Repeats;
use crate::evening::{PartyId, Visit};
use crate::series::{
    Entry, HandicapRules, Id, Lanes, Name, Person, PersonId, Series, Team, Totals, fold, label,
};

/// One bowler's game, as far as it has got.
pub struct RankedGame {
    pub entry: Entry,
    pub rules: Rules,
    pub handicap_rules: HandicapRules,
    pub day: Option<Date>,
    /// The game's number in the bowler's series, if that is known.
    pub number: Option<usize>,
    pub lane: Option<Name>,
    pub party: Option<Party>,
    pub identity: Identity,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Party {
    pub id: PartyId,
    pub name: Name,
}

/// What tells a game's bowler from everyone else on the leaderboard.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identity {
    /// A desk knows who is who, whichever lanes they bowl on.
    Person,
    /// Anywhere else, one name on two lanes or in two parties is two people.
    NameAndLane,
    /// A bowler with no name is known only by their visit, or else by their series.
    Unnamed(Id),
}

/// The part of the house that a leaderboard is narrowed to.
#[derive(Clone, Default)]
pub struct Selection {
    pub party: Option<Name>,
    pub lanes: Option<Lanes>,
}

/// A ranking for each set of rules that was bowled under, with the standard rules first. A no-tap
/// game is no match for a standard one.
#[derive(Clone, Default)]
pub struct Leaderboard(pub BTreeMap<Rules, Ranking>);

#[derive(Clone)]
pub struct Ranking {
    pub bowlers: Vec<Standing>,
    pub teams: Vec<Standing>,
    /// A separate ranking for each party that has several lanes, unless it is the only party in the
    /// house.
    pub parties: Vec<(Name, Vec<Standing>)>,
}

/// One row of a ranking, for a bowler or a team.
#[derive(Clone, Default)]
pub struct Standing {
    /// The rank counts from 1, and equal totals share a rank.
    pub rank: usize,
    pub name: String,
    pub lane: Option<Name>,
    pub team: Option<Team>,
    pub party: Option<Party>,
    pub games: usize,
    pub totals: Totals,
    pub is_unfinished: bool,
}

impl RankedGame {
    /// Collects every game in these series. A game bowled at a desk takes its day, lane and party
    /// from its visit. A night that is on record twice counts once, and the record from a league or
    /// a desk is the one kept.
    pub fn all_in<'a>(series: impl IntoIterator<Item = &'a Series>, visits: &[Visit]) -> Vec<Self> {
        let is_open_play = |series: &Series| {
            series.is_open_play() && !visits.iter().any(|visit| visit.has_series(series.id))
        };
        let series = Repeats::remove_repeats_from_all(series, is_open_play);
        series.iter().flat_map(|series| Self::all_of(series, visits)).collect()
    }

    /// Collects the games of one series. If a party has moved, all of its games are listed on its
    /// last lane.
    fn all_of(series: &Series, visits: &[Visit]) -> Vec<Self> {
        let lanes: HashMap<_, _> =
            series.entries().map(|entry| (entry.id(), entry.lane())).collect();
        let visits: Vec<&Visit> =
            visits.iter().filter(|visit| visit.has_series(series.id)).collect();
        let (mut games, mut bowled) = (Vec::new(), 0);
        for (index, round) in series.counted_rounds() {
            for entry in round.entries() {
                let game = Self {
                    entry: entry.clone(),
                    rules: round.rules(),
                    handicap_rules: round.handicap_rules(),
                    day: series.evening(),
                    number: Some(series.game_number(index)),
                    lane: lanes[&entry.id()].cloned(),
                    party: series.title.clone().map(Party::called),
                    identity: match entry.person() {
                        None => Identity::Unnamed(series.id.0),
                        Some(_) if visits.is_empty() => Identity::NameAndLane,
                        Some(_) => Identity::Person,
                    },
                };
                let visit = visits.iter().find(|visit| visit.covers(series.id, bowled));
                games.push(visit.into_iter().fold(game, |game, visit| game.during(visit)));
                bowled += usize::from(entry.has_bowled());
            }
        }
        games
    }

    fn during(self, visit: &Visit) -> Self {
        Self {
            day: Some(visit.day()),
            lane: Name::shortened(&visit.lane().to_string()),
            party: visit.name.clone().map(|name| Party { id: visit.party, name }),
            identity: match self.identity {
                Identity::Unnamed(_) => Identity::Unnamed(visit.id),
                named => named,
            },
            ..self
        }
    }

    /// Puts all the games of a bowler who changed lanes on their last lane. In a sheet, a name that
    /// has each numbered game only once is taken to be one bowler.
    pub fn follow_moves(games: &mut [Self]) {
        let mut by_person: HashMap<Option<PersonId>, Vec<&mut Self>> = HashMap::new();
        for game in games {
            by_person.entry(game.entry.person_id()).or_default().push(game);
        }
        for bowlers_games in by_person.values_mut() {
            let mut seen = HashSet::new();
            if bowlers_games
                .iter()
                .all(|game| game.number.is_some() && seen.insert((game.day, game.number)))
            {
                let lane = bowlers_games.last().and_then(|last| last.lane.clone());
                for game in bowlers_games.iter_mut() {
                    game.lane.clone_from(&lane);
                }
            }
        }
    }

    fn is_on(&self, lanes: &Lanes) -> bool {
        let number = self.lane.as_ref().and_then(|lane| lane.as_str().parse().ok());
        lanes.iter().any(|lane| Some(lane) == number)
    }
}

impl Party {
    /// The party with this name. Without a desk, series that have the same title count as one
    /// party's.
    fn called(name: Name) -> Self {
        Self { id: PartyId(Id::of(fold(name.as_str()))), name }
    }
}

impl Selection {
    pub fn includes(&self, game: &RankedGame) -> bool {
        let party = game.party.as_ref();
        self.lanes.as_ref().is_none_or(|lanes| game.is_on(lanes))
            && self
                .party
                .as_ref()
                .is_none_or(|name| party.is_some_and(|party| party.name.matches(name)))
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
                let whereabouts = (game.identity == Identity::NameAndLane).then(|| {
                    let lane = game.lane.as_ref().map(|lane| fold(lane.as_str()));
                    (lane, game.party.as_ref().map(|party| party.id))
                });
                let person = (entry.person().map(Person::sort_key), whereabouts, game.identity);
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
    let mut parties: BTreeMap<(String, PartyId), (Name, Vec<Standing>)> = BTreeMap::new();
    for bowler in bowlers {
        if let Some(party) = &bowler.party {
            let (_, members) = parties
                .entry((fold(party.name.as_str()), party.id))
                .or_insert_with(|| (party.name.clone(), Vec::new()));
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
        all.chunk_by_mut(|first, second| first.totals.with_handicap == second.totals.with_handicap)
    {
        for standing in equals.iter_mut() {
            standing.rank = rank;
        }
        rank += equals.len();
    }
    all
}
