//! The lines of the grid, with the cells set between them.

use super::cells::Cells;
use super::layout::{Column, Row, USUAL_BOX};
use super::{Card, Focus, Layout, Role, Segment, summary, text};
use crate::series::BLIND_MARK;

struct Builder<'a> {
    card: &'a Card<'a>,
    layout: &'a Layout,
    columns: Vec<(Column, usize)>,
    rows: Vec<Vec<Segment>>,
}

/// The card's rows of text.
pub fn grid(card: &Card<'_>, layout: &Layout) -> Vec<Vec<Segment>> {
    let columns =
        layout.columns(card).map(|column| (column, layout.column_width(column))).collect();
    let mut builder = Builder { card, layout, columns, rows: Vec::new() };
    let lead = card.round.lead_so_far();
    builder.heading();
    for row in layout.rows(card) {
        if row.has_rule {
            let parts = match &row.entry.team {
                _ if !row.opens_team => Vec::new(),
                Some(team) => summary::team(card, lead.as_ref(), team),
                // Without a label, the bowler would seem to be on the team above.
                None => vec!["on no team".to_owned()],
            };
            builder.rule(['├', '┼', '┤'], &parts, Role::Accent);
        }
        builder.bowler(row);
    }
    builder.rule(['╰', '┴', '╯'], &footnotes(card, layout), Role::Muted);
    builder.rows
}

impl Builder<'_> {
    fn heading(&mut self) {
        let tight = !self.layout.is_ruled;
        let [left, fill, between, right] =
            if tight { ["╭", "─", "┬", "╮"] } else { ["│", " ", "│", "│"] };
        if !tight {
            self.rule(['╭', '┬', '╮'], &[], Role::Border);
        }
        let current = self.card.frame().map(Column::Frame);
        let mut row = Vec::with_capacity(3 * self.columns.len() + 1);
        for (index, &(column, width)) in self.columns.iter().enumerate() {
            let label = match column {
                Column::Name => String::new(),
                Column::Frame(number) => number.to_string(),
                Column::Total => "Total".to_owned(),
                Column::WithHandicap => "+hcp".to_owned(),
                Column::Earlier(game) => {
                    format!("G{}", self.card.earlier[game].number.unwrap_or(game + 1))
                }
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
        self.rows.push(row);
    }

    /// A line across the card, with as many of `parts` as fit written over it.
    fn rule(&mut self, [left, cross, right]: [char; 3], parts: &[String], role: Role) {
        let segments: Vec<String> =
            self.columns.iter().map(|&(_, width)| "─".repeat(width)).collect();
        let line = format!("{left}{}{right}", segments.join(&cross.to_string()));
        if parts.is_empty() {
            return self.rows.push(vec![Segment::new(line, Role::Border)]);
        }
        let room = self.layout.width(self.card) - "├─  ┤".chars().count();
        let label = format!(" {} ", summary::as_many_as_fit(parts, room));
        let rest: String = line.chars().skip(2 + text::width(&label)).collect();
        let start = Segment::new(format!("{left}─"), Role::Border);
        self.rows.push(vec![start, Segment::new(label, role), Segment::new(rest, Role::Border)]);
    }

    fn bowler(&mut self, row: Row<'_>) {
        let mut lines: Vec<_> =
            (0..row.height).map(|_| Vec::with_capacity(6 * self.columns.len())).collect();
        let cells = Cells::new(self.card, self.layout, row);
        let mut after_selected = false;
        for &(column, width) in &self.columns {
            let is_selected = cells.is_selected(column);
            // A heavy edge shows the selection where reverse video does not.
            let edge = match is_selected || after_selected {
                true => Segment::new("┃", Role::Accent),
                false => Segment::new("│", Role::Border),
            };
            for (line, segments) in lines.iter_mut().zip(cells.cell(column, width)) {
                line.push(edge.clone());
                line.extend(segments);
            }
            after_selected = is_selected;
        }
        lines.iter_mut().for_each(|line| line.push(Segment::new("│", Role::Border)));
        self.rows.extend(lines);
    }
}

/// What is out of view, and what the less familiar signs mean.
fn footnotes(card: &Card<'_>, layout: &Layout) -> Vec<String> {
    let (above, below) = (layout.bowlers.start, card.round.entries().len() - layout.bowlers.end);
    let mut notes = Vec::new();
    notes.extend((above > 0).then(|| format!("▲ {above} more")));
    notes.extend((below > 0).then(|| format!("▼ {below} more")));
    if layout.has_handicap_column(card) || (card.has_handicaps && layout.scale.large().is_some()) {
        notes.push("hcp is handicap".to_owned());
    } else if card.has_handicaps {
        notes.push("lower totals include handicap".to_owned());
    }
    if matches!(card.focus, Focus::NextBall) && card.round.up_for_each_team().count() > 1 {
        notes.push("▷ next for their team".to_owned());
    }
    if card.round.entries().any(|entry| entry.blind_frames.is_some()) {
        notes.push(format!("{BLIND_MARK} is a blind frame"));
    }
    let has_split = |row: Row<'_>| row.entry.balls().iter().any(|ball| ball.roll().is_split());
    if layout.rows(card).any(has_split) {
        let has_brackets = layout.scale.mark_size().is_none() && layout.box_width >= USUAL_BOX;
        notes.push(format!("{} is a split", if has_brackets { "( )" } else { "S" }));
    }
    if matches!(card.focus, Focus::NextBall) && card.earlier.is_empty() && card.frame() == Some(1) {
        notes.push("max is the best score still possible".to_owned());
    }
    notes
}
