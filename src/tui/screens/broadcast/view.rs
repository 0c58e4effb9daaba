//! Painting a broadcast.

use ratatui::prelude::*;

use super::layout::Areas;
use super::{Broadcast, Phase};
use crate::card::{Card, Role};
use crate::odds::Odds;
use crate::scene::{Scene, Shot};
use crate::series::{BowlerId, turn};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Celebration, Focus, LanePicture, Message, Standings, TakeStrips, within_margins,
};
use crate::wording::commentary::{self, Chances};
use crate::wording::{call, needs, result, summary};

/// What the screen that plays a broadcast adds to it.
pub struct Extras {
    /// Text to the left of the timeline, such as the speed of playback.
    pub state: String,
    /// A note on the rule of scoring that the latest ball shows.
    pub lesson: Option<&'static str>,
    /// A notice to show instead of the commentary.
    pub notice: Option<Notice>,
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
        let areas = self.areas(model, area);
        areas.scorecard.render(areas.card, buffer, theme);
        theme.span(format!(" {}", extras.state), Role::Strong).render(areas.timeline, buffer);
        self.timeline.render(self.at.balls, &self.story, areas.timeline, buffer, theme);
        if self.at.phase == Phase::Ending {
            let mut under_card = Rect {
                y: areas.card.bottom(),
                height: areas.timeline.y - areas.card.bottom(),
                ..areas.card
            };
            let series = self.series.up_to(self.at.game);
            let result =
                extras.notice.unwrap_or_else(|| Notice::alert(result::of_last_game(&series)));
            self.render_sentence(&result, &mut under_card, buffer, theme);
            return Standings::ranked(&series, &self.records).render(
                within_margins(under_card),
                buffer,
                theme,
            );
        }
        if let Some((bowler, scene)) = self.scene(model)
            && !areas.lane.is_empty()
        {
            let latest = self.cheer(model).zip(self.round.last_ball());
            let cheer = latest.map(|((cheer, age), (entry, _))| Celebration {
                bowler: entry.id(),
                cheer,
                age,
                theme,
            });
            LanePicture { scene, bowler, cheer, theme }.render(areas.lane, buffer);
        }
        let mut rows = areas.sentences;
        for sentence in self.sentences(extras, model, rows.width) {
            self.render_sentence(&sentence, &mut rows, buffer, theme);
        }
        if !areas.chart.is_empty() {
            self.render_chart(self.chances(model), areas.chart, buffer, theme);
        }
    }

    /// How many balls had been bowled at the point of the timeline that was clicked.
    pub fn balls_at(&self, model: &Model, area: Rect, position: Position) -> Option<usize> {
        self.timeline.balls_at(&self.story, self.areas(model, area).timeline, position)
    }

    fn areas(&self, model: &Model, area: Rect) -> Areas<'_> {
        let focus = match (self.at.phase, self.round.last_ball()) {
            (Phase::Landed, Some((bowler, _))) => Focus::Bowler(bowler.id()),
            (Phase::Ending, _) => Focus::Winners,
            _ => Focus::NextBall,
        };
        let card = || Card::new(&self.round, &self.series.rounds()[..self.at.game]);
        Areas::of(area, card, focus, self.chances(model))
    }

    /// The chances to show now. There are none if they are hidden or there is only one side.
    fn chances(&self, model: &Model) -> &[Odds] {
        match self.story.at(self.at.balls) {
            sides @ [_, _, ..] if model.shows_chances_in_replays => sides,
            _ => &[],
        }
    }

    fn sentences(&self, extras: Extras, model: &Model, width: u16) -> impl Iterator<Item = Notice> {
        let round = &self.round;
        let chances = if model.shows_chances_in_replays { Chances::Shown } else { Chances::Hidden };
        let commentary = commentary::of(round, &self.story, chances)
            .or_else(|| turn::up(round).map(call::who_is_up));
        let need = needs::sentence(round, width.saturating_sub(2).into()).map(Notice::alert);
        let muted = |words: &str| Notice::new(words, Role::Muted);
        let aside = match self.at.phase {
            Phase::Landed => extras.lesson.map(muted).or(need),
            _ => need.or(extras.lesson.map(muted)),
        };
        let aside = aside.or_else(|| summary::settlement(round).as_deref().map(muted));
        extras.notice.or(commentary.map(Notice::news)).into_iter().chain(aside)
    }

    fn render_sentence(
        &self,
        sentence: &Notice,
        rows: &mut Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let area = rows.take_top(Message::height(sentence, rows.width, 2));
        Message::new(sentence, theme).naming(self.round.entries()).render(area, buffer);
    }

    /// What the lane shows now, and whose ball it is.
    fn scene(&self, model: &Model) -> Option<(BowlerId, Scene)> {
        // Use the recorded order, because the next ball may have been bowled out of turn.
        let (bowler, thrown) = if self.at.phase == Phase::Landed {
            self.round.last_ball().map(|(entry, _)| (entry.id(), entry.balls().len() - 1))?
        } else {
            let next = self.whole_round().order().get(self.at.balls);
            let next = next.and_then(|&id| self.round.entry(id)).or(turn::up(&self.round));
            next.map(|entry| (entry.id(), entry.balls().len()))?
        };
        let shot = Shot::of(self.whole_round().entry(bowler)?, thrown)?;
        Some((
            bowler,
            self.time_in_shot(model)
                .map_or_else(|| shot.before_release().at(0.0), |time| shot.at(time)),
        ))
    }
}
