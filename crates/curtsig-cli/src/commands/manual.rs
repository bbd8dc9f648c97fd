//! `completions` and `man`, both made from the definition of the command line.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::args::Command;
use crate::failure::Failure;
use crate::terminal;

pub fn completions(shell: Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "curtsig", &mut script);
    terminal::print(script)
}

/// One page, with a section for each command.
pub fn man_page() -> Result<(), Failure> {
    let mut command = Command::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone()).title("CURTSIG");
    (man.render_title(&mut page))
        .and_then(|()| man.render_name_section(&mut page))
        .and_then(|()| man.render_synopsis_section(&mut page))
        .and_then(|()| describe(&command, "DESCRIPTION", &mut page))
        .map_err(Failure::new)?;
    terminal::print(page)
}

fn describe(command: &clap::Command, heading: &str, page: &mut Vec<u8>) -> io::Result<()> {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("SH", [heading]).text([roman(about + ".")]).to_writer(page)?;
    if !command.has_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page.extend(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").bytes());
    }
    if let Some(examples) = command.get_after_help() {
        let mut roff = Roff::new();
        roff.control("PP", []).control("nf", []).text([roman(examples.to_string())]);
        roff.control("fi", []).to_writer(page)?;
    }
    command.get_subcommands().try_for_each(|child| {
        describe(child, &child.get_bin_name().unwrap_or_default().to_uppercase(), page)
    })
}
