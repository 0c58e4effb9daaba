//! What a mode shows on and under the card.

use bowling::Rack;
use tui_input::Input;

use crate::card::{Focus, Role, summary, text};
use crate::tui::notice::Notice;
use crate::tui::widgets::FormRow;

pub struct Panel<'a> {
    pub focus: Focus<'a>,
    pub prompt: Prompt<'a>,
    /// Shown whenever there is no other message.
    pub guidance: Option<&'static str>,
    pub body: Body<'a>,
}

/// What the next key is for.
pub enum Prompt<'a> {
    Text(Notice),
    /// A name and what follows it, on one line that loses its end rather than wrap.
    Turn(&'a str, Vec<String>),
    Field(&'static str, &'a Input),
}

pub enum Body<'a> {
    Nothing,
    /// The pins to bowl at, and a name and total to write large.
    Stage {
        rack: Option<Rack>,
        headline: Option<(&'a str, u32)>,
    },
    Form {
        rows: Vec<FormRow<'a>>,
        cursor: usize,
    },
}

impl<'a> Panel<'a> {
    pub fn asking(focus: Focus<'a>, prompt: impl AsRef<str>) -> Self {
        let prompt = Prompt::Text(Notice::new(prompt, Role::Strong));
        Self { focus, prompt, guidance: None, body: Body::Nothing }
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
            Self::Field(..) => Notice::new("", Role::Strong),
        }
    }
}
