//! Each bowler's games over the season, and the average that they give on any night. A night's
//! average reads nothing from a later one.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;

use super::{Count, Fixture, League, LeagueRules};
use crate::series::{Average, Blind, Entry, Name, Score, Series, Team, TeamId, fold};

#[derive(Debug)]
pub struct Averages {
    bowlers: BTreeMap<Key, Bowler>,
    /// By the folded name that they share.
    namesakes: HashMap<String, Namesakes>,
    rules: LeagueRules,
}

/// A folded name, and the team of anyone who is not the first to have it.
type Key = (String, Option<TeamId>);

/// Bowlers who have shown that they are not one person, by bowling at the same time.
#[derive(Debug)]
struct Namesakes {
    since: Option<Date>,
    /// The team of the one who keeps the name's earlier games and its entering average.
    first: TeamId,
}

#[derive(Debug)]
pub struct Bowler {
    pub name: Name,
    /// From the roster, or else the first that they bowled for. A substitute has none.
    pub team: Option<Team>,
    /// Their place among the league's members.
    pub listed_at: Option<usize>,
    pub has_left: bool,
    entering: Option<Score>,
    /// The averages that sheets gave them, oldest first.
    given: Vec<(Option<Date>, Score)>,
    /// Oldest first.
    games: Vec<(Option<Date>, u16)>,
}

impl Averages {
    pub(super) fn of(league: &League, fixtures: &[Fixture]) -> Self {
        let mut averages =
            Self { bowlers: BTreeMap::new(), namesakes: HashMap::new(), rules: league.rules };
        for member in &league.former_members {
            let bowler = Bowler::new(&member.name, None);
            let bowler = Bowler { entering: member.average, has_left: true, ..bowler };
            averages.bowlers.insert((fold(member.name.as_str()), None), bowler);
        }
        for (place, member) in league.members.iter().enumerate() {
            let bowler = Bowler::new(&member.name, member.team.clone());
            let bowler = Bowler { entering: member.average, listed_at: Some(place), ..bowler };
            averages.bowlers.insert((fold(member.name.as_str()), None), bowler);
        }
        for night in fixtures.chunk_by(|one, other| one.date == other.date) {
            // A league's substitute may bowl in two matches on a night, but not on both sides of one.
            let at_once = if league.members.is_empty() { night.len() } else { 1 };
            for together in night.chunks(at_once) {
                averages.find_namesakes(together);
            }
            for entry in night.iter().flat_map(Fixture::sides).flat_map(|side| side.entries()) {
                averages.add(entry, night[0].date, league);
            }
        }
        averages
    }

    pub(super) fn bowlers(&self) -> impl Iterator<Item = &Bowler> {
        self.bowlers.values()
    }

    /// Through the night before, or `None` for a bowler who has neither games nor an entering average.
    pub(super) fn before(&self, bowler: &Bowler, date: Option<Date>) -> Option<Score> {
        let earlier = &bowler.games[..bowler.games.partition_point(|&(night, _)| night < date)];
        let has_lapsed = earlier.len() >= usize::from(self.rules.entering_games.get()).max(1);
        match bowler.entering {
            Some(entering) if !has_lapsed => Some(entering),
            _ => mean(earlier.iter().map(|&(_, score)| score)),
        }
    }

    /// The entry with the average that this night uses, unless it has its own, and with the blind
    /// that follows from that. `name` is its starter's, and `more` are their scores of that night
    /// which these averages do not have yet.
    pub(super) fn applied_to(
        &self,
        entry: &Entry,
        name: Option<&Name>,
        date: Option<Date>,
        more: &[u16],
    ) -> Entry {
        let mut entry = entry.clone();
        if entry.given_average().is_none() {
            let bowler =
                name.and_then(|name| self.bowlers.get(&self.key(name, entry.team_id(), date)));
            let average = self.on(bowler, date, more).or_else(|| self.for_blind_alone(&entry));
            entry = entry.with_average(average.map(Average::Derived));
        }
        entry.with_blinds_by(self.rules.handicap)
    }

    /// Gives a series the league's formula, and each bowler the average that its night uses.
    pub(super) fn apply(&self, series: &mut Series, applied_to: impl Fn(&Entry, &Series) -> Entry) {
        for game in 0..series.rounds().len() {
            series.set_handicap_rules(game, self.rules.handicap);
            let entries = series.rounds()[game].entries();
            let stale =
                entries.filter_map(|old| Some(applied_to(old, series)).filter(|new| new != old));
            for entry in stale.collect::<Vec<_>>() {
                series.round_mut(game).replace_entry(entry).ok();
            }
        }
    }

    /// The scores of this entry's starter in the games of a series that count.
    pub(super) fn scores_in(&self, series: &Series, bowler: &Entry) -> Vec<u16> {
        let counted = series.begun_rounds().take(self.rules.games.map_or(usize::MAX, Count::get));
        let id = match bowler.begun_by() {
            Some(starter) => series.bowler_named(starter).map(Entry::id),
            None => Some(bowler.id()),
        };
        let own = counted.filter_map(|(_, round)| round.entry(id?));
        own.filter(|own| own.counts_for_bowler()).map(Entry::score).collect()
    }

    /// Each bowler whose first saved game has an average that can only have been an entering one,
    /// which the league no longer has.
    pub(super) fn lost_entering_averages(&self, fixtures: &[Fixture]) -> Vec<(Name, Score)> {
        let (mut seen, mut lost) = (HashSet::new(), Vec::new());
        for fixture in fixtures {
            for side in fixture.sides() {
                for entry in side.entries().filter(|entry| entry.is_average_derived()) {
                    let Some((name, saved)) = entry.starter().zip(entry.average()) else {
                        continue;
                    };
                    let key = self.key(name, entry.team_id(), fixture.date);
                    let has_one = self.bowlers.get(&key).is_some_and(|own| own.entering.is_some());
                    if has_one || !seen.insert(key) {
                        continue;
                    }
                    let own =
                        side.entries().filter(|own| own.is_named(name) && own.counts_for_bowler());
                    let now = self.applied_to(entry, Some(name), fixture.date, &[]).average();
                    if ![now, mean(own.map(Entry::score))].contains(&Some(saved)) {
                        lost.push((name.clone(), saved));
                    }
                }
            }
        }
        lost
    }

    /// Failing an earlier one it is that night's own, and failing that the latest from a sheet.
    fn on(&self, bowler: Option<&Bowler>, date: Option<Date>, more: &[u16]) -> Option<Score> {
        let Some(bowler) = bowler else { return mean(more.iter().copied()) };
        let given =
            || bowler.given.iter().rfind(|(night, _)| *night <= date).map(|&(_, given)| given);
        self.before(bowler, date)
            .or_else(|| mean(bowler.scores_on(date).chain(more.iter().copied())))
            .or_else(given)
    }

    /// What stands in for the average of an absent bowler who has none.
    fn for_blind_alone(&self, entry: &Entry) -> Option<Score> {
        match entry.blind() {
            Some(Blind::Stated(score) | Blind::Presumed(score)) => {
                Some(Score::at_most(score.get() + self.rules.handicap.blind_deduction.get()))
            }
            Some(Blind::FromAverage(_) | Blind::Vacancy(_)) => Some(self.rules.vacancy),
            None if entry.blind_frames().is_some() || entry.begun_by().is_some() => {
                Some(self.rules.vacancy)
            }
            None => None,
        }
    }

    fn add(&mut self, entry: &Entry, date: Option<Date>, league: &League) {
        let Some(name) = entry.name() else { return };
        let team = if league.members.is_empty() { entry.team() } else { None };
        let key = self.key(name, entry.team_id(), date);
        let bowler = self.bowlers.entry(key).or_insert_with(|| Bowler::new(name, team.cloned()));
        if entry.begun_by().is_none() {
            bowler.given.extend(entry.given_average().map(|given| (date, given)));
        }
        if entry.counts_for_bowler() {
            bowler.games.push((date, entry.score()));
        }
    }

    fn find_namesakes(&mut self, together: &[Fixture]) {
        let mut teams: HashMap<(usize, String), &TeamId> = HashMap::new();
        for side in together.iter().flat_map(Fixture::sides) {
            for (&number, game) in &side.games {
                for name in
                    game.iter().filter(|entry| entry.has_bowled()).map(|entry| fold(entry.label()))
                {
                    let first = *teams.entry((number, name.clone())).or_insert(side.team.id());
                    if first != side.team.id() {
                        self.tell_apart(name, first, together[0].date);
                    }
                }
            }
        }
    }

    fn tell_apart(&mut self, name: String, first_seen: &TeamId, since: Option<Date>) {
        let known = self.bowlers.get(&(name.clone(), None));
        let first = match known {
            Some(Bowler { team: Some(team), .. }) => team.id(),
            // The league lists one substitute of this name, and no other bowler.
            Some(Bowler { listed_at: Some(_), .. }) => return,
            _ => first_seen,
        };
        self.namesakes.entry(name).or_insert_with(|| Namesakes { since, first: first.clone() });
    }

    fn key(&self, name: &Name, team: Option<&TeamId>, date: Option<Date>) -> Key {
        let name = fold(name.as_str());
        let is_another = self
            .namesakes
            .get(&name)
            .is_some_and(|namesakes| date >= namesakes.since && team != Some(&namesakes.first));
        (name, if is_another { team.cloned() } else { None })
    }
}

impl Bowler {
    fn new(name: &Name, team: Option<Team>) -> Self {
        Self {
            name: name.clone(),
            team,
            listed_at: None,
            has_left: false,
            entering: None,
            given: Vec::new(),
            games: Vec::new(),
        }
    }

    /// Whether they are a member, or have a game that counts.
    pub(super) fn is_on_sheet(&self) -> bool {
        self.listed_at.is_some() || !self.games.is_empty()
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = u16> {
        self.games.iter().map(|&(_, score)| score)
    }

    pub fn scores_on(&self, night: Option<Date>) -> impl Iterator<Item = u16> {
        self.games.iter().filter(move |(own, _)| *own == night).map(|&(_, score)| score)
    }

    pub fn average(&self) -> Option<Score> {
        mean(self.scores())
    }
}

/// With the fraction dropped.
fn mean(scores: impl Iterator<Item = u16>) -> Option<Score> {
    let (games, pins) =
        scores.fold((0, 0), |(games, pins), score| (games + 1, pins + usize::from(score)));
    Some(Score::at_most(pins.checked_div(games)? as u16))
}
