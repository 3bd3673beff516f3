//! Finds and reads a run's input files.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;
use ignore::{WalkBuilder, WalkState};

use super::drawn::DrawnFigure;
use super::read_options::ReadOptions;
use super::save::OutputNames;
use super::{Failure, FileError};
use crate::config::{Config, Configs};
use crate::read::{DATA, DOCUMENTS, PAGES, PICTURES, foreign, html, limits};

/// The input options that `check`, `axes`, `table` and `redraw` share.
#[derive(clap::Args)]
pub struct Selection {
    /// Files and folders, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also process the paths listed in FILE, separated by newlines or NUL bytes; - is standard input
    #[arg(long, value_name = "FILE")]
    files_from: Option<PathBuf>,
    /// Split the files into N shards and process only the Kth, counted from 1
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    pub reading: ReadOptions,
    /// Use only built-in defaults: no configuration, ignore files, allowances in figure metadata, or result cache
    #[arg(long)]
    pub isolated: bool,
    /// Succeed even if no input files are found
    #[arg(long)]
    allow_empty: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("expected K/N with K from 1 to N, as in 2/8")]
struct InvalidShard;

fn parse_shard(text: &str) -> Result<(usize, usize), InvalidShard> {
    let parts = text.split_once('/').and_then(|(part, of)| part.parse().ok().zip(of.parse().ok()));
    parts.filter(|(part, of)| (1..=*of).contains(part)).ok_or(InvalidShard)
}

/// A file in an unsupported format, and its twin: the same name in a supported one, as with `a.eps` and `a.pdf`.
type Twinned = (Box<Path>, PathBuf);

/// One file, with the configuration that governs it.
pub struct Input {
    pub path: Box<Path>,
    pub config: Arc<Config>,
    /// With `--drawn-by`, `path` is a script, and this is the figure to read instead.
    pub drawn: Option<DrawnFigure>,
}

impl Input {
    /// The file to read figures from.
    pub fn figure_file(&self) -> &Path {
        self.drawn.as_ref().map_or(&self.path, |drawn| &drawn.figure)
    }

    /// The path as it appears in the results.
    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }
}

/// The content of a file, or of standard input.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let within_limit = |size: u64| limits::require(size, limits::FILE_BYTES, "bytes in a file");
    let mut bytes = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        let file = std::fs::File::open(path)?;
        let size = file.metadata()?.len();
        within_limit(size)?;
        bytes.reserve_exact(size as usize + 1);
        Box::new(file)
    };
    source.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    within_limit(bytes.len() as u64)?;
    let is_page = html::is_one(&bytes);
    // A failed download often leaves an HTML error page under the figure's name.
    if is_page && [&PICTURES[..], &DOCUMENTS, &DATA].iter().any(|it| has_extension(path, it)) {
        return Err(FileError::WebPage);
    }
    // An HTML file may hold arbitrary text, which content sniffing would report as a damaged figure. If it cannot
    // contain a chart, an empty page is read instead.
    let is_prose = || {
        !bytes.contains(&0)
            && ["<svg", "<script", "data:image"].iter().all(|it| memchr::memmem::find(&bytes, it.as_bytes()).is_none())
    };
    Ok(if !is_page && has_extension(path, &PAGES) && is_prose() { b"<html>".into() } else { bytes })
}

impl Selection {
    /// The folders that the run covers completely. With `--shard` there are none.
    pub fn whole_folders(&self) -> Vec<PathBuf> {
        self.named().into_iter().filter(|path| self.shard.is_none() && path.is_dir()).collect()
    }

    fn named(&self) -> Vec<PathBuf> {
        if self.paths.is_empty() && self.files_from.is_none() { vec![".".into()] } else { self.paths.clone() }
    }

    /// The files in a stable order: as they are named, and sorted within each folder.
    pub fn inputs(&self, configs: &mut Configs) -> Result<Vec<Input>, Failure> {
        Ok(self.inputs_and_twinned(configs)?.0)
    }

    /// Like `inputs`, but also returns the files that were skipped in favour of a twin.
    pub fn inputs_and_twinned(&self, configs: &mut Configs) -> Result<(Vec<Input>, Vec<Twinned>), Failure> {
        let mut named = self.named();
        if let Some(list) = &self.files_from {
            let bytes = read(list).map_err(|cause| cause.at(list.display()))?;
            named.extend(listed(&bytes));
        }
        let mut paths: Vec<Box<Path>> = Vec::new();
        for path in &named {
            paths.extend(if path.is_dir() { self.walk(path) } else { vec![path.as_path().into()] });
        }
        if paths.is_empty() && !self.allow_empty {
            let place = match &named[..] {
                [only] => only.display().to_string(),
                _ => "the given paths".into(),
            };
            return Err(Failure::Usage(format!(
                "no file to look at in {place}: pass --allow-empty if that is expected"
            )));
        }
        if named.len() > 1 {
            let mut seen = std::collections::HashSet::new();
            paths.retain(|path| {
                seen.insert(blake3::hash(path.strip_prefix(".").unwrap_or(path).as_os_str().as_encoded_bytes()))
            });
        }
        let (mut inputs, mut twinned) = (Vec::new(), Vec::new());
        for path in paths.into_iter().filter(|path| self.is_in_shard(path)) {
            let config = configs.governing(&path)?;
            if config.excludes(&path) {
                continue;
            }
            match twin_of(&path) {
                Some(twin) => twinned.push((path, twin)),
                None => inputs.push(Input { path, config, drawn: None }),
            }
        }
        Ok((inputs, twinned))
    }

    /// A generator of output file names. Shards cannot see each other's names, so theirs include a hash of the path.
    pub fn names(&self) -> OutputNames {
        OutputNames::new(self.shard.is_some())
    }

    /// Assigns shards by a hash of the path, so that they agree even if a file is added between their starts.
    fn is_in_shard(&self, path: &Path) -> bool {
        self.shard.is_none_or(|(part, of)| {
            let hash = blake3::hash(path.to_string_lossy().replace('\\', "/").as_bytes());
            u32::from_le_bytes(*hash.as_bytes().first_chunk().expect("32 bytes")) as usize % of == part - 1
        })
    }

    fn walk(&self, folder: &Path) -> Vec<Box<Path>> {
        // Build tools put a `.gitignore` of `*` in their output folders. Disregard it if the user named that folder.
        let ignores_itself =
            ignore::gitignore::Gitignore::new(folder.join(".gitignore")).0.matched("any-name", false).is_ignore();
        let is_working_folder = folder.components().all(|part| part == std::path::Component::CurDir);
        let found = Mutex::new(Vec::new());
        let mut walker = WalkBuilder::new(folder);
        walker
            .parents(false)
            .git_global(false)
            .git_exclude(is_working_folder && !self.isolated)
            .ignore(!self.isolated)
            .require_git(false)
            .git_ignore(!ignores_itself && !self.isolated);
        walker.threads(self.reading.threads()).build_parallel().run(|| {
            Box::new(|entry| {
                let path = match entry {
                    Ok(entry) => Some(entry.into_path()).filter(|path| is_figure(path)),
                    // A folder that cannot be listed is reported like a file that cannot be read.
                    Err(error) => unlisted(&error).map(PathBuf::from),
                };
                let shown = path.as_deref().map(|path| path.strip_prefix(".").unwrap_or(path).into());
                found.lock().expect("no walker panics").extend(shown);
                WalkState::Continue
            })
        });
        let mut paths: Vec<Box<Path>> = found.into_inner().expect("no walker panics");
        paths.sort();
        paths
    }
}

/// Prefixes `./` to each argument that starts with a dash and names a figure file, so that it is not parsed as an
/// option. A pre-commit hook cannot put `--` before its files.
pub fn with_dashed_files(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let is_dashed = |it: &Path| it.as_os_str().as_encoded_bytes().starts_with(b"-") && it.is_file() && is_figure(it);
    arguments.map(move |it| if is_dashed(Path::new(&it)) { Path::new(".").join(it).into() } else { it })
}

/// Parses a `--files-from` list. On Unix, the paths need not be UTF-8.
fn listed(list: &[u8]) -> Vec<PathBuf> {
    let decoded = Encoding::for_bom(list).map(|(encoding, _)| encoding.decode(list).0);
    let list = decoded.as_ref().map_or(list, |text| text.as_bytes());
    let ends: &[u8] = if list.contains(&0) { b"\0" } else { b"\n\r" };
    #[cfg(unix)]
    let path = |name: &[u8]| <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into();
    #[cfg(not(unix))]
    let path = |name: &[u8]| String::from_utf8_lossy(name).into_owned().into();
    list.split(|byte| ends.contains(byte)).filter(|name| !name.is_empty()).map(path).collect()
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|extension| among.iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

/// For a file in an unsupported format, such as EPS, a sibling with the same stem in a supported one.
fn twin_of(path: &Path) -> Option<PathBuf> {
    let mut twins = PICTURES.iter().flat_map(|it| [path.with_extension(it), path.with_extension(it.to_uppercase())]);
    has_extension(path, &foreign::EXTENSIONS).then(|| twins.find(|it| it.is_file()))?
}

fn unlisted(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithDepth { err, .. } => unlisted(err),
        ignore::Error::WithPath { path, err } if err.is_io() => Some(path),
        _ => None,
    }
}

/// Whether a folder walk should include this path. A dangling symlink is included, so that it gets reported. A named
/// pipe or a folder is not, whatever its extension.
fn is_figure(path: &Path) -> bool {
    let known =
        [&PICTURES[..], &DOCUMENTS, &PAGES, &DATA, &foreign::EXTENSIONS].iter().any(|it| has_extension(path, it));
    // Microsoft Office keeps a `~$` lock file beside each open document.
    let is_lock = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
    known && !is_lock && path.metadata().map_or(true, |about| about.is_file())
}
