"""A Numba value that holds `WIDTH` floats, and the arithmetic to work on all at once.

Numba's own vectoriser cannot keep a running sum in registers across a loop over table rows.
This can. It is a plain LLVM vector, which LLVM cuts to the registers of whatever processor it
compiles for, so there is one code path for every machine.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

WIDTH = 16
"""Four AVX2 registers. With more lanes the dealer's work table outgrows the first-level cache."""

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INTEGERS = ir.VectorType(ir.IntType(64), WIDTH)

# Callers do not pass an intrinsic's first parameter, which its declared type fails to say.
_intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


class _Lanes(types.Type):
    pass


_lanes = _Lanes("upcard.lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)  # type: ignore[no-untyped-call]


def _spread(builder: Any, number: Any) -> Any:
    index, blank = ir.IntType(32), ir.VectorType(number.type, WIDTH)(ir.Undefined)
    first = builder.insert_element(blank, number, index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(index, WIDTH)(None))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = context.make_array(signature.args[0])(context, builder, arguments[0])
    if context.enable_boundscheck:
        rows = builder.udiv(table.nitems, table.nitems.type(WIDTH))
        cgutils.do_boundscheck(context, builder, arguments[1], rows)  # type: ignore[no-untyped-call]
    rows = builder.bitcast(table.data, _VECTOR.as_pointer())
    return builder.gep(rows, [arguments[1]])


@_intrinsic
def load(_: Any, table: Any, row: Any) -> Any:
    """One row of a flat float array, read as rows of `WIDTH`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=8)

    return _lanes(table, types.intp), emit


@_intrinsic
def store(_: Any, table: Any, row: Any, value: Any) -> Any:
    """Write `value` to a row of such an array."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return types.void(table, types.intp, _lanes), emit


@_intrinsic
def spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _spread(builder, arguments[0])

    return _lanes(types.float64), emit


@_intrinsic
def unpack(_: Any, table: Any, shift: Any, mask: Any) -> Any:
    """`table[lane] >> shift & mask`, from an array of `WIDTH` 64-bit integers."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        packed = builder.load(builder.bitcast(data, _INTEGERS.as_pointer()), align=8)
        shifts, masks = (_spread(builder, number) for number in arguments[1:])
        numbers = builder.and_(builder.lshr(packed, shifts), masks)
        # AVX2 cannot convert 64-bit integers. The last bits of the float 2⁵² count ones.
        offset = _spread(builder, ir.DoubleType()(2.0**52))
        moved = builder.or_(numbers, builder.bitcast(offset, _INTEGERS))
        return builder.fsub(builder.bitcast(moved, _VECTOR), offset)

    return _lanes(table, types.int64, types.int64), emit


def _lane_by_lane(instruction: str) -> Any:
    @_intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            # "contract" lets a multiply and an add fuse. Nothing is reordered.
            return getattr(builder, instruction)(*arguments, flags=["contract"])

        return _lanes(_lanes, _lanes), emit

    return apply


add = _lane_by_lane("fadd")
subtract = _lane_by_lane("fsub")
multiply = _lane_by_lane("fmul")
divide = _lane_by_lane("fdiv")


@_intrinsic
def larger(_: Any, left: Any, right: Any) -> Any:
    """The greater of the two, lane by lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _lanes(_lanes, _lanes), emit
