//! What a party used, shown once its lane is closed.

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use crate::card::{Role, text};
use crate::series::{Entry, Series};
use crate::stats::Records;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::lane::minutes_between;
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, Event, FileWork, Screen, Sharing};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Framed, Message, Standings, Title, within_margins};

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
        let minutes = minutes_between(since, model.date);
        let time = format!(
            "{} on the lane, {} to {}",
            text::minutes(minutes),
            since.strftime("%R"),
            model.date.strftime("%R")
        );
        let offer = if closed.series.has_begun() {
            "P prints the scores. u reopens the lane."
        } else {
            "u reopens the lane."
        };
        Some(Self {
            lane,
            heading: format!("Lane {} is closed", at_desk.number),
            series: closed.series.clone(),
            usage: [games_bowled(&closed.series), time]
                .map(|words| Notice::new(words, Role::Strong)),
            offer: Notice::news(offer),
        })
    }

    /// What stays on the lane, in case a ball for another takes this off the screen.
    pub fn in_short(&self) -> Notice {
        Notice::news(format!("Closed. {}. {}.", self.usage[0], self.usage[1]))
    }
}

/// "12 games bowled (4 bowlers, 3 games)", since a house charges for each bowler's.
fn games_bowled(series: &Series) -> String {
    let bowled: Vec<&Entry> = series.entries().filter(|entry| entry.has_bowled()).collect();
    let unfinished = match bowled.iter().filter(|entry| !entry.is_complete()).count() {
        0 => String::new(),
        games => format!(", {games} not finished"),
    };
    let games = text::count(series.begun_rounds().count(), "game");
    match series.ranking().len() {
        0 => "No game was bowled".to_owned(),
        1 => format!("{games} bowled{unfinished}"),
        count => {
            let bowlers = text::count(count, "bowler");
            format!("{} bowled ({bowlers}, {games}){unfinished}", text::count(bowled.len(), "game"))
        }
    }
}

impl Screen for Receipt {
    fn context(&self, _: &Model) -> Context {
        Context::Receipt
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match action {
            Action::Export if self.series.has_begun() => {
                vec![Sharing::offering(&self.series, self.series.last_index())]
            }
            Action::Undo => vec![FileWork::ReopenLane(self.lane).into()],
            Action::Back | Action::Export => vec![Effect::Close],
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
