//! The keys at the next ball.

use bowling::{Rack, notation};

use super::correcting::{self, Correcting};
use super::next_game::{self, NextGame};
use super::{Mode, Next};
use crate::card::{Focus, Role, summary, text};
use crate::series::{Entry, FrameRef, Refusal, Round};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::lane::{Keypad, Lane};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::panel::{Body, Panel, Prompt};
use crate::tui::typing;

#[derive(Default)]
pub struct Scoring {
    /// The last key scored a 1 at ten pins, so a 0 next was probably meant to make ten.
    after_one: bool,
}

impl Mode for Scoring {
    fn context(&self) -> Context {
        Context::Card
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        let meant_ten = std::mem::take(&mut self.after_one) && action == Action::Digit(0);
        match action {
            Action::Erase => erase(lane)?,
            Action::Left | Action::Right | Action::Up | Action::Down => {
                return Correcting::open(lane);
            }
            Action::EarlierGame => lane.turn_page(-1)?,
            Action::LaterGame => lane.turn_page(1)?,
            Action::Split => return correcting::toggle_split(last_first_ball(lane.round())?, lane),
            Action::PassOver => change_turn(lane, Round::pass_over, "passed over")?,
            Action::GoBack => change_turn(lane, Round::go_back, "set aside")?,
            Action::SwitchTeam => change_turn(lane, Round::switch_team, "left for the other team")?,
            Action::NextGame if is_played_out(lane.series().current()) => {
                return next_game::start(lane);
            }
            Action::NextGame => return Ok(NextGame::open(lane)),
            Action::History => return Ok(Next::History),
            _ => return self.score(action, meant_ten, lane),
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let round = lane.round();
        let is_current = !lane.shows_earlier_game();
        let up = if is_current { round.up() } else { None };
        let (prompt, headline) = match up {
            Some(up) => (turn(up), Some((up.label(), up.play.score().into()))),
            None if round.is_over() => {
                let result = summary::result(round).unwrap_or("Game over".into());
                (Prompt::Text(Notice::new(format!("★ {result}"), Role::Heading)), winner(round))
            }
            None => (Prompt::Text(Notice::new("This game was not finished.", Role::Strong)), None),
        };
        Panel {
            focus: if is_current { Focus::NextBall } else { Focus::Nothing },
            prompt,
            guidance: guidance(lane),
            body: Body::Stage {
                rack: up.and_then(Entry::next_ball).map(|next| next.rack()),
                headline,
            },
        }
    }

    fn hint(&self, hint: Hint, lane: &Lane) -> Option<Hint> {
        let (round, timeline) = (lane.series().current(), lane.timeline());
        let works = match hint.action {
            ball if ball.is_ball() => return lane.keypad.hint(hint, rack(lane)?),
            Action::Confirm => lane.keypad.has_picked(),
            Action::NextGame => round.is_over(),
            Action::Erase => !timeline.is_at_start_of_game() && timeline.can_undo(),
            Action::Left | Action::Split => lane.round().last_ball().is_some(),
            Action::SwitchTeam => round.up_for_each_team().count() > 1,
            Action::PassOver => round.entries().filter_map(Entry::next_ball).count() > 1,
            Action::Open(Context::Naming) => !round.has_begun() || is_unnamed(lane.round()),
            Action::EarlierGame => lane.series().last_index() > 0,
            _ => true,
        };
        works.then_some(hint)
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

impl Scoring {
    fn score(&mut self, action: Action, meant_ten: bool, lane: &mut Lane) -> Outcome<Next> {
        let rack = rack(lane).ok_or_else(|| game_over(lane))?;
        let roll = lane.keypad.press(action, rack)?;
        // A ball always belongs to the game being bowled, whichever was on show.
        lane.show_current_game();
        let Some(roll) = roll else { return Ok(Next::Stay) };
        lane.change(|series| {
            series.current_mut().roll(roll)?;
            Ok(series.current().describe_last_ball().unwrap_or_default())
        })?;
        self.after_one = action == Action::Digit(1) && Keypad::is_full(rack);
        if meant_ten {
            lane.notice = Some(Notice::news(
                "That scored 1 and a miss; for a strike: Backspace twice, then X",
            ));
        }
        Ok(Next::Celebrate)
    }
}

fn rack(lane: &Lane) -> Option<Rack> {
    Some(lane.series().current().up()?.next_ball()?.rack())
}

fn erase(lane: &mut Lane) -> Outcome {
    if lane.keypad.has_picked() {
        lane.keypad.unpick();
        Ok(())
    } else if lane.timeline().is_at_start_of_game() && lane.timeline().can_undo() {
        Err(Notice::refusal("This is the start of the game. Press u to undo further."))
    } else {
        lane.undo()
    }
}

/// `done` is what happens to the bowler who is up, for when it is undone.
fn change_turn(
    lane: &mut Lane,
    change: fn(&mut Round) -> Result<(), Refusal>,
    done: &str,
) -> Outcome {
    lane.show_current_game();
    let what = format!("{} {done}", lane.round().up().map_or("", Entry::label));
    lane.change(|series| change(series.current_mut()).map(|()| what)).map(drop)
}

/// The frame with the latest ball that was the first at its rack.
fn last_first_ball(round: &Round) -> Result<FrameRef, Refusal> {
    let first_balls = round.balls().filter(|(_, ball)| ball.is_first());
    let (bowler, ball) = first_balls.last().ok_or(Refusal::NoSuchFrame)?;
    Ok(FrameRef { bowler, frame: ball.frame() })
}

fn is_played_out(round: &Round) -> bool {
    round.is_over() && round.has_begun()
}

fn is_unnamed(round: &Round) -> bool {
    round.entries().all(|entry| entry.name.is_none())
}

fn game_over(lane: &Lane) -> Notice {
    Notice::refusal(match lane.is_practice() {
        true => "The game is over. Press Backspace to undo a ball, or Esc for the demo.",
        false => "The game is over. Press n for the next game, or ← to correct a frame.",
    })
}

fn guidance(lane: &Lane) -> Option<&'static str> {
    if lane.shows_earlier_game() {
        Some("An earlier game. ← corrects it; Esc goes back.")
    } else if lane.keypad.is_pin_entry() {
        Some(Keypad::PIN_ENTRY_GUIDANCE)
    } else if lane.is_practice() {
        Some("Try it: one key for each ball.")
    } else if is_unnamed(lane.round()) {
        Some("Ready for a ball.  a: add names")
    } else {
        None
    }
}

fn turn(up: &Entry) -> Prompt<'_> {
    let mut details = Vec::new();
    if let Some(next) = up.next_ball() {
        details.extend([format!("frame {}", next.frame()), format!("ball {}", next.ball())]);
        if !next.rack().is_fresh() {
            details.push(format!("{} standing", text::count(next.rack().standing(), "pin")));
        }
    }
    Prompt::Turn(up.label(), details)
}

fn winner(round: &Round) -> Option<(&str, u32)> {
    let lead = round.lead()?;
    Some((if let [winner] = lead.leaders[..] { winner } else { "Tie" }, lead.total))
}
