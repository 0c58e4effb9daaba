//! The command line, with a file for each subcommand.
//!
//! Start with `dispatch` in this file, which parses the arguments and calls the subcommand. `args`
//! defines the options, `input` opens the files that they name, and `failure` turns an error into a
//! message and an exit status.

mod args;
mod ask;
mod backup;
mod board;
mod day;
mod demo;
mod desk;
mod document;
mod failure;
mod history;
mod import;
mod input;
mod leaderboard;
mod league;
mod lineup;
mod merge;
mod new_league;
mod notes;
mod odds;
mod play;
mod preparse;
mod replay;
mod schedule;
mod score;
mod screen;
mod standings;
mod stats;
mod tournament;
mod upgrade;

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use clap::{CommandFactory, FromArgMatches};

use args::{Cli, Command};
pub use failure::Failure;

pub fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    dispatch(arguments).inspect(|()| notes::conclude(None))
}

fn dispatch(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    let input_is_piped = !io::stdin().is_terminal();
    let command = Cli::command();
    let arguments = preparse::for_clap(&command, arguments.collect(), input_is_piped)?;
    let cli = Cli::from_arg_matches(&command.try_get_matches_from(arguments)?)?;
    let screen = cli.screen;
    upgrade::before(cli.command.as_ref());
    match cli.command {
        None => play::resume(screen),
        Some(Command::Play(args)) => play::run(&args, screen),
        Some(Command::Score(args)) => score::run(&args),
        Some(Command::Replay(args)) => replay::run(&args, screen),
        Some(Command::Odds(args)) => odds::run(&args),
        Some(Command::History { tag }) => history::run(tag.as_ref(), screen),
        Some(Command::Desk(args)) => desk::run(args, screen),
        Some(Command::Day(args)) => day::run(&args),
        Some(Command::Leaderboard(args)) => leaderboard::run(&args),
        Some(Command::Board(args)) => board::run(args, screen),
        Some(Command::Demo(args)) => demo::run(&args, screen),
        Some(Command::Stats(args)) => stats::run(&args),
        Some(Command::Lineup { names }) => lineup::run(&names),
        Some(Command::Import(args)) => import::run(&args, screen),
        Some(Command::League(args)) => league::run(&args, screen),
        Some(Command::Tournament(args)) => tournament::run(&args, screen),
        Some(Command::Schedule(args)) => schedule::run(&args),
        Some(Command::Standings(args)) => standings::run(&args, screen),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Backup { file }) => backup::back_up(&file),
        Some(Command::Restore(args)) => backup::restore(&args),
        Some(Command::Completions { shell }) => print(|out| {
            // The generator panics if a write fails, as it would on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bowling", &mut script);
            out.write_all(&script)
        }),
        Some(Command::Man) => print(write_manual),
    }
}

type Output = BufWriter<StdoutLock<'static>>;

fn output() -> Output {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

fn print(write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = output();
    Ok(write(&mut out).and_then(|()| out.flush())?)
}

/// Writes the man page, with a section for each subcommand's options.
fn write_manual(out: &mut Output) -> io::Result<()> {
    clap_mangen::Man::new(Cli::command()).render(out)?;
    let cli = Cli::command();
    let commands = cli.get_subcommands().flat_map(|command| {
        let nested = command
            .get_subcommands()
            .map(|nested| (format!("{} {}", command.get_name(), nested.get_name()), nested));
        [(command.get_name().to_owned(), command)].into_iter().chain(nested)
    });
    for (name, command) in commands.filter(|(_, command)| command.get_arguments().next().is_some())
    {
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        let heading = format!(".SH \"BOWLING {}\"", name.to_uppercase());
        out.write_all(
            String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).as_bytes(),
        )?;
    }
    Ok(())
}
