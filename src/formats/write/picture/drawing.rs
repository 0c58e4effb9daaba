//! Draws the card as strips of SVG, from the top down, for both the PNG and the GIF. A bowler's
//! name and total go above their ten frames, as they do on the web page on a phone.

use bowling::Game;
use jiff::civil::Date;
use maud::{Markup, html};

use super::palette::{BAND, Colour, FAINT, FOUL, INK, LINE, PAPER};
use super::strip::{
    FIGURE, LETTER_WIDTH, MARGIN, NAME, NOTE, PLAIN, RIGHT, Strip, TITLE, TOTAL, Type,
};
use crate::card::Card;
use crate::card::frame_cell::{FrameCell, Sign, SignKind};
use crate::scene::Scene;
use crate::series::{BowlerId, Entry, Play, Round, Series, Team, Totals};
use crate::text;
use crate::wording::{schedule, summary};

/// The side of a ball's box. A frame is two wide, and the tenth is three.
const BOX: u16 = 48;
const NAME_LINE: u16 = 68;
const LANE_HEIGHT: u16 = 200;
const FRAMES_HEIGHT: u16 = 100;
const THROWERS_HEIGHT: u16 = 34;

/// The entries that get a row in the picture.
pub fn bowlers(round: &Round) -> impl Iterator<Item = &Entry> {
    round.entries().filter(|entry| !entry.sat_out())
}

pub fn margin() -> Strip {
    Strip::new(MARGIN, &html! {})
}

pub fn header(series: &Series, outcome: Option<String>) -> Strip {
    let title = summary::title(series).unwrap_or_else(|| "Bowling".to_owned());
    heading(&title, series.day(), outcome)
}

pub fn heading(title: &str, day: Option<Date>, outcome: Option<String>) -> Strip {
    let date = day.map(|day| (schedule::long_date(day), Type { size: 32, ..NOTE }));
    let lines: Vec<_> =
        date.into_iter().chain(outcome.map(|words| (words, Type { size: 42, ..NAME }))).collect();
    let baselines = (1..).map(|line| 90 + 56 * line);
    let height = 124 + 56 * lines.len() as u16;
    Strip::new(
        height,
        &html! {
            (TITLE.fit(title, MARGIN, 90, RIGHT - MARGIN))
            @for ((words, kind), y) in lines.iter().zip(baselines) { (kind.fit(words, MARGIN, y, RIGHT - MARGIN)) }
            rect x=(MARGIN) y=(height - 6) width=(RIGHT - MARGIN) height="6" fill=(INK) {}
        },
    )
}

/// A game's heading, with the frame numbers below it unless the game has only scores.
pub fn game_heading(card: &Card<'_>, result: Option<String>) -> Strip {
    let mut parts = vec![card.heading()];
    parts.extend(result);
    let has_frames = card.round.entries().any(|entry| entry.game().is_some());
    Strip::new(
        if has_frames { 116 } else { 84 },
        &html! {
            (Type { size: 34, ..NAME }.fit(&parts.join(text::SEPARATOR), MARGIN, 68, RIGHT - MARGIN))
            @if has_frames { @for number in 1..=Game::FRAMES {
                (Type { size: 24, anchor: "middle", ..NOTE }.write(number, frame_x(number) + frame_width(number) / 2, 108))
            } }
        },
    )
}

/// A strip for each bowler and team. `whole` is the full game, which decides who has a row. `card`
/// gives the scores, and in a replay it stops at an earlier ball.
pub fn rows(card: &Card<'_>, whole: &Round) -> Vec<Strip> {
    let entries: Vec<&Entry> =
        bowlers(whole).filter_map(|entry| card.round.entry(entry.id())).collect();
    let is_under_way = card.round.ball_count() < whole.ball_count();
    let latest = if is_under_way { card.round.last_ball() } else { None };
    let mut strips = Vec::new();
    for mates in entries.chunk_by(|above, below| above.is_teammate_of(below)) {
        for entry in mates {
            let outlined = latest
                .filter(|(thrower, _)| thrower.id() == entry.id())
                .map(|(_, ball)| ball.frame());
            strips.push(bowler(card, entry, outlined));
        }
        strips
            .extend(mates[0].team().filter(|_| !mates[0].is_shared()).map(|name| team(card, name)));
    }
    strips
}

/// A strip that shows the lane and the pins, with any words of the scene written over the lane.
pub fn lane(scene: Scene, bowler: BowlerId) -> Strip {
    let words = html! { @if let Some(words) = &scene.words {
        rect x="170" y="38" width="290" height="50" rx="8" fill=(PAPER) {}
        (Type { size: 32, anchor: "middle", ..NAME }.write(words, 315, 74))
    } };
    Strip { scene: Some((scene, Colour::of_bowler(bowler))), ..Strip::new(LANE_HEIGHT, &words) }
}

pub fn caption(sentence: &str) -> Strip {
    let lines = text::wrap(sentence, 46);
    Strip::new(
        140,
        &html! {
            @for (line, y) in lines.iter().zip([58, 108]) { (PLAIN.write(line, MARGIN, y)) }
        },
    )
}

fn bowler(card: &Card<'_>, entry: &Entry, outlined: Option<usize>) -> Strip {
    let colour = Colour::of_bowler(entry.id());
    let has_frames = entry.game().is_some();
    let notes = match entry.play() {
        Play::ScoreOnly(_) => summary::handicap(card.round, entry).into_iter().collect(),
        _ => summary::notes(card.round, entry),
    };
    let totals = entry.has_score().then(|| card.game_totals.bowler(entry.id()));
    let height = NAME_LINE + if has_frames { FRAMES_HEIGHT + 4 } else { 0 };
    let names_throwers = entry.bowler_of_frame(entry.first_frame()).is_some();
    let height = height + if names_throwers { THROWERS_HEIGHT } else { 0 };
    Strip::new(
        height,
        &html! {
            (name_line(card, entry.label(), colour, notes, totals))
            @if has_frames { @for number in 1..=Game::FRAMES { (frame(entry, number, colour)) } }
            @if let Some(number) = outlined {
                rect x=(frame_x(number)) y=(NAME_LINE) width=(frame_width(number)) height=(FRAMES_HEIGHT) fill="none" stroke=(colour) stroke-width="6" {}
            }
        },
    )
}

fn team(card: &Card<'_>, team: &Team) -> Strip {
    let totals = Some(card.game_totals.team(team));
    Strip::new(
        NAME_LINE + 24,
        &html! {
            rect x=(MARGIN - 12) y="12" width=(RIGHT - MARGIN + 24) height=(NAME_LINE + 6) rx="8" fill=(BAND) {}
            g transform="translate(0 10)" { (name_line(card, team.name().as_str(), INK, Vec::new(), totals)) }
        },
    )
}

/// A line with a name, notes and a total. If the card has handicaps, the total includes the
/// handicap and the scratch score becomes a note.
fn name_line(
    card: &Card<'_>,
    name: &str,
    colour: Colour,
    mut notes: Vec<String>,
    totals: Option<Totals>,
) -> Markup {
    const BASELINE: u16 = NAME_LINE - 14;
    const FOR_TOTAL: u16 = 160;
    if let Some(totals) = totals
        && card.has_handicaps
    {
        notes.insert(0, format!("{} scratch", totals.scratch));
    }
    let notes = notes.join(" ");
    let for_notes = (notes.len() as f64 * f64::from(NOTE.size) * LETTER_WIDTH) as u16;
    html! {
        (Type { colour, ..NAME }.fit(name, MARGIN, BASELINE, RIGHT - MARGIN - FOR_TOTAL - for_notes))
        (Type { anchor: "end", ..NOTE }.write(notes, RIGHT - FOR_TOTAL, BASELINE))
        @if let Some(totals) = totals { (Type { colour, ..TOTAL }.write(totals.with_handicap, RIGHT, BASELINE)) }
    }
}

fn frame(entry: &Entry, number: usize, colour: Colour) -> Markup {
    let (x, width) = (frame_x(number), frame_width(number));
    let cell = FrameCell::of(entry, number);
    html! {
        g fill="none" stroke=(LINE) stroke-width="2" {
            rect x=(x) y=(NAME_LINE) width=(width) height=(FRAMES_HEIGHT) {}
            @for left in (x + BOX..x + width).step_by(BOX.into()) { rect x=(left) y=(NAME_LINE) width=(BOX) height=(BOX) {} }
        }
        @for sign in &cell.signs { (mark(sign, x + BOX * sign.slot as u16, colour)) }
        @if let Some(name) = &cell.bowler {
            (Type { size: 26, anchor: "middle", ..NOTE }.fit(name.as_str(), x + width / 2, NAME_LINE + FRAMES_HEIGHT + 28, width - 6))
        }
        @if let Some(total) = cell.total {
            (Type { is_bold: true, ..FIGURE }.write(total, x + width / 2, NAME_LINE + FRAMES_HEIGHT - 13))
        }
    }
}

/// A strike fills its box, and a split is ringed.
fn mark(sign: &Sign, x: u16, bowler_colour: Colour) -> Markup {
    let kind = match sign.kind {
        SignKind::Strike => Type { colour: PAPER, is_bold: true, ..FIGURE },
        SignKind::Spare => Type { colour: bowler_colour, is_bold: true, ..FIGURE },
        SignKind::Foul => Type { colour: FOUL, is_bold: true, ..FIGURE },
        SignKind::Unbowled(_) => Type { colour: FAINT, ..FIGURE },
        SignKind::Count | SignKind::Split => FIGURE,
    };
    html! {
        @if sign.kind == SignKind::Strike {
            rect x=(x + 1) y=(NAME_LINE + 1) width=(BOX - 2) height=(BOX - 2) fill=(bowler_colour) {}
        }
        @if sign.kind == SignKind::Split {
            circle cx=(x + BOX / 2) cy=(NAME_LINE + BOX / 2) r=(BOX / 2 - 4) fill="none" stroke=(INK) stroke-width="2" {}
        }
        (kind.write(&sign.text, x + BOX / 2, NAME_LINE + 36))
    }
}

fn frame_x(number: usize) -> u16 {
    MARGIN + 2 * BOX * (number as u16 - 1)
}

fn frame_width(number: usize) -> u16 {
    BOX * if number == Game::FRAMES { 3 } else { 2 }
}
