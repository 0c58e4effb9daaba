//! Bringing a data folder from an earlier release up to date before a command uses it.

use super::args::Command;
use super::notes::{note, waiting};
use crate::store::{Change, Store, upgrade};

/// Upgrades the data folder if that is due. If the upgrade fails, the command still runs, because
/// the old files can still be read.
pub fn before(command: Option<&Command>) {
    if !command.is_none_or(may_rename_files) {
        return;
    }
    let Some(store) = Store::locate().ok().filter(upgrade::is_due) else { return };
    // A folder that cannot be written is left as it is, without a message.
    let Ok(change) = Change::begin(&store, waiting) else { return };
    if let Err(error) = upgrade::run(change) {
        note(&format_args!("The saved games stay in their older format for now. {error}"));
    }
}

/// Whether it is safe to upgrade before this command. An upgrade renames the series' files, so it
/// is put off when the command names files. It is also put off for a dry run, which must change
/// nothing, and for a board, which only watches another program's folder.
fn may_rename_files(command: &Command) -> bool {
    match command {
        Command::Play(args) => args.file.is_none(),
        Command::Replay(args) => args.file.is_none(),
        Command::Leaderboard(args) => args.files.is_empty(),
        Command::Stats(args) => args.files.is_empty(),
        Command::Standings(args) => args.files.is_empty(),
        Command::Import(args) => {
            !args.dry_run
                && args.files.iter().all(|file| file.extension().is_none_or(|end| end != "json"))
        }
        Command::Restore(args) => !args.dry_run,
        Command::History { .. }
        | Command::Lineup { .. }
        | Command::Tournament(_)
        | Command::Desk(_)
        | Command::Day(_)
        | Command::League(_)
        | Command::Schedule(_)
        | Command::Merge(_)
        | Command::Backup { .. } => true,
        Command::Score(_)
        | Command::Odds(_)
        | Command::Board(_)
        | Command::Demo(_)
        | Command::Completions { .. }
        | Command::Man => false,
    }
}
