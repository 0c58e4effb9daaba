//! Painting the live card.

use ratatui::prelude::*;

use super::layout::{self, Areas};
use super::panel::Panel;
use crate::card::{self, Role};
use crate::series::MatchScore;
use crate::text::{self, SEPARATOR};
use crate::tui::live_card::{LiveCard, SaveState};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Buttons, Celebration, Message, TakeStrips, Title};
use crate::wording::{match_score, points};

const LONGEST_NAME: usize = 10;

pub struct View<'a> {
    pub card: &'a LiveCard,
    pub panel: Panel<'a>,
    pub cheer: Option<Celebration>,
    pub theme: Theme,
}

impl Widget for View<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { card, panel, cheer, theme } = self;
        let mut areas = Areas::of(area, card, &panel);
        areas.scorecard.render(areas.card, buffer, theme);
        areas.scorecard.render_leaves(areas.leaves, buffer, theme);
        for sentence in &panel.sentences {
            let rows =
                areas.sentences.take_top(layout::sentence_height(sentence, areas.card.width));
            Message::new(sentence, theme).naming(card.round().entries()).render(rows, buffer);
        }
        panel.body.render(cheer, areas.body, buffer, theme);
        Buttons(&panel.buttons).render(areas.buttons, buffer, theme);
        if let Some(warning) = layout::warning(card) {
            Message::new(&warning, theme).render(areas.warning, buffer);
        }
    }
}

/// The title bar. A `question` comes first, and replaces the game's name if the series has only one
/// game.
pub fn title(card: &LiveCard, question: Option<&str>) -> Title {
    let (state, role) = match card.save_state {
        SaveState::NothingYet => ("", Role::Muted),
        SaveState::Saved => ("saved", Role::Muted),
        SaveState::Failed(_) => ("NOT SAVED", Role::Error),
    };
    let mut parts = Vec::from_iter(question.map(str::to_owned));
    if question.is_none() || card.series().last_index() > 0 {
        parts.push(game_name(card));
    }
    let match_score = MatchScore::of(card.series());
    // The points matter more than the league's name, and there is seldom room for both.
    let points = card.league().and_then(|night| points::so_far(night, card.series()));
    parts.extend(points.or_else(|| card.series().title.as_ref().map(ToString::to_string)));
    if let Some(bowler) = card.lone_bowler()
        && card.series().last_index() > 0
    {
        parts.push(format!("tonight {}", card.series().tally().bowler(bowler.id()).scratch));
    }
    if let Some(bowler) = card.lone_bowler()
        && !bowler.tags().is_empty()
    {
        parts.push(bowler.tags().to_string());
    }
    let mut heading = card::heading(None, &parts.join(SEPARATOR), Some(card.round()));
    heading.extend(match_score.as_ref().map(|score| format!("{SEPARATOR}{}", score.contest)));
    let score = match_score.as_ref().map(score_in_title).unwrap_or_default();
    let mode = card.keypad.is_pin_entry().then_some("pin entry");
    Title { badge: card.badge(), mode, score, ..Title::new(heading, state, role) }
}

/// A match's score, such as "Owls ●●●○   ●○○○ Foxes".
fn score_in_title(score: &MatchScore) -> Vec<(String, Role)> {
    let [(left, left_marks), (right, right_marks)] = score
        .sides
        .each_ref()
        .map(|side| (text::clip(&side.name, LONGEST_NAME), match_score::progress(score, side)));
    let roles = score.sides.each_ref().map(|side| Role::Bowler(side.captain));
    [format!(" {left} {left_marks}   "), format!("{right_marks} {right}  ")]
        .into_iter()
        .zip(roles)
        .collect()
}

pub fn in_brief(card: &LiveCard, panel: &Panel<'_>) -> String {
    let mut parts = Vec::from_iter(card.save_failure().map(|_| "NOT SAVED.".to_owned()));
    parts.extend(panel.sentences.iter().map(ToString::to_string));
    if let Some((entry, _)) = card.round().last_ball() {
        parts.push(format!("{}'s total: {}.", entry.label(), entry.score()));
    }
    parts.join(" ")
}

fn game_name(card: &LiveCard) -> String {
    let usual = card.league().and_then(|night| night.games_in(card.series()));
    if usual.is_some_and(|games| card.series().game_number(card.game()) > games) {
        "An extra game, for no points".to_owned()
    } else if card.shows_earlier_game() {
        card.series().game_name_of_all(card.game())
    } else {
        card.series().game_name(card.game())
    }
}
