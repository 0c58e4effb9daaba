//! A form and a list to choose from, each in a box over a screen.

use std::fmt::Display;
use std::str::FromStr;

use ratatui::prelude::*;
use ratatui::widgets::Clear;
use tui_input::{Input, InputRequest};

use super::keys::{Action, Context, Target};
use super::notice::{Notice, Outcome};
use super::theme::Theme;
use super::typing::TextLimit;
use super::widgets::{
    FormRow, FormValue, Framed, Message, PagedList, TakeStrips, cells, field, form_lines,
};
use crate::card::Role;
use crate::series::{fold, printable};
use crate::text;

const WIDEST: u16 = 76;
const MESSAGE_ROWS: u16 = 2;

/// What is open over a screen. `Pick` is what a choice leads to, and `F` is the screen's own type
/// of form.
pub enum Popup<Pick, F> {
    Chooser(Chooser<Pick>),
    Form(F),
}

/// A screen's own type of form, which adds what submitting the fields does.
pub trait HasFields {
    fn fields(&self) -> &Form;
    fn fields_mut(&mut self) -> &mut Form;
}

/// A form of text fields, whose values are looked up by label.
pub struct Form {
    title: String,
    fields: Vec<FormField>,
    cursor: usize,
    /// True when the cursor has just entered a field. Typing then replaces the field's text.
    is_fresh: bool,
}

struct FormField {
    label: String,
    help: String,
    input: Input,
}

/// A list in which typing a number, or part of a name, moves the cursor.
pub struct Chooser<T> {
    question: String,
    choices: Vec<Choice<T>>,
    typed: Input,
    cursor: usize,
    /// Whether a name that is not in the list is accepted as an answer.
    takes_new_names: bool,
}

pub struct Choice<T> {
    pub name: String,
    pub remark: String,
    pub pick: T,
}

impl<Pick: Clone, F: HasFields> Popup<Pick, F> {
    pub fn context(&self) -> Context {
        match self {
            Self::Chooser(_) => Context::PopupList,
            Self::Form(_) => Context::PopupForm,
        }
    }

    pub fn paste(&mut self, text: &str) -> Outcome {
        match self {
            Self::Chooser(chooser) => chooser.paste(text),
            Self::Form(form) => form.fields_mut().paste(text),
        }
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        let list = match self {
            Self::Chooser(chooser) => chooser.areas(area).1,
            Self::Form(form) => form.fields().areas(area).0,
        };
        list.item_at(position).map(|index| Action::Click(Target::Item(index)))
    }

    pub fn render(&self, notice: Option<&Notice>, area: Rect, buffer: &mut Buffer, theme: Theme) {
        match self {
            Self::Chooser(chooser) => chooser.render(notice, area, buffer, theme),
            Self::Form(form) => form.fields().render(notice, area, buffer, theme),
        }
    }
}

impl Form {
    pub fn new(title: impl ToString) -> Self {
        Self { title: title.to_string(), fields: Vec::new(), cursor: 0, is_fresh: true }
    }

    pub fn with(mut self, label: &str, value: Option<impl ToString>, help: &str) -> Self {
        let input = value.map(|value| value.to_string()).unwrap_or_default().into();
        self.fields.push(FormField { label: label.to_owned(), help: help.to_owned(), input });
        self
    }

    pub fn with_blank(self, label: &str, help: &str) -> Self {
        self.with(label, None::<&str>, help)
    }

    /// The trimmed text of the field with this label, or "" if there is no such field.
    pub fn text(&self, label: &str) -> &str {
        self.fields
            .iter()
            .find(|field| field.label == label)
            .map_or("", |field| field.input.value().trim())
    }

    pub fn optional<T: FromStr<Err: Display>>(&self, label: &str) -> Outcome<Option<T>> {
        if self.text(label).is_empty() { Ok(None) } else { self.required(label).map(Some) }
    }

    pub fn required<T: FromStr<Err: Display>>(&self, label: &str) -> Outcome<T> {
        self.text(label).parse().map_err(|why: T::Err| Self::refusal(label, why))
    }

    /// Reads a field as a whole number, which may have commas in it. A blank field is 0.
    pub fn figure<T: FromStr + Default>(&self, label: &str) -> Outcome<T> {
        match &*self.text(label).replace(',', "") {
            "" => Ok(T::default()),
            digits => digits.parse().map_err(|_| Self::refusal(label, "it must be a number")),
        }
    }

    pub fn is_yes(&self, label: &str) -> Outcome<bool> {
        match &*self.text(label).to_lowercase() {
            "y" | "yes" => Ok(true),
            "" | "n" | "no" => Ok(false),
            _ => Err(Self::refusal(label, "type yes or no")),
        }
    }

    pub fn refusal(label: &str, why: impl Display) -> Notice {
        Notice::refusal(format!("{label}: {}.", why.to_string().trim_end_matches('.')))
    }

    pub fn update(&mut self, action: Action) -> Outcome {
        let count = self.fields.len();
        match action {
            Action::Up => self.go_to((self.cursor + count - 1) % count),
            Action::Down => self.go_to((self.cursor + 1) % count),
            Action::Click(Target::Item(index)) if index < count => self.go_to(index),
            Action::Edit(request) => {
                let input = &mut self.fields[self.cursor].input;
                if std::mem::take(&mut self.is_fresh)
                    && matches!(request, InputRequest::InsertChar(_))
                {
                    input.reset();
                }
                TextLimit::Sentence.edit(input, request)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.is_fresh = false;
        TextLimit::Sentence.paste(&mut self.fields[self.cursor].input, text)
    }

    /// Draws the form. A `notice` is shown instead of the current field's help.
    fn render(&self, notice: Option<&Notice>, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (list, message) = self.areas(area);
        let frame = box_for(self.fields.len(), area);
        Clear.render(frame, buffer);
        Framed { name: &self.title, note: list.more() }.render(frame, buffer, theme);
        let rows = self
            .fields
            .iter()
            .map(|field| FormRow { label: &field.label, value: FormValue::Text(&field.input) });
        let lines = form_lines(&rows.collect::<Vec<_>>(), self.cursor, list.area.width, theme);
        Text::from(lines[list.page()].to_vec()).render(list.area, buffer);
        let help = Notice::new(&self.fields[self.cursor].help, Role::Muted);
        Message::new(notice.unwrap_or(&help), theme).render(message, buffer);
    }

    fn go_to(&mut self, cursor: usize) {
        (self.cursor, self.is_fresh) = (cursor, true);
    }

    fn areas(&self, area: Rect) -> (PagedList, Rect) {
        let mut inside = Framed::inside(box_for(self.fields.len(), area));
        let message = inside.take_bottom(MESSAGE_ROWS);
        (PagedList { length: self.fields.len(), cursor: self.cursor, area: inside }, message)
    }
}

impl<T> Choice<T> {
    pub fn new(name: impl ToString, remark: impl ToString, pick: T) -> Self {
        Self { name: name.to_string(), remark: remark.to_string(), pick }
    }
}

impl<T: Clone> Chooser<T> {
    pub fn new(question: impl ToString, choices: Vec<Choice<T>>) -> Self {
        Self {
            question: question.to_string(),
            choices,
            typed: Input::default(),
            cursor: 0,
            takes_new_names: false,
        }
    }

    pub fn starting_at(self, cursor: usize) -> Self {
        Self { cursor: cursor.checked_rem(self.choices.len()).unwrap_or(0), ..self }
    }

    pub fn taking_new_names(self) -> Self {
        Self { takes_new_names: true, ..self }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The typed text, if it is a new name. The start of a listed name counts as new, because Sam
    /// is not Samira.
    pub fn new_name(&self) -> Option<&str> {
        let typed = self.typed.value().trim();
        let is_listed = |choice: &Choice<T>| fold(&choice.name) == fold(typed);
        let is_new = !typed.is_empty()
            && typed.parse::<usize>().is_err()
            && !self.choices.iter().any(is_listed);
        (self.takes_new_names && is_new).then_some(typed)
    }

    /// Returns the choice, once one is made.
    pub fn update(&mut self, action: Action) -> Outcome<Option<T>> {
        let count = self.choices.len().max(1);
        match action {
            Action::Click(Target::Item(index)) => {
                self.cursor = index;
                return self.update(Action::Confirm);
            }
            Action::Confirm => {
                self.typed.reset();
                return Ok(self.choices.get(self.cursor).map(|choice| choice.pick.clone()));
            }
            Action::Edit(request) => self.seek(|typed| TextLimit::Name.edit(typed, request))?,
            Action::Up | Action::Down => {
                self.typed.reset();
                self.cursor =
                    (self.cursor + if action == Action::Up { count - 1 } else { 1 }) % count;
            }
            _ => {}
        }
        Ok(None)
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.seek(|typed| TextLimit::Name.paste(typed, text))
    }

    fn render(&self, notice: Option<&Notice>, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (typed, list, message) = self.areas(area);
        let frame = box_for(self.choices.len() + 1, area);
        Clear.render(frame, buffer);
        Framed { name: &self.question, note: list.more() }.render(frame, buffer, theme);
        field("Its number or name: ", &self.typed, typed.width, theme).render(typed, buffer);
        let longest =
            self.choices.iter().map(|choice| text::width(&choice.name)).max().unwrap_or(0);
        let row = |index: usize| {
            let Choice { name, remark, .. } = &self.choices[index];
            let line = format!(
                "{:>2} {}  {remark}",
                index + 1,
                text::fit(name, longest.min(usize::from(frame.width) / 2))
            );
            theme.span(
                text::clip(&printable(&line), list.area.width.saturating_sub(1).into()),
                Role::Plain,
            )
        };
        list.render(row, buffer, theme);
        let advice = match self.new_name() {
            Some(name) => format!("Enter adds {name} as someone new."),
            None if self.takes_new_names => {
                "Or type a new name, with any average: Sam 150".to_owned()
            }
            None => String::new(),
        };
        Message::new(notice.unwrap_or(&Notice::new(advice, Role::Muted)), theme)
            .render(message, buffer);
    }

    fn seek(&mut self, edit: impl FnOnce(&mut Input) -> Outcome) -> Outcome {
        let mut typed = self.typed.clone();
        edit(&mut typed)?;
        let wanted = fold(typed.value().trim());
        let numbered = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let named = |test: fn(&str, &str) -> bool| {
            self.choices.iter().position(|choice| test(&fold(&choice.name), &wanted))
        };
        let found = numbered
            .filter(|&index| index < self.choices.len())
            .or_else(|| named(|name, text| name == text))
            .or_else(|| named(|name, text| name.starts_with(text)))
            .or_else(|| named(|name, text| name.contains(text)));
        match found {
            Some(index) => self.cursor = index,
            None if self.takes_new_names && numbered.is_none() => {}
            None => {
                return Err(Notice::refusal(format!(
                    "Nothing here is called {}. Choose with ↑ and ↓.",
                    typed.value()
                )));
            }
        }
        self.typed = typed;
        Ok(())
    }

    /// The areas of the text field, the list and the message.
    fn areas(&self, area: Rect) -> (Rect, PagedList, Rect) {
        let mut inside = Framed::inside(box_for(self.choices.len() + 1, area));
        let (typed, message) = (inside.take_top(1), inside.take_bottom(MESSAGE_ROWS));
        (
            typed,
            PagedList { length: self.choices.len(), cursor: self.cursor, area: inside },
            message,
        )
    }
}

fn box_for(rows: usize, area: Rect) -> Rect {
    let height = cells(rows).saturating_add(MESSAGE_ROWS + Framed::EDGES);
    area.centered(Constraint::Max(WIDEST), Constraint::Max(height))
}
