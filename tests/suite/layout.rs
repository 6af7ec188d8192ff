//! The rules of `docs/architecture.md` on which file may use which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::repository;

/// A module's path from the root of the crate.
type Module = Vec<String>;

/// The source of each module, without its tests.
fn sources() -> BTreeMap<Module, String> {
    let (root, mut sources) = (repository("src"), BTreeMap::new());
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let is_source = file.extension().is_some_and(|ending| ending == "rs");
        if is_source && !path.iter().any(|name| name == "tests") && !path.ends_with("main") {
            let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            sources.insert(names.filter(|name| name != "mod" && name != "lib").collect(), code);
        }
    }
    sources
}

/// Every path in the statements of a module that start with `keyword`, from the root of the crate.
fn paths(module: &[String], source: &str, keyword: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for statement in source.split(&format!("\n{keyword} ")).skip(1) {
        let statement = statement.split(';').next().unwrap();
        let (stem, names) = statement.split_once('{').unwrap_or((statement, ""));
        for name in names.trim_end_matches('}').split(',') {
            let mut path = module.to_vec();
            for word in format!("{stem}{}", name.trim()).split("::") {
                match word {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" | "" => {}
                    _ => path.push(word.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// The module that defines what a path names, through any re-exports. Another crate's has none.
fn home(path: &[String], sources: &BTreeMap<Module, String>) -> Option<Module> {
    if sources.contains_key(path) {
        return Some(path.to_vec());
    }
    let (name, module) = path.split_last()?;
    let source = sources.get(module)?;
    let passed_on =
        ["pub use", "use"].into_iter().flat_map(|keyword| paths(module, source, keyword));
    match passed_on.into_iter().find(|other| other.last() == Some(name) && other != path) {
        Some(other) => home(&other, sources),
        None => Some(module.to_vec()),
    }
}

#[test]
fn a_module_imports_only_from_those_above_it_in_the_code_map() {
    let map = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let modules: Vec<&str> =
        map.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    for (module, source) in sources() {
        let Some(own) = module.first().filter(|own| *own != "diagnostic") else { continue };
        let rank = modules.iter().position(|name| name == own).expect(own);
        for later in &modules[rank + 1..] {
            assert!(!source.contains(&format!("crate::{later}")), "{module:?} uses {later}");
        }
    }
}

#[test]
fn no_two_files_import_each_other() {
    let sources = sources();
    let mut imports = BTreeSet::new();
    for (module, source) in &sources {
        for path in paths(module, source, "use") {
            imports.extend(home(&path, &sources).map(|home| (module.clone(), home)));
        }
    }
    let is_mutual = |(a, b): &&(Module, Module)| a < b && imports.contains(&(b.clone(), a.clone()));
    let mutual = Vec::from_iter(imports.iter().filter(is_mutual));
    assert!(imports.len() > 1000 && mutual.is_empty(), "{mutual:#?}");
}

#[test]
fn only_the_method_s_own_folder_names_its_parts() {
    let own = ["agglomerative", "Rule", "Linkage", "Run", "Step", "Cluster", "WardScale", "Ask"];
    let mut named = BTreeSet::new();
    for (module, source) in sources() {
        let code = source.lines().map(|line| line.split("//").next().unwrap());
        let code = code.flat_map(|line| line.split('"').step_by(2));
        let mut words = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric()));
        if words.any(|word| own.contains(&word)) {
            named.insert(module[..module.len().min(1)].concat());
        }
    }
    assert_eq!(Vec::from_iter(named), ["method"]);
}
