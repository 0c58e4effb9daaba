//! Runs the examples in the manual's `console` blocks. A `$ cat` line makes a file of the text
//! below it, and a `$ bowling` line must print the text below it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Home;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["", "docs", "docs/reference", "docs/contributing"];
    let files = folders.iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

#[test]
fn every_link_and_picture_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.is_empty() && !link.starts_with("http")) {
            assert!(page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
}

/// Splits at spaces outside single quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(
            |(index, part)| {
                if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect()
}

#[test]
fn the_examples_print_what_the_manual_says() {
    let mut examples = 0;
    for page in pages() {
        let (home, text) = (Home::new(), fs::read_to_string(&page).unwrap());
        let blocks =
            text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            match words(command)[..] {
                ["cat", name] => home.write(name, shown),
                ["bowling", ref arguments @ ..] => {
                    let run = home.run_exactly(b"", arguments);
                    assert_eq!(
                        (run.out + &run.err).trim_end(),
                        shown.trim_end(),
                        "{}: {command}",
                        page.display()
                    );
                    examples += 1;
                }
                _ => panic!("{}: cannot run {command}", page.display()),
            }
        }
    }
    assert!(examples >= 10, "only {examples} examples were found");
}
