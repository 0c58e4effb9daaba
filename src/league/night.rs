//! A league's night on the card: its lineups, its averages and its points.

use std::sync::Arc;

use bowling::Rules;
use jiff::civil::Date;

use super::averages::mean;
use super::fixtures::{BYE, Fixture};
use super::points::Counting;
use super::{Count, Line, Outcome, Season, line};
use crate::series::{Aliases, BowlerId, Details, Entry, Name, Play, Round, Score, Series, Team};

/// What a card needs to know of its league. The season leaves out the card's own series.
#[derive(Clone, Debug)]
pub struct Night {
    pub season: Arc<Season>,
    pub aliases: Aliases,
    /// The date of a series that has none yet.
    pub today: Date,
}

impl Night {
    /// The card for two teams, or for one that has a bye.
    pub fn start(&self, home: &Team, away: Option<&Team>) -> Series {
        let league = &self.season.league;
        let teams = || [home].into_iter().chain(away);
        let fullest =
            Count::nearest(teams().map(|team| league.roster(team).count()).max().unwrap_or(0));
        let places = league.rules.team_size.unwrap_or(fullest).get();
        let mut vacancies =
            (1..).map(
                |number| if number == 1 { "Vacant".to_owned() } else { format!("Vacant {number}") },
            );
        let opponent = if away.is_none() { Name::shortened(BYE) } else { None };
        let details = Details { opponent, ..Details::default() };
        let mut entries = Vec::new();
        for team in teams() {
            let mut roster = league.roster(team);
            for _ in 0..places {
                let entry = match roster.next() {
                    Some(member) => {
                        Entry::new(BowlerId(0), Some(member.name.clone()), Play::default())
                    }
                    None => league
                        .rules
                        .vacant_place()
                        .with_name(vacancies.next().and_then(|name| Name::shortened(&name))),
                };
                let id = BowlerId(entries.len() as u32 + 1);
                entries.push(
                    entry.with_id(id).with_team(Some(team.clone())).with_details(details.clone()),
                );
            }
        }
        let mut series =
            Series::of_round(Round::new(Rules::Standard, league.rules.handicap, entries));
        series.title = Some(league.name.clone());
        series.set_league(&league.id);
        self.bring_up_to_date(&mut series);
        series
    }

    /// Gives the series the league's formula, and each bowler the average that this night uses.
    pub fn bring_up_to_date(&self, series: &mut Series) {
        let rules = self.season.league.rules;
        let mut derived = Vec::new();
        for (game, round) in series.rounds().iter().enumerate() {
            for old in round.entries() {
                let mut entry = line::without_derived(old, round);
                line::derive(&mut entry, self.average(old, series), rules.handicap, rules.vacancy);
                derived.push((game, entry));
            }
        }
        for (game, entry) in derived {
            series.set_handicap_rules(game, rules.handicap);
            // A game that is left alone is not encoded again.
            if series.rounds()[game].entry(entry.id()) != Some(&entry) {
                series.round_mut(game).replace_entry(entry).ok();
            }
        }
    }

    /// The points that are settled, and those if the night ended now.
    pub fn points(&self, series: &Series) -> Option<[Outcome; 2]> {
        let rules = &self.season.league.rules;
        let mut fixture =
            Fixture::all(Line::all_of(series), rules.games.map(Count::get)).into_iter().next()?;
        for entry in fixture.outings_mut().flat_map(|outing| outing.games.values_mut().flatten()) {
            line::derive(entry, self.average(entry, series), rules.handicap, rules.vacancy);
        }
        let outcomes = [Counting::Settled, Counting::AsItStands]
            .map(|counting| Outcome::of(&fixture, rules, counting));
        outcomes[0].awaits.is_none().then_some(outcomes)
    }

    /// Everyone who may be put on the card.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.season.bowlers().into_iter().rev().map(|(bowler, _)| &bowler.name)
    }

    fn average(&self, entry: &Entry, series: &Series) -> Option<Score> {
        let averages = &self.season.averages;
        let date = Some(series.date.map_or(self.today, |date| date.date()));
        let bowler =
            entry.name().and_then(|name| averages.bowler(self.aliases.resolve(name), entry.team()));
        let counted = series
            .rounds()
            .iter()
            .take(self.season.league.rules.games.map_or(usize::MAX, Count::get));
        let tonight = counted
            .filter_map(|round| round.entry(entry.id()))
            .filter(|own| own.counts_for_bowler());
        bowler
            .and_then(|bowler| averages.before(bowler, date))
            .or_else(|| mean(tonight.map(Entry::score)))
    }
}
