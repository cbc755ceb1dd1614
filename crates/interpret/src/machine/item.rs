//! Run-time values, and an op together with those of its operands.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use shirr_ir::{Attr, DYNAMIC, Module, Op, Shape, Type};

use crate::error::{Result, fault, require_shape};
use crate::tensor::{Element, Layout, Tensor};

/// A view of mutable memory: a memref, or a binding of a dispatch function.
#[derive(Clone)]
pub(crate) struct Memory {
    pub(crate) layout: Layout,
    /// The whole allocation, which is dense. `None` once it is freed.
    allocation: Rc<RefCell<Option<Tensor>>>,
}

impl Memory {
    pub(crate) fn new(contents: Tensor) -> Result<Self> {
        let contents = contents.into_dense()?;
        let layout = contents.layout.clone();
        Ok(Self { layout, allocation: Rc::new(RefCell::new(Some(contents))) })
    }

    pub(crate) fn view(&self, layout: Layout) -> Self {
        Self { layout, allocation: self.allocation.clone() }
    }

    fn with<T>(&self, f: impl FnOnce(&mut Tensor) -> Result<T>) -> Result<T> {
        let mut allocation = self.allocation.borrow_mut();
        f(allocation.as_mut().ok_or_else(|| fault!(Undefined, "uses memory that was freed"))?)
    }

    /// The present contents, which later writes leave as they are.
    pub(crate) fn read(&self) -> Result<Tensor> {
        self.with(|whole| Ok(whole.view(self.layout.clone())))
    }

    pub(crate) fn free(&self) -> Result<()> {
        self.read()?;
        self.allocation.take();
        Ok(())
    }

    pub(crate) fn store(&self, index: &[i64], element: Element) -> Result<()> {
        let position = self.layout.position(index)?;
        self.with(|whole| {
            Arc::make_mut(&mut whole.buffer).set(position, element);
            Ok(())
        })
    }

    pub(crate) fn write(&self, source: Tensor) -> Result<()> {
        // A source that shared the buffer would force a copy of all of it.
        let source = if source.layout.is_splat() { source } else { source.into_dense()? };
        self.with(|whole| whole.write(&self.layout, &source))
    }
}

/// The value of an SSA name.
#[derive(Clone)]
pub(crate) enum Item {
    Scalar(Element),
    /// A tensor, a vector or a `!tosa.shape`.
    Tensor(Tensor),
    Memory(Memory),
    Function(Op),
}

impl Item {
    /// `tensor` as a value of type `ty`.
    pub(crate) fn of_type(tensor: Tensor, ty: Type) -> Result<Self> {
        match ty.scalar() {
            Some(_) => tensor.get(&[]).map(Self::Scalar),
            None if ty.is_memref() => Memory::new(tensor).map(Self::Memory),
            None => Ok(Self::Tensor(tensor)),
        }
    }

    pub(crate) fn index(value: i64) -> Self {
        Self::Scalar(Element::index(value))
    }

    /// This value, of type `ty`, as a tensor.
    pub(crate) fn into_tensor(self, ty: Type) -> Result<Tensor> {
        match self {
            Self::Scalar(element) => Tensor::repeat(ty, &[], element),
            Self::Tensor(tensor) => Ok(tensor),
            Self::Memory(memory) => memory.read(),
            Self::Function(_) => Err(fault!(Unsupported, "uses a function as data")),
        }
    }

    pub(crate) fn shape(&self) -> &[i64] {
        match self {
            Self::Scalar(_) | Self::Function(_) => &[],
            Self::Tensor(tensor) => tensor.shape(),
            Self::Memory(memory) => &memory.layout.shape,
        }
    }

    /// A scalar, or the first element of a tensor.
    pub(crate) fn element(&self) -> Result<Element> {
        match self {
            Self::Scalar(element) => Some(*element),
            Self::Tensor(tensor) => tensor.elements().next(),
            Self::Memory(_) | Self::Function(_) => None,
        }
        .ok_or_else(|| fault!(Undefined, "expected a number, got none"))
    }

    /// A condition that decides what runs next.
    pub(crate) fn condition(&self) -> Result<bool> {
        let Element { bits, taint } = self.element()?;
        taint.forbid("branches on").map(|()| bits != 0)
    }

    /// Gives the value the element type of `ty`, and checks it against the static extents.
    pub(crate) fn conform(self, ty: Type) -> Result<Self> {
        if let Some(declared) = ty.ranked_shape().filter(|&declared| declared != self.shape()) {
            let actual = |dim: usize| self.shape().get(dim).copied().unwrap_or(0);
            let resolve = |(dim, &n): (usize, &i64)| if n == DYNAMIC { actual(dim) } else { n };
            require_shape(
                self.shape(),
                &declared.iter().enumerate().map(resolve).collect::<Shape>(),
            )?;
        }
        match self {
            Self::Tensor(tensor) if ty.is_shaped() => {
                tensor.bitcast(ty.element()).map(Self::Tensor)
            }
            other => Ok(other),
        }
    }
}

impl From<Tensor> for Item {
    fn from(tensor: Tensor) -> Self {
        Self::Tensor(tensor)
    }
}

/// An op that is about to run.
pub(crate) struct Call<'m> {
    pub(crate) module: &'m Module,
    pub(crate) op: Op,
    /// The value of each operand.
    pub(crate) items: Vec<Item>,
}

impl Call<'_> {
    /// The op's name without its dialect.
    pub(crate) fn mnemonic(&self) -> &'static str {
        self.module.def(self.op).name.split_once('.').map_or("", |(_, mnemonic)| mnemonic)
    }

    pub(crate) fn unsupported<T>(&self) -> Result<T> {
        Err(fault!(Unsupported, "cannot be interpreted"))
    }

    pub(crate) fn operand_type(&self, operand: usize) -> Type {
        self.module.ty(self.module.operands(self.op)[operand])
    }

    pub(crate) fn result_type(&self) -> Type {
        self.module.ty(self.module.result(self.op))
    }

    pub(crate) fn attr(&self, name: &str) -> Option<Attr> {
        self.module.attr(self.op, name)
    }

    pub(crate) fn ints_attr(&self, name: &str) -> &'static [i64] {
        self.module.ints_attr(self.op, name)
    }

    /// An integer attribute; 0 if it is absent.
    pub(crate) fn int_attr(&self, name: &str) -> i64 {
        self.attr(name).and_then(Attr::as_int).unwrap_or(0)
    }

    pub(crate) fn tensor(&self, operand: usize) -> Result<Tensor> {
        self.items[operand].clone().into_tensor(self.operand_type(operand))
    }

    pub(crate) fn tensors(&self) -> Result<Vec<Tensor>> {
        (0..self.items.len()).map(|operand| self.tensor(operand)).collect()
    }

    /// Moves a tensor out of the call, so that its last user can update it in place.
    pub(crate) fn take_tensor(&mut self, operand: usize) -> Result<Tensor> {
        let item = match &mut self.items[operand] {
            item @ Item::Tensor(_) => std::mem::replace(item, Item::index(0)),
            other => other.clone(),
        };
        item.into_tensor(self.operand_type(operand))
    }

    pub(crate) fn memory(&self, operand: usize) -> Result<&Memory> {
        match &self.items[operand] {
            Item::Memory(memory) => Ok(memory),
            _ => self.unsupported(),
        }
    }

    /// An integer operand, read as signed.
    pub(crate) fn int(&self, operand: usize) -> Result<i64> {
        let Element { bits, taint } = self.items[operand].element()?;
        taint.forbid("takes an index or a size from")?;
        Ok(self.operand_type(operand).scalar().map_or(0, |ty| ty.signed(bits) as i64))
    }

    /// The integer operands under a port.
    pub(crate) fn ints(&self, port: usize) -> Result<Shape> {
        self.module.operand_range(self.op, port).map(|operand| self.int(operand)).collect()
    }

    /// The operands under a port.
    pub(crate) fn group(&self, port: usize) -> &[Item] {
        &self.items[self.module.operand_range(self.op, port)]
    }

    /// `fixed`, with each dynamic entry replaced by the next operand under `port`.
    pub(crate) fn mixed(&self, fixed: &[i64], port: usize) -> Result<Shape> {
        let mut dynamic = self.ints(port)?.into_iter();
        Ok(fixed
            .iter()
            .map(|&n| if n == DYNAMIC { dynamic.next().unwrap_or(n) } else { n })
            .collect())
    }
}
