//! `bowling day`

use std::io::Write;

use super::args::{DayArgs, DayFormat};
use super::{Failure, print};
use crate::card::evening::day_sheet;
use crate::evening::day_of;
use crate::formats::write::{evening, tables};
use crate::store::Store;
use crate::tui::wall_clock;

pub fn run(args: &DayArgs) -> Result<(), Failure> {
    let now = wall_clock();
    let sheet = Store::locate()?.day_sheet(args.date.map_or(day_of(now), |day| day.0), now)?;
    print(|out| match args.format {
        DayFormat::Text => tables::text(out, &day_sheet(&sheet)),
        DayFormat::Page => out.write_all(tables::page(&day_sheet(&sheet)).as_bytes()),
        DayFormat::Csv => evening::day_as_csv(out, &sheet),
    })
}
