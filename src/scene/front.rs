//! The pins from the front and a little above, so that each shows over the one before it.

use super::Scene;
use super::brush::{Brush, PIN_HEIGHT};
use super::look::mix;
use super::pins::State;

/// The deck's width with its gutters, and the height of the picture, in columns of pins.
const WIDTH: f32 = 7.6;
const HEIGHT: f32 = 4.0;
/// How much higher each row of pins stands than the one before, in columns.
const RISE: f32 = 0.5;
const PIN_RADIUS: f32 = 0.42;
/// The share of the lane that the ball has covered when it comes into view, and how many rows from
/// the pins it then appears to be.
const IN_VIEW: (f32, f32) = (0.72, 5.0);

pub fn paint(scene: &Scene, brush: &mut Brush<'_>) {
    let ((width, height), look) = (brush.size(), brush.look);
    let column = (width / WIDTH).min(height / HEIGHT).floor().max(1.0);
    // In a small picture a pin is an odd number of pixels wide, so its middle is that of a pixel.
    let middle = (width / 2.0).floor() + 0.5;
    let front = (height - (height - HEIGHT * column) / 2.0 - 0.15 * column).floor();
    let rise = (RISE * column).round();
    let foot = |across: f32, depth: f32| (middle + (across - 3.0) * column, front - depth * rise);

    brush.block((0.0, 0.0), (width, height), if scene.is_foul { look.foul } else { look.pit });
    if scene.is_foul {
        let rim = (column * 0.3).max(1.0);
        brush.block((rim, rim), (width - rim, height), look.pit);
    }
    let back = foot(0.0, 4.6).1;
    let bands: u8 = if look.blends { 8 } else { 1 };
    for band in 0..bands {
        let [top, bottom] = [band, band + 1]
            .map(|edge| back + (height - back) * f32::from(edge) / f32::from(bands));
        let nearness = f32::from(band + 1) / f32::from(bands);
        brush.block((0.0, top), (width, bottom), look.gutter);
        let colour = if look.blends {
            mix(look.deck, look.boards[1], nearness * nearness * 0.8)
        } else {
            look.deck
        };
        brush.block((foot(-0.6, 0.0).0, top), (foot(6.6, 0.0).0, bottom), colour);
    }

    let approach = scene.travelled.filter(|&travelled| (IN_VIEW.0..1.0).contains(&travelled));
    let nearing = approach.map(|travelled| {
        (scene.line.across(travelled), -0.5 - IN_VIEW.1 * (1.0 - travelled) / (1.0 - IN_VIEW.0))
    });
    let mut ball = scene.depth.map(|depth| (scene.line.target, depth)).or(nearing);
    let mut paint_ball_beyond = |depth: f32, brush: &mut Brush<'_>| {
        if let Some((across, depth)) = ball.take_if(|&mut (_, ball_depth)| ball_depth > depth) {
            let (radius, (x, y)) =
                (column * 0.72 * (1.0 - 0.06 * depth), foot(across.clamp(-0.8, 6.8), depth));
            brush.ball((x, y - radius), radius);
        }
    };

    // Fallen pins are painted first, so that none hides a pin that stands.
    let mut pins = scene.pins.clone();
    let is_up = |state| !matches!(state, State::Down { .. });
    pins.sort_by(|first, second| {
        is_up(first.state).cmp(&is_up(second.state)).then(second.depth.total_cmp(&first.depth))
    });
    let mut sweep = scene.sweep;
    for pin in pins {
        if is_up(pin.state) {
            paint_sweep(sweep.take().map(|depth| foot(0.0, depth).1), column, brush);
            paint_ball_beyond(pin.depth, brush);
        }
        let radius = column * PIN_RADIUS * if pin.state == State::InARow { 0.72 } else { 1.0 };
        let (lean, lift) = match pin.state {
            State::OnItsSpot | State::InARow => (0.0, 0.0),
            State::Flying { lean, height } => (lean, height * column),
            State::Down { lean } => (lean, 0.0),
        };
        let (x, y) = foot(pin.across, pin.depth);
        let half_height = radius * (1.0 + (PIN_HEIGHT / 2.0 - 1.0) * lean.to_radians().cos().abs());
        brush.pin((x.floor() + 0.5, y - half_height - lift), radius, pin.state);
    }
    paint_sweep(sweep.map(|depth| foot(0.0, depth).1), column, brush);
    paint_ball_beyond(f32::MIN, brush);
}

fn paint_sweep(foot: Option<f32>, column: f32, brush: &mut Brush<'_>) {
    if let Some(foot) = foot {
        brush.block((0.0, foot - 0.55 * column), (brush.size().0, foot), brush.look.sweep);
    }
}
