//! Runs the manual's `console` blocks: `$ cat` makes a file, and `$ bowling` must print what follows.

use std::{fs, path::Path};

use crate::Home;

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
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|page| page.unwrap().path());
    let mut examples = 0;
    for page in pages.chain([root.join("README.md")]) {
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
