//! The screen for reviewing an import: the sheet as it was read, the questions about it, and what
//! would be saved.
//!
//! Read this file first for the state and the keys. `view` lays out the screen, and `grid` draws
//! the sheet's cells.

mod grid;
mod view;

use std::cell::Cell;
use std::rc::Rc;

use encoding_rs::Encoding;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use tui_input::Input;

use super::{Effect, Event, PAGE, Screen};
use crate::card::Role;
use crate::formats::offer::{ImportPreview, Importer};
use crate::formats::read::question::{Answer, Choice, Location, Question, Rows, column_name};
use crate::formats::read::{Meaning, Reading, Verdict};
use crate::import::Archive;
use crate::series::printable;
use crate::text;
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::typing;
use crate::tui::widgets::Title;
use grid::Cursor;

const MEANINGS: [Meaning; 13] = [
    Meaning::AnotherGame,
    Meaning::Score,
    Meaning::Bowler,
    Meaning::Date,
    Meaning::Team,
    Meaning::Lane,
    Meaning::Opponent,
    Meaning::Average,
    Meaning::Handicap,
    Meaning::GameNumber,
    Meaning::Sum,
    Meaning::Mean,
    Meaning::Unused,
];
const ENCODINGS: [(&str, &Encoding); 11] = [
    ("Western European", encoding_rs::WINDOWS_1252),
    ("Central European", encoding_rs::WINDOWS_1250),
    ("Turkish", encoding_rs::WINDOWS_1254),
    ("Baltic", encoding_rs::WINDOWS_1257),
    ("Cyrillic", encoding_rs::WINDOWS_1251),
    ("Greek", encoding_rs::WINDOWS_1253),
    ("Japanese", encoding_rs::SHIFT_JIS),
    ("Korean", encoding_rs::EUC_KR),
    ("Simplified Chinese", encoding_rs::GBK),
    ("Traditional Chinese", encoding_rs::BIG5),
    ("Western, from an old Mac", encoding_rs::MACINTOSH),
];

/// Where the screen leaves the answered import. It stays empty if the person cancels.
pub type Outcome = Rc<Cell<Option<Importer>>>;

pub struct Review {
    file_name: String,
    importer: Importer,
    archive: Archive,
    trial: ImportPreview,
    /// The index of the question that the digits answer.
    question: usize,
    cursor: Cursor,
    mode: Mode,
    notice: Option<Notice>,
    outcome: Outcome,
}

enum Mode {
    Questions,
    /// The arrows move about the sheet.
    Grid,
    Choosing {
        heading: String,
        choices: Vec<Choice>,
        chosen: usize,
    },
    Retyping(Location, Input),
}

impl Review {
    pub fn new(file_name: String, importer: Importer, archive: Archive) -> (Self, Outcome) {
        let (trial, outcome) = (importer.trial(&archive), Outcome::default());
        let cursor = trial.reading.as_deref().map(Cursor::at_first_games).unwrap_or_default();
        let mut review = Self {
            file_name,
            importer,
            archive,
            trial,
            question: 0,
            cursor,
            mode: Mode::Questions,
            notice: None,
            outcome: Rc::clone(&outcome),
        };
        review.go_to_question(0);
        (review, outcome)
    }

    fn reading(&self) -> Option<&Reading> {
        self.trial
            .reading
            .as_deref()
            .filter(|reading| reading.sheets.iter().any(|sheet| !sheet.records.is_empty()))
    }

    fn current(&self) -> Option<&Question> {
        self.trial.questions.get(self.question)
    }

    fn go_to_question(&mut self, index: usize) {
        self.question = index.min(self.trial.questions.len().saturating_sub(1));
        let asked_at = self
            .reading()
            .zip(self.current())
            .and_then(|(reading, question)| Cursor::at(reading, &question.location));
        self.cursor = asked_at.unwrap_or(self.cursor);
    }

    fn answer(&mut self, Choice { meaning, answer }: Choice) {
        self.importer.options.answers.push(answer);
        self.read_again(&format!("Noted: {meaning}. Press u to take that back."));
    }

    fn undo(&mut self) {
        let options = &mut self.importer.options;
        if let Some(answer) = options.answers.pop() {
            self.read_again(&format!("Took back {answer}."));
        } else if !self.trial.recalled.is_empty() {
            options.remembered.clear();
            self.read_again("Dropped the answers that were remembered from before.");
        }
    }

    fn read_again(&mut self, news: &str) {
        self.trial = self.importer.trial(&self.archive);
        self.notice = Some(Notice::news(news));
        self.cursor = self
            .reading()
            .map(|reading| self.cursor.moved(reading, Action::Harmless))
            .unwrap_or_default();
        self.mode = Mode::Questions;
        self.go_to_question(self.question);
    }

    fn finish(&mut self) -> Vec<Effect> {
        if self.trial.questions.is_empty() {
            self.outcome.set(Some(self.importer.clone()));
            return vec![Effect::Quit];
        }
        let how = match self.current().map_or(0, |question| question.choices.len()) {
            0 => "Press r to retype the cell, or Tab to change how the sheet is read.",
            _ => "Press the number of an answer.",
        };
        let open = text::count(self.trial.questions.len(), "question");
        self.notice =
            Some(Notice::refusal(format!("Nothing can be saved with {open} open. {how}")));
        Vec::new()
    }

    fn choose_meaning(&mut self) -> Option<()> {
        let (table, column) =
            (self.cursor.table_over(self.reading()?, self.cursor.column)?, self.cursor.column);
        let choice = |meaning: Meaning| {
            let meaning_in_words = match meaning {
                Meaning::AnotherGame => "one of the games".to_owned(),
                Meaning::Score => "the only score".to_owned(),
                _ => meaning.label(),
            };
            Choice { meaning: meaning_in_words, answer: table.header.choice(meaning, column) }
        };
        let current = table.header.meaning_of(column).unwrap_or(Meaning::Unused);
        let chosen = MEANINGS.iter().position(|&meaning| meaning == current).unwrap_or(0);
        let heading = format!("What does column {} hold?", column_name(column));
        self.mode = Mode::Choosing { heading, choices: MEANINGS.map(choice).into(), chosen };
        Some(())
    }

    fn choose_encoding(&mut self) {
        let choice = |(name, encoding): (&str, _)| Choice {
            meaning: name.to_owned(),
            answer: Answer::Encoding(encoding),
        };
        let heading = "Which encoding does the file use?".to_owned();
        self.mode = Mode::Choosing { heading, choices: ENCODINGS.map(choice).into(), chosen: 0 };
    }

    /// Leaves out the rows around the cursor, or reads them again if they are left out. If the
    /// cursor is on a table's headings, this applies to the whole table.
    fn switch_rows(&mut self) -> Option<()> {
        let reading = self.reading()?;
        let (rows, is_read) =
            match reading.at(self.cursor.sheet, self.cursor.record, self.cursor.column)? {
                (table, Some((_, part))) => {
                    (reading.rows_of(table, part), !matches!(part.verdict, Verdict::PassedOver(_)))
                }
                (table, None) if table.parts.len() == 1 => {
                    (reading.rows_of(table, &table.parts[0]), table.has_games())
                }
                (table, None) => (
                    Rows::In(reading.area(table, &(0..table.parts.last()?.rows.end))),
                    table.has_games(),
                ),
            };
        self.answer(match (is_read, rows) {
            (true, rows) => {
                Choice { meaning: "these rows are left out".to_owned(), answer: Answer::Skip(rows) }
            }
            (false, rows) => {
                Choice { meaning: "these rows are games".to_owned(), answer: Answer::Keep(rows) }
            }
        });
        Some(())
    }

    fn retype(&mut self) -> Option<()> {
        let (location, text) = self.cursor.cell(self.reading()?)?;
        self.mode = Mode::Retyping(location, Input::default());
        self.notice = Some(Notice::news(format!("It has \"{text}\". Your file is not changed.")));
        Some(())
    }

    /// Handles a key while the questions or the grid have the focus.
    fn browse(&mut self, action: Action) -> Vec<Effect> {
        let is_in_grid = matches!(self.mode, Mode::Grid);
        let needs_table = |outcome: Option<()>| {
            outcome
                .is_none()
                .then(|| Notice::refusal("There is no table here. Move to one with the arrows."))
        };
        match action {
            Action::Back | Action::Complete if is_in_grid => self.mode = Mode::Questions,
            Action::Back => return vec![Effect::Quit],
            Action::Complete if self.reading().is_some() => self.mode = Mode::Grid,
            Action::Confirm if is_in_grid => self.notice = needs_table(self.choose_meaning()),
            Action::Confirm => return self.finish(),
            Action::Up if !is_in_grid && self.current().is_some() => {
                self.go_to_question(self.question.saturating_sub(1));
            }
            Action::Down if !is_in_grid && self.current().is_some() => {
                self.go_to_question(self.question + 1);
            }
            Action::Digit(digit) => {
                let choice = self
                    .current()
                    .and_then(|asked| asked.choices.get(usize::from(digit).checked_sub(1)?));
                if let Some(choice) = choice {
                    self.answer(choice.clone());
                }
            }
            Action::Undo => self.undo(),
            Action::Delete => self.notice = needs_table(self.switch_rows()).or(self.notice.take()),
            Action::Open(Context::Retyping) => {
                self.notice = needs_table(self.retype()).or(self.notice.take());
            }
            Action::Open(Context::ReviewChoice) => self.choose_encoding(),
            Action::Click(Target::Item(index)) => {
                self.mode = Mode::Questions;
                self.go_to_question(index);
            }
            Action::Click(Target::Cell { record, column }) => {
                (self.cursor.record, self.cursor.column, self.mode) = (record, column, Mode::Grid);
            }
            Action::Up
            | Action::Down
            | Action::Left
            | Action::Right
            | Action::EarlierGame
            | Action::LaterGame => {
                if let Some(reading) = self.reading() {
                    (self.cursor, self.mode) = (self.cursor.moved(reading, action), Mode::Grid);
                }
            }
            _ => {}
        }
        Vec::new()
    }
}

impl Screen for Review {
    fn context(&self, _: &Model) -> Context {
        match self.mode {
            Mode::Questions => Context::Review,
            Mode::Grid => Context::ReviewGrid,
            Mode::Choosing { .. } => Context::ReviewChoice,
            Mode::Retyping(..) => Context::Retyping,
        }
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match (&mut self.mode, action) {
            (Mode::Questions | Mode::Grid, _) => {
                self.notice = None;
                return self.browse(action);
            }
            (_, Action::Back) => (self.mode, self.notice) = (Mode::Grid, None),
            (Mode::Choosing { chosen, .. }, Action::Up) => *chosen = chosen.saturating_sub(1),
            (Mode::Choosing { chosen, choices, .. }, Action::Down) => {
                *chosen = (*chosen + 1).min(choices.len() - 1);
            }
            (Mode::Choosing { choices, chosen, .. }, Action::Confirm | Action::Click(_)) => {
                let index =
                    if let Action::Click(Target::Item(index)) = action { index } else { *chosen };
                let choice = choices[index].clone();
                self.answer(choice);
            }
            (Mode::Retyping(_, input), Action::Edit(request)) => {
                self.notice = typing::edit(input, request).err().or(self.notice.take());
            }
            (Mode::Retyping(location, input), Action::Confirm) => {
                let meaning = format!(
                    "{} is \"{}\"",
                    location.cell_name().unwrap_or_default(),
                    input.value()
                );
                let answer = Answer::Cell(location.area(), input.value().to_owned());
                self.answer(Choice { meaning, answer });
            }
            _ => {}
        }
        Vec::new()
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        if let (Event::Pasted(text), Mode::Retyping(_, input)) = (event, &mut self.mode) {
            self.notice = typing::paste(input, &text).err();
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        let mut parts = vec!["Import".to_owned(), self.file_name.clone()];
        if let Some(sheets) = self.reading().map(|reading| &reading.sheets) {
            let of = format!(", {} of {}", self.cursor.sheet + 1, sheets.len());
            let name = sheets[self.cursor.sheet].name.as_ref();
            parts.extend(name.map(|name| {
                format!("sheet \"{name}\"{}", if sheets.len() > 1 { &of } else { "" })
            }));
        }
        parts.extend(self.importer.league.as_ref().map(|league| league.name.to_string()));
        Title::new(printable(&parts.join(" · ")), "nothing is saved yet", Role::Muted)
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        view::draw(self, area, buffer, theme);
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        view::action_at(self, area, position)
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let choices = self.current().map_or(0, |question| question.choices.len());
        let is_browsing = matches!(self.mode, Mode::Questions);
        let works = match hint.action {
            Action::Digit(_) if choices > 0 => {
                let mut hint = hint;
                hint.label = if choices > 1 { format!("1-{choices}") } else { "1".to_owned() };
                return Some(hint);
            }
            Action::Back if is_browsing => return Some(hint.saying("cancel")),
            Action::Digit(_) => false,
            Action::Up if is_browsing => self.trial.questions.len() > 1,
            Action::Complete | Action::Open(Context::Retyping) => self.reading().is_some(),
            Action::Undo => {
                !self.importer.options.answers.is_empty() || !self.trial.recalled.is_empty()
            }
            Action::EarlierGame => self.reading().is_some_and(|reading| reading.sheets.len() > 1),
            Action::Open(Context::ReviewChoice) => self.trial.encoding.is_some(),
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, _: &Model) -> bool {
        true
    }
}
