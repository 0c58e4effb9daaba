//! A spreadsheet with a column for each ball, which reads back as the same games.

use std::io::{self, Write};

use bowling::Roll;
use jiff::civil::{DateTime, Time};

use super::Part;
use crate::card::boxes;
use crate::formats::csv_cell::{self, Extras, ball_column, guard};
use crate::series::{Details, Entry, Name, Note, Presence};

const BEFORE_BALLS: [&str; 4] = ["bowler", "date", "game", "score"];
const AFTER_BALLS: [&str; 8] =
    ["kind", "rules", "team", "pacer", "left_early", "average", "handicap", "leaves"];
/// Without this mark at the start, Excel reads a UTF-8 file as Windows-1252.
pub(super) const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub(super) fn write(out: &mut impl Write, part: &Part<'_>, extras: Extras) -> io::Result<()> {
    let mut rows = writer(Vec::new());
    if part.is_first {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        let mut headings = Vec::from(BEFORE_BALLS.map(String::from));
        headings.extend(boxes::all().map(|(frame, ball)| ball_column(frame, ball)));
        headings.extend(AFTER_BALLS.map(String::from));
        headings.extend(
            chosen(
                extras,
                ["opponent", "lane", "place"],
                ["tags", "note"],
                "begun_by",
                "bumpers",
                "bowled_by",
            )
            .into_iter()
            .map(String::from),
        );
        rows.write_record(headings)?;
    }
    // A roll-off is not a game, and would be read back as one.
    for entry in part.games().filter(|entry| entry.roll_off().is_none()) {
        let throwers = csv_cell::throwers(entry);
        let Details { opponent, lane, place } = entry.details();
        let details = [opponent, lane, place].map(|name| name.as_ref().map_or("", Name::as_str));
        let (tags, note) = (entry.tags().to_string(), part.note.map_or("", Note::as_str));
        let texts = chosen(
            extras,
            details,
            [&tags, note],
            entry.begun_by().map_or("", |starter| starter.name().as_str()),
            if entry.has_bumpers() { "yes" } else { "" },
            &throwers,
        );
        rows.write_record(cells(part, entry).into_iter().chain(texts.into_iter().map(guard)))?;
    }
    out.write_all(&rows.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Picks the cells for the optional columns that `extras` turns on.
fn chosen<'a>(
    extras: Extras,
    details: [&'a str; 3],
    tags: [&'a str; 2],
    begun_by: &'a str,
    bumpers: &'a str,
    bowled_by: &'a str,
) -> Vec<&'a str> {
    let mut cells = Vec::new();
    if extras.details {
        cells.extend(details);
    }
    if extras.tags {
        cells.extend(tags);
    }
    if extras.begun_by {
        cells.push(begun_by);
    }
    if extras.bumpers {
        cells.push(bumpers);
    }
    if extras.bowled_by {
        cells.push(bowled_by);
    }
    cells
}

/// A CSV writer that also quotes any cell containing `;`, because some spreadsheets split cells
/// there. Setting `;` as the comment character is what makes the `csv` crate quote it.
pub(super) fn writer<W: Write>(out: W) -> csv::Writer<W> {
    csv::WriterBuilder::new().comment(Some(b';')).from_writer(out)
}

fn cells(part: &Part<'_>, entry: &Entry) -> Vec<String> {
    let round = part.card.round;
    let frames: Vec<_> = entry.frames().collect();
    let roll_at =
        |(frame, ball): (usize, usize)| Some(frames.get(frame - 1)?.balls().get(ball - 1)?.roll());
    let leaves =
        boxes::all().filter_map(|at| Some(csv_cell::leave(at.0, at.1, roll_at(at)?.leave()?)));
    let yes = |is_so: bool| is_so.then(|| "yes".to_owned());

    let before = [
        entry.name().map(|name| guard(name.as_str())),
        part.date.map(date),
        Some(part.game.to_string()),
        Some(entry.score().to_string()),
    ];
    let after = [
        Some(entry.play().kind().to_owned()),
        Some(round.rules().to_string()),
        entry.team().map(|team| guard(team.name().as_str())),
        yes(entry.is_pacer()),
        yes(entry.presence() == Presence::Left),
        entry.average().map(|average| average.to_string()),
        entry.has_handicap().then(|| entry.handicap_pins(round.handicap_rules()).to_string()),
        Some(leaves.collect::<Vec<_>>().join(" ")),
    ];
    let balls = boxes::all().map(|at| {
        if let Some(mark) = entry.unbowled_mark(at.0) {
            (at.1 == 1).then(|| mark.to_owned())
        } else {
            roll_at(at).map(ball)
        }
    });
    before.into_iter().chain(balls).chain(after).map(Option::unwrap_or_default).collect()
}

fn date(date: DateTime) -> String {
    date.strftime(if date.time() == Time::MIN { "%F" } else { "%F %T" }).to_string()
}

/// A split is `S8`, because a spreadsheet takes `(8)` for minus eight.
fn ball(roll: Roll) -> String {
    match roll.pins() {
        _ if roll.is_foul() => "F".to_owned(),
        pins if roll.is_split() => format!("S{pins}"),
        pins => pins.to_string(),
    }
}
