//! `bowling demo`

use super::args::{DemoArgs, ScreenArgs};
use super::{Failure, screen};
use crate::clock::Moment;
use crate::store::Store;
use crate::tui::{App, Demo, DemoOptions, Storage};

pub fn run(args: &DemoArgs, options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let mut app = App::new(!options.no_animation, Moment::now());
    app.open(Box::new(Demo::new(DemoOptions { seed, speed: args.speed, kiosk: args.kiosk })));
    let storage = args.records.then(Store::locate).transpose()?.map(Storage::for_reading);
    screen::show(app, storage, options)
}
