//! Rewriting the arguments before clap sees them. Left alone, clap would drop a `--` frame, take
//! the frame `-4` for an option, and misread `-in`.

use std::ffi::OsString;

use super::Failure;

/// The arguments as clap should see them, with the program's name first.
pub fn for_clap(
    cli: &clap::Command,
    arguments: Vec<OsString>,
    input_is_piped: bool,
) -> Result<Vec<OsString>, Failure> {
    // `league` and `tournament` have subcommands and take no rolls, so they need no rewriting.
    if arguments
        .iter()
        .skip(1)
        .find(|argument| !is_about_screen(argument))
        .is_some_and(|first| first == "league" || first == "tournament")
    {
        return Ok(arguments);
    }
    let takes_value = |option: &str| {
        let mut known = cli.get_subcommands().flat_map(clap::Command::get_arguments);
        known.any(|known| {
            known.get_long() == option.strip_prefix("--")
                && known.get_long().is_some()
                && known.get_action().takes_values()
        })
    };
    let mut command: Option<OsString> = None;
    let (mut options, mut operands, mut formats) = (Vec::new(), Vec::new(), Vec::new());
    let mut arguments = arguments.into_iter().skip(1);
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let is_scoring = command.as_ref().is_none_or(|command| command == "score");
        match text {
            "-in" if is_scoring => {
                formats.push("tabs");
                operands.push(
                    arguments
                        .next()
                        .ok_or_else(|| Failure::Usage("-in needs a file after it.".to_owned()))?,
                );
            }
            "pretty" if is_scoring => formats.push("pretty"),
            "html" if is_scoring => formats.push("html"),
            "--" if !is_scoring => operands.extend(arguments.by_ref()),
            _ if is_option(text) => {
                let value = takes_value(text).then(|| arguments.next()).flatten();
                options.push(argument);
                options.extend(value);
            }
            _ if command.is_none()
                && operands.is_empty()
                && (text == "help" || cli.find_subcommand(text).is_some()) =>
            {
                command = Some(argument);
            }
            _ => operands.push(argument),
        }
    }
    formats.dedup();
    let has_format = options.iter().any(|option| option.to_string_lossy().starts_with("--format"));
    if formats.len() + usize::from(has_format) > 1 {
        return Err(Failure::Usage("Choose one report: pretty, html, -in or --format.".to_owned()));
    }
    options.extend(formats.iter().map(|format| format!("--format={format}").into()));

    let asks_about_program = options
        .iter()
        .any(|option| ["-h", "--help", "-V", "--version"].iter().any(|asks| option == asks));
    if command.is_none()
        && !asks_about_program
        && (input_is_piped || !operands.is_empty() || !options.iter().all(is_about_screen))
    {
        command = Some("score".into());
    }
    let operands = match &command {
        None => Vec::new(),
        Some(command) if command == "help" || operands.is_empty() => operands,
        Some(_) => [vec!["--".into()], operands].concat(),
    };
    Ok(["bowling".into()].into_iter().chain(command).chain(options).chain(operands).collect())
}

fn is_about_screen(option: &OsString) -> bool {
    option == "--no-animation" || option == "--no-mouse"
}

/// An argument is an option if a word follows its dashes. Marks such as `-4`, `--|X` and `-F` are
/// rolls.
fn is_option(argument: &str) -> bool {
    let name = argument.trim_start_matches('-');
    let word =
        name.split(|character: char| !character.is_ascii_alphabetic()).next().unwrap_or_default();
    name.len() < argument.len()
        && word.chars().any(|letter| !"xfgs".contains(letter.to_ascii_lowercase()))
}
