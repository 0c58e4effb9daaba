//! One lane of the overview: a framed tile, or a line.

use jiff::civil::DateTime;
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::card::{Role, summary, text};
use crate::series::{Entry, Round};
use crate::tui::lane::{Lane, minutes_between};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Big, Carve, cells};

/// "fr 10 300"
const FIGURES: usize = 9;
/// From here a line has the game's number and the time too.
const FULL_LINE: usize = 34;

pub struct Tile<'a> {
    pub lane: &'a Lane,
    /// Its function key.
    pub key: Option<usize>,
    pub is_selected: bool,
    pub now: DateTime,
    pub theme: Theme,
}

impl Widget for Tile<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height == 1 {
            self.render_line(area, buffer)
        } else {
            self.render_framed(area, buffer)
        }
    }
}

impl Tile<'_> {
    fn round(&self) -> &Round {
        self.lane.series().current()
    }

    fn render_framed(&self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let (edge, edge_role, name_role) = match self.is_selected {
            true => (BorderType::Thick, Role::Accent, Role::Pointer),
            false => (BorderType::Rounded, Role::Border, Role::Strong),
        };
        let block = Block::bordered().border_type(edge).border_style(theme.style(edge_role));
        let inside = block.inner(area);
        let room = usize::from(inside.width).saturating_sub(2);
        let label = |words: String, role| {
            Line::from(theme.span(format!(" {words} "), role)).style(Style::reset())
        };
        let hidden = self.round().entries().len().saturating_sub(inside.height.into());
        let block = block.title(label(self.heading(room), name_role));
        match self.trouble() {
            Some(trouble) => {
                block.title_bottom(label(trouble.to_owned(), Role::Error).right_aligned())
            }
            None if self.lane.is_free() => block,
            None => {
                block.title_bottom(label(self.footing(hidden, room), Role::Muted).right_aligned())
            }
        }
        .render(area, buffer);

        if self.lane.is_free() {
            let middle = inside.centered_vertically(Constraint::Length(1));
            return Line::from(theme.span("free", Role::Muted)).centered().render(middle, buffer);
        }
        let place =
            self.foremost().and_then(|entry| self.round().position(entry.id())).unwrap_or(0);
        let first = place.saturating_sub(usize::from(inside.height) / 2).min(hidden);
        for (entry, row) in self.round().entries().skip(first).zip(inside.rows()) {
            Line::from(self.bowler(entry, room + 1)).render(row, buffer);
        }
        let mut below = inside;
        below.take_top(cells(self.round().entries().len()));
        if let Some(entry) = self.foremost().filter(|_| below.height > Big::HEIGHT) {
            let words = format!(
                "{} {}",
                entry.label(),
                entry.totals(self.round().handicap_rules()).with_handicap
            );
            if Big::fits(&words, below) {
                Big(theme.span(words, Role::Bowler(entry.id()))).render(below, buffer);
            }
        }
    }

    /// The rule keeps one lane's total apart from the number of the lane beside it.
    fn render_line(&self, mut area: Rect, buffer: &mut Buffer) {
        let line = area.take_left(area.width.saturating_sub(1));
        self.line(line.width.into()).render(line, buffer);
        self.theme.span("│", Role::Border).render(area, buffer);
    }

    fn line(&self, width: usize) -> Line<'static> {
        let theme = self.theme;
        let (number, role) = match self.is_selected {
            true => (format!("[{:>2}]", self.number()), Role::Pointer),
            false => (format!(" {:>2} ", self.number()), Role::Strong),
        };
        let room = width.saturating_sub(number.len());
        let mut spans = vec![theme.span(number, role)];
        match (self.trouble(), self.foremost()) {
            (Some(trouble), _) => spans.push(theme.span(format!(" {trouble}"), Role::Error)),
            (None, Some(entry)) if !self.lane.is_free() => {
                let more = if width < FULL_LINE {
                    String::new()
                } else {
                    format!("  g{} {:>7}", self.game_number(), self.time())
                };
                spans.extend(self.bowler(entry, (room - more.len()).min(FULL_LINE)));
                spans.push(theme.span(more, Role::Muted));
            }
            (None, _) => spans.push(theme.span(" free", Role::Muted)),
        }
        Line::from(spans)
    }

    /// "▶Ana    fr 7 112". An ordinal would be taken for the bowler's place.
    fn bowler(&self, entry: &Entry, width: usize) -> Vec<Span<'static>> {
        let round = self.round();
        let is_up = round.up().is_some_and(|up| up.id() == entry.id());
        let (state, role) = match entry.next_ball() {
            _ if self.has_won(entry) => ("wins".to_owned(), Role::Strong),
            Some(next) if is_up || summary::status(entry).is_none() => {
                (format!("fr {}", next.frame()), Role::Plain)
            }
            _ => (
                summary::status(entry).filter(|word| word.len() <= 5).unwrap_or("").to_owned(),
                Role::Muted,
            ),
        };
        let name = format!("{}{}", if is_up { '▶' } else { ' ' }, entry.label());
        let total = entry.totals(round.handicap_rules()).with_handicap;
        vec![
            self.theme
                .span(text::fit(&name, width.saturating_sub(FIGURES)), Role::Bowler(entry.id())),
            self.theme.span(format!("{state:>5}"), role),
            self.theme.span(format!("{total:>4}"), Role::Strong),
        ]
    }

    /// Who is up, or else who won.
    fn foremost(&self) -> Option<&Entry> {
        let mut entries = self.round().entries();
        self.round()
            .up()
            .or_else(|| entries.clone().find(|entry| self.has_won(entry)))
            .or(entries.next())
    }

    fn has_won(&self, entry: &Entry) -> bool {
        self.round().winner().is_some_and(|winner| winner.includes(entry))
    }

    /// "F1 Lane 1 · game 2", or as near as fits.
    fn heading(&self, room: usize) -> String {
        let key = self.key.map(|key| format!("F{key} ")).unwrap_or_default();
        let lane = format!("{key}Lane {}", self.number());
        let forms = match self.game_number() {
            _ if self.lane.is_free() => vec![lane],
            _ if self.round().is_over() => vec![format!("{lane} · done"), lane],
            game => vec![format!("{lane} · game {game}"), format!("{lane} · g{game}"), lane],
        };
        forms.into_iter().find(|form| text::width(form) <= room).unwrap_or_else(|| self.number())
    }

    /// "3 games · 58 min", with whatever else needs saying and fits.
    fn footing(&self, hidden: usize, room: usize) -> String {
        let games = self.lane.series().begun_rounds().count();
        let notes = [
            self.round().is_over().then(|| text::count(games, "game")),
            (hidden > 0).then(|| format!("{hidden} more")),
            self.round().has_handicaps().then(|| "with hcp".to_owned()),
        ];
        let mut parts: Vec<String> = notes.into_iter().flatten().chain([self.time()]).collect();
        while parts.len() > 1 && text::width(&parts.join(" · ")) > room {
            parts.remove(0);
        }
        parts.join(" · ")
    }

    fn trouble(&self) -> Option<&'static str> {
        let is_unread = self.lane.at_desk().is_some_and(|at_desk| at_desk.unread.is_some());
        self.lane.save_failure().map(|_| "NOT SAVED").or(is_unread.then_some("FILE NOT READ"))
    }

    fn number(&self) -> String {
        self.lane.number().map(|number| number.to_string()).unwrap_or_default()
    }

    fn game_number(&self) -> usize {
        self.lane.series().game_number(self.lane.series().last_index())
    }

    fn time(&self) -> String {
        let since = self.lane.at_desk().and_then(|at_desk| at_desk.since);
        text::minutes(minutes_between(since.unwrap_or(self.now), self.now))
    }
}
