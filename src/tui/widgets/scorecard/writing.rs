//! What is written in one bowler's row: their name, marks and totals.

use ratatui::layout::Rect;

use super::columns::{Column, Extent};
use super::pen::Pen;
use super::rows::{Density, Row};
use super::{Focus, Scorecard};
use crate::card::Role;
use crate::card::frame_cell::{FrameCell, Sign, SignKind};
use crate::odds::Odds;
use crate::series::{Entry, FrameRef, Play, Round};
use crate::text;
use crate::tui::widgets::{cells, digits, field};
use crate::wording::{chance, summary};

pub const CHANCE_WIDTH: usize = " >99%".len();

/// How a split is marked without colour. The choice depends on the width of a ball's box.
#[derive(Clone, Copy)]
pub enum SplitSign {
    Brackets,
    Letter,
    Underline,
}

impl SplitSign {
    pub fn name(self) -> &'static str {
        match self {
            Self::Brackets => "( )",
            Self::Letter => "S",
            Self::Underline => "an underlined count",
        }
    }
}

pub struct Writing<'a> {
    pub scorecard: &'a Scorecard<'a>,
    pub row: Row<'a>,
}

impl Writing<'_> {
    pub fn draw(&self, pen: &mut Pen<'_>) {
        let entry = self.row.entry;
        let totals = self.scorecard.card.game_totals.bowler(entry.id());
        for (column, extent) in self.scorecard.columns.all() {
            match column {
                Column::Name => self.name(extent, pen),
                Column::Frame(number) => self.frame(number, extent, pen),
                // A bowler who has not bowled gets a blank total, not 0.
                Column::Total | Column::WithHandicap if !entry.has_score() => {}
                Column::Total => self.total(totals.scratch, extent, pen),
                Column::WithHandicap => self.total(totals.with_handicap, extent, pen),
            }
        }
    }

    fn density(&self) -> Density {
        self.scorecard.rows.density
    }

    fn name(&self, extent: Extent, pen: &mut Pen<'_>) {
        let Self { scorecard, row } = *self;
        let (entry, margin) = (row.entry, scorecard.columns.gauge.name_margin());
        let (x, room) = (extent.x + margin, extent.width - margin);
        if let Focus::Name(bowler, typed) = scorecard.focus
            && bowler == entry.id()
        {
            let typed =
                field("", typed, room, pen.theme).style(pen.theme.style(Role::Bowler(bowler)));
            return pen.render(typed, Rect::new(x, row.y, room, 1));
        }
        let has_won = scorecard.winner.as_ref().is_some_and(|lead| lead.includes(entry));
        let (pointer, role) = if has_won {
            ('★', Role::Filled(entry.id()))
        } else if scorecard.pointed_at == Some(entry.id()) {
            ('▶', Role::Filled(entry.id()))
        } else if scorecard.next_for_teams.contains(&entry.id()) {
            ('▷', Role::Bowler(entry.id()))
        } else {
            (' ', Role::Bowler(entry.id()))
        };
        let status = match chance_of(scorecard.card.round, entry, scorecard.chances) {
            _ if row.height > 1 => String::new(),
            Some(chance) => format!("{chance:>CHANCE_WIDTH$}"),
            None => status_beside_name(entry),
        };
        let name = numbered_name(scorecard.focus, row.position, entry);
        let name = text::clip(&name, usize::from(room).saturating_sub(status.len()));
        let is_in_column = !scorecard.chances.is_empty();
        let name = if is_in_column {
            text::fit(
                &name,
                usize::from(room).saturating_sub(status.len() + 1).max(text::width(&name)),
            )
        } else {
            name
        };
        let line = format!("{pointer:^0$}{name}{status}", usize::from(margin));
        pen.write(extent.x, row.y, &text::fit(&line, extent.width.into()), role);
        if row.height > 1 {
            pen.write(
                x,
                row.under_totals() - 1,
                &text::clip(&self.notes(room.into()), room.into()),
                Role::Muted,
            );
        }
    }

    /// The notes under a bowler's name. A crowded card leaves out the best score still possible.
    fn notes(&self, width: usize) -> String {
        let (round, entry) = (self.scorecard.card.round, self.row.entry);
        let is_calm = self.scorecard.columns.gauge.is_roomy() || round.entries().len() == 1;
        if let Some(chance) = chance_of(round, entry, self.scorecard.chances) {
            let parts = [chance, "win".to_owned()].into_iter().chain(summary::notes(round, entry));
            parts
                .reduce(|line, part| {
                    if line.len() + part.len() < width { format!("{line} {part}") } else { line }
                })
                .unwrap_or_default()
        } else if matches!(entry.play(), Play::ScoreOnly(_))
            && self.scorecard.frames().next().is_none()
        {
            summary::handicap(round, entry).unwrap_or_default()
        } else if is_calm && entry.has_bowled() {
            summary::notes_with_max(round, entry, width)
        } else {
            summary::notes(round, entry).join(" ")
        }
    }

    fn frame(&self, number: usize, extent: Extent, pen: &mut Pen<'_>) {
        let Self { scorecard, row } = *self;
        let here = FrameRef { bowler: row.entry.id(), frame: number };
        let FrameCell { signs, total, bowler } = match scorecard.focus {
            Focus::Frame(at, typed) if at == here && !typed.is_empty() => {
                FrameCell::of_balls(typed)
            }
            _ => FrameCell::of(row.entry, number),
        };
        for sign in &signs {
            self.mark(sign, self.mark_x(number, extent, sign.slot), pen);
        }
        // A card with no lines has no frame to outline, so a block shows where the next ball will
        // go.
        let awaits_ball =
            matches!(scorecard.focus, Focus::NextBall) && scorecard.outlined == Some(here);
        if awaits_ball && !self.density().has_rules() {
            pen.write(
                self.mark_x(number, extent, signs.len()),
                row.y,
                " ",
                Role::Filled(here.bowler),
            );
        }
        if let Some(total) = total {
            self.running_total(total.into(), extent, pen);
        }
        if let Some(name) = bowler.filter(|_| row.names_bowlers) {
            let name = text::clip(name.as_str(), extent.width.into());
            let x = extent.x + (extent.width - cells(text::width(&name))).div_ceil(2);
            let is_up = scorecard.outlined == Some(here);
            pen.write(
                x,
                row.under_totals(),
                &name,
                if is_up { Role::Bowler(here.bowler) } else { Role::Muted },
            );
        }
    }

    /// The column of a ball's mark. Marks are centred in their boxes, or evenly spaced if the card
    /// has no boxes.
    fn mark_x(&self, frame: usize, extent: Extent, slot: usize) -> u16 {
        let boxes = self.scorecard.columns.gauge.boxes(frame, extent.x).enumerate();
        let mut middles = boxes.map(|(slot, small)| {
            if slot == 0 { small.x + small.width / 2 } else { small.x + (small.width - 1) / 2 }
        });
        if self.density().has_boxes() {
            return middles.nth(slot).unwrap_or(extent.x);
        }
        let [first, second] = [(); 2].map(|()| middles.next().unwrap_or(extent.x));
        first + (second - first) * slot as u16
    }

    fn mark(&self, sign: &Sign, x: u16, pen: &mut Pen<'_>) {
        let (gauge, y, bowler) = (self.scorecard.columns.gauge, self.row.y, self.row.entry.id());
        let mark = &sign.text;
        match sign.kind {
            SignKind::Split => match self.scorecard.split_sign() {
                SplitSign::Brackets => pen.write(x - 1, y, &format!("({mark})"), Role::Plain),
                SplitSign::Letter if sign.slot == 0 => {
                    pen.write(x - 1, y, &format!("S{mark}"), Role::Plain);
                }
                SplitSign::Letter => pen.write(x, y, &format!("{mark}S"), Role::Plain),
                SplitSign::Underline => pen.write(x, y, mark, Role::Underlined),
            },
            SignKind::Strike if gauge.is_roomy() && self.density().has_boxes() => {
                let width = gauge.frame_width(1) / 2;
                let filled = format!("{mark:^0$}", usize::from(width));
                pen.write(x - width / 2, y, &filled, Role::Filled(bowler));
            }
            SignKind::Strike | SignKind::Spare => pen.write(x, y, mark, Role::Bowler(bowler)),
            SignKind::Foul => pen.write(x, y, mark, Role::Error),
            SignKind::Unbowled(_) => pen.write(x, y, mark, Role::Muted),
            SignKind::Count => pen.write(x, y, mark, Role::Plain),
        }
    }

    fn running_total(&self, total: u32, extent: Extent, pen: &mut Pen<'_>) {
        let has_margin = usize::from(extent.width) >= " 300 ".len();
        let end = extent.right() - u16::from(has_margin);
        if self.density() == Density::Tall {
            pen.write_large_up_to(
                end,
                self.row.under_totals() - digits::HEIGHT,
                total,
                Role::Plain,
            );
        } else if self.row.height > 1 {
            pen.write_up_to(end, self.row.under_totals() - 1, &total.to_string(), Role::Strong);
        }
    }

    fn total(&self, total: u32, extent: Extent, pen: &mut Pen<'_>) {
        let (row, end) = (self.row, extent.right() - 1);
        let role = Role::Bowler(row.entry.id());
        if row.height >= digits::HEIGHT && extent.width > digits::width(300) {
            return pen.write_large_up_to(
                end,
                row.y + (row.height - digits::HEIGHT) / 2,
                total,
                role,
            );
        }
        let y = if self.density().has_rules() { row.y + row.height / 2 } else { row.y };
        pen.write_up_to(end, y, &total.to_string(), role);
    }
}

/// The chance of winning to show by this bowler's name. When teams play each other, a team's chance
/// is on the rule above it instead, unless the team shares one game.
pub fn chance_of(round: &Round, entry: &Entry, chances: &[Odds]) -> Option<String> {
    let odds = chances.iter().find(|odds| odds.captain == entry.id())?;
    (round.teams().len() < 2 || entry.is_shared()).then(|| chance::percent(odds))
}

pub fn numbered_name(focus: Focus<'_>, position: usize, entry: &Entry) -> String {
    if focus.numbers_bowlers() {
        format!("{} {}", position + 1, entry.label())
    } else {
        entry.label().to_owned()
    }
}

/// The status to put after the name, on a row with no line under the name. A game entered as a
/// score alone needs none, because its empty frames show that.
pub fn status_beside_name(entry: &Entry) -> String {
    match (entry.play(), summary::status(entry)) {
        (Play::ScoreOnly(_), _) | (_, None) => String::new(),
        (_, Some(status)) => format!(" ({status})"),
    }
}
