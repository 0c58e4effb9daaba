//! `bowling desk`

use super::args::{DeskArgs, ScreenArgs};
use super::{Failure, screen};
use crate::store::{Store, StoreError};
use crate::tui::{App, Storage, wall_clock};

pub fn run(args: DeskArgs, options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let mut app = App::new(!options.no_animation, wall_clock());
    let mut storage = Storage::new(Store::locate()?);
    app.open_desk(&mut storage, args.lanes).map_err(|error| match error {
        StoreError::DeskInUse(_) => Failure::input(error),
        _ => Failure::input(format!(
            "{error}\nMend that file, or give --lanes to start with free lanes. A copy of it is then kept."
        )),
    })?;
    screen::show(app, Some(storage), options)
}
