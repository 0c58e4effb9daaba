//! crossterm's backend, with shorter escape codes. A ball then takes a quarter fewer bytes, which
//! tells over a slow link to the lanes.

use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, CrosstermBackend, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

/// The only two that the theme uses, with the codes that turn each on and off.
const MODIFIERS: [(Modifier, u8, u8); 2] = [(Modifier::BOLD, 1, 22), (Modifier::REVERSED, 7, 27)];
/// In the order of their codes.
const NAMED_COLOURS: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

pub struct Terse<W: Write>(pub CrosstermBackend<W>);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    fn change_to(&mut self, new: Self, out: &mut impl Write) -> io::Result<()> {
        let old = std::mem::replace(self, new);
        if new == old {
            return Ok(());
        }
        if new == Self::default() {
            return out.write_all(b"\x1b[m");
        }
        let changed = MODIFIERS
            .into_iter()
            .filter(|&(modifier, ..)| (old.modifier ^ new.modifier).contains(modifier));
        let mut codes: Vec<String> = changed
            .map(|(modifier, on, off)| {
                if new.modifier.contains(modifier) { on } else { off }.to_string()
            })
            .collect();
        codes.extend((old.fg != new.fg).then(|| colour(new.fg, 30)));
        codes.extend((old.bg != new.bg).then(|| colour(new.bg, 40)));
        write!(out, "\x1b[{}m", codes.join(";"))
    }
}

/// `base` is 30 for the text, and 40 for its background.
fn colour(colour: Color, base: usize) -> String {
    match (colour, NAMED_COLOURS.iter().position(|&named| named == colour)) {
        (Color::Indexed(index), _) => format!("{};5;{index}", base + 8),
        (_, Some(dark @ ..8)) => (base + dark).to_string(),
        (_, Some(light)) => (base + 60 + light - 8).to_string(),
        (_, None) => (base + 9).to_string(),
    }
}

impl<W: Write> Backend for Terse<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        // An old Windows console takes calls rather than codes, which crossterm knows how to make.
        if cfg!(windows) {
            return self.0.draw(content);
        }
        let (mut pen, mut last) = (Pen::default(), None);
        for (x, y, cell) in content {
            // Columns are absolute, since terminals disagree on how far a wide character moves the cursor.
            match last.replace((x, y)) {
                Some(before) if before == (x.wrapping_sub(1), y) => {}
                Some((_, row)) if row == y => write!(self.0, "\x1b[{}G", x + 1)?,
                _ => write!(self.0, "\x1b[{};{}H", y + 1, x + 1)?,
            }
            let wanted = Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier };
            // A space shows nothing of its pen but the background.
            let is_blank =
                |pen: Pen| !pen.modifier.contains(Modifier::REVERSED) && pen.bg == wanted.bg;
            if !(cell.symbol() == " " && is_blank(pen) && is_blank(wanted)) {
                pen.change_to(wanted, &mut self.0)?;
            }
            self.0.write_all(cell.symbol().as_bytes())?;
        }
        pen.change_to(Pen::default(), &mut self.0)
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        self.0.hide_cursor()
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.0.show_cursor()
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        self.0.get_cursor_position()
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.0.set_cursor_position(position)
    }

    fn clear(&mut self) -> io::Result<()> {
        self.0.clear()
    }

    fn clear_region(&mut self, clear_type: ClearType) -> io::Result<()> {
        self.0.clear_region(clear_type)
    }

    fn size(&self) -> io::Result<Size> {
        self.0.size()
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        self.0.window_size()
    }

    fn flush(&mut self) -> io::Result<()> {
        Backend::flush(&mut self.0)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::num::NonZero;

    use super::*;

    /// What can be seen of each cell once a terminal has taken these bytes.
    fn seen(bytes: &[u8]) -> Vec<String> {
        let mut parser =
            vt100::Parser::new(NonZero::new(10).unwrap(), NonZero::new(40).unwrap(), 0);
        parser.process(bytes);
        // Whatever is printed next must be plain.
        parser.process(b"\x1b[10;1H.");
        let cells =
            (0..400).map(|place| parser.screen().cell(place / 40, place % 40).unwrap().clone());
        let look = |cell: vt100::Cell| match cell.contents() {
            " " if !cell.inverse() => format!("{:?}", cell.bgcolor()),
            text => format!(
                "{text} {:?} {:?} {} {}",
                cell.fgcolor(),
                cell.bgcolor(),
                cell.bold(),
                cell.inverse()
            ),
        };
        cells.map(look).collect()
    }

    #[test]
    fn it_draws_what_crossterm_does_in_fewer_bytes() {
        crossterm::style::force_color_output(true);
        let mut random = fastrand::Rng::with_seed(1);
        let colours = [&NAMED_COLOURS[..], &[Color::Reset; 20], &[Color::Indexed(166); 8]].concat();
        let mut cells = Vec::new();
        for place in (0..360).filter(|place| place % 7 != 3 && place % 11 != 0) {
            let mut cell = Cell::new(["X", " ", "█"][random.usize(..3)]);
            cell.set_fg(colours[random.usize(..colours.len())])
                .set_bg(colours[random.usize(12..colours.len())]);
            MODIFIERS.iter().for_each(|&(modifier, ..)| cell.modifier.set(modifier, random.bool()));
            cells.push((place % 40, place / 40, cell));
        }
        let content = || cells.iter().map(|(x, y, cell)| (*x, *y, cell));
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        Terse(CrosstermBackend::new(&mut ours)).draw(content()).unwrap();
        CrosstermBackend::new(&mut theirs).draw(content()).unwrap();
        assert_eq!(seen(&ours), seen(&theirs));
        assert!(ours.len() < theirs.len());
    }
}
