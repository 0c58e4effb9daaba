use std::time::Duration;

use bowling::{Game, Mark};
use ratatui::prelude::*;

use super::cells;
use super::{ANIMATION_STEP, Big};
use crate::card::{Role, font};
use crate::series::{BowlerId, Round};
use crate::text;
use crate::tui::theme::Theme;

/// Something that a ball did which is worth a moment's celebration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheer {
    Spare,
    /// This many strikes in a row.
    Strikes(usize),
    Perfect,
}

impl Cheer {
    /// The cheer that the round's latest ball has earned, if any.
    pub fn of(round: &Round) -> Option<Self> {
        let (entry, ball) = round.last_ball()?;
        let game = entry.game()?;
        match ball.mark() {
            _ if game.is_complete() && game.score() == Game::PERFECT => Some(Self::Perfect),
            Mark::Strike => Some(Self::Strikes(entry.strikes_in_a_row())),
            Mark::Spare => Some(Self::Spare),
            _ => None,
        }
    }

    pub fn length(self) -> Duration {
        Duration::from_millis(match self {
            Self::Spare | Self::Strikes(..3) => 1000,
            Self::Strikes(_) => 1500,
            Self::Perfect => 3000,
        })
    }

    fn words(self) -> String {
        match self {
            Self::Spare => "SPARE!".to_owned(),
            Self::Strikes(..2) => "STRIKE!".to_owned(),
            Self::Strikes(2) => "DOUBLE!".to_owned(),
            Self::Strikes(3) => "TURKEY!".to_owned(),
            Self::Strikes(strikes) => format!("{strikes} IN A ROW!"),
            Self::Perfect => "PERFECT 300!".to_owned(),
        }
    }
}

/// A cheer in block letters of the bowler's colour. A long run of strikes has sparks too.
#[derive(Clone, Copy)]
pub struct Celebration {
    pub bowler: BowlerId,
    pub cheer: Cheer,
    /// How long the celebration has been running.
    pub age: Duration,
    pub theme: Theme,
}

impl Celebration {
    pub const TALLEST: u16 = 7;

    /// The width of the cheer's words in block letters.
    pub fn width(self) -> u16 {
        let words = self.cheer.words();
        cells(font::lines(&words).map_or(words.len(), |lines| text::width(&lines[0])))
    }

    pub fn fits(self, area: Rect) -> bool {
        Big::fits(&self.cheer.words(), area)
    }
}

impl Widget for Celebration {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = Rect { height: area.height.min(Self::TALLEST), ..area };
        let beat = self.age.div_duration_f32(ANIMATION_STEP) as u64 / 3;
        let mut random = fastrand::Rng::with_seed(beat);
        let sparks = match self.cheer {
            Cheer::Spare | Cheer::Strikes(..3) => 0,
            Cheer::Strikes(_) => area.area() / 60,
            Cheer::Perfect => area.area() / 12,
        };
        for spark in 0..sparks as usize {
            let position =
                (random.u16(area.left()..area.right()), random.u16(area.top()..area.bottom()));
            if let Some(cell) = buffer.cell_mut(position) {
                cell.set_char('*').set_style(self.theme.hue(spark));
            }
        }
        Big(self.theme.span(self.cheer.words(), Role::Bowler(self.bowler))).render(area, buffer);
    }
}
