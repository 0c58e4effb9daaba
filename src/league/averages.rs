//! Each bowler's games over the season, and the average that they give on any night. A night's
//! average reads nothing from a later one.

use std::collections::HashMap;

use jiff::civil::Date;

use super::namesakes::Namesakes;
use super::rulebook::Rulebook;
use super::{BowlerSoFar, Count, League, LeagueRules, Member, Results};
use crate::series::{
    Average, Blind, Entry, Name, Person, PersonId, Play, Relief, Score, Series, Team, lineup,
};

#[derive(Debug)]
pub struct Averages {
    bowlers: HashMap<PersonId, Bowler>,
    pub(super) namesakes: Namesakes,
    rulebook: Rulebook,
}

#[derive(Debug)]
pub struct Bowler {
    pub person: Person,
    /// The bowler's team on the roster or, in a league with no rosters, the first team that they
    /// bowled for. A substitute has none.
    pub team: Option<Team>,
    /// The bowler's index in the league's members.
    pub member_index: Option<usize>,
    pub has_left: bool,
    pub entering: Option<Score>,
    pub division: Option<Name>,
    pub so_far: BowlerSoFar,
    /// The averages that sheets gave them, oldest first.
    given: Vec<(Option<Date>, Score)>,
    /// The night and score of each game, oldest first.
    games: Vec<(Option<Date>, u16)>,
    /// How many of those games count so far. The rest are pre-bowls whose weeks have not come.
    counted: usize,
    /// The bowler's whole games in the play-offs, which count only in the final average.
    play_off_games: Vec<u16>,
}

impl Averages {
    /// `left_out` is the index of a series whose games are still changing, if there is one.
    pub(super) fn of(results: &Results, left_out: Option<usize>) -> Self {
        let Results { league, fixtures, namesakes, rulebook, .. } = results;
        let mut averages = Self {
            bowlers: HashMap::new(),
            namesakes: namesakes.clone(),
            rulebook: rulebook.clone(),
        };
        for member in &league.former_members {
            let bowler = Bowler { has_left: true, ..Bowler::of_member(member) };
            averages.bowlers.insert(member.person.id(), bowler);
        }
        for (index, member) in league.members.iter().enumerate() {
            let bowler = Bowler { member_index: Some(index), ..Bowler::of_member(member) };
            averages.bowlers.insert(member.person.id(), bowler);
        }
        for fixture in fixtures {
            let sides = fixture
                .sides()
                .filter(|side| left_out.is_none_or(|index| !side.sources.iter().eq([&index])));
            for entry in sides.flat_map(|side| side.entries()) {
                averages.add(entry, fixture.date, league);
            }
        }
        for (person, score) in &results.play_off_games {
            let bowler = averages.bowlers.get_mut(&league.merges.resolve(person).id());
            if let Some(bowler) = bowler {
                bowler.play_off_games.push(*score);
            }
        }
        averages
    }

    /// Leaves the games after this night out of each bowler's figures for the season.
    pub(super) fn count_through(&mut self, night: Option<Date>) {
        for bowler in self.bowlers.values_mut() {
            bowler.counted = bowler.games.partition_point(|&(date, _)| date <= night);
        }
    }

    /// Every bowler, sorted by name.
    pub(super) fn bowlers(&self) -> impl Iterator<Item = &Bowler> {
        let mut bowlers: Vec<&Bowler> = self.bowlers.values().collect();
        bowlers.sort_by_cached_key(|bowler| bowler.person.sort_key());
        bowlers.into_iter()
    }

    /// The bowler's average going into `date`. The entering average stands until they have bowled
    /// enough games. Returns `None` if they have neither games nor an entering average.
    pub(super) fn before(&self, bowler: &Bowler, date: Option<Date>) -> Option<Score> {
        let earlier = &bowler.games[..bowler.games.partition_point(|&(night, _)| night < date)];
        let games = usize::from(bowler.so_far.games) + earlier.len();
        let has_lapsed = games >= usize::from(self.rulebook.on(date).entering_games.get()).max(1);
        match bowler.entering {
            Some(entering) if !has_lapsed => Some(entering),
            _ => average_of(bowler.so_far.pins + pins_in(earlier), games),
        }
    }

    /// Returns the entry with the average that this night uses, unless one was stated, and with the
    /// blind that follows from that average. Every figure for a league's night starts here.
    ///
    /// `more` holds the starting bowler's scores from that night which are not yet in these
    /// averages.
    pub(super) fn applied_to(&self, entry: &Entry, night: Option<Date>, more: &[u16]) -> Entry {
        let (mut entry, rules) = (entry.clone(), self.rulebook.on(night));
        if entry.is_shared() {
            return entry.clone().with_each_crew_member(|member| {
                if member.average.and_then(Average::given).is_none() {
                    let bowler = self.bowler(&member.person, &entry, night);
                    member.average = self.on(bowler, night, &[]).map(Average::Derived);
                }
            });
        }
        if let Some(Blind::UsualVacancy(_)) = entry.blind() {
            entry = entry.with_play(Play::Blind(Blind::UsualVacancy(rules.vacancy)));
        }
        if entry.given_average().is_none() {
            let average = self.on(self.starter_of(&entry, night), night, more);
            let average = average.or_else(|| stand_in_for_average(&entry, rules));
            entry = entry.with_average(average.map(Average::Derived));
        }
        if let Some(relief) =
            entry.relief().filter(|relief| relief.average.and_then(Average::given).is_none())
        {
            let substitute = entry.person().and_then(|person| self.bowler(person, &entry, night));
            let average = self.on(substitute, night, &[]).map(Average::Derived);
            entry = entry.with_relief(Some(Relief { average, ..relief }));
        }
        entry.with_blinds_by(rules.handicap)
    }

    pub(super) fn has_average_for(&self, entry: &Entry, night: Option<Date>) -> bool {
        self.on(self.starter_of(entry, night), night, &[]).is_some()
    }

    /// Gives a series the league's handicap formula, and passes each entry through `applied_to`.
    pub(super) fn apply(
        &self,
        series: &mut Series,
        night: Option<Date>,
        applied_to: impl Fn(&Entry, &Series) -> Entry,
    ) {
        lineup::follow_league_rules(series, self.rulebook.on(night).handicap);
        for game in 0..series.rounds().len() {
            let entries = series.rounds()[game].entries();
            let stale =
                entries.filter_map(|old| Some(applied_to(old, series)).filter(|new| new != old));
            for entry in stale.collect::<Vec<_>>() {
                series.round_mut(game).replace_entry(entry).ok();
            }
        }
    }

    /// The scores of this entry's starter in the games of a series that count.
    pub(super) fn scores_in(
        &self,
        series: &Series,
        night: Option<Date>,
        bowler: &Entry,
    ) -> Vec<u16> {
        let counted = series
            .counted_rounds()
            .take(self.rulebook.on(night).games.map_or(usize::MAX, Count::get));
        let is_theirs = |entry: &&Entry| {
            bowler.starter().is_some_and(|starter| entry.is_for(starter))
                && entry.is_teammate_of(bowler)
        };
        let games = counted.flat_map(|(_, round)| round.entries()).filter(is_theirs);
        games.filter(|game| game.counts_for_bowler()).map(Entry::score).collect()
    }

    /// The bowler whose average the entry has. A vacancy has nobody's.
    fn starter_of(&self, entry: &Entry, night: Option<Date>) -> Option<&Bowler> {
        self.bowler(entry.starter().filter(|_| !entry.is_vacancy())?, entry, night)
    }

    fn bowler(&self, person: &Person, entry: &Entry, night: Option<Date>) -> Option<&Bowler> {
        self.bowlers.get(&self.namesakes.identify(person, entry.team(), night).id())
    }

    /// The average that a bowler uses on `date`. A bowler with no earlier average uses that night's
    /// games or, failing those, the latest average that a sheet gave them.
    fn on(&self, bowler: Option<&Bowler>, date: Option<Date>, more: &[u16]) -> Option<Score> {
        let Some(bowler) = bowler else { return mean(more.iter().copied()) };
        let given =
            || bowler.given.iter().rfind(|(night, _)| *night <= date).map(|&(_, given)| given);
        self.before(bowler, date)
            .or_else(|| mean(bowler.scores_on(date).chain(more.iter().copied())))
            .or_else(given)
    }

    fn add(&mut self, entry: &Entry, date: Option<Date>, league: &League) {
        let Some(person) = entry.person() else { return };
        let team = if league.members.is_empty() { entry.team() } else { None };
        let bowler =
            self.bowlers.entry(person.id()).or_insert_with(|| Bowler::new(person, team.cloned()));
        if entry.begun_by().is_none() {
            bowler.given.extend(entry.given_average().map(|given| (date, given)));
        }
        if entry.counts_for_bowler() {
            bowler.games.push((date, entry.score()));
        }
    }
}

impl Bowler {
    fn new(person: &Person, team: Option<Team>) -> Self {
        Self {
            person: person.clone(),
            team,
            member_index: None,
            has_left: false,
            entering: None,
            division: None,
            so_far: BowlerSoFar::default(),
            counted: 0,
            play_off_games: Vec::new(),
            given: Vec::new(),
            games: Vec::new(),
        }
    }

    fn of_member(member: &Member) -> Self {
        let Member { person, team, average, division, so_far } = member.clone();
        Self { entering: average, division, so_far, ..Self::new(&person, team) }
    }

    /// Whether the bowler belongs on the weekly sheet: they are a member, or have a game that
    /// counts.
    pub(super) fn is_on_sheet(&self) -> bool {
        self.member_index.is_some() || !self.games.is_empty() || self.so_far.games > 0
    }

    /// The number of games bowled, including those from before the league was taken over.
    pub fn games(&self) -> usize {
        usize::from(self.so_far.games) + self.counted
    }

    pub fn pins(&self) -> u32 {
        self.so_far.pins + pins_in(&self.games[..self.counted])
    }

    pub fn high_game(&self) -> Option<u32> {
        let scores = self.games[..self.counted].iter().map(|&(_, score)| score.into());
        scores.chain(Some(self.so_far.highs.game.scratch).filter(|&high| high > 0)).max()
    }

    pub fn scores_on(&self, night: Option<Date>) -> impl Iterator<Item = u16> {
        self.games.iter().filter(move |(date, _)| *date == night).map(|&(_, score)| score)
    }

    pub fn average(&self) -> Option<Score> {
        average_of(self.pins(), self.games())
    }

    /// The number of games bowled, including play-off games.
    pub fn final_games(&self) -> usize {
        self.games() + self.play_off_games.len()
    }

    pub fn final_pins(&self) -> u32 {
        self.pins() + self.play_off_games.iter().copied().map(u32::from).sum::<u32>()
    }

    pub fn final_average(&self) -> Option<Score> {
        average_of(self.final_pins(), self.final_games())
    }
}

/// What stands in for the average of an absent bowler who has none.
fn stand_in_for_average(entry: &Entry, rules: &LeagueRules) -> Option<Score> {
    match entry.blind() {
        Some(Blind::Stated(score)) => {
            Some(Score::at_most(score.get() + rules.handicap.blind_deduction.get()))
        }
        Some(Blind::FromAverage(_) | Blind::Vacancy(_) | Blind::UsualVacancy(_)) => {
            Some(rules.vacancy)
        }
        None if entry.blind_frames().is_some() || entry.begun_by().is_some() => Some(rules.vacancy),
        None => None,
    }
}

fn pins_in(games: &[(Option<Date>, u16)]) -> u32 {
    games.iter().map(|&(_, score)| u32::from(score)).sum()
}

fn mean(scores: impl Iterator<Item = u16>) -> Option<Score> {
    let (games, pins) =
        scores.fold((0, 0), |(games, pins), score| (games + 1, pins + u32::from(score)));
    average_of(pins, games)
}

/// A bowling average drops its fraction, and is never rounded up.
fn average_of(pins: u32, games: usize) -> Option<Score> {
    Some(Score::at_most((pins as usize).checked_div(games)? as u16))
}
