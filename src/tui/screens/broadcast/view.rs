//! Painting a broadcast.

use ratatui::prelude::*;

use super::layout::Areas;
use super::{Broadcast, Phase, chart};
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

pub fn render(
    broadcast: &Broadcast,
    extras: Extras,
    model: &Model,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let areas = areas(broadcast, model, area);
    areas.scorecard.render(areas.card, buffer, theme);
    theme.span(format!(" {}", extras.state), Role::Strong).render(areas.timeline, buffer);
    broadcast.timeline.render(broadcast.at.balls, &broadcast.story, areas.timeline, buffer, theme);
    if broadcast.at.phase == Phase::Ending {
        let mut under_card = Rect {
            y: areas.card.bottom(),
            height: areas.timeline.y - areas.card.bottom(),
            ..areas.card
        };
        let series = broadcast.series.up_to(broadcast.at.game);
        let result = extras.notice.unwrap_or_else(|| Notice::alert(result::of_last_game(&series)));
        render_sentence(broadcast, &result, &mut under_card, buffer, theme);
        return Standings::ranked(&series, &broadcast.records).render(
            within_margins(under_card),
            buffer,
            theme,
        );
    }
    if let Some((bowler, scene)) = scene(broadcast, model)
        && !areas.lane.is_empty()
    {
        let latest = broadcast.cheer(model).zip(broadcast.round.last_ball());
        let cheer = latest.map(|((cheer, age), (entry, _))| Celebration {
            bowler: entry.id(),
            cheer,
            age,
            theme,
        });
        LanePicture { scene, bowler, cheer, theme }.render(areas.lane, buffer);
    }
    let mut rows = areas.sentences;
    for sentence in sentences(broadcast, extras, model, rows.width) {
        render_sentence(broadcast, &sentence, &mut rows, buffer, theme);
    }
    if !areas.chart.is_empty() {
        chart::render(broadcast, chances(broadcast, model), areas.chart, buffer, theme);
    }
}

/// How many balls had been bowled at the point of the timeline that was clicked.
pub fn balls_at(
    broadcast: &Broadcast,
    model: &Model,
    area: Rect,
    position: Position,
) -> Option<usize> {
    broadcast.timeline.balls_at(&broadcast.story, areas(broadcast, model, area).timeline, position)
}

fn areas<'a>(broadcast: &'a Broadcast, model: &Model, area: Rect) -> Areas<'a> {
    let focus = match (broadcast.at.phase, broadcast.round.last_ball()) {
        (Phase::Landed, Some((bowler, _))) => Focus::Bowler(bowler.id()),
        (Phase::Ending, _) => Focus::Winners,
        _ => Focus::NextBall,
    };
    let card = || Card::new(&broadcast.round, &broadcast.series.rounds()[..broadcast.at.game]);
    Areas::of(area, card, focus, chances(broadcast, model))
}

/// The chances to show now. There are none if they are hidden or there is only one side.
fn chances<'a>(broadcast: &'a Broadcast, model: &Model) -> &'a [Odds] {
    match broadcast.story.at(broadcast.at.balls) {
        sides @ [_, _, ..] if model.shows_chances_in_replays => sides,
        _ => &[],
    }
}

fn sentences(
    broadcast: &Broadcast,
    extras: Extras,
    model: &Model,
    width: u16,
) -> impl Iterator<Item = Notice> {
    let round = &broadcast.round;
    let chances = if model.shows_chances_in_replays { Chances::Shown } else { Chances::Hidden };
    let commentary = commentary::of(round, &broadcast.story, chances)
        .or_else(|| turn::up(round).map(call::who_is_up));
    let need = needs::sentence(round, width.saturating_sub(2).into()).map(Notice::alert);
    let muted = |words: &str| Notice::new(words, Role::Muted);
    let aside = match broadcast.at.phase {
        Phase::Landed => extras.lesson.map(muted).or(need),
        _ => need.or(extras.lesson.map(muted)),
    };
    let aside = aside.or_else(|| summary::settlement(round).as_deref().map(muted));
    extras.notice.or(commentary.map(Notice::news)).into_iter().chain(aside)
}

fn render_sentence(
    broadcast: &Broadcast,
    sentence: &Notice,
    rows: &mut Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let area = rows.take_top(Message::height(sentence, rows.width, 2));
    Message::new(sentence, theme).naming(broadcast.round.entries()).render(area, buffer);
}

/// What the lane shows now, and whose ball it is.
fn scene(broadcast: &Broadcast, model: &Model) -> Option<(BowlerId, Scene)> {
    // Use the recorded order, because the next ball may have been bowled out of turn.
    let (bowler, thrown) = if broadcast.at.phase == Phase::Landed {
        broadcast.round.last_ball().map(|(entry, _)| (entry.id(), entry.balls().len() - 1))?
    } else {
        let next = broadcast.whole_round().order().get(broadcast.at.balls);
        let next = next.and_then(|&id| broadcast.round.entry(id)).or(turn::up(&broadcast.round));
        next.map(|entry| (entry.id(), entry.balls().len()))?
    };
    let shot = Shot::of(broadcast.whole_round().entry(bowler)?, thrown)?;
    Some((
        bowler,
        broadcast
            .time_in_shot(model)
            .map_or_else(|| shot.before_release().at(0.0), |time| shot.at(time)),
    ))
}
