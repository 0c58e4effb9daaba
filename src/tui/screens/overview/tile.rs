//! One lane of the overview: a framed tile, or a line.

use bowling::{Game, Mark};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::card::Role;
use crate::evening::{Left, Request};
use crate::series::{Entry, Lead, Round, turn};
use crate::text;
use crate::tui::live_card::LiveCard;
use crate::tui::model::{CardId, Model, desk_record};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Big, Framed, TakeStrips, cells};
use crate::wording::{evening, summary};

/// The least widths of a bowler's row with a space between frames, and with the frames alone.
const SPACED_ROW: u16 = 37;
const TIGHT_ROW: u16 = 22;
const LARGE_NUMBER: u16 = 10;
/// The columns that a tile's edge needs for its corners and for the spaces around two labels.
const CORNERS_AND_SPACES: usize = 7;
/// A line at least this wide also shows the game's number and the time.
const FULL_LINE: usize = 34;

pub struct Tile<'a> {
    pub model: &'a Model,
    pub id: CardId,
    /// The number of the function key that selects this lane.
    pub key: Option<usize>,
    pub is_selected: bool,
    /// A board is read from afar, so there the lane's number is large if there is room.
    pub is_on_board: bool,
    pub theme: Theme,
}

impl Widget for Tile<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let winner = self.round().winner();
        if area.height == 1 {
            self.render_line(winner.as_ref(), area, buffer);
        } else {
            self.render_framed(winner.as_ref(), area, buffer);
        }
    }
}

impl Tile<'_> {
    fn lane(&self) -> &LiveCard {
        &self.model[self.id]
    }

    fn round(&self) -> &Round {
        self.lane().series().current()
    }

    fn render_framed(&self, winner: Option<&Lead>, area: Rect, buffer: &mut Buffer) {
        let edges = self.edges(area);
        let mut inside = edges.inner(area);
        edges.render(area, buffer);
        if self.is_on_board
            && inside.width >= SPACED_ROW + LARGE_NUMBER
            && inside.height >= Big::HEIGHT
        {
            Big(self.theme.span(self.number(), Role::Strong))
                .render(inside.take_left(LARGE_NUMBER), buffer);
        }
        if self.lane().is_free() {
            let middle = inside.centered_vertically(Constraint::Length(1));
            let words = self.vacancy(inside.width.into());
            return self.theme.span(words, Role::Muted).into_centered_line().render(middle, buffer);
        }
        let hidden = self.round().entries().len().saturating_sub(inside.height.into());
        let position =
            self.foremost(winner).and_then(|entry| self.round().position(entry.id())).unwrap_or(0);
        let first = position.saturating_sub(usize::from(inside.height) / 2).min(hidden);
        for (entry, row) in self.round().entries().skip(first).zip(inside.rows()) {
            Line::from(self.bowler(entry, winner, row.width)).render(row, buffer);
        }
    }

    fn edges(&self, area: Rect) -> Block<'static> {
        let (edge, edge_role, name_role) = if self.is_selected {
            (BorderType::Thick, Role::Plain, Role::Pointer)
        } else {
            (BorderType::Rounded, Role::Border, Role::Strong)
        };
        let label = |words: &str, role| match words {
            "" => Line::default(),
            _ => Line::from(self.theme.span(format!(" {words} "), role)).style(Style::reset()),
        };
        let room = usize::from(area.width).saturating_sub(CORNERS_AND_SPACES);
        let key = self.key.map(|key| format!("F{key}")).unwrap_or_default();
        let heading = match self.model.visit(self.id).and_then(|visit| visit.name.as_ref()).or(self
            .lane()
            .series()
            .title
            .as_ref())
        {
            Some(party) => format!("Lane {}{}{party}", self.number(), text::SEPARATOR),
            None => format!("Lane {}", self.number()),
        };
        let heading = text::clip(&heading, room.saturating_sub(key.len()));
        let block = Block::bordered()
            .border_type(edge)
            .border_style(self.theme.style(edge_role))
            .title(label(&text::displayable(&heading), name_role))
            .title(label(&key, Role::Muted).right_aligned());
        match self.trouble() {
            Some(trouble) => block.title_bottom(label(trouble, Role::Error)),
            None if self.lane().is_free() => block,
            None => {
                let (time, shown) = (self.time(), area.height.saturating_sub(Framed::EDGES));
                let footing = self.footing(shown.into(), room.saturating_sub(time.len()));
                let role =
                    if self.model.is_out_of_order(self.id) { Role::Strong } else { Role::Muted };
                block
                    .title_bottom(label(&footing, role))
                    .title_bottom(label(&time, self.role_of_time()).right_aligned())
            }
        }
    }

    fn vacancy(&self, width: usize) -> String {
        let evening = &self.model.evening;
        let forms = match (evening.stranded(), evening.waiting.first()) {
            _ if let Some(holder) =
                self.lane().number().and_then(|lane| evening.holder_of(lane)) =>
            {
                return format!("match with lane {}", holder.lane());
            }
            _ if self.model.is_out_of_order(self.id) => return "out of order".to_owned(),
            (Some(stranded), _) => vec![format!("free · next: lane {}", stranded.lane())],
            (None, Some(Request { name, size, .. })) => {
                let size = size.map(|size| format!(", party of {size}")).unwrap_or_default();
                vec![format!("free · next: {name}{size}"), format!("free · next: {name}")]
            }
            (None, None) => Vec::new(),
        };
        forms
            .into_iter()
            .find(|form| text::width(form) <= width)
            .unwrap_or_else(|| "free".to_owned())
    }

    /// A vertical bar ends the line, to keep this lane's total apart from the next lane's number.
    fn render_line(&self, winner: Option<&Lead>, mut area: Rect, buffer: &mut Buffer) {
        let line = area.take_left(area.width.saturating_sub(1));
        self.line(winner, line.width.into()).render(line, buffer);
        self.theme.span("│", Role::Border).render(area, buffer);
    }

    fn line(&self, winner: Option<&Lead>, width: usize) -> Line<'static> {
        let theme = self.theme;
        let (number, role) = if self.is_selected {
            (format!("[{:>2}]", self.number()), Role::Pointer)
        } else {
            (format!(" {:>2} ", self.number()), Role::Strong)
        };
        let room = width.saturating_sub(number.len());
        let mut spans = vec![theme.span(number, role)];
        match (self.trouble(), self.foremost(winner)) {
            (Some(trouble), _) => spans.push(theme.span(format!(" {trouble}"), Role::Error)),
            (None, Some(entry)) if !self.lane().is_free() => {
                let more = match self.left() {
                    Some(left) if left.is_used_up() && width < FULL_LINE => " over".to_owned(),
                    Some(_) if width >= FULL_LINE => format!(" {:>11}", self.time()),
                    None if width >= FULL_LINE => {
                        format!("  g{} {:>7}", self.game_number(), self.time())
                    }
                    _ => String::new(),
                };
                let for_bowler = room.saturating_sub(more.len()).min(FULL_LINE);
                spans.extend(self.bowler(entry, winner, cells(for_bowler)));
                spans.push(theme.span(more, self.role_of_time()));
            }
            (None, _) => spans.push(theme.span(format!(" {}", self.vacancy(0)), Role::Muted)),
        }
        Line::from(spans)
    }

    /// A bowler's row, such as "▶ Ana  X / 9 · ·  131". As room runs short, the frames move closer
    /// together and are then left out.
    fn bowler(&self, entry: &Entry, winner: Option<&Lead>, width: u16) -> Vec<Span<'static>> {
        let (round, name_role) = (self.round(), Role::Bowler(entry.id()));
        let pointer = match turn::up(round) {
            Some(up) if up.id() == entry.id() => '▶',
            None if winner.is_some_and(|winner| winner.includes(entry)) => '★',
            _ => ' ',
        };
        let (gap, frames) = match width {
            SPACED_ROW.. => (" ", Game::FRAMES),
            TIGHT_ROW.. => ("", Game::FRAMES),
            _ => ("", 0),
        };
        let marks: Vec<Span<'static>> = (1..=frames)
            .map(|number| frame_sign(entry, number))
            .map(|(sign, role)| self.theme.span(format!("{gap}{sign}"), role))
            .collect();
        let total = entry
            .has_score()
            .then(|| entry.totals(round.handicap_rules()).with_handicap.to_string());
        let total = format!("{gap}{:>4}{gap}", total.unwrap_or_default());
        let for_name =
            usize::from(width).saturating_sub(frames * (1 + gap.len()) + total.len() + 1);
        let name = text::fit(&format!("{gap}{pointer}{gap}{}", entry.label()), for_name) + " ";
        [self.theme.span(name, name_role)]
            .into_iter()
            .chain(marks)
            .chain([self.theme.span(total, Role::Strong)])
            .collect()
    }

    /// The bowler to keep in view: whoever is up, or else the winner, or else the first.
    fn foremost(&self, winner: Option<&Lead>) -> Option<&Entry> {
        let round = self.round();
        let first_winner =
            winner.and_then(|winner| round.entries().find(|entry| winner.includes(entry)));
        turn::up(round).or(first_winner).or(round.entries().next())
    }

    /// The label on the bottom edge, such as "game 2" or "3 games done", with any notes that fit.
    fn footing(&self, shown: usize, room: usize) -> String {
        let hidden = self.round().entries().len().saturating_sub(shown);
        let done =
            format!("{} done", text::count(self.lane().series().counted_rounds().count(), "game"));
        let game = if !self.round().is_over() {
            format!("game {}", self.game_number())
        } else if done.len() <= room {
            done
        } else {
            "done".to_owned()
        };
        let notes = [
            self.model.is_out_of_order(self.id).then(|| "out of order".to_owned()),
            self.finish(room),
            Some(game),
            (hidden > 0).then(|| format!("{hidden} more")),
            self.round().has_handicaps().then(|| "with hcp".to_owned()),
        ];
        let notes = notes.into_iter().flatten().filter(|note| note.len() <= room);
        summary::as_many_as_fit(&notes.collect::<Vec<_>>(), room)
    }

    fn trouble(&self) -> Option<&'static str> {
        let is_unread = self.lane().is_unread();
        self.lane().save_failure().map(|_| "NOT SAVED").or(is_unread.then_some("FILE NOT READ"))
    }

    fn number(&self) -> String {
        self.lane().number().map(|number| number.to_string()).unwrap_or_default()
    }

    fn game_number(&self) -> usize {
        self.lane().series().game_number(self.lane().series().last_index())
    }

    /// What is left of the party's booking, if it has one.
    fn left(&self) -> Option<Left> {
        let visit = self.model.visit(self.id)?;
        Some(visit.booking?.left(visit, self.round(), self.model.clock))
    }

    /// What is left of a booking, or else the time so far.
    fn time(&self) -> String {
        let (visit, now) = (self.model.visit(self.id), self.model.clock);
        match self.left() {
            _ if visit.is_some_and(|visit| visit.is_idle_at(now) && visit.booking.is_none()) => {
                "idle".to_owned()
            }
            Some(left) => evening::left(left),
            None => text::minutes(visit.map_or(0, |visit| visit.minutes(now))),
        }
    }

    fn role_of_time(&self) -> Role {
        if self.left().is_some_and(Left::is_used_up) { Role::Error } else { Role::Muted }
    }

    /// When the party is likely to finish. Only the clerk sees this, because on a board it would
    /// hurry the bowlers.
    fn finish(&self, room: usize) -> Option<String> {
        let finish =
            desk_record::finish(self.model, self.id).filter(|finish| finish.minutes() > 0)?;
        let is_idle = self.model.visit(self.id)?.is_idle_at(self.model.clock);
        let words = evening::finish(finish, self.model.clock);
        let mut forms = [&words[..], &words[words.find('~')?..]].into_iter();
        forms.find(|form| form.len() <= room && !self.is_on_board && !is_idle).map(str::to_owned)
    }
}

/// One character for a finished frame: its strike or spare mark, or its pins. The tenth frame shows
/// only its first rack.
fn frame_sign(entry: &Entry, number: usize) -> (String, Role) {
    let finished = entry.game().filter(|game| number <= game.frames_finished());
    let Some(balls) = finished.and_then(|game| game.frame(number)?.racks().next()) else {
        return ("·".to_owned(), Role::Border);
    };
    let pins: u8 = balls.iter().map(|ball| ball.roll().pins()).sum();
    match balls.last().map(|ball| ball.mark()) {
        _ if let Some(mark) = entry.unbowled_mark(number) => (mark.to_owned(), Role::Muted),
        Some(mark @ (Mark::Strike | Mark::Spare)) => (mark.to_string(), Role::Bowler(entry.id())),
        _ if pins == 0 => (Mark::Miss.to_string(), Role::Plain),
        _ => (pins.to_string(), Role::Plain),
    }
}
