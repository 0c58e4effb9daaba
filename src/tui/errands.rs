//! The file work that screens ask for.

use std::path::Path;

use jiff::{ZonedDateTime, civil::DateTime};

use super::App;
use super::screens::{Errand, History, Notice, Report, SaveState};
use crate::series::Series;
use crate::store::{self, SeriesFile, Store, StoreError};

pub struct Errands {
    store: Store,
    /// Where the live card is saved. A new series gets its file, and its date, at its first ball.
    file: Option<SeriesFile>,
}

impl Errands {
    pub fn new(store: Store) -> Self {
        Self { store, file: None }
    }

    /// Puts a new series on the live card, to be saved in `file` or else in the data folder.
    pub fn start(&mut self, series: Series, file: Option<SeriesFile>, app: &mut App) {
        self.file = file;
        app.show_card(series, SaveState::NothingYet);
    }

    /// Puts a saved series on the live card.
    pub fn resume(&mut self, series: Series, file: SeriesFile, app: &mut App) {
        self.file = Some(file);
        let began =
            series.date.map(|date| date.strftime(" of %-d %B, %R").to_string()).unwrap_or_default();
        app.show_card(series, SaveState::Saved);
        app.notify(Notice::news(format!("Resumed the series{began}. For a new one, press n.")));
    }

    /// Saves the live card if it has changed, and tells it how that went.
    pub fn save(&mut self, app: &mut App) {
        let Some(live) = app.live_mut() else { return };
        if !live.take_changed() {
            return;
        }
        if !self.file.as_ref().is_some_and(SeriesFile::exists) {
            if !live.series().has_balls() {
                return live.set_save_state(SaveState::NothingYet);
            }
            live.begin_at(now());
        }
        let file = self.file.get_or_insert_with(|| self.store.new_file(live.series()));
        let (was, existed) = (file.path().to_owned(), file.exists());
        match file.save(live.series()) {
            Ok(()) => {
                self.store.point_at(file.path());
                live.set_save_state(SaveState::Saved);
            }
            Err(error) => return live.set_save_state(SaveState::Failed(error.cause_first())),
        }
        if existed && was != file.path() {
            let text = format!(
                "Something else changed the file, so this series is now in {}.",
                file.path().display()
            );
            app.notify(Notice::news(text));
        }
    }

    pub fn save_for_the_last_time(&mut self, app: &mut App) {
        if let Some(live) = app.live_mut() {
            live.retry_failed_save();
        }
        self.save(app);
    }

    pub fn run(&mut self, errand: Errand, app: &mut App) {
        let leaves_card = matches!(&errand, Errand::Start(_))
            || matches!(&errand, Errand::Resume(path) if !self.is_open(path));
        if leaves_card {
            self.save_for_the_last_time(app);
            if app.save_failure().is_some() {
                let text =
                    "The card is not saved, so it must stay open. Quitting prints its scores.";
                return app.notify(Notice::refusal(text));
            }
        }
        if let Err(error) = self.try_run(errand, app) {
            app.notify(Notice::refusal(error.cause_first()));
        }
    }

    fn try_run(&mut self, errand: Errand, app: &mut App) -> Result<(), StoreError> {
        match errand {
            Errand::OpenHistory => app.open(Box::new(History::new(self.store.list()?, false))),
            Errand::Start(series) => {
                self.start(series, None, app);
                app.notify(Notice::news("A new series. Earlier ones are in the history: press h."));
            }
            Errand::Resume(path) if self.is_open(&path) => app.return_to_card(),
            Errand::Resume(path) => match SeriesFile::open(&path)? {
                (file, Some(series)) => self.resume(series, file, app),
                (_, None) => {
                    app.notify(Notice::refusal(format!("{} is no longer there.", path.display())))
                }
            },
            Errand::Delete(path) if self.is_open(&path) => {
                app.notify(Notice::refusal(
                    "This series is on the card. Start a new one before deleting it.",
                ));
            }
            Errand::Delete(path) => {
                let trashed = self.store.delete(&path)?;
                app.report(Report::Deleted { trashed, listing: self.store.list()? });
            }
            Errand::Restore(trashed) => {
                self.store.restore(&trashed)?;
                app.report(Report::Restored { listing: self.store.list()? });
            }
            Errand::Export(series) => {
                let path = store::export(&series, Path::new("."))?;
                app.notify(Notice::news(format!("Wrote {}", path.display())));
            }
        }
        Ok(())
    }

    fn is_open(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| file.path() == path)
    }
}

fn now() -> DateTime {
    let now = ZonedDateTime::now().datetime();
    now.date().at(now.hour(), now.minute(), now.second(), 0)
}
