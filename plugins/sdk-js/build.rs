//! Writes the TypeScript declarations of the WIT interfaces, so that a new project has them before
//! any toolchain is installed. They follow QuickJS's bindings, in which an absent option is `null`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use heck::{ToLowerCamelCase, ToUpperCamelCase};
use tabwarden_wit::{DIR, IMPORTS, VERSION};
use wit_parser::{Docs, Function, Interface, Resolve, Type, TypeDefKind, TypeId, TypeOwner};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={DIR}");
    let mut sources = wit_parser::SourceMap::new();
    for entry in fs::read_dir(DIR)? {
        let path = entry?.path();
        // `world.wit` is generated, and may be out of date.
        if path.extension().is_some_and(|ending| ending == "wit") && !path.ends_with("world.wit") {
            sources.push_file(&path)?;
        }
    }
    let group = (sources.parse()).map_err(|(sources, error)| error.render(&sources))?;
    let mut resolve = Resolve::new();
    let package = resolve.push_group(group)?;

    let major = VERSION.split('.').next().unwrap_or(VERSION);
    let mut source = String::from("// Generated from the WIT. Do not edit.\n");
    for name in IMPORTS.iter().map(|each| each.name).chain(["types"]) {
        let interface = &resolve.interfaces[resolve.packages[package].interfaces[name]];
        let (docs, body) = (comment(&interface.docs), members(&resolve, interface));
        let module = format!("tabwarden:plugin/{name}");
        source += &format!("\n{docs}declare module '{module}' {{\n{body}}}\n");
        source += &format!("declare module '{module}@{major}.*' {{ export * from '{module}'; }}\n");
    }
    let out = env::var("OUT_DIR")?;
    Ok(fs::write(Path::new(&out).join("interfaces.d.ts"), source)?)
}

fn members(resolve: &Resolve, interface: &Interface) -> String {
    let mut source = String::new();
    for (name, &id) in &interface.types {
        let (docs, name) = (comment(&resolve.types[id].docs), name.to_upper_camel_case());
        source += &format!("{docs}export type {name} = {};\n", definition(resolve, id));
    }
    for function in interface.functions.values() {
        // A name such as `delete` can be exported but not declared.
        let (docs, name) = (comment(&function.docs), function.name.to_lower_camel_case());
        let signature = signature(resolve, function);
        source += &format!("{docs}function _{name}{signature};\nexport {{ _{name} as {name} }};\n");
    }
    source
}

/// A result's error is thrown, so only its value is in the signature.
fn signature(resolve: &Resolve, function: &Function) -> String {
    let parameters = function.params.iter().map(|parameter| {
        let absent = if is_option(resolve, &parameter.ty) {
            " | undefined"
        } else {
            ""
        };
        let name = parameter.name.to_lower_camel_case();
        format!("{name}_: {}{absent}", reference(resolve, &parameter.ty))
    });
    let returned = match function.result {
        Some(Type::Id(id)) if let TypeDefKind::Result(result) = &resolve.types[id].kind => {
            result.ok
        }
        other => other,
    };
    let returned = returned.map_or("void".into(), |ty| reference(resolve, &ty));
    format!("({}): {returned}", join(parameters, ", "))
}

fn reference(resolve: &Resolve, ty: &Type) -> String {
    match *ty {
        Type::Bool => "boolean".into(),
        Type::U64 | Type::S64 => "bigint".into(),
        Type::Char | Type::String => "string".into(),
        Type::Id(id) => match &resolve.types[id] {
            named if let (Some(name), TypeOwner::Interface(owner)) = (&named.name, named.owner) => {
                let module = resolve.interfaces[owner].name.as_deref().unwrap_or("");
                let name = name.to_upper_camel_case();
                format!("import('tabwarden:plugin/{module}').{name}")
            }
            _ => definition(resolve, id),
        },
        _ => "number".into(),
    }
}

fn definition(resolve: &Resolve, id: TypeId) -> String {
    let of = |ty| reference(resolve, ty);
    match &resolve.types[id].kind {
        TypeDefKind::Type(ty) => of(ty),
        TypeDefKind::List(Type::U8) => "Uint8Array".into(),
        TypeDefKind::List(ty) => format!("Array<{}>", of(ty)),
        TypeDefKind::Option(ty) => format!("{} | null", of(ty)),
        TypeDefKind::Tuple(tuple) => format!("[{}]", join(tuple.types.iter().map(of), ", ")),
        TypeDefKind::Record(record) => object(record.fields.iter().map(|field| {
            let mark = if is_option(resolve, &field.ty) {
                "?"
            } else {
                ""
            };
            let (docs, name) = (comment(&field.docs), field.name.to_lower_camel_case());
            format!("{docs}{name}{mark}: {}", of(&field.ty))
        })),
        TypeDefKind::Flags(flags) => object(flags.flags.iter().map(|flag| {
            let name = flag.name.to_lower_camel_case();
            format!("{}{name}?: boolean", comment(&flag.docs))
        })),
        TypeDefKind::Enum(choices) => {
            let names = choices.cases.iter().map(|case| format!("'{}'", case.name));
            join(names, " | ")
        }
        TypeDefKind::Variant(variant) => {
            let cases = variant.cases.iter().map(|case| {
                let tag = format!("{}tag: '{}'", comment(&case.docs), case.name);
                let value = case.ty.as_ref().map(|ty| format!("val: {}", of(ty)));
                object([tag].into_iter().chain(value))
            });
            join(cases, " | ")
        }
        other => panic!("a {} has no TypeScript declaration yet", other.as_str()),
    }
}

fn is_option(resolve: &Resolve, ty: &Type) -> bool {
    matches!(*ty, Type::Id(id) if matches!(resolve.types[id].kind, TypeDefKind::Option(_)))
}

fn object(members: impl Iterator<Item = String>) -> String {
    format!("{{\n{};\n}}", join(members, ";\n"))
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn comment(docs: &Docs) -> String {
    let text = docs.contents.as_deref();
    text.map_or(String::new(), |text| {
        let text = text.replace("*/", "*\\/").replace('\n', "\n * ");
        format!("/** {text} */\n")
    })
}
