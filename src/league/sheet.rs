//! A score sheet's rows as games of a league, before anything says which match each is in.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::{League, ListedNamesakes};
use crate::series::{
    Blind, Details, Entry, Name, Occasion, Opponent, Person, PersonId, Play, Score, Series,
    Spellings, Team, fold,
};

#[derive(Clone, Debug)]
pub struct SheetGame {
    pub day: Option<Date>,
    /// Which game of the night it is, if that is known.
    pub number: Option<usize>,
    pub entry: Entry,
    pub(super) opponent: Opponent,
    /// The index of the saved series that the game is in.
    pub(super) source: Option<usize>,
}

/// Why a row is on no team of the league.
#[derive(Debug)]
pub enum NoTeam {
    NoSuchTeam(Name),
    NoBowler,
    OnNoRoster,
    OnTwoRosters,
    /// The bowler is saved for another team on a later night, so today's roster may not show their
    /// team on the sheet's night.
    HasMoved,
}

/// Turns a sheet's rows into games. The rows must be given in order.
pub struct SheetReader<'a> {
    league: &'a League,
    namesakes: ListedNamesakes<'a>,
    /// Whether a row's average gives its handicap, whatever its handicap column says.
    has_formula: bool,
    /// The league's teams, keyed by their folded names, past and present, and by their numbers.
    teams: HashMap<String, &'a Team>,
    /// Each member's team, keyed by the id of their name. A name on two rosters has `None`.
    teams_of_members: HashMap<PersonId, Option<&'a Team>>,
    /// The team that each bowler is saved for, night by night.
    saved_teams: HashMap<PersonId, BTreeMap<Date, Team>>,
    spellings: Spellings,
    /// A team is often written only on the first of its rows.
    team_above: Option<Team>,
}

impl SheetGame {
    /// The games of a series that can count for a team, in the order of the card.
    pub fn all_of(series: &Series, source: Option<usize>) -> impl Iterator<Item = Self> {
        series.counted_rounds().flat_map(move |(game, round)| {
            let teams = round.teams();
            round.entries().filter(|entry| entry.counts_for_team()).map(move |entry| {
                // Two teams on a card are bowling each other.
                let other = teams.iter().find(|team| entry.team_id() != Some(team.id()));
                let opponent = match (&entry.details().opponent, other, series.occasion()) {
                    (Some(name), ..) => Opponent::named(Some(name)),
                    (None, Some(&team), _) if teams.len() == 2 => Opponent::Team(team.clone()),
                    (None, None, Occasion::Match(recorded))
                        if entry.team_id() == Some(recorded.home.id()) =>
                    {
                        recorded.opponent.clone()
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
    pub fn new<'s>(
        league: &'a League,
        has_formula: bool,
        matches: impl Iterator<Item = &'s Series>,
    ) -> Self {
        let mut saved_teams: HashMap<_, BTreeMap<_, _>> = HashMap::new();
        for series in matches {
            for entry in series.entries() {
                if let (Some(day), Some(person), Some(team)) =
                    (series.day(), entry.person(), entry.team())
                {
                    saved_teams.entry(person.id_by_name()).or_default().insert(day, team.clone());
                }
            }
        }
        let all = league.teams();
        let numbered =
            (1..).zip(&all).map(|(number, &team): (usize, _)| (number.to_string(), team));
        let named = all.iter().map(|&team| (fold(team.name().as_str()), team));
        let former = league.former_names.iter().map(|(name, team)| (fold(name.as_str()), team));
        let first_named = all.iter().map(|&team| (team.id().to_string(), team));
        let mut teams_of_members = HashMap::new();
        for member in &league.members {
            let team = teams_of_members.entry(member.person.id_by_name());
            team.and_modify(|team| *team = None).or_insert(member.team.as_ref());
        }
        Self {
            league,
            namesakes: league.listed_namesakes(),
            has_formula,
            teams: numbered.chain(first_named).chain(former).chain(named).collect(),
            teams_of_members,
            saved_teams,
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
        if let Some(written) = entry.team() {
            self.team_above = Some(self.spellings.first_of(written.clone()));
        }
        let team = self.team_of(
            day,
            entry.person().map(|person| self.league.merges.resolve(person)).as_ref(),
        )?;
        let named = entry.details().opponent.as_ref();
        let opponent = named.map(|name| self.listed(name).map_or(name, Team::name).clone());
        let details = Details { opponent: opponent.clone(), ..entry.details().clone() };
        let entry = entry.with_team(Some(team)).with_details(details);
        let mut entry =
            entry.identified(|person, team| self.league.identify(person, team, &self.namesakes));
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
    fn team_of(&self, day: Option<Date>, bowler: Option<&Person>) -> Result<Team, NoTeam> {
        match &self.team_above {
            Some(team) if self.league.members.is_empty() => Ok(team.clone()),
            Some(team) => self
                .listed(team.name())
                .cloned()
                .ok_or_else(|| NoTeam::NoSuchTeam(team.name().clone())),
            None if self.league.members.is_empty() => {
                bowler.map(|person| person.name().clone().into()).ok_or(NoTeam::NoBowler)
            }
            None => {
                let id = bowler.ok_or(NoTeam::OnNoRoster)?.id_by_name();
                let is_shared = || self.namesakes.keys().any(|&(_, shared)| shared == id);
                let why = || if is_shared() { NoTeam::OnTwoRosters } else { NoTeam::OnNoRoster };
                let todays = self.teams_of_members.get(&id).copied().flatten();
                let nights = self.saved_teams.get(&id).filter(|_| !is_shared());
                match day.zip(nights).and_then(|(day, nights)| nights.range(day..).next()) {
                    Some((&night, team)) if Some(night) == day => Ok(team.clone()),
                    Some((_, team)) if todays.is_some_and(|todays| todays.id() != team.id()) => {
                        Err(NoTeam::HasMoved)
                    }
                    _ => todays.cloned().ok_or_else(why),
                }
            }
        }
    }

    fn listed(&self, name: &Name) -> Option<&'a Team> {
        self.teams.get(&fold(name.as_str())).copied()
    }

    fn as_vacancy(&self, entry: Entry) -> Entry {
        let usual = self.league.rules.vacancy;
        let blind = match Score::at_most(entry.score()) {
            Score::ZERO => Blind::UsualVacancy(usual),
            written => Blind::Vacancy(written),
        };
        entry.with_play(Play::Blind(blind))
    }
}
