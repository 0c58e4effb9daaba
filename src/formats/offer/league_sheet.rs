//! Turns a score sheet's rows into a league's games, and asks a question wherever a slip could
//! change who won a match.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;

use crate::formats::read::question::{Answer, Location, Question};
use crate::formats::read::{self, Options, Row, lanes_in, says_blind};
use crate::import::LeagueSheet;
use crate::league::{League, Member, NoTeam, SheetGame, SheetReader};
use crate::series::{Details, Entry, Name, Person, PersonId, Series, Team, fold, most_like};
use crate::text;
use crate::wording::league_notes::no_such_team;

/// The most names from a roster that one question offers as choices.
const MOST_OFFERED: usize = 4;

pub struct LeagueReader<'a> {
    pub league: &'a League,
    /// Whether a row's average gives its handicap, whatever its handicap column says.
    pub has_formula: bool,
    /// The series that are already saved, or `None` if the sheet is only being reported on.
    pub earlier: Option<Vec<&'a Series>>,
    pub options: &'a Options,
}

impl LeagueReader<'_> {
    /// Reads a file's games, from `saved` if the file is a saved series and otherwise from `rows`.
    pub fn read(
        &self,
        saved: Option<Series>,
        mut rows: Vec<Row>,
        questions: &mut Vec<Question>,
    ) -> LeagueSheet {
        let mut sheet = LeagueSheet::default();
        if let Some(mut series) = saved {
            if series.entries().all(|entry| entry.team().is_none()) {
                questions.push(Question::new(
                    0,
                    "This series has no teams, so it cannot be a league's match.",
                ));
            }
            self.league.identify_all_in(&mut series);
            sheet.games.extend(SheetGame::all_of(&series, None));
            return sheet;
        }
        let mut reader = SheetReader::new(self.league, self.has_formula, self.matches());
        let (mut places, mut causes) = (Vec::new(), HashSet::new());
        for row in &mut rows {
            self.take_label(row);
        }
        let has_teams = rows.iter().any(|row| row.entry.team().is_some());
        let rows = read::without_meaningless_game_numbers(rows)
            .into_iter()
            .filter(|row| !row.entry.is_pacer());
        for Row { location, entry, date, game, note, is_empty_cell, .. } in rows {
            let (day, name) = (date.map(|date| date.date()), entry.name().cloned());
            match reader.game(day, game, entry) {
                cell if is_empty_cell => sheet.empty_cells.extend(cell),
                Ok(game) => {
                    sheet.notes.extend(
                        game.entry
                            .team_id()
                            .cloned()
                            .zip(note)
                            .map(|(team, note)| ((day, team), note)),
                    );
                    sheet.games.push(game);
                    places.push(location);
                }
                Err(why) => {
                    let question = self.about_team(location, &why, name);
                    questions.extend(causes.insert(question.cause.clone()).then_some(question));
                }
            }
        }
        if !self.league.members.is_empty() {
            let games: Vec<(&SheetGame, &Location)> = sheet.games.iter().zip(&places).collect();
            questions.extend(self.about_names(&games));
            questions.extend(self.about_games(&games));
            questions.extend(about_lanes(&games).filter(|_| !has_teams));
        }
        sheet
    }

    /// Fills in a row's missing team and lane from the label above it. Sheets often head a block of
    /// rows that way, rather than having Team and Lane columns.
    fn take_label(&self, row: &mut Row) {
        let Some(label) = row.label.as_deref() else { return };
        let mut entry = row.entry.clone();
        let (folded, mut teams) = (fold(label), self.league.teams());
        teams.retain(|team| folded.contains(&fold(team.name().as_str())));
        let longest = teams.iter().copied().max_by_key(|team| team.name().as_str().len());
        // The label "Night Owls" means that team and not the Owls, but "Owls v Foxes" names two
        // teams, so neither is used.
        if let Some(team) = longest.filter(|_| entry.team().is_none())
            && teams
                .iter()
                .all(|other| fold(team.name().as_str()).contains(&fold(other.name().as_str())))
        {
            entry = entry.with_team(Some(team.clone()));
        }
        if entry.lane().is_none() {
            let lane = lanes_in(label).and_then(|lane| Name::shortened(&lane));
            let details = Details { lane, ..entry.details().clone() };
            entry = entry.with_details(details);
        }
        row.entry = entry;
    }

    fn matches(&self) -> impl Iterator<Item = &Series> {
        self.earlier
            .iter()
            .flatten()
            .copied()
            .filter(|series| series.league() == Some(&self.league.id))
    }

    fn about_team(&self, location: Location, why: &NoTeam, bowler: Option<Name>) -> Question {
        let name = bowler.as_ref().map_or("This bowler", Name::as_str);
        let cause = match why {
            NoTeam::NoSuchTeam(team) => {
                no_such_team(self.league, team) + " For a new name, see: bowling league rename-team"
            }
            NoTeam::NoBowler => {
                "This row has no team and no bowler. Fill in one of them.".to_owned()
            }
            NoTeam::OnTwoRosters => {
                "Two bowlers of the league have this name. Give the sheet a Team column.".to_owned()
            }
            NoTeam::OnNoRoster => format!(
                "{name} is on no roster. For a substitute, the sheet needs a Team column, or the team's name above its rows."
            ),
            NoTeam::HasMoved => {
                format!("{name} has changed teams since this night. Give the sheet a Team column.")
            }
        };
        let question = Question::new(location, cause);
        let names = self.league.members.iter().map(|member| member.name().as_str());
        match bowler.clone().zip(most_like(name, names).and_then(Name::shortened)) {
            Some((written, meant))
                if matches!(why, NoTeam::OnNoRoster) && !written.matches(&meant) =>
            {
                question.or(format!("it is {meant}"), Answer::Same(written, meant))
            }
            _ => question,
        }
    }

    /// Asks about names that are missing or unknown to the league, because their games would get
    /// the wrong handicap.
    fn about_names(&self, games: &[(&SheetGame, &Location)]) -> Vec<Question> {
        let league = self.league;
        let members =
            league.members.iter().chain(&league.former_members).map(|member| member.person.id());
        let mut known: HashSet<PersonId> = self
            .matches()
            .flat_map(Series::entries)
            .filter_map(Entry::person_id)
            .chain(members)
            .collect();
        let present: HashSet<_> = games
            .iter()
            .filter_map(|(game, _)| Some((game.day, game.entry.person_id()?)))
            .collect();
        let (mut questions, mut lines) = (Vec::new(), HashSet::new());
        for &(SheetGame { entry, day, .. }, location) in games {
            let absent = league
                .members
                .iter()
                .filter(|member| !present.contains(&(*day, member.person.id())));
            let teammates = absent
                .clone()
                .filter(|member| member.team.as_ref().map(Team::id) == entry.team_id());
            match entry.person() {
                None if entry.has_bowled() => {
                    let cause = "This row has no bowler's name, so it has no handicap. Name the column with --column bowler=HEADING.";
                    questions.push(Question::new(location.clone(), cause));
                    break;
                }
                Some(person)
                    if entry.is_blind()
                        && says_blind(person.name().as_str())
                        && lines.insert((&location.sheet, location.line, location.column)) =>
                {
                    questions.push(about_blind(location, teammates));
                }
                Some(person) if !entry.is_vacancy() && known.insert(person.id()) => {
                    questions.extend(self.about_stranger(person, location, absent, teammates));
                }
                _ => {}
            }
        }
        questions
    }

    fn about_stranger<'m>(
        &self,
        person: &Person,
        location: &Location,
        absent: impl Iterator<Item = &'m Member> + Clone,
        teammates: impl Iterator<Item = &'m Member>,
    ) -> Option<Question> {
        let written = person.name();
        let is_answered = |answer: &Answer| matches!(answer, Answer::NewSubstitutes(name) if name.as_ref().is_none_or(|name| name.matches(written)));
        let nearest =
            most_like(written.as_str(), absent.clone().map(|member| member.name().as_str()));
        // Without the saved series, any unknown name may be an earlier substitute, so only a likely
        // misspelling is asked about.
        if self.options.answers.iter().any(is_answered)
            || (self.earlier.is_none() && nearest.is_none())
        {
            return None;
        }
        let same = |question: Question, member: &Member| {
            let team =
                member.team.as_ref().map(|team| format!(", of the {team}")).unwrap_or_default();
            question.or(
                format!("{}{team}", member.name()),
                Answer::Same(written.clone(), member.name().clone()),
            )
        };
        let is_nearest = |member: &&Member| Some(member.name().as_str()) == nearest;
        let question =
            Question::new(location.clone(), format!("{written} is on no roster. Who is it?"));
        let question = absent.filter(is_nearest).take(1).fold(question, same);
        let question =
            question.or("a new substitute", Answer::NewSubstitutes(Some(written.clone())));
        Some(teammates.filter(|member| !is_nearest(member)).take(MOST_OFFERED).fold(question, same))
    }

    /// Asks about a night with more or fewer games than the league bowls. Fewer are fine if the
    /// night is already saved, because the sheet may only correct or complete it.
    fn about_games(&self, games: &[(&SheetGame, &Location)]) -> Option<Question> {
        let usual = self.league.rules.games?.get();
        let mut counts: HashMap<_, usize> = HashMap::new();
        let mut nights: BTreeMap<Option<Date>, (usize, &Location)> = BTreeMap::new();
        for &(SheetGame { day, number, entry, .. }, location) in games {
            let count = counts
                .entry((
                    day,
                    entry.team_id(),
                    entry.person_id(),
                    opponent_of(entry),
                    entry.lane().map(Name::as_str),
                ))
                .or_default();
            *count += 1;
            let (most, _) = nights.entry(*day).or_insert((0, location));
            *most = number.unwrap_or(if entry.is_vacancy() { 1 } else { *count }).max(*most);
        }
        let is_saved = |day| self.matches().any(|series| series.day() == day);
        let (_, (most, location)) = nights
            .into_iter()
            .find(|&(day, (most, _))| most > usual || (most < usual && !is_saved(day)))?;
        let cause = format!(
            "This night has {}, but {} bowls {usual}.",
            text::count(most, "game"),
            self.league.name
        );
        let meaning = if most > usual {
            format!("count the first {usual} for the match")
        } else {
            "take the games that it has".to_owned()
        };
        let question = Question::new(Location { column: None, ..location.clone() }, cause)
            .or(meaning, Answer::AnyGames);
        (!self.options.answers.contains(&Answer::AnyGames)).then_some(question)
    }
}

fn about_blind<'m>(location: &Location, absent: impl Iterator<Item = &'m Member>) -> Question {
    let retype = |text: String| Answer::Cell(location.area(), text);
    let question = Question::new(
        location.clone(),
        "This blind has no name, and its handicap depends on whose it is.",
    );
    let question = absent.take(MOST_OFFERED).fold(question, |question, member| {
        question.or(format!("{}'s", member.name()), retype(format!("{} (blind)", member.name())))
    });
    question.or("a vacancy", retype("Vacant".to_owned()))
}

/// Without a Team column, teams come from today's rosters. If those put a team on two lanes, the
/// rosters were different on the night.
fn about_lanes(games: &[(&SheetGame, &Location)]) -> Option<Question> {
    let mut first_lanes = HashMap::new();
    let (game, location) = games.iter().find(|(game, _)| {
        let key = (game.day, game.number, game.entry.team_id(), opponent_of(&game.entry));
        game.number.is_some()
            && game.entry.lane().is_some_and(|lane| *first_lanes.entry(key).or_insert(lane) != lane)
    })?;
    let team = game.entry.team()?;
    let cause = format!(
        "By today's rosters, the {team} are on two lanes in one game. Give the sheet a Team column, or add --column lane=none."
    );
    Some(Question::new((*location).clone(), cause))
}

/// A team may bowl two matches in a night, and the opponent tells them apart.
fn opponent_of(entry: &Entry) -> Option<&str> {
    entry.details().opponent.as_ref().map(Name::as_str)
}
