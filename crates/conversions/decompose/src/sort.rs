//! Sort, as the bubble sort that IREE runs. A comparison that is strict or meets a NaN does not define
//! one order, so only the same algorithm gives the same result.

use shirr_arith as arith;
use shirr_ir::{Builder, Op, Result, Size, Value};
use shirr_linalg_ext::Sort;

use crate::Values;
use crate::buffers::{self, read, write};

pub(crate) fn sort(b: &mut Builder<'_>, op: Op) -> Result<Values> {
    let view = Sort { module: b, op };
    let (sources, outs) = (Values::from_slice(view.sources()), Values::from_slice(view.outputs()));
    let (dim, body) = (view.dimension(), b.body(op).expect("a verified sort has a body"));
    let start = |(&source, &out): (&Value, &Value)| {
        if source == out { out } else { buffers::copy(b, source, out) }
    };
    let unsorted: Values = sources.iter().zip(&outs).map(start).collect();

    // The loop along the sorted dimension counts passes, and a last loop runs over neighbours.
    let mut sizes = buffers::sizes(b, outs[0]);
    let one = arith::index(b, 1);
    sizes.push(match sizes[dim] {
        Size::Static(count) => Size::Static((count - 1).max(0)),
        Size::Dynamic(count) => Size::Dynamic(arith::binary(b, &arith::SUBI, count, one)),
    });
    buffers::for_each_point(b, op, &sizes, &unsorted, &|b, point, buffers| {
        let (&at, row) = point.split_last().expect("there is a loop over neighbours");
        let places = [at, arith::binary(b, &arith::ADDI, at, one)].map(|at| {
            let mut place = Values::from_slice(row);
            place[dim] = at;
            place
        });
        let read_pair = |&buffer| places.each_ref().map(|place| read(b, buffer, place));
        let pairs: Values = buffers.iter().flat_map(read_pair).collect();
        let is_ordered = buffers::inline(b, body, &pairs);
        let write_pair = |(&buffer, pair): (&Value, &[Value])| {
            (0..2).fold(buffer, |buffer, side| {
                let element = arith::select(b, is_ordered, pair[side], pair[1 - side]);
                write(b, element, buffer, &places[side])
            })
        };
        buffers.iter().zip(pairs.chunks(2)).map(write_pair).collect()
    })
}
