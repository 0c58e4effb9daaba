//! Laying out the review: the sheet, then the questions, then what will be saved.

use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::grid::{self, Grid};
use super::{Mode, Review};
use crate::card::Role;
use crate::formats::read::question::{Answer, Question};
use crate::import::Step;
use crate::series::{Entry, printable};
use crate::text;
use crate::tui::keys::{Action, Target};
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Framed, Message, PagedList, Section, TakeStrips, cells, field, within_margins,
};
use crate::wording::{import_report, summary};

/// The width of a question's pointer and its cell's name.
const INDENT: usize = 8;
const LEAST_GRID: u16 = grid::HEAD + 4;
const MOST_SERIES: usize = 3;
const POPUP_WIDTH: u16 = 40;

/// Some words, and what a click on them does.
type Piece = (String, Role, Option<Action>);

struct Areas {
    grid: Rect,
    questions: Rect,
    summary: Rect,
    message: Rect,
}

fn areas(review: &Review, mut body: Rect) -> Areas {
    let message = body.take_bottom(if matches!(review.mode, Mode::Retyping(..)) {
        2
    } else {
        review.notice.as_ref().map_or(1, |notice| Message::height(notice, body.width, 2))
    });
    let spacing = u16::from(body.height > 24);
    body.take_top(spacing);
    let wanted = review.reading().map_or(0, |reading| Grid::height(reading, review.cursor));
    let spare = body.height.saturating_sub(wanted.min(LEAST_GRID) + 1);
    let width = within_margins(body).width;
    let asked = cells(question_lines(review, width).len()) + Section::HEIGHT + spacing;
    let questions =
        if review.current().is_some() { asked.min(spare).min(body.height * 2 / 5 + 1) } else { 0 };
    let summary = (cells(summary_lines(review, width).len()) + Section::HEIGHT)
        .min(spare - questions)
        .min(body.height / 3);
    let grid = body.take_top(wanted.min(body.height.saturating_sub(questions + summary + 1)));
    body.take_top(u16::from(wanted > 0));
    let mut rest = within_margins(body);
    Areas { grid, questions: rest.take_top(questions), summary: rest, message }
}

pub fn draw(review: &Review, body: Rect, buffer: &mut Buffer, theme: Theme) {
    let Areas { grid, questions, summary, mut message } = areas(review, body);
    let all = &review.trial.questions;
    if let Some(reading) = review.reading() {
        let cursor_role = match (&review.mode, review.current()) {
            (Mode::Questions, asked) => {
                asked.filter(|asked| asked.location.line > 0).map(|_| Role::Doubt)
            }
            _ => Some(Role::Pointer),
        };
        Grid::new(reading, review.cursor, grid).render(all, cursor_role, buffer, theme);
    }
    let mut write = |name: &str, note: &str, lines: Vec<Vec<Piece>>, area: Rect| {
        let inside = Section { name, note }.render(area, buffer, theme);
        for (pieces, row) in lines.into_iter().zip(inside.rows()) {
            Line::from_iter(pieces.into_iter().map(|(words, role, _)| theme.span(words, role)))
                .render(row, buffer);
        }
    };
    let position = if all.len() > 1 {
        format!("{} of {}", review.question + 1, all.len())
    } else {
        String::new()
    };
    write(
        &text::count(all.len(), "question"),
        &position,
        question_lines(review, questions.width),
        questions,
    );
    write("What will be saved", "", summary_lines(review, summary.width), summary);

    if let Mode::Retyping(location, input) = &review.mode {
        let (prompt, row) = (
            format!("Read {} as: ", location.cell_name().unwrap_or_default()),
            within_margins(message.take_top(1)),
        );
        field(&prompt, input, row.width, theme).render(row, buffer);
    }
    if let Some(notice) = &review.notice {
        Message::new(notice, theme).render(message, buffer);
    }
    if let Mode::Choosing { heading, choices, chosen } = &review.mode {
        let (frame, list) = popup(choices.len(), *chosen, body);
        Clear.render(frame, buffer);
        Framed { name: heading, note: list.more() }.render(frame, buffer, theme);
        list.render(|index| format!(" {}", choices[index].meaning).into(), buffer, theme);
    }
}

pub fn action_at(review: &Review, body: Rect, position: Position) -> Option<Action> {
    let Areas { grid, questions, .. } = areas(review, body);
    if let Mode::Choosing { choices, chosen, .. } = &review.mode {
        return Some(Action::Click(Target::Item(
            popup(choices.len(), *chosen, body).1.item_at(position)?,
        )));
    }
    if grid.contains(position) {
        let (record, column) =
            Grid::new(review.reading()?, review.cursor, grid).cell_at(position)?;
        return Some(Action::Click(Target::Cell { record, column }));
    }
    let mut lines =
        question_lines(review, questions.width).into_iter().zip(Section::inside(questions).rows());
    let (pieces, mut row) = lines.find(|(_, row)| row.contains(position))?;
    pieces
        .into_iter()
        .find(|(words, ..)| row.take_left(cells(text::width(words))).contains(position))?
        .2
}

/// The popup is at the right, so that it seldom covers the column that it asks about.
fn popup(length: usize, cursor: usize, mut body: Rect) -> (Rect, PagedList) {
    body.take_left(body.width.saturating_sub(POPUP_WIDTH + 1));
    body.take_top(grid::HEAD + 1);
    let frame = body.centered(
        Constraint::Length(POPUP_WIDTH),
        Constraint::Length(cells(length) + Framed::EDGES),
    );
    (frame, PagedList { length, cursor, area: Framed::inside(frame) })
}

/// The current question with its answers, and then a line for each of the next few.
fn question_lines(review: &Review, width: u16) -> Vec<Vec<Piece>> {
    let room = usize::from(width).saturating_sub(INDENT).max(1);
    let indent = || (" ".repeat(INDENT), Role::Plain, None);
    let mut lines = Vec::new();
    for (index, question) in review.trial.questions.iter().enumerate().skip(review.question).take(4)
    {
        let (is_current, click) =
            (index == review.question, Some(Action::Click(Target::Item(index))));
        let at = question
            .location
            .cell_name()
            .or((question.location.line > 0).then(|| question.location.line.to_string()));
        let marker = text::fit(
            &format!("{} {}", if is_current { "▶" } else { " " }, at.unwrap_or_default()),
            INDENT,
        );
        let words = wording(question);
        if !is_current {
            lines.push(vec![
                (marker, Role::Doubt, click),
                (text::clip(&words, room), Role::Muted, click),
            ]);
            continue;
        }
        let mut lead = Some((marker, Role::Doubt, click));
        lines.extend(text::wrap(&words, room).iter().map(|line| {
            vec![lead.take().unwrap_or_else(indent), (line.to_string(), Role::Plain, click)]
        }));
        let mut used = room;
        for (number, choice) in (1..=9).zip(&question.choices) {
            let (press, meaning) =
                (Some(Action::Digit(number)), format!(" {}   ", printable(&choice.meaning)));
            let width = 3 + text::width(&meaning);
            if used + width > room + 3 {
                lines.push(vec![indent()]);
                used = 0;
            }
            used += width;
            if let Some(line) = lines.last_mut() {
                line.extend([
                    (format!(" {number} "), Role::Pointer, press),
                    (meaning, Role::Strong, press),
                ]);
            }
        }
        if question.choices.is_empty() && question.location.column.is_some() {
            lines.push(vec![
                indent(),
                ("Press r to retype the cell.".to_owned(), Role::Strong, None),
            ]);
        }
    }
    lines
}

fn wording(question: &Question) -> String {
    let bowler = question.bowler.as_ref().map(|name| format!("{name}: "));
    let sheet = question.location.sheet.as_ref().map(|name| format!("{name}: "));
    printable(&(sheet.unwrap_or_default() + &bowler.unwrap_or_default() + &question.cause))
}

fn summary_lines(review: &Review, width: u16) -> Vec<Vec<Piece>> {
    let trial = &review.trial;
    let mut facts: Vec<(String, String, Role)> = Vec::new();
    let steps = &trial.plan.steps;
    if steps.len() != 1 || trial.plan.skipped > 0 || !steps[0].changes.is_empty() {
        let mut counts = import_report::lines(&trial.plan, trial.differences, true).remove(0);
        let blinds = steps
            .iter()
            .flat_map(|step| step.series.entries())
            .filter(|entry| entry.is_blind())
            .count();
        if blinds > 0 {
            counts += &format!(" That includes {}.", text::count(blinds, "blind"));
        }
        facts.push(("In all".to_owned(), counts, Role::Plain));
    }
    if let Some((agreeing, checked @ 1..)) = review.reading().map(|reading| reading.checks()) {
        let role = if agreeing == checked { Role::Accent } else { Role::Doubt };
        facts.push((
            "The sheet's own sums".to_owned(),
            format!("{agreeing} of {checked} agree"),
            role,
        ));
    }
    let shown = steps.iter().take(MOST_SERIES);
    facts.splice(..0, shown.map(|step| (summary::name(&step.series), contents(step), Role::Plain)));
    facts.extend(trial.encoding.map(|encoding| {
        ("Encoding".to_owned(), format!("{}; press e to change it", encoding.name()), Role::Plain)
    }));
    if !trial.recalled.is_empty() {
        let answers: Vec<String> = trial.recalled.iter().map(Answer::to_string).collect();
        facts.push(("Remembered".to_owned(), answers.join(" "), Role::Plain));
    }
    let passed_over =
        review.reading().into_iter().flat_map(|reading| reading.passed_over().take(width.into()));
    facts.extend(passed_over.map(|rows| ("Not read".to_owned(), rows, Role::Plain)));

    let column = facts
        .iter()
        .map(|(name, ..)| text::width(name))
        .max()
        .unwrap_or(0)
        .min(usize::from(width) * 2 / 5);
    let line = |(name, fact, role): (String, String, Role)| {
        let fact = text::clip(&printable(&fact), usize::from(width).saturating_sub(column + 2));
        vec![(text::fit(&name, column) + "  ", Role::Muted, None), (fact, role, None)]
    };
    facts.into_iter().map(line).collect()
}

/// What a series holds, such as "15 games by 5 bowlers, and 3 blinds".
fn contents(step: &Step) -> String {
    let bowled = || step.series.entries().filter(|entry| entry.has_bowled());
    let bowlers: HashSet<_> = bowled().map(Entry::id).collect();
    let games = format!(
        "{} by {}",
        text::count(bowled().count(), "game"),
        text::count(bowlers.len(), "bowler")
    );
    match step.series.entries().filter(|entry| entry.is_blind()).count() {
        0 => games,
        blinds => format!("{games}, and {}", text::count(blinds, "blind")),
    }
}
