"""Sets of lanes. A set is a word with a bit for each of the `GROUP` lanes from some `first` one.

A loop goes through one set, and puts each lane into the next set or not by arithmetic. So it does
not branch on the cards, which a processor cannot predict, and keeps no list in memory.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types, uint16, uint64
from numba.extending import intrinsic

from upcard.simulator.kernel.layout import GROUP, Integer, inlined

EVERY_LANE = 2**GROUP - 1
# Its own annotations count an argument that callers do not pass.
_intrinsic: Callable[[Any], Any] = intrinsic


@inlined
def take(lanes: Integer) -> tuple[Integer, Integer]:
    """The lowest bit of a set that is not empty, and the set without it."""
    return _trailing_zeros(lanes), lanes & lanes - uint64(1)


@inlined
def only_if(belongs: Integer, bit: Integer) -> Integer:
    """The set of one lane, or the empty set. `belongs` is 0 or 1."""
    return uint64(belongs) << bit


@inlined
def lanes_in(states: Any, first: Integer, wanted: int) -> Integer:
    """The lanes whose 16-bit state is this one."""
    _ = states[first + uint64(GROUP - 1)]  # Costs nothing, and lets Numba check the bounds.
    return _equal_bits(states[first:], uint16(wanted))


@_intrinsic
def _trailing_zeros(_context: Any, word: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.uint64(types.uint64), emit


@_intrinsic
def _equal_bits(_context: Any, values: Any, wanted: Any) -> Any:
    """A vector comparison of an array's first `GROUP` values, which LLVM makes of no loop."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(16), GROUP)
        data = context.make_array(values)(context, builder, arguments[0]).data
        loaded = builder.load(builder.bitcast(data, vector.as_pointer()), align=2)
        one = builder.insert_element(vector(None), arguments[1], ir.IntType(32)(0))
        copies = builder.shuffle_vector(one, one, ir.VectorType(ir.IntType(32), GROUP)(None))
        return builder.bitcast(builder.icmp_unsigned("==", loaded, copies), ir.IntType(GROUP))

    return (types.uint64(values, wanted), emit) if values == types.uint16[::1] else None
