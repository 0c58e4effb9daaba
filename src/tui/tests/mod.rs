//! Keys in, screens out. Time is stepped by hand, and series are saved in a temporary folder.

mod demo;
mod history;
mod key_table;
mod league;
mod live;
mod monkey;
mod repairs;
mod replay;

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::{buffer::Buffer, layout::Rect};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::keys::Key;
use super::screens::{Request, Screen};
use super::theme::Theme;
use super::{App, Errands};
use crate::formats::saved;
use crate::series::{Entry, Series, tests::series};
use crate::store::Store;

const SIZES: [(u16, u16); 3] = [(40, 12), (80, 24), (200, 60)];

/// The program without its terminal.
struct Desk {
    app: App,
    errands: Errands,
    folder: TempDir,
    now: Duration,
    has_quit: bool,
}

impl Desk {
    fn empty(animates: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let errands = Errands::new(Store::at(folder.path()));
        Self { app: App::new(animates), errands, folder, now: Duration::ZERO, has_quit: false }
    }

    fn playing(names: &[&str]) -> Self {
        Self::with_card(series(names, &[]), false)
    }

    fn with_card(series: Series, animates: bool) -> Self {
        let mut desk = Self::empty(animates);
        desk.errands.start(series, None, &mut desk.app);
        desk
    }

    fn showing(screen: impl Screen + 'static) -> Self {
        let mut desk = Self::empty(true);
        desk.app.open(Box::new(screen));
        desk
    }

    /// Each word names a key, or is characters to type.
    fn keys(&mut self, words: &str) -> &mut Self {
        keys(words).into_iter().for_each(|key| self.press(key));
        self.errands.save(&mut self.app);
        self
    }

    fn press(&mut self, key: Key) {
        match self.app.press(key) {
            Some(Request::Errand(errand)) => {
                self.errands.save(&mut self.app);
                self.errands.run(errand, &mut self.app);
            }
            Some(Request::Quit) => self.has_quit = true,
            _ => {}
        }
    }

    /// Lets time pass, and returns how often the program woke.
    fn wait(&mut self, seconds: f32) -> usize {
        let until = self.now + Duration::from_secs_f32(seconds);
        let mut wake_ups = 0;
        while let Some(due) = self.app.wake_at().filter(|&due| due <= until) {
            self.app.advance_to(due);
            wake_ups += 1;
        }
        self.now = until;
        self.app.advance_to(until);
        wake_ups
    }

    fn series(&self) -> &Series {
        self.app.series().unwrap()
    }

    /// The current game, a bowler at a time: `Ana X|7/`.
    fn games(&self) -> Vec<String> {
        let line = |entry: &Entry| {
            format!(
                "{} {}",
                entry.label(),
                entry.game().map(ToString::to_string).unwrap_or_default()
            )
        };
        self.series()
            .current()
            .entries()
            .map(|entry| line(entry).trim_end_matches([' ', '|']).to_owned())
            .collect()
    }

    fn buffer(&self, (width, height): (u16, u16), theme: Theme) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.app.draw(buffer.area, &mut buffer, theme);
        buffer
    }

    fn screen_at(&self, size: (u16, u16)) -> String {
        let buffer = self.buffer(size, Theme::PLAIN);
        let rows = buffer.content.chunks(size.0.into()).map(|row| {
            let mut line = String::new();
            let mut cells = row.iter();
            while let Some(cell) = cells.next() {
                line += cell.symbol();
                cells.by_ref().take(cell.symbol().width().saturating_sub(1)).for_each(drop);
            }
            line.trim_end().to_owned() + "\n"
        });
        rows.collect()
    }

    fn screen(&self) -> String {
        self.screen_at((80, 24))
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }

    fn snapshot(&self, name: &str) {
        let screens = SIZES.map(|size| format!("{size:?}\n{}", self.screen_at(size)));
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, screens.concat());
        });
    }
}

fn league() -> Series {
    saved::decode(include_str!("../../../tests/cases/series-v1.json")).unwrap()
}

fn keys(words: &str) -> Vec<Key> {
    let keys_of = |word: &str| {
        let code = match word {
            "Enter" => KeyCode::Enter,
            "Esc" => KeyCode::Esc,
            "Tab" => KeyCode::Tab,
            "BackTab" => KeyCode::BackTab,
            "Backspace" => KeyCode::Backspace,
            "Delete" => KeyCode::Delete,
            "Up" => KeyCode::Up,
            "Down" => KeyCode::Down,
            "Left" => KeyCode::Left,
            "Right" => KeyCode::Right,
            "Home" => KeyCode::Home,
            "End" => KeyCode::End,
            "PageUp" => KeyCode::PageUp,
            "PageDown" => KeyCode::PageDown,
            "Space" => return vec![Key::Char(' ')],
            _ => {
                let held = word.strip_prefix("Ctrl-");
                return held.map_or_else(
                    || word.chars().map(Key::Char).collect(),
                    |held| held.chars().map(Key::Ctrl).collect(),
                );
            }
        };
        vec![Key::Code(code)]
    };
    words.split_whitespace().flat_map(keys_of).collect()
}
