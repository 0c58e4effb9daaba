//! The lines of the grid, with the cells set between them.

use super::cells::Cells;
use super::layout::{Column, Density};
use super::{Card, Layout, Role, Segment, summary, text};
use crate::series::Entry;

/// A card laid out.
#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Vec<Segment>>,
    /// Text to draw in large characters over the rows, each at its column and row.
    pub large: Vec<(usize, usize, Segment)>,
}

struct Builder<'a> {
    card: &'a Card<'a>,
    layout: &'a Layout,
    columns: Vec<(Column, usize)>,
    grid: Grid,
}

impl Grid {
    pub fn new(card: &Card<'_>, layout: &Layout) -> Self {
        let columns =
            layout.columns(card).map(|column| (column, layout.column_width(column))).collect();
        let mut builder = Builder { card, layout, columns, grid: Self::default() };
        let lead = card.round.lead().filter(|lead| lead.is_of_teams);
        builder.heading();
        for (place, (entry, opens_team)) in (layout.bowlers.start..).zip(layout.bowlers(card)) {
            if layout.has_rule(opens_team) {
                let parts = match &entry.team {
                    _ if !opens_team => Vec::new(),
                    Some(team) => summary::team(card, lead.as_ref(), team),
                    // Without a label, the bowler would seem to be on the team above.
                    None => vec!["on no team".to_owned()],
                };
                builder.rule(['├', '┼', '┤'], &parts, Role::Accent);
            }
            builder.bowler(place, entry);
        }
        builder.rule(['╰', '┴', '╯'], &footnotes(card, layout), Role::Muted);
        builder.grid
    }
}

impl Builder<'_> {
    fn heading(&mut self) {
        let tight = self.layout.density == Density::Tight;
        let [left, fill, between, right] =
            if tight { ["╭", "─", "┬", "╮"] } else { ["│", " ", "│", "│"] };
        if !tight {
            self.rule(['╭', '┬', '╮'], &[], Role::Border);
        }
        let current = self.card.frame().map(Column::Frame);
        let mut row = Vec::new();
        for (index, &(column, width)) in self.columns.iter().enumerate() {
            let label = match column {
                Column::Name => String::new(),
                Column::Frame(number) => number.to_string(),
                Column::Total => "Total".to_owned(),
                Column::Earlier(game) => format!("G{}", game + 1),
                Column::Series => "Series".to_owned(),
            };
            let label = text::clip(&label, width);
            let spare = width - text::width(&label);
            let edge = if index == 0 { left } else { between };
            row.push(Segment::new(edge.to_owned() + &fill.repeat(spare / 2), Role::Border));
            row.push(Segment::new(
                label,
                if current == Some(column) { Role::Accent } else { Role::Muted },
            ));
            row.push(Segment::new(fill.repeat(spare - spare / 2), Role::Border));
        }
        row.push(Segment::new(right, Role::Border));
        self.grid.rows.push(row);
    }

    /// A line across the card, with as many of `parts` as fit written over it.
    fn rule(&mut self, [left, cross, right]: [char; 3], parts: &[String], role: Role) {
        let segments: Vec<String> =
            self.columns.iter().map(|&(_, width)| "─".repeat(width)).collect();
        let line = format!("{left}{}{right}", segments.join(&cross.to_string()));
        if parts.is_empty() {
            return self.grid.rows.push(vec![Segment::new(line, Role::Border)]);
        }
        let room = self.layout.width(self.card) - "├─  ┤".chars().count();
        let label = format!(" {} ", summary::as_many_as_fit(parts, room));
        let rest: String = line.chars().skip(2 + text::width(&label)).collect();
        let start = Segment::new(format!("{left}─"), Role::Border);
        self.grid.rows.push(vec![
            start,
            Segment::new(label, role),
            Segment::new(rest, Role::Border),
        ]);
    }

    fn bowler(&mut self, place: usize, entry: &Entry) {
        let cells = Cells::new(self.card, self.layout, place, entry);
        let mut rows = vec![Vec::new(); self.layout.rows_per_bowler()];
        let (mut x, y) = (1, self.grid.rows.len());
        let mut after_selected = false;
        for &(column, width) in &self.columns {
            let cell = cells.cell(column, width);
            // A heavy edge shows the selection where reverse video does not.
            let edge = if cell.selected || after_selected {
                ("┃", Role::Accent)
            } else {
                ("│", Role::Border)
            };
            for (row, segments) in rows.iter_mut().zip(cell.rows) {
                row.push(Segment::new(edge.0, edge.1));
                row.extend(segments);
            }
            self.grid
                .large
                .extend(cell.large.into_iter().map(|(offset, segment)| (x + offset, y, segment)));
            (x, after_selected) = (x + width + 1, cell.selected);
        }
        rows.iter_mut().for_each(|row| row.push(Segment::new("│", Role::Border)));
        self.grid.rows.extend(rows);
    }
}

fn footnotes(card: &Card<'_>, layout: &Layout) -> Vec<String> {
    let (above, below) = (layout.bowlers.start, card.round.entries().len() - layout.bowlers.end);
    let notes = [
        (above > 0).then(|| format!("▲ {above} more")),
        (below > 0).then(|| format!("▼ {below} more")),
        card.has_handicaps.then(|| "lower totals include handicap".to_owned()),
    ];
    notes.into_iter().flatten().collect()
}
