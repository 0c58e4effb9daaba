//! Checking a table against its own arithmetic. A column that adds up the games shows which columns
//! are games, and a row that disagrees with it is a question.

use std::cmp::Reverse;

use super::figures::{look_like_games, pins};
use super::header::{Header, Layout};
use super::reading::{Check, Reading, Role, Table};
use super::roles::is_unknown;
use crate::formats::read::Options;
use crate::formats::read::grid::{Kind, Record};
use crate::formats::read::meaning::{Heading, Meaning};
use crate::formats::read::question::{Answer, Location, Question, Rows, column_name, quote};

/// How many of a table's rows are looked at to tell what a column holds.
const SAMPLE: usize = 200;

pub(super) fn check(reading: &mut Reading, options: &Options) -> Vec<Question> {
    let mut questions = Vec::new();
    for index in 0..reading.tables.len() {
        let table = &reading.tables[index];
        let games = table.rows_read().filter(|(_, row)| row.role == Role::Games).take(SAMPLE);
        let sample: Vec<&Record> = games.map(|(_, row)| reading.record(table, row)).collect();
        if sample.is_empty() || !table.header.is_of_scores() {
            continue;
        }
        let mut header = table.header.clone();
        let location = reading.location(table, table.headings_row.unwrap_or(table.rows[0].record));
        find_checks(&mut header, &sample);
        // Many weeks with the same headings raise the same question, and one answer does for all.
        for question in doubts(&header, &sample, &location, options) {
            if !questions.iter().any(|asked: &Question| asked.cause == question.cause) {
                questions.push(question);
            }
        }
        let Reading { tables, sheets, .. } = reading;
        let table = &mut tables[index];
        for row in table.rows.iter_mut().filter(|row| row.role == Role::Games) {
            row.check = check_row(&header, &sheets[table.sheet].records[row.record]);
        }
        table.header = header;
        questions.extend(disagreements(reading, &reading.tables[index]));
    }
    questions
}

/// What a column with this meaning would hold in this row, and whether it does.
fn test(header: &Header, record: &Record, meaning: Meaning, column: usize) -> Option<(f64, bool)> {
    let written = record.cell(column).number().filter(|&figure| figure > 0.0)?;
    let cells = header
        .game_columns()
        .filter(|&game_column| game_column != column)
        .map(|game_column| record.cell(game_column));
    let games: Vec<f64> = cells.clone().filter_map(pins).filter(|&pins| pins > 0.0).collect();
    let (sum, count) = (games.iter().sum::<f64>(), games.len() as f64);
    let handicap = || record.cell(header.column(Meaning::Handicap)?).number();
    let (expected, agrees) = match meaning {
        _ if games.is_empty() => return None,
        Meaning::Mean => ((sum / count * 10.0).round() / 10.0, (written - sum / count).abs() < 1.0),
        // The handicap may be for each game, or for them all.
        Meaning::SumWithHandicap => (
            sum + handicap()? * count,
            [count, 1.0].map(|times| Some(sum + handicap()? * times)).contains(&Some(written)),
        ),
        _ => (sum, written == sum),
    };
    (agrees || !cells.into_iter().any(is_unknown)).then_some((expected, agrees))
}

/// How many of the rows agree that the column has this meaning, and how many could be checked.
fn agreement(header: &Header, rows: &[&Record], meaning: Meaning, column: usize) -> (usize, usize) {
    let outcomes = rows.iter().filter_map(|record| test(header, record, meaning, column));
    (outcomes.clone().filter(|&(_, agrees)| agrees).count(), outcomes.count())
}

fn mostly_agrees(header: &Header, rows: &[&Record], meaning: Meaning, column: usize) -> bool {
    let (agreeing, checked) = agreement(header, rows, meaning, column);
    agreeing > 0 && agreeing * 2 >= checked
}

/// Gives meanings to the columns that are worked out from the games.
fn find_checks(header: &mut Header, rows: &[&Record]) {
    let unused = |header: &Header| header.unused().map(|(column, _)| column).collect::<Vec<_>>();
    // The last of three or more score columns may be the total of the rest, even if its heading is
    // a team's name.
    if let [_, _, .., last] = header.game_columns().collect::<Vec<_>>()[..]
        && let (agreeing, checked) = agreement(header, rows, Meaning::Sum, last)
        && agreeing == checked
        && agreeing >= if header.is_guessed { 1 } else { 2 }
        && (header.is_guessed || header.layout == Layout::BowlersAcross)
        && !header.is_chosen(last)
    {
        header.set(Meaning::Sum, last);
    }

    // A column that makes a total come right is a game, whatever its heading.
    let others: Vec<usize> =
        unused(header).into_iter().chain(header.column(Meaning::Pins)).collect();
    let total = header.column(Meaning::Score).filter(|&column| !header.is_chosen(column));
    for &column in &others {
        let mut trial = header.clone();
        let explains = if let Some(total) = total {
            trial.set(Meaning::Score, column);
            trial.set(Meaning::SumWithHandicap, total);
            let has_handicaps = !mostly_agrees(&trial, rows, Meaning::Sum, total);
            has_handicaps && mostly_agrees(&trial, rows, Meaning::SumWithHandicap, total)
        } else {
            trial.add_game(column);
            look_like_games(rows.iter().map(|record| record.cell(column)))
                && !Heading::new(header.heading(column)).explains_figures()
                && others
                    .iter()
                    .any(|&sum| sum != column && mostly_agrees(&trial, rows, Meaning::Sum, sum))
        };
        if explains {
            *header = trial;
            break;
        }
    }

    let has_several = header.game_columns().count() > 1;
    for meaning in [Meaning::Sum, Meaning::SumWithHandicap, Meaning::Mean] {
        // A running total equals the sum in its first row too, so more rows must agree if the
        // heading is unknown.
        let is_proven = |&column: &usize| {
            let (agreeing, checked) = agreement(header, rows, meaning, column);
            let share = if Heading::new(header.heading(column)).is_of_total() { 2 } else { 3 };
            agreeing > 0 && agreeing * 4 >= checked * share
        };
        let candidates = unused(header).into_iter().chain(header.column(Meaning::Pins));
        if !header.has(meaning)
            && (has_several || meaning == Meaning::SumWithHandicap)
            && let Some(column) = candidates
                .filter(is_proven)
                .min_by_key(|&column| Reverse(agreement(header, rows, meaning, column).0))
        {
            header.set(meaning, column);
        }
    }
    // An Average column that equals the row's mean in nearly every row is the night's mean, and not
    // an entering average. A row with the same score in every game is no evidence.
    let varies = |record: &&Record| {
        let mut games = header.game_columns().filter_map(|column| record.cell(column).number());
        games.next().is_some_and(|first| games.any(|other| other != first))
    };
    let rows: &[&Record] = &rows.iter().copied().filter(varies).collect::<Vec<_>>();
    if let Some(column) =
        header.column(Meaning::Average).filter(|&column| has_several && !header.is_chosen(column))
        && let (agreeing @ 2.., checked) = agreement(header, rows, Meaning::Mean, column)
        && agreeing * 4 >= checked * 3
    {
        header.set(Meaning::Mean, column);
    }
}

/// Questions about whole columns: figures like games that nothing explains, and totals that are
/// not of the games.
fn doubts(
    header: &Header,
    rows: &[&Record],
    location: &Location,
    options: &Options,
) -> Vec<Question> {
    let name = |column| match header.heading(column) {
        "" => format!("Column {}", column_name(column)),
        heading => quote(heading),
    };
    let ask = |column, cause: &str| {
        Question::new(location.in_column(column), format!("{} {cause}", name(column)))
    };
    let has_several = header.game_columns().count() > 1;
    let has_sum = header.has(Meaning::Sum) || header.has(Meaning::SumWithHandicap);
    let pins_column = header
        .column(Meaning::Pins)
        .filter(|&column| (has_several || header.is_score_vague) && !header.is_chosen(column));
    let has_chosen_score = options.columns().iter().any(|choice| choice.meaning == Meaning::Score)
        && header.game_columns().all(|column| header.is_chosen(column));
    let mut questions = Vec::new();
    for column in header.unused().map(|(column, _)| column).chain(pins_column) {
        let heading = Heading::new(header.heading(column));
        let cells = rows.iter().map(|record| record.cell(column));
        let is_total = heading.is_of_total();
        let is_other_score = is_total && !has_several && !header.is_score_vague;
        let is_same_game = heading
            .numbered()
            .and_then(|game| header.column(game))
            .is_some_and(|other| !heading.is(header.heading(other)));
        let exceeds_games = |record: &&Record| {
            test(header, record, Meaning::Mean, column)
                .is_none_or(|(mean, _)| record.cell(column).number() > Some(mean))
        };
        let unused = header.choice(Meaning::Unused, column);
        if is_total && has_several {
            if !has_sum
                && agreement(header, rows, Meaning::Sum, column).1 > 0
                && rows.iter().all(exceeds_games)
            {
                let question = ask(
                    column,
                    "is not the sum of the games in most rows, so a game may be missing or mistyped.",
                );
                questions.push(
                    question
                        .or("it should be", header.choice(Meaning::Sum, column))
                        .or("it is something else", unused),
                );
            }
        } else if look_like_games(cells)
            && !heading.explains_figures()
            && !is_same_game
            && !is_other_score
            && !header.has(Meaning::Sum)
            && !has_chosen_score
        {
            let question =
                ask(column, "has figures like scores, under a heading that is not understood.");
            let meaning = if is_total { Meaning::Score } else { Meaning::AnotherGame };
            questions.push(
                question
                    .or("they are games", header.choice(meaning, column))
                    .or("leave them out", unused),
            );
        }
    }
    questions
}

/// A total checks every pin, so a mean is used only where there is no total.
fn check_row(header: &Header, record: &Record) -> Check {
    let checked =
        [Meaning::Sum, Meaning::SumWithHandicap, Meaning::Mean].into_iter().find_map(|meaning| {
            let column = header.column(meaning)?;
            let (expected, agrees) = test(header, record, meaning, column)?;
            Some(if agrees { Check::Agrees } else { Check::Differs { column, expected } })
        });
    checked.unwrap_or(Check::NotChecked)
}

/// Questions about single rows.
fn disagreements(reading: &Reading, table: &Table) -> Vec<Question> {
    let (header, mut questions, mut explained) = (&table.header, Vec::new(), None);
    for (index, row) in table.rows_read() {
        let (record, location) = (reading.record(table, row), reading.location(table, row.record));
        let retype = |column, text: String| Answer::Cell(location.in_column(column).area(), text);
        let bowler =
            header.text(&reading.sheets[table.sheet].records[row.named_in], Meaning::Bowler);
        let has_scores =
            header.game_columns().any(|column| record.cell(column).kind == Kind::Number);
        let is_placed = header.layout == Layout::ScoreToARow
            || [Meaning::Date, Meaning::GameNumber].iter().any(|&meaning| header.has(meaning));
        if let Some(column) = header
            .column(Meaning::Bowler)
            .filter(|_| row.named_in != row.record && has_scores && !is_placed)
        {
            let question =
                Question::new(location.in_column(column), "This row has scores but no name.");
            let question =
                question.or(format!("they are {bowler}'s"), retype(column, bowler.to_owned()));
            questions.push(question.or("leave it out", Answer::Skip(Rows::In(location.area()))));
        }

        let Check::Differs { column, expected } = row.check else { continue };
        let written = record.text(column);
        let excess = expected - record.cell(column).number().unwrap_or(0.0);
        let what = match header.meaning_of(column) {
            _ if row.role == Role::Sums && explained == Some(index) => continue,
            _ if row.role == Role::Sums => "The games above add up to",
            Some(Meaning::Mean) => "The mean of the games is",
            Some(Meaning::SumWithHandicap) => "The games and the handicap add up to",
            _ => "The games add up to",
        };
        let mut question = Question::new(
            location.in_column(column),
            format!("{what} {expected}, but the sheet has {written}."),
        )
        .about(Some(bowler).filter(|name| !name.is_empty() && row.role == Role::Games));

        // If the team's total for one game is wrong by the same amount as this row's total, that
        // game has the mistake.
        let mut below = (index..).zip(&table.rows[index..]);
        if let Some((totals_index, totals)) =
            below.find(|(_, row)| row.role == Role::Sums).filter(|_| row.role == Role::Games)
            && let Check::Differs { column: game, expected } = totals.check
            && reading.record(table, totals).cell(game).number() == Some(expected - excess)
            && let Some(score) = record.cell(game).number().map(|score| score - excess)
        {
            let heading = header.meaning_of(game).map(Meaning::label).unwrap_or_default();
            question.cause += &format!(" The team's row suggests that {heading} was {score}.");
            question =
                question.or(format!("{heading} was {score}"), retype(game, score.to_string()));
            explained = Some(totals_index);
        }
        questions.push(match row.role {
            Role::Games => question.or("the games are right", retype(column, expected.to_string())),
            _ => question.or("the games are right", Answer::Skip(Rows::In(location.area()))),
        });
    }
    questions
}
