//! A score sheet's rows as games of a league, before anything says which match each is in.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;

use super::League;
use crate::series::{
    Aliases, Average, Blind, Details, Entry, Name, Occasion, Opponent, Play, Score, Series,
    Spellings, Team, fold, most_like,
};

#[derive(Clone, Debug)]
pub struct SheetGame {
    pub day: Option<Date>,
    /// Which game of the night it is, if that is known.
    pub number: Option<usize>,
    pub entry: Entry,
    pub(super) opponent: Opponent,
    /// The place of the saved series that it is in.
    pub(super) source: Option<usize>,
}

/// Why a row is on no team of the league.
#[derive(Debug)]
pub enum NoTeam {
    NoSuchTeam(Name),
    NoBowler,
    OnNoRoster,
}

/// Takes a sheet's rows in order.
pub struct SheetReader<'a> {
    league: &'a League,
    aliases: &'a Aliases,
    /// Whether a row's average gives its handicap, whatever its handicap column says.
    has_formula: bool,
    /// By their folded names, and by their numbers.
    teams: HashMap<String, &'a Team>,
    teams_of_members: HashMap<String, &'a Team>,
    spellings: Spellings,
    /// A team is often written only on the first of its rows.
    team_above: Option<Team>,
}

impl SheetGame {
    /// The games of a series that can count for a team, in the order of the card.
    pub fn all_of(series: &Series, source: Option<usize>) -> impl Iterator<Item = Self> {
        series.begun_rounds().flat_map(move |(game, round)| {
            let teams = round.teams();
            round.entries().filter(|entry| entry.counts_for_team()).map(move |entry| {
                // Two teams on a card are bowling each other.
                let other = teams.iter().find(|team| entry.team_id() != Some(team.id()));
                let opponent = match (&entry.details().opponent, other, series.occasion()) {
                    (Some(name), ..) => Opponent::named(Some(name)),
                    (None, Some(&team), _) if teams.len() == 2 => Opponent::Team(team.clone()),
                    (None, None, Occasion::Match(own))
                        if entry.team_id() == Some(own.home.id()) =>
                    {
                        own.opponent.clone()
                    }
                    _ => Opponent::Unknown,
                };
                let (day, number) = (series.day(), Some(series.game_number(game)));
                Self { day, number, entry: entry.clone(), opponent, source }
            })
        })
    }

    pub fn by_day(games: Vec<Self>) -> BTreeMap<Option<Date>, Vec<Self>> {
        let mut nights: BTreeMap<_, Vec<Self>> = BTreeMap::new();
        for game in games {
            nights.entry(game.day).or_default().push(game);
        }
        nights
    }
}

impl<'a> SheetReader<'a> {
    pub fn new(league: &'a League, aliases: &'a Aliases, has_formula: bool) -> Self {
        let all = league.teams();
        let numbered =
            (1..).zip(&all).map(|(number, &team): (usize, _)| (number.to_string(), team));
        let named = all.iter().map(|&team| (fold(team.name().as_str()), team));
        let former = league.former_names.iter().map(|(name, team)| (fold(name.as_str()), team));
        let members = league.members.iter().rev();
        Self {
            league,
            aliases,
            has_formula,
            teams: numbered.chain(former).chain(named).collect(),
            teams_of_members: members
                .filter_map(|member| Some((fold(member.name.as_str()), member.team.as_ref()?)))
                .collect(),
            spellings: Spellings::default(),
            team_above: None,
        }
    }

    pub fn game(
        &mut self,
        day: Option<Date>,
        number: Option<usize>,
        entry: Entry,
    ) -> Result<SheetGame, NoTeam> {
        let name = entry.name().map(|name| self.aliases.resolve(name).clone());
        if let Some(written) = entry.team() {
            self.team_above = Some(self.spellings.first_of(written.clone()));
        }
        let team = self.team_of(name.as_ref())?;
        let named = entry.details().opponent.as_ref();
        let opponent = named.map(|name| self.listed(name).map_or(name, Team::name).clone());
        let details = Details { opponent: opponent.clone(), ..entry.details().clone() };
        let mut entry = entry.with_name(name).with_team(Some(team)).with_details(details);
        if self.has_formula && entry.average().is_some() {
            entry = entry.with_handicap(None);
        }
        if entry.has_score() && entry.name().is_some_and(Name::says_vacant) {
            entry = self.as_vacancy(entry);
        }
        Ok(SheetGame {
            day,
            number,
            entry,
            opponent: Opponent::named(opponent.as_ref()),
            source: None,
        })
    }

    /// Without a roster, a bowler who has no team is a team of one.
    fn team_of(&self, bowler: Option<&Name>) -> Result<Team, NoTeam> {
        match &self.team_above {
            Some(team) if self.league.members.is_empty() => Ok(team.clone()),
            Some(team) => self
                .listed(team.name())
                .cloned()
                .ok_or_else(|| NoTeam::NoSuchTeam(team.name().clone())),
            None if self.league.members.is_empty() => {
                bowler.cloned().map(Team::from).ok_or(NoTeam::NoBowler)
            }
            None => {
                let team = bowler.and_then(|name| self.teams_of_members.get(&fold(name.as_str())));
                team.map(|&team| team.clone()).ok_or(NoTeam::OnNoRoster)
            }
        }
    }

    fn listed(&self, name: &Name) -> Option<&'a Team> {
        self.teams.get(&fold(name.as_str())).copied()
    }

    fn as_vacancy(&self, entry: Entry) -> Entry {
        let usual = self.league.rules.vacancy;
        let score = if entry.score() == 0 { usual } else { Score::at_most(entry.score()) };
        let average = Average::Given(entry.average().unwrap_or(usual));
        entry.with_play(Play::Blind(Blind::Vacancy(score))).with_average(Some(average))
    }
}

impl League {
    /// Those in a sheet who are on no roster and in no saved series, each with the member whom it
    /// may be a misspelling of. Such a name would get the wrong handicap.
    pub fn strangers<'a, 'saved>(
        &'a self,
        sheet: &'a [SheetGame],
        saved: impl Iterator<Item = &'saved Series>,
        aliases: &Aliases,
    ) -> Vec<(&'a str, Option<&'a str>)> {
        let members = || self.members.iter().map(|member| member.name.as_str());
        let mut known: HashSet<String> =
            saved.flat_map(Series::entries).map(|entry| aliases.person(entry)).collect();
        known.extend(members().map(fold));
        known.extend(self.former_members.iter().map(|member| fold(member.name.as_str())));
        let in_sheet: HashSet<String> = sheet.iter().map(|game| fold(game.entry.label())).collect();
        let missing: Vec<&str> = members().filter(|name| !in_sheet.contains(&fold(name))).collect();
        let bowlers =
            sheet.iter().filter(|game| game.entry.has_bowled()).map(|game| game.entry.label());
        bowlers
            .filter(|name| known.insert(fold(name)))
            .map(|name| (name, most_like(name, missing.iter().copied())))
            .collect()
    }
}
