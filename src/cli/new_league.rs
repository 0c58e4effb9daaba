//! `bowling league new` and `bowling league new-season`

use std::str::FromStr;

use super::Failure;
use super::args::{NewLeagueArgs, RuleArgs};
use super::ask::ask;
use super::input::Input;
use super::notes::{note, waiting};
use crate::formats::read;
use crate::league::{Count, League, LeagueRules, Member, Season, next_season};
use crate::series::{Name, Team};
use crate::store::{Change, SavedLeague, Store, leagues};

pub fn create(args: &NewLeagueArgs, store: &Store) -> Result<League, Failure> {
    let id = unused_id(&args.name, store)?;
    let (rules, members) = match &args.roster {
        Some(roster) => {
            (args.rules, Input(roster).read_table(args.encoding.as_ref(), read::roster)?)
        }
        None => (ask_for_rules(args.rules)?, ask_for_teams()?),
    };
    let mut league =
        League { id, members, ..League::informal(args.name.clone(), LeagueRules::default()) };
    let mut sizes: Vec<usize> =
        league.teams().into_iter().map(|team| league.roster(team).count()).collect();
    sizes.sort_unstable();
    let usual_size = sizes
        .get(sizes.len() / 2)
        .ok_or_else(|| Failure::input("A league needs a team. Nothing was made. Run the command again, and give at least one team with a bowler."))?;
    let team_size = rules.team_size.unwrap_or(Count::nearest(*usual_size));
    league.rules = rules.over(LeagueRules::for_new_league(team_size));
    league.rules.check().map_err(|why| Failure::Usage(format!("{why}.")))?;
    league.tell_members_apart();
    league.parts = args.parts_end.clone().unwrap_or_default();
    league.weeks_bowled = args.weeks_bowled.unwrap_or(0).into();
    if let Some(path) = &args.so_far {
        let read = |input, options: &_| read::standings_so_far(input, options, &league);
        league.teams_so_far = Input(path).read_table(args.encoding.as_ref(), read)?;
    }
    if args.weeks_bowled.is_none() && league.members.iter().any(|member| member.so_far.games > 0) {
        note(
            &"The roster's Games and Pins count towards this season's averages. For a season under way, add --so-far and --weeks-bowled.",
        );
    }
    save(league, store)
}

pub fn next_season(last: League, name: &Name, store: &Store) -> Result<League, Failure> {
    let season = Season::of(SavedLeague::read(store, last)?.results());
    save(next_season::league(&season, name.clone(), unused_id(name, store)?), store)
}

fn save(league: League, store: &Store) -> Result<League, Failure> {
    let change = Change::begin(store, waiting)?;
    // Another program may have made this league while the questions were being answered.
    unused_id(&league.name, store)?;
    leagues::save(change, &league)?;
    Ok(league)
}

fn unused_id(name: &Name, store: &Store) -> Result<Name, Failure> {
    let id = League::id_for(name)
        .ok_or_else(|| Failure::Usage("A league's name needs a letter or a digit.".to_owned()))?;
    if store.league_path(&id).exists() {
        return Err(Failure::input(format!(
            "There is already a league called {name}. To change it, run: bowling league {id}"
        )));
    }
    Ok(id)
}

/// Asks for the main rules, skipping any that were given as options.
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

/// A bowler as typed at the prompt: `Ana 150` with an average, or just `Ana`.
struct Entrant(Member);

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Member::from_typed(text).map(Self)
    }
}
