//! Selecting a frame, and retyping or deleting it.

use bowling::{Ball, Game, Rack};

use super::moving::Moving;
use super::{Mode, Next, scoring};
use crate::series::{Direction, Entry, FrameRef, Refusal, Round, spaced_marks};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Button;
use crate::tui::widgets::Focus;

pub struct Correcting {
    at: FrameRef,
    /// The frame to return to after passing a bowler who has fewer.
    column: usize,
    /// The bowler's game up to this frame, and then what has been typed.
    draft: Game,
}

impl Correcting {
    /// Starts at the frame of the latest ball.
    pub fn open(lane: &mut Lane) -> Outcome<Next> {
        // Up or Down just before this was on the way to that bowler's frames, not a change of turn.
        if let Some(chosen) =
            lane.round().up().filter(|_| lane.choices > 0 && !lane.shows_earlier_game())
            && let Some(ball) = chosen.balls().last()
        {
            let at = FrameRef { bowler: chosen.id, frame: ball.frame() };
            (0..lane.choices).try_for_each(|_| lane.undo())?;
            lane.notice = None;
            return Ok(Self::open_at(at, lane));
        }
        let (entry, ball) = lane.round().last_ball().ok_or_else(|| match lane.game() {
            0 => Notice::refusal("There is no frame to correct yet."),
            _ => Notice::refusal("There is no frame to correct yet. PageUp shows the game before."),
        })?;
        Ok(Self::open_at(FrameRef { bowler: entry.id, frame: ball.frame() }, lane))
    }

    pub fn open_at(at: FrameRef, lane: &mut Lane) -> Next {
        lane.keypad.end_ball();
        Next::mode(Self::new(lane.round(), at, at.frame))
    }

    fn new(round: &Round, at: FrameRef, column: usize) -> Self {
        Self { at, column, draft: round.game_before(at).unwrap_or_default() }
    }

    fn typed(&self) -> &[Ball] {
        self.draft.frame(self.at.frame).map_or(&[], |frame| frame.balls())
    }

    /// The pins that the next ball typed would face, unless the frame is full.
    fn rack(&self) -> Option<Rack> {
        self.draft.next_ball().filter(|next| next.frame() == self.at.frame).map(|next| next.rack())
    }

    /// "Ana, frame 3: 7 2 → X"
    fn describe(&self, round: &Round) -> String {
        match self.typed() {
            [] => round.describe_frame(self.at),
            typed => format!("{} → {}", round.describe_frame(self.at), spaced_marks(typed)),
        }
    }

    /// Goes no further than the bowler's next frame.
    fn select(&mut self, FrameRef { bowler, frame }: FrameRef, lane: &mut Lane) {
        if let Some(game) = lane.round().entry(bowler).and_then(Entry::game) {
            let frame = frame.clamp(1, (game.frames_finished() + 1).min(Game::FRAMES));
            *self = Self::new(lane.round(), FrameRef { bowler, frame }, frame);
            lane.keypad.end_ball();
        }
    }

    fn select_bowler(&mut self, direction: Direction, lane: &mut Lane) {
        let round = lane.round();
        let next = round
            .around(self.at.bowler, direction)
            .find_map(|entry| Some((entry.id, entry.game()?)));
        if let Some((bowler, game)) = next {
            let frame = self.column.min(game.frames_begun()).max(1);
            *self = Self::new(round, FrameRef { bowler, frame }, self.column);
        }
        lane.keypad.end_ball();
    }

    fn type_ball(&mut self, action: Action, lane: &mut Lane) -> Outcome {
        let rack = self.rack().ok_or_else(|| {
            Notice::refusal("That frame is full. Press Enter to apply it, or Backspace to erase.")
        })?;
        if let Some(roll) = lane.keypad.press(action, rack)? {
            self.draft.roll(roll).map_err(Refusal::from)?;
            lane.keypad.end_ball();
        }
        Ok(())
    }

    fn erase(&mut self, lane: &mut Lane) -> Outcome {
        if lane.keypad.has_picked() {
            lane.keypad.end_ball();
        } else if self.typed().is_empty() {
            return Err(Notice::refusal("Nothing is typed here. Press Esc to go back."));
        } else {
            self.draft = self.draft.rewound(self.draft.balls().len() - 1);
        }
        Ok(())
    }

    fn apply(&self, lane: &mut Lane) -> Outcome<Next> {
        let rolls: Vec<_> = self.typed().iter().map(|ball| ball.roll()).collect();
        if !rolls.is_empty() {
            let what = self.describe(lane.round());
            lane.change_round(|round| round.correct(self.at, rolls).map(|()| what))?;
        }
        Ok(Next::Score)
    }

    /// Whether the action would drop what has been typed.
    fn would_drop(&self, action: Action) -> bool {
        use Action::{Click, Delete, Down, EarlierGame, LaterGame, Left, Move, Right, Split, Up};
        let moves = matches!(
            action,
            Left | Right
                | Up
                | Down
                | EarlierGame
                | LaterGame
                | Click(Target::Frame(_) | Target::Bowler(_))
        );
        !self.typed().is_empty() && (moves || matches!(action, Move | Delete | Split))
    }

    fn can_confirm(&self, lane: &Lane) -> bool {
        !self.typed().is_empty() || lane.keypad.has_picked()
    }
}

impl Mode for Correcting {
    fn context(&self) -> Context {
        Context::Correcting
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        if self.would_drop(action) {
            return Err(Notice::refusal(
                "First press Enter to apply this correction, or Esc to drop it.",
            ));
        }
        match action {
            Action::Confirm if !lane.keypad.has_picked() => return self.apply(lane),
            Action::Erase => self.erase(lane)?,
            Action::Left => self.select(FrameRef { frame: self.at.frame - 1, ..self.at }, lane),
            Action::Right => self.select(FrameRef { frame: self.at.frame + 1, ..self.at }, lane),
            Action::Click(Target::Frame(at)) => self.select(at, lane),
            Action::Click(Target::Bowler(bowler)) => {
                self.select(FrameRef { bowler, ..self.at }, lane)
            }
            Action::Up => self.select_bowler(Direction::Up, lane),
            Action::Down => self.select_bowler(Direction::Down, lane),
            Action::EarlierGame | Action::LaterGame => {
                lane.turn_page(if action == Action::EarlierGame { -1 } else { 1 })?;
                return Ok(Next::Rest);
            }
            Action::Move => return Moving::open(self.at, lane),
            Action::Delete => {
                let what = format!("Deleted {}", lane.round().describe_frame(self.at));
                lane.change_round(|round| round.delete_frame(self.at).map(|()| what))?;
                return Ok(Next::Score);
            }
            Action::Split => return toggle_split(self.at, lane),
            _ => self.type_ball(action, lane)?,
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        !self.typed().is_empty()
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let guidance = if self.rack().is_none() {
            "Press Enter to apply it."
        } else if lane.keypad.is_pin_entry() {
            "Pick the pins left, then Enter."
        } else if self.typed().is_empty() {
            "Type the frame again, then Enter."
        } else {
            "Type the next ball, then Enter."
        };
        let mut buttons = lane.keypad.buttons(self.rack());
        if !buttons.is_empty() {
            buttons.push(Button::new("OK", Action::Confirm, self.can_confirm(lane)));
        }
        let prompt = format!("{}. {guidance}", self.describe(lane.round()));
        Panel {
            body: scoring::body(self.at.bowler, self.rack(), lane),
            buttons,
            ..Panel::asking(lane, Focus::Frame(self.at, self.typed()), prompt)
        }
    }

    fn question(&self) -> Option<&'static str> {
        Some("Fix a frame")
    }

    fn hint(&self, hint: Hint, lane: &Lane) -> Option<Hint> {
        let works = match hint.action {
            // The sentence says to type, which leaves the footer to the other repairs.
            ball if ball.is_ball() && self.typed().is_empty() => false,
            Action::Confirm if lane.keypad.has_picked() => {
                return lane.keypad.hint(hint, self.rack()?);
            }
            ball if ball.is_ball() => return lane.keypad.hint(hint, self.rack()?),
            Action::Confirm | Action::Erase => self.can_confirm(lane),
            action if self.would_drop(action) => false,
            Action::EarlierGame => lane.series().last_index() > 0,
            _ => true,
        };
        works.then_some(hint)
    }
}

pub fn toggle_split(at: FrameRef, lane: &mut Lane) -> Outcome<Next> {
    let frame = lane.round().describe_frame(at);
    lane.change_round(|round| {
        Ok(format!("{frame}, {}", if round.toggle_split(at)? { "a split" } else { "not a split" }))
    })?;
    Ok(Next::Score)
}
