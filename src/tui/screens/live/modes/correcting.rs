//! Selecting a frame, and retyping or deleting it.

use bowling::Game;

use super::draft::Draft;
use super::moving::Moving;
use super::putting_in::PuttingIn;
use super::shifting_balls::ShiftingBalls;
use super::taking_out::TakingOut;
use super::{Mode, Next};
use crate::series::{Direction, Entry, FrameRef, Round, repair, spaced_marks, turn};
use crate::tui::keys::{Action, Context, Hint, Repair, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::offers::Offers;
use crate::tui::screens::live::{Body, Panel};

pub struct Correcting {
    draft: Draft,
    /// The frame number that Up and Down aim for, even after passing a bowler with fewer frames.
    column: usize,
    /// The repair that was chosen by name, if any. Enter then applies it to the selected frame.
    intent: Option<Repair>,
}

impl Correcting {
    /// Starts at the frame of the latest ball.
    pub fn open(intent: Option<Repair>, lane: &mut Lane) -> Outcome<Next> {
        // If Up or Down was pressed just before, the scorer was heading for that bowler's frames
        // and did not mean to change the turn. So those changes of turn are undone.
        if lane.choices > 0
            && !lane.shows_earlier_game()
            && let Some(chosen) = turn::up(lane.round())
            && let Some(ball) = chosen.balls().last()
        {
            let at = FrameRef { bowler: chosen.id(), frame: ball.frame() };
            (0..lane.choices).try_for_each(|_| lane.undo())?;
            lane.notice = None;
            return Ok(Self::open_for(intent, at, lane));
        }
        let (entry, ball) = lane.round().last_ball().ok_or_else(|| match lane.game() {
            0 => Notice::refusal("There is no frame to correct yet."),
            _ => Notice::refusal("There is no frame to correct yet. PageUp shows the game before."),
        })?;
        Ok(Self::open_for(intent, FrameRef { bowler: entry.id(), frame: ball.frame() }, lane))
    }

    pub fn open_at(at: FrameRef, lane: &mut Lane) -> Next {
        Self::open_for(None, at, lane)
    }

    fn open_for(intent: Option<Repair>, at: FrameRef, lane: &mut Lane) -> Next {
        lane.keypad.end_ball();
        Next::mode(Self { draft: Draft::new(at, lane.round()), column: at.frame, intent })
    }

    /// The correction in words, such as "Ana, frame 3: 7 2 → X".
    fn describe(&self, round: &Round) -> String {
        match self.draft.balls() {
            [] => repair::describe_frame(round, self.draft.at),
            typed => format!(
                "{} → {}",
                repair::describe_frame(round, self.draft.at),
                spaced_marks(typed)
            ),
        }
    }

    /// Selects a frame, but none later than the next frame that the bowler will bowl.
    fn select(&mut self, FrameRef { bowler, frame }: FrameRef, lane: &mut Lane) {
        if let Some(game) = lane.round().entry(bowler).and_then(Entry::game) {
            let frame = frame.clamp(1, (game.frames_finished() + 1).min(Game::FRAMES));
            (self.draft, self.column) =
                (Draft::new(FrameRef { bowler, frame }, lane.round()), frame);
            lane.keypad.end_ball();
        }
    }

    fn select_bowler(&mut self, direction: Direction, lane: &mut Lane) {
        let round = lane.round();
        let next = round
            .around(self.draft.at.bowler, direction)
            .find_map(|entry| Some((entry.id(), entry.game()?)));
        if let Some((bowler, game)) = next {
            let frame = self.column.min(game.frames_begun()).max(1);
            self.draft = Draft::new(FrameRef { bowler, frame }, round);
        }
        lane.keypad.end_ball();
    }

    fn apply(&self, lane: &mut Lane) -> Outcome<Next> {
        if !self.draft.is_empty() {
            let what = self.describe(lane.round());
            lane.change_round(|round| {
                repair::correct(round, self.draft.at, self.draft.rolls()).map(|()| what)
            })?;
        }
        Ok(Next::Score)
    }

    /// Whether the action would drop what has been typed.
    fn would_drop(&self, action: Action) -> bool {
        let leaves_the_frame = matches!(
            action,
            Action::Left
                | Action::Right
                | Action::Up
                | Action::Down
                | Action::EarlierGame
                | Action::LaterGame
                | Action::Click(Target::Frame(_) | Target::Bowler(_))
        );
        let is_another_repair =
            matches!(action, Action::Repair(_) | Action::Delete | Action::Split);
        !self.draft.is_empty() && (leaves_the_frame || is_another_repair)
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
        let at = self.draft.at;
        match action {
            Action::Confirm
                if self.draft.is_empty()
                    && let Some(repair) = self.intent =>
            {
                return self.update(Action::Repair(repair), lane);
            }
            Action::Confirm if !lane.keypad.has_picked() => return self.apply(lane),
            Action::Erase => self.draft.erase(lane)?,
            Action::Left => self.select(FrameRef { frame: at.frame - 1, ..at }, lane),
            Action::Right => self.select(FrameRef { frame: at.frame + 1, ..at }, lane),
            Action::Click(Target::Frame(clicked)) => self.select(clicked, lane),
            Action::Click(Target::Bowler(bowler)) => self.select(FrameRef { bowler, ..at }, lane),
            Action::Up => self.select_bowler(Direction::Up, lane),
            Action::Down => self.select_bowler(Direction::Down, lane),
            Action::EarlierGame | Action::LaterGame => {
                lane.turn_page(if action == Action::EarlierGame { -1 } else { 1 })?;
                return Ok(Next::Rest);
            }
            Action::Repair(Repair::MoveFrame) => return Moving::open(at, lane),
            Action::Repair(Repair::PutInFrame) => return PuttingIn::open(at, lane),
            Action::Repair(Repair::TakeOutFrame) => return TakingOut::open(at, lane),
            Action::Repair(Repair::Ball) => return ShiftingBalls::open(Some(at), lane),
            Action::Delete => {
                let what = format!("Deleted {}", repair::describe_frame(lane.round(), at));
                lane.change_round(|round| repair::delete_frame(round, at).map(|()| what))?;
                return Ok(Next::Score);
            }
            Action::Split => return toggle_split(at, lane),
            _ => self.draft.type_ball(action, lane)?,
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        !self.draft.is_empty()
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let guidance = self.draft.guidance(lane).unwrap_or(match self.intent {
            Some(Repair::MoveFrame) => "Go to the frame to move, and press Enter.",
            Some(Repair::PutInFrame) => "Go to where the missed frame belongs, and press Enter.",
            Some(Repair::TakeOutFrame) => "Go to the frame to take out, and press Enter.",
            Some(Repair::Ball) | None => "Type the frame again, then Enter.",
        });
        let prompt = format!("{}. {guidance}", self.describe(lane.round()));
        let mut after = lane.round().clone();
        if self.draft.is_full()
            && repair::correct(&mut after, self.draft.at, self.draft.rolls()).is_ok()
        {
            return self.draft.preview(after, prompt, lane);
        }
        let mut panel = self.draft.panel(prompt, lane);
        if self.draft.is_empty() && !lane.keypad.is_pin_entry() && self.intent.is_none() {
            let advice =
                "A frame missed here: i. This one keyed twice: t. One ball missed or extra: b.";
            panel.body = Body::Offers(Offers { names: Vec::new(), advice });
        }
        panel
    }

    fn question(&self) -> Option<&'static str> {
        Some("Fix a frame")
    }

    fn hint(&self, hint: Hint, lane: &Lane) -> Option<Hint> {
        match hint.action {
            // The prompt already says to type, so the footer's room goes to the other repairs.
            ball if ball.is_ball() && self.draft.is_empty() => None,
            Action::Confirm if self.draft.is_empty() && self.intent.is_some() => {
                Some(hint.saying("this one"))
            }
            action if self.would_drop(action) => None,
            Action::EarlierGame if lane.series().last_index() == 0 => None,
            _ => self.draft.hint(hint, lane),
        }
    }
}

pub fn toggle_split(at: FrameRef, lane: &mut Lane) -> Outcome<Next> {
    let frame = repair::describe_frame(lane.round(), at);
    lane.change_round(|round| {
        Ok(format!(
            "{frame}, {}",
            if repair::toggle_split(round, at)? { "a split" } else { "not a split" }
        ))
    })?;
    Ok(Next::Score)
}
