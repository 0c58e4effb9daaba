//! A scene in the terminal: the lane from above and, where there is room, the pins from the front.

use std::time::Duration;

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::{Big, Celebration, TakeStrips, cells};
use crate::card::Role;
use crate::scene::{Scene, View};
use crate::series::BowlerId;
use crate::text;
use crate::tui::pixels;
use crate::tui::theme::Theme;

/// With fewer rows than this, a pin from the front is too few pixels to look like one.
const LEAST_FOR_FRONT: u16 = 12;
const LEAST_OVERHEAD: u16 = 48;
const GAP: u16 = 2;

pub struct LanePicture {
    pub scene: Scene,
    pub bowler: BowlerId,
    /// A celebration to draw over the lane's boards. It never covers the pins.
    pub cheer: Option<Celebration>,
    pub theme: Theme,
}

impl LanePicture {
    /// The heights at which pins fall on whole pixels, tallest first.
    pub const HEIGHTS: [u16; 4] = [20, 16, LEAST_FOR_FRONT, 9];
    pub const LEAST_WIDTH: u16 = LEAST_OVERHEAD;
    /// The time between frames while a ball rolls, for thirty in a second.
    pub const FRAME: Duration = Duration::from_millis(33);

    pub fn has_front(size: Size) -> bool {
        size.height >= LEAST_FOR_FRONT
            && size.width >= front_width(size.height) + GAP + LEAST_OVERHEAD.max(size.height * 4)
    }
}

fn front_width(height: u16) -> u16 {
    height * 4 - 1
}

impl Widget for LanePicture {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let Self { scene, bowler, cheer, theme } = self;
        let mut overhead = area;
        let mut paint = |view: View, area: Rect| {
            if let Some(picture) = view.paint(&scene, &theme.look(bowler), pixels::size(area)) {
                pixels::show(&picture, area, buffer, theme);
            }
        };
        if Self::has_front(area.as_size()) {
            overhead = area.take_left(area.width - front_width(area.height) - GAP);
            area.take_left(GAP);
            paint(View::Front, area);
        }
        paint(View::Overhead, overhead);

        let boards =
            Rect { width: overhead.width.saturating_sub(overhead.height * 2 + 2), ..overhead };
        if let Some(cheer) = cheer {
            let height = if boards.height >= Celebration::TALLEST + 4 {
                Celebration::TALLEST
            } else {
                Big::HEIGHT + 2
            };
            let sign = boards.centered(Constraint::Max(cheer.width() + 6), Constraint::Max(height));
            Clear.render(sign, buffer);
            cheer.render(sign, buffer);
        } else if let Some(words) = scene.words.map(|words| format!(" {words} ")) {
            let width = cells(text::width(&words)).min(boards.width);
            let row = Rect {
                x: boards.right() - width,
                y: boards.y + boards.height / 4,
                width,
                height: boards.height.min(1),
            };
            Clear.render(row, buffer);
            theme.span(words, Role::Strong).render(row, buffer);
        }
    }
}
