//! A game to a row, with a column for each ball or for each frame.

use bowling::notation::{self, ParseError};
use bowling::{Game, Rules};

use super::error::quote;
use super::header::{Column, Header};
use super::line_text::is_blank;
use super::lines::{LONGEST_LINE, Lines};
use super::record::Record;
use super::{ReadError, Row};
use crate::formats::csv_cell;
use crate::series::{Name, Play, Presence, Score};

/// What a row of sums at the foot of a sheet has in place of a bowler.
const SUMMARY_ROWS: [&str; 5] = ["total", "totals", "average", "avg", "sum"];

pub(super) struct Spreadsheet {
    lines: Lines,
    header: Header,
    record: Record,
    rules: Rules,
}

/// A row and the text of its date, whose meaning may depend on other rows.
pub(super) type UndatedRow = (Row, String);

impl Spreadsheet {
    pub fn new(lines: Lines, header: Header, rules: Rules) -> Self {
        Self { lines, record: Record::new(header.delimiter), header, rules }
    }

    fn next_row(&mut self) -> Result<Option<UndatedRow>, ReadError> {
        while let Some(line) = self.next_record()? {
            let name = Name::optional(self.cell(Column::Bowler))
                .map_err(|error| ReadError::at(line, error))?;
            match self.row(line, name.clone()) {
                Ok(Some(row)) => return Ok(Some((row, self.cell(Column::Date).to_owned()))),
                Err(why) if !self.repeats_header() => {
                    return Err(ReadError::of_bowler(line, name, why));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Reads the next row's cells, and returns the line it starts on.
    fn next_record(&mut self) -> Result<Option<u64>, ReadError> {
        self.record.clear();
        let mut start = None;
        while self.record.size() <= LONGEST_LINE
            && let Some((line, text)) = self.lines.next()?
        {
            // A row numbered `#3` is data; a remark is not.
            let is_comment = text.strip_prefix('#').is_some_and(|rest| {
                !rest.starts_with(|next: char| next.is_ascii_digit())
                    && rest
                        .trim_end_matches([',', ';', '\t'])
                        .matches(char::from(self.header.delimiter))
                        .count()
                        < 5
            });
            if start.is_some() || !(is_blank(text) || is_comment) {
                start.get_or_insert(line);
                if self.record.push_line(text) {
                    return Ok(start);
                }
            }
        }
        start.map_or(Ok(None), |line| {
            Err(ReadError::at(line, "A quoted cell starts here and never ends."))
        })
    }

    fn repeats_header(&self) -> bool {
        let line = self.record.cells().collect::<Vec<_>>().join("\t");
        Header::read(&line)
            .is_ok_and(|header| header.is_some_and(|header| header.has_columns_of(&self.header)))
    }

    fn cell(&self, column: Column) -> &str {
        let cell = self.header.place(column).map_or("", |place| self.record.cell(place));
        csv_cell::unguard(cell)
    }

    /// A cell that should hold a number or marks, without what spreadsheets add to those.
    fn value(&self, column: Column) -> &str {
        let cell = self.cell(column).trim_start_matches('\'');
        let cell = cell.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(cell);
        let is_zeros =
            |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
        // In a frame's cell, `8,0` is two balls.
        let points: &[char] = if matches!(column, Column::Frame(_)) { &['.'] } else { &['.', ','] };
        cell.split_once(points)
            .filter(|(_, fraction)| is_zeros(fraction))
            .map_or(cell, |(whole, _)| whole)
    }

    fn pins(&self, column: Column, what: &str) -> Result<Option<Score>, String> {
        let cell = self.value(column);
        let pins = (!matches!(cell, "" | "-")).then(|| cell.parse()).transpose();
        pins.map_err(|error| format!("The {what} is {}, but {error}.", quote(cell)))
    }

    fn row(&self, line: u64, name: Option<Name>) -> Result<Option<Row>, String> {
        let rules = match self.cell(Column::Rules) {
            "" => self.rules,
            name => name.parse::<Rules>().map_err(|error| error.to_string())?,
        };
        let game = if self.header.by_ball { self.balls(rules)? } else { self.frames(rules)? };
        let is_summary = |cell: &str| {
            SUMMARY_ROWS.iter().any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
        };
        let kind = self.cell(Column::Kind).to_ascii_lowercase();
        if game.balls().is_empty() && kind.is_empty() && self.record.cells().any(is_summary) {
            return Ok(None);
        }
        let play =
            match (self.pins(Column::Score, "score")?, game.balls().is_empty(), kind.as_str()) {
                (Some(score), true, "blind") => Play::Blind(score),
                (_, _, "blind") => return Err("A blind has a score and no balls.".to_owned()),
                (Some(score), true, kind) if kind != "bowled" => Play::ScoreOnly(score),
                (None, true, kind) if kind != "bowled" => return Ok(None),
                (Some(score), ..) if score.get() != game.score() => {
                    return Err(format!(
                        "The recorded score is {score}, but the balls make {}.",
                        game.score()
                    ));
                }
                _ => Play::Bowled(game),
            };
        let is_yes = |column| {
            ["yes", "y", "true", "1"].iter().any(|yes| self.cell(column).eq_ignore_ascii_case(yes))
        };
        let mut row = Row::new(line, name, play, rules);
        row.game = self.value(Column::Game).parse().ok().filter(|&number| number > 0);
        row.entry.team = Name::optional(self.cell(Column::Team))
            .map_err(|error| error.to_string())?
            .map(Into::into);
        // Other programs keep running averages with fractions, which are no reason to refuse a game.
        row.entry.average = self.pins(Column::Average, "average").unwrap_or(None);
        row.entry.handicap = self.pins(Column::Handicap, "handicap")?;
        row.entry.pacer = is_yes(Column::Pacer);
        row.entry.presence = if is_yes(Column::Left) { Presence::Left } else { Presence::Here };
        Ok(Some(row))
    }

    fn balls(&self, rules: Rules) -> Result<Game, String> {
        let mut game = Game::with_rules(rules);
        for (frame, ball) in
            (1..=Game::FRAMES).flat_map(|frame| [1, 2, 3].map(|ball| (frame, ball)))
        {
            let cell = self.value(Column::Ball { frame, ball });
            match game.next_ball().map(|next| (next.frame(), next.ball())) {
                _ if cell.is_empty() => {}
                Some(next) if next == (frame, ball) => {
                    game = self.throw(&game, cell, frame, ball)?
                }
                Some((gap_frame, gap_ball)) if gap_frame <= frame => {
                    return Err(format!(
                        "Frame {gap_frame} has no ball {gap_ball}, but later balls follow."
                    ));
                }
                _ if matches!(cell, "0" | "-") => {}
                _ => {
                    return Err(format!(
                        "Frame {frame} has ended, but has {} as ball {ball}.",
                        quote(cell)
                    ));
                }
            }
        }
        Ok(game)
    }

    fn throw(&self, game: &Game, cell: &str, frame: usize, ball: usize) -> Result<Game, String> {
        let counted = notation::parse_ball(game, cell).map_err(|error| match error {
            ParseError::Syntax(error) => {
                format!("Frame {frame}, ball {ball} is {}. {error}", quote(cell))
            }
            error => error.to_string(),
        })?;
        let Some(leave) = csv_cell::find_leave(self.cell(Column::Leaves), frame, ball) else {
            return Ok(counted);
        };
        let fallen = counted.balls().last().map(|ball| ball.roll().pins());
        let roll =
            leave.zip(game.next_ball()).and_then(|(leave, next)| next.rack().leaving(leave).ok());
        let mut game = *game;
        match roll.filter(|roll| Some(roll.pins()) == fallen).map(|roll| game.roll(roll)) {
            Some(Ok(())) => Ok(game),
            _ => Err(format!("Frame {frame}, ball {ball}: the leave does not match the count.")),
        }
    }

    fn frames(&self, rules: Rules) -> Result<Game, String> {
        let mut game = Game::with_rules(rules);
        let cells: Vec<&str> =
            (1..=Game::FRAMES).map(|frame| self.value(Column::Frame(frame))).collect();
        if let Some(at) = cells.iter().position(|cell| cell.contains(['|', '[', ']'])) {
            return Err(format!(
                "Frame {} is {}, which is not one frame's marks.",
                at + 1,
                quote(cells[at])
            ));
        }
        if cells.iter().any(|cell| !cell.is_empty()) {
            let marks: String = cells.iter().flat_map(|cell| ["|", cell]).collect();
            game = notation::parse_onto(&game, &marks).map_err(|error| error.to_string())?;
        }
        Ok(game)
    }
}

impl Iterator for Spreadsheet {
    type Item = Result<UndatedRow, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}
