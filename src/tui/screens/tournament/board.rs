//! Shows a tournament on a public screen, and turns the pages without anyone at the keyboard.

use std::time::Duration;

use ratatui::prelude::*;

use super::feed::Feed;
use super::view::{MESSAGE_ROWS, StageView};
use crate::card::Role;
use crate::store::SavedTournament;
use crate::text::SEPARATOR;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::screens::kiosk::StaffExit;
use crate::tui::screens::{Effect, Event, PAGE, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Message, Section, TakeStrips, Title, within_margins};
use crate::wording::tournament as wording;

const PAGE_TIME: Duration = Duration::from_secs(8);

pub struct TournamentBoard {
    /// The tournament as it was first read. `feed` takes it over when the board opens.
    saved: Option<SavedTournament>,
    feed: Option<Feed>,
    kiosk: bool,
    staff_exit: StaffExit,
    opened_at: Duration,
}

/// One screenful of a division's stage. `part` is a page of a table, or the index of the bracket's
/// match to keep in view.
struct Page {
    division: usize,
    stage: usize,
    part: usize,
}

impl TournamentBoard {
    pub fn new(saved: SavedTournament, kiosk: bool) -> Self {
        Self {
            saved: Some(saved),
            feed: None,
            kiosk,
            staff_exit: StaffExit::default(),
            opened_at: Duration::ZERO,
        }
    }
}

/// Lists the pages for every division: first the stage in play, and then the next stage if that is
/// a stepladder or a knockout.
fn pages(feed: &Feed, area: Rect, theme: Theme) -> Vec<Page> {
    let mut pages = Vec::new();
    for (index, division) in feed.progress.divisions.iter().enumerate() {
        let open = division.open_stage();
        for stage in open..division.stages.len().min(open + 2) {
            let view = StageView { feed, division, stage, selected: None, theme };
            let page = |part| Page { division: index, stage, part };
            if view.is_bracket() {
                let bouts = &view.result().bouts;
                let current =
                    bouts.iter().position(|bout| bout.winner.is_none()).unwrap_or(bouts.len());
                let in_round = bouts
                    .iter()
                    .filter(|bout| Some(bout.round) == bouts.get(current).map(|one| one.round));
                let fits = view.bracket(stage).height(area.as_size()) <= area.height;
                let step = if fits { usize::MAX } else { usize::from(area.height / 8).max(1) };
                let parts = in_round.map(|bout| bout.number - 1).step_by(step);
                pages.extend(parts.chain((current == bouts.len()).then_some(current)).map(page));
            } else if stage == open {
                let rows = view.table_lines(area.width).len() - 1;
                pages.extend((0..rows.div_ceil(rows_on_a_page(area))).map(page));
            }
        }
    }
    pages
}

fn rows_on_a_page(area: Rect) -> usize {
    area.height.saturating_sub(1).max(1).into()
}

impl Screen for TournamentBoard {
    fn context(&self, _: &Model) -> Context {
        Context::Board
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        Vec::from_iter(self.staff_exit.press(action).then_some(Effect::Quit))
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        if let Some(saved) = self.saved.take() {
            let (feed, effects) = Feed::start(saved, model);
            (self.feed, self.opened_at) = (Some(feed), model.now);
            return effects;
        }
        self.feed.as_mut().map(|feed| feed.receive(event, model)).unwrap_or_default()
    }

    fn title(&self, model: &Model) -> Title {
        let Some(Feed { progress, trouble, .. }) = &self.feed else { return Title::default() };
        let heading = format!(
            "{}{SEPARATOR}{}",
            progress.tournament.name,
            wording::stage_heading(progress, progress.open_stage())
        );
        match trouble {
            Some(_) => Title::new(heading, "stale: its files cannot be read", Role::Error),
            None => Title::new(heading, model.clock.time_of_day(), Role::Muted),
        }
    }

    fn largest_size(&self, _: &Model) -> Size {
        Size { height: u16::MAX, ..PAGE }
    }

    fn draw(&mut self, model: &Model, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Some(feed) = &self.feed else { return };
        let ties =
            feed.progress.ties().map(|tie| wording::tie(&feed.progress.tournament, tie) + ".");
        let news: Vec<String> =
            wording::champions(&feed.progress).into_iter().chain(ties).collect();
        Message::new(&Notice::alert(news.join(" ")), theme)
            .render(area.take_bottom(MESSAGE_ROWS), buffer);
        area = within_margins(area);
        let (heading, all) = (area.take_top(Section::HEIGHT), pages(feed, area, theme));
        let turns = model.now.saturating_sub(self.opened_at).as_secs() / PAGE_TIME.as_secs();
        let Some(index) = (turns as usize).checked_rem(all.len()) else { return };
        let Page { division, stage, part } = all[index];
        let division = &feed.progress.divisions[division];
        let name = division.name.iter().map(ToString::to_string).chain([feed
            .progress
            .tournament
            .stages[stage]
            .title()]);
        let name = name.collect::<Vec<_>>().join(SEPARATOR);
        Section { name: &name, note: &format!("{} of {}", index + 1, all.len()) }
            .render(heading, buffer, theme);
        let view = StageView { feed, division, stage, selected: None, theme };
        if view.is_bracket() {
            return view.bracket(stage).render(part, area, buffer);
        }
        let mut lines = view.table_lines(area.width);
        lines.drain(1..=part * rows_on_a_page(area));
        for ((_, line), row) in lines.into_iter().zip(area.rows()) {
            line.render(row, buffer);
        }
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        (!self.kiosk).then_some(hint)
    }

    fn is_locked(&self) -> bool {
        self.kiosk
    }

    fn wake_at(&self, _: &Model) -> Option<Duration> {
        self.feed.as_ref().map(Feed::wake_at)
    }
}
