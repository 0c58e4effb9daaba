//! Every lane at a glance, as the desk and the board both show it.
//!
//! Read this file first. `grid` decides where each lane goes, and `tile` draws one lane.

mod grid;
mod tile;

use ratatui::prelude::*;

use crate::card::Role;
use crate::text;
use crate::tui::model::{CardId, Model};
use crate::tui::theme::Theme;
pub use grid::Grid;
use tile::Tile;

const MOST_SHOWN_AT_DESK: usize = 6;
const FUNCTION_KEYS: usize = 12;

pub struct Overview<'a> {
    model: &'a Model,
    lanes: Vec<CardId>,
    /// The index in `lanes` of the selected lane. A board has no selected lane.
    selected: Option<usize>,
}

impl<'a> Overview<'a> {
    pub fn new(model: &'a Model, selected: Option<CardId>) -> Self {
        let lanes: Vec<CardId> = model.desk_lanes().into_iter().map(|(_, lane)| lane).collect();
        Self { model, selected: lanes.iter().position(|&lane| Some(lane) == selected), lanes }
    }

    pub fn grid(&self, area: Rect) -> Grid {
        let parties =
            self.lanes.iter().map(|&lane| self.model[lane].series().current().entries().len());
        let (count, largest_party) = (self.lanes.len(), parties.max().unwrap_or(0));
        // At a desk, a large party scrolls within its tile, to leave room for the card below.
        match self.selected {
            Some(selected) => Grid::new(
                area,
                grid::DESK_TILES,
                count,
                largest_party.min(MOST_SHOWN_AT_DESK),
                selected,
            ),
            None => Grid::new(area, grid::BOARD_TILES, count, largest_party, 0),
        }
    }

    /// A summary such as "5 of 8 lanes in use".
    pub fn summary(&self) -> String {
        let in_use = self.lanes.iter().filter(|&&lane| self.model.is_in_use(lane)).count();
        format!("{in_use} of {} in use", text::count(self.lanes.len(), "lane"))
    }

    pub fn render(&self, grid: &Grid, buffer: &mut Buffer, theme: Theme) {
        for (index, area) in grid.lane_areas() {
            let tile = Tile {
                model: self.model,
                id: self.lanes[index],
                key: (self.selected.is_some() && index < FUNCTION_KEYS).then_some(index + 1),
                is_selected: self.selected == Some(index),
                is_on_board: self.selected.is_none(),
                theme,
            };
            tile.render(area, buffer);
        }
        if let Some((more, area)) = grid.more() {
            theme.span(more, Role::Muted).render(area, buffer);
        }
    }
}
