//! `vectors BACKEND MODE FILE...` checks vectors. `vectors` alone prints the backend it would choose.

use std::path::PathBuf;
use std::process::ExitCode;

use curtsig_answers::check;

fn main() -> ExitCode {
    if std::env::args().len() == 1 {
        println!("{}", curtsig::Backend::active());
        return ExitCode::SUCCESS;
    }
    let arguments = curtsig_cross::start();
    let mode = arguments[0].parse().expect("the second argument is a mode");
    let files: Vec<_> = arguments[1..].iter().map(PathBuf::from).collect();
    check(&files, mode).expect("the files hold vectors")
}
