//! A visitor's few frames against one of the house's bowlers. Nothing of it is saved.

use std::time::Duration;

use bowling::{Game, Rack, Roll, Rules};
use ratatui::prelude::*;

use super::assets;
use super::simulator::Simulator;
use crate::card::Role;
use crate::odds::Skill;
use crate::series::{BowlerId, Entry, HandicapRules, Person, Play, Round, Series, early_finish};
use crate::tui::keys::{Action, Hint};
use crate::tui::live_card::Keypad;
use crate::tui::model::Model;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::broadcast::{Broadcast, Extras, Moment, Phase, view};
use crate::tui::theme::Theme;
use crate::tui::widgets::Title;
use crate::wording::result;

pub const FRAMES: usize = 3;
const VISITOR: BowlerId = BowlerId(1);
const HOUSE: BowlerId = BowlerId(2);
/// The visitor is waiting for their turn, so the balls go by faster than in the demo.
const SPEED: f64 = 1.5;
/// The average that is simulated for a visitor who presses Space to bowl.
const VISITORS_AVERAGE: f64 = 165.0;

pub struct Challenge {
    /// The game before each of the visitor's balls, and then as it is now.
    rounds: Vec<Round>,
    /// The house bowler's game, simulated in advance. One frame is played after each of the
    /// visitor's.
    house_game: Game,
    simulator: Simulator,
    broadcast: Broadcast,
    notice: Option<Notice>,
}

impl Challenge {
    pub fn new(seed: u64) -> Self {
        let mut simulator = Simulator::new(seed);
        let house = simulator.rng.choice(assets::bowlers());
        let skill = Skill::near(house.map_or(VISITORS_AVERAGE, |house| house.average.get().into()));
        let entry =
            |id, name: &str| Entry::new(id, name.parse().ok().map(Person::named), Play::default());
        let entries =
            [entry(VISITOR, "Guest"), entry(HOUSE, house.map_or("House", |house| house.name))];
        let round = Round::new(Rules::Standard, HandicapRules::default(), entries);
        Self {
            broadcast: Broadcast::new(Series::of_round(round.clone()), 0, SPEED, Vec::new()),
            rounds: vec![round],
            house_game: simulator.bowl(&skill).unwrap_or_default(),
            simulator,
            notice: None,
        }
    }

    pub fn press(&mut self, action: Action, now: Duration) {
        self.notice = match (action, self.rack()) {
            (Action::Erase | Action::Undo, _) => {
                self.rounds.truncate((self.rounds.len() - 1).max(1));
                self.broadcast =
                    Broadcast::new(Series::of_round(self.round().clone()), 0, SPEED, Vec::new());
                self.wait_for_visitor();
                None
            }
            (_, Some(rack)) => self.bowl(action, rack, now).err(),
            // The first key after the last ball goes to the ending, so that it is never missed.
            (_, None) if self.broadcast.at().phase != Phase::Ending => {
                self.broadcast.pause_at(self.broadcast.end_of(0));
                None
            }
            (_, None) => {
                *self = Self::new(self.simulator.rng.u64(..));
                None
            }
        };
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.broadcast.advance_to(now);
        if !self.broadcast.is_playing() && self.rack().is_some() {
            self.wait_for_visitor();
        }
    }

    pub fn wake_at(&self, model: &Model) -> Option<Duration> {
        self.broadcast.wake_at(model)
    }

    pub fn title(&self) -> Title {
        Title::new(format!("Your {FRAMES} frames · practice, not saved"), " DEMO ", Role::Pointer)
    }

    pub fn hint(&self, hint: Hint) -> Option<Hint> {
        match (hint.action, self.rack()) {
            (Action::PlayPause, None) => Some(hint.saying("another go")),
            (action, None) if action.is_ball() => None,
            (Action::Erase, _) if self.rounds.len() == 1 => None,
            (_, Some(rack)) => Keypad::default().hint(hint, rack),
            (_, None) => Some(hint),
        }
    }

    pub fn render(&self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let prompt = match self.broadcast.at().phase {
            Phase::Ending => result::of_game(self.round())
                .map(|result| format!("{result}. Press any key for another go.")),
            _ if self.broadcast.is_playing() => None,
            _ => Some(
                "Your ball. Press Space to bowl it, or press the number of pins that you want."
                    .to_owned(),
            ),
        };
        let notice = self.notice.clone().or(prompt.map(Notice::alert));
        let extras = Extras {
            state: "Frame".to_owned(),
            lesson: Some(assets::lesson(self.broadcast.round())),
            notice,
        };
        view::render(&self.broadcast, extras, model, area, buffer, theme);
    }

    fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    /// The pins that the visitor faces, or `None` once the game is over.
    fn rack(&self) -> Option<Rack> {
        Some(self.round().entry(VISITOR)?.next_ball()?.rack())
    }

    fn wait_for_visitor(&mut self) {
        self.broadcast.pause_at(Moment {
            game: 0,
            balls: self.round().ball_count(),
            phase: Phase::Aiming,
        });
    }

    /// Bowls the visitor's ball. It counts at once, even if the house's ball is still on show.
    fn bowl(&mut self, action: Action, rack: Rack, now: Duration) -> Outcome {
        let roll = match action {
            Action::PlayPause => self.simulator.throw(&Skill::near(VISITORS_AVERAGE), rack),
            _ if action.is_ball() => Keypad::default().press(action, rack)?,
            _ => None,
        };
        let Some(roll) = roll else { return Ok(()) };
        let (mut round, balls) = (self.round().clone(), self.round().ball_count());
        round.roll_for(VISITOR, roll)?;
        if let Some(frame) = round
            .entry(VISITOR)
            .filter(|entry| !entry.is_mid_frame())
            .and_then(Entry::game)
            .map(Game::frames_finished)
        {
            let answer = self.house_game.frame(frame).map_or(&[][..], |frame| frame.balls());
            answer
                .iter()
                .map(|ball| ball.roll())
                .try_for_each(|roll: Roll| round.roll_for(HOUSE, roll))?;
            if frame == FRAMES {
                early_finish::finish_early(&mut round)?;
            }
        }
        self.broadcast.follow(Series::of_round(round.clone()), balls, now);
        self.rounds.push(round);
        Ok(())
    }
}
