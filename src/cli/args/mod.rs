//! The commands and their options.

mod desk;
mod league;
mod reading;
mod tournament;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use bowling::Rules;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::formats::read::Day;
use crate::formats::write::Format;
use crate::league::GameCount;
use crate::series::{HandicapRules, MOST_BOWLERS, Name, Percent, Score, Tags};
pub use desk::{BoardArgs, DayArgs, DayFormat, DeskArgs, LeaderboardArgs, LeaderboardFormat};
pub use league::{
    LeagueArgs, LeagueCommand, NewLeagueArgs, RuleArgs, ScheduleArgs, ScheduleFormat,
    StandingsArgs, StandingsFormat, WhichLeague,
};
pub use reading::ReadArgs;
pub use tournament::{NewTournamentArgs, TournamentArgs, TournamentCommand, WhichTournament};

/// clap cannot group subcommands, so the program's help lists them itself. A test checks that none
/// is missing. It fits a window of 80 by 24.
const HELP: &str = "\
{about}

Usage: bowling                    Open the card, or carry on with tonight's
       bowling COMMAND [--help]   Run a command below, or see its options
       bowling ROLL|FILE...       Score written games

Bowl          play Ana Ben, replay, history, demo
Run lanes     desk --lanes 1-8, board, day, leaderboard
Compete       league, schedule, standings, tournament
Improve       stats, odds, lineup
Keep scores   score, import, merge, backup, restore
Install       completions, man

Options:
{options}{after-help}";

const EXAMPLES: &str = "\
Examples: bowling X 7/ 9- X    or    bowling games.txt --format total
Games are saved in your data folder, or in BOWLING_DATA_DIR if that is set.
The exit status is 0 when done, 1 for bad input or files, and 2 for bad usage.";

/// A ten-pin scorecard for the terminal
#[derive(Parser)]
#[command(
    name = "bowling",
    version,
    help_template = HELP,
after_help = EXAMPLES,
    override_usage = "bowling [COMMAND]\n       bowling [OPTIONS] <ROLL|FILE>..."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub screen: ScreenArgs,
}

#[derive(Args, Clone, Copy, Default)]
pub struct ScreenArgs {
    /// Keep the screen still: no celebrations or rolling ball
    #[arg(long, global = true)]
    pub no_animation: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    pub no_mouse: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a series on the live card
    Play(PlayArgs),
    /// Score rolls or files; the word "score" may be left out
    #[command(
        after_help = "Examples:\n  bowling score 10 7 3 9 0\n  bowling score 'X|7/|9-' html\n  bowling score - < games.txt"
    )]
    Score(ScoreArgs),
    /// Replay a saved or written game, ball by ball
    Replay(ReplayArgs),
    /// Show each side's chance of winning the last game in a file
    Odds(OddsArgs),
    /// Browse the saved series, or list them when piped
    History {
        /// Show only the series that have a game with this tag
        #[arg(long, value_name = "TEXT")]
        tag: Option<Name>,
    },
    /// Score several lanes on one keyboard
    Desk(DeskArgs),
    /// Print the desk's parties, games and minutes for a day
    Day(DayArgs),
    /// Rank today's bowlers across all lanes, or those in files
    Leaderboard(LeaderboardArgs),
    /// Show what is being scored, for a screen above the lanes
    Board(BoardArgs),
    /// Play simulated games, as a display for a lane desk
    Demo(DemoArgs),
    /// Show each bowler's statistics
    Stats(StatsArgs),
    /// Advise which bowlers, in which order, should score most in a Baker game
    Lineup {
        /// The squad in your usual order, with the five starters first. The advice uses their saved games, so import any files first
        #[arg(value_name = "NAME", required = true, num_args = 2..=MOST_BOWLERS)]
        names: Vec<Name>,
    },
    /// Add the games in files to the saved series
    Import(ImportArgs),
    /// Run a league: its scores, standings, schedule, teams and rules
    League(LeagueArgs),
    /// Run a tournament or a play-off: qualifying, a cut, a stepladder or a knockout
    Tournament(TournamentArgs),
    /// Make a league's schedule, or print it
    Schedule(ScheduleArgs),
    /// Print the weekly sheet of a league, or of score sheets
    Standings(StandingsArgs),
    /// Count two bowlers as one person, or change a bowler's name
    Merge(MergeArgs),
    /// Write everything that is saved to one zip file
    Backup {
        /// The zip file to write
        file: PathBuf,
    },
    /// Add the contents of a backup to what is saved here
    Restore(RestoreArgs),
    /// Print a completion script for a shell
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The bowlers, in order. With --league, the two teams, or one team that bowls alone
    #[arg(value_name = "NAME")]
    pub names: Vec<Name>,
    /// Bowl a match in this league, using its lineups, averages and handicaps
    #[arg(long, value_name = "NAME", conflicts_with_all = ["team", "basis", "percent", "blind_less"])]
    pub league: Option<Name>,
    /// Count the match for this week of the league, as a make-up or a pre-bowl
    #[arg(long, value_name = "N", requires = "league")]
    pub week: Option<usize>,
    /// The day that the games were bowled, if it is not today
    #[arg(long)]
    pub date: Option<Day>,
    /// Save the series in this file, or resume the series already in it
    #[arg(long, value_name = "PATH")]
    pub file: Option<PathBuf>,
    /// Give the series a title, such as the lane or the league
    #[arg(long, value_name = "TEXT")]
    pub title: Option<Name>,
    /// Tag the games, such as with a ball or an oil pattern; it may be repeated
    #[arg(long, value_name = "TEXT")]
    pub tag: Vec<Tags>,
    /// Score the games by these rules
    #[arg(long, value_parser = rules(), default_value_t)]
    pub rules: Rules,
    /// Set a bowler's handicap directly, in pins
    #[arg(long, value_name = "NAME=PINS", value_parser = pins_for_name)]
    pub handicap: Vec<(Name, Score)>,
    /// Give a bowler's average, from which their handicap is worked out
    #[arg(long, value_name = "NAME=AVERAGE", value_parser = pins_for_name)]
    pub average: Vec<(Name, Score)>,
    /// Set the basis in the handicap formula, (basis - average) x percent
    #[arg(long, default_value_t = HandicapRules::default().basis)]
    pub basis: Score,
    /// Set the percent in the handicap formula, (basis - average) x percent
    #[arg(long, default_value_t = HandicapRules::default().percent)]
    pub percent: Percent,
    /// Add a team and its bowlers, who need not be listed separately
    #[arg(long, value_name = "TEAM=NAME,NAME", value_parser = team)]
    pub team: Vec<(Name, Vec<Name>)>,
    /// Bowl Baker games, in which teammates take a frame each. The bowlers' names are optional, as in --team Foxes
    #[arg(long)]
    pub baker: bool,
    /// Bowl Scotch doubles, in which partners share one game and take a ball each
    #[arg(long, conflicts_with = "baker")]
    pub scotch: bool,
    /// Play a best-of-N match between two sides
    #[arg(long, value_name = "N", conflicts_with = "league")]
    pub best_of: Option<GameCount>,
    /// Play a match between two sides, decided by total pins over N games
    #[arg(long, value_name = "N", conflicts_with_all = ["league", "best_of"])]
    pub total_of: Option<GameCount>,
    /// Give this absent bowler a blind score; they need an --average
    #[arg(long, value_name = "NAME")]
    pub blind: Vec<Name>,
    /// Take this many pins off an absent bowler's average to give their blind score
    #[arg(long, value_name = "PINS", default_value_t = HandicapRules::default().blind_deduction)]
    pub blind_less: Score,
    /// Make this bowler a pacer, whose scores count for no team
    #[arg(long, value_name = "NAME")]
    pub pacer: Vec<Name>,
}

#[derive(Args)]
pub struct ScoreArgs {
    /// Rolls such as 10 7 3 or X 7/, or files; a lone - is standard input
    #[arg(value_name = "ROLL|FILE")]
    pub inputs: Vec<OsString>,
    /// Choose the output format [default: pretty for rolls, sheet for files]
    #[arg(long)]
    pub format: Option<Format>,
    /// Write a page, png or gif to this file. Without --format, the file's extension sets the format
    #[arg(long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Show only this game in a png or gif [default: every game for a png, the last game for a gif]
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
    /// Show only the best balls in a gif
    #[arg(long)]
    pub highlights: bool,
    /// Refuse unfinished games
    #[arg(long)]
    pub complete: bool,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A file of games to replay; without one, pick from the saved series
    pub file: Option<PathBuf>,
    /// Start paused at the first ball
    #[arg(long)]
    pub paused: bool,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct OddsArgs {
    /// A file of games, of any kind that bowling score reads
    pub file: PathBuf,
    /// Assume this average for a bowler when working out the chances; it gives no handicap
    #[arg(long, value_name = "NAME=AVERAGE", value_parser = pins_for_name)]
    pub expect: Vec<(Name, Score)>,
    /// Choose the output format
    #[arg(long, default_value = "text")]
    pub format: TextOrJson,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Args)]
pub struct DemoArgs {
    /// Show the house's records, and replay its best games, from the saved series
    #[arg(long)]
    pub records: bool,
    /// Stop visitors from quitting. To leave, hold Ctrl and press K, then Q
    #[arg(long)]
    pub kiosk: bool,
    /// Seed the simulation, so that the same number plays the same games
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many times faster to play, from 0.1 to 100
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = speed)]
    pub speed: f64,
}

#[derive(Args)]
pub struct StatsArgs {
    /// Files of games to analyse; without any, the saved series are used
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Choose the output format
    #[arg(long, default_value = "text")]
    pub format: StatsFormat,
    /// Count only games with this tag, ignoring case; repeat it to require several tags
    #[arg(long, value_name = "TEXT")]
    pub tag: Vec<Tags>,
    /// Show only this bowler; it may be repeated
    #[arg(long, value_name = "NAME")]
    pub bowler: Vec<Name>,
    /// Show a bowler's wins, losses and ties against this opponent, as in: bowling stats Ana --versus Ben
    #[arg(long, value_name = "NAME", conflicts_with = "format")]
    pub versus: Option<Name>,
    /// Count only this league's games
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// Count only each bowler's latest N games
    #[arg(long, value_name = "N")]
    pub last: Option<NonZero<usize>>,
    /// Count only games from this day on
    #[arg(long, value_name = "DATE")]
    pub from: Option<Day>,
    /// Count only games up to and including this day
    #[arg(long, value_name = "DATE")]
    pub through: Option<Day>,
    #[command(flatten)]
    pub reading: ReadArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StatsFormat {
    /// Each bowler's statistics, as text
    Text,
    /// One line of JSON for each bowler
    Json,
    /// A web page with a chart, to print or share
    Page,
    /// A spreadsheet with a row for each bowler
    Csv,
}

#[derive(Args)]
pub struct RestoreArgs {
    /// A zip file made by bowling backup
    #[arg(required_unless_present = "undo")]
    pub file: Option<PathBuf>,
    /// Use the backup's copy of this file where it differs from the one saved here; it may be repeated
    #[arg(long, value_name = "NAME")]
    pub take: Vec<String>,
    /// Undo the last restore or import
    #[arg(long, conflicts_with_all = ["file", "take"])]
    pub undo: bool,
    /// Say what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct MergeArgs {
    /// The name to replace; without it, the merges so far are listed
    pub from: Option<Name>,
    /// The name to keep
    #[arg(conflicts_with = "undo")]
    pub into: Option<Name>,
    /// Merge without asking
    #[arg(long)]
    pub yes: bool,
    /// Undo the latest merge or, if FROM is given, the merge of that name
    #[arg(long)]
    pub undo: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Args)]
pub struct ImportArgs {
    /// Files of games, of any kind that bowling score reads
    #[arg(value_name = "FILE", required_unless_present = "undo")]
    pub files: Vec<PathBuf>,
    /// Undo the last import or restore
    #[arg(long, conflicts_with_all = ["files", "league", "replace"])]
    pub undo: bool,
    /// Import the files as nights of this league
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// Count the games for this week of the league, as a make-up or a pre-bowl
    #[arg(long, value_name = "N", requires = "league")]
    pub week: Option<usize>,
    /// Import the files as scores for this tournament
    #[arg(long, value_name = "NAME", conflicts_with_all = ["league", "keep_saved", "review", "undo"])]
    pub tournament: Option<Name>,
    /// Import the scores into this stage of the tournament, numbered from 1 [default: the open stage]
    #[arg(long, value_name = "N", requires = "tournament")]
    pub stage: Option<NonZero<usize>>,
    /// Correct saved games to match the files, and remove any whose cells are now empty
    #[arg(long)]
    pub replace: bool,
    /// Keep the saved games as they are, skip the files' versions of them, and add the rest
    #[arg(long, conflicts_with_all = ["replace", "league"])]
    pub keep_saved: bool,
    /// Treat the files as separate outings from the saved ones, even if some scores match
    #[arg(long, conflicts_with_all = ["replace", "league", "keep_saved"])]
    pub all_new: bool,
    /// Show how each file is read, and ask before saving it, even if nothing is in doubt
    #[arg(long, conflicts_with = "undo")]
    pub review: bool,
    /// Say what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    pub reading: ReadArgs,
}

fn rules() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new(Rules::ALL.iter().map(|rules| rules.name()))
        .try_map(|name| name.parse::<Rules>())
}

type Problem = Box<dyn std::error::Error + Send + Sync>;

fn pins_for_name(text: &str) -> Result<(Name, Score), Problem> {
    let (name, pins) =
        text.rsplit_once('=').ok_or("write a name, = and a number, such as Ana=150")?;
    Ok((name.parse()?, pins.parse()?))
}

fn team(text: &str) -> Result<(Name, Vec<Name>), Problem> {
    let (team, names) = text.split_once('=').unwrap_or((text, ""));
    let names = names.split(',').filter(|_| !names.is_empty());
    Ok((team.parse()?, names.map(str::parse).collect::<Result<_, _>>()?))
}

fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (0.1..=100.0).contains(speed))
        .ok_or("it must be a number from 0.1 to 100")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::Cli;

    #[test]
    fn every_argument_has_help() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
                assert!(argument.get_help().is_some(), "{command} {}", argument.get_id());
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
