//! Tests of `bowling import --undo`.

use super::{home_with_league, sheet};
use crate::Home;

const DIARY: &str = "14 March 2026\nInes: 141, 152\n";

#[test]
fn it_puts_back_what_every_file_of_the_last_import_did_and_says_what() {
    let home = Home::new();
    home.pipe(DIARY, "import -").ok();
    let before = home.saved_files();
    home.write("a.txt", DIARY.replace("152", "162"));
    home.write("b.txt", DIARY.replace("152", "172") + "21 March 2026\nJo: 99, 120\n");
    home.run("import --replace a.txt b.txt").ok();
    // This import changes nothing, so `--undo` must still undo the import before it.
    home.run("import b.txt").ok();

    assert!(home.run("import --undo --dry-run").ok().contains("would put back"));
    assert_ne!(home.saved_files(), before);
    let said = "Undid the last import.\n  put back 2026-03-14: Ines\n  took out 2026-03-21: Jo\n";
    assert_eq!(home.run("import --undo").ok(), said);
    assert_eq!(home.saved_files(), before);
    home.run("import --undo").fails(1, "no import to undo");
}

#[test]
fn a_series_that_joined_a_league_is_open_play_again() {
    let home = home_with_league();
    let night =
        sheet("2026-01-06", "1,Owls,Ana,1,2 2,Foxes,Cy,3,4 3,Hares,Eve,5,6 4,Newts,Gus,7,8");
    home.pipe(&night, "import -").ok();
    let before = home.saved_files();
    assert!(home.pipe(&night, "import - --league Tue").ok().contains("it joins the league"));
    assert_eq!(home.history(), ["Eve 5 6 · Gus 7 8", "Ana 1 2 · Cy 3 4"]);
    home.run("import --undo").ok();
    assert_eq!(home.saved_files(), before);
}

#[test]
fn it_refuses_if_a_series_has_been_changed_since() {
    let home = Home::new();
    home.pipe(format!("{DIARY}21 March 2026\nJo: 99, 120\n"), "import -").ok();
    let file = &home.file("2026-03-21");
    home.write(file, home.read(file).replace(":99", ":98"));
    let before = home.saved_files();
    home.run("import --undo").fails(1, "2026-03-21: Jo has been changed since");
    assert_eq!(home.saved_files(), before);
}
