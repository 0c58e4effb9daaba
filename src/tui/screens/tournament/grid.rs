//! Lays out one stage of a tournament as a grid for typing scores.

use crate::card::Role;
use crate::series::{BowlerId, Name};
use crate::tournament::{Bout, EntrantGame, Progress, Slot, Standing, State};
use crate::tui::score_grid::{Block, Cell, Cursor, Panel, Row};
use crate::wording::tournament as wording;

/// The grid's blocks of rows. `slots` says where the first score of each row belongs in the
/// tournament.
#[derive(Default)]
pub struct StageGrid {
    pub blocks: Vec<Block>,
    slots: Vec<Vec<Slot>>,
}

impl StageGrid {
    /// A stage that counts pins has a block for each squad. Its rows are in the order of the
    /// entries, so that no row moves as scores come in. A stage of matches has a block for each
    /// match whose two sides are known.
    pub fn of(progress: &Progress, stage: usize) -> Self {
        let mut grid = Self::default();
        let results = progress.divisions.iter().map(|division| &division.stages[stage]);
        let results = results.filter(|result| result.state != State::Waiting);
        let squad_of = |standing: &Standing| {
            progress.tournament.entrants[standing.entrant].squad.as_ref().filter(|_| stage == 0)
        };
        let mut standings: Vec<&Standing> =
            results.clone().flat_map(|result| &result.standings).collect();
        standings.retain(|standing| !standing.games.is_empty());
        standings.sort_by_key(|standing| (squad_of(standing).map(Name::as_str), standing.entrant));
        for squad in standings.chunk_by(|one, other| squad_of(one) == squad_of(other)) {
            let title = progress.tournament.stages[stage].title();
            grid.add_block(
                squad_of(squad[0]).map_or(title, |name| format!("Squad {name}")),
                progress,
            );
            for standing in squad {
                let slot = Slot { stage, bout: None, entrant: standing.entrant, row: 0, game: 0 };
                let games: Vec<_> = standing.games.iter().map(Option::as_ref).collect();
                grid.add_rows(progress, slot, &games, !standing.has_withdrawn);
            }
        }
        let mut bouts: Vec<(&Bout, &[Bout])> = results
            .flat_map(|result| result.bouts.iter().map(|bout| (bout, &result.bouts[..])))
            .collect();
        bouts.sort_by_key(|(bout, _)| bout.number);
        for (bout, all) in bouts {
            let Some(entrants) = bout.entrants() else { continue };
            grid.add_block(
                format!("{}, {}", wording::match_name(bout, all), bout.contest),
                progress,
            );
            for (seat, entrant) in bout.seats.iter().zip(entrants) {
                let slot = Slot { stage, bout: Some(bout.number - 1), entrant, row: 0, game: 0 };
                grid.add_rows(
                    progress,
                    slot,
                    &seat.games.iter().map(Some).collect::<Vec<_>>(),
                    bout.is_open(),
                );
            }
        }
        grid
    }

    pub fn slot_at(&self, cursor: Cursor) -> Option<Slot> {
        Some(Slot { game: cursor.game, ..*self.slots.get(cursor.block)?.get(cursor.row)? })
    }

    /// Finds the first empty cell in the rows that `is_wanted` accepts. If those rows are full, it
    /// returns their first cell.
    pub fn cursor_among(&self, is_wanted: impl Fn(&Slot) -> bool) -> Option<Cursor> {
        let rows = self.slots.iter().enumerate().flat_map(|(block, slots)| {
            slots
                .iter()
                .enumerate()
                .filter(|(_, slot)| is_wanted(slot))
                .map(move |(row, _)| (block, row))
        });
        let cells = rows.flat_map(|(block, row)| {
            let cells = self.blocks[block].panels[0].rows[row].cells.iter().enumerate();
            cells.map(move |(game, cell)| {
                (!cell.is_open, game, Cursor { block, panel: 0, row, game })
            })
        });
        cells.min().map(|(.., cursor)| cursor)
    }

    fn add_block(&mut self, heading: String, progress: &Progress) {
        let panel = Panel {
            name: wording::entrants_heading(&progress.tournament).to_owned(),
            remark: String::new(),
            colour: BowlerId(1),
            headings: if progress.tournament.has_handicaps() { vec!["Hcp"] } else { Vec::new() },
            total_heading: "Pins",
            rows: Vec::new(),
        };
        self.blocks.push(Block { heading, note: None, panels: vec![panel] });
        self.slots.push(Vec::new());
    }

    /// Adds a row for each of an entrant's bowlers to the last block. A missing entrant is a bye.
    fn add_rows(
        &mut self,
        progress: &Progress,
        slot: Slot,
        games: &[Option<&EntrantGame>],
        is_open: bool,
    ) {
        let (Some(block), Some(slots), Some(first)) =
            (self.blocks.last_mut(), self.slots.last_mut(), games.iter().flatten().next())
        else {
            return;
        };
        for (row, entry) in first.rows.iter().enumerate() {
            let entries = games.iter().map(|game| game.and_then(|game| game.rows.get(row)));
            let cell = |entry: Option<&crate::series::Entry>| match entry {
                Some(entry) if is_open || entry.has_score() => Cell::of(entry),
                _ => Cell::showing("·", Role::Border),
            };
            let pins: u16 = entries.clone().flatten().map(|entry| entry.score()).sum();
            let team = entry
                .team()
                .filter(|_| !entry.is_shared())
                .map(|team| format!("{team}: "))
                .unwrap_or_default();
            let handicap = progress
                .tournament
                .has_handicaps()
                .then(|| entry.handicap_pins(first.rules).to_string());
            block.panels[0].rows.push(Row {
                label: format!("{team}{}", entry.name().map_or("", Name::as_str)),
                figures: handicap.into_iter().collect(),
                cells: entries.map(cell).collect(),
                total: Cell::showing(
                    if pins == 0 { String::new() } else { pins.to_string() },
                    Role::Strong,
                ),
                is_sum: false,
            });
            slots.push(Slot { row, ..slot });
        }
    }
}
