//! The end of a game: who won, how the night stands, and what to do next.

use super::next_game::NextGame;
use super::{Mode, Next, scoring, turns};
use crate::card::{Focus, result, weekly};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::panel::{Body, Panel, Prompt};
use crate::tui::widgets::{Headline, Standings};

#[derive(Default)]
pub struct Ending {
    /// How many rows of the table are above the top.
    scroll: usize,
}

impl Ending {
    pub fn panel_of(lane: &Lane, scroll: usize) -> Panel<'_> {
        let standings = Standings::new(lane.series(), lane.records(), scroll);
        let result =
            match lane.league().and_then(|night| weekly::settled_points(night, lane.series())) {
                Some(points) => format!("{} {points}.", result::of_last_game(lane.series())),
                None => result::of_last_game(lane.series()),
            };
        Panel {
            body: Body::Ending { headline: Headline::of_result(lane.round()), standings },
            ..Panel::new(Focus::Nothing, Prompt::Text(Notice::alert(result)))
        }
    }
}

impl Mode for Ending {
    fn context(&self) -> Context {
        Context::Ending
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::NextGame => return NextGame::open(lane),
            Action::Click(Target::Bowler(bowler)) => return turns::choose(bowler, lane),
            Action::Up => self.scroll = self.scroll.saturating_sub(1),
            Action::Down => self.scroll = (self.scroll + 1).min(lane.series().bowlers().len()),
            _ => {
                return scoring::mend(action, lane).unwrap_or_else(|| scoring::score(action, lane));
            }
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        Self::panel_of(lane, self.scroll)
    }

    fn hint(&self, hint: Hint, lane: &Lane) -> Option<Hint> {
        let works = match hint.action {
            Action::Replay | Action::Split | Action::Erase => lane.round().last_ball().is_some(),
            Action::Open(Context::WholeScores) => {
                lane.round().entries().any(|entry| entry.game().is_none())
            }
            Action::EarlierGame => lane.series().last_index() > 0,
            _ => true,
        };
        works.then_some(hint)
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn has_way_back(&self, _: &Lane) -> bool {
        false
    }

    fn paste(&mut self, _: &str, _: &mut Lane) -> Outcome<Next> {
        Err(Notice::refusal("Nothing was pasted. The game is over."))
    }
}
