//! `bowling demo`

use super::args::DemoArgs;
use super::{Failure, screen};
use crate::tui::{App, Demo, DemoOptions};

pub fn run(args: &DemoArgs, animates: bool) -> Result<(), Failure> {
    screen::require_terminal()?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let mut app = App::new(animates);
    app.open(Box::new(Demo::new(DemoOptions {
        seed,
        speed: args.speed,
        kiosk: args.kiosk,
        animates,
    })));
    screen::show(app, None)
}
