//! Everything that follows from a league's games.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use jiff::civil::Date;

use super::averages::{Averages, Bowler};
use super::namesakes::Clash;
use super::points::Counting;
use super::rulebook::Rulebook;
use super::{Fixture, League, LeagueRules, MatchResult, Results, Schedule, Side, Week};
use crate::series::{Entry, Name, Person, Score, Series, Team};

#[derive(Debug)]
pub struct Season {
    pub league: League,
    pub(super) calendar: Schedule,
    pub(super) rulebook: Rulebook,
    /// The matches, oldest first, with every average and blind filled in.
    pub(super) fixtures: Vec<Fixture>,
    /// The result of each fixture, in the same order.
    outcomes: Vec<MatchResult>,
    /// How many of the fixtures count so far. The rest are pre-bowls whose weeks have not come.
    counted: usize,
    pub(super) lineups_only: Vec<(usize, Option<Date>, Vec<Team>)>,
    /// The names of the saved files that cannot be read.
    pub unread: Vec<String>,
    averages: Averages,
}

impl Season {
    pub fn of(results: Results) -> Self {
        let mut averages = Averages::of(&results, None);
        let Results {
            league, calendar, rulebook, mut fixtures, lineups_only, come_by, unread, ..
        } = results;
        for fixture in &mut fixtures {
            let date = fixture.date;
            for entry in fixture.entries_mut() {
                *entry = averages.applied_to(entry, date, &[]);
            }
        }
        let outcome = |fixture: &Fixture| {
            MatchResult::of(fixture, rulebook.on(fixture.date), Counting::Settled)
        };
        let outcomes = fixtures.iter().map(outcome).collect();
        let has_come = |fixture: &&Fixture| !fixture.is_pre_bowled() || fixture.date <= come_by;
        let night = fixtures.iter().rfind(has_come).and_then(|fixture| fixture.date);
        let counted = fixtures.partition_point(|fixture| fixture.date <= night);
        averages.count_through(night);
        Self {
            league,
            calendar,
            rulebook,
            fixtures,
            outcomes,
            counted,
            lineups_only,
            unread,
            averages,
        }
    }

    /// The results of the weeks that have come, oldest first.
    pub fn outcomes(&self) -> &[MatchResult] {
        &self.outcomes[..self.counted]
    }

    /// The results that will count when their weeks come.
    pub fn pre_bowls(&self) -> &[MatchResult] {
        &self.outcomes[self.counted..]
    }

    pub(super) fn counted_fixtures(&self) -> &[Fixture] {
        &self.fixtures[..self.counted]
    }

    pub fn rules_on(&self, night: Option<Date>) -> &LeagueRules {
        self.rulebook.on(night)
    }

    /// The teams that have games or are in the schedule, but are not in the league's file.
    pub fn lost_teams(&self) -> Vec<&Team> {
        if self.league.members.is_empty() {
            return Vec::new();
        }
        let mut known: HashSet<_> = self.league.teams().into_iter().map(Team::id).collect();
        let named = self.fixtures.iter().flat_map(Fixture::sides).map(|side| &side.team);
        named.chain(self.league.schedule.teams()).filter(|team| known.insert(team.id())).collect()
    }

    /// The bowlers who are not in the league's file, though they have bowled in every match of a
    /// team. They may have been deleted from the file by hand, along with their entering average.
    pub fn unlisted_regulars(&self) -> Vec<(&Person, &Team)> {
        let listed = self.league.members.iter().chain(&self.league.former_members);
        let listed: HashSet<_> = listed.map(|member| member.person.id()).collect();
        let mut regulars: HashMap<_, Vec<&Person>> = HashMap::new();
        for side in self.fixtures.iter().flat_map(Fixture::sides) {
            let unlisted = || {
                let first_game = side.games.values().next().into_iter().flatten();
                let people =
                    first_game.filter(|entry| entry.has_bowled()).filter_map(Entry::person);
                people
                    .filter(|person| !listed.contains(&person.id()) && person.is_known_by_name())
                    .collect()
            };
            let so_far = regulars.entry(side.team.id()).or_insert_with(unlisted);
            so_far.retain(|person| side.entries().any(|entry| entry.is_for(person)));
        }
        let of_team = |team| {
            let people = regulars.get(Team::id(team)).cloned().unwrap_or_default();
            people.into_iter().map(move |person| (person, team))
        };
        self.league.teams().into_iter().flat_map(of_team).collect()
    }

    /// The names that the games have shown to be two people's.
    pub fn clashes(&self) -> impl Iterator<Item = &Clash> {
        self.averages.namesakes.clashes()
    }

    /// Everyone who is on the roster or has bowled, team by team, with the average that their next
    /// night will use.
    pub fn bowlers(&self) -> Vec<(&Bowler, Option<Score>)> {
        let mut bowlers: Vec<&Bowler> =
            self.averages.bowlers().filter(|bowler| bowler.is_on_sheet()).collect();
        bowlers.sort_by_cached_key(|bowler| {
            (
                bowler.has_left,
                bowler.team.is_none(),
                bowler.team.as_ref().map(Team::id),
                bowler.member_index.unwrap_or(usize::MAX),
                Reverse(bowler.average().map(Score::get)),
            )
        });
        let next = self.next_night();
        bowlers
            .into_iter()
            .map(|bowler| (bowler, self.averages.before(bowler, Some(next))))
            .collect()
    }

    /// Whether the league has no handicaps. A percent of 0 does not prove that, because a sheet may
    /// state handicaps outright.
    pub fn is_scratch(&self) -> bool {
        let mut teams = self.outcomes.iter().flat_map(|outcome| &outcome.teams);
        self.rules_on(Some(self.next_night())).handicap.percent.get() == 0
            && teams.all(|team| team.totals().scratch == team.totals().with_handicap)
    }

    /// The night and games of each match in which a bowler of this name has a game.
    pub fn nights_of<'a>(
        &'a self,
        name: &'a Name,
    ) -> impl Iterator<Item = (Option<Date>, Vec<&'a Entry>)> {
        self.counted_fixtures().iter().flat_map(move |fixture| {
            fixture.sides().filter_map(move |side| {
                let games: Vec<&Entry> =
                    side.entries().filter(|entry| entry.answers_to(name)).collect();
                (!games.is_empty()).then_some((fixture.date, games))
            })
        })
    }

    /// The entry as it counts in this series.
    pub fn with_average(&self, entry: &Entry, series: &Series) -> Entry {
        self.averages.applied_to(entry, self.calendar.night_of(series), &[])
    }

    pub fn has_average_for(&self, entry: &Entry, series: &Series) -> bool {
        self.averages.has_average_for(entry, self.calendar.night_of(series))
    }

    /// Gives one of the season's own series its teams, and the averages and blinds of its night.
    pub fn bring_up_to_date(&self, series: &mut Series) {
        self.league.identify_all_in(series);
        self.averages.apply(series, self.calendar.night_of(series), |entry, series| {
            self.with_average(entry, series)
        });
    }

    /// Splits one name in this series into two people, if the season's games show that they are
    /// two.
    pub fn tell_namesakes_apart(&self, series: &mut Series) {
        self.averages.namesakes.tell_apart_in(series, self.calendar.night_of(series));
    }

    /// The latest night that has been bowled. A pre-bowl does not bring its week forward.
    pub fn night(&self) -> Option<Date> {
        let taken_over = self.league.schedule.week(self.league.weeks_bowled).map(|week| week.date);
        self.counted_fixtures().last().and_then(|fixture| fixture.date).max(taken_over)
    }

    /// The number of the latest week that has been bowled, or 0 before the first.
    pub fn latest_week(&self) -> usize {
        let keyed = self.counted_fixtures().last().map_or(0, |fixture| self.week_of(fixture.date));
        keyed.max(self.league.weeks_bowled)
    }

    /// The next night of the schedule, or else a date after every other.
    pub fn next_night(&self) -> Date {
        self.week_after(self.night()).map_or(Date::MAX, |week| week.date)
    }

    /// The nights that have scores, up to the latest, oldest first.
    pub fn nights(&self) -> Vec<Option<Date>> {
        let mut nights: Vec<_> =
            self.counted_fixtures().iter().map(|fixture| fixture.date).collect();
        nights.dedup();
        nights
    }

    /// The schedule's weeks or, without one, a week for each night that has been bowled.
    pub fn weeks(&self) -> &[Week] {
        &self.calendar.weeks
    }

    pub fn week_of(&self, night: Option<Date>) -> usize {
        self.rulebook.week_of(night)
    }

    pub fn week_on(&self, night: Option<Date>) -> Option<&Week> {
        self.calendar.week_on(night?)
    }

    /// The first week of the schedule after this night.
    pub fn week_after(&self, night: Option<Date>) -> Option<&Week> {
        self.league.schedule.weeks.iter().find(|week| Some(week.date) > night)
    }

    /// The result of this team's match against this opponent, whether or not its week has come.
    pub fn outcome_of(&self, night: Date, teams: &[&Team]) -> Option<&MatchResult> {
        let all = self.outcomes().iter().chain(self.pre_bowls());
        all.filter(|outcome| outcome.date == Some(night))
            .find(|outcome| outcome.teams.iter().all(|side| teams.contains(&&side.team)))
    }

    pub(super) fn fixtures_on(&self, night: Date) -> &[Fixture] {
        let start = self.fixtures.partition_point(|fixture| fixture.date < Some(night));
        let end = self.fixtures.partition_point(|fixture| fixture.date <= Some(night));
        &self.fixtures[start..end]
    }

    pub(super) fn sides_on(&self, night: Date, team: &Team) -> impl Iterator<Item = &Side> {
        let sides = self.fixtures_on(night).iter().flat_map(Fixture::sides);
        sides.filter(|side| side.team.id() == team.id())
    }

    /// The part that the latest week is in.
    pub fn current_part(&self) -> usize {
        self.league.parts.containing(self.latest_week())
    }
}
