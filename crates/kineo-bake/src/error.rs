//! The one error type of the pipeline.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::path::{Path, PathBuf};

/// What the pipeline's fallible calls return.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A file, and a position in it where one is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    /// The file.
    pub file: PathBuf,
    /// Line and column, from 1. Columns count characters.
    pub position: Option<(u32, u32)>,
}

impl Place {
    /// A whole file.
    pub fn file(file: impl Into<PathBuf>) -> Place {
        Place { file: file.into(), position: None }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        self.position.map_or(Ok(()), |(line, column)| write!(f, ":{line}:{column}"))
    }
}

/// Says what is wrong, where, and how to mend it.
///
/// ```text
/// error: no asset "Ship.png"
///   --> src/main.rs:12:45
///   help: assets/ship.png differs only in letter case, which matters on most web hosts
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    message: String,
    place: Option<Place>,
    help: Option<String>,
    trail: Vec<Place>,
}

impl Error {
    /// An error with no place yet. One that leaves an importer so is put at the file being read.
    pub fn new(message: impl Into<String>) -> Error {
        Error(Box::new(Details { message: message.into(), place: None, help: None, trail: Vec::new() }))
    }

    /// Sets the place. If the error already lies in another file, notes that `place` led there.
    #[must_use]
    pub fn at(mut self, place: Place) -> Error {
        let Details { place: first, trail, .. } = &mut *self.0;
        match trail.last_mut().or(first.as_mut()) {
            None => *first = Some(place),
            Some(last) if last.file == place.file => last.position = last.position.or(place.position),
            Some(_) => trail.push(place),
        }
        self
    }

    /// [`at`](Error::at) a whole file.
    #[must_use]
    pub fn in_file(self, file: &Path) -> Error {
        self.at(Place::file(file))
    }

    /// Says how to mend it.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// Offers the closest of `known` as the mend for the misspelt `name`, or else lists them.
    #[must_use]
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
        const LISTED: usize = 12;
        let known: Vec<&str> = known.into_iter().collect();
        match closest(name, known.iter().copied()) {
            Some(close) => self.help(format!("did you mean {close:?}?")),
            None if known.is_empty() => self.help("there are none"),
            None => {
                let names: Vec<_> = known.iter().take(LISTED).map(|name| format!("{name:?}")).collect();
                let more = if known.len() > LISTED { ", …" } else { "" };
                self.help(format!("choose from {}{more}", names.join(", ")))
            }
        }
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Shortens the paths that lie under `folder`.
    pub(crate) fn relative_to(mut self, folder: &Path) -> Error {
        for place in self.0.place.iter_mut().chain(&mut self.0.trail) {
            place.file = shorten(&place.file, folder);
        }
        self
    }
}

/// Runs another crate's parser, and reports a panic in it as damage to the file being read.
pub(crate) fn contain<T>(parse: impl FnOnce() -> Result<T>) -> Result<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(parse)).unwrap_or_else(|_| {
        Err(Error::new("the file is too damaged to read").help("get a whole copy of it, or export it again"))
    })
}

/// `path` from `folder` if it lies under it.
pub(crate) fn shorten(path: &Path, folder: &Path) -> PathBuf {
    path.strip_prefix(folder).unwrap_or(path).to_owned()
}

/// The one of `known` that `name` is most likely a slip for.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 256;
    let name = name.to_lowercase();
    let allowed = (name.len() / 3).clamp(1, 3);
    known
        .filter(|other| other.len() <= LONGEST && other.len().abs_diff(name.len()) <= allowed)
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, other)| other)
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.0.message)?;
        if let Some(place) = &self.0.place {
            write!(f, "\n  --> {place}")?;
        }
        if let Some(help) = &self.0.help {
            write!(f, "\n  help: {help}")?;
        }
        self.0.trail.iter().try_for_each(|place| write!(f, "\n  note: reached from {place}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Everything that is wrong with a package's assets: at least one error.
#[derive(Clone, PartialEq, Eq)]
pub struct Errors(pub Vec<Error>);

impl From<Error> for Errors {
    fn from(error: Error) -> Errors {
        Errors(vec![error])
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Error::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Debug for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Errors {}
