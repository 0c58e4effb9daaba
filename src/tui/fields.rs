//! The fields of a form, each of which knows the type of its value.

use std::marker::PhantomData;
use std::{fmt::Display, str::FromStr};

use tui_input::{Input, InputRequest};

use crate::tui::notice::{Notice, Outcome};
use crate::tui::typing::TextLimit;
use crate::tui::widgets::{FormRow, FormValue};

pub trait Field {
    fn row(&self) -> FormRow<'_>;

    fn help(&self) -> &'static str;

    fn edit(&mut self, request: InputRequest) -> Outcome;

    fn paste(&mut self, text: &str) -> Outcome;
}

/// A field whose text is parsed as a `T`.
pub struct Typed<T> {
    label: String,
    room: TextLimit,
    help: &'static str,
    input: Input,
    value: PhantomData<T>,
}

impl<T: Display + FromStr<Err: Display>> Typed<T> {
    pub fn new(label: &str, help: &'static str, value: Option<T>) -> Self {
        let input = Input::new(value.map(|value| value.to_string()).unwrap_or_default());
        Self { label: label.to_owned(), room: TextLimit::Name, help, input, value: PhantomData }
    }

    pub fn with_limit(self, room: TextLimit) -> Self {
        Self { room, ..self }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn set_text(&mut self, text: String) {
        self.input = Input::new(text);
    }

    pub fn optional(&self) -> Outcome<Option<T>> {
        if self.input.value().trim().is_empty() { Ok(None) } else { self.required().map(Some) }
    }

    pub fn required(&self) -> Outcome<T> {
        self.input.value().parse().map_err(|error: T::Err| {
            Notice::refusal(format!("{}: {}.", self.label, error.to_string().trim_end_matches('.')))
        })
    }
}

impl<T> Field for Typed<T> {
    fn row(&self) -> FormRow<'_> {
        FormRow { label: &self.label, value: FormValue::Text(&self.input) }
    }

    fn help(&self) -> &'static str {
        self.help
    }

    fn edit(&mut self, request: InputRequest) -> Outcome {
        self.room.edit(&mut self.input, request)
    }

    fn paste(&mut self, text: &str) -> Outcome {
        self.room.paste(&mut self.input, text)
    }
}

/// A field that offers a few fixed values, each shown as a word.
pub struct Choice<T> {
    label: &'static str,
    help: &'static str,
    options: Vec<(T, &'static str)>,
    chosen: usize,
}

impl<T: Copy + PartialEq> Choice<T> {
    pub fn new(
        label: &'static str,
        help: &'static str,
        options: Vec<(T, &'static str)>,
        value: T,
    ) -> Self {
        let chosen = options.iter().position(|&(option, _)| option == value).unwrap_or(0);
        Self { label, help, options, chosen }
    }

    pub fn value(&self) -> T {
        self.options[self.chosen].0
    }
}

impl<T> Field for Choice<T> {
    fn row(&self) -> FormRow<'_> {
        FormRow { label: self.label, value: FormValue::Choice(self.options[self.chosen].1) }
    }

    fn help(&self) -> &'static str {
        self.help
    }

    fn edit(&mut self, request: InputRequest) -> Outcome {
        let step = match request {
            InputRequest::GoToPrevChar => self.options.len() - 1,
            InputRequest::GoToNextChar | InputRequest::InsertChar(' ') => 1,
            _ => return Err(how_to_choose()),
        };
        self.chosen = (self.chosen + step) % self.options.len();
        Ok(())
    }

    fn paste(&mut self, _: &str) -> Outcome {
        Err(how_to_choose())
    }
}

fn how_to_choose() -> Notice {
    Notice::refusal("Press ← or → to choose.")
}
