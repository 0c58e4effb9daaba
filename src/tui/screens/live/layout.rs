//! Where each part of the live card goes, for painting and for clicks alike.

use ratatui::layout::{Constraint, Layout, Position, Rect, Size};

use super::panel::Panel;
use crate::card::{Card, Role};
use crate::tui::keys::Action;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Notice;
use crate::tui::widgets::{Buttons, Message, Scorecard, within_margins};

/// The card leaves this many rows for sentences, so that a second line does not reshape it.
const USUAL_SENTENCES: u16 = 2;
const LONGEST_SENTENCE: u16 = 3;
/// From this height there is a blank row under the title, and another over the panels.
const TALL: u16 = 28;

/// The parts of the screen, from the top down. Any of the areas may be empty.
pub struct Areas<'a> {
    pub scorecard: Scorecard<'a>,
    pub card: Rect,
    pub leaves: Rect,
    pub sentences: Rect,
    pub body: Rect,
    pub buttons: Rect,
    pub warning: Rect,
}

pub fn warning(card: &LiveCard) -> Option<Notice> {
    let Some(why) = card.save_failure() else { return card.league_warning().map(Notice::alert) };
    Some(Notice::new(format!("Not saved, and trying again at each change. {why}"), Role::Error))
}

pub fn sentence_height(sentence: &Notice, width: u16) -> u16 {
    Message::height(sentence, width, LONGEST_SENTENCE)
}

impl<'a> Areas<'a> {
    /// The card gets its rows first, apart from those that the mode cannot do without.
    pub fn of(area: Rect, card: &'a LiveCard, panel: &'a Panel<'a>) -> Self {
        let round = panel.preview.as_ref().unwrap_or(card.round());
        let sentences_in = |width| -> u16 {
            panel.sentences.iter().map(|sentence| sentence_height(sentence, width)).sum()
        };
        let warning =
            warning(card).map_or(0, |why| Message::height(&why, area.width, area.height / 10));
        let leaves = u16::from(card.shows_leaves());
        let room = area.height.saturating_sub(warning + leaves);
        let (needed, wanted) = (panel.body.needed_rows(), panel.body.wanted_rows(area.width));
        let sentences = sentences_in(area.width);
        let for_card = room
            .saturating_sub(USUAL_SENTENCES.max(sentences.saturating_add(wanted)))
            .max(Scorecard::least_height(round))
            .min(room.saturating_sub(sentences + needed));

        let contents = Card::new(round, &card.series().rounds()[..card.game()]);
        let mut scorecard = Scorecard::new(contents, panel.focus, Size::new(area.width, for_card));
        scorecard.is_refused = card.notice.as_ref().is_some_and(Notice::is_refusal);
        scorecard.footnote.clone_from(&panel.footnote);
        let area = scorecard.columns(area);
        let card_height = if scorecard.height() <= for_card { scorecard.height() } else { 0 };

        // The buttons and the blank rows share the spare rows, in order of importance.
        let sentences = sentences_in(area.width);
        let mut spare = room.saturating_sub(card_height + sentences).saturating_sub(wanted);
        let buttons = Buttons(&panel.buttons).height(Size::new(area.width, spare));
        spare -= buttons;
        let mut blank_row = |is_wanted: bool| {
            let rows = spare.min(is_wanted.into());
            spare -= rows;
            rows
        };
        let is_tall = area.height >= TALL;
        let over_body = blank_row(is_tall || sentences < USUAL_SENTENCES);
        let under_card = blank_row(true);
        let over_card = blank_row(is_tall);

        let [_, card, leaves, _, sentences, _, body, buttons, warning] =
            area.layout(&Layout::vertical([
                Constraint::Length(over_card),
                Constraint::Length(card_height),
                Constraint::Length(leaves),
                Constraint::Length(under_card),
                Constraint::Length(sentences),
                Constraint::Length(over_body),
                Constraint::Fill(1),
                Constraint::Length(buttons),
                Constraint::Length(warning),
            ]));
        Self { scorecard, card, leaves, sentences, body: within_margins(body), buttons, warning }
    }

    pub fn action_at(&self, panel: &Panel<'_>, position: Position) -> Option<Action> {
        let on_card = self.scorecard.target_at(self.card, position).map(Action::Click);
        on_card
            .or_else(|| panel.body.action_at(self.body, position))
            .or_else(|| Buttons(&panel.buttons).action_at(self.buttons, position))
    }
}
