//! The demo's layout: title, card, captions and the lane.

use std::time::Duration;

use bowling::{Mark, PinSet};
use ratatui::prelude::*;

use super::{Demo, Phase, assets};
use crate::card::{Card, Focus, Role, result, summary};
use crate::series::Entry;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Big, Carve, Celebration, Cheer, LanePicture, Message, Scorecard, Shot};

const LEAST_LANE: u16 = 3;
const TALLEST_LANE: u16 = 34;

impl Demo {
    /// `age` is how long the phase has run.
    pub(super) fn render(&self, age: Duration, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let round = &self.scene.round;
        let focus = match (self.phase, round.last_ball()) {
            (Phase::Aiming | Phase::Rolling(_), _) => Focus::NextBall,
            (Phase::Cheering(..) | Phase::Reading(_), Some((bowler, _))) => {
                Focus::Bowler(bowler.id)
            }
            _ => Focus::Nothing,
        };
        let room = if area.height < 15 { area.height - 4 } else { area.height / 2 };
        let card = Scorecard::new(Card::new(round, &[], focus), area.width, room, room);
        card.render(area.take_top(card.height()), buffer, theme);

        let gap = u16::from(area.height > 20);
        area.take_top(gap);
        for (caption, role) in self.captions().into_iter().zip([Role::Strong, Role::News]) {
            let rows = area.take_top(if area.width < 80 && area.height != 5 { 2 } else { 1 });
            Message { notice: &Notice::new(caption, role), theme }
                .render(card.columns(rows), buffer);
        }
        area.take_top(gap);
        if area.height >= LEAST_LANE {
            self.render_lane(
                age,
                Rect { height: area.height.min(TALLEST_LANE), ..area },
                buffer,
                theme,
            );
        }
    }

    fn render_lane(&self, age: Duration, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let round = &self.scene.round;
        let standing = round
            .up()
            .and_then(Entry::next_ball)
            .and_then(|next| next.rack().pins())
            .unwrap_or(PinSet::ALL);
        let still = |pins| Shot { before: pins, after: pins, progress: 0.0 };
        let shot = match self.phase {
            Phase::Rolling(roll) if self.options.animates => Shot {
                before: standing,
                after: roll.leave().unwrap_or_default(),
                progress: age.div_duration_f32(self.phase_length()).min(1.0),
            },
            Phase::Cheering(_, left) | Phase::Reading(left) => still(left),
            _ => still(standing),
        };
        LanePicture { shot, theme }.render(area, buffer);

        let wall = LanePicture::wall(area);
        let of_bowler =
            |entry: &'_ Entry| (entry.label().to_owned(), entry.play.score().to_string());
        let headline = match self.phase {
            Phase::Cheering(cheer, _) => {
                let name = round.last_ball().map_or("", |(entry, _)| entry.label());
                return Celebration { name, cheer, age, theme }.render(wall, buffer);
            }
            Phase::Aiming | Phase::Rolling(_) => round.up().map(of_bowler),
            Phase::Reading(_) => round.last_ball().map(|(entry, _)| of_bowler(entry)),
            Phase::GameOver => round.lead().map(|lead| match lead.leaders[..] {
                [winner] => (winner.to_owned(), "wins".to_owned()),
                _ => ("A".to_owned(), "tie".to_owned()),
            }),
        };
        if let Some((name, figure)) = headline {
            Big(Span::styled(format!("{name} {figure}"), theme.on_wall())).render(wall, buffer);
        }
    }

    /// What just happened, and what it teaches.
    fn captions(&self) -> [String; 2] {
        let round = &self.scene.round;
        let Some((entry, ball)) = round.last_ball() else {
            return [
                "Ten frames, and two balls to knock down ten pins in each.".to_owned(),
                assets::lesson("start").to_owned(),
            ];
        };
        let topic = match (Cheer::of(round), ball.mark()) {
            (Some(Cheer::Perfect), _) => "perfect",
            _ if entry.is_complete() => "finished",
            _ if entry.next_ball().is_some_and(|next| next.is_fill()) => "fill",
            (Some(Cheer::Strikes(1)), _) => "strike",
            (Some(Cheer::Strikes(2)), _) => "double",
            (Some(Cheer::Strikes(3)), _) => "turkey",
            (Some(Cheer::Strikes(_)), _) => "string",
            (_, Mark::Spare) => "spare",
            _ if ball.roll().is_split() => "split",
            _ if ball.is_first() => "count",
            _ => "open",
        };
        let story = result::of_game(round)
            .filter(|_| matches!(self.phase, Phase::GameOver))
            .or_else(|| summary::narration(round));
        [story.unwrap_or_default(), assets::lesson(topic).to_owned()]
    }
}
