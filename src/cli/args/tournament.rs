//! The options of `bowling tournament`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::reading::answer;
use crate::formats::read::question::Answer;
use crate::series::{Lanes, Name, Percent, Score};
use crate::tournament::Stages;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub struct TournamentArgs {
    #[command(subcommand)]
    pub command: Option<TournamentCommand>,
    /// The tournament to open. When the output is piped, it is printed, or else all are listed
    pub name: Option<Name>,
}

#[derive(Subcommand)]
pub enum TournamentCommand {
    /// Make a tournament, from a sheet of entries, from a league, or by asking
    #[command(after_help = STAGES)]
    New(NewTournamentArgs),
    /// Enter a bowler
    Add {
        name: Name,
        #[arg(long)]
        average: Option<Score>,
        #[arg(long, value_name = "PINS")]
        handicap: Option<Score>,
        #[arg(long, value_name = "NAME")]
        division: Option<Name>,
        #[arg(long, value_name = "NAME")]
        squad: Option<Name>,
        #[command(flatten)]
        tournament: WhichTournament,
    },
    /// Withdraw a bowler or a team. Their scores stand, and they go no further
    Withdraw {
        name: Name,
        #[command(flatten)]
        tournament: WhichTournament,
    },
    /// Settle a tie, by naming who wins it. For a tie of several, name them in order
    Settle {
        #[arg(value_name = "NAME", required = true)]
        names: Vec<Name>,
        #[command(flatten)]
        tournament: WhichTournament,
    },
}

const STAGES: &str = "\
Stages, with commas between them:
  qualifying 8                Everyone bowls 8 games
  top 32 bowl 6               The best 32 bowl 6 more. Add afresh, and their pins start again
  round-robin 8 bonus 30,15   The best 8 each meet the others, with pins for a win and a tie
  stepladder 4                The two lowest seeds play, and the winner meets the next
  knockout 12 games 2,2,1,1   1 meets 12 and so on, by total pins; or best-of 3
Add baker to any stage that teams bowl as Baker games.";

#[derive(Args)]
pub struct NewTournamentArgs {
    pub name: Name,
    /// A sheet with a Bowler column, and perhaps Team, Average, Handicap, Division, Squad, Lane and Seed
    pub entries: Option<PathBuf>,
    /// Such as "qualifying 4, stepladder 5"
    #[arg(long, value_name = "LIST")]
    pub stages: Option<Stages>,
    /// Give handicaps from the averages: (basis - average) x percent [default: scratch]
    #[arg(long)]
    pub percent: Option<Percent>,
    /// See --percent [default: 220]
    #[arg(long)]
    pub basis: Option<Score>,
    /// The lanes to give out [default: from 1, with two entries on each]
    #[arg(long, value_name = "LIST")]
    pub lanes: Option<Lanes>,
    /// A play-off for this league's teams, seeded from its standings, with its handicaps
    #[arg(long, value_name = "NAME", conflicts_with = "entries")]
    pub league: Option<Name>,
    /// Only the winners of the league's halves or thirds
    #[arg(long, requires = "league")]
    pub winners: bool,
    /// The encoding of a sheet that is not UTF-8, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    pub encoding: Option<Answer>,
}

#[derive(Args)]
pub struct WhichTournament {
    /// The tournament, which may be left out if there is only one
    #[arg(long, value_name = "NAME")]
    pub tournament: Option<Name>,
}
