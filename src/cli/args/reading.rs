//! The options that say how to read a file. Most of them answer one of the reader's questions.

use bowling::Rules;
use clap::Args;

use super::rules;
use crate::formats::read::DateOrder;
use crate::formats::read::question::Answer;
use crate::series::Name;

#[derive(Args)]
#[command(next_help_heading = "Reading a file")]
pub struct ReadArgs {
    /// How to score games that do not say
    #[arg(long, value_parser = rules(), default_value_t)]
    pub rules: Rules,
    /// The bowler of games that have no name
    #[arg(long)]
    pub name: Option<Name>,
    /// The games are Baker games, so each score is a team's
    #[arg(long)]
    pub baker: bool,
    /// Which heading, or which column such as D:D, is the bowler, score, date, game, team, opponent,
    /// lane, place, average, handicap, blind, equipment, pattern, tags, sum or mean, or is
    /// another-game or unused. Give score once for each game in a row; a heading of none leaves it out
    #[arg(long, value_name = "WHAT=HEADING", value_parser = answer("column"))]
    column: Vec<Answer>,
    /// Read only this sheet of a workbook, even if it is hidden; it may be repeated
    #[arg(long, value_name = "NAME", value_parser = answer("sheet"))]
    sheet: Vec<Answer>,
    /// Read only these cells, such as A2:F9 or Scores!A2:F9; it may be repeated
    #[arg(long, value_name = "CELLS", value_parser = answer("range"))]
    range: Vec<Answer>,
    /// Read as games the rows in these cells, or under this label or sheet name
    #[arg(long, value_name = "ROWS", value_parser = answer("keep"))]
    keep: Vec<Answer>,
    /// Leave out the rows in these cells, or under this label or sheet name
    #[arg(long, value_name = "ROWS", value_parser = answer("skip"))]
    skip: Vec<Answer>,
    /// Read a cell as if it held this text, as in G8=414
    #[arg(long, value_name = "CELL=TEXT", value_parser = answer("cell"))]
    cell: Vec<Answer>,
    /// What to do with hidden sheets and rows that have games: read or skip
    #[arg(long, value_name = "WHAT", value_parser = answer("hidden"))]
    hidden: Option<Answer>,
    /// The encoding of text that is not UTF-8, such as windows-1250
    #[arg(long, value_name = "NAME", value_parser = answer("encoding"))]
    encoding: Option<Answer>,
    /// What a spreadsheet's 3-4-2026 means, if no other date in it settles that
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrder>,
    /// The year of the first date, in a file whose dates have none
    #[arg(long, value_parser = answer("year"))]
    year: Option<Answer>,
    /// What a notebook's last number is, where it is the sum of the others: total or game
    #[arg(long, value_name = "WHAT", value_parser = answer("last-number"))]
    last_number: Option<Answer>,
    /// Read one name as another, as in Benn=Ben
    #[arg(long, value_name = "NAME=NAME", value_parser = answer("same"))]
    same: Vec<Answer>,
    /// For a league: take the names that are on no roster, or only this one, for new substitutes
    #[arg(long, value_name = "NAME", value_parser = answer("new-substitutes"))]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "")]
    new_substitutes: Vec<Answer>,
    /// For a league: take a night that has more or fewer games than the league bowls
    #[arg(long)]
    any_games: bool,
    /// Do without the answers that an earlier import of such a sheet was given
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
