//! The receipt that shows what a party used, once its lane is closed. No letter is a command here,
//! because a letter starts the name of the next party's first bowler.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::parties;
use crate::card::{self, Role};
use crate::stats::Records;
use crate::store::Document;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::{CardId, Model, desk_record};
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, Event, FileWork, Screen, Sharing};
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Framed, Message, Pages, Standings, TakeStrips, Title, cells, within_margins,
};
use crate::wording::slip::Slip;
use crate::wording::table::Tables;

const WIDEST: u16 = 72;
/// A table's title and headings, and the blank row after it.
const AROUND_TABLE: usize = 3;

pub struct Receipt {
    lane: CardId,
    heading: String,
    slip: Slip,
    offer: Notice,
}

impl Receipt {
    pub fn of(lane: CardId, model: &Model) -> Option<Self> {
        let (slip, number) = (desk_record::slip(model, lane)?, model[lane].number()?);
        let offer = match parties::next_for(lane, model) {
            Some(next) => format!("Tab gives the lane to {}.", next.words()),
            None if model.is_out_of_order(lane) => "The lane is out of order.".to_owned(),
            None => "The lane is free: type the next party's first name.".to_owned(),
        };
        let closed = format!("Lane {number} is closed");
        let heading = card::heading(
            slip.party.as_ref(),
            &closed,
            slip.series.last().map(|series| series.current()),
        );
        Some(Self { lane, heading, slip, offer: Notice::news(offer) })
    }

    /// A short note to leave on the lane, in case a ball for another lane closes the receipt.
    pub fn in_short(&self) -> Notice {
        Notice::news(format!("Closed. {}.", self.slip.usage[0]))
    }

    /// Does nothing if no game was bowled.
    fn write(&self, document: fn(Slip) -> Document) -> Vec<Effect> {
        let slip = Some(self.slip.clone()).filter(|slip| !slip.series.is_empty());
        slip.map(|slip| Sharing::writing(document(slip))).into_iter().collect()
    }
}

impl Screen for Receipt {
    fn context(&self, _: &Model) -> Context {
        Context::Receipt
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match action {
            Action::Export => self.write(Document::Slip),
            Action::Picture => self.write(Document::PartyPicture),
            Action::Erase => vec![FileWork::ReopenLane(self.lane).into()],
            Action::Back => vec![Effect::Close],
            _ => vec![Effect::Close, Effect::PassKeyOn(|_| true)],
        }
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        if let Event::Notice(notice) = event {
            self.offer = notice;
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::default()
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = area.centered_horizontally(Constraint::Max(WIDEST));
        let usage = self.slip.usage.iter().map(|words| Notice::new(words.clone(), Role::Strong));
        let lines = usage.chain([self.offer.clone()]);
        let lines: Vec<_> =
            lines.map(|line| (Message::height(&line, area.width - 2, 3), line)).collect();
        let ranking = self.slip.ranking().map(|tables| Tables { notes: Vec::new(), ..tables });
        let only_series = self.slip.series.first().filter(|_| ranking.is_none());
        let standings = only_series.map(|series| Standings::ranked(series, &Records::default()));
        let tables = ranking.iter().flat_map(|ranking| &ranking.tables);
        let height = lines.iter().map(|(rows, _)| rows).sum::<u16>()
            + standings.as_ref().map_or(0, Standings::height)
            + cells(tables.map(|table| table.rows.len() + AROUND_TABLE).sum());
        let area = area.centered_vertically(Constraint::Max(height + Framed::EDGES));
        Clear.render(area, buffer);
        Framed::named(&self.heading).render(area, buffer, theme);
        let mut inside = area.inner(Margin::new(1, 1));
        for (rows, line) in lines {
            Message::new(&line, theme).render(inside.take_top(rows), buffer);
        }
        if let Some(ranking) = ranking {
            Pages::default().render_tables(&ranking, inside, buffer, theme);
        } else if let Some(standings) = standings {
            standings.render(within_margins(inside), buffer, theme);
        }
    }

    fn action_at(&self, _: &Model, _: Rect, _: Position) -> Option<Action> {
        Some(Action::Back)
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let works = match hint.action {
            Action::Export | Action::Picture => !self.slip.series.is_empty(),
            Action::Back => hint.label == "Enter",
            _ => true,
        };
        works.then_some(hint)
    }

    fn is_popup(&self) -> bool {
        true
    }
}
