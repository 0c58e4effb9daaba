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
use crate::tui::live_card::LiveCard;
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
    pub fn open(intent: Option<Repair>, card: &mut LiveCard) -> Outcome<Next> {
        // If Up or Down was pressed just before, the scorer was heading for that bowler's frames
        // and did not mean to change the turn. So those changes of turn are undone.
        if card.choices > 0
            && !card.shows_earlier_game()
            && let Some(chosen) = turn::up(card.round())
            && let Some(ball) = chosen.balls().last()
        {
            let at = FrameRef { bowler: chosen.id(), frame: ball.frame() };
            (0..card.choices).try_for_each(|_| card.undo())?;
            card.notice = None;
            return Ok(Self::open_for(intent, at, card));
        }
        let (entry, ball) = card.round().last_ball().ok_or_else(|| match card.game() {
            0 => Notice::refusal("There is no frame to correct yet."),
            _ => Notice::refusal("There is no frame to correct yet. PageUp shows the game before."),
        })?;
        Ok(Self::open_for(intent, FrameRef { bowler: entry.id(), frame: ball.frame() }, card))
    }

    pub fn open_at(at: FrameRef, card: &mut LiveCard) -> Next {
        Self::open_for(None, at, card)
    }

    fn open_for(intent: Option<Repair>, at: FrameRef, card: &mut LiveCard) -> Next {
        card.keypad.end_ball();
        Next::mode(Self { draft: Draft::new(at, card.round()), column: at.frame, intent })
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
    fn select(&mut self, FrameRef { bowler, frame }: FrameRef, card: &mut LiveCard) {
        if let Some(game) = card.round().entry(bowler).and_then(Entry::game) {
            let frame = frame.clamp(1, (game.frames_finished() + 1).min(Game::FRAMES));
            (self.draft, self.column) =
                (Draft::new(FrameRef { bowler, frame }, card.round()), frame);
            card.keypad.end_ball();
        }
    }

    fn select_bowler(&mut self, direction: Direction, card: &mut LiveCard) {
        let round = card.round();
        let next = round
            .around(self.draft.at.bowler, direction)
            .find_map(|entry| Some((entry.id(), entry.game()?)));
        if let Some((bowler, game)) = next {
            let frame = self.column.min(game.frames_begun()).max(1);
            self.draft = Draft::new(FrameRef { bowler, frame }, round);
        }
        card.keypad.end_ball();
    }

    fn apply(&self, card: &mut LiveCard) -> Outcome<Next> {
        if !self.draft.is_empty() {
            let what = self.describe(card.round());
            card.change_round(|round| {
                repair::correct(round, self.draft.at, self.draft.rolls()).map(|()| what)
            })?;
        }
        Ok(Next::CurrentBall)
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

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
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
                return self.update(Action::Repair(repair), card);
            }
            Action::Confirm if !card.keypad.has_picked() => return self.apply(card),
            Action::Erase => self.draft.erase(card)?,
            Action::Left => self.select(FrameRef { frame: at.frame - 1, ..at }, card),
            Action::Right => self.select(FrameRef { frame: at.frame + 1, ..at }, card),
            Action::Click(Target::Frame(clicked)) => self.select(clicked, card),
            Action::Click(Target::Bowler(bowler)) => self.select(FrameRef { bowler, ..at }, card),
            Action::Up => self.select_bowler(Direction::Up, card),
            Action::Down => self.select_bowler(Direction::Down, card),
            Action::EarlierGame | Action::LaterGame => {
                card.turn_page(if action == Action::EarlierGame { -1 } else { 1 })?;
                return Ok(Next::Rest);
            }
            Action::Repair(Repair::MoveFrame) => return Moving::open(at, card),
            Action::Repair(Repair::PutInFrame) => return PuttingIn::open(at, card),
            Action::Repair(Repair::TakeOutFrame) => return TakingOut::open(at, card),
            Action::Repair(Repair::Ball) => return ShiftingBalls::open(Some(at), card),
            Action::Delete => {
                let what = format!("Deleted {}", repair::describe_frame(card.round(), at));
                card.change_round(|round| repair::delete_frame(round, at).map(|()| what))?;
                return Ok(Next::CurrentBall);
            }
            Action::Split => return toggle_split(at, card),
            _ => self.draft.type_ball(action, card)?,
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        !self.draft.is_empty()
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let guidance = self.draft.guidance(card).unwrap_or(match self.intent {
            Some(Repair::MoveFrame) => "Go to the frame to move, and press Enter.",
            Some(Repair::PutInFrame) => "Go to where the missed frame belongs, and press Enter.",
            Some(Repair::TakeOutFrame) => "Go to the frame to take out, and press Enter.",
            Some(Repair::Ball) | None => "Type the frame again, then Enter.",
        });
        let prompt = format!("{}. {guidance}", self.describe(card.round()));
        let mut after = card.round().clone();
        if self.draft.is_full()
            && repair::correct(&mut after, self.draft.at, self.draft.rolls()).is_ok()
        {
            return self.draft.preview(after, prompt, card);
        }
        let mut panel = self.draft.panel(prompt, card);
        if self.draft.is_empty() && !card.keypad.is_pin_entry() && self.intent.is_none() {
            let advice =
                "A frame missed here: i. This one keyed twice: t. One ball missed or extra: b.";
            panel.body = Body::Offers(Offers { names: Vec::new(), advice });
        }
        panel
    }

    fn question(&self) -> Option<&'static str> {
        Some("Fix a frame")
    }

    fn hint(&self, hint: Hint, card: &LiveCard) -> Option<Hint> {
        match hint.action {
            // The prompt already says to type, so the footer's room goes to the other repairs.
            ball if ball.is_ball() && self.draft.is_empty() => None,
            Action::Confirm if self.draft.is_empty() && self.intent.is_some() => {
                Some(hint.saying("this one"))
            }
            action if self.would_drop(action) => None,
            Action::EarlierGame if card.series().last_index() == 0 => None,
            _ => self.draft.hint(hint, card),
        }
    }
}

pub fn toggle_split(at: FrameRef, card: &mut LiveCard) -> Outcome<Next> {
    let frame = repair::describe_frame(card.round(), at);
    card.change_round(|round| {
        Ok(format!(
            "{frame}, {}",
            if repair::toggle_split(round, at)?.is_split() { "a split" } else { "not a split" }
        ))
    })?;
    Ok(Next::CurrentBall)
}
