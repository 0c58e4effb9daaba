//! Filling in any form.

use super::fields::Field;
use super::{Mode, Next};
use crate::card::Focus;
use crate::tui::keys::{Action, Context};
use crate::tui::lane::Lane;
use crate::tui::notice::Outcome;
use crate::tui::screens::live::panel::{Body, Panel};

pub trait Form: 'static {
    const CONTEXT: Context;

    /// From the top down.
    fn fields(&self) -> Vec<&dyn Field>;

    fn fields_mut(&mut self) -> Vec<&mut dyn Field>;

    fn submit(&self, lane: &mut Lane) -> Outcome<Next>;

    fn focus(&self) -> Focus<'static> {
        Focus::Nothing
    }
}

pub struct Filling<F> {
    form: F,
    cursor: usize,
}

impl<F: Form> Filling<F> {
    pub fn open(form: F) -> Next {
        Next::mode(Self { form, cursor: 0 })
    }
}

impl<F: Form> Mode for Filling<F> {
    fn context(&self) -> Context {
        F::CONTEXT
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        let count = self.form.fields().len();
        match action {
            Action::Up => self.cursor = (self.cursor + count - 1) % count,
            Action::Down => self.cursor = (self.cursor + 1) % count,
            Action::Edit(request) => self.form.fields_mut()[self.cursor].edit(request)?,
            Action::Confirm => return self.form.submit(lane),
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, _: &'a Lane) -> Panel<'a> {
        let fields = self.form.fields();
        let rows = fields.iter().map(|field| field.row()).collect();
        Panel {
            body: Body::Form { rows, cursor: self.cursor },
            ..Panel::asking(self.form.focus(), fields[self.cursor].help())
        }
    }

    fn paste(&mut self, text: &str, _: &mut Lane) -> Outcome<Next> {
        self.form.fields_mut()[self.cursor].paste(text).map(|()| Next::Stay)
    }
}
