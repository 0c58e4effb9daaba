//! What a mode shows on and under the card.

use super::body::Body;
use crate::series::Round;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Notice;
use crate::tui::widgets::{Button, Focus};

pub struct Panel<'a> {
    /// The game as it would be after a change that is not yet made. It is drawn instead of the real
    /// game.
    pub preview: Option<Round>,
    pub focus: Focus<'a>,
    /// A note to draw on the card's bottom edge.
    pub footnote: Option<String>,
    /// The messages under the card. Each starts on a new line.
    pub sentences: Vec<Notice>,
    pub body: Body<'a>,
    pub buttons: Vec<Button>,
}

impl<'a> Panel<'a> {
    pub fn saying(focus: Focus<'a>, sentences: impl IntoIterator<Item = Notice>) -> Self {
        Self {
            preview: None,
            focus,
            footnote: None,
            sentences: sentences.into_iter().collect(),
            body: Body::Nothing,
            buttons: Vec::new(),
        }
    }

    /// A panel that shows the card's notice, if there is one, and then `prompt`.
    pub fn asking(card: &LiveCard, focus: Focus<'a>, prompt: impl AsRef<str>) -> Self {
        Self::saying(focus, card.notice.clone().into_iter().chain([Notice::news(prompt)]))
    }
}
