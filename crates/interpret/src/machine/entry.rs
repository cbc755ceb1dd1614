//! The ways into the interpreter: a whole function, or one op.

use std::iter::zip;

use shirr_ir::{Attr, DYNAMIC, Module, Op, ScalarType, Shape, Type, Value};

use super::{Item, Machine, Memory, Supplier};
use crate::error::{Result, fault};
use crate::ops::MemoryKey;
use crate::tensor::{Tensor, scalar_type};

/// How to run a function.
#[derive(Clone, Copy, Default)]
pub struct RunOptions<'a> {
    /// Stops the run once this many ops have run.
    pub max_steps: Option<u64>,
    /// Is told how many of the function's own ops have run, and how many it has.
    pub progress: Option<&'a dyn Fn(u64, u64)>,
}

/// What a function leaves behind.
#[derive(Clone, Debug)]
pub struct Outputs {
    /// What it returns.
    pub results: Vec<Tensor>,
    /// The contents of its memref arguments, and then of its writable bindings by number.
    pub buffers: Vec<Tensor>,
    /// The op that returned.
    exit: Op,
}

impl Outputs {
    /// The results, and then the buffers.
    pub fn iter(&self) -> impl Iterator<Item = &Tensor> {
        self.results.iter().chain(&self.buffers)
    }

    /// Fails if an element is poison or uninitialised.
    pub(crate) fn require_defined(&self) -> Result<()> {
        let checked = self.iter().try_for_each(|tensor| tensor.first_taint().forbid("returns"));
        checked.map_err(|error| error.at(self.exit))
    }
}

/// Something that a function reads from outside.
pub(crate) struct Request {
    pub(crate) key: MemoryKey,
    pub(crate) element: Type,
    /// `None` if it is unranked. Only an argument has dynamic extents.
    pub(crate) shape: Option<Shape>,
    /// The op that asks, unless it is an argument.
    pub(crate) op: Option<Op>,
}

impl Request {
    pub(crate) fn admits(&self, tensor: &Tensor) -> bool {
        // Signedness does not matter, and an `i64` will do for an `index`.
        let format = |ty: ScalarType| (ty.width(), ty.float());
        let fits = |(&wanted, &given): (&i64, &i64)| wanted == given || wanted == DYNAMIC;
        let has_shape = |shape: &Shape| {
            shape.len() == tensor.shape().len() && zip(shape, tensor.shape()).all(fits)
        };
        self.element.scalar().map(format) == Some(format(tensor.scalar_type()))
            && self.shape.as_ref().is_none_or(has_shape)
    }
}

/// The argument and result types of a function.
fn function_type(module: &Module, op: Op) -> Option<(&'static [Type], &'static [Type])> {
    module.attr(op, "function_type")?.as_type()?.as_function()
}

/// The functions that have a body, with their names and whether they are public.
pub(crate) fn functions(module: &Module) -> impl Iterator<Item = (Op, &'static str, bool)> {
    let text = |op, name| module.attr(op, name).and_then(Attr::as_str);
    let is_function = |op| function_type(module, op).is_some() && module.body(op).is_some();
    module.walk(module.root()).filter(move |&op| is_function(op)).map(move |op| {
        let is_public = text(op, "sym_visibility").is_none_or(|visibility| visibility == "public");
        (op, text(op, "sym_name").unwrap_or_default(), is_public)
    })
}

/// The function called `name`; without a name, the only public function, or else `@main`.
pub fn find_entry(module: &Module, name: Option<&str>) -> Result<Op> {
    let all: Vec<_> = functions(module).collect();
    let public: Vec<_> = all.iter().filter(|function| function.2).collect();
    let wanted = match (name, &public[..], &all[..]) {
        (Some(name), _, _) => name.trim_start_matches('@'),
        (None, &[only], _) | (None, _, [only]) => only.1,
        _ => "main",
    };
    all.iter().find(|function| function.1 == wanted).map(|function| function.0).ok_or_else(|| {
        let names: Vec<_> =
            all.iter().take(20).map(|function| format!("@{}", function.1)).collect();
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        fault!(Input, "no function @{wanted} to run; the functions with a body are: {names}")
    })
}

/// Runs `function`, and also returns how many ops ran. The outputs may hold undefined elements.
pub(crate) fn invoke<'a>(
    module: &'a Module,
    function: Op,
    supplier: Supplier<'a>,
    options: RunOptions<'a>,
) -> (Result<Outputs>, u64) {
    let mut machine = Machine::new(module, supplier, options);
    (machine.invoke(function).map_err(|error| error.at(function)), machine.steps)
}

impl Machine<'_> {
    fn invoke(&mut self, function: Op) -> Result<Outputs> {
        let (types, _) = function_type(self.module, function).unwrap_or_default();
        let mut arguments = Vec::new();
        for (position, &ty) in types.iter().enumerate() {
            let (key, element) = (MemoryKey::Argument(position), ty.element());
            scalar_type(element)?;
            let shape = if ty.is_shaped() { ty.ranked_shape() } else { Some(&[][..]) };
            let request = Request { key, element, shape: shape.map(Shape::from), op: None };
            let item = Item::of_type((self.supplier)(&request)?.bitcast(element)?, ty)?;
            if let Item::Memory(memory) = &item {
                self.memories.insert(key, memory.clone());
            }
            arguments.push(item);
        }
        let exit = self.run_function(function, arguments)?;
        self.memories.retain(|key, memory| key.is_output() && memory.read().is_ok());

        let buffers = self.memories.values().map(Memory::read).collect::<Result<_>>()?;
        Ok(Outputs { results: exit.tensors().map_err(|e| e.at(exit.op))?, buffers, exit: exit.op })
    }
}

/// Runs `function` on `inputs`: its arguments, and then, for an IREE dispatch function, each push
/// constant and binding in the order of their first use. Every output must be defined.
pub fn run_with(
    module: &Module,
    function: Op,
    inputs: &[Tensor],
    options: RunOptions,
) -> Result<Outputs> {
    let mut taken = 0;
    let mut supplier = |request: &Request| {
        taken += 1;
        let wanted = || match &request.shape {
            Some(shape) if shape.is_empty() => request.element.to_string(),
            Some(shape) => Type::tensor(shape, request.element).to_string(),
            None => format!("tensor<*x{}>", request.element),
        };
        match inputs.get(taken - 1) {
            Some(input) if request.admits(input) => Ok(input.clone()),
            Some(input) => {
                Err(fault!(Input, "expected input {taken} to be {}, got {}", wanted(), input.ty()))
            }
            None => Err(fault!(
                Input,
                "needs input {taken}, of type {}, but got {} in all",
                wanted(),
                inputs.len()
            )),
        }
    };
    let options = RunOptions { progress: options.progress.map(|report| report as _), ..options };
    let outputs = invoke(module, function, &mut supplier, options).0?;
    if taken < inputs.len() {
        return Err(fault!(Input, "takes {taken} inputs, but got {}", inputs.len()).at(function));
    }
    outputs.require_defined().map(|()| outputs)
}

/// Runs the function that [`find_entry`] finds, and returns all its [`Outputs`].
pub fn run(module: &Module, entry: Option<&str>, inputs: &[Tensor]) -> Result<Vec<Tensor>> {
    let outputs = run_with(module, find_entry(module, entry)?, inputs, RunOptions::default())?;
    Ok(outputs.iter().cloned().collect())
}

/// How many ops [`evaluate`] may run inside the regions of one op.
const EVALUATION_STEPS: u64 = 1 << 20;

/// The results of one pure op. `known` gives the values that it or its regions use, where they are
/// not constants. A result may hold undefined elements: see [`Tensor::is_defined`].
pub fn evaluate(
    module: &Module,
    op: Op,
    known: &dyn Fn(Value) -> Option<Tensor>,
) -> Result<Vec<Tensor>> {
    let mut supplier = |_: &Request| Err(fault!(Input, "reads a value from outside the program"));
    let options = RunOptions { max_steps: Some(EVALUATION_STEPS), progress: None };
    let mut machine = Machine::new(module, &mut supplier, options);
    for &value in module.walk(op).flat_map(|inner| module.operands(inner)) {
        if let Some(tensor) = known(value) {
            machine.values.insert(value, Item::of_type(tensor, module.ty(value))?);
        }
    }
    machine.step(op)?;
    module.results(op).map(|result| machine.get(result)?.into_tensor(module.ty(result))).collect()
}
