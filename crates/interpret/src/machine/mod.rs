//! Running blocks and functions, one op at a time.

mod entry;
mod item;

use std::collections::BTreeMap;
use std::iter::zip;

pub use entry::{Outputs, RunOptions, evaluate, find_entry, run, run_with};
pub(crate) use entry::{Request, functions, invoke};
pub(crate) use item::{Call, Item, Memory};
use rustc_hash::{FxHashMap, FxHashSet};
use shirr_ir::{Attr, Block, Module, Op, Region, Shape, Symbols, Traits, Value};

use crate::error::{Result, fault};
use crate::ops;
use crate::tensor::Tensor;

/// How deeply calls and regions may nest at run time, so that the stack cannot overflow.
const MAX_DEPTH: usize = shirr_ir::limits::REGION_DEPTH as usize + 64;

/// Supplies what a function reads from outside: its arguments, bindings and push constants.
pub(crate) type Supplier<'a> = &'a mut dyn FnMut(&Request) -> Result<Tensor>;

pub(crate) struct Machine<'a> {
    pub(crate) module: &'a Module,
    pub(crate) supplier: Supplier<'a>,
    /// The values of the running function.
    values: FxHashMap<Value, Item>,
    /// For each op, the tensors that nothing after it uses.
    last_uses: FxHashMap<Op, Vec<Value>>,
    analysed: FxHashSet<Op>,
    symbols: Option<Symbols>,
    /// The memory that outlives a call: bindings and globals, each under a key.
    pub(crate) memories: BTreeMap<ops::MemoryKey, Memory>,
    /// The point that a structured op has reached, when its body is run op by op.
    pub(crate) point: Shape,
    depth: usize,
    /// The number of ops run so far.
    pub(crate) steps: u64,
    options: RunOptions<'a>,
}

impl<'a> Machine<'a> {
    fn new(module: &'a Module, supplier: Supplier<'a>, options: RunOptions<'a>) -> Self {
        Self {
            module,
            supplier,
            values: FxHashMap::default(),
            last_uses: FxHashMap::default(),
            analysed: FxHashSet::default(),
            symbols: None,
            memories: BTreeMap::new(),
            point: Shape::new(),
            depth: 0,
            steps: 0,
            options,
        }
    }

    pub(crate) fn get(&self, value: Value) -> Result<Item> {
        match self.values.get(&value) {
            Some(item) => Ok(item.clone()),
            None => self.constant(value),
        }
    }

    /// The value that a constant op defines.
    pub(crate) fn constant(&self, value: Value) -> Result<Item> {
        let attr = self.module.constant(value);
        let attr = attr.ok_or_else(|| fault!(Input, "uses a value that is not known"))?;
        Item::of_type(Tensor::from_attr(self.module, attr)?, self.module.ty(value))
    }

    pub(crate) fn forget(&mut self, value: Value) {
        self.values.remove(&value);
    }

    /// An op with the present values of its operands.
    pub(crate) fn call(&self, op: Op) -> Result<Call<'a>> {
        let items = self.module.operands(op).iter().map(|&value| self.get(value));
        Ok(Call { module: self.module, op, items: items.collect::<Result<_>>()? })
    }

    /// The op that a symbol attribute of `from` names.
    pub(crate) fn lookup(&mut self, from: Op, symbol: Option<Attr>) -> Result<Op> {
        let symbols = self.symbols.get_or_insert_with(|| Symbols::new(self.module));
        let found = symbol.and_then(|s| symbols.lookup(self.module, from, s.as_symbol()?));
        found.ok_or_else(|| fault!(Unsupported, "refers to a symbol that is not defined"))
    }

    fn release(&mut self, op: Op) {
        for value in self.last_uses.get(&op).into_iter().flatten() {
            self.values.remove(value);
        }
    }

    /// Takes the operands of `op`. Its regions may still need those that it uses last.
    fn begin(&mut self, op: Op) -> Result<Call<'a>> {
        self.steps += 1;
        if let Some(limit) = self.options.max_steps.filter(|&limit| self.steps > limit) {
            return Err(fault!(Limit, "is still running after {limit} ops"));
        }
        let call = self.call(op)?;
        if self.module.regions(op).is_empty() {
            self.release(op);
        }
        Ok(call)
    }

    /// Runs an op that is not a terminator, and records its results.
    pub(crate) fn step(&mut self, op: Op) -> Result<()> {
        let mut step = || {
            let call = self.begin(op)?;
            let items = ops::execute(self, call)?;
            self.release(op);
            for (result, item) in zip(self.module.results(op), items) {
                self.values.insert(result, item.conform(self.module.ty(result))?);
            }
            Ok(())
        };
        step().map_err(|error: Box<crate::Error>| error.at(op))
    }

    /// Runs a block up to its terminator, which is returned with its operands.
    pub(crate) fn run_block(&mut self, block: Block, arguments: Vec<Item>) -> Result<Call<'a>> {
        if self.depth == MAX_DEPTH {
            return Err(fault!(Limit, "nests calls and regions more than {MAX_DEPTH} deep"));
        }
        let module = self.module;
        for (&argument, item) in zip(module.arguments(block), arguments) {
            self.values.insert(argument, item.conform(module.ty(argument))?);
        }
        let last = module.last_op(block).filter(|&op| module.def(op).has(Traits::TERMINATOR));
        let last =
            last.ok_or_else(|| fault!(Unsupported, "has a block with no known terminator"))?;
        let progress = self.options.progress.filter(|_| self.depth == 0);
        let total = progress.map_or(0, |_| module.ops(block).count() as u64 - 1);
        self.depth += 1;
        for (done, op) in zip(1.., module.ops(block).take_while(|&op| op != last)) {
            self.step(op)?;
            progress.inspect(|report| report(done, total));
        }
        self.depth -= 1;
        self.begin(last).map_err(|error| error.at(last))
    }

    /// Runs a region, following branches, and returns the terminator that leaves it.
    pub(crate) fn run_region(
        &mut self,
        region: Region,
        mut arguments: Vec<Item>,
    ) -> Result<Call<'a>> {
        let entry = self.module.entry_block(region);
        let mut block = entry.ok_or_else(|| fault!(Unsupported, "has no body to run"))?;
        loop {
            let terminator = self.run_block(block, arguments)?;
            match ops::branch(&terminator).map_err(|error| error.at(terminator.op))? {
                Some(target) => (block, arguments) = target,
                None => return Ok(terminator),
            }
        }
    }

    /// Runs the region of `op` at `position`, and returns what it yields.
    pub(crate) fn run_nested(
        &mut self,
        op: Op,
        position: usize,
        arguments: Vec<Item>,
    ) -> Result<Vec<Item>> {
        Ok(self.run_region(self.module.regions(op)[position], arguments)?.items)
    }

    pub(crate) fn run_function(&mut self, function: Op, arguments: Vec<Item>) -> Result<Call<'a>> {
        if self.analysed.insert(function) {
            self.find_last_uses(function);
        }
        let caller = std::mem::take(&mut self.values);
        let exit = self.run_region(self.module.regions(function)[0], arguments)?;
        self.values = caller;
        Ok(exit)
    }

    /// A tensor that is dropped at its last use frees its memory, or is updated in place.
    fn find_last_uses(&mut self, function: Op) {
        let module = self.module;
        let mut last_use: FxHashMap<Value, Option<Op>> = FxHashMap::default();
        for op in module.walk(function) {
            for &value in module.operands(op).iter().filter(|&&v| module.ty(v).is_shaped()) {
                let home = module.defining_block(value);
                let user = module.ancestors(op).find(|&user| module.parent_block(user) == home);
                // A value that a branch target uses is never dropped.
                last_use.entry(value).and_modify(|last| *last = last.and(user)).or_insert(user);
            }
        }
        for (value, user) in last_use.into_iter().filter_map(|(value, user)| Some((value, user?))) {
            self.last_uses.entry(user).or_default().push(value);
        }
    }
}
