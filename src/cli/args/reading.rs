//! The options that say how to read a file. Most answer a question that the program asks when a
//! file is unclear.

use bowling::Rules;
use clap::Args;

use super::rules;
use crate::formats::read::DateOrder;
use crate::formats::read::question::Answer;
use crate::series::Name;

#[derive(Args)]
#[command(next_help_heading = "Reading a file")]
pub struct ReadArgs {
    /// Score by these rules where the file names none
    #[arg(long, value_parser = rules(), default_value_t)]
    pub rules: Rules,
    /// Use this bowler's name for games that have none
    #[arg(long)]
    pub name: Option<Name>,
    /// Read the games as Baker games, so that each score is a team's
    #[arg(long)]
    pub baker: bool,
    /// Say what a column holds, naming it by heading or by letter, such as D:D. WHAT is bowler,
    /// score, date, game, team, opponent, lane, place, average, handicap, blind, equipment,
    /// pattern, tags, sum, mean, another-game or unused. Repeat score for each game in a row; write
    /// WHAT=none if no column holds it
    #[arg(long, value_name = "WHAT=HEADING", value_parser = answer("column"))]
    column: Vec<Answer>,
    /// Read only this sheet of a workbook, even if it is hidden; it may be repeated
    #[arg(long, value_name = "NAME", value_parser = answer("sheet"))]
    sheet: Vec<Answer>,
    /// Read only these cells, such as A2:F9 or Scores!A2:F9; it may be repeated
    #[arg(long, value_name = "CELLS", value_parser = answer("range"))]
    range: Vec<Answer>,
    /// Treat these rows as games; give their cells, their label or their sheet's name
    #[arg(long, value_name = "ROWS", value_parser = answer("keep"))]
    keep: Vec<Answer>,
    /// Leave out these rows; give their cells, their label or their sheet's name
    #[arg(long, value_name = "ROWS", value_parser = answer("skip"))]
    skip: Vec<Answer>,
    /// Read a cell as if it held this text, as in G8=414
    #[arg(long, value_name = "CELL=TEXT", value_parser = answer("cell"))]
    cell: Vec<Answer>,
    /// Say what to do with hidden sheets and rows that hold games: read or skip
    #[arg(long, value_name = "WHAT", value_parser = answer("hidden"))]
    hidden: Option<Answer>,
    /// Read text that is not UTF-8 in this encoding, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    encoding: Option<Answer>,
    /// Say how to read a date such as 3-4-2026, if the sheet's other dates do not show the order
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// Give the year of the file's first date, if its dates have no year
    #[arg(long, value_parser = answer("year"))]
    year: Option<Answer>,
    /// Say how to read a line's last number when it is the sum of the scores before it: total or game
    #[arg(long, value_name = "WHAT", value_parser = answer("last-number"))]
    last_number: Option<Answer>,
    /// Read one name as another, as in Benn=Ben
    #[arg(long, value_name = "NAME=NAME", value_parser = answer("same"))]
    same: Vec<Answer>,
    /// Accept names that are on none of the league's rosters as new substitutes; give NAME to accept only that one
    #[arg(long, value_name = "NAME", value_parser = answer("new-substitutes"))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    new_substitutes: Vec<Answer>,
    /// Accept a league night that has more or fewer games than the league bowls
    #[arg(long)]
    any_games: bool,
    /// Ignore the answers remembered from importing sheets with the same headings; an import also deletes them
    #[arg(long)]
    pub forget: bool,
}

impl ReadArgs {
    pub fn answers(&self) -> Vec<Answer> {
        let lists = [
            &self.column,
            &self.sheet,
            &self.range,
            &self.keep,
            &self.skip,
            &self.cell,
            &self.same,
            &self.new_substitutes,
        ];
        let singles = [&self.hidden, &self.encoding, &self.year, &self.last_number];
        let given = lists.into_iter().flatten().chain(singles.into_iter().flatten()).cloned();
        given
            .chain(self.date_order.map(Answer::DateOrder))
            .chain(self.any_games.then_some(Answer::AnyGames))
            .collect()
    }
}

pub(super) fn answer(option: &'static str) -> impl Fn(&str) -> Result<Answer, String> + Clone {
    move |value| Answer::parse(option, value)
}
