//! The state of the whole program: the model, the stack of open screens, and which of them gets the
//! keys.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::widgets::Widget;

use super::commands::{Choice, Commands};
use super::keys::{Action, Context, Hint, Key};
use super::live_card::{Checkpoint, LiveCard};
use super::model::{CardId, Model};
use super::notice::Notice;
use super::screens::{
    Demo, DemoOptions, Desk, Effect, Event, FileWork, History, LeagueScreen, Live, Screen, Seating,
    Statistics, TournamentScreen,
};
use super::theme::Theme;
use super::widgets::{Footer, Message};
use super::words::{self, Verdict, Words};
use crate::clock::Moment;
use crate::evening::Evening;
use crate::series::Series;

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 12;

pub struct App {
    pub(super) model: Model,
    /// The open screens, from the bottom of the stack to the top.
    screens: Vec<(ScreenId, Box<dyn Screen>)>,
    screens_opened: u64,
    /// The effects that screens have asked for and the event loop has not yet carried out.
    asked: VecDeque<(ScreenId, Effect)>,
    last_key: Option<Key>,
    words: Words<BeforeLetter>,
    /// The list of commands, if it is open. It takes the keys from the screen beneath.
    commands: Option<Commands>,
    /// The part of the window that was last drawn in. Clicks are measured against it.
    page: Rect,
}

/// Identifies an open screen. An id is never reused, so an answer for a screen that has closed
/// cannot reach another screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenId(u64);

/// The state before a letter was keyed, kept in case the letter turns out to start a word.
struct BeforeLetter {
    screens: usize,
    card_id: CardId,
    checkpoint: Checkpoint,
    evening: Evening,
}

impl App {
    pub fn new(animates: bool, clock: Moment) -> Self {
        let mut model = Model::new(animates);
        model.clock = clock;
        Self {
            model,
            screens: Vec::new(),
            screens_opened: 0,
            asked: VecDeque::new(),
            last_key: None,
            words: Words::new(),
            commands: None,
            page: Rect::ZERO,
        }
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.screens_opened += 1;
        let id = ScreenId(self.screens_opened);
        self.screens.push((id, screen));
        self.send(id, Event::Opened);
    }

    /// Asks for the bowlers' names, over the card that is on top.
    pub fn ask_who_is_bowling(&mut self) {
        self.act(Action::Open(Context::Welcome));
    }

    #[cfg(test)]
    pub fn series(&self, card_id: CardId) -> Option<&Series> {
        self.model.card(card_id).map(LiveCard::series)
    }

    /// The cards to print in the terminal when the program ends. A desk prints only the cards that
    /// it could not save.
    pub fn cards_to_print(&self) -> impl Iterator<Item = &Series> {
        let cards = self.model.cards().map(|(_, card)| card);
        cards
            .filter(|card| card.at_desk().is_none() || card.save_failure().is_some())
            .map(LiveCard::series)
    }

    pub fn save_failure(&self) -> Option<&str> {
        self.model.save_failure()
    }

    pub fn notify(&mut self, notice: Notice) {
        self.send_to_top(Event::Notice(notice));
    }

    /// Closes every other screen and shows this card. At a desk, the desk's screen stays open
    /// and shows the card.
    pub(super) fn show_card(&mut self, card_id: CardId) {
        self.end_word();
        if self.model.is_desk() {
            self.screens.truncate(1);
            return self.send_to_top(Event::Seated(card_id, Seating::AlreadyThere));
        }
        self.screens.clear();
        self.open(Box::new(Live::new(card_id)));
    }

    /// Closes every screen and opens the desk. The model must already have the desk's lanes.
    pub(super) fn show_desk(&mut self, notice: Option<Notice>) {
        self.screens.clear();
        self.open(Box::new(Desk::new(&self.model)));
        if let Some(notice) = notice {
            self.notify(notice);
        }
    }

    /// Closes a screen unless it is the only one open, because Esc never quits.
    pub(super) fn close(&mut self, id: ScreenId) {
        if self.screens.len() > 1 {
            self.screens.retain(|(open, _)| *open != id);
            self.send_to_top(Event::Uncovered);
        }
    }

    pub(super) fn is_open(&self, id: ScreenId) -> bool {
        self.screens.iter().any(|(open, _)| *open == id)
    }

    pub(super) fn next_effect(&mut self) -> Option<(ScreenId, Effect)> {
        self.asked.pop_front()
    }

    pub(super) fn send(&mut self, to: ScreenId, event: Event) {
        if let Some((_, screen)) = self.screens.iter_mut().find(|(id, _)| *id == to) {
            let effects = screen.receive(event, &mut self.model);
            self.asked.extend(effects.into_iter().map(|effect| (to, effect)));
        }
    }

    pub(super) fn send_to_top(&mut self, event: Event) {
        if let Some(&(top, _)) = self.screens.last() {
            self.send(top, event);
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        self.last_key = Some(key);
        self.model.typed = if let Key::Char(character) = key { Some(character) } else { None };
        // A ball's key closes an empty list of commands and is scored. The exception is f, for a
        // foul, because many searches start with it.
        if self.model.has_typed_a_ball() && !matches!(key, Key::Char('f' | 'F')) {
            self.commands.take_if(|commands| commands.is_blank());
        }
        if self.commands.is_some() {
            self.act(Context::Commands.action(key));
        } else if !self.takes_as_word(key) {
            self.act(self.action_of(key));
        }
    }

    /// Returns true if the key is part of a word, such as a name typed where letters are commands.
    /// The caller must then not act on the key.
    fn takes_as_word(&mut self, key: Key) -> bool {
        let (context, now, word) = (self.screen_context(), self.model.now, self.words.word());
        let verdict = match key {
            Key::Char(character) => {
                let meaning = (context, self.action_of(key));
                let (card_id, screens, model) = (self.card_id(), self.screens.len(), &self.model);
                self.words.type_character(character, meaning, now, || {
                    let (checkpoint, evening) =
                        (Checkpoint::of(&model[card_id?]), model.evening.clone());
                    Some(BeforeLetter { screens, card_id: card_id?, checkpoint, evening })
                })
            }
            Key::Code(KeyCode::Enter) => self.words.enter(context, now),
            Key::Code(KeyCode::Backspace) if word.is_some() => {
                self.words.erase();
                Verdict::Word
            }
            _ => return self.end_word() && context.action(key) == Action::Back,
        };
        match verdict {
            Verdict::Act => return false,
            Verdict::Word => {}
            Verdict::TakeBack(before) => self.take_back(before),
        }
        if key == Key::Code(KeyCode::Enter) {
            self.enter_word();
        } else {
            self.show_word();
        }
        true
    }

    fn take_back(&mut self, BeforeLetter { screens, card_id, checkpoint, evening }: BeforeLetter) {
        let showed_chances = self.model[card_id].shows_chances;
        checkpoint.restore(&mut self.model[card_id]);
        self.model.evening = evening;
        self.screens.truncate(screens);
        self.send_to_top(Event::TakenBack);
        let shows_chances = self.model[card_id].shows_chances;
        if shows_chances != showed_chances {
            self.ask(vec![FileWork::RememberChances(shows_chances).into()]);
        }
    }

    fn show_word(&mut self) {
        let advice = if self.model.is_desk() {
            "This lane is in use. For a new party, choose a free lane."
        } else {
            "Enter adds this bowler."
        };
        if let Some(card_id) = self.card_id() {
            self.model[card_id].notice = self.words.word().map(|word| words::notice(word, advice));
        }
    }

    /// Handles Enter after a word. Away from a desk the word is probably a latecomer's name, so it
    /// is offered as a new bowler. At a desk it is more likely to be the next party's name, so it
    /// is not offered.
    fn enter_word(&mut self) {
        self.show_word();
        if let Some(word) = self.words.end()
            && !self.model.is_desk()
        {
            self.act(Action::Open(Context::Naming));
            self.send_to_top(Event::Pasted(word));
        }
    }

    /// Stops watching the latest letters, so that they can no longer be taken back. Returns true if
    /// they were a word.
    pub(super) fn end_word(&mut self) -> bool {
        let was_word = self.words.end().is_some();
        if was_word {
            self.show_word();
        }
        was_word
    }

    /// Gives the last key to the screen now on top, if `is_wanted` accepts its action there.
    pub(super) fn repeat_key(&mut self, is_wanted: fn(Action) -> bool) {
        if let Some(action) = self.last_key.map(|key| self.action_of(key))
            && is_wanted(action)
        {
            self.act(action);
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        self.forget_key();
        self.commands = None;
        self.send_to_top(Event::Pasted(text));
    }

    pub(super) fn click(&mut self, position: Position) {
        let (Some(screen), Some([_, body, footer])) = (self.top(), areas(self.page)) else {
            return;
        };
        let action = if footer.contains(position) {
            Footer::new(self.hints(), footer).action_at(position)
        } else if let Some(commands) = &self.commands {
            commands.action_at(body, position)
        } else {
            screen.action_at(&self.model, body, position)
        };
        if self.words.word().is_some() && action == Some(Action::Confirm) {
            return self.enter_word();
        }
        self.forget_key();
        if let Some(action) = action {
            self.act(action);
        }
    }

    /// Treats the mouse wheel as an arrow key, on screens that use that arrow.
    pub(super) fn scroll(&mut self, arrow: Action) {
        self.forget_key();
        if self.commands.is_some() || self.screen_context().has(arrow) {
            self.act(arrow);
        }
    }

    /// When the top screen next needs drawing without any input, as it does in an animation.
    pub(super) fn wake_at(&self) -> Option<Duration> {
        self.top()?.wake_at(&self.model)
    }

    pub(super) fn advance_to(&mut self, now: Duration, clock: Moment) {
        self.model.now = now;
        self.model.clock = clock;
        self.send_to_top(Event::TimePassed);
    }

    pub(super) fn draw(&mut self, window: Rect, buffer: &mut Buffer, theme: Theme) {
        let Some(base) = self.screens.iter().rposition(|(_, screen)| !screen.is_popup()) else {
            return;
        };
        let largest = self.screens[base].1.largest_size(&self.model);
        self.page = window.centered(
            Constraint::Length(largest.width.min(window.width)),
            Constraint::Length(largest.height.min(window.height)),
        );
        let Some([title, body, footer]) = areas(self.page) else {
            let brief = self.top().map(|screen| screen.in_brief(&self.model)).unwrap_or_default();
            let text = format!("Needs {LEAST_WIDTH}x{LEAST_HEIGHT}. Keys still work. {brief}");
            return Message::new(&Notice::news(text), theme).render(window, buffer);
        };
        Footer::new(self.hints(), footer).render(buffer, theme);
        self.screens[base].1.title(&self.model).render(title, buffer, theme);
        for (_, screen) in &mut self.screens[base..] {
            screen.draw(&self.model, body, buffer, theme);
        }
        if let Some(commands) = &self.commands {
            commands.draw(body, buffer, theme);
        }
    }

    fn act(&mut self, action: Action) {
        match self.commands.as_mut().map(|commands| commands.update(action)) {
            None => self.act_on_screen(action),
            Some(Choice::Open) => {}
            Some(Choice::Made(actions)) => {
                self.commands = None;
                self.forget_key();
                for action in actions {
                    self.act_on_screen(action);
                }
            }
        }
    }

    fn act_on_screen(&mut self, action: Action) {
        let card_id = self.card_id().unwrap_or(CardId::FIRST);
        if matches!(action, Action::Lane(_) | Action::GoToLane) && self.model.is_desk() {
            self.screens.truncate(1);
        }
        let part = self.model.card(card_id).and_then(|card| card.series().occasion().tournament());
        let tournament = part.map(|part| part.tournament.clone());
        let Some((_, screen)) = self.screens.last_mut() else { return };
        let effects = match action {
            Action::Quit if !screen.is_locked() => vec![Effect::Quit],
            Action::Suspend if !screen.is_locked() => vec![Effect::Suspend],
            Action::Repaint => vec![Effect::Repaint],
            Action::Commands if !screen.is_locked() => {
                self.commands =
                    Some(Commands::new(screen.context(&self.model), self.model.is_desk()));
                Vec::new()
            }
            Action::History => vec![Effect::open(History::new(card_id, false))],
            Action::League | Action::Tournament
                if action == Action::Tournament || tournament.is_some() =>
            {
                vec![Effect::open(TournamentScreen::over_card(card_id, tournament))]
            }
            Action::League => vec![Effect::open(LeagueScreen::for_a_card(card_id))],
            Action::AllStatistics => vec![Effect::open(Statistics::of_everything())],
            Action::Desk => vec![FileWork::OpenDesk.into()],
            Action::Demo => {
                let seed = self.model.now.as_nanos() as u64;
                vec![Effect::open(Demo::new(DemoOptions { seed, speed: 1.0, kiosk: false }))]
            }
            action => screen.update(action, &mut self.model),
        };
        self.ask(effects);
    }

    /// Queues effects for the screen that is on top.
    fn ask(&mut self, effects: Vec<Effect>) {
        if let Some(&(top, _)) = self.screens.last() {
            self.asked.extend(effects.into_iter().map(|effect| (top, effect)));
        }
    }

    fn forget_key(&mut self) {
        self.end_word();
        self.last_key = None;
        self.model.typed = None;
    }

    /// The key's action on the top screen. At a desk no letter quits, because it may start a name
    /// such as Quinn.
    fn action_of(&self, key: Key) -> Action {
        match (self.screen_context().action(key), key) {
            (Action::Quit, Key::Char(_)) if self.model.is_desk() => Action::Unbound,
            (action, _) => action,
        }
    }

    fn screen_context(&self) -> Context {
        self.top().map_or(Context::Card, |screen| screen.context(&self.model))
    }

    /// The card that is being scored, even if another screen is over it.
    fn card_id(&self) -> Option<CardId> {
        self.screens.iter().rev().find_map(|(_, screen)| screen.card_id())
    }

    /// The keys that work now, for the footer.
    fn hints(&self) -> Vec<Hint> {
        let Some(screen) = self.top() else { return Vec::new() };
        let is_desk = self.model.is_desk();
        if self.commands.is_some() {
            return Context::Commands
                .hints()
                .filter(|hint| hint.action != Action::Commands)
                .collect();
        }
        if self.words.word().is_some() {
            return Context::Word
                .hints()
                .filter(|hint| hint.action == Action::Back || !is_desk)
                .collect();
        }
        let can_go_back = self.screens.len() > 1 || screen.has_way_back(&self.model);
        let hints = screen.context(&self.model).hints();
        hints
            .filter(|hint| hint.action != Action::Back || can_go_back)
            .filter(|hint| hint.action != Action::Commands || !screen.is_locked())
            .filter_map(|hint| screen.hint(hint, &self.model))
            .map(|hint| if is_desk { hint.at_a_desk() } else { hint })
            .collect()
    }

    fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(|(_, screen)| screen.as_ref())
    }
}

/// Splits the window into the title bar, body and footer. Returns `None` if it is too small.
fn areas(window: Rect) -> Option<[Rect; 3]> {
    let rows =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]);
    (window.width >= LEAST_WIDTH && window.height >= LEAST_HEIGHT).then(|| rows.areas(window))
}
