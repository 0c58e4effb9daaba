//! The colours of a scene. Each kind of display has its own, since colours that are merely rounded
//! to a small palette turn muddy.

pub type Rgb = [u8; 3];

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub(super) ball: Rgb,
    pub(super) trail: Rgb,
    /// Whether colours may be blended into others that are not in this list.
    pub(super) blends: bool,
    /// The lane's boards alternate among these colours.
    pub(super) boards: [Rgb; 3],
    pub(super) arrow: Rgb,
    pub(super) gutter: Rgb,
    /// The thin line between the boards and a gutter.
    pub(super) edge: Rgb,
    pub(super) deck: Rgb,
    pub(super) pit: Rgb,
    /// A standing pin, its shaded side and the band on its neck.
    pub(super) pin: [Rgb; 3],
    pub(super) fallen_pin: [Rgb; 3],
    pub(super) outline: Rgb,
    pub(super) sweep: Rgb,
    pub(super) foul: Rgb,
}

impl Look {
    pub const fn true_colour(ball: Rgb) -> Self {
        Self {
            blends: true,
            boards: [[222, 176, 120], [212, 165, 110], [203, 156, 103]],
            gutter: [48, 48, 56],
            edge: [30, 30, 36],
            deck: [78, 58, 42],
            pit: [12, 12, 18],
            pin: [WHITE, [206, 208, 216], [226, 32, 44]],
            fallen_pin: [[158, 148, 138], [128, 118, 108], [140, 60, 56]],
            ..Self::flat(ball)
        }
    }

    /// Every colour is one of a terminal's 256.
    pub const fn flat(ball: Rgb) -> Self {
        Self {
            ball,
            trail: ball,
            blends: false,
            boards: [[215, 175, 135], [215, 175, 135], [215, 175, 95]],
            arrow: [135, 95, 0],
            gutter: [58, 58, 58],
            edge: [38, 38, 38],
            deck: [68, 68, 68],
            pit: [8, 8, 8],
            pin: [WHITE, [208, 208, 208], [215, 0, 0]],
            fallen_pin: [[148, 148, 148], [118, 118, 118], [135, 95, 95]],
            outline: [18, 18, 18],
            sweep: [0, 95, 175],
            foul: [255, 0, 0],
        }
    }

    /// Every colour is one of the sixteen of a VGA screen, in which the boards can only be brown.
    pub const fn sixteen_colours(ball: Rgb) -> Self {
        let [brown, grey, dark_grey, red] =
            [[170, 85, 0], [170, 170, 170], [85, 85, 85], [255, 85, 85]];
        Self {
            ball,
            trail: BLACK,
            blends: false,
            boards: [brown; 3],
            arrow: BLACK,
            gutter: dark_grey,
            edge: dark_grey,
            deck: BLACK,
            pit: BLACK,
            pin: [WHITE, grey, red],
            fallen_pin: [dark_grey; 3],
            outline: BLACK,
            sweep: [0, 0, 170],
            foul: red,
        }
    }

    /// A line drawing, in which white stands for the terminal's ink and black for its paper.
    pub const fn one_colour() -> Self {
        Self {
            trail: WHITE,
            boards: [BLACK; 3],
            arrow: WHITE,
            gutter: BLACK,
            edge: WHITE,
            pin: [WHITE, WHITE, BLACK],
            fallen_pin: [BLACK; 3],
            sweep: WHITE,
            foul: WHITE,
            ..Self::sixteen_colours(WHITE)
        }
    }

    /// Every colour except the ball's and its trail's, for a picture that has a fixed palette.
    pub fn colours(&self) -> Vec<Rgb> {
        let single = [
            self.arrow,
            self.gutter,
            self.edge,
            self.deck,
            self.pit,
            self.outline,
            self.sweep,
            self.foul,
        ];
        [&self.boards[..], &self.pin, &self.fallen_pin, &single].concat()
    }

    pub const fn unblended(self) -> Self {
        Self { blends: false, ..self }
    }
}

/// Blends two colours. `share` is how much of the second there is, from 0 to 1.
pub(super) fn mix(first: Rgb, second: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|part| {
        (f32::from(first[part]) * (1.0 - share) + f32::from(second[part]) * share) as u8
    })
}
