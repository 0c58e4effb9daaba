//! Guessing what each heading means, with the help of the rows below it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use bowling::Game;

use super::{Header, Layout, Unusable};
use crate::card::boxes;
use crate::formats::csv_cell::ball_column;
use crate::formats::read::date_text::DateMeanings;
use crate::formats::read::grid::{Cell, Kind, Record, figure};
use crate::formats::read::meaning::{ColumnChoice, Heading, Meaning, NAMED};
use crate::formats::read::sheet::figures::{could_be_scores, look_like_games};
use crate::formats::read::written_score::{is_likely_score, is_word};

const MOST_IN_A_FRAME: f64 = 30.0;
/// How many of a table's rows are looked at to tell what a column holds.
const SAMPLE: usize = 200;

/// Whether a table has the columns that a layout needs.
#[derive(PartialEq, Eq)]
enum NeededColumns {
    Found,
    Missing,
}

/// What is known besides the headings and the rows below them.
#[derive(Default)]
pub struct Surroundings<'a> {
    pub choices: &'a [ColumnChoice],
    /// Whether nearby tables have names. If so, the heading over this table's names may be a team's
    /// name.
    pub expects_names: bool,
    /// The columns of names and dates in the table to the left, which this table may use.
    pub shared: Vec<(Meaning, usize)>,
}

/// The header of a table whose headings, if it has any, mean nothing to us.
pub fn unknown(record: &Record, span: Range<usize>) -> Header {
    Header {
        headings: (0..span.end).map(|column| Heading::new(record.text(column))).collect(),
        span,
        layout: Layout::Unknown,
        fault: None,
        is_guessed: true,
        columns: BTreeMap::new(),
        chosen: BTreeSet::new(),
        is_score_vague: false,
        expects_names: false,
    }
}

/// Guesses what the row's cells mean as headings. The row is a header only if the result
/// [`is_headings`](Header::is_headings).
pub fn from_row(
    record: &Record,
    span: Range<usize>,
    below: &[Record],
    surroundings: &Surroundings<'_>,
) -> Header {
    let mut header = unknown(record, span);
    header.expects_names = surroundings.expects_names;
    let more_games = take_choices(&mut header, surroundings.choices);
    header.layout = match take_headings(&mut header, below, surroundings) {
        Ok(layout) => layout,
        Err(fault) => {
            header.fault = Some(fault);
            Layout::Unknown
        }
    };
    for column in more_games {
        header.add_game(column);
    }
    header.is_guessed = header.layout == Layout::Unknown;
    header
}

/// Guesses again, now that the table's rows are known. If the headings still mean nothing, each
/// column's meaning is guessed from its cells.
pub fn again(header: &mut Header, rows: &[Record], choices: &[ColumnChoice], has_name: bool) {
    let rows = &rows[..rows.len().min(SAMPLE)];
    let headings =
        Record::new(0, (0..header.span.end).map(|column| Cell::of(header.heading(column))));
    let mut shared = header.columns_to_share();
    shared.retain(|(_, column)| !header.span.contains(column));
    let surroundings = Surroundings { choices, expects_names: header.expects_names, shared };
    *header = from_row(&headings, header.span.clone(), rows, &surroundings);
    if has_name
        && header
            .column(Meaning::Bowler)
            .is_some_and(|column| header.heading(column).is_empty() && !header.is_chosen(column))
    {
        header.columns.remove(&Meaning::Bowler);
    }
    if !header.is_guessed || header.fault.is_some() {
        return;
    }
    let unexplained = header.unused().filter(|(_, heading)| !heading.explains_figures());
    for column in unexplained.map(|(column, _)| column).collect::<Vec<_>>() {
        let cells = rows.iter().map(|row| row.cell(column));
        let most_are = |test: fn(&str) -> bool| {
            cells.clone().filter(|cell| test(cell.text)).count() * 2 > rows.len()
        };
        if look_like_games(cells.clone()) {
            header.add_game(column);
        } else if most_are(is_word) {
            header.columns.entry(Meaning::Bowler).or_insert(column);
        } else if most_are(|text| figure(text).is_none() && DateMeanings::of(text).is_date()) {
            header.columns.entry(Meaning::Date).or_insert(column);
        }
    }
}

fn take_headings(
    header: &mut Header,
    below: &[Record],
    surroundings: &Surroundings<'_>,
) -> Result<Layout, Unusable> {
    let blank = Record::default();
    let first_row = Record::first_of_table(below, &header.span).unwrap_or(&blank);
    let left_out = surroundings.choices.iter().filter(|choice| choice.column.is_none());
    let settled: Vec<Meaning> =
        left_out.map(|choice| choice.meaning).chain(header.columns.keys().copied()).collect();
    let is_free = |meaning| !settled.contains(&meaning);
    for (meaning, words) in NAMED.into_iter().filter(|&(meaning, _)| is_free(meaning)) {
        find(header, meaning, words);
    }
    header.is_score_vague = !header.has(Meaning::Score);
    if is_free(Meaning::Score) {
        find(header, Meaning::Score, &["total"]);
    }
    let numbered: Vec<(Meaning, usize)> = header
        .unused()
        .filter_map(|(column, heading)| Some((heading.numbered()?, column)))
        .collect();
    if is_free(Meaning::Bowler) {
        settle_names(header, first_row);
        look_for_names(header, first_row, &numbered);
    } else {
        header
            .columns
            .retain(|meaning, _| !matches!(meaning, Meaning::GivenName | Meaning::Surname));
    }
    for &(meaning, column) in surroundings.shared.iter().filter(|&&(meaning, _)| is_free(meaning)) {
        header.columns.entry(meaning).or_insert(column);
    }

    let are_numbers_games = counts_games(header, first_row);
    if !are_numbers_games && take_balls_or_frames(header, &numbered)? == NeededColumns::Found {
        return Ok(header.layout);
    }
    for (meaning, word) in [(Meaning::Bowler, "bowler"), (Meaning::Date, "date")] {
        if is_free(meaning) {
            find_by_mention(header, meaning, word);
        }
    }
    let may_guess = is_free(Meaning::Score);
    header.layout = Layout::ScoreToARow;
    let has_scores =
        take_scores(header, &numbered, may_guess, are_numbers_games)? == NeededColumns::Found;
    let may_be_of_totals = header.layout == Layout::ScoreToARow && header.is_score_vague;
    if may_guess
        && (!has_scores || may_be_of_totals)
        && let Some(layout) = take_headed(header, below)
    {
        return Ok(layout);
    }
    if has_scores && may_guess && is_of_totals(header, first_row) {
        return Err(Unusable::Totals);
    }
    Ok(if has_scores { header.layout } else { Layout::Unknown })
}

/// Finds the column of names when its heading is missing or is a team's name. The names are
/// then the last column of words before the scores.
fn look_for_names(header: &mut Header, first_row: &Record, numbered: &[(Meaning, usize)]) {
    let is_day = |&(_, heading): &(usize, &Heading)| DateMeanings::of(&heading.text).is_date();
    let scores = numbered.iter().map(|&(_, column)| column).chain(header.column(Meaning::Score));
    let first_score = scores.chain(header.unused().find(is_day).map(|(column, _)| column)).min();
    let has_name = |&(column, heading): &(usize, &Heading)| {
        Some(column) < first_score
            && is_word(first_row.text(column))
            && (heading.text.is_empty() || (header.expects_names && heading.may_be_name()))
    };
    if let Some((column, _)) = header.unused().filter(has_name).last() {
        header.columns.entry(Meaning::Bowler).or_insert(column);
    }
}

/// Decides which columns make up a bowler's name. A first name and a last name go together, and
/// an id is used only where there is no name.
fn settle_names(header: &mut Header, first_row: &Record) {
    // "First" and "Last" are not columns of names if they have figures under them.
    header.columns.retain(|meaning, column| {
        !matches!(meaning, Meaning::GivenName | Meaning::Surname)
            || figure(first_row.text(*column)).is_none()
    });
    if !header.has(Meaning::Bowler)
        && let Some(column) = header
            .columns
            .remove(&Meaning::GivenName)
            .or_else(|| header.columns.remove(&Meaning::Surname))
    {
        header.columns.insert(Meaning::Bowler, column);
    } else if header.has(Meaning::GivenName) && header.has(Meaning::Surname) {
        header
            .columns
            .retain(|meaning, _| !matches!(meaning, Meaning::GivenName | Meaning::Surname));
    }
    find(header, Meaning::Bowler, &["bowler id"]);
}

/// Whether headings 1, 2, 3 and so on have scores below them, rather than frames or running
/// totals.
fn counts_games(header: &Header, first_row: &Record) -> bool {
    let columns: Vec<usize> = header
        .unused()
        .filter(|(_, heading)| heading.is_bare_number())
        .map(|(column, _)| column)
        .collect();
    let is_counted = columns.iter().zip(1..).all(|(&column, number)| {
        header.headings[column].numbered() == Some(Meaning::Frame(number))
    });
    let figures: Vec<f64> = columns
        .iter()
        .take(Game::FRAMES - 1)
        .filter_map(|&column| figure(first_row.text(column)))
        .collect();
    let is_running_total = figures.is_sorted()
        && figures.first().is_some_and(|&first| first > 0.0 && first <= MOST_IN_A_FRAME)
        && figures.len() > 2;
    let has_score =
        figures.iter().any(|&figure| figure >= 100.0 && figure <= f64::from(Game::PERFECT));
    let is_labelled = header.has(Meaning::Bowler) || header.has(Meaning::Date);
    is_counted
        && is_labelled
        && !is_running_total
        && (has_score || columns.len() > Game::FRAMES + 2)
}

/// Takes the columns of scores that are headed by names, beside a date or a game's number, or
/// that are headed by dates, beside a name.
fn take_headed(header: &mut Header, below: &[Record]) -> Option<Layout> {
    let layout =
        if header.has(Meaning::Bowler) { Layout::DatesAcross } else { Layout::BowlersAcross };
    let is_heading = |heading: &Heading| match layout {
        Layout::DatesAcross => {
            DateMeanings::of(&heading.text).is_date()
                || DateMeanings::lacks_only_year(&heading.text)
        }
        _ => {
            heading.may_be_name() && (header.has(Meaning::Date) || header.has(Meaning::GameNumber))
        }
    };
    let cells = |column| below.iter().map(move |row| row.cell(column));
    let has_score = |&column: &usize| cells(column).any(|cell| is_likely_score(cell.text));
    let is_blank =
        |column| cells(column).all(|cell| matches!(cell.kind, Kind::Empty | Kind::Unknown));
    let headed =
        header.unused().filter(|(_, heading)| is_heading(heading)).map(|(column, _)| column);
    let columns: Vec<usize> = headed
        .filter(|column| {
            (has_score(column) || is_blank(*column)) && could_be_scores(cells(*column))
        })
        .collect();
    if columns.len() < 2 || !columns.iter().any(has_score) {
        return None;
    }
    header.columns.retain(|meaning, _| {
        *meaning != Meaning::Score
            && (layout == Layout::DatesAcross
                || !matches!(meaning, Meaning::Average | Meaning::Handicap))
    });
    header.columns.extend(columns.into_iter().map(|column| (Meaning::Headed(column), column)));
    Some(layout)
}

/// Whether each row adds up several games, as a count of them beside the pins shows.
fn is_of_totals(header: &Header, first_row: &Record) -> bool {
    let Some(count) = header.column(Meaning::GameCount) else { return false };
    if header.layout != Layout::ScoreToARow {
        return false;
    }
    let are_several = figure(first_row.text(count)).is_some_and(|games| games > 1.0);
    let is_too_high = header
        .column(Meaning::Score)
        .and_then(|score| figure(first_row.text(score)))
        .is_some_and(|pins| pins > f64::from(Game::PERFECT));
    if header.is_score_vague {
        are_several || !header.has(Meaning::Date)
    } else {
        are_several && (is_too_high || !header.has(Meaning::Date))
    }
}

/// Gives columns the meanings that answers chose. Returns the columns of any further games,
/// which can be numbered only once the rest are.
fn take_choices(header: &mut Header, choices: &[ColumnChoice]) -> Vec<usize> {
    let mut latest: Vec<(Meaning, usize)> = Vec::new();
    for choice in choices {
        let lettered = choice.lettered().filter(|column| header.span.contains(column));
        if let Some(column) = lettered.or_else(|| header.column_headed(choice.column.as_ref()?)) {
            latest.retain(|&(_, other)| other != column);
            latest.push((choice.meaning, column));
        }
    }
    let mut more_games = Vec::new();
    for (meaning, column) in latest {
        header.chosen.insert(column);
        match meaning {
            Meaning::Unused => {}
            Meaning::AnotherGame => more_games.push(column),
            Meaning::Score if header.has(Meaning::Score) => more_games.push(column),
            _ => header.set(meaning, column),
        }
    }
    more_games
}

fn find(header: &mut Header, meaning: Meaning, words: &[&str]) {
    let best = words.iter().find_map(|word| {
        header.unused().filter_map(|(column, heading)| Some((heading.rank(word)?, column))).min()
    });
    if let Some((_, column)) = best {
        header.columns.entry(meaning).or_insert(column);
    }
}

/// Takes the one heading that has the word in it, if only one has.
fn find_by_mention(header: &mut Header, meaning: Meaning, word: &str) {
    let columns: Vec<usize> = header
        .unused()
        .filter(|(_, heading)| heading.mentions(word))
        .map(|(column, _)| column)
        .collect();
    if let [column] = columns[..] {
        header.columns.entry(meaning).or_insert(column);
    }
}

/// Takes the columns for each ball or each frame, and returns whether the table has them.
fn take_balls_or_frames(
    header: &mut Header,
    numbered: &[(Meaning, usize)],
) -> Result<NeededColumns, Unusable> {
    let balls = numbered.iter().filter(|(meaning, _)| matches!(meaning, Meaning::Ball { .. }));
    let frames = numbered.iter().filter(|(meaning, _)| matches!(meaning, Meaning::Frame(_)));
    let meanings: Vec<Meaning> = frames.clone().map(|&(meaning, _)| meaning).collect();
    let counts_to_ten = meanings
        .windows(Game::FRAMES)
        .any(|run| run.iter().copied().eq((1..=Game::FRAMES).map(Meaning::Frame)));
    let nearly_does =
        !header.columns.is_empty() && meanings.len() >= Game::FRAMES - 2 && meanings.is_sorted();
    let (layout, found, needed): (_, Vec<_>, Vec<_>) = if balls.clone().count() > 1 {
        let needed = boxes::all()
            .filter(|&(_, ball)| ball < 3)
            .map(|(frame, ball)| Meaning::Ball { frame, ball });
        (Layout::ByBall, balls.collect(), needed.collect())
    } else if counts_to_ten || nearly_does {
        (Layout::ByFrame, frames.collect(), (1..=Game::FRAMES).map(Meaning::Frame).collect())
    } else {
        return Ok(NeededColumns::Missing);
    };
    // A drawn card has two boxes under each frame's number.
    let is_spaced = |&&(_, column): &&(Meaning, usize)| {
        header.headings.get(column + 1).is_some_and(|next| next.text.is_empty())
    };
    if layout == Layout::ByFrame && found.iter().take(Game::FRAMES - 1).all(is_spaced) {
        return Err(Unusable::DrawnCard);
    }
    let totals = numbered.iter().filter(|(meaning, _)| matches!(meaning, Meaning::FrameScore(_)));
    header.columns.extend(totals.copied());
    for &(meaning, column) in found {
        if let Meaning::Ball { frame, .. } | Meaning::Frame(frame) = meaning
            && frame > Game::FRAMES
        {
            return Err(format!(
                "The header has a column for frame {frame}, but a game has ten. \
                 Name a column for each ball like f1_t1, f1_t2, f2_t1."
            )
            .into());
        }
        if header.columns.insert(meaning, column).is_some() {
            return Err(format!(
                "The header has two columns called {}.",
                header.headings[column].text
            )
            .into());
        }
    }
    header.layout = layout;
    match needed.into_iter().find(|&meaning| !header.has(meaning)) {
        Some(Meaning::Ball { frame, ball }) => Err(format!(
            "The header has no column {}, for frame {frame}, ball {ball}.",
            ball_column(frame, ball)
        )
        .into()),
        Some(Meaning::Frame(frame)) => {
            Err(format!("The header has no column for frame {frame}.").into())
        }
        _ => Ok(NeededColumns::Found),
    }
}

/// Sets the layout to one frame in each row, and returns whether a column holds the balls.
fn take_frame_rows(header: &mut Header) -> Result<NeededColumns, String> {
    header.layout = Layout::FrameToARow;
    find(header, Meaning::RunningTotal, &["running total"]);
    if let Some(column) = header.columns.remove(&Meaning::Score) {
        header.columns.entry(Meaning::RunningTotal).or_insert(column);
    }
    let has_balls = header.has(Meaning::BallOfFrame(1)) || header.has(Meaning::Pins);
    let is_telling = |meaning: &&Meaning| {
        !matches!(meaning, Meaning::Equipment | Meaning::Pattern | Meaning::Tags | Meaning::Note)
    };
    // A title may have two known words by chance. A row with more is certainly headings, so the
    // table is refused and not skipped.
    if !has_balls && header.columns.keys().filter(is_telling).count() > 2 {
        return Err(
            "The rows are frames, but no column has their balls. Head those Ball 1 and Ball 2, \
                    or give --column pins=HEADING. If the rows are games, give --column frame=none."
                .to_owned(),
        );
    }
    Ok(if has_balls { NeededColumns::Found } else { NeededColumns::Missing })
}

/// Settles the layout of a table that has no column for each ball or frame. Says whether it has
/// the columns that its layout needs.
fn take_scores(
    header: &mut Header,
    numbered: &[(Meaning, usize)],
    may_guess: bool,
    are_numbers_games: bool,
) -> Result<NeededColumns, String> {
    let is_labelled = header.has(Meaning::Bowler) || header.has(Meaning::Date);
    // A bare number from 10 up is a figure and not a heading, so its row is data.
    let is_figure = |heading: &Heading| {
        heading.is_bare_number() && !matches!(heading.numbered(), Some(Meaning::Frame(..10)))
    };
    if header.unused().any(|(_, heading)| is_figure(heading)) && may_guess && !are_numbers_games {
        return Ok(NeededColumns::Missing);
    }
    for &(meaning, column) in numbered {
        let meaning = match meaning {
            // In a table that has a column of names or dates, the headings 1, 2, 3 are games and
            // not frames.
            Meaning::Frame(game)
                if is_labelled
                    && header.headings[column].is_bare_number()
                    && (game == 1 || header.has(Meaning::Game(game - 1))) =>
            {
                Meaning::Game(game)
            }
            other => other,
        };
        let is_better = header.column(meaning).is_none_or(|first| {
            header.headings[column].is_scratch() && !header.headings[first].is_scratch()
        });
        let is_of_frames = matches!(meaning, Meaning::Frame(_) | Meaning::Ball { .. });
        if is_better && !is_of_frames && (may_guess || !matches!(meaning, Meaning::Game(_))) {
            header.columns.insert(meaning, column);
        }
    }
    if header.has(Meaning::FrameNumber) {
        return take_frame_rows(header);
    }
    // A single cell such as "Game 1" is a title, unless the table has a column of names or dates.
    let games = header.columns.keys().filter(|word| matches!(word, Meaning::Game(_))).count();
    if games > 1 || (games == 1 && is_labelled) {
        header.layout = Layout::GamesAcross;
        header
            .columns
            .retain(|meaning, _| !matches!(meaning, Meaning::Score | Meaning::GameNumber));
        return Ok(NeededColumns::Found);
    }
    if may_guess && header.is_score_vague && header.span.len() > 1 {
        let total = header.columns.remove(&Meaning::Score);
        find_by_mention(header, Meaning::Score, "score");
        header.is_score_vague = !header.has(Meaning::Score);
        if let Some(column) = total.or(header.column(Meaning::Pins)) {
            let score = *header.columns.entry(Meaning::Score).or_insert(column);
            header.set(Meaning::Score, score);
        }
    }
    Ok(if header.has(Meaning::Score) { NeededColumns::Found } else { NeededColumns::Missing })
}
