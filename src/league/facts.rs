//! A league's match on the card: its lineups, its averages and its points.

use bowling::Rules;
use jiff::civil::Date;

use super::averages::Averages;
use super::points::Counting;
use super::rulebook::Rulebook;
use super::{Count, Fixture, League, LeagueRules, MatchResult, Results, Schedule, Side};
use crate::series::{
    BYE, Blind, BowlerId, Details, Entry, Match, Name, Opponent, Person, Play, Round, Series, Team,
    lineup,
};

/// What a card needs to know of its league.
#[derive(Debug)]
pub struct LeagueFacts {
    pub league: League,
    /// The names of the saved files that cannot be read.
    pub unread: Vec<String>,
    calendar: Schedule,
    rulebook: Rulebook,
    averages: Averages,
    /// The teams' games in other series, for a card that has only one team of its match.
    other_sides: Vec<(Option<Date>, Side)>,
    /// The date of a series that has none yet.
    today: Option<Date>,
}

/// Makes the card of a match, with a lineup for each of `teams`. The card has no averages until
/// [`LeagueFacts`] fills them in.
pub(super) fn card_for(
    league: &League,
    wanted: &Match,
    teams: &[&Team],
    rules: &LeagueRules,
) -> Series {
    let fullest =
        Count::nearest(teams.iter().map(|team| league.roster(team).count()).max().unwrap_or(0));
    let team_size = rules.team_size.unwrap_or(fullest).get();
    let mut vacancies =
        ["Vacant".to_owned()].into_iter().chain((2..).map(|number| format!("Vacant {number}")));
    let opponent = if wanted.opponent == Opponent::Bye { Name::shortened(BYE) } else { None };
    let details = Details { opponent, ..Details::default() };
    let mut entries = Vec::new();
    for &team in teams {
        let mut roster = league.roster(team);
        for _ in 0..team_size {
            let entry = match roster.next() {
                Some(member) if !member.name().says_vacant() => {
                    Entry::new(BowlerId(0), Some(member.person.clone()), Play::default())
                }
                _ => {
                    let label = vacancies.next().and_then(|label| Name::shortened(&label));
                    let vacancy = Play::Blind(Blind::UsualVacancy(rules.vacancy));
                    Entry::new(BowlerId(0), label.map(Person::named), vacancy)
                }
            };
            let id = BowlerId(entries.len() as u32 + 1);
            entries.push(
                entry.with_id(id).with_team(Some(team.clone())).with_details(details.clone()),
            );
        }
    }
    let mut series = Series::of_round(Round::new(Rules::Standard, rules.handicap, entries));
    series.title = Some(league.name.clone());
    series.set_occasion(wanted.clone().into());
    lineup::follow_league_rules(&mut series, rules.handicap);
    series
}

impl LeagueFacts {
    /// `index` is where the card's own series is among those of the results. Its games are left
    /// out of the averages, because they are still changing.
    pub fn new(results: Results, index: usize, today: Option<Date>) -> Self {
        let averages = Averages::of(&results, Some(index));
        let Results { league, calendar, rulebook, fixtures, unread, .. } = results;
        let is_this_card = |side: &Side| side.sources.contains(&index);
        let open = fixtures
            .iter()
            .filter(|fixture| fixture.away.is_none() || fixture.sides().any(is_this_card));
        let sides =
            open.flat_map(|fixture| fixture.sides().map(|side| (fixture.date, side.clone())));
        let other_sides = sides.filter(|(_, side)| !is_this_card(side)).collect();
        Self { league, unread, calendar, rulebook, averages, other_sides, today }
    }

    /// How many games the league bowls on this series' night.
    pub fn games_in(&self, series: &Series) -> Option<usize> {
        self.rulebook.on(self.night_of(series)).games.map(Count::get)
    }

    /// Whether the league's rules say which of this night's games are shared.
    pub fn fixes_kinds_of_game(&self, series: &Series) -> bool {
        self.rulebook.on(self.night_of(series)).baker_games.is_some()
    }

    fn night_of(&self, series: &Series) -> Option<Date> {
        self.calendar.night_of(series).or(self.today)
    }

    /// Gives the series the league's formula, and each bowler the average that this night uses.
    pub fn bring_up_to_date(&self, series: &mut Series) {
        self.league.identify_all_in(series);
        let night = self.night_of(series);
        self.rulebook.on(night).arrange_games(series);
        self.averages.apply(series, night, |entry, series| {
            self.averages.applied_to(entry, night, &self.averages.scores_in(series, night, entry))
        });
    }

    /// Splits one name in this series into two people, if the league's games show that they are
    /// two.
    pub fn tell_namesakes_apart(&self, series: &mut Series) {
        self.averages.namesakes.tell_apart_in(series, self.calendar.night_of(series));
    }

    /// Returns the points that are settled, then the points if the night ended now. Call
    /// [`Self::bring_up_to_date`] on the series first.
    pub fn points(&self, series: &Series) -> Option<[MatchResult; 2]> {
        let night = self.night_of(series);
        let rules = self.rulebook.on(night);
        let mut fixture = Fixture::all_in([(0, series)], &self.calendar).into_iter().next()?;
        if fixture.away.is_none() {
            fixture.away = self.opponent_of(&fixture.home, night);
        }
        fixture.keep_first_games(rules.games.map_or(usize::MAX, Count::get));
        let outcomes = [Counting::Settled, Counting::AsItStands]
            .map(|counting| MatchResult::of(&fixture, rules, counting));
        outcomes[0].awaits.is_none().then_some(outcomes)
    }

    /// Finds the opponent of a card that has only one team, and keeps just the games that the card
    /// has begun.
    fn opponent_of(&self, home: &Side, night: Option<Date>) -> Option<Side> {
        let opponent = home.opponent.team()?;
        let is_theirs = |(date, side): &&(Option<Date>, Side)| {
            *date == night && side.team.id() == opponent.id()
        };
        let mut side = self.other_sides.iter().find(is_theirs)?.1.clone();
        side.games.retain(|number, _| home.games.contains_key(number));
        for entry in side.games.values_mut().flatten() {
            *entry = self.averages.applied_to(entry, night, &[]);
        }
        Some(side)
    }

    /// Everyone who may be put on the card, substitutes first.
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        let mut bowlers: Vec<_> = self
            .averages
            .bowlers()
            .filter(|bowler| bowler.is_on_sheet() && !bowler.has_left)
            .collect();
        bowlers.sort_by_key(|bowler| bowler.team.is_some());
        bowlers.into_iter().map(|bowler| &bowler.person)
    }
}
