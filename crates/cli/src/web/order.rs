//! Sorting a module's functions by name, so that it compresses better.
//!
//! Gzip finds a repeat only within 32 kB. The instances of a generic function are much alike, but
//! the compiler leaves each with the crate that uses it, and the linker has no option to move them.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, SectionLimited, TypeRef,
};

/// The same module with its functions sorted, and without their names or any other custom section.
pub(super) fn sort_functions(module: &[u8]) -> Result<Vec<u8>, Error> {
    let mut sorted = Module::new();
    Order::by_name(module)?.parse_core_module(&mut sorted, Parser::new(0), module)?;
    Ok(sorted.finish())
}

struct Order {
    /// How many functions are imported. They have the first indexes, and keep them.
    imported: usize,
    /// The new index of each function.
    indexes: Vec<u32>,
}

impl Order {
    fn by_name(module: &[u8]) -> Result<Self, Error> {
        let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => defined = section.count(),
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut order: Vec<u32> = (0..imported + defined).collect();
        order[imported as usize..].sort_by_key(|index| names.get(index));
        let mut indexes = vec![0; order.len()];
        order.into_iter().zip(0..).for_each(|(old, new)| indexes[old as usize] = new);
        Ok(Self { imported: imported as usize, indexes })
    }

    /// Sorts a section that has an entry for each function that the module defines.
    fn sort<'a, T: wasmparser::FromReader<'a>>(
        &self,
        section: SectionLimited<'a, T>,
    ) -> Result<Vec<T>, Error> {
        let entries = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut entries: Vec<_> = self.indexes[self.imported..].iter().zip(entries).collect();
        entries.sort_by_key(|entry| entry.0);
        Ok(entries.into_iter().map(|(_, entry)| entry).collect())
    }
}

/// The names that a section gives, each after its function's index.
fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>, Error> {
    let mut found = Vec::new();
    if let KnownCustom::Name(parts) = section.as_known() {
        for part in parts {
            if let Name::Function(names) = part? {
                for naming in names {
                    found.push(naming.map(|it| (it.index, it.name))?);
                }
            }
        }
    }
    Ok(found)
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indexes[old as usize])
    }

    fn parse_function_section(
        &mut self,
        types: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        self.sort(section)?.into_iter().for_each(|index| _ = types.function(index));
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        self.sort(section)?.into_iter().try_for_each(|body| self.parse_function_body(code, body))
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader<'_>,
    ) -> Result<(), Error> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        ConstExpr, ElementSection, Elements, EntityType, ExportKind, ExportSection, Function,
        ImportSection, NameMap, NameSection,
    };

    use super::*;

    /// A module with an import, `z`, and then the functions `a`, `b` and `c` in this order. Each has
    /// a type of its own, and calls `z` and `a`. `b` is exported, and `c` is in a table.
    fn module(order: [&str; 3], is_named: bool) -> Vec<u8> {
        let index = |name| 1 + order.iter().position(|it| *it == name).unwrap() as u32;
        let (mut types, mut code) = (FunctionSection::new(), CodeSection::new());
        let mut names = NameMap::new();
        names.append(0, "z");
        for name in order {
            let letter = name.as_bytes()[0];
            let mut body = Function::new([]);
            body.instructions().call(0).call(index("a")).i32_const(letter.into()).end();
            types.function(letter.into());
            code.function(&body);
            names.append(index(name), name);
        }
        let table = Elements::Functions(vec![index("c")].into());
        let mut module = Module::new();
        module
            .section(ImportSection::new().import("page", "z", EntityType::Function(0)))
            .section(&types)
            .section(ExportSection::new().export("b", ExportKind::Func, index("b")))
            .section(ElementSection::new().active(None, &ConstExpr::i32_const(1), table))
            .section(&code);
        if is_named {
            let mut section = NameSection::new();
            section.functions(&names);
            module.section(&section);
        }
        module.finish()
    }

    #[test]
    fn calls_exports_and_tables_follow_a_function_that_moves() {
        let sorted = sort_functions(&module(["c", "a", "b"], true)).unwrap();
        assert_eq!(sorted, module(["a", "b", "c"], false));
    }

    #[test]
    fn functions_without_names_keep_their_order() {
        let unnamed = module(["c", "a", "b"], false);
        assert_eq!(sort_functions(&unnamed).unwrap(), unnamed);
    }
}
