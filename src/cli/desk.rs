//! `bowling desk`

use super::args::{DeskArgs, ScreenArgs};
use super::{Failure, print, screen};
use crate::clock::Moment;
use crate::formats::write::tables;
use crate::store::{Store, StoreError};
use crate::tui::{App, Storage, seating};
use crate::wording::evening::day_sheet;

pub fn run(args: DeskArgs, options: ScreenArgs) -> Result<(), Failure> {
    if !args.close {
        screen::require_terminal()?;
    }
    let mut app = App::new(!options.no_animation, Moment::now());
    let mut storage = Storage::new(Store::locate()?);
    seating::open_desk(&mut app, &mut storage, args.lanes).map_err(|error| match error {
        StoreError::DeskInUse(_) => Failure::input(error),
        _ => Failure::input(format!(
            "{error}\nMend that file, or give --lanes to start with free lanes. A copy of it is then kept."
        )),
    })?;
    if args.close {
        let sheet = seating::close_house(app, storage).map_err(Failure::input)?;
        return print(|out| tables::text(out, &day_sheet(&sheet)));
    }
    screen::show(app, Some(storage), options)
}
