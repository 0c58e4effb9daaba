use std::time::Duration;

use bowling::{Game, Mark};
use ratatui::prelude::*;

use super::{ANIMATION_STEP, Big, Carve};
use crate::card::Role;
use crate::series::Round;
use crate::tui::theme::Theme;

/// Something that a ball did which is worth a moment's celebration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheer {
    Spare,
    /// This many in a row.
    Strikes(usize),
    Perfect,
}

impl Cheer {
    /// For the round's latest ball.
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
            Self::Spare => "SPARE".to_owned(),
            Self::Strikes(..2) => "STRIKE".to_owned(),
            Self::Strikes(2) => "DOUBLE".to_owned(),
            Self::Strikes(3) => "TURKEY".to_owned(),
            Self::Strikes(strikes) => format!("{strikes} IN A ROW"),
            Self::Perfect => "PERFECT 300".to_owned(),
        }
    }
}

/// A bowler's name and their cheer, shimmering among sparks.
pub struct Celebration<'a> {
    pub name: &'a str,
    pub cheer: Cheer,
    /// How long it has run.
    pub age: Duration,
    pub theme: Theme,
}

impl Widget for Celebration<'_> {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let beat = self.age.div_duration_f32(ANIMATION_STEP) as usize / 3;
        let mut sparks = fastrand::Rng::with_seed(beat as u64);
        let sparseness = if self.cheer == Cheer::Perfect { 12 } else { 60 };
        for spark in 0..area.area() as usize / sparseness {
            let place =
                (sparks.u16(area.left()..area.right()), sparks.u16(area.top()..area.bottom()));
            if let Some(cell) = buffer.cell_mut(place) {
                cell.set_char('*').set_style(self.theme.hue(spark));
            }
        }
        let big =
            |text: String| Big(self.theme.span(text, Role::Plain).style(self.theme.hue(beat)));
        let (name, words) = (self.name.to_owned(), self.cheer.words() + "!");
        let one_line = format!("{name} {words}");
        if area.height > 2 * Big::LEAST_HEIGHT {
            big(name).render(area.take_top((area.height / 3).max(Big::LEAST_HEIGHT)), buffer);
            big(words).render(area, buffer);
        } else if Big::fits(&one_line, area) || area.height < Big::LEAST_HEIGHT {
            big(one_line).render(area, buffer);
        } else {
            big(name).render(area.take_left(area.width / 4), buffer);
            big(words).render(area, buffer);
        }
    }
}
