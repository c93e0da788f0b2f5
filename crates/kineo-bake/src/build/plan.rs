//! From the literals in the source to a pack.

use super::scan::{AssetUse, Found};
use crate::files::Inputs;
use crate::importer::Importer;
use crate::pack::{self, Demand, Ledger, PageCache, Store};
use crate::{Asset, Error, Errors, ManifestFile, Place, Result, import, reference};
use kineo_pack::Group;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// What the source asks for. It is in name order, so moving code about changes no baked byte.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Plan {
    pub requests: Vec<Request>,
    /// The names of the background groups, which are numbered from 1.
    groups: Vec<String>,
    /// What outline fonts must be able to show. Empty if there are none, so as not to spoil the cache.
    pub characters: BTreeSet<char>,
}

/// One literal in one group, and each place that names it.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Request {
    pub literal: String,
    pub group: Option<String>,
    pub uses: Vec<AssetUse>,
}

/// What a literal evaluates to.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum Value {
    One(Asset),
    /// Never empty, and all of one type.
    List(Vec<(String, Asset)>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    pub value: Value,
    pub bytes: u64,
    pub sources: BTreeSet<PathBuf>,
}

/// All that is known about a bake besides the bytes of its files.
#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    /// One for each request.
    pub answers: Vec<Answer>,
    pub files: Vec<ManifestFile>,
    /// The number of the file that was made from the pixels with each hash.
    pub pages: BTreeMap<u128, usize>,
    pub inputs: Inputs,
    pub warnings: Vec<String>,
    /// Where each image and each blob came from.
    pub ledgers: [Ledger; 2],
}

/// Every asset, read but not yet packed.
pub(super) struct Imported {
    pub answers: Vec<Answer>,
    pub demands: Vec<Demand>,
    pub store: Store,
    pub inputs: Inputs,
    pub warnings: Vec<String>,
}

impl Plan {
    pub fn new(found: &mut Found) -> Plan {
        let mut requests = BTreeMap::<_, Vec<AssetUse>>::new();
        for asset in found.assets.drain(..) {
            let group = asset.group.as_ref().map(|group| group.value.clone());
            requests.entry((asset.literal.value.clone(), group)).or_default().push(asset);
        }
        let groups: BTreeSet<String> = requests.keys().filter_map(|(_, group)| group.clone()).collect();
        let mut requests: Vec<_> =
            requests.into_iter().map(|((literal, group), uses)| Request { literal, group, uses }).collect();
        let is_font =
            |request: &Request| import::is_outline_font(Path::new(reference::split(&request.literal).0));
        requests.sort_by_key(is_font);
        let characters =
            if requests.iter().any(is_font) { found.characters.clone() } else { BTreeSet::new() };
        Plan { requests, groups: groups.into_iter().collect(), characters }
    }

    /// The group called `name`.
    pub fn group(&self, name: &str) -> Result<Group> {
        let number = self.groups.binary_search_by(|group| group.as_str().cmp(name)).map_err(|_| {
            let error = Error::new(format!("no asset is in the group {name:?}"));
            match self.groups.as_slice() {
                [] => error.help(format!("put one in it: asset!(\"level.tmx\", group = {name:?})")),
                groups => error.suggest(name, groups.iter().map(String::as_str)),
            }
        })?;
        Ok(Group(number as u32 + 1))
    }

    /// Imports every request, going on after a failure so that all are reported.
    pub fn import(&self, package: &Path, assets: &Path, store: Store) -> Result<Imported, Errors> {
        let mut cx = Importer::new(package);
        cx.store = store;
        cx.characters.clone_from(&self.characters);
        let mut errors = Vec::new();
        let mut answers = Vec::new();
        let mut demands = Vec::new();
        for request in &self.requests {
            let value = evaluate(&mut cx, assets, &request.literal);
            let uses = cx.take_uses();
            match value {
                Ok(value) => answers.push(Answer { value, bytes: 0, sources: uses.files }),
                Err(failed) => errors.extend(failed.0.into_iter().map(|error| error.at(request.place()))),
            }
            let group = request.group.as_deref().map_or(Ok(Group::START), |name| self.group(name))?;
            demands.push(Demand { group, items: uses.items });
        }
        // A font that failed to bake would seem to lack everything.
        if errors.is_empty() {
            errors = cx.coverage.check();
        }
        if !errors.is_empty() {
            return Err(Errors(errors));
        }

        let warnings = cx.take_warnings();
        let (store, inputs) = cx.finish();
        Ok(Imported { answers, demands, store, inputs, warnings })
    }

    /// Imports and packs. Gives the bytes of each file too.
    pub fn bake(
        &self,
        package: &Path,
        assets: &Path,
        cache: PageCache,
    ) -> Result<(Outcome, Vec<Vec<u8>>), Errors> {
        let Imported { mut answers, demands, store, inputs, warnings } =
            self.import(package, assets, Store::default())?;
        let ledgers = store.ledgers().map(Ledger::clone);
        let pack = pack::pack(store, &demands, cache)?;
        answers.iter_mut().zip(pack.shares).for_each(|(answer, bytes)| answer.bytes = bytes);
        let numbered = || pack.files.iter().enumerate();
        let pages = numbered().filter_map(|(number, file)| Some((file.pixel_hash?, number))).collect();
        let files = numbered().map(|(number, file)| file.describe(number)).collect();
        let outcome = Outcome { answers, files, pages, inputs, warnings, ledgers };
        Ok((outcome, pack.files.into_iter().map(|file| file.bytes).collect()))
    }
}

impl Request {
    fn place(&self) -> Place {
        self.uses[0].place.clone()
    }
}

fn evaluate(cx: &mut Importer, assets: &Path, literal: &str) -> Result<Value, Errors> {
    let (path, selector) = reference::split(literal);
    if !reference::is_pattern(path) {
        let file = cx.files.resolve(assets, path)?;
        return Ok(Value::One(cx.import(&file, selector)?));
    }
    let mut list = Vec::new();
    let mut errors = Vec::new();
    for (name, file) in cx.files.glob(assets, path)? {
        match cx.import(&file, selector) {
            Ok(asset) => list.push((name, asset)),
            Err(error) => errors.push(error),
        }
    }
    let kind = |(_, asset): &(String, Asset)| asset.parts().0;
    if let Some([a, b]) = list.array_windows().find(|[a, b]| kind(a) != kind(b)) {
        let message =
            format!("\"{path}\" matches different types: {} ({}) and {} ({})", a.0, kind(a), b.0, kind(b));
        errors.push(Error::new(message).help("narrow the pattern, for example to one extension"));
    }
    if errors.is_empty() { Ok(Value::List(list)) } else { Err(Errors(errors)) }
}
