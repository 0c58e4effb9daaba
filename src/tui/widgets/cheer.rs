use std::time::Duration;

use bowling::{Game, Mark};
use ratatui::prelude::*;

use super::{ANIMATION_STEP, Big};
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
        let strikes =
            game.balls().iter().rev().take_while(|ball| ball.mark() == Mark::Strike).count();
        match ball.mark() {
            _ if game.is_complete() && game.score() == Game::PERFECT => Some(Self::Perfect),
            Mark::Strike => Some(Self::Strikes(strikes)),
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

/// A cheer's word, spelled out and shimmering among sparks.
pub struct Celebration {
    pub cheer: Cheer,
    /// How long it has run.
    pub age: Duration,
    pub theme: Theme,
}

impl Widget for Celebration {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let frame = self.age.div_duration_f32(ANIMATION_STEP) as usize;
        let mut sparks = fastrand::Rng::with_seed(frame as u64 / 3);
        let sparseness = if self.cheer == Cheer::Perfect { 12 } else { 40 };
        for spark in 0..area.area() as usize / sparseness {
            let place =
                (sparks.u16(area.left()..area.right()), sparks.u16(area.top()..area.bottom()));
            if let Some(cell) = buffer.cell_mut(place) {
                cell.set_char(['*', '·', '+'][spark % 3]).set_fg(theme.hue(spark));
            }
        }
        let words = self.cheer.words();
        let letters = words.chars().enumerate().map(|(index, letter)| {
            let letter = if index <= frame * 2 + 2 { letter } else { ' ' };
            Span::styled(letter.to_string(), Style::new().bold().fg(theme.hue(index + frame / 2)))
        });
        Big(letters.collect()).render(area, buffer);
    }
}
