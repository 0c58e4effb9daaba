//! The live card's layout, from the top: title, card, status, messages, and a stage in what is left.

use ratatui::prelude::*;

use super::{Live, Mode, Notice, SaveState, repair};
use crate::card::{BIG_GLYPH, Card, Focus, Role, summary, text};
use crate::series::Entry;
use crate::tui::widgets::{
    Big, Carve, Celebration, Deck, Look, Message, Scorecard, TitleBar, cells, field,
};

/// One bowler between two borders.
const LEAST_CARD: u16 = 4;
const TALLEST_STAGE: u16 = 22;

impl Live {
    pub(super) fn render(&self, mut area: Rect, buffer: &mut Buffer, look: Look) {
        let theme = look.theme;
        let title = area.take_top(1);
        if let Some(why) = self.save_failure() {
            let warning = Notice::new(
                format!("! Not saved, and trying again at each change. {why}"),
                Role::Foul,
            );
            let height = warning.height(area.width, area.height / 10);
            Message { notice: &warning, theme }.render(area.take_bottom(height), buffer);
        }

        let form = match &self.mode {
            Mode::Form(form) => form.lines(area.width, theme),
            _ => Vec::new(),
        };
        let (status, notice) =
            (self.status(area.width), self.notice.clone().or_else(|| self.standing_hint()));
        let least_stage = if self.picked.is_some() && form.is_empty() {
            Deck::LEAST_HEIGHT
        } else {
            cells(form.len())
        };
        let heights = |width| {
            (
                status.height(width, if area.height < 16 { 2 } else { 3 }),
                notice.as_ref().map_or(1, |notice| notice.height(width, 3)),
            )
        };
        let (status_height, notice_height) = heights(area.width);
        let room = area.height.saturating_sub(status_height + notice_height + least_stage);
        let card = Scorecard::new(
            Card::of(self.series(), self.game(), self.focus()),
            area.width,
            room,
            theme,
        );

        let heading =
            summary::heading(self.series().title.as_ref(), &self.game_name(), self.round().rules());
        TitleBar { title: &heading, state: self.state(), theme }
            .render(card.columns(title), buffer);
        let (status_height, notice_height) = heights(card.columns(area).width);
        if room >= LEAST_CARD {
            card.render(area.take_top(card.height()), buffer);
        }
        area = card.columns(area);
        let message = area.take_top(notice_height);
        if let Some(notice) = &notice {
            Message { notice, theme }.render(message, buffer);
        }
        match &self.mode {
            Mode::Naming(input) => {
                field(" Name: ", input, area.width, theme).render(area.take_top(1), buffer)
            }
            _ => Message { notice: &status, theme }.render(area.take_top(status_height), buffer),
        }
        if !form.is_empty() {
            Text::from(form).render(area, buffer);
        } else if matches!(self.mode, Mode::Scoring | Mode::Correcting(_))
            && area.height >= Deck::LEAST_HEIGHT
        {
            self.render_stage(area, buffer, look);
        }
    }

    pub(super) fn brief(&self) -> String {
        let round = self.round();
        let latest = round.describe_last_ball().zip(round.last_ball());
        let latest =
            latest.map(|(ball, (entry, _))| format!("{ball}, total {}. ", entry.play.score()));
        let unsaved = if self.save_failure().is_some() { "NOT SAVED. " } else { "" };
        let notice = self.notice.as_ref().map(|notice| format!("{notice} ")).unwrap_or_default();
        format!("{unsaved}{notice}{}{}", latest.unwrap_or_default(), self.status(u16::MAX))
    }

    /// The pin deck, beside a celebration or else the name and total that matter, written large.
    fn render_stage(&self, mut area: Rect, buffer: &mut Buffer, look: Look) {
        let theme = look.theme;
        area.take_top(u16::from(area.height > 8));
        area.take_bottom(u16::from(area.height > 11));
        area = area.centered_vertically(Constraint::Max(TALLEST_STAGE));
        area.take_left(1);
        if let Some(rack) =
            self.rack().filter(|_| self.earlier.is_none() || !matches!(self.mode, Mode::Scoring))
        {
            let deck = Deck { rack, picked: self.picked, theme };
            deck.render(area.take_left(deck.width(area.height)), buffer);
        }
        if let Some((cheer, began)) = self.cheer {
            return Celebration { cheer, began, look }.render(area, buffer);
        }
        let Some((name, total)) = self.headline() else { return };
        let total = total.to_string();
        let figure = theme.span(&total, Role::Accent);
        // A large name costs more to redraw than a short stage is worth.
        if area.height > 6 && Big::can_show(&format!("{name} {total}"), area) {
            return Big(Line::from(vec![format!("{name} ").into(), figure])).render(area, buffer);
        }
        let label = area.take_left(area.width / 2);
        if Big::can_show(&total, area) {
            let name = theme
                .span(text::clip(name, label.width.saturating_sub(2).into()) + "  ", Role::Strong);
            name.into_right_aligned_line()
                .render(label.centered_vertically(Constraint::Length(1)), buffer);
            Big(figure.into()).render(area.take_left(cells(total.len() * BIG_GLYPH)), buffer);
        }
    }

    fn headline(&self) -> Option<(&str, u32)> {
        let round = self.round();
        match (&self.mode, round.up(), round.lead()) {
            (Mode::Scoring, Some(up), _) if self.earlier.is_none() => {
                Some((up.label(), up.play.score().into()))
            }
            (Mode::Scoring, None, Some(lead)) => {
                Some((if let [winner] = lead.leaders[..] { winner } else { "Tie" }, lead.total))
            }
            _ => None,
        }
    }

    fn focus(&self) -> Focus<'_> {
        match &self.mode {
            Mode::Scoring | Mode::NextGame if self.earlier.is_none() => Focus::NextBall,
            Mode::Correcting(correction) => Focus::Frame(correction.at, correction.typed()),
            &Mode::Moving(from, to) => Focus::Move(from, to),
            &Mode::Lineup(bowler) | &Mode::Removing(bowler) => Focus::Bowler(bowler),
            Mode::Form(form) => form.bowler.map_or(Focus::Nothing, Focus::Bowler),
            Mode::Naming(_) => self
                .round()
                .entries()
                .next_back()
                .map_or(Focus::Nothing, |last| Focus::Bowler(last.id)),
            Mode::Scoring | Mode::NextGame => Focus::Nothing,
        }
    }

    fn game_name(&self) -> String {
        match self.earlier {
            _ if self.is_practice() => "Your practice card".to_owned(),
            Some(game) => format!("Game {} of {}", game + 1, self.series().rounds().len()),
            None => format!("Game {}", self.game() + 1),
        }
    }

    fn state(&self) -> (&str, Role) {
        match self.save_state {
            SaveState::NothingYet => ("", Role::Muted),
            SaveState::Saved => ("saved", Role::Muted),
            SaveState::Failed(_) => ("NOT SAVED", Role::Foul),
            SaveState::Practice => ("DEMO", Role::Pointer),
        }
    }

    /// Guidance that shows whenever there is no other message.
    fn standing_hint(&self) -> Option<Notice> {
        let hint = match &self.mode {
            Mode::Scoring if self.earlier.is_some() => {
                "An earlier game. ← corrects it; Esc goes back."
            }
            Mode::Scoring | Mode::Correcting(_) if self.picked.is_some() => {
                "Pick the pins left, then Enter. p: off"
            }
            Mode::Scoring if self.is_practice() => "Try it: one key for each ball.",
            Mode::Scoring if self.is_unnamed() => "Ready for a ball.  a: add names",
            Mode::Correcting(correction) if correction.typed().is_empty() => {
                "Retype the frame, or m to move it."
            }
            Mode::Correcting(correction) if correction.next_ball().is_some() => {
                "Type the next ball, then Enter."
            }
            Mode::Correcting(_) => "Press Enter to apply it.",
            Mode::Naming(_) => "Enter adds; an empty Enter ends.",
            _ => return None,
        };
        Some(Notice::news(hint))
    }

    /// What the next key is for.
    fn status(&self, width: u16) -> Notice {
        let round = self.round();
        let status = match &self.mode {
            Mode::Scoring => match round.up().filter(|_| self.earlier.is_none()) {
                Some(up) => turn(up, width.saturating_sub(2).into()),
                None if !round.is_over() => "This game was not finished.".to_owned(),
                None => {
                    return Notice::new(
                        format!("★ {}", summary::result(round).unwrap_or("Game over".into())),
                        Role::Strike,
                    );
                }
            },
            Mode::Correcting(correction) => correction.describe(round),
            &Mode::Moving(from, _) => format!("{}. Whose is it?", repair::describe(round, from)),
            Mode::Naming(_) => String::new(),
            &Mode::Lineup(bowler) => format!("Editing bowlers: {}", self.label(bowler)),
            &Mode::Removing(bowler) => {
                format!("Remove {} and their balls from this game?", self.label(bowler))
            }
            Mode::Form(form) => form.help().to_owned(),
            Mode::NextGame if round.has_balls() => {
                format!("Game {} is not finished. Start the next anyway?", self.game() + 1)
            }
            Mode::NextGame => "Start a new series?".to_owned(),
        };
        Notice::new(status, Role::Strong)
    }
}

/// One line, which loses its end rather than wrap.
fn turn(up: &Entry, width: usize) -> String {
    let mut parts = vec![text::clip(up.label(), width / 2)];
    if let Some(next) = up.next_ball() {
        parts.extend([format!("frame {}", next.frame()), format!("ball {}", next.ball())]);
        let second_ball = Some(next.rack()).filter(|rack| !rack.is_fresh());
        parts.extend(
            second_ball.map(|rack| format!("{} standing", text::count(rack.standing(), "pin"))),
        );
    }
    summary::as_many_as_fit(&parts, width)
}
