//! `bowling league`

use std::io::{self, IsTerminal, Write};

use super::args::{LeagueArgs, LeagueCommand, ScreenArgs, WhichLeague};
use super::notes::{note, waiting};
use super::{Failure, new_league, print, screen};
use crate::clock::Moment;
use crate::formats::write::tables::text_table;
use crate::league::{ChangeError, Count, League, LeagueRules, Member, Season, changes};
use crate::series::{Name, Team, fold, printable};
use crate::store::{Change, SavedLeague, Store, leagues};
use crate::text::{self, count};
use crate::tui::{App, LeagueScreen, Storage};
use crate::wording::table::Table;

const PAST_STANDS: &str = "Earlier weeks count as they did.";

pub fn run(args: &LeagueArgs, options: ScreenArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let Some(command) = &args.command else {
        let league = args.name.as_ref().map(|name| store.league(name)).transpose()?;
        if !io::stdout().is_terminal() {
            return league.map_or_else(|| list(&store), |league| show(&league));
        }
        let mut app = App::new(!options.no_animation, Moment::now());
        app.open(Box::new(LeagueScreen::at_scores(league.map(|league| league.id))));
        return screen::show(app, Some(Storage::new(store)), options);
    };
    match command {
        LeagueCommand::New(args) => show(&new_league::create(args, &store)?),
        LeagueCommand::NewSeason { name, league } => {
            show(&new_league::next_season(chosen(league, &store)?, name, &store)?)
        }
        LeagueCommand::RenameTeam { old, new, league } => change(league, &store, |league, _| {
            changes::rename_team(league, old, new)
                .map(|()| format!("{old} are now {new}. {PAST_STANDS}"))
        }),
        LeagueCommand::ReplaceBowler { old, new, average, league } => {
            change(league, &store, |league, _| {
                changes::replace_bowler(league, old, new, *average)?;
                Ok(format!("{new} has {old}'s place. {PAST_STANDS}"))
            })
        }
        LeagueCommand::MoveBowler { bowler, team, league } => {
            change(league, &store, |league, _| {
                move_bowler(league, bowler, team)
                    .map(|()| format!("{bowler} is now with {team}. {PAST_STANDS}"))
            })
        }
        LeagueCommand::WithdrawTeam { name, league } => change(league, &store, |league, season| {
            *league = changes::without_team(season, name)?;
            Ok(format!("{name} have withdrawn, and their opponents have byes. {PAST_STANDS}"))
        }),
        LeagueCommand::AddTeam { name, bowlers, league } => {
            change(league, &store, |league, season| {
                *league = changes::with_team(season, name, bowlers.clone())?;
                Ok(format!("{name} have joined, and take the place of any bye. {PAST_STANDS}"))
            })
        }
        LeagueCommand::Set { setting, value, from_week, league } => {
            change(league, &store, |league, season| {
                let week = from_week.map_or(season.latest_week() + 1, Count::get);
                league
                    .change_rule(*setting, value, week)
                    .map_err(|why| ChangeError::Other(format!("{setting}: {why}.")))?;
                Ok(format!("From week {week}, {setting} is {value}."))
            })
        }
        LeagueCommand::Adjust { team, points, reason, week, league } => {
            change(league, &store, |league, season| {
                let week = week.map_or(season.latest_week().max(1), Count::get);
                changes::adjust(league, team, week, *points, reason)
                    .map(|()| format!("{team}: {points:+} in week {week}."))
            })
        }
    }
}

pub fn chosen(which: &WhichLeague, store: &Store) -> Result<League, Failure> {
    match &which.league {
        Some(name) => Ok(store.league(name)?),
        None => only_league(store),
    }
}

pub fn only_league(store: &Store) -> Result<League, Failure> {
    let leagues = store.leagues().into_iter().collect::<Result<Vec<_>, _>>()?;
    let names: Vec<&str> = leagues.iter().map(|league| league.name.as_str()).collect();
    match &leagues[..] {
        [only] => Ok(only.clone()),
        [] => Err(Failure::Usage(
            "There is no league yet. Make one with: bowling league new NAME".to_owned(),
        )),
        _ => Err(Failure::Usage(format!(
            "Say which league you mean, with --league NAME. There are {}.",
            text::list(&names)
        ))),
    }
}

/// Edits a league, saves it, and prints the sentence that `edit` returns. A change to the rosters
/// is refused if it would alter the handicaps of weeks already bowled.
fn change(
    which: &WhichLeague,
    store: &Store,
    edit: impl FnOnce(&mut League, &Season) -> Result<String, ChangeError>,
) -> Result<(), Failure> {
    let change = Change::begin(store, waiting)?;
    let mut league = chosen(which, store)?;
    let saved = SavedLeague::read(store, league.clone())?;
    let season = Season::of(saved.results());
    let what = edit(&mut league, &season)
        .map_err(|why| Failure::input(format!("{why} Nothing was changed.")))?;
    let pins = |season: &Season| {
        let nights = season.outcomes().iter().flat_map(|outcome| &outcome.teams);
        nights.map(|team| team.totals().with_handicap).sum::<u32>()
    };
    if league.members != season.league.members
        && pins(&season) != pins(&Season::of(saved.results_for(league.clone())))
    {
        return Err(Failure::input(
            "That would change handicaps in weeks that have been bowled, so nothing was changed. Give no average for someone who has games already.",
        ));
    }
    leagues::save(change, &league)?;
    print(|out| writeln!(out, "{what}"))
}

fn move_bowler(league: &mut League, bowler: &Name, team: &Name) -> Result<(), ChangeError> {
    match league.team(team).cloned() {
        None if !["substitute", "substitutes"].contains(&&*fold(team.as_str())) => {
            Err(ChangeError::NoSuchTeam(team.clone()))
        }
        team => changes::move_bowler(league, bowler, team),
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

fn show(league: &League) -> Result<(), Failure> {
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
        baker_games,
        baker_points,
    } = league.rules;
    let teams = league.teams();
    let row = |member: &Member| {
        let number = teams.iter().position(|&team| Some(team) == member.team.as_ref());
        vec![
            number.map(|index| (index + 1).to_string()).unwrap_or_default(),
            member.team.as_ref().map_or_else(|| "substitute".to_owned(), Team::to_string),
            member.name().to_string(),
            member.average.map_or_else(|| "–".to_owned(), |average| average.to_string()),
        ]
    };
    let rows = league.members.iter().map(row).collect();
    let mut size = team_size.map(|size| format!(", {size} to a lineup")).unwrap_or_default();
    size.extend(
        baker_games.map(|games| format!(", Baker in game {games} (points: {baker_points})")),
    );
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
            "Handicap: {}% of {}. An entering average is used until {entering_games} games are bowled.",
            handicap.percent, handicap.basis
        )?;
        writeln!(out, "Points: {points}. Bye: {bye}. Forfeit: {forfeit}.")?;
        writeln!(
            out,
            "Legal lineup: {}. The season's highs need {games_for_highs} games.",
            count(legal_lineup.get(), "bowler")
        )?;
        writeln!(
            out,
            "Blind: the average less {}. Vacant place: {vacancy}.",
            handicap.blind_deduction
        )?;
        for sentence in further_rules(league) {
            writeln!(out, "{sentence}")?;
        }
        text_table(
            out,
            &Table::new("Rosters", &["", "Team", "Bowler", "Entering"], &["Team", "Bowler"], rows),
        )
    })?;
    if io::stdout().is_terminal() {
        note(&format_args!(
            "\nTo key in scores, or to change any of it, run: bowling league {}",
            league.id
        ));
    }
    Ok(())
}

/// A sentence for each of the less common rules that this league uses.
fn further_rules(league: &League) -> impl Iterator<Item = String> {
    let sentences = [
        league.rules.handicap.cap.map(|cap| format!("No handicap is more than {cap}.")),
        league
            .rules
            .handicap
            .counting
            .map(|best| format!("A team's best {best} scores count in each game.")),
        (league.parts.count() > 1)
            .then(|| format!("Points start again after week {}.", league.parts)),
        (league.weeks_bowled > 0)
            .then(|| format!("It was taken over after week {}.", league.weeks_bowled)),
    ];
    let changes = league.rule_changes.iter();
    let changes = changes.map(|change| {
        format!("From week {}, {} is {}.", change.week, change.setting, change.value)
    });
    sentences.into_iter().flatten().chain(changes)
}
