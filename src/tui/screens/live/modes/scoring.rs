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
use crate::tui::lane::Lane;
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

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Up => turns::choose_next(Direction::Up, lane),
            Action::Down => turns::choose_next(Direction::Down, lane),
            Action::Click(Target::Bowler(bowler)) => turns::choose(bowler, lane),
            // An empty frame has nothing to correct, so a click on it gives its bowler the turn.
            Action::Click(Target::Frame(at)) if repair::frame(lane.round(), at).is_none() => {
                turns::choose(at.bowler, lane)
            }
            Action::PassOver => turns::pass_over(lane),
            Action::GoBack => turns::go_back(lane),
            Action::SwitchTeam => turns::switch_team(lane),
            Action::FinishEarly => finish_early(lane),
            Action::Join(arrival) => arrivals::join_furthest_behind(arrival, lane),
            Action::NextGame => NextGame::open(lane),
            _ => mend(action, lane).unwrap_or_else(|| balls::score(action, lane)),
        }
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let round = lane.round();
        if lane.shows_earlier_game() {
            let result =
                result::of_game(round).map(|result| format!("{result}. ")).unwrap_or_default();
            let prompt = format!("{result}An earlier game: ← corrects it, and Esc goes back.");
            return Panel::asking(lane, Focus::Winners, prompt);
        }
        let Some(up) = turn::up(round) else {
            return Panel::asking(lane, Focus::Winners, "The game is over.");
        };
        let sentences = news_and_next(up, lane).into_iter().chain(need(lane));
        Panel {
            body: Body::for_ball(up.id(), lane.rack(), lane),
            footnote: turns::who_can_return(round, "↑↓").or_else(|| who_is_away(round)),
            buttons: lane.keypad.buttons(lane.rack()),
            ..Panel::saying(Focus::NextBall, sentences)
        }
    }

    fn hint(&self, mut hint: Hint, lane: &Lane) -> Option<Hint> {
        let (round, undoable) = (lane.series().current(), lane.undoable());
        let is_held_up = turn::waits_only_for_absentees(round);
        let has_others = round.entries().filter(|entry| !entry.is_complete()).count() > 1;
        let is_shared = round.rotation().is_some();
        let works = match hint.action {
            ball if ball.is_ball() => return lane.keypad.hint(hint, lane.rack()?),
            Action::Confirm => return lane.keypad.hint(hint, lane.rack()?),
            Action::NextGame => round.is_over(),
            Action::Erase => !is_held_up && !undoable.is_at_start_of_game() && undoable.can_undo(),
            Action::Left | Action::Split => !is_held_up && lane.round().last_ball().is_some(),
            Action::SwitchTeam => {
                turn::up_for_each_team(round).count() > 1 || (is_shared && has_others)
            }
            Action::Up => has_others && !is_shared,
            Action::PassOver => turn::up(round).is_some_and(|up| turn::is_catching_up(round, up)),
            Action::Pick(Purpose::Leaving) => is_held_up,
            Action::Open(Context::Naming) => !round.has_begun() && !is_shared,
            Action::Open(Context::Lineup) => !round.has_begun(),
            Action::EarlierGame => lane.series().last_index() > 0,
            Action::Open(Context::WholeScores) => {
                round.last_ball().is_none()
                    || round.entries().any(|entry| turn::awaits_total(round, entry))
            }
            Action::Export => lane.series().has_begun(),
            Action::Back if !lane.shows_earlier_game() && lane.keypad.is_pin_entry() => {
                hint.text = "counts".to_owned();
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
        action == Action::Confirm && !lane.keypad.is_pin_entry()
    }

    /// Enters a line of rolls for the bowler who is up, as one step.
    fn paste(&mut self, text: &str, lane: &mut Lane) -> Outcome<Next> {
        let up = turn::up(lane.series().current()).ok_or_else(|| balls::game_over(lane))?;
        let (bowler, before) = (up.id(), up.game().copied().unwrap_or_default());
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

/// Handles the keys that review or correct what has been bowled, which also work after the game has
/// ended. Returns `None` for any other key.
pub fn mend(action: Action, lane: &mut Lane) -> Option<Outcome<Next>> {
    Some(match action {
        Action::Erase => erase(lane).map(|()| Next::Rest),
        Action::Left if lane.round().last_ball().is_none() && lane.round().has_begun() => {
            Ok(WholeScores::open(lane))
        }
        Action::Left => Correcting::open(None, lane),
        Action::Repair(Repair::Ball) => ShiftingBalls::open(None, lane),
        Action::Repair(repair) => Correcting::open(Some(repair), lane),
        Action::Click(Target::Frame(at)) if repair::frame(lane.round(), at).is_some() => {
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

fn finish_early(lane: &mut Lane) -> Outcome<Next> {
    if lane.series().league().is_some() {
        return Err(Notice::refusal("A league's game is bowled to its end. For a blind, press b."));
    }
    lane.show_current_game();
    lane.change_round(|round| {
        early_finish::finish_early(round).map(|()| "Finished the game here".to_owned())
    })?;
    Ok(Next::Score)
}

fn erase(lane: &mut Lane) -> Outcome {
    if lane.keypad.has_picked() {
        lane.keypad.end_ball();
        Ok(())
    } else if lane.undoable().is_at_start_of_game() && lane.undoable().can_undo() {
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

/// A sentence that says what a bowler needs to win. There is none before the ninth frame.
pub fn need(lane: &Lane) -> Option<Notice> {
    needs::sentence(lane.round(), USUAL_LINE).map(|need| Notice::alert(need + "."))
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
fn news_and_next(up: &Entry, lane: &Lane) -> Vec<Notice> {
    let round = lane.round();
    let mut parts = match &lane.notice {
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
    if lane.keypad.is_pin_entry() {
        parts.push("Pick the pins left, then Enter.".to_owned());
    } else if let Some(next_ball) = call::next_ball(up) {
        parts.push(next_ball);
    } else if turn::awaits_total(round, up) {
        parts.push("Key their balls, or press = for their total.".to_owned());
    } else if let Some(side) = MatchScore::of(lane.series()).as_ref().and_then(MatchScore::must_win)
        && side.captain == up.id()
    {
        parts.push(format!("{} must win this game.", side.name));
    } else if !round.has_begun() && lane.notice.is_none() {
        parts.push("One key to a ball: 0 to 9, or X for a strike.".to_owned());
    } else if turn::is_catching_up(round, up) {
        parts.push("Catching up: Tab if not ready.".to_owned());
    }
    let whole = parts.join(" ");
    if text::width(&whole) <= USUAL_LINE || lane.notice.is_none() {
        return vec![Notice::news(whole)];
    }
    // Who is up matters most, so after long news it starts a line of its own.
    vec![Notice::news(parts.remove(0)), Notice::news(parts.join(" "))]
}
