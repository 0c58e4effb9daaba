//! The lane from above. It is far shorter than a real one, so that the pins can be seen.

use super::Scene;
use super::brush::Brush;
use super::look::mix;
use super::pins::{Pin, State};

/// The width of the lane and its gutters, in columns of pins.
const BREADTH: f32 = 9.4;
const BOARDS: u8 = 21;
const TRAIL_STEPS: u8 = 60;

/// Where things are in pixels.
#[derive(Clone, Copy)]
struct Plan {
    /// The distance between two columns of pins, and between two rows.
    column: f32,
    row: f32,
    middle: f32,
    foul_line: f32,
    head_pin: f32,
}

impl Plan {
    fn y(self, across: f32) -> f32 {
        (self.middle + (across - 3.0) * self.column).min(2.0 * self.middle - 0.6).max(0.6)
    }

    fn on_deck(self, across: f32, depth: f32) -> (f32, f32) {
        (self.head_pin + depth * self.row, self.y(across))
    }

    fn on_lane(self, across: f32, travelled: f32) -> (f32, f32) {
        (self.foul_line + travelled * (self.on_deck(0.0, -0.5).0 - self.foul_line), self.y(across))
    }
}

pub fn paint(scene: &Scene, brush: &mut Brush<'_>) {
    let ((width, height), look) = (brush.size(), brush.look);
    // A small picture has no pixels to spare for whole gutters.
    let breadth = if brush.is_small() { BREADTH - 1.4 } else { BREADTH };
    let column = (height / breadth).min(width / 22.0).floor().max(1.0);
    let row = (column * 1.75).round();
    let plan = Plan {
        column,
        row,
        middle: (height / 2.0).floor(),
        foul_line: (column * 1.5).round(),
        head_pin: width - (row * 4.0).round(),
    };
    let (left_edge, right_edge, deck) = (plan.y(-0.5), plan.y(6.5), plan.on_deck(0.0, -0.8).0);

    brush.block((0.0, 0.0), (width, height), look.gutter);
    let thin = (column / 8.0).max(1.0);
    brush.block((0.0, left_edge - thin), (width, right_edge + thin), look.edge);
    for board in 0..BOARDS {
        let [top, bottom] = [board, board + 1]
            .map(|edge| left_edge + (right_edge - left_edge) * f32::from(edge) / f32::from(BOARDS));
        // Each board is drawn as two lengths of wood. The joints are staggered from board to board.
        let joint = deck * f32::from(board * 8 % BOARDS) / f32::from(BOARDS);
        brush.block((0.0, top), (joint, bottom), look.boards[usize::from(board % 3)]);
        brush.block((joint, top), (deck, bottom), look.boards[usize::from(board * 2 % 3)]);
    }
    brush.block((deck, left_edge), (width, right_edge), look.deck);
    for arrow in 1..=5_u8 {
        let (x, y) = plan.on_lane(f32::from(arrow), 0.32 - 0.025 * f32::from(arrow.abs_diff(3)));
        if brush.is_small() {
            brush.block((x, y - 0.5), (x + 2.0, y + 0.5), look.arrow);
        } else {
            brush.polygon(
                [(x, y - 0.17 * column), (x + 0.9 * column, y), (x, y + 0.17 * column)],
                look.arrow,
            );
        }
    }
    let (line_width, line_colour) =
        if scene.is_foul { (column, look.foul) } else { (thin, look.arrow) };
    let (top, bottom) = if scene.is_foul { (0.0, height) } else { (left_edge, right_edge) };
    brush.block(
        (plan.foul_line - line_width / 2.0, top),
        (plan.foul_line + line_width / 2.0, bottom),
        line_colour,
    );

    paint_trail(scene, plan, brush);
    let (down, others): (Vec<&Pin>, Vec<&Pin>) =
        scene.pins.iter().partition(|pin| matches!(pin.state, State::Down { .. }));
    for pin in down {
        paint_pin(pin, plan, brush);
    }
    if let Some(depth) = scene.sweep {
        let (x, _) = plan.on_deck(0.0, depth);
        brush.block((x - thin, left_edge), (x + thin, right_edge), look.sweep);
    }
    for pin in others {
        paint_pin(pin, plan, brush);
    }
    let ball = match (scene.travelled, scene.depth) {
        (_, Some(depth)) => Some(plan.on_deck(scene.line.target, depth)),
        (Some(travelled @ ..1.0), None) => {
            Some(plan.on_lane(scene.line.across(travelled), travelled))
        }
        _ => None,
    };
    if let Some(middle) = ball {
        brush.ball(middle, (column * 0.75).max(2.2));
    }
}

/// The trail stays once the ball has gone, so a still picture shows the whole shot.
fn paint_trail(scene: &Scene, plan: Plan, brush: &mut Brush<'_>) {
    let Some(travelled) = scene.travelled else { return };
    let (look, half) = (brush.look, (plan.column * 0.14).max(0.55));
    let point = |step: u8| {
        let along = (f32::from(step) / f32::from(TRAIL_STEPS)).min(travelled);
        plan.on_lane(scene.line.across(along), along)
    };
    let edge = |side: f32| move |(x, y): (f32, f32)| (x, y + side * half);
    let (stretch, stretches) = if look.blends { (5, TRAIL_STEPS / 5) } else { (TRAIL_STEPS, 1) };
    for index in 0..stretches {
        let points = (index * stretch..=(index + 1) * stretch).map(point);
        let strength = 0.3 + 0.7 * f32::from(index + 1) / f32::from(stretches);
        let colour = if look.blends && !scene.line.ends_in_gutter() {
            mix(look.boards[0], look.trail, strength)
        } else {
            look.trail
        };
        brush.polygon(points.clone().map(edge(-1.0)).chain(points.rev().map(edge(1.0))), colour);
    }
}

fn paint_pin(pin: &Pin, plan: Plan, brush: &mut Brush<'_>) {
    let ((x, y), [white, _, red]) = (plan.on_deck(pin.across, pin.depth), brush.look.pin);
    let radius = plan.column * 0.42;
    match pin.state {
        State::OnItsSpot if brush.is_small() => {
            let side = if plan.column < 4.0 { 2.0 } else { plan.column - 1.0 }.min(plan.column);
            let (left, top) = ((x - side / 2.0).round(), (y - side / 2.0).round());
            brush.block((left, top), (left + side, top + side), white);
        }
        // In a small picture the row of pins is drawn narrower, or its pins would run together.
        State::InARow if brush.is_small() => {
            brush.block((x - 1.0, y - 0.5), (x + 1.0, y + 0.5), white);
        }
        State::OnItsSpot | State::InARow => {
            let radius = if pin.state == State::InARow { radius * 0.75 } else { radius };
            for (size, colour) in [(1.0, white), (0.6, red), (0.42, white)] {
                brush.disc((x, y), radius * size, colour);
            }
        }
        _ if brush.is_small() && plan.column < 4.0 => {
            let (lean, colour) = match pin.state {
                State::Flying { lean, .. } => (lean, white),
                _ => (pin.across * 70.0 + pin.depth * 40.0, brush.look.fallen_pin[0]),
            };
            let (along, up) = (lean.to_radians().cos() * 1.6, lean.to_radians().sin() * 1.6);
            for step in [-0.66, 0.0, 0.66] {
                let (left, top) = ((x + along * step).floor(), (y + up * step).floor());
                brush.block((left, top), (left + 1.0, top + 1.0), colour);
            }
        }
        state => brush.pin((x, y), radius * 0.8, state),
    }
}
