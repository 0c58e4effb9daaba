//! The popup for sharing or printing. It asks which kind of file to make, says where the file was
//! written, and offers to open it.
//!
//! Any other key closes the popup and goes to the screen beneath, so that scoring is never held up.

use std::path::{Path, PathBuf};

use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::{Effect, Event, Job, Screen};
use crate::card::Role;
use crate::formats::write::picture::Balls;
use crate::series::Series;
use crate::store::Document;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Framed, Menu, Message, TakeStrips, Title};
use crate::wording::chat;

const WIDEST: u16 = 100;
const MOST_LINES: u16 = 5;

pub enum Sharing {
    Choosing {
        series: Series,
        game: usize,
    },
    /// The file is being written. A document held here is sent to be written when the popup opens.
    Writing(Option<Document>),
    Written {
        path: PathBuf,
        offer: Notice,
    },
    /// Text for a chat has been put on the clipboard, if the terminal allows that.
    Copied {
        series: Series,
    },
    Failed(Notice),
}

impl Sharing {
    /// Opens the popup. A moving replay will show `game`, or the last game before it that has
    /// begun.
    pub fn offering(series: &Series, game: usize) -> Effect {
        let begun = series.begun_rounds().rfind(|&(index, _)| index <= game);
        Effect::open(Self::Choosing {
            series: series.clone(),
            game: begun.map_or(0, |(index, _)| index),
        })
    }

    pub fn writing(document: Document) -> Effect {
        Effect::open(Self::Writing(Some(document)))
    }

    /// The notice for an export that finishes after the popup has closed.
    pub fn news_of(outcome: Result<PathBuf, Notice>) -> Notice {
        outcome.map_or_else(|why| why, |path| Notice::news(format!("Wrote {}", path.display())))
    }

    fn write(&mut self, document: Document) -> Vec<Effect> {
        *self = Self::Writing(None);
        vec![Effect::Job(Job::Export(document))]
    }

    fn heading(&self) -> &'static str {
        match self {
            Self::Choosing { .. } | Self::Writing(_) | Self::Failed(_) => "Share or print",
            Self::Copied { .. } => "Text for a chat",
            Self::Written { .. } => "It is in this file",
        }
    }

    fn sentences(&self) -> Vec<Notice> {
        match self {
            Self::Choosing { .. } => Vec::new(),
            Self::Writing(_) => {
                vec![Notice::news("Drawing it. Esc carries on, and the file is still written.")]
            }
            Self::Written { path, offer } => vec![path_notice(path), offer.clone()],
            Self::Copied { series } => {
                let advice =
                    "Copied, so paste it. If nothing comes, press o to write it to a file.";
                chat::lines(series)
                    .into_iter()
                    .map(Notice::news)
                    .chain([Notice::alert(advice)])
                    .collect()
            }
            Self::Failed(why) => vec![why.clone()],
        }
    }

    fn menu(&self, width: u16) -> Menu {
        let is_choosing = matches!(self, Self::Choosing { .. });
        Menu::new(Context::SharingKind, width.saturating_sub(4), |action| {
            is_choosing && Menu::is_choice(action)
        })
    }

    fn area(&self, area: Rect) -> Rect {
        let mut area = area.centered_horizontally(Constraint::Max(WIDEST));
        let height = |sentence: &Notice| Message::height(sentence, area.width - 2, MOST_LINES);
        let rows =
            self.sentences().iter().map(height).sum::<u16>() + self.menu(area.width).height();
        area.take_bottom(rows + Framed::EDGES)
    }
}

fn path_notice(path: &Path) -> Notice {
    Notice::new(path.display().to_string(), Role::Strong)
}

impl Screen for Sharing {
    fn context(&self, _: &Model) -> Context {
        if matches!(self, Self::Choosing { .. }) { Context::SharingKind } else { Context::Sharing }
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        match (&*self, action) {
            (Self::Choosing { series, .. }, Action::Confirm) => {
                self.write(Document::Picture(series.clone()))
            }
            (Self::Choosing { series, .. }, Action::Export) => {
                self.write(Document::Page(series.clone()))
            }
            (&Self::Choosing { ref series, game }, Action::Replay | Action::Highlights) => {
                let balls = if action == Action::Replay { Balls::All } else { Balls::Highlights };
                self.write(Document::MovingReplay { series: series.clone(), game, balls })
            }
            (Self::Choosing { series, .. }, Action::ChatText) => {
                let text = chat::lines(series).join("\n");
                *self = Self::Copied { series: series.clone() };
                vec![Effect::Copy(text)]
            }
            (Self::Copied { series }, Action::Confirm) => {
                self.write(Document::ChatText(series.clone()))
            }
            (Self::Written { path, .. }, Action::Confirm) => vec![Effect::Browse(path.clone())],
            (Self::Writing(_), Action::Confirm) => Vec::new(),
            (_, Action::Back | Action::Confirm) => vec![Effect::Close],
            _ => vec![Effect::Close, Effect::PassKeyOn(|beneath| beneath != Action::Unbound)],
        }
    }

    fn receive(&mut self, event: Event, _: &mut Model) -> Vec<Effect> {
        match (&mut *self, event) {
            (Self::Writing(document), Event::Opened) => {
                return document.take().map(|document| self.write(document)).unwrap_or_default();
            }
            (_, Event::Exported(Ok(path))) => {
                let offer = Notice::news("Press o or Enter to open it, or Esc to carry on.");
                *self = Self::Written { path, offer };
            }
            (_, Event::Exported(Err(why))) => *self = Self::Failed(why),
            (Self::Written { offer, .. }, Event::Notice(notice)) => *offer = notice,
            _ => {}
        }
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::default()
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = self.area(area);
        Clear.render(area, buffer);
        let inside = Framed::named(self.heading()).render(area, buffer, theme);
        Text::from(self.menu(area.width).lines(theme)).render(inside, buffer);
        let mut rows = area.inner(Margin::new(1, 1));
        for sentence in self.sentences() {
            let sentence_area = rows.take_top(Message::height(&sentence, rows.width, MOST_LINES));
            Message::new(&sentence, theme).render(sentence_area, buffer);
        }
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        let area = self.area(area);
        match self {
            _ if !area.contains(position) => Some(Action::Back),
            Self::Choosing { .. } => {
                self.menu(area.width).action_at(Framed::inside(area), position)
            }
            _ => Some(Action::Confirm),
        }
    }

    fn hint(&self, hint: Hint, _: &Model) -> Option<Hint> {
        if matches!(self, Self::Copied { .. }) && hint.action == Action::Confirm {
            return Some(hint.saying("write a file"));
        }
        let has_nothing_to_open = matches!(self, Self::Writing(_) | Self::Failed(_));
        (hint.action != Action::Confirm || !has_nothing_to_open).then_some(hint)
    }

    fn is_popup(&self) -> bool {
        true
    }
}
