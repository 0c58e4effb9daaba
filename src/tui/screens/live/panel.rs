//! What a mode shows on and under the card.

use bowling::Rack;

use super::names::Names;
use crate::card::{Focus, Role, summary, text};
use crate::tui::keys::Context;
use crate::tui::notice::Notice;
use crate::tui::widgets::{Button, FormRow, Headline, Standings};

pub struct Panel<'a> {
    pub focus: Focus<'a>,
    pub prompt: Prompt<'a>,
    /// Shown whenever there is no other message.
    pub guidance: Option<String>,
    pub body: Body<'a>,
    pub buttons: Vec<Button>,
    /// Over the card.
    pub names: Option<Names<'a>>,
}

/// What the next key is for.
pub enum Prompt<'a> {
    Text(Notice),
    /// A name and what follows it, on one line that loses its end rather than wrap.
    Turn(&'a str, Vec<String>),
}

pub enum Body<'a> {
    Nothing,
    /// The pins to bowl at, and what matters most.
    Stage {
        rack: Option<Rack>,
        headline: Option<Headline>,
    },
    /// The keys of a context, spelled out.
    Menu(Context),
    Form {
        name: &'static str,
        rows: Vec<FormRow<'a>>,
        cursor: usize,
    },
    Ending {
        headline: Option<Headline>,
        standings: Standings,
    },
}

impl<'a> Panel<'a> {
    pub fn new(focus: Focus<'a>, prompt: Prompt<'a>) -> Self {
        Self {
            focus,
            prompt,
            guidance: None,
            body: Body::Nothing,
            buttons: Vec::new(),
            names: None,
        }
    }

    pub fn asking(focus: Focus<'a>, prompt: impl AsRef<str>) -> Self {
        Self::new(focus, Prompt::Text(Notice::new(prompt, Role::Strong)))
    }
}

impl Prompt<'_> {
    pub fn text(&self, width: u16) -> Notice {
        let width = usize::from(width.saturating_sub(2));
        match self {
            Self::Text(notice) => notice.clone(),
            Self::Turn(name, details) => {
                let parts = [&[text::clip(name, width / 2)], &details[..]].concat();
                Notice::new(summary::as_many_as_fit(&parts, width), Role::Strong)
            }
        }
    }
}
