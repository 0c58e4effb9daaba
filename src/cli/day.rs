//! `bowling day`

use std::io::Write;

use super::args::{DayArgs, DayFormat};
use super::{Failure, print};
use crate::clock::Moment;
use crate::formats::write::{evening, tables};
use crate::store::{Store, days};
use crate::wording::evening::day_sheet;

pub fn run(args: &DayArgs) -> Result<(), Failure> {
    let now = Moment::now();
    let sheet = days::day_sheet(&Store::locate()?, args.date.map_or(now.day(), |day| day.0), now)?;
    print(|out| match args.format {
        DayFormat::Text => tables::text(out, &day_sheet(&sheet)),
        DayFormat::Page => out.write_all(tables::page(&day_sheet(&sheet)).as_bytes()),
        DayFormat::Csv => evening::day_as_csv(out, &sheet),
    })
}
