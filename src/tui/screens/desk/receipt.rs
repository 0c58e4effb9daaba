//! What a party used, shown once its lane is closed. It takes no letter, since those are
//! the next party's names.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use crate::card::{Role, evening, summary};
use crate::evening::Visit;
use crate::series::Series;
use crate::stats::Records;
use crate::store::Document;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, Event, FileWork, Screen, Sharing};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Framed, Message, Standings, TakeStrips, Title, within_margins};

const WIDEST: u16 = 72;

pub struct Receipt {
    lane: LaneId,
    heading: String,
    series: Series,
    usage: [Notice; 2],
    offer: Notice,
}

impl Receipt {
    pub fn of(lane: LaneId, model: &Model) -> Option<Self> {
        let at_desk = model[lane].at_desk()?;
        let closed = at_desk.closed.as_deref()?;
        let since = closed.since.unwrap_or(model.date);
        let is_own = |visit: &&Visit| (visit.lane, visit.since) == (at_desk.number, since);
        let until = model.evening.visits.iter().rfind(is_own).and_then(|visit| visit.until);
        let time = evening::time_on_lane(since, until.unwrap_or(model.date));
        let offer = match model.evening.waiting.first() {
            Some(next) => format!("Tab gives the lane to {}.", evening::party(&next.party)),
            None => "The lane is free: type the next party's first name.".to_owned(),
        };
        Some(Self {
            lane,
            heading: summary::heading(
                closed.series.title.as_ref(),
                &format!("Lane {} is closed", at_desk.number),
                closed.series.current().rules(),
            ),
            series: closed.series.clone(),
            usage: [evening::games_bowled(&closed.series), time]
                .map(|words| Notice::new(words, Role::Strong)),
            offer: Notice::news(offer),
        })
    }

    /// `None` if nothing was bowled.
    pub fn print(&self) -> Option<Effect> {
        let usage = self.usage.iter().map(Notice::to_string).collect();
        self.series
            .has_begun()
            .then(|| Sharing::writing(Document::Slip { series: self.series.clone(), usage }))
    }

    /// What stays on the lane, in case a ball for another takes this off the screen.
    pub fn in_short(&self) -> Notice {
        Notice::news(format!("Closed. {}.", self.usage[0]))
    }
}

impl Screen for Receipt {
    fn context(&self, _: &Model) -> Context {
        Context::Receipt
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match action {
            Action::Export => self.print().into_iter().collect(),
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
        let lines = [&self.usage[0], &self.usage[1], &self.offer]
            .map(|notice| (notice, Message::height(notice, area.width - 2, 3)));
        let standings =
            self.series.has_begun().then(|| Standings::ranked(&self.series, &Records::default()));
        let height = lines.iter().map(|(_, rows)| rows).sum::<u16>()
            + standings.as_ref().map_or(0, Standings::height);
        let area = area.centered_vertically(Constraint::Max(height + Framed::EDGES));
        Clear.render(area, buffer);
        Framed::named(&self.heading).render(area, buffer, theme);
        let mut inside = area.inner(Margin::new(1, 1));
        for (notice, rows) in lines {
            Message::new(notice, theme).render(inside.take_top(rows), buffer);
        }
        if let Some(standings) = standings {
            standings.render(within_margins(inside), buffer, theme);
        }
    }

    fn action_at(&self, _: &Model, _: Rect, _: Position) -> Option<Action> {
        Some(Action::Back)
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        let works = match hint.action {
            Action::Export => self.series.has_begun(),
            Action::Back => hint.label == "Enter",
            _ => true,
        };
        works.then_some(hint)
    }

    fn is_popup(&self) -> bool {
        true
    }
}
