//! A copy of the workspace in which every mutant is compiled in, behind a switch. An expression
//! becomes `match pick(SITE) { 0 => original, 1 => mutant, … }`.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::sites::{Mutant, SourceFile};

pub const SRC: &str = "crates/curtsig/src/";
const FEATURES: &str = "curtsig/force-backend,curtsig/group-bits,curtsig/serde,curtsig/signature";

const SWITCH_MANIFEST: &str = "[package]\nname = 'switch'\nedition = '2024'\n";
const SWITCH_DEPENDENCY: &str = "\n[dependencies.switch]\npath = '../switch'\n";

/// Forced inlining of the mutated code would take hours to compile. Without it, an intrinsic is
/// one instruction only if the whole build may use it. The tests' x25519-dalek does not
/// compile for IFMA without its tables.
const FLAGS: &str =
    "-Ctarget-cpu=native --cap-lints=allow --cfg=curve25519_dalek_backend=\"serial\"";

pub struct Schemata {
    /// The copy.
    pub root: PathBuf,
    target: PathBuf,
    files: Vec<SourceFile>,
}

/// A file's index, and bytes in it.
type Place = (usize, Range<usize>);

/// Where the text of a file has each site and each mutant, which are given by their indices.
#[derive(Default)]
struct Layout {
    sites: Vec<(usize, Range<usize>)>,
    mutants: Vec<((usize, usize), Range<usize>)>,
}

/// So that Cargo builds again only after a change.
fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).ok().as_deref() != Some(contents) {
        fs::create_dir_all(path.parent().context("no folder")?)?;
        fs::write(path, contents)?;
    }
    Ok(())
}

/// Of the same length, so that places in the text stay where they are.
fn without_forced_inlining(source: &str) -> String {
    source.replace("inline(always)", "inline        ")
}

impl Schemata {
    /// Copies the workspace to the folder `name` in `scratch`, and mutates `files` there.
    pub fn new(
        workspace: &Path,
        scratch: &Path,
        name: &str,
        files: Vec<SourceFile>,
    ) -> Result<Self> {
        let mut this = Self { root: scratch.join(name), target: scratch.join("target"), files };
        this.copy(workspace)?;

        // The compiler needs several runs to refuse all that it will, so its verdicts are kept.
        let memo = scratch.join(format!("{name}.json"));
        let known = fs::read(&memo).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let mut known: HashMap<String, bool> = known.unwrap_or_default();
        if this.all_mutants().any(|mutant| !known.contains_key(&mutant.name)) {
            this.drop_configured_out()?;
        }
        for mutant in this.all_mutants() {
            mutant.compiles &= known.get(&mutant.name) != Some(&false);
        }
        while this.drop_ill_typed()? {}
        known.extend(this.all_mutants().map(|mutant| (mutant.name.clone(), mutant.compiles)));
        fs::write(memo, serde_json::to_vec(&known)?)?;
        Ok(this)
    }

    fn all_mutants(&mut self) -> impl Iterator<Item = &mut Mutant> {
        self.files.iter_mut().flat_map(|file| &mut file.sites).flat_map(|site| &mut site.mutants)
    }

    /// The site, variant and name of each mutant that is compiled in.
    pub fn mutants(&self) -> impl Iterator<Item = (u16, usize, &str)> {
        (0..).zip(self.files.iter().flat_map(|file| &file.sites)).flat_map(|(number, site)| {
            let variants = (1..).zip(&site.mutants).filter(|(_, mutant)| mutant.compiles);
            variants.map(move |(variant, mutant)| (number, variant, &*mutant.name))
        })
    }

    pub fn may_be_constant(&self, site: u16) -> bool {
        let mut sites = self.files.iter().flat_map(|file| &file.sites);
        sites.nth(site.into()).is_some_and(|site| site.may_be_constant)
    }

    fn copy(&self, workspace: &Path) -> Result<()> {
        let mut git = Command::new("git");
        git.args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
        let listing = git.current_dir(workspace).output().context("cannot run git")?;
        ensure!(listing.status.success(), "{} is not a git checkout", workspace.display());
        for path in str::from_utf8(&listing.stdout)?.split_terminator('\0') {
            let from = workspace.join(path);
            let text = || fs::read_to_string(&from);
            let contents = match path.strip_prefix(SRC) {
                _ if !from.is_file() => continue,
                Some(path) if self.files.iter().any(|file| file.path == path) => continue,
                Some(path) if !path.starts_with("arch") && !path.starts_with("ct") => {
                    without_forced_inlining(&text()?).into()
                }
                // Depending on itself would make the library compile twice.
                _ if path == "crates/curtsig/Cargo.toml" => {
                    (text()?.replace("\ncurtsig = ", "\n# ") + SWITCH_DEPENDENCY).into()
                }
                _ => fs::read(&from)?,
            };
            write_if_changed(&self.root.join(path), &contents)?;
        }
        let switch = self.root.join("crates/switch");
        write_if_changed(&switch.join("Cargo.toml"), SWITCH_MANIFEST.as_bytes())?;
        write_if_changed(&switch.join("src/lib.rs"), include_bytes!("../switch.rs"))
    }

    fn write(&self, code: impl Fn(&Mutant) -> &str) -> Result<Vec<Layout>> {
        let (mut layouts, mut first_site) = (Vec::new(), 0);
        for file in &self.files {
            let (text, layout) = rewrite(file, first_site, &code);
            let text = without_forced_inlining(&text);
            write_if_changed(&self.root.join(SRC).join(&file.path), text.as_bytes())?;
            layouts.push(layout);
            first_site += file.sites.len();
        }
        Ok(layouts)
    }

    /// Runs Cargo on the copy, and gives its messages.
    fn cargo(&self, arguments: &[&str], progress: Stdio) -> Result<(bool, Vec<Value>)> {
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(arguments)
            .args(["--package=curtsig", "--features", FEATURES, "--message-format=json"])
            .args(["--config=profile.dev.opt-level=1", "--config=profile.dev.codegen-units=1"])
            .env("CARGO_TARGET_DIR", &self.target)
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.replace(' ', "\x1f"))
            .env("RUSTC_BOOTSTRAP", "switch")
            .current_dir(&self.root)
            .stderr(progress)
            .output()?;
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        Ok((output.status.success(), messages.collect::<Result<_, _>>()?))
    }

    /// The places in the mutated files that each error points at.
    fn errors(&self) -> Result<Vec<Vec<Place>>> {
        let check = ["check", "--lib", "--profile=test"];
        let (success, messages) = self.cargo(&check, Stdio::null())?;
        let place = |span: &Value| {
            let path = span["file_name"].as_str()?.strip_prefix(SRC)?;
            let [start, end] = ["byte_start", "byte_end"].map(|key| span[key].as_u64());
            let file = self.files.iter().position(|file| file.path == path)?;
            Some((file, start? as usize..end? as usize))
        };
        let mut errors = Vec::new();
        for error in errors_among(&messages) {
            let spans = error["spans"].as_array().into_iter().flatten();
            let calls = spans.filter(|span| span["is_primary"] == true).flat_map(|span| {
                std::iter::successors(Some(span), |span| span["expansion"].get("span"))
            });
            errors.push(calls.filter_map(place).collect::<Vec<_>>());
        }
        ensure!(
            success || errors.iter().any(|places| !places.is_empty()),
            "`cargo check` fails in {}\n{}",
            self.root.display(),
            rendered(&messages)
        );
        Ok(errors)
    }

    /// With an error in the place of each mutant, those that give none are not in this build.
    fn drop_configured_out(&mut self) -> Result<()> {
        let layouts = self.write(|_| "compile_error!(\"\")")?;
        let errors = self.errors()?;
        self.all_mutants().for_each(|mutant| mutant.compiles = false);
        for (file, bytes) in errors.iter().flatten() {
            if let Some((site, index)) = layouts[*file].mutant_around(bytes) {
                self.files[*file].sites[site].mutants[index].compiles = true;
            }
        }
        Ok(())
    }

    /// Drops the mutants that the compiler refuses, and tells whether there were any.
    fn drop_ill_typed(&mut self) -> Result<bool> {
        let layouts = self.write(|mutant| &mutant.code)?;
        let errors = self.errors()?;
        eprintln!("{} errors from mutants that do not compile", errors.len());
        let mut blamed = BTreeSet::new();
        for (file, bytes) in errors.iter().flatten() {
            blamed.extend(layouts[*file].mutant_around(bytes).map(|mutant| (*file, mutant)));
        }
        // Most errors outside of mutants go away with those inside. The rest come from the switch
        // itself, as where it turns a constant into a temporary.
        if blamed.is_empty() {
            for (file, bytes) in errors.iter().flatten() {
                let Some(site) = layouts[*file].site_near(bytes) else { continue };
                for (index, mutant) in self.files[*file].sites[site].mutants.iter().enumerate() {
                    if mutant.compiles && blamed.insert((*file, (site, index))) {
                        eprintln!("no switch fits around {}", mutant.name);
                    }
                }
            }
        }
        ensure!(
            errors.is_empty() == blamed.is_empty(),
            "`cargo check` fails in {}",
            self.root.display()
        );
        for &(file, (site, index)) in &blamed {
            self.files[file].sites[site].mutants[index].compiles = false;
        }
        Ok(!blamed.is_empty())
    }

    /// Builds test programs, and gives each by the name of its target.
    pub fn build(&self, targets: &[&str]) -> Result<HashMap<String, PathBuf>> {
        let arguments = [&["test", "--no-run"], targets].concat();
        let (success, messages) = self.cargo(&arguments, Stdio::inherit())?;
        ensure!(success, "cannot build {}\n{}", self.root.display(), rendered(&messages));
        let program = |message: &Value| {
            let name = message["target"]["name"].as_str()?;
            Some((name.to_owned(), message["executable"].as_str()?.into()))
        };
        Ok(messages.iter().filter_map(program).collect())
    }
}

fn errors_among(messages: &[Value]) -> impl Iterator<Item = &Value> {
    messages.iter().map(|line| &line["message"]).filter(|message| message["level"] == "error")
}

fn rendered(messages: &[Value]) -> String {
    errors_among(messages).filter_map(|error| error["rendered"].as_str()).take(5).collect()
}

/// The text with a switch around each site. Only one mutant is ever on, so only the original of a
/// site needs the switches of its parts.
fn rewrite(
    file: &SourceFile,
    first_site: usize,
    code: impl Fn(&Mutant) -> &str,
) -> (String, Layout) {
    // At one place in the text, inner sites end, then outer ones, and then outer ones start.
    let mut borders = Vec::new();
    for (index, site) in file.sites.iter().enumerate() {
        if site.mutants.iter().any(|mutant| mutant.compiles) {
            borders.push((site.range.start, true, index, index));
            borders.push((site.range.end, false, usize::MAX - index, index));
        }
    }
    borders.sort_unstable();

    let (mut text, mut layout) = (String::new(), Layout::default());
    let (mut copied, mut starts) = (0, Vec::new());
    for (place, is_start, _, site) in borders {
        text += &file.text[std::mem::replace(&mut copied, place)..place];
        if is_start {
            starts.push(text.len());
            text += &format!("(match ::switch::pick({}) {{ 0 => ", first_site + site);
            continue;
        }
        let mutants = &file.sites[site].mutants;
        for (index, mutant) in mutants.iter().enumerate().filter(|(_, mutant)| mutant.compiles) {
            text += &format!(", {} => ", index + 1);
            let start = text.len();
            text += code(mutant);
            layout.mutants.push(((site, index), start..text.len()));
        }
        text += ", _ => loop {} })";
        text += if file.sites[site].is_loop { ";" } else { "" };
        layout.sites.push((site, starts.pop().expect("sites nest")..text.len()));
    }
    (text + &file.text[copied..], layout)
}

fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

impl Layout {
    fn mutant_around(&self, bytes: &Range<usize>) -> Option<(usize, usize)> {
        self.mutants.iter().find(|(_, range)| contains(range, bytes)).map(|&(mutant, _)| mutant)
    }

    /// The largest site in `bytes`, or else the smallest around them.
    fn site_near(&self, bytes: &Range<usize>) -> Option<usize> {
        let inside = self.sites.iter().filter(|(_, range)| contains(bytes, range));
        let around = || self.sites.iter().find(|(_, range)| contains(range, bytes));
        inside.max_by_key(|(_, range)| range.len()).or_else(around).map(|&(site, _)| site)
    }
}
