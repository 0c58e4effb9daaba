//! The form that narrows the statistics.

use std::num::NonZero;

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use crate::card::Role;
use crate::formats::read::Day;
use crate::league::League;
use crate::series::{Name, Tags};
use crate::stats::Filter;
use crate::tui::fields::{Field, Typed};
use crate::tui::keys::{Action, Target};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Framed, form_lines};

const FIELDS: usize = 6;
const WIDEST: u16 = 50;

pub struct FilterForm {
    bowler: Typed<Name>,
    tags: Typed<Tags>,
    league: Typed<Name>,
    last: Typed<NonZero<usize>>,
    from: Typed<Day>,
    through: Typed<Day>,
    cursor: usize,
}

impl FilterForm {
    pub fn of(filter: &Filter) -> Self {
        Self {
            bowler: Typed::new(
                "Bowler",
                "A whole name. Blank is everyone.",
                filter.bowlers.first().cloned(),
            ),
            tags: Typed::new(
                "Tag",
                "Such as a ball. With commas between several, a game needs them all.",
                Some(filter.tags.clone()),
            ),
            league: Typed::new(
                "League",
                "Blank is all games, in a league or not.",
                filter.league.clone(),
            ),
            last: Typed::new(
                "Last games",
                "Each bowler's latest, such as 30.",
                filter.last.and_then(NonZero::new),
            ),
            from: Typed::new("From", "A date, such as 2026-03-14.", filter.from.map(Day)),
            through: Typed::new("Through", "A date, such as 2026-03-14.", filter.through.map(Day)),
            cursor: 0,
        }
    }

    pub fn filter(&self) -> Outcome<Filter> {
        Ok(Filter {
            bowlers: self.bowler.optional()?.into_iter().collect(),
            tags: self.tags.required()?,
            league: self.league.optional()?.as_ref().and_then(League::id_for),
            last: self.last.optional()?.map(NonZero::get),
            from: self.from.optional()?.map(|day| day.0),
            through: self.through.optional()?.map(|day| day.0),
        })
    }

    pub fn update(&mut self, action: Action) -> Outcome {
        match action {
            Action::Up => self.cursor = (self.cursor + FIELDS - 1) % FIELDS,
            Action::Down => self.cursor = (self.cursor + 1) % FIELDS,
            Action::Click(Target::Item(item)) => self.cursor = item,
            Action::Edit(request) => self.field().edit(request)?,
            _ => {}
        }
        Ok(())
    }

    pub fn field(&mut self) -> &mut dyn Field {
        match self.cursor {
            0 => &mut self.bowler,
            1 => &mut self.tags,
            2 => &mut self.league,
            3 => &mut self.last,
            4 => &mut self.from,
            _ => &mut self.through,
        }
    }

    pub fn help(&self) -> Notice {
        Notice::new(self.fields()[self.cursor].help(), Role::Strong)
    }

    pub fn row_at(area: Rect, position: Position) -> Option<usize> {
        Framed::inside(frame(area)).rows().position(|row| row.contains(position))
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        Clear.render(frame(area), buffer);
        let inside = Framed::named("Count only").render(frame(area), buffer, theme);
        Text::from(form_lines(&self.fields().map(Field::row), self.cursor, inside.width, theme))
            .render(inside, buffer);
    }

    fn fields(&self) -> [&dyn Field; FIELDS] {
        [&self.bowler, &self.tags, &self.league, &self.last, &self.from, &self.through]
    }
}

fn frame(area: Rect) -> Rect {
    area.centered(Constraint::Max(WIDEST), Constraint::Max(FIELDS as u16 + Framed::EDGES))
}
