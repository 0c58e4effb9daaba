//! `bowling odds`

use super::args::{OddsArgs, TextOrJson};
use super::input::Input;
use super::{Failure, print};
use crate::formats::write;
use crate::odds::{self, Expectations};
use crate::series::{Entry, Name, Round};
use crate::store::{Store, listing};
use crate::text;

pub fn run(args: &OddsArgs) -> Result<(), Failure> {
    let mut series = Input(&args.file).read_as_one(&args.reading)?;
    series.drop_unbegun_game();
    let round = series.current();
    let records =
        Store::locate().map(|store| listing::records_before(&store, &series)).unwrap_or_default();
    let mut expectations = Expectations::before(&series, series.last_index(), &records);
    for (name, average) in &args.expect {
        expectations.expect(bowler(round, name, "in the last game")?.id(), *average);
    }
    let all = odds::forecast(round, &expectations);
    if all.is_empty() {
        return Err(Failure::input("Nobody can win the last game: it has only pacers and blinds."));
    }
    print(|out| match args.format {
        TextOrJson::Text => write::odds::text(out, round, &all),
        TextOrJson::Json => write::odds::json(out, &all),
    })
}

/// Finds the one bowler whom an option names. `expected` ends the refusal "Ana is not ...".
pub fn bowler<'a>(round: &'a Round, name: &Name, expected: &str) -> Result<&'a Entry, Failure> {
    let is_called = |entry: &&Entry| entry.answers_to(name) || entry.label() == name.as_str();
    let why = match round.entries().filter(is_called).collect::<Vec<_>>()[..] {
        [only] => return Ok(only),
        [] => format!("{name} is not {expected}."),
        _ => format!("Two bowlers are called {name}, so give the team too."),
    };
    let names: Vec<&str> = round.entries().map(Entry::label).collect();
    Err(Failure::Usage(format!("{why} The card has {}.", text::clip(&text::list(&names), 200))))
}
