//! `bowling league`

use std::io::{self, IsTerminal, Write};
use std::str::FromStr;

use super::args::{LeagueArgs, LeagueCommand, NewLeagueArgs, RuleArgs, WhichLeague};
use super::ask::ask;
use super::input::Input;
use super::notes::{note, waiting};
use super::{Failure, print};
use crate::card::table::Table;
use crate::card::text::{self, count};
use crate::formats::write::tables::text_table;
use crate::league::{ChangeError, Count, League, LeagueRules, Member, Season};
use crate::series::{Name, Person, Team, fold, printable};
use crate::store::{Change, SavedLeague, Store, leagues};

pub fn run(args: &LeagueArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    match (&args.command, &args.name) {
        (Some(LeagueCommand::New(args)), _) => create(args, &store),
        (Some(LeagueCommand::RenameTeam { old, new, league }), _) => {
            change(league, &store, &format!("{old} are now {new}"), |league| {
                league.rename_team(old, new)
            })
        }
        (Some(LeagueCommand::ReplaceBowler { old, new, average, league }), _) => {
            change(league, &store, &format!("{new} has {old}'s place"), |league| {
                league.replace_bowler(old, new, *average)
            })
        }
        (Some(LeagueCommand::MoveBowler { bowler, team, league }), _) => {
            change(league, &store, &format!("{bowler} is now with {team}"), |league| {
                move_bowler(league, bowler, team)
            })
        }
        (None, Some(name)) => show(&store.league(name)?, &store),
        (None, None) => list(&store),
    }
}

impl WhichLeague {
    pub fn read(&self, store: &Store) -> Result<League, Failure> {
        match &self.league {
            Some(name) => Ok(store.league(name)?),
            None => only_one(store),
        }
    }
}

pub fn only_one(store: &Store) -> Result<League, Failure> {
    let leagues = store.leagues().into_iter().collect::<Result<Vec<_>, _>>()?;
    let names: Vec<&str> = leagues.iter().map(|league| league.name.as_str()).collect();
    match &leagues[..] {
        [only] => Ok(only.clone()),
        [] => Err(Failure::Usage(
            "There is no league yet. Make one with: bowling league new NAME".to_owned(),
        )),
        _ => Err(Failure::Usage(format!(
            "Say which with --league. There are {}.",
            text::list(&names)
        ))),
    }
}

/// Makes a change only if every point and pin so far stays as it is.
fn change(
    which: &WhichLeague,
    store: &Store,
    what: &str,
    edit: impl FnOnce(&mut League) -> Result<(), ChangeError>,
) -> Result<(), Failure> {
    let change = Change::begin(store, waiting)?;
    let mut league = which.read(store)?;
    let saved = SavedLeague::read(store, league.clone())?;
    edit(&mut league).map_err(|why| Failure::input(format!("{why} Nothing was changed.")))?;
    let figures = |results| {
        let outcomes = Season::of(results).outcomes.into_iter();
        outcomes
            .flat_map(|outcome| outcome.teams)
            .map(|team| team.totals().with_handicap)
            .sum::<u32>()
    };
    if figures(saved.results()) != figures(saved.results_for(league.clone())) {
        return Err(Failure::input(
            "That would change handicaps in weeks that have been bowled, so nothing was changed. Leave out --average for someone who has games already.",
        ));
    }
    leagues::save(change, &league)?;
    print(|out| writeln!(out, "{what}. Earlier weeks count as they did."))
}

fn move_bowler(league: &mut League, bowler: &Name, team: &Name) -> Result<(), ChangeError> {
    match league.team(team).cloned() {
        None if !["substitute", "substitutes"].contains(&&*fold(team.as_str())) => {
            Err(ChangeError::NoSuchTeam(team.clone()))
        }
        team => league.move_bowler(bowler, team),
    }
}

fn list(store: &Store) -> Result<(), Failure> {
    let leagues = store.leagues();
    if leagues.is_empty() {
        note(&"There is no league yet. Make one with: bowling league new NAME [ROSTER]");
    }
    print(|out| {
        leagues.iter().flatten().try_for_each(|league| {
            let (teams, path) =
                (count(league.teams().len(), "team"), store.league_path(&league.id));
            writeln!(out, "{}\t{teams}\t{}", league.name, printable(&path.to_string_lossy()))
        })
    })?;
    let mistakes = leagues.iter().filter_map(|league| league.as_ref().err());
    if mistakes.inspect(note).count() == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn show(league: &League, store: &Store) -> Result<(), Failure> {
    let LeagueRules {
        games,
        team_size,
        handicap,
        entering_games,
        points,
        vacancy,
        bye,
        forfeit,
        legal_lineup,
        games_for_highs,
    } = league.rules;
    let teams = league.teams();
    let row = |member: &Member| {
        let number = teams.iter().position(|&team| Some(team) == member.team.as_ref());
        vec![
            number.map(|place| (place + 1).to_string()).unwrap_or_default(),
            member.team.as_ref().map_or_else(|| "substitute".to_owned(), Team::to_string),
            member.name().to_string(),
            member.average.map_or_else(|| "–".to_owned(), |average| average.to_string()),
        ]
    };
    let rows = league.members.iter().map(row).collect();
    let size = team_size.map(|size| format!(", {size} to a lineup")).unwrap_or_default();
    print(|out| {
        writeln!(
            out,
            "{}: {}, {} a night{size}",
            league.name,
            count(teams.len(), "team"),
            count(games.map_or(0, Count::get), "game")
        )?;
        writeln!(
            out,
            "Handicap: {}% of {}. An entering average stands for {entering_games} games.",
            handicap.percent, handicap.basis
        )?;
        writeln!(out, "Points: {points}. Bye: {bye}. Forfeit: {forfeit}.")?;
        writeln!(
            out,
            "Legal lineup: {legal_lineup}. The season's highs need {games_for_highs} games."
        )?;
        writeln!(
            out,
            "Blind: the average less {}. Vacant place: {vacancy}.",
            handicap.blind_deduction
        )?;
        text_table(
            out,
            &Table::new("Rosters", &["", "Team", "Bowler", "Entering"], &["Team", "Bowler"], rows),
        )
    })?;
    if io::stdout().is_terminal() {
        note(&format_args!(
            "\nTo change any of it, edit {}",
            store.league_path(&league.id).display()
        ));
    }
    Ok(())
}

fn create(args: &NewLeagueArgs, store: &Store) -> Result<(), Failure> {
    let id = League::id_for(&args.name)
        .ok_or_else(|| Failure::Usage("A league's name needs a letter or a digit.".to_owned()))?;
    let path = store.league_path(&id);
    let refuse_if_made = || {
        let why = format!(
            "There is already a league called {}. To change it, edit {}",
            args.name,
            path.display()
        );
        if path.exists() { Err(Failure::input(why)) } else { Ok(()) }
    };
    refuse_if_made()?;
    let (rules, members) = match &args.roster {
        Some(roster) => (args.rules, Input(roster).read_roster(args.encoding.clone())?),
        None => (ask_for_rules(args.rules)?, ask_for_teams()?),
    };
    let mut league =
        League { id, members, ..League::informal(args.name.clone(), LeagueRules::default()) };
    let mut sizes: Vec<usize> =
        league.teams().into_iter().map(|team| league.roster(team).count()).collect();
    sizes.sort_unstable();
    let usual_size = sizes
        .get(sizes.len() / 2)
        .ok_or_else(|| Failure::input("A league needs a team. Nothing was made."))?;
    let team_size = rules.team_size.unwrap_or(Count::nearest(*usual_size));
    league.rules = rules.over(LeagueRules::for_new_league(team_size));
    league.rules.check().map_err(|why| Failure::Usage(format!("{why}.")))?;
    league.tell_members_apart();
    // Another program may have made it while the questions were being answered.
    let change = Change::begin(store, waiting)?;
    refuse_if_made()?;
    leagues::save(change, &league)?;
    show(&league, store)
}

/// Only for those that were not given.
fn ask_for_rules(mut rules: RuleArgs) -> Result<RuleArgs, Failure> {
    fn fill<T: FromStr<Err: std::fmt::Display> + std::fmt::Display>(
        rule: &mut Option<T>,
        question: &str,
        usual: T,
    ) -> Result<(), Failure> {
        if rule.is_none() {
            *rule = ask(&format!("{question} [{usual}]"))?;
        }
        Ok(())
    }
    let usual = LeagueRules::default();
    note(&"Enter takes the answer in brackets.");
    fill(&mut rules.games, "Games in a night?", LeagueRules::USUAL_GAMES)?;
    fill(&mut rules.basis, "Handicap is from a basis of?", usual.handicap.basis)?;
    fill(&mut rules.percent, "At what percent? 0 is scratch.", usual.handicap.percent)?;
    fill(&mut rules.points, "Points? There are match-game and match-series too.", usual.points)?;
    Ok(rules)
}

fn ask_for_teams() -> Result<Vec<Member>, Failure> {
    let mut members: Vec<Member> = Vec::new();
    while let Some(team) = ask::<Team>("Team? Leave it blank after the last.")? {
        while let Some(Entrant(member)) =
            ask("  Bowler and average, such as Ana 150? Blank ends the team.")?
        {
            let member = Member { team: Some(team.clone()), ..member };
            if members.iter().any(|other| other.clashes_with(&member)) {
                note(&format_args!("  {team} has a {} already. Add an initial.", member.name()));
            } else {
                members.push(member);
            }
        }
    }
    Ok(members)
}

/// `Ana 150`, or just `Ana`.
struct Entrant(Member);

impl FromStr for Entrant {
    type Err = Box<dyn std::error::Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let split = text
            .rsplit_once([' ', '\t', '='])
            .filter(|(_, last)| last.starts_with(|first: char| first.is_ascii_digit()));
        let (name, average) = split.unwrap_or((text, ""));
        let name: Name = name.trim_end_matches([',', ' ']).parse()?;
        Ok(Self(Member {
            person: Person::named(name),
            team: None,
            average: Member::read_average(average)?,
        }))
    }
}
