//! `bowling score`

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use bowling::NextBall;
use bowling::notation::{self, ParseError, SyntaxError};
use clap::CommandFactory;

use super::Failure;
use super::args::{Cli, ScoreArgs};
use super::input::Input;
use super::notes::note;
use super::{Output, document, output};
use crate::formats::read::{Content, ReadError, Row, reads_as_rolls};
use crate::formats::write::{Format, Report};
use crate::series::{Entry, Play, Series};

pub fn run(args: &ScoreArgs) -> Result<(), Failure> {
    let words: Vec<_> = args.inputs.iter().map(|input| input.to_string_lossy()).collect();
    let text = words.join(" ");
    match args.inputs.first() {
        None if io::stdin().is_terminal() => Err(Failure::Usage(
            "There is nothing to score. Give rolls or a file, or see bowling --help.".to_owned(),
        )),
        None => score_files(&["-".into()], args),
        Some(first) if text == "-" || (!reads_as_rolls(&text) && is_file(first, &words)) => {
            score_files(&args.inputs, args)
        }
        Some(_) => score_rolls(&text, args),
    }
}

/// Whether the first argument exists or looks like a path. `7/`, `0.6` and `X/a` do not.
fn is_file(first: &OsString, words: &[impl AsRef<str>]) -> bool {
    let (path, text) = (Path::new(first), first.to_string_lossy());
    let has_word = text
        .chars()
        .filter(|letter| letter.is_alphabetic() && !"XxFfGgSs".contains(*letter))
        .count()
        > 1;
    let has_extension =
        path.extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
    let reads_input_first =
        text == "-" && words.get(1).is_some_and(|second| Path::new(second.as_ref()).is_file());
    path.exists()
        || has_extension
        || (has_word && text.contains(['/', '\\']))
        || text.starts_with("./")
        || reads_input_first
}

fn score_rolls(text: &str, args: &ScoreArgs) -> Result<(), Failure> {
    let format = document::format(args, Format::Pretty)?;
    let game = notation::parse(text, args.reading.rules).map_err(|error| explain(text, &error))?;
    if args.complete {
        notation::require_complete(&game).map_err(Failure::input)?;
    }
    let mut report = Report::new(output(), format);
    report.row(Row::new(1, args.reading.name.clone(), Play::Bowled(game), game.rules()))?;
    document::write(&report.finish()?, format, args)?;
    game.next_ball().map(how_far).inspect(note);
    Ok(())
}

/// Explains why the text is not a game. If it starts with a word, the user probably mistyped a
/// command or a file name, so the message says that instead of naming a bad roll.
fn explain(text: &str, error: &ParseError) -> Failure {
    let first = text.split_whitespace().next().unwrap_or_default();
    let is_word = first.chars().count() > 1
        && first.chars().all(char::is_alphabetic)
        && !reads_as_rolls(first);
    let cli = Cli::command();
    let names =
        cli.get_subcommands().map(clap::Command::get_name).chain(["help", "pretty", "html"]);
    let nearest =
        names.map(|name| (strsim::damerau_levenshtein(name, &first.to_lowercase()), name)).min();
    match nearest {
        Some((..=2, name)) if is_word => {
            Failure::Usage(format!("There is no command \"{first}\". Did you mean \"{name}\"?"))
        }
        _ if *error == SyntaxError::NotRolls.into() => Failure::Usage(format!(
            "\"{first}\" is not a command, a file or a roll. Rolls look like 10 7 3 or X 7/; \
             to open a card, run: bowling play {first}"
        )),
        _ => Failure::input(error),
    }
}

fn how_far(next: NextBall) -> String {
    format!(
        "The game is unfinished: the next ball is ball {} of frame {}.",
        next.ball(),
        next.frame()
    )
}

fn score_files(paths: &[OsString], args: &ScoreArgs) -> Result<(), Failure> {
    let format = document::format(args, Format::Sheet)?;
    let mut scorer =
        Scorer { report: Report::new(output(), format), complete: args.complete, is_sound: true };
    for path in paths {
        let input = Input(Path::new(path));
        let Some((content, remarks)) =
            input.open(&args.reading, format == Format::Csv || format.is_whole())
        else {
            scorer.is_sound = false;
            continue;
        };
        match content {
            Content::Saved(series) => scorer.series(input, &series)?,
            Content::RollLog(series) => {
                scorer.series(input, &series)?;
                for entry in series.entries() {
                    if !args.complete
                        && let Some(next) = entry.next_ball()
                    {
                        input.problem(&format_args!("{}: {}", entry.label(), how_far(next)));
                    }
                }
            }
            Content::Rows(mut rows) => rows.try_for_each(|row| scorer.row(input, row))?,
        }
        input.remark(&remarks);
        scorer.report.end_file()?;
    }
    if scorer.report.has_left_out() {
        note(
            &"A later file has tags, lanes or other details that the first had no columns for, so they are left out. Name that file first, or write it alone.",
        );
    }
    document::write(&scorer.report.finish()?, format, args)?;
    if scorer.is_sound { Ok(()) } else { Err(Failure::Reported) }
}

struct Scorer {
    report: Report<Output>,
    /// Whether unfinished games are refused.
    complete: bool,
    is_sound: bool,
}

impl Scorer {
    fn series(&mut self, input: Input<'_>, series: &Series) -> io::Result<()> {
        if !series.has_begun() {
            input.note(&"Nothing was bowled in this series.");
        }
        let mut is_whole = true;
        for (index, round) in series.begun_rounds() {
            for entry in round.entries().filter(|entry| !entry.sat_out()) {
                if let Err(unfinished) = self.check(entry) {
                    let game = if series.last_index() > 0 {
                        format!("game {}: ", index + 1)
                    } else {
                        String::new()
                    };
                    input.problem(&format_args!("{game}{}: {unfinished}", entry.label()));
                    is_whole = false;
                }
            }
        }
        self.is_sound &= is_whole;
        if is_whole { self.report.series(series) } else { Ok(()) }
    }

    fn row(&mut self, input: Input<'_>, row: Result<Row, ReadError>) -> io::Result<()> {
        let error = match row {
            Ok(row) if !row.entry.has_score() && self.complete => return Ok(()),
            Ok(row) => match self.check(&row.entry) {
                Ok(()) => return self.report.row(row),
                Err(unfinished) => {
                    ReadError::of_bowler(row.location.clone(), row.entry.name(), unfinished)
                }
            },
            Err(error) => error,
        };
        input.problem(&error);
        self.is_sound = false;
        Ok(())
    }

    fn check(&self, entry: &Entry) -> Result<(), notation::Unfinished> {
        match entry.game() {
            Some(game) if self.complete => notation::require_complete(game),
            _ => Ok(()),
        }
    }
}
