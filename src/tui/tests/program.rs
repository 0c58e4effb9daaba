//! `Program` runs the whole application in a test, with a fake console and a temporary data folder.

use std::rc::Rc;
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use tempfile::TempDir;

use super::console::{TestConsole, keys};
use crate::formats::league_file;
use crate::series::{Entry, Series, tests::series};
use crate::stats::Selection;
use crate::store::{Change, Followed, SeriesFile, Store, leagues, listing};
use crate::text;
use crate::tui::console::Console;
use crate::tui::event_loop::EventLoop;
use crate::tui::input::Input;
use crate::tui::screens::Screen;
use crate::tui::theme::Theme;
use crate::tui::{App, Board, BoardOptions, CardId, Storage, seating};

const USUAL_SIZE: (u16, u16) = (80, 24);
pub const SIZES: [(u16, u16); 4] = [(40, 12), USUAL_SIZE, (120, 35), (200, 60)];

pub struct Program {
    pub event_loop: EventLoop<TestConsole>,
    pub folder: Rc<TempDir>,
    pub has_quit: bool,
}

impl Program {
    fn start(animates: bool, open: impl FnOnce(&mut App, &mut Storage)) -> Self {
        Self::start_in(Rc::new(tempfile::tempdir().unwrap()), Storage::new, animates, open)
    }

    fn start_in(
        folder: Rc<TempDir>,
        storage: impl FnOnce(Store) -> Storage,
        animates: bool,
        open: impl FnOnce(&mut App, &mut Storage),
    ) -> Self {
        Self::start_at(Duration::ZERO, folder, storage, animates, open)
    }

    /// The test's clock starts at 19:05 plus `now`.
    fn start_at(
        now: Duration,
        folder: Rc<TempDir>,
        storage: impl FnOnce(Store) -> Storage,
        animates: bool,
        open: impl FnOnce(&mut App, &mut Storage),
    ) -> Self {
        let mut console = TestConsole::new(USUAL_SIZE);
        (console.now, console.horizon) = (now, now);
        let (mut app, mut storage) =
            (App::new(animates, console.clock()), storage(Store::at(folder.path())));
        storage.page_folder = folder.path().to_owned();
        open(&mut app, &mut storage);
        let mut event_loop = EventLoop::new(app, Some(storage), console, Theme::Plain);
        event_loop.show().unwrap();
        Self { event_loop, folder, has_quit: false }
    }

    pub fn desk(lanes: &str) -> Self {
        Self::start(false, |app, storage| {
            seating::open_desk(app, storage, lanes.parse().ok()).unwrap();
        })
    }

    /// Stops the program with no chance to save, and starts a desk on the same data folder.
    pub fn restarted(self, lanes: Option<&str>) -> Self {
        let Self { event_loop, folder, .. } = self;
        let now = event_loop.console.now;
        drop(event_loop);
        let lanes = lanes.map(|lanes| lanes.parse().unwrap());
        Self::start_at(now, folder, Storage::new, false, |app, storage| {
            seating::open_desk(app, storage, lanes).unwrap();
        })
    }

    /// Stops the program with no chance to save, and resumes the latest series as plain `bowling`
    /// does.
    pub fn resumed(self) -> Self {
        let Self { event_loop, folder, .. } = self;
        drop(event_loop);
        let (file, series) = SeriesFile::open(&Store::at(folder.path()).recent().unwrap()).unwrap();
        Self::start_in(folder, Storage::new, false, |app, storage| {
            seating::resume(app, storage, series.unwrap(), file);
        })
    }

    /// Starts a second program that shows a board of this program's data folder.
    pub fn board(&self, followed: Followed, kiosk: bool) -> Self {
        self.board_with(followed, |options| options.kiosk = kiosk)
    }

    pub fn board_with(&self, followed: Followed, choose: impl FnOnce(&mut BoardOptions)) -> Self {
        let mut options = BoardOptions {
            followed: followed.clone(),
            selection: Selection::default(),
            demo_after: Duration::from_secs(300),
            kiosk: false,
            shows_ball: false,
            seed: 1,
        };
        choose(&mut options);
        let storage = |store| Storage::following(store, followed);
        let now = self.event_loop.console.now;
        let mut board = Self::start_at(now, Rc::clone(&self.folder), storage, true, |app, _| {
            app.open(Box::new(Board::new(options)));
        });
        board.turn();
        board
    }

    /// Starts a second program with a new card, on this program's data folder.
    pub fn beside(&self, names: &[&str]) -> Self {
        let open = |app: &mut App, storage: &mut Storage| {
            seating::start(app, storage, series(names, &[]), None);
        };
        Self::start_in(Rc::clone(&self.folder), Storage::new, false, open)
    }

    pub fn playing(names: &[&str]) -> Self {
        Self::with_card(series(names, &[]), false)
    }

    pub fn with_card(series: Series, animates: bool) -> Self {
        Self::start(animates, |app, storage| seating::start(app, storage, series, None))
    }

    /// Starts on the screen that asks who is bowling, with these series saved from earlier nights.
    pub fn welcoming(history: &[Series]) -> Self {
        let mut program = Self::playing(&[]).has_history(history).beside(&[]);
        program.event_loop.app.ask_who_is_bowling();
        program.turn();
        program
    }

    pub fn has_history(&mut self, history: &[Series]) -> &mut Self {
        for series in history {
            Store::at(self.folder.path()).new_file(series).save(series).unwrap();
        }
        self
    }

    /// Saves a league of two games a night. Owls and Foxes have two bowlers, and Hares has one. The
    /// handicap is 200 less the average.
    pub fn has_league(&mut self) -> &mut Self {
        let league = league_file::decode(
            include_str!("../../../tests/cases/tuesday.toml"),
            "tuesday".parse().unwrap(),
        );
        let change = Change::begin_without_waiting(&Store::at(self.folder.path())).unwrap();
        leagues::save(change, &league.unwrap()).unwrap();
        self
    }

    pub fn showing(screen: impl Screen + 'static) -> Self {
        Self::start(true, |app, _| app.open(Box::new(screen)))
    }

    /// Starts a second program that shows `screen`, on this program's data folder.
    pub fn showing_beside(&self, screen: impl Screen + 'static) -> Self {
        Self::start_in(Rc::clone(&self.folder), Storage::new, false, |app, _| {
            app.open(Box::new(screen));
        })
    }

    fn turn(&mut self) -> &mut Self {
        assert!(!self.has_quit, "the program has quit");
        if self.event_loop.turn().is_err() {
            self.event_loop.finish();
            self.has_quit = true;
        } else if !self.event_loop.console.inputs.is_empty() {
            // Background work has finished, so the event loop takes another turn to read its
            // result.
            self.turn();
        }
        self
    }

    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.event_loop.console.inputs.extend(events.into_iter().map(Input::Terminal));
        self.turn()
    }

    /// Presses keys. A word is a key's name, such as `Enter`, or else characters to type.
    pub fn keys(&mut self, words: &str) -> &mut Self {
        self.send(keys(words).into_iter().map(Event::Key))
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send([Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })])
    }

    pub fn click_at(&mut self, place: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), place)
    }

    /// Where this text first starts on the screen.
    #[track_caller]
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.shows(text).screen();
        let place =
            |(row, line): (u16, &str)| Some((text::width(&line[..line.find(text)?]) as u16, row));
        (0..).zip(screen.lines()).find_map(place).unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.click_at(place)
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send([Event::Paste(text.to_owned())])
    }

    /// Presses `key` until `text` is on the screen.
    #[track_caller]
    pub fn press_until(&mut self, key: &str, text: &str) -> &mut Self {
        for _ in 0..20 {
            if self.screen().contains(text) {
                break;
            }
            self.keys(key);
        }
        self.shows(text)
    }

    /// In a form, replaces the text of the field with this label.
    #[track_caller]
    pub fn fill_in(&mut self, label: &str, text: &str) -> &mut Self {
        self.press_until("Down", &format!("▶{label}")).keys("Ctrl-u").keys(text)
    }

    /// In a form, picks one of a field's options.
    #[track_caller]
    pub fn choose(&mut self, label: &str, option: &str) -> &mut Self {
        self.press_until("Down", &format!("▶{label}"))
            .press_until("Right", &format!("← {option} →"))
    }

    /// Selects this bowler in the list that edits the bowlers.
    #[track_caller]
    pub fn point_at(&mut self, name: &str) -> &mut Self {
        self.press_until("Down", &format!("Editing bowlers: {name}"))
    }

    /// Lets time pass, and returns how often the program woke.
    pub fn wait(&mut self, seconds: f32) -> usize {
        let horizon = self.event_loop.console.now + Duration::from_secs_f32(seconds);
        self.event_loop.console.horizon = horizon;
        let mut wake_ups = 0;
        while self.turn().event_loop.console.now < horizon {
            wake_ups += 1;
        }
        wake_ups
    }

    /// Moves the clock on in one step, as if the computer had been asleep.
    pub fn skip_minutes(&mut self, minutes: u64) -> &mut Self {
        let console = &mut self.event_loop.console;
        console.now += Duration::from_mins(minutes);
        console.horizon = console.now;
        self.turn()
    }

    pub fn is_idle(&self) -> bool {
        self.event_loop.app.wake_at().is_none()
    }

    pub fn series(&self) -> &Series {
        self.event_loop.app.series(CardId::FIRST).unwrap()
    }

    /// Reads every saved series, newest first.
    pub fn saved(&self) -> Vec<Series> {
        let listing = listing::all(&Store::at(self.folder.path())).unwrap();
        listing.into_iter().map(|listed| listed.series.unwrap()).collect()
    }

    /// Returns the current game as one string for each bowler, such as `Ana X|7/`.
    pub fn games(&self) -> Vec<String> {
        let line = |entry: &Entry| {
            let marks = entry.game().map(ToString::to_string).unwrap_or_default();
            format!("{} {marks}", entry.label()).trim_end_matches([' ', '|']).to_owned()
        };
        self.series().current().entries().map(line).collect()
    }

    pub fn in_colour(&mut self) -> &mut Self {
        self.event_loop.theme = Theme::Full;
        self
    }

    pub fn resize(&mut self, size: (u16, u16)) -> &mut Self {
        self.event_loop.console.resize(size);
        self.turn()
    }

    pub fn buffer(&self) -> &Buffer {
        &self.event_loop.console.buffer
    }

    pub fn screen(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.into()).map(|row| {
            let mut line = String::new();
            let mut cells = row.iter();
            while let Some(cell) = cells.next() {
                line += cell.symbol();
                cells.by_ref().take(text::width(cell.symbol()).saturating_sub(1)).for_each(drop);
            }
            line.trim_end().to_owned() + "\n"
        });
        rows.collect()
    }

    /// Draws the screen in a window of another size, and then restores the usual size.
    pub fn screen_at(&mut self, size: (u16, u16)) -> String {
        let screen = self.resize(size).screen();
        self.resize(USUAL_SIZE);
        screen
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }

    pub fn snapshot(&mut self, name: &str) -> &mut Self {
        let screens = SIZES.map(|size| format!("{size:?}\n{}", self.screen_at(size)));
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, screens.concat());
        });
        self
    }
}
