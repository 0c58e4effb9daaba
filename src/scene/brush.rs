//! The few shapes that both views are made of.

use resvg::tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::look::{Look, Rgb, mix};
use super::pins::State;

/// In a picture with fewer rows than this, smoothed edges are a blur and hard ones read better.
const SMALL: u32 = 100;
/// A pin's outline, as pairs of a height and the half width there. Each is a share, from 0 to 1, of
/// the pin's full height or its greatest half width.
const PROFILE: [(f32, f32); 12] = [
    (0.0, 0.5),
    (0.1, 0.74),
    (0.22, 0.96),
    (0.34, 1.0),
    (0.46, 0.86),
    (0.57, 0.56),
    (0.66, 0.38),
    (0.74, 0.38),
    (0.82, 0.52),
    (0.9, 0.58),
    (0.96, 0.46),
    (1.0, 0.2),
];
const BAND: (f32, f32) = (0.6, 0.7);
/// A pin's height, as a multiple of its greatest half width.
pub const PIN_HEIGHT: f32 = 5.2;

pub struct Brush<'a> {
    pub pixmap: Pixmap,
    pub look: &'a Look,
}

impl<'a> Brush<'a> {
    pub fn new(pixmap: Pixmap, look: &'a Look) -> Self {
        Self { pixmap, look }
    }

    pub fn size(&self) -> (f32, f32) {
        (self.pixmap.width() as f32, self.pixmap.height() as f32)
    }

    pub fn is_small(&self) -> bool {
        self.pixmap.height() < SMALL
    }

    /// Fills a rectangle between two corners, rounded to whole pixels.
    pub fn block(&mut self, (left, top): (f32, f32), (right, bottom): (f32, f32), colour: Rgb) {
        if let Some(rect) =
            Rect::from_ltrb(left.round(), top.round(), right.round(), bottom.round())
        {
            let paint = Paint { anti_alias: false, ..self.paint(colour) };
            self.pixmap.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = (f32, f32)>, colour: Rgb) {
        self.fill(path(corners), colour, Transform::identity());
    }

    pub fn disc(&mut self, (x, y): (f32, f32), radius: f32, colour: Rgb) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour, Transform::identity());
    }

    /// Paints the ball, lit from the upper left.
    pub fn ball(&mut self, (x, y): (f32, f32), radius: f32) {
        let Look { ball, outline, pin: [white, ..], blends, .. } = *self.look;
        let (x, y) = if self.is_small() { (x.round(), y.round()) } else { (x, y) };
        let mut layer = |shift: f32, size: f32, colour| {
            self.disc((x - shift * radius, y - shift * radius), size * radius, colour);
        };
        if blends {
            layer(0.0, 1.0, mix(ball, outline, 0.55));
            layer(0.1, 0.82, mix(ball, outline, 0.15));
            layer(0.24, 0.5, mix(ball, white, 0.12));
        } else {
            layer(0.0, 1.0 + (0.7 / radius).min(0.2), outline);
            layer(0.04, 0.92, ball);
        }
        layer(0.36, (0.75 / radius).max(0.17), if blends { mix(ball, white, 0.75) } else { white });
    }

    /// Paints a pin from the side. `middle` is halfway up it, and `radius` is its greatest half
    /// width.
    pub fn pin(&mut self, middle: (f32, f32), radius: f32, state: State) {
        let (lean, [body, shade, band]) = match state {
            State::OnItsSpot | State::InARow => (0.0, self.look.pin),
            State::Flying { lean, .. } => (lean, self.look.pin),
            State::Down { lean } => (lean, self.look.fallen_pin),
        };
        let transform = Transform::from_rotate(lean).post_translate(middle.0, middle.1);
        // The part between two heights, from `from` across its width to its right side.
        let part = |(low, high): (f32, f32), from: f32| {
            let heights = [low]
                .into_iter()
                .chain(
                    PROFILE
                        .map(|(height, _)| height)
                        .into_iter()
                        .filter(move |&at| low < at && at < high),
                )
                .chain([high]);
            let point = |side: f32| {
                move |height: f32| {
                    (side * half_width(height) * radius, (0.5 - height) * PIN_HEIGHT * radius)
                }
            };
            path(heights.clone().map(point(1.0)).chain(heights.rev().map(point(from))))
        };
        let whole = part((0.0, 1.0), -1.0);
        if let Some(outline) = &whole {
            let stroke = Stroke { width: (radius * 0.2).max(1.8), ..Stroke::default() };
            self.pixmap.stroke_path(
                outline,
                &self.paint(self.look.outline),
                &stroke,
                transform,
                None,
            );
        }
        self.fill(whole, body, transform);
        self.fill(part((0.0, 0.55), 0.45), shade, transform);
        self.fill(part(BAND, -1.0), band, transform);
    }

    fn fill(&mut self, path: Option<Path>, colour: Rgb, transform: Transform) {
        if let Some(path) = path {
            self.pixmap.fill_path(&path, &self.paint(colour), FillRule::Winding, transform, None);
        }
    }

    fn paint(&self, [red, green, blue]: Rgb) -> Paint<'static> {
        let mut paint = Paint { anti_alias: !self.is_small(), ..Paint::default() };
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    }
}

fn half_width(height: f32) -> f32 {
    let above =
        PROFILE.iter().position(|&(at, _)| at >= height).unwrap_or(PROFILE.len() - 1).max(1);
    let ((low, narrow), (high, wide)) = (PROFILE[above - 1], PROFILE[above]);
    narrow + (wide - narrow) * (height - low) / (high - low)
}

fn path(corners: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let (mut corners, mut builder) = (corners.into_iter(), PathBuilder::new());
    let (x, y) = corners.next()?;
    builder.move_to(x, y);
    for (x, y) in corners {
        builder.line_to(x, y);
    }
    builder.close();
    builder.finish()
}
