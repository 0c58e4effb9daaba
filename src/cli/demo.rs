//! `bowling demo`

use super::args::{DemoArgs, ScreenArgs};
use super::{Failure, screen};
use crate::tui::{App, Demo, DemoOptions};

pub fn run(args: &DemoArgs, options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let mut app = App::new(!options.no_animation);
    app.open(Box::new(Demo::new(DemoOptions { seed, speed: args.speed, kiosk: args.kiosk })));
    screen::show(app, None, options)
}
