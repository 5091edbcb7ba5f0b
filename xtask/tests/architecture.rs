//! Checks that imports run one way: no files import each other in a circle, and no stage imports a
//! later one. The compiler checks this between crates, but not within one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// A module's path from its crate's root.
type Module = Vec<String>;
/// Maps each file to the files that it imports from.
type Imports = BTreeMap<Module, BTreeSet<Module>>;

/// The stages of `gridsprite-compile`. Each imports only from the lines above its own.
const COMPILE: &[&[&str]] = &[
    &["files", "output_file"],
    &["config"],
    &["prepare"],
    &["typeset"],
    &["load"],
    &["resolve"],
    &["measure", "suggest"],
    &["check", "emit"],
    &["pipeline"],
];

/// The modules of the game, in the same form.
const GAME: &[&[&str]] = &[
    &["event"],
    &["layout"],
    &["time_limit"],
    &["settings"],
    &["sound"],
    &["effects"],
    &["contest"],
    &["scene"],
    &["view"],
    &["app"],
    &["script"],
];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

#[test]
fn the_stages_of_compiling_import_one_way() {
    let imports = imports(&repository().join("xtask/crates/compile/src"));
    assert_eq!(wrong_way(&imports, COMPILE), [""; 0]);
}

#[test]
fn the_game_imports_one_way() {
    let imports = imports(&repository().join("firmware/game/src"));
    assert_eq!(wrong_way(&imports, GAME), [""; 0]);
}

#[test]
fn no_crate_has_a_circle_of_files() {
    for pattern in ["xtask", "xtask/crates/*", "firmware/*", "sim", "sim/online/*"] {
        let root = glob::Pattern::escape(repository().to_str().unwrap());
        let sources =
            Vec::from_iter(glob::glob(&format!("{root}/{pattern}/src")).unwrap().flatten());
        assert!(!sources.is_empty(), "no crate is in {pattern}");
        for source in sources {
            assert_eq!(circle(&imports(&source)), None, "in {}", source.display());
        }
    }
}

#[test]
fn a_circle_is_found_however_it_is_spelt() {
    for back in ["use crate::{a::{self}};", "use super::super::a::*;", "fn f() { crate::a::g() }"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("b")).unwrap();
        for (name, text) in
            [("a.rs", "use crate::b::X;"), ("b.rs", "mod c; type X = c::Y;"), ("b/c.rs", back)]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let imports = imports(folder.path());
        assert_eq!(circle(&imports).unwrap(), "a -> b -> b::c -> a");
        assert_eq!(wrong_way(&imports, &[&["b"], &["a"]]), ["b::c imports a"]);
    }
}

/// Lists the imports of a stage from its own layer or a later one.
fn wrong_way(imports: &Imports, layers: &[&[&str]]) -> Vec<String> {
    let layer = |module: &Module| {
        let found = layers.iter().position(|layer| layer.contains(&module[0].as_str()));
        found.unwrap_or_else(|| panic!("`{}` is not on the map", module[0]))
    };
    let mut faults = Vec::new();
    for (file, used) in imports {
        for other in used.iter().filter(|other| other[0] != file[0]) {
            if layer(other) >= layer(file) {
                faults.push(format!("{} imports {}", file.join("::"), other.join("::")));
            }
        }
    }
    faults
}

/// Finds a circle of imports by depth-first search, and spells it out.
fn circle(imports: &Imports) -> Option<String> {
    fn search<'a>(
        file: &'a Module,
        imports: &'a Imports,
        trail: &mut Vec<&'a Module>,
        cleared: &mut BTreeSet<&'a Module>,
    ) -> Option<String> {
        if let Some(start) = trail.iter().position(|earlier| *earlier == file) {
            let files = trail[start..].iter().chain([&file]).map(|file| file.join("::"));
            return Some(files.collect::<Vec<_>>().join(" -> "));
        }
        if cleared.contains(file) {
            return None;
        }
        trail.push(file);
        let found = imports[file].iter().find_map(|next| search(next, imports, trail, cleared));
        trail.pop();
        cleared.insert(file);
        found
    }
    let mut cleared = BTreeSet::new();
    imports.keys().find_map(|file| search(file, imports, &mut Vec::new(), &mut cleared))
}

/// Reads the imports of each file of a crate. The crate's root and its tests may import anything,
/// so they are left out.
fn imports(source: &Path) -> Imports {
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(source).into_iter().map(Result::unwrap) {
        let stem = entry.path().strip_prefix(source).unwrap().with_extension("");
        let module: Module = stem.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        let is_exempt = module.iter().any(|part| part == "tests")
            || module.first().is_none_or(|top| ["lib", "bin"].contains(&top.as_str()));
        if entry.path().extension().is_some_and(|it| it == "rs") && !is_exempt {
            files.insert(
                module,
                syn::parse_file(&fs::read_to_string(entry.path()).unwrap()).unwrap(),
            );
        }
    }
    let mut imports = Imports::new();
    for (module, syntax) in &files {
        let mut paths = Paths::default();
        paths.visit_file(syntax);
        let mut used = BTreeSet::new();
        for path in paths.0 {
            let mut target = absolute(module, &path);
            while !files.contains_key(&target) && target.pop().is_some() {}
            assert!(!target.is_empty(), "{module:?} imports {path:?} through the crate's root");
            used.insert(target);
        }
        used.remove(module);
        imports.insert(module.clone(), used);
    }
    imports
}

/// Resolves `crate`, `super` and `self` in a path that is written in `module`.
fn absolute(module: &Module, path: &[String]) -> Module {
    let mut target = module.clone();
    for segment in path {
        match segment.as_str() {
            "crate" => target.clear(),
            "super" => drop(target.pop()),
            "self" => {}
            _ => target.push(segment.clone()),
        }
    }
    target
}

/// Collects every path that a file spells, outside its tests.
#[derive(Default)]
struct Paths(Vec<Vec<String>>);

impl Paths {
    fn add_tree(&mut self, mut prefix: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                self.add_tree(prefix, &path.tree);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|item| self.add_tree(prefix.clone(), item));
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                prefix.push(ident.to_string());
                self.0.push(prefix);
            }
            syn::UseTree::Glob(_) => self.0.push(prefix),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is a variable, or the `crate` of `pub(crate)`.
        if path.segments.len() > 1 {
            self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }
}
