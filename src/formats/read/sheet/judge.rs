//! Judging which parts of a file's tables are games. A part is passed over only on the evidence of
//! its figures, and if they could go either way, the person is asked.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::figures::{could_be_scores, has_digit, pins};
use super::find::follows_gap;
use super::header::{Layout, Unusable};
use super::reading::{Part, Reading, Role, Table, TableRow, Verdict};
use super::roles::date_in;
use crate::formats::read::question::{Answer, Hidden, Question, Rows, quote};
use crate::formats::read::vocabulary::{key, means, mentions};
use crate::formats::read::{Meaning, Options, Record};
use crate::series::fold;

/// When at least this many figures match by arithmetic, the match is not put down to chance.
const BEYOND_CHANCE: usize = 3;
/// How many of a bowler's rows a later one is compared with.
const MOST_COMPARED: usize = 200;

/// One part of one table.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    reading: &'a Reading,
    table: &'a Table,
    part: &'a Part,
}

type DatedScores = (Option<Rc<str>>, Vec<f64>);

enum Finding {
    Games,
    NotGames(&'static str),
    Doubt(String),
}

/// The games that have been accepted so far, which a later part may only repeat.
#[derive(Default)]
struct Accepted {
    /// The accepted rows, keyed by their bowlers' folded names.
    rows: HashMap<String, Vec<DatedScores>>,
    scores: HashSet<u64>,
    has_names: bool,
    has_fuller_part: bool,
}

pub(super) fn parts(reading: &mut Reading, options: &Options) -> Vec<Question> {
    for index in 0..reading.tables.len() {
        reading.tables[index].parts = divide(reading, &reading.tables[index], options);
    }
    let all: Vec<Candidate<'_>> =
        reading.parts().map(|(table, part)| Candidate { reading, table, part }).collect();
    let has_scores = all.iter().any(|candidate| {
        !candidate.table.header.is_guessed
            && candidate.could_be_scores()
            && candidate.rows().next().is_some()
    });

    // The surest parts come first, so that the others can be compared with them.
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_cached_key(|&index| {
        (
            all[index].is_hidden(),
            all[index].table.header.is_guessed,
            all[index].is_short(),
            all[index].is_named_as_aside(),
        )
    });
    let (mut accepted, mut verdicts, mut questions) =
        (Accepted::default(), vec![Verdict::Read; all.len()], Vec::new());
    for index in order {
        let candidate = all[index];
        match candidate
            .told(options)
            .unwrap_or_else(|| candidate.weigh(&accepted, has_scores, options))
        {
            Finding::Games if all.len() > 1 => accepted.add(candidate),
            Finding::Games => {}
            Finding::NotGames(why) => verdicts[index] = Verdict::PassedOver(why),
            Finding::Doubt(cause) => {
                verdicts[index] = Verdict::InDoubt;
                questions.push((index, candidate.question(&cause, options)));
            }
        }
    }
    for (part, verdict) in
        reading.tables.iter_mut().flat_map(|table| &mut table.parts).zip(verdicts)
    {
        part.verdict = verdict;
    }
    questions.sort_by_key(|&(index, _)| index);
    // One answer settles every hidden row, so it is asked for once.
    let mut has_asked = false;
    questions.retain(|(_, question)| {
        let is_about_hidden = matches!(question.choices[0].answer, Answer::Hidden(_));
        !is_about_hidden || !std::mem::replace(&mut has_asked, true)
    });
    questions.into_iter().map(|(_, question)| question).collect()
}

/// Starts a part at each label and empty row, and wherever rows are hidden or have been answered
/// for.
fn divide(reading: &Reading, table: &Table, options: &Options) -> Vec<Part> {
    let (records, span) = (&reading.sheets[table.sheet].records, &table.header.span);
    let has_gap = |row: &TableRow| follows_gap(records, row.record, span);
    let is_double_spaced = table.rows.iter().all(has_gap);
    let kind = |row: &TableRow| {
        (records[row.record].is_hidden, answer_for(reading, table, row, None, options))
    };
    let first = table.headings_row.or(table.rows.first().map(|row| row.record)).unwrap_or(0);
    let above =
        first.checked_sub(1).filter(|_| !follows_gap(records, first, span) || is_double_spaced);
    let title = above.and_then(|above| records[above].label_in(span));
    let mut parts: Vec<Part> = Vec::new();
    for (index, row) in table.rows.iter().enumerate() {
        let above = index.checked_sub(1).map(|above| &table.rows[above]);
        let is_label = row.role == Role::Label;
        let is_break = above.is_some_and(|above| {
            above.role != Role::Label && (is_label || (has_gap(row) && !is_double_spaced))
        });
        if is_break || above.is_none_or(|above| kind(above) != kind(row)) {
            let label = parts
                .last()
                .map_or(title.map(str::to_owned), |last| last.label.clone().filter(|_| !is_break));
            parts.push(Part { rows: index..index, label, verdict: Verdict::Read });
        }
        if let Some(part) = parts.last_mut() {
            part.rows.end = index + 1;
            if is_label {
                part.label = records[row.record].label_in(span).map(str::to_owned);
            }
        }
    }
    parts
}

/// Whether the latest answer about this row, or about the rows under this label, is to keep it.
fn answer_for(
    reading: &Reading,
    table: &Table,
    row: &TableRow,
    label: Option<&str>,
    options: &Options,
) -> Option<bool> {
    let sheet = reading.sheets[table.sheet].name.as_deref();
    let column = table.header.game_columns().next().unwrap_or(table.header.span.start);
    options.latest(|answer| {
        let (Answer::Keep(rows) | Answer::Skip(rows)) = answer else { return None };
        let is_meant = match rows {
            Rows::In(area) => {
                area.is_on(sheet) && area.has(reading.record(table, row).line, column)
            }
            Rows::Under(wanted) => {
                [label, sheet].into_iter().flatten().any(|name| fold(name) == fold(wanted))
            }
        };
        is_meant.then_some(matches!(answer, Answer::Keep(_)))
    })
}

impl<'a> Candidate<'a> {
    fn told(self, options: &Options) -> Option<Finding> {
        let row = &self.table.rows[self.part.rows.end - 1];
        let is_kept =
            answer_for(self.reading, self.table, row, self.part.label.as_deref(), options)?;
        if is_kept {
            self.table.header.game_columns().next().map(|_| Finding::Games)
        } else {
            Some(Finding::NotGames("they were left out"))
        }
    }

    /// Judges whether this part is games. `has_scores` is whether any part of the file looks like
    /// games. If none does, this part is read anyway, so that its faulty cells are reported.
    fn weigh(self, accepted: &Accepted, has_scores: bool, options: &Options) -> Finding {
        let header = &self.table.header;
        let rows = &self.table.rows[self.part.rows.clone()];
        let finding = match &header.fault {
            _ if rows.iter().all(|row| row.role != Role::Games) => return Finding::Games,
            Some(Unusable::Totals) => Finding::NotGames("they are totals over several games"),
            Some(Unusable::DrawnCard) => Finding::NotGames("they are a drawn scorecard"),
            Some(Unusable::Faulty(why)) => Finding::Doubt(why.clone()),
            None if header.layout == Layout::Unknown || (has_scores && !self.could_be_scores()) => {
                Finding::NotGames("their figures are not games' scores")
            }
            None => self.compare_with(accepted),
        };
        match (finding, self.hidden_answer(options)) {
            (finding, _) if !self.is_hidden() => finding,
            (finding @ Finding::NotGames(_), _) | (finding, Some(Hidden::Read)) => finding,
            (_, Some(Hidden::Skip)) => Finding::NotGames("they are hidden"),
            _ if self.reading.sheets[self.table.sheet].is_locked_away => {
                Finding::NotGames("they are hidden")
            }
            _ if self.reading.sheets[self.table.sheet].name.is_none() => Finding::Doubt(
                "This row starts with #, as a comment does, but it has scores.".to_owned(),
            ),
            _ => Finding::Doubt("These rows are hidden, but they have scores.".to_owned()),
        }
    }

    fn compare_with(self, accepted: &Accepted) -> Finding {
        let header = &self.table.header;
        let are_known = |row: &TableRow| accepted.rows.contains_key(&self.bowler(row));
        let matches: Vec<Match> =
            self.rows().filter_map(|row| accepted.match_for(self, row)).collect();
        let all_match = !matches.is_empty() && matches.len() == self.rows().count();
        let figures: usize = matches.iter().map(|found| found.figures).sum();
        let is_sure = figures >= BEYOND_CHANCE || self.is_named_as_aside();
        let is_short = self.is_short() && accepted.has_fuller_part;
        let is_listed = |row: &TableRow| {
            are_known(row)
                || self.figures(row).iter().all(|&pins| accepted.scores.contains(&(pins as u64)))
        };

        if all_match && is_sure && matches.iter().all(|found| found.follows_from_it) {
            Finding::NotGames("they repeat other games, or are worked out from them")
        } else if (all_match && (is_sure || matches[0].is_only_row))
            || (figures > 1 && matches.len() * 3 >= self.rows().count())
        {
            Finding::Doubt("These figures and some others in the file follow from each other, as with a handicap, so only one set may be games.".to_owned())
        } else if header.has(Meaning::Team) && !header.has_names() && accepted.has_names {
            Finding::NotGames("they are team scores, not bowlers' games")
        } else if is_short && self.mentions_aside() && self.rows().all(is_listed) {
            Finding::NotGames("they list one figure to a name")
        } else if header.is_guessed && self.table.headings_row.is_some() {
            Finding::Doubt(header.advice())
        } else if header.is_guessed {
            Finding::Doubt(
                "These figures look like scores, but they are under no headings.".to_owned(),
            )
        } else if is_short {
            Finding::Doubt(
                "These rows have one figure to a name, as a list of prizes does.".to_owned(),
            )
        } else if self.is_named_as_aside()
            && !accepted.rows.is_empty()
            && self.rows().next().is_some()
        {
            Finding::Doubt(
                "These rows are labelled as a summary, but they look like games.".to_owned(),
            )
        } else {
            Finding::Games
        }
    }

    fn question(self, cause: &str, options: &Options) -> Question {
        let first = self.rows().next().unwrap_or(&self.table.rows[self.part.rows.start]);
        let mut location = self.reading.location(self.table, first.record);
        location.column = self.table.header.game_columns().next();
        if self.is_hidden() && self.hidden_answer(options).is_none() {
            return Question::new(location, cause)
                .or("read hidden games", Answer::Hidden(Hidden::Read))
                .or("leave them out", Answer::Hidden(Hidden::Skip));
        }
        let rows = self.reading.rows_of(self.table, self.part);
        let under = self.part.label.as_ref().map(|label| format!("Under {}: ", quote(label)));
        let mut question = Question::new(location, under.unwrap_or_default() + cause);
        if self.table.header.fault.is_none() {
            question = question.or("they are games", Answer::Keep(rows.clone()));
        }
        question.or("leave them out", Answer::Skip(rows))
    }

    fn hidden_answer(self, options: &Options) -> Option<Hidden> {
        options
            .latest(|answer| if let Answer::Hidden(hidden) = answer { Some(*hidden) } else { None })
    }

    /// The part's rows that have a figure in a game column.
    fn rows(self) -> impl Iterator<Item = &'a TableRow> + Clone {
        let rows = self.table.rows[self.part.rows.clone()].iter();
        rows.filter(move |row| row.role == Role::Games && self.filled(row) > 0)
    }

    fn record(self, row: &TableRow) -> &'a Record {
        self.reading.record(self.table, row)
    }

    fn filled(self, row: &TableRow) -> usize {
        let header = &self.table.header;
        let cells = header.game_columns().map(|column| self.record(row).cell(column));
        cells
            .filter(|&cell| has_digit(cell) || (!header.is_of_scores() && !cell.text.is_empty()))
            .count()
    }

    fn figures(self, row: &TableRow) -> Vec<f64> {
        self.table
            .header
            .game_columns()
            .filter_map(|column| pins(self.record(row).cell(column)))
            .collect()
    }

    fn bowler(self, row: &TableRow) -> String {
        let records = &self.reading.sheets[self.table.sheet].records;
        fold(self.table.header.text(&records[row.named_in], Meaning::Bowler))
    }

    fn could_be_scores(self) -> bool {
        let columns = self.table.header.game_columns();
        let cells = self
            .rows()
            .flat_map(|row| columns.clone().map(move |column| self.record(row).cell(column)));
        !self.table.header.is_of_scores() || could_be_scores(cells)
    }

    fn is_hidden(self) -> bool {
        self.reading.sheets[self.table.sheet].is_hidden
            || self.record(&self.table.rows[self.part.rows.start]).is_hidden
    }

    /// Whether the part has one figure in each row, and nothing to say which day or game it is
    /// from.
    fn is_short(self) -> bool {
        let header = &self.table.header;
        let placing = [Meaning::Date, Meaning::Day, Meaning::GameNumber, Meaning::FrameNumber];
        let columns = placing.iter().filter_map(|&meaning| header.column(meaning));
        let is_placed = |row: &TableRow| {
            columns.clone().any(|column| {
                header.span.contains(&column) && has_digit(self.record(row).cell(column))
            })
        };
        self.rows().next().is_some()
            && self.rows().all(|row| self.filled(row) == 1 && !is_placed(row))
            && self.part.label.as_deref().and_then(date_in).is_none()
    }

    fn names(self) -> impl Iterator<Item = &'a str> {
        self.part
            .label
            .as_deref()
            .into_iter()
            .chain(self.reading.sheets[self.table.sheet].name.as_deref())
    }

    /// Whether the part's label or its sheet's name is just "High games" or the like.
    fn is_named_as_aside(self) -> bool {
        self.names().any(|name| means(&key(name), "aside"))
    }

    fn mentions_aside(self) -> bool {
        let first_cells =
            self.rows().filter_map(|row| self.record(row).filled(&self.table.header.span).next());
        self.names()
            .chain(first_cells.map(|(_, cell)| cell.text))
            .any(|text| mentions(text, "aside"))
    }
}

/// How a row's figures follow by arithmetic from an accepted row of the same bowler and day.
struct Match {
    /// How many figures match. The more there are, the less likely it is that they are separate
    /// games.
    figures: usize,
    /// Whether the figures are a copy of the accepted row, or that row plus a handicap. If they are
    /// lower, or are the pins short of some target, the accepted row may equally have been worked
    /// out from them.
    follows_from_it: bool,
    is_only_row: bool,
}

impl Accepted {
    fn add(&mut self, candidate: Candidate<'_>) {
        for row in candidate.rows() {
            let figures = candidate.figures(row);
            self.scores.extend(figures.iter().map(|&pins| pins as u64));
            self.rows.entry(candidate.bowler(row)).or_default().push((row.date.clone(), figures));
            self.has_names |= candidate.table.header.has_names();
        }
        self.has_fuller_part |= candidate.rows().next().is_some() && !candidate.is_short();
    }

    fn match_for(&self, candidate: Candidate<'_>, row: &TableRow) -> Option<Match> {
        let figures = candidate.figures(row);
        let earlier = self
            .rows
            .get(&candidate.bowler(row))
            .filter(|_| figures.len() > 1 && candidate.table.header.is_of_scores())?;
        // A table that borrows its dates from the table beside it may have its rows out of line
        // with them, so any day is compared.
        let header = &candidate.table.header;
        let is_any_day = row.date.is_none()
            || header.column(Meaning::Date).is_some_and(|column| !header.span.contains(&column));
        let comparable = |(date, games): &&DatedScores| {
            (is_any_day || *date == row.date) && games.len() == figures.len()
        };
        let comparable: Vec<_> =
            earlier.iter().rev().take(MOST_COMPARED).filter(comparable).collect();
        comparable.iter().find_map(|(_, games)| {
            let constant = |sign: f64| {
                let first = figures[0] + sign * games[0];
                figures
                    .iter()
                    .zip(games)
                    .all(|(figure, game)| figure + sign * game == first)
                    .then_some(first)
            };
            let (count, follows_from_it) = match (constant(-1.0), constant(1.0)) {
                (Some(0.0), _) => (figures.len(), true),
                (Some(added), _) => (figures.len() - 1, added > 0.0),
                (None, Some(_)) => (figures.len() - 1, false),
                (None, None) => return None,
            };
            Some(Match { figures: count, follows_from_it, is_only_row: comparable.len() == 1 })
        })
    }
}
