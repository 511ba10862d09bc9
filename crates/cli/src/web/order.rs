//! Sorting a module's functions, and the locals of each, so that it compresses better.
//!
//! Gzip finds a repeat only within 32 kB. The instances of a generic function are much alike, but
//! the compiler leaves each with the crate that uses it, and the linker has no option to move them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Function, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionBody, FunctionSectionReader, KnownCustom, Name,
    Operator, Parser, Payload, TypeRef,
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
    /// How many parameters each defined function takes, in the old order.
    parameters: Vec<usize>,
}

impl Order {
    fn by_name(module: &[u8]) -> Result<Self, Error> {
        let (mut imported, mut names) = (0, HashMap::new());
        let (mut types, mut parameters) = (Vec::new(), Vec::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::TypeSection(section) => {
                    types = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
                }
                Payload::FunctionSection(section) => {
                    for index in section {
                        parameters.push(types[index? as usize].params().len());
                    }
                }
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut order: Vec<u32> = (0..imported + parameters.len() as u32).collect();
        order[imported as usize..].sort_by_key(|index| names.get(index));
        Ok(Self { imported: imported as usize, indexes: new_indexes(&order), parameters })
    }

    /// Sorts a list that has an entry for each function that the module defines.
    fn sort<T>(
        &self,
        entries: impl IntoIterator<Item = wasmparser::Result<T>>,
    ) -> Result<Vec<T>, Error> {
        let entries = entries.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut entries: Vec<_> = self.indexes[self.imported..].iter().zip(entries).collect();
        entries.sort_by_key(|entry| entry.0);
        Ok(entries.into_iter().map(|(_, entry)| entry).collect())
    }

    /// The function with its locals sorted by type, and the most used first, so that like code gets
    /// like indexes.
    fn sort_locals(&mut self, body: &FunctionBody, parameters: usize) -> Result<Function, Error> {
        let mut types = Vec::new();
        for run in body.get_locals_reader()? {
            let (count, kind) = run?;
            types.extend(vec![self.val_type(kind)?; count as usize]);
        }
        let mut code = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut uses = vec![0; parameters + types.len()];
        code.iter_mut().filter_map(local).for_each(|index| uses[*index as usize] += 1);
        let mut order: Vec<u32> = (0..uses.len() as u32).collect();
        let type_of = |index: u32| types[index as usize - parameters];
        order[parameters..].sort_by_key(|&index| (type_of(index), Reverse(uses[index as usize])));
        let indexes = new_indexes(&order);
        code.iter_mut().filter_map(local).for_each(|index| *index = indexes[*index as usize]);

        let types = order[parameters..].iter().map(|&old| type_of(old));
        let mut function = Function::new_with_locals_types(types);
        for operator in code {
            function.instruction(&self.instruction(operator)?);
        }
        Ok(function)
    }
}

/// For each old index, its place in `order`.
fn new_indexes(order: &[u32]) -> Vec<u32> {
    let mut indexes = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&old, new)| indexes[old as usize] = new);
    indexes
}

/// The index of the local that an instruction reads or writes.
fn local<'a>(operator: &'a mut Operator) -> Option<&'a mut u32> {
    match operator {
        Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } => Some(local_index),
        _ => None,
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
        let bodies =
            section.into_iter().zip(&self.parameters).map(|(body, &count)| Ok((body?, count)));
        for (body, parameters) in self.sort(bodies)? {
            code.function(&self.sort_locals(&body, parameters)?);
        }
        Ok(())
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
        ImportSection, NameMap, NameSection, TypeSection, ValType,
    };

    use super::*;

    /// Three types of function, which take no, one and two parameters.
    fn signatures() -> TypeSection {
        let mut section = TypeSection::new();
        (0..3).for_each(|count| section.ty().function(vec![ValType::I32; count], []));
        section
    }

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
            types.function((letter - b'a').into());
            code.function(&body);
            names.append(index(name), name);
        }
        let table = Elements::Functions(vec![index("c")].into());
        let mut module = Module::new();
        module
            .section(&signatures())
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
    fn locals_are_sorted_by_type_and_use_and_parameters_stay() {
        use ValType::{F64, I32};
        let module = |types: [ValType; 3], [float, once, twice]: [u32; 3]| {
            let mut body = Function::new_with_locals_types(types);
            body.instructions().local_get(float).local_set(float);
            body.instructions()
                .local_get(0)
                .local_set(once)
                .local_get(twice)
                .local_tee(twice)
                .end();
            let mut module = Module::new();
            module.section(&signatures()).section(FunctionSection::new().function(1));
            module.section(CodeSection::new().function(&body));
            module.finish()
        };
        let sorted = sort_functions(&module([F64, I32, I32], [1, 2, 3])).unwrap();
        assert_eq!(sorted, module([I32, I32, F64], [3, 2, 1]));
    }

    #[test]
    fn functions_without_names_keep_their_order() {
        let unnamed = module(["c", "a", "b"], false);
        assert_eq!(sort_functions(&unnamed).unwrap(), unnamed);
    }
}
