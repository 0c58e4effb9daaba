//! Painting a broadcast.

use ratatui::prelude::*;

use super::layout::Areas;
use super::{Broadcast, Phase};
use crate::card::commentary::{self, Chances};
use crate::card::{Card, Role, call, needs, result, summary};
use crate::odds::Odds;
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Celebration, Focus, LanePicture, Message, Shot, Standings, TakeStrips, within_margins,
};

/// What the screen that plays a broadcast adds to it.
pub struct Extras {
    /// Before the timeline.
    pub state: String,
    /// What the latest ball teaches.
    pub lesson: Option<&'static str>,
    /// Takes the place of the commentary.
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
        if let Some(shot) = self.shot(model)
            && !areas.lane.is_empty()
        {
            let latest = self.cheer(model).zip(self.round.last_ball());
            let cheer = latest.map(|((cheer, age), (entry, _))| Celebration {
                bowler: entry.id(),
                cheer,
                age,
                theme,
            });
            LanePicture { shot, scale: areas.scale, cheer, theme }.render(areas.lane, buffer);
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

    /// There are none to show for a bowler alone.
    fn chances(&self, model: &Model) -> &[Odds] {
        match self.story.at(self.at.balls) {
            sides @ [_, _, ..] if model.shows_chances_in_replays => sides,
            _ => &[],
        }
    }

    fn sentences(&self, extras: Extras, model: &Model, width: u16) -> impl Iterator<Item = Notice> {
        let round = &self.round;
        let chances = if model.shows_chances_in_replays { Chances::Shown } else { Chances::Hidden };
        let commentary =
            commentary::of(round, &self.story, chances).or_else(|| round.up().map(call::who_is_up));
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

    fn shot(&self, model: &Model) -> Option<Shot> {
        let is_landed = self.at.phase == Phase::Landed;
        let (bowler, thrown) = if is_landed {
            let (bowler, _) = self.round.last_ball()?;
            (bowler, bowler.balls().len() - 1)
        } else {
            let bowler = self.round.up()?;
            (bowler, bowler.balls().len())
        };
        let whole = self.whole_round().entry(bowler.id())?;
        let next = whole.game()?.rewound(thrown).next_ball()?;
        let progress = match self.age(model) {
            _ if is_landed => Some(1.0),
            Some(age) if self.at.phase == Phase::Rolling && model.animates => {
                Some(age.div_duration_f64(self.phase_length()).min(1.0))
            }
            _ => None,
        };
        Some(Shot {
            rack: next.rack(),
            roll: progress.and(whole.balls().get(thrown)).map(|ball| ball.roll()),
            is_blind: whole.is_blind_in(next.frame()),
            progress: progress.unwrap_or(0.0),
        })
    }
}
