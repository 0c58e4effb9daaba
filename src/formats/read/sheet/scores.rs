//! Reads scores that come without their balls, whether a row has one score or several.

use super::cells::Cells;
use super::header::Layout;
use crate::formats::read::date_text::DateMeanings;
use crate::formats::read::grid::Kind;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::Remark;
use crate::formats::read::question::Answer;
use crate::formats::read::written_score::{WrittenScore, says_blind};
use crate::formats::read::{ReadError, Row};
use crate::series::{Blind, HandicapRules, Name, Person, Play};

const NO_AVERAGE: &str =
    "A blind is scored from the average, and this row has none. Write its score, as in b160.";

/// As [`Cells::score_row`], but a word such as "sick" is a game not bowled. A league may score
/// that as a blind, so for a league it is a question.
pub fn score_in(cells: &Cells<'_>, meaning: Meaning) -> Result<Option<Row>, ReadError> {
    let column = cells.header.column(meaning).unwrap_or_default();
    let cell = cells.record.cell(column);
    let is_word = cell.text.len() > 1
        && !cell.text.contains(char::is_numeric)
        && WrittenScore::read(cell.text).is_err();
    match score_row(cells, meaning) {
        _ if cell.kind == Kind::NumberFromAbove => Ok(None),
        Err(_) if is_word && !cells.options.is_for_league => {
            cells.remark(Remark::Word);
            Ok(None)
        }
        Err(why) if is_word => {
            let retype =
                |text: &str| Answer::Cell(cells.location.in_column(column).area(), text.to_owned());
            Err(cells
                .refuse(meaning, why)
                .or("a blind", retype("blind"))
                .or("no game", retype("-"))
                .into())
        }
        outcome => outcome.map_err(|why| cells.refuse(meaning, why).into()),
    }
}

/// The game whose score is in this column, if it was bowled or is a blind.
pub fn score_row(cells: &Cells<'_>, meaning: Meaning) -> Result<Option<Row>, String> {
    let number = if let Meaning::Game(number) = meaning { Some(number) } else { None };
    let is_blind = [Some(Meaning::Blind), Some(Meaning::Kind), number.map(Meaning::BlindIn)]
        .into_iter()
        .flatten()
        .any(|meaning| {
            cells.says(meaning, "blind") || (meaning != Meaning::Kind && cells.says(meaning, "yes"))
        });
    let name = cells.text(Meaning::Bowler);
    let absentee = name.strip_suffix(" (blind)");
    // The word "blind" in a note or an unused column counts too, because the row's scores would
    // otherwise go into the bowler's average.
    let mut remarks = cells.record.filled(&cells.header.span).filter(|&(column, _)| {
        matches!(cells.header.meaning_of(column), None | Some(Meaning::Note))
    });
    let is_remarked = remarks.any(|(_, cell)| cell.kind == Kind::Text && says_blind(cell.text));
    let is_blind = is_blind || absentee.is_some() || says_blind(name) || is_remarked;
    let from_average = || -> Result<Option<Blind>, String> {
        if cells.options.is_for_league {
            return Ok(Some(Blind::PENDING));
        }
        Ok(cells
            .average()?
            .map(|average| Blind::FromAverage(HandicapRules::default().blind(average))))
    };
    let is_absent = is_blind || cells.says(Meaning::Present, "no");
    let play = match WrittenScore::read(cells.value(meaning))? {
        WrittenScore::Bowled(score) if is_absent => Some(Play::Blind(Blind::Stated(score))),
        WrittenScore::Bowled(score) => Some(Play::ScoreOnly(score)),
        WrittenScore::Blind(Some(score)) => Some(Play::Blind(Blind::Stated(score))),
        WrittenScore::Blind(None) => Some(Play::Blind(from_average()?.ok_or(NO_AVERAGE)?)),
        WrittenScore::Nothing | WrittenScore::Zero if is_blind && from_average()?.is_some() => {
            from_average()?.map(Play::Blind)
        }
        WrittenScore::Nothing if cells.options.is_for_league && cells.says(meaning, "blind") => {
            from_average()?.map(Play::Blind)
        }
        WrittenScore::Nothing => None,
        WrittenScore::Zero => {
            cells.remark(Remark::Zero);
            None
        }
    };
    if play.is_none() && cells.options.reports_empty_cells {
        return Ok(empty_cell(cells, number));
    }
    let Some(play) = play else { return Ok(None) };
    let mut row = cells.row(play)?;
    row.game = number.or(row.game);
    let mut bowler = absentee;
    if let Meaning::Headed(column) = meaning {
        match cells.header.layout {
            Layout::DatesAcross => row.written_date = Some(cells.header.heading(column).into()),
            _ => bowler = Some(cells.header.heading(column)),
        }
    }
    if let Some(bowler) = bowler {
        row.entry = row.entry.with_person(Name::shortened(bowler).map(Person::named));
    }
    Ok(Some(row))
}

/// A row that stands for an empty score cell. There is one only if it is clear whose game it
/// would have been, and which game.
fn empty_cell(cells: &Cells<'_>, number: Option<usize>) -> Option<Row> {
    let row = cells.row(Play::default()).ok()?;
    let has_bowler = row.entry.name().is_some() || !cells.header.has_names();
    let has_sound_date = cells.date().is_none_or(|date| DateMeanings::of(&date).is_date());
    let game = number.or(row.game);
    (has_bowler && has_sound_date && game.is_some()).then_some(Row {
        game,
        is_empty_cell: true,
        ..row
    })
}
