//! Painting the live card.

use std::time::Duration;

use ratatui::prelude::*;

use super::layout::{self, Areas};
use super::panel::{Body, Panel};
use crate::card::{Role, summary, weekly};
use crate::tui::lane::{Lane, SaveState};
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Buttons, Celebration, Chances, Cheer, Framed, Headline, Message, Title, form_lines,
};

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
        areas.scorecard.render(areas.card, buffer, theme);
        let messages = [
            (layout::notice(lane, panel), areas.notice),
            (Some(panel.prompt.text(area.width)), areas.prompt),
            (layout::warning(lane), areas.warning),
        ];
        for (notice, area) in messages {
            notice.inspect(|notice| Message { notice, theme }.render(area, buffer));
        }
        if let Some((notice, area)) = &areas.need {
            Message { notice, theme }.render(*area, buffer);
        }
        if !areas.chances.is_empty() {
            Chances::of(lane.odds()).render(areas.chances, buffer, theme);
        }
        self.render_body(&areas, buffer);
        Buttons(&panel.buttons).render(areas.buttons, buffer, theme);
        if let Some(names) = &panel.names {
            names.render(areas.whole, buffer, theme);
        }
    }

    fn render_body(&self, areas: &Areas<'_>, buffer: &mut Buffer) {
        let theme = self.theme;
        if let Some((deck, area)) = &areas.deck {
            deck.render(*area, buffer, theme);
        }
        match &self.panel.body {
            Body::Nothing => {}
            Body::Stage { headline, .. } => {
                self.render_headline(headline.as_ref(), areas.headline, buffer)
            }
            &Body::Menu(context) => {
                let inside = Framed::named("Keys").render(areas.list, buffer, theme);
                Text::from(layout::menu(context, areas.list).lines(theme)).render(inside, buffer);
            }
            Body::Form { name, rows, cursor } => {
                let inside = layout::form_inside(areas.list, rows.len());
                if inside != areas.list {
                    Framed::named(name).render(areas.list, buffer, theme);
                }
                Text::from(form_lines(rows, *cursor, inside.width, theme)).render(inside, buffer);
            }
            Body::Ending { headline, standings } => {
                standings.render(areas.list, buffer, theme);
                self.render_headline(headline.as_ref(), areas.headline, buffer);
            }
        }
    }

    /// A cheer takes its place for a moment.
    fn render_headline(&self, headline: Option<&Headline>, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        if area.is_empty() {
            return;
        }
        if let (Some((cheer, age)), Some((bowler, _))) = (self.cheer, self.lane.round().last_ball())
        {
            let name = bowler.label();
            let inside = Headline::frame(&format!("Well bowled, {name}"), area, buffer, theme);
            Celebration { name, cheer, age, theme }.render(inside, buffer);
        } else if let Some(headline) = headline {
            headline.render(area, buffer, theme);
        }
    }
}

pub fn title(lane: &Lane) -> Title {
    let (state, role) = match lane.save_state {
        SaveState::NothingYet | SaveState::Watched => ("", Role::Muted),
        SaveState::Saved => ("saved", Role::Muted),
        SaveState::Failed(_) => ("NOT SAVED", Role::Error),
        SaveState::Practice => (" DEMO ", Role::Pointer),
    };
    // The points matter more than the league's name, and there is seldom room for both.
    let heading = match lane.league().and_then(|night| weekly::points(night, lane.series())) {
        Some(points) => {
            summary::heading(None, &format!("{} · {points}", game_name(lane)), lane.round().rules())
        }
        None => {
            summary::heading(lane.series().title.as_ref(), &game_name(lane), lane.round().rules())
        }
    };
    Title { badge: lane.badge(), ..Title::new(heading, state, role) }
}

pub fn in_brief(lane: &Lane, panel: &Panel<'_>) -> String {
    let round = lane.round();
    let latest = round.describe_last_ball().zip(round.last_ball());
    let latest = latest.map(|(ball, (entry, _))| format!("{ball}, total {}. ", entry.score()));
    let unsaved = if lane.save_failure().is_some() { "NOT SAVED. " } else { "" };
    let notice = lane.notice.as_ref().map(|notice| format!("{notice} ")).unwrap_or_default();
    format!("{unsaved}{notice}{}{}", latest.unwrap_or_default(), panel.prompt.text(u16::MAX))
}

fn game_name(lane: &Lane) -> String {
    if lane.is_practice() {
        "Your practice card".to_owned()
    } else if lane
        .league()
        .and_then(|night| night.season.league.rules.games)
        .is_some_and(|games| lane.game() >= games.get())
    {
        "An extra game, for no points".to_owned()
    } else if lane.shows_earlier_game() {
        format!("Game {} of {}", lane.game() + 1, lane.series().rounds().len())
    } else {
        format!("Game {}", lane.series().game_number(lane.game()))
    }
}
