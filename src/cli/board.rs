//! `bowling board`

use std::time::Duration;

use super::args::{BoardArgs, ScreenArgs};
use super::{Failure, screen};
use crate::clock::Moment;
use crate::store::{self, Followed, SavedTournament, Store};
use crate::tui::{App, Board, BoardOptions, Storage, TournamentBoard};

pub fn run(args: BoardArgs, options: ScreenArgs) -> Result<(), Failure> {
    if let Some(name) = &args.tournament {
        let store = Store::locate()?;
        let saved = SavedTournament::read(&store, name)?;
        screen::require_terminal()?;
        let mut app = App::new(!options.no_animation, Moment::now());
        app.open(Box::new(TournamentBoard::new(saved, args.kiosk)));
        return screen::show(app, Some(Storage::for_reading(store)), options);
    }
    let followed = match (args.file, args.lane) {
        (Some(path), _) => {
            // A series has no file until its first ball, so the board waits for a missing file.
            if path.exists() {
                store::load(&path)
                    .map_err(|error| Failure::input(format!("{}: {error}", path.display())))?;
            }
            Followed::File(path)
        }
        (None, Some(lanes)) => Followed::Lanes(lanes),
        (None, None) if args.all => Followed::AllLanes,
        (None, None) if args.leaderboard => Followed::Today,
        (None, None) => Followed::Latest,
    };
    screen::require_terminal()?;
    let storage = Storage::following(Store::locate()?, followed.clone());
    let demo_after = Duration::from_secs(args.demo_after.into());
    let mut app = App::new(!options.no_animation, Moment::now());
    app.open(Box::new(Board::new(BoardOptions {
        followed,
        selection: args.selection.wanted(),
        demo_after,
        kiosk: args.kiosk,
        shows_ball: args.ball,
        seed: fastrand::u64(..),
    })));
    screen::show(app, Some(storage), options)
}
