//! Shell completions and the man page, both made from the arguments' own declarations.

use std::io;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::arguments::Arguments;

const EXIT_STATUS: &str = ".SH EXIT STATUS
.TP\n0\nDone.
.TP\n1\nThe machine failed, as when a file cannot be written.
.TP\n2\nBad input. The message gives the place and the cure.
.TP\n3\nA goal or an expectation was missed, or is undecided.
.TP\n130\nInterrupted.
";

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    // The generator would offer hidden commands too.
    let all = Arguments::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command =
        Command::new("sandtable").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    clap_complete::generate(shell, &mut command, "sandtable", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut text = Vec::new();
    write(&mut text).expect("memory can always be written to");
    String::from_utf8_lossy(&text).into_owned()
}

/// One page, with a section for each command.
pub fn man_page() -> String {
    let mut top = Arguments::command().disable_help_subcommand(true);
    top.build();
    let man = Man::new(top.clone());
    let head = written(|page| {
        man.render_title(page)?;
        man.render_name_section(page)?;
        man.render_synopsis_section(page)?;
        man.render_options_section(page)
    });
    let section = |command: &clap::Command| {
        let man = Man::new(command.clone());
        let body = written(|page| {
            man.render_description_section(page)?;
            man.render_synopsis_section(page)?;
            man.render_options_section(page)
        });
        let parts = body.lines().map(|line| if line.starts_with(".SH ") { ".sp" } else { line });
        format!(
            ".SH SANDTABLE {}\n{}\n",
            command.get_name().to_uppercase(),
            parts.collect::<Vec<_>>().join("\n")
        )
    };
    head + &top.get_subcommands().map(section).collect::<String>() + EXIT_STATUS
}
