//! Painting the live card.

use std::time::Duration;

use bowling::Rack;
use ratatui::prelude::*;

use super::layout::{self, Areas};
use super::panel::{Body, Panel, Prompt};
use crate::card::{BIG_GLYPH, Role, summary, text};
use crate::tui::lane::{Lane, SaveState};
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Big, Carve, Celebration, Cheer, Deck, Message, TitleBar, cells, field, form_lines,
};

const TALLEST_STAGE: u16 = 22;

pub struct View<'a> {
    pub lane: &'a Lane,
    pub panel: Panel<'a>,
    /// With how long it has run.
    pub cheer: Option<(Cheer, Duration)>,
    pub theme: Theme,
}

impl View<'_> {
    pub fn render(&self, area: Rect, buffer: &mut Buffer) {
        let Self { lane, ref panel, theme, .. } = *self;
        let areas = Areas::of(area, lane, panel);
        let heading =
            summary::heading(lane.series().title.as_ref(), &game_name(lane), lane.round().rules());
        TitleBar { title: &heading, state: state(lane), theme }.render(areas.title, buffer);
        areas.scorecard.render(areas.card, buffer, theme);
        for (notice, area) in
            [(layout::notice(lane, panel), areas.notice), (layout::warning(lane), areas.warning)]
        {
            if let Some(notice) = &notice {
                Message { notice, theme }.render(area, buffer);
            }
        }
        match &panel.prompt {
            Prompt::Field(label, input) => {
                field(label, input, areas.prompt.width, theme).render(areas.prompt, buffer)
            }
            prompt => {
                Message { notice: &prompt.text(area.width), theme }.render(areas.prompt, buffer)
            }
        }
        match panel.body {
            Body::Form { ref rows, cursor } => {
                Text::from(form_lines(rows, cursor, area.width, theme)).render(areas.body, buffer);
            }
            Body::Stage { rack, headline } if areas.body.height >= Deck::LEAST_HEIGHT => {
                self.render_stage(rack, headline, areas.body, buffer);
            }
            _ => {}
        }
    }

    /// The pin deck, beside a celebration or else the name and total that matter, written large.
    fn render_stage(
        &self,
        rack: Option<Rack>,
        headline: Option<(&str, u32)>,
        mut area: Rect,
        buffer: &mut Buffer,
    ) {
        let theme = self.theme;
        area.take_top(u16::from(area.height > 8));
        area.take_bottom(u16::from(area.height > 11));
        area = area.centered_vertically(Constraint::Max(TALLEST_STAGE));
        area.take_left(1);
        if let Some(rack) = rack {
            let deck = Deck { rack, picked: self.lane.keypad.picked(), theme };
            deck.render(area.take_left(deck.width(area.height)), buffer);
        }
        if let Some((cheer, age)) = self.cheer {
            return Celebration { cheer, age, theme }.render(area, buffer);
        }
        let Some((name, total)) = headline else { return };
        let total = total.to_string();
        let figure = theme.span(&total, Role::Accent);
        // A large name costs more to redraw than a short stage is worth.
        if area.height > 6 && Big::can_show(&format!("{name} {total}"), area) {
            return Big(Line::from(vec![format!("{name} ").into(), figure])).render(area, buffer);
        }
        let label = area.take_left(area.width / 2);
        if Big::can_show(&total, area) {
            let name = theme
                .span(text::clip(name, label.width.saturating_sub(2).into()) + "  ", Role::Strong);
            name.into_right_aligned_line()
                .render(label.centered_vertically(Constraint::Length(1)), buffer);
            Big(figure.into()).render(area.take_left(cells(total.len() * BIG_GLYPH)), buffer);
        }
    }
}

pub fn in_brief(lane: &Lane, panel: &Panel<'_>) -> String {
    let round = lane.round();
    let latest = round.describe_last_ball().zip(round.last_ball());
    let latest = latest.map(|(ball, (entry, _))| format!("{ball}, total {}. ", entry.play.score()));
    let unsaved = if lane.save_failure().is_some() { "NOT SAVED. " } else { "" };
    let notice = lane.notice.as_ref().map(|notice| format!("{notice} ")).unwrap_or_default();
    format!("{unsaved}{notice}{}{}", latest.unwrap_or_default(), panel.prompt.text(u16::MAX))
}

fn game_name(lane: &Lane) -> String {
    if lane.is_practice() {
        "Your practice card".to_owned()
    } else if lane.shows_earlier_game() {
        format!("Game {} of {}", lane.game() + 1, lane.series().rounds().len())
    } else {
        format!("Game {}", lane.game() + 1)
    }
}

fn state(lane: &Lane) -> (&'static str, Role) {
    match lane.save_state {
        SaveState::NothingYet => ("", Role::Muted),
        SaveState::Saved => ("saved", Role::Muted),
        SaveState::Failed(_) => ("NOT SAVED", Role::Error),
        SaveState::Practice => ("DEMO", Role::Pointer),
    }
}
