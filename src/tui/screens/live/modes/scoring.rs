//! The card's usual mode, in which a key scores the next ball.

use bowling::notation;

use super::correcting::{self, Correcting};
use super::next_game::NextGame;
use super::shifting_balls::ShiftingBalls;
use super::whole_scores::WholeScores;
use super::{Mode, Next, arrivals, balls, turns};
use crate::card::Role;
use crate::series::{
    Direction, Entry, FrameRef, MatchScore, Presence, Refusal, Round, early_finish, repair, turn,
};
use crate::text;
use crate::tui::keys::{Action, Context, Hint, Purpose, Repair, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::typing;
use crate::tui::widgets::Focus;
use crate::wording::{call, needs, result};

/// How many columns of text fit on one line of an 80-column window.
const USUAL_LINE: usize = 76;

pub struct Scoring;

impl Mode for Scoring {
    fn context(&self) -> Context {
        Context::Card
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Up => turns::choose_next(Direction::Up, card),
            Action::Down => turns::choose_next(Direction::Down, card),
            Action::Click(Target::Bowler(bowler)) => turns::choose(bowler, card),
            // An empty frame has nothing to correct, so a click on it gives its bowler the turn.
            Action::Click(Target::Frame(at)) if repair::frame(card.round(), at).is_none() => {
                turns::choose(at.bowler, card)
            }
            Action::PassOver => turns::pass_over(card),
            Action::GoBack => turns::go_back(card),
            Action::SwitchTeam => turns::switch_team(card),
            Action::FinishEarly => finish_early(card),
            Action::Join(arrival) => arrivals::join_furthest_behind(arrival, card),
            Action::NextGame => NextGame::open(card),
            _ => mend(action, card).unwrap_or_else(|| balls::score(action, card)),
        }
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let round = card.round();
        if card.shows_earlier_game() {
            let result =
                result::of_game(round).map(|result| format!("{result}. ")).unwrap_or_default();
            let prompt = format!("{result}An earlier game: ← corrects it, and Esc goes back.");
            return Panel::asking(card, Focus::Winners, prompt);
        }
        let Some(up) = turn::up(round) else {
            return Panel::asking(card, Focus::Winners, "The game is over.");
        };
        let sentences = news_and_next(up, card).into_iter().chain(need(card));
        Panel {
            body: Body::for_ball(up.id(), card.rack(), card),
            footnote: turns::who_can_return(round, "↑↓").or_else(|| who_is_away(round)),
            buttons: card.keypad.buttons(card.rack()),
            ..Panel::saying(Focus::NextBall, sentences)
        }
    }

    fn hint(&self, mut hint: Hint, card: &LiveCard) -> Option<Hint> {
        let (round, undoable) = (card.series().current(), card.undoable());
        let is_held_up = turn::waits_only_for_absentees(round);
        let has_others = round.entries().filter(|entry| !entry.is_complete()).count() > 1;
        let is_shared = round.rotation().is_some();
        let works = match hint.action {
            ball if ball.is_ball() => return card.keypad.hint(hint, card.rack()?),
            Action::Confirm => return card.keypad.hint(hint, card.rack()?),
            Action::NextGame => round.is_over(),
            Action::Erase => !is_held_up && !undoable.is_at_start_of_game() && undoable.can_undo(),
            Action::Left | Action::Split => !is_held_up && card.round().last_ball().is_some(),
            Action::SwitchTeam => {
                turn::up_for_each_team(round).count() > 1 || (is_shared && has_others)
            }
            Action::Up => has_others && !is_shared,
            Action::PassOver => turn::up(round).is_some_and(|up| turn::is_catching_up(round, up)),
            Action::Pick(Purpose::Leaving) => is_held_up,
            Action::Open(Context::Naming) => !round.has_begun() && !is_shared,
            Action::Open(Context::Lineup) => !round.has_begun(),
            Action::EarlierGame => card.series().last_index() > 0,
            Action::Open(Context::WholeScores) => {
                round.last_ball().is_none()
                    || round.entries().any(|entry| turn::awaits_total(round, entry))
            }
            Action::Export => card.series().has_begun(),
            Action::Back if !card.shows_earlier_game() && card.keypad.is_pin_entry() => {
                hint.text = "counts".to_owned();
                true
            }
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, card: &LiveCard) -> bool {
        card.shows_earlier_game() || card.keypad.is_pin_entry()
    }

    fn back(&mut self, card: &mut LiveCard) -> Next {
        if card.keypad.is_pin_entry() && !card.shows_earlier_game() {
            card.keypad.toggle_pin_entry();
            card.notice = Some(Notice::news("Digits are counts of pins again."));
        }
        Next::CurrentBall
    }

    fn ignores(&self, action: Action, card: &LiveCard) -> bool {
        action == Action::Confirm && !card.keypad.is_pin_entry()
    }

    /// Enters a line of rolls for the bowler who is up, as one step.
    fn paste(&mut self, text: &str, card: &mut LiveCard) -> Outcome<Next> {
        let up = turn::up(card.series().current()).ok_or_else(|| balls::game_over(card))?;
        let (bowler, before) = (up.id(), up.game().copied().unwrap_or_default());
        let after = notation::parse_onto(&before, typing::one_line(text)?)
            .map_err(|error| Notice::refusal(format!("Nothing was pasted. {error}")))?;
        let pasted = &after.balls()[before.balls().len()..];
        let what = format!("Pasted {} for {}", text::count(pasted.len(), "ball"), up.label());
        card.show_current_game();
        card.change_round(|round| {
            pasted.iter().try_for_each(|ball| round.roll_for(bowler, ball.roll()))?;
            Ok(what)
        })?;
        Ok(Next::CurrentBall)
    }
}

/// Handles the keys that review or correct what has been bowled, which also work after the game has
/// ended. Returns `None` for any other key.
pub fn mend(action: Action, card: &mut LiveCard) -> Option<Outcome<Next>> {
    Some(match action {
        Action::Erase => erase(card).map(|()| Next::Rest),
        Action::Left if card.round().last_ball().is_none() && card.round().has_begun() => {
            Ok(WholeScores::open(card))
        }
        Action::Left => Correcting::open(None, card),
        Action::Repair(Repair::Ball) => ShiftingBalls::open(None, card),
        Action::Repair(repair) => Correcting::open(Some(repair), card),
        Action::Click(Target::Frame(at)) if repair::frame(card.round(), at).is_some() => {
            Ok(Correcting::open_at(at, card))
        }
        Action::EarlierGame => card.turn_page(-1).map(|()| Next::Rest),
        Action::LaterGame => card.turn_page(1).map(|()| Next::Rest),
        Action::Split => {
            last_first_ball(card.round()).and_then(|at| correcting::toggle_split(at, card))
        }
        _ => return None,
    })
}

fn finish_early(card: &mut LiveCard) -> Outcome<Next> {
    if card.series().league().is_some() {
        return Err(Notice::refusal("A league's game is bowled to its end. For a blind, press b."));
    }
    card.show_current_game();
    card.change_round(|round| {
        early_finish::finish_early(round).map(|()| "Finished the game here".to_owned())
    })?;
    Ok(Next::CurrentBall)
}

fn erase(card: &mut LiveCard) -> Outcome {
    if card.keypad.has_picked() {
        card.keypad.end_ball();
        Ok(())
    } else if card.undoable().is_at_start_of_game() && card.undoable().can_undo() {
        Err(Notice::refusal("This is the start of the game. Press u to undo further."))
    } else {
        card.undo()
    }
}

/// The frame with the latest ball that was the first at its rack.
fn last_first_ball(round: &Round) -> Outcome<FrameRef> {
    let first_balls = round.balls().filter(|(_, ball)| ball.is_first());
    let (bowler, ball) = first_balls.last().ok_or(Refusal::NoSuchFrame)?;
    Ok(FrameRef { bowler, frame: ball.frame() })
}

/// A sentence that says what a bowler needs to win. There is none before the ninth frame.
pub fn need(card: &LiveCard) -> Option<Notice> {
    needs::sentence(card.round(), USUAL_LINE).map(|need| Notice::alert(need + "."))
}

/// A footnote that says how to give the turn to bowlers who are away. They are skipped while anyone
/// else has balls to bowl, so they must be chosen by hand.
fn who_is_away(round: &Round) -> Option<String> {
    let is_skipped =
        |entry: &&Entry| entry.presence() == Presence::Away && !turn::holds_turn(round, entry.id());
    let away: Vec<&str> = round.entries().filter(is_skipped).map(Entry::label).collect();
    (!away.is_empty()).then(|| format!("↑↓ give {} a turn", text::list(&away)))
}

/// The messages that say what just happened and what comes next. A refusal is shown alone.
fn news_and_next(up: &Entry, card: &LiveCard) -> Vec<Notice> {
    let round = card.round();
    let mut parts = match &card.notice {
        Some(notice) if notice.role != Role::Plain => return vec![notice.clone()],
        _ if turn::waits_only_for_absentees(round) => {
            let name = up.label();
            let question =
                format!("{name} is away. Gone home? Press l and Enter to finish without them.");
            return vec![Notice::alert(question)];
        }
        Some(news) => vec![news.as_sentence(), call::who_is_up(up)],
        None => call::of_round(round),
    };
    if card.keypad.is_pin_entry() {
        parts.push("Pick the pins left, then Enter.".to_owned());
    } else if let Some(next_ball) = call::next_ball(up) {
        parts.push(next_ball);
    } else if turn::awaits_total(round, up) {
        parts.push("Key their balls, or press = for their total.".to_owned());
    } else if let Some(side) = MatchScore::of(card.series()).as_ref().and_then(MatchScore::must_win)
        && side.captain == up.id()
    {
        parts.push(format!("{} must win this game.", side.name));
    } else if !round.has_begun() && card.notice.is_none() {
        parts.push("One key to a ball: 0 to 9, or X for a strike.".to_owned());
    } else if turn::is_catching_up(round, up) {
        parts.push("Catching up: Tab if not ready.".to_owned());
    }
    let whole = parts.join(" ");
    if text::width(&whole) <= USUAL_LINE || card.notice.is_none() {
        return vec![Notice::news(whole)];
    }
    // Who is up matters most, so after long news it starts a line of its own.
    vec![Notice::news(parts.remove(0)), Notice::news(parts.join(" "))]
}
