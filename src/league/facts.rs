//! A league's match on the card: its lineups, its averages and its points.

use bowling::Rules;
use jiff::civil::Date;

use super::averages::Averages;
use super::points::Counting;
use super::{Count, Fixture, League, MatchResult, Results, Schedule};
use crate::series::{
    Aliases, BYE, BowlerId, Details, Entry, Match, Name, Opponent, Play, Round, Series, Team,
};

/// What a card needs to know of its league.
#[derive(Debug)]
pub struct LeagueFacts {
    pub league: League,
    /// The names of the saved files that cannot be read.
    pub unread: Vec<String>,
    calendar: Schedule,
    averages: Averages,
    aliases: Aliases,
    /// The date of a series that has none yet.
    today: Date,
}

impl League {
    /// The card of a match, for those of its teams that bowl on it. A [`Night`] gives it its averages.
    pub(super) fn card_for(&self, own: &Match, teams: &[&Team]) -> Series {
        let fullest =
            Count::nearest(teams.iter().map(|team| self.roster(team).count()).max().unwrap_or(0));
        let places = self.rules.team_size.unwrap_or(fullest).get();
        let mut vacancies =
            ["Vacant".to_owned()].into_iter().chain((2..).map(|number| format!("Vacant {number}")));
        let opponent = if own.opponent == Opponent::Bye { Name::shortened(BYE) } else { None };
        let details = Details { opponent, ..Details::default() };
        let mut entries = Vec::new();
        for &team in teams {
            let mut roster = self.roster(team);
            for _ in 0..places {
                let entry = match roster.next() {
                    Some(member) if !member.name.says_vacant() => {
                        Entry::new(BowlerId(0), Some(member.name.clone()), Play::default())
                    }
                    _ => {
                        let label = vacancies.next().and_then(|label| Name::shortened(&label));
                        self.rules.vacant_place().with_name(label)
                    }
                };
                let id = BowlerId(entries.len() as u32 + 1);
                entries.push(
                    entry.with_id(id).with_team(Some(team.clone())).with_details(details.clone()),
                );
            }
        }
        let mut series =
            Series::of_round(Round::new(Rules::Standard, self.rules.handicap, entries));
        series.title = Some(self.name.clone());
        series.set_occasion(&own.clone().into());
        series
    }
}

impl LeagueFacts {
    /// `results` must leave out the card's own series, which is still changing.
    pub fn new(results: Results, aliases: Aliases, today: Date) -> Self {
        let Results { league, calendar, fixtures, unread } = results;
        Self {
            averages: Averages::of(&league, &fixtures),
            league,
            unread,
            calendar,
            aliases,
            today,
        }
    }

    /// Gives the series the league's formula, and each bowler the average that this night uses.
    pub fn bring_up_to_date(&self, series: &mut Series) {
        self.averages.apply(series, |entry, series| {
            let name = entry.starter().map(|name| self.aliases.resolve(name));
            let tonight = self.averages.scores_in(series, entry);
            let night = self.calendar.night_of(series).unwrap_or(self.today);
            self.averages.applied_to(entry, name, Some(night), &tonight)
        });
    }

    /// The points that are settled, and those if the night ended now. The series must be up to date.
    pub fn points(&self, series: &Series) -> Option<[MatchResult; 2]> {
        let rules = &self.league.rules;
        let mut fixture = Fixture::all_in([(0, series)], &self.calendar).into_iter().next()?;
        fixture.keep_first_games(rules.games.map_or(usize::MAX, Count::get));
        let outcomes = [Counting::Settled, Counting::AsItStands]
            .map(|counting| MatchResult::of(&fixture, rules, counting));
        outcomes[0].awaits.is_none().then_some(outcomes)
    }

    /// Everyone who may be put on the card, substitutes first.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        let mut bowlers: Vec<_> = self
            .averages
            .bowlers()
            .filter(|bowler| bowler.is_on_sheet() && !bowler.has_left)
            .collect();
        bowlers.sort_by_key(|bowler| bowler.team.is_some());
        bowlers.into_iter().map(|bowler| &bowler.name)
    }
}
