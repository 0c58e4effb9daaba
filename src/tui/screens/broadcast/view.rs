//! Painting a broadcast.

use ratatui::prelude::*;

use super::layout::{self, Areas};
use super::{Broadcast, Phase};
use crate::card::{Card, Role, commentary, needs, result, summary};
use crate::series::Entry;
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Carve, Celebration, Chances, Focus, Framed, LanePicture, Message, Shot, Standing, Standings,
    within_margins,
};

const LEAST_FRAMED_LANE: u16 = 9;

/// What the screen that plays a broadcast adds to it.
pub struct Extras {
    /// Before the timeline.
    pub state: String,
    /// What the latest ball teaches.
    pub lesson: Option<&'static str>,
}

impl Broadcast {
    pub fn render(
        &self,
        extras: Extras,
        model: &Model,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let Self { round, at, story, .. } = self;
        let focus = match (at.phase, round.last_ball()) {
            (Phase::Landed, Some((bowler, _))) => Focus::Bowler(bowler.id()),
            (Phase::Ending, _) => Focus::Winners,
            _ => Focus::NextBall,
        };
        let chances =
            Chances { now: story.at(at.balls), before: story.at(at.balls.saturating_sub(1)) };
        let card = Card::new(round, &self.series.rounds()[..at.game]);
        let areas = Areas::of(area, card, focus, &chances);
        areas.scorecard.render(areas.card, buffer, theme);
        self.render_timeline(&extras.state, layout::timeline(area), buffer, theme);
        if at.phase == Phase::Ending {
            return self.render_ending(areas.stage.union(areas.aside), buffer, theme);
        }

        let commentary =
            commentary::of(round, story).unwrap_or_else(|| "Before the first ball.".to_owned());
        Message::new(&Notice::new(commentary, Role::Strong), theme)
            .render(areas.commentary, buffer);
        let need = needs::sentence(round, area.width.saturating_sub(2).into()).map(Notice::alert);
        let lesson = extras.lesson.map(Notice::news);
        let aside = match at.phase {
            Phase::Landed => lesson.or(need),
            _ => need.or(lesson),
        };
        match aside.or_else(|| summary::settlement(round).map(Notice::news)) {
            // In the least window, the chances matter more.
            Some(Notice { role: Role::Plain, .. }) | None if areas.stage.is_empty() => {
                chances.render(areas.aside, buffer, theme);
            }
            Some(notice) => Message::new(&notice, theme).render(areas.aside, buffer),
            None => {}
        }
        if !areas.lane.is_empty() {
            self.render_lane(model, areas.lane, buffer, theme);
        }
        if !areas.chances.is_empty() {
            chances.render(areas.chances, buffer, theme);
        }
        if !areas.chart.is_empty() {
            self.render_chart(areas.chart, buffer, theme);
        }
    }

    fn render_ending(&self, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let series = self.series.up_to(self.at.game);
        let result = Notice::alert(result::of_last_game(&series));
        Message::new(&result, theme)
            .render(area.take_top(Message::height(&result, area.width, 2)), buffer);
        Standings::ranked(&series, &self.records).render(within_margins(area), buffer, theme);
    }

    fn render_lane(&self, model: &Model, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Some((bowler, frame, shot)) = self.shot(model) else { return };
        let name = bowler.label();
        if area.height >= LEAST_FRAMED_LANE {
            Framed::named(&format!("{name}, frame {frame}")).render(area, buffer, theme);
            area = area.inner(Margin::new(1, 1));
        }
        LanePicture { shot, theme }.render(area, buffer);
        let wall = LanePicture::wall(area);
        match self.cheer(model) {
            Some((cheer, age)) => {
                Celebration { bowler: bowler.id(), cheer, age, theme }.render(wall, buffer)
            }
            None => {
                let words = format!("{name} {}", bowler.score());
                let middle = wall.centered_vertically(Constraint::Length(1));
                Line::from(theme.span(words, Role::Plain).style(theme.on_wall()))
                    .centered()
                    .render(middle, buffer);
            }
        }
    }

    /// Whose ball is on the lane, in which frame, and how far it has got.
    fn shot(&self, model: &Model) -> Option<(&Entry, usize, Shot)> {
        if self.at.phase == Phase::Landed {
            let (bowler, ball) = self.round.last_ball()?;
            let rack = bowler.game()?.rewound(bowler.balls().len() - 1).next_ball()?.rack();
            return Some((bowler, ball.frame(), Shot::still(Standing::after(rack, ball.roll()))));
        }
        let bowler = self.round.up()?;
        let next = bowler.next_ball()?;
        let mut shot = Shot::still(Standing::of(next.rack()));
        if let Some(age) = self.age(model)
            && self.at.phase == Phase::Rolling
            && model.animates
        {
            let ball = self.whole_round().entry(bowler.id())?.balls().get(bowler.balls().len())?;
            shot.after = Standing::after(next.rack(), ball.roll());
            shot.progress = age.div_duration_f32(self.phase_length()).min(1.0);
        }
        Some((bowler, next.frame(), shot))
    }
}
