//! The mode that fills in a form, and the trait that each of the card's forms implements.

use tui_input::InputRequest;

use super::{Mode, Next};
use crate::tui::fields::Field;
use crate::tui::keys::{Action, Context, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Outcome;
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;
use crate::tui::widgets::FormValue;

pub trait Form: 'static {
    const CONTEXT: Context;
    const NAME: &str;

    /// The form's fields, from the top down.
    fn fields(&self) -> Vec<&dyn Field>;

    fn fields_mut(&mut self) -> Vec<&mut dyn Field>;

    fn submit(&self, card: &mut LiveCard) -> Outcome<Next>;

    fn focus(&self) -> Focus<'static> {
        Focus::Nothing
    }

    /// A suggestion that Tab would accept in this field. It is shown instead of the field's help.
    fn offer(&self, _field: usize, _lane: &LiveCard) -> Option<String> {
        None
    }

    fn take_offer(&mut self, _field: usize, _lane: &LiveCard) {}
}

pub struct Filling<F> {
    form: F,
    cursor: usize,
    /// What each field showed when the form opened, to tell whether anything has changed.
    original: Vec<String>,
    /// Whether Esc was pressed after a change, so that the form is asking before it drops the
    /// change.
    is_asking: bool,
}

impl<F: Form> Filling<F> {
    pub fn open(form: F) -> Next {
        Next::mode(Self { original: shown(&form), form, cursor: 0, is_asking: false })
    }
}

fn shown(form: &impl Form) -> Vec<String> {
    let value = |field: &dyn Field| match field.row().value {
        FormValue::Text(input) => input.value().to_owned(),
        FormValue::Choice(word) => word.to_owned(),
    };
    form.fields().into_iter().map(value).collect()
}

impl<F: Form> Mode for Filling<F> {
    fn context(&self) -> Context {
        if self.is_asking { Context::Dropping } else { F::CONTEXT }
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        let count = self.form.fields().len();
        match action {
            Action::Confirm => {
                self.is_asking = false;
                return self.form.submit(card);
            }
            Action::Delete => return Ok(Next::CurrentBall),
            _ if self.is_asking => {}
            Action::Complete if self.form.offer(self.cursor, card).is_some() => {
                self.form.take_offer(self.cursor, card);
            }
            Action::Up => self.cursor = (self.cursor + count - 1) % count,
            Action::Down | Action::Complete => self.cursor = (self.cursor + 1) % count,
            Action::Edit(request) => self.form.fields_mut()[self.cursor].edit(request)?,
            // A second click picks a choice's next option, or moves a text cursor to the right.
            Action::Click(Target::Item(item)) if item == self.cursor => {
                self.form.fields_mut()[item].edit(InputRequest::GoToNextChar)?;
            }
            Action::Click(Target::Item(item)) => self.cursor = item,
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        shown(&self.form) != self.original
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let fields = self.form.fields();
        let offer = self.form.offer(self.cursor, card);
        let prompt = if self.is_asking {
            "Drop your changes? y drops them; Enter saves them."
        } else {
            offer.as_deref().unwrap_or(fields[self.cursor].help())
        };
        let rows = fields.iter().map(|field| field.row()).collect();
        Panel {
            body: Body::Form { name: F::NAME, rows, cursor: self.cursor },
            ..Panel::asking(card, self.form.focus(), prompt)
        }
    }

    fn needs_records(&self) -> bool {
        F::CONTEXT == Context::Tagging
    }

    fn back(&mut self, _: &mut LiveCard) -> Next {
        if !self.holds_input() {
            return Next::CurrentBall;
        }
        self.is_asking = !self.is_asking;
        Next::Stay
    }

    fn paste(&mut self, text: &str, _: &mut LiveCard) -> Outcome<Next> {
        self.is_asking = false;
        self.form.fields_mut()[self.cursor].paste(text).map(|()| Next::Stay)
    }
}
