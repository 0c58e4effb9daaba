//! The keys at the next ball.

use bowling::{Mark, notation};

use super::correcting::{self, Correcting};
use super::next_game::NextGame;
use super::whole_scores::WholeScores;
use super::{Mode, Next, absent, turns};
use crate::card::{Focus, Role, result, summary, text};
use crate::series::{Direction, Entry, FrameRef, Refusal, Round};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::{Keypad, Lane};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::panel::{Body, Panel, Prompt};
use crate::tui::typing;
use crate::tui::widgets::{Button, Headline};

pub struct Scoring;

impl Mode for Scoring {
    fn context(&self) -> Context {
        Context::Card
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Up => turns::choose_next(Direction::Up, lane),
            Action::Down => turns::choose_next(Direction::Down, lane),
            Action::Click(Target::Bowler(bowler)) => turns::choose(bowler, lane),
            // There is nothing to correct in an empty frame, but its bowler may be about to fill it.
            Action::Click(Target::Frame(at)) if lane.round().frame(at).is_none() => {
                turns::choose(at.bowler, lane)
            }
            Action::PassOver => turns::pass_over(lane),
            Action::GoBack => turns::go_back(lane),
            Action::SwitchTeam => turns::switch_team(lane),
            // A league's team does not go on a bowler short.
            Action::Leave
                if let Some(up) = lane.series().league().and(lane.series().current().up()) =>
            {
                let bowler = up.id;
                lane.show_current_game();
                absent::give_blind(bowler, lane)
            }
            Action::Leave => turns::mark_as_left(lane),
            Action::NextGame => NextGame::open(lane),
            _ => mend(action, lane).unwrap_or_else(|| score(action, lane)),
        }
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let round = lane.round();
        let guidance = guidance(lane);
        let Some(up) = round.up().filter(|_| !lane.shows_earlier_game()) else {
            let outcome = match result::of_game(round) {
                Some(result) => Notice::alert(result),
                None if round.is_over() => Notice::alert("Game over"),
                None => Notice::new("This game was not finished.", Role::Strong),
            };
            return Panel { guidance, ..Panel::new(Focus::Nothing, Prompt::Text(outcome)) };
        };
        let mut buttons = lane.keypad.buttons(lane.rack());
        if lane.keypad.is_pin_entry() {
            buttons.push(Button::new("OK", Action::Confirm, lane.keypad.has_picked()));
        }
        let body =
            Body::Stage { rack: lane.rack(), headline: Some(Headline::of_bowler("Up now", up)) };
        Panel { guidance, body, buttons, ..Panel::new(Focus::NextBall, prompt(up, lane)) }
    }

    fn hint(&self, mut hint: Hint, lane: &Lane) -> Option<Hint> {
        let (round, timeline) = (lane.series().current(), lane.timeline());
        let is_held_up = round.waits_only_for_absentees();
        let has_others = round.entries().filter_map(Entry::next_ball).count() > 1;
        let works = match hint.action {
            ball if ball.is_ball() => return lane.keypad.hint(hint, lane.rack()?),
            Action::Confirm => lane.keypad.has_picked(),
            Action::NextGame => round.is_over(),
            Action::Erase => !is_held_up && !timeline.is_at_start_of_game() && timeline.can_undo(),
            Action::Left | Action::Split => !is_held_up && lane.round().last_ball().is_some(),
            Action::SwitchTeam => round.up_for_each_team().count() > 1,
            Action::Up | Action::PassOver => has_others,
            Action::Leave => round.entries().len() > 1 && round.has_begun(),
            Action::EarlierGame => lane.series().last_index() > 0,
            Action::Open(Context::WholeScores) => round.last_ball().is_none(),
            Action::Export => lane.series().has_begun(),
            Action::Back if !lane.shows_earlier_game() && lane.keypad.is_pin_entry() => {
                hint.text = "counts";
                true
            }
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, lane: &Lane) -> bool {
        lane.shows_earlier_game() || lane.keypad.is_pin_entry()
    }

    fn back(&mut self, lane: &mut Lane) -> Next {
        if lane.keypad.is_pin_entry() && !lane.shows_earlier_game() {
            lane.keypad.toggle_pin_entry();
            lane.notice = Some(Notice::news("Digits are counts of pins again."));
        }
        Next::Score
    }

    fn ignores(&self, action: Action, lane: &Lane) -> bool {
        action == Action::Confirm && !lane.keypad.has_picked()
    }

    /// Enters a line of rolls for the bowler who is up, as one step.
    fn paste(&mut self, text: &str, lane: &mut Lane) -> Outcome<Next> {
        let up = lane.series().current().up().ok_or_else(|| game_over(lane))?;
        let (bowler, before) = (up.id, up.game().copied().unwrap_or_default());
        let after = notation::parse_onto(&before, typing::one_line(text)?)
            .map_err(|error| Notice::refusal(format!("Nothing was pasted. {error}")))?;
        let pasted = &after.balls()[before.balls().len()..];
        let what = format!("Pasted {} for {}", text::count(pasted.len(), "ball"), up.label());
        lane.show_current_game();
        lane.change_round(|round| {
            pasted.iter().try_for_each(|ball| round.roll_for(bowler, ball.roll()))?;
            Ok(what)
        })?;
        Ok(Next::Score)
    }
}

/// The keys that look back at what has been bowled, which work once the game has ended too.
pub fn mend(action: Action, lane: &mut Lane) -> Option<Outcome<Next>> {
    Some(match action {
        Action::Erase => erase(lane).map(|()| Next::Rest),
        Action::Left if lane.round().last_ball().is_none() && lane.round().has_begun() => {
            Ok(WholeScores::open(lane))
        }
        Action::Left => Correcting::open(lane),
        Action::Click(Target::Frame(at)) if lane.round().frame(at).is_some() => {
            Ok(Correcting::open_at(at, lane))
        }
        Action::EarlierGame => lane.turn_page(-1).map(|()| Next::Rest),
        Action::LaterGame => lane.turn_page(1).map(|()| Next::Rest),
        Action::Split => {
            last_first_ball(lane.round()).and_then(|at| correcting::toggle_split(at, lane))
        }
        _ => return None,
    })
}

pub fn score(action: Action, lane: &mut Lane) -> Outcome<Next> {
    let ten = meant_ten(action, lane);
    let Some(rack) = lane.rack() else {
        return Err(match ten {
            Some(key) => {
                Notice::alert(format!("The 1 ended the game. If it was ten: Backspace, then {key}"))
            }
            None => game_over(lane),
        });
    };
    let roll = lane.keypad.press(action, rack)?;
    // A ball always belongs to the game being bowled, whichever was on show.
    lane.show_current_game();
    let Some(roll) = roll else { return Ok(Next::Stay) };
    let before = lane
        .round()
        .last_ball()
        .map(|(entry, ball)| (entry.label().to_owned(), entry.id, ball.frame()));
    lane.change(|series| {
        series.current_mut().roll(roll)?;
        Ok(series.current().describe_last_ball().unwrap_or_default())
    })?;
    let call = summary::call(lane.round()).unwrap_or_default();
    lane.notice = Some(match (ten, before, lane.round().last_ball()) {
        (Some(key), Some((name, bowler, frame)), Some((entry, ball))) => {
            let scored = match (bowler, frame) == (entry.id, ball.frame()) {
                true => call,
                false => format!("{name}: 1, then {call}"),
            };
            Notice::alert(format!("{scored}. Meant ten? Backspace twice, then {key}"))
        }
        _ => Notice::news(call),
    });
    Ok(Next::Celebrate)
}

/// If this is a 0 straight after a 1, the key that ten pins should have been.
fn meant_ten(action: Action, lane: &Lane) -> Option<char> {
    let (entry, ball) = lane.series().current().last_ball()?;
    if action != Action::Digit(0) || lane.keypad.is_pin_entry() || ball.mark() != Mark::Count(1) {
        return None;
    }
    let before = entry.game()?.rewound(entry.balls().len() - 1);
    Some(if Keypad::is_full(before.next_ball()?.rack()) { 'X' } else { '/' })
}

fn erase(lane: &mut Lane) -> Outcome {
    if lane.keypad.has_picked() {
        lane.keypad.end_ball();
        Ok(())
    } else if lane.timeline().is_at_start_of_game() && lane.timeline().can_undo() {
        Err(Notice::refusal("This is the start of the game. Press u to undo further."))
    } else {
        lane.undo()
    }
}

/// The frame with the latest ball that was the first at its rack.
fn last_first_ball(round: &Round) -> Outcome<FrameRef> {
    let first_balls = round.balls().filter(|(_, ball)| ball.is_first());
    let (bowler, ball) = first_balls.last().ok_or(Refusal::NoSuchFrame)?;
    Ok(FrameRef { bowler, frame: ball.frame() })
}

fn game_over(lane: &Lane) -> Notice {
    Notice::refusal(match lane.is_practice() {
        true => "The game is over. Press Backspace to undo a ball, or Esc for the demo.",
        false => "The game is over. Press n for the next game, or ← to correct a frame.",
    })
}

fn guidance(lane: &Lane) -> Option<String> {
    let round = lane.round();
    let guidance = if lane.shows_earlier_game() {
        "An earlier game. ← corrects it; Esc goes back."
    } else if lane.keypad.is_pin_entry() {
        "Pin entry. Esc goes back to counts."
    } else if lane.is_practice() {
        "Try it: one key for each ball."
    } else if round.entries().all(|entry| entry.name.is_none()) {
        "Ready for a ball.  a: add names"
    } else {
        return summary::call(round)
            .or_else(|| Some("One key to a ball: 0 to 9, or X for a strike.".to_owned()));
    };
    Some(guidance.to_owned())
}

fn prompt<'a>(up: &'a Entry, lane: &Lane) -> Prompt<'a> {
    if lane.round().waits_only_for_absentees() {
        let name = up.label();
        return Prompt::Text(Notice::alert(format!(
            "{name} is away. Gone home? Press l to finish without them."
        )));
    }
    let mut details = Vec::new();
    if let Some(next) = up.next_ball() {
        details.extend([format!("frame {}", next.frame()), format!("ball {}", next.ball())]);
        if lane.keypad.is_pin_entry() {
            details.push("pick the pins left, then Enter".to_owned());
        } else if !next.rack().is_fresh() {
            details.push(format!("{} standing", text::count(next.rack().standing(), "pin")));
        } else if lane.round().is_catching_up(up) {
            details.push("catching up; Tab if they are not ready".to_owned());
        }
    }
    Prompt::Turn(up.label(), details)
}
