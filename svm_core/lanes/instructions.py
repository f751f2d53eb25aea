"""Lanes as a type that numba knows, and the LLVM instructions behind each use of them."""

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic, models, overload, register_model

from svm_core.arrays import VANISHING

# Eight registers' worth keeps two multipliers busy, and leaves registers to spare.
LANES = 64 if binding.get_host_cpu_features().get("avx512f") else 32

# 2^r on |r| ≤ ½ to within 2e-16, highest power first. It interpolates at Chebyshev's nodes.
_POWER_OF_TWO = (
    *(4.4549606010172113e-10, 7.07258594927111e-09, 1.0178062445829852e-07),
    *(1.321544258792168e-06, 1.525273382983615e-05, 0.0001540353044173605),
    *(0.0013333558146416936, 0.009618129107606888, 0.0555041086648216),
    *(0.24022650695910097, 0.6931471805599453, 1.0),
)
_TO_BITS = 1.5 * 2.0**52  # added to a whole number, it leaves that number in the last bits
_IN_ORDER = ("contract",)  # the only liberty that the compiler may take with an exponential

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_lanes = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, kind: Any, array: Any, row: Any, first: Any) -> Any:
    parts = context.make_array(kind)(context, builder, array)
    place = builder.add(builder.mul(row, builder.extract_value(parts.shape, 1)), first)
    return builder.bitcast(builder.gep(parts.data, [place]), _VECTOR.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load_lanes(_: Any, table: Any, row: Any, first: Any) -> Any:
    """table[row, first : first + LANES], of a C-ordered table."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, table, *values), align=8)

    return _lanes(table, types.intp, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def store_lanes(_: Any, table: Any, row: Any, first: Any, lanes: Any) -> Any:
    """table[row, first : first + LANES] = lanes"""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, table, *values[:3]), align=8)

    return types.void(table, types.intp, types.intp, _lanes), emit


def _in_every_lane(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    first = builder.insert_element(_VECTOR(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @intrinsic  # type: ignore[untyped-decorator]
    def apply(_: Any, x: Any, y: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return getattr(builder, instruction)(*(_in_every_lane(builder, v) for v in values))

        return _lanes(x, y), emit

    overload(operation)(lambda x, y: (lambda x, y: apply(x, y)) if _lanes in (x, y) else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")


def _exp(builder: Any, x: Any) -> Any:
    """eˣ = 2^k · 2^r, where k is the whole number nearest to x / ln 2."""
    real, whole, suffix = x.type, ir.IntType(64), "f64"
    if isinstance(real, ir.VectorType):
        whole, suffix = ir.VectorType(whole, real.count), f"v{real.count}f64"
    rounding = ir.FunctionType(real, [real])
    nearest = get_or_insert_function(builder.module, rounding, f"llvm.rint.{suffix}")
    twos = builder.fmul(x, real(1 / math.log(2)), flags=_IN_ORDER)
    k = builder.call(nearest, [twos])
    r, series = builder.fsub(twos, k, flags=_IN_ORDER), real(_POWER_OF_TWO[0])
    for term in _POWER_OF_TWO[1:]:
        product = builder.fmul(series, r, flags=_IN_ORDER)
        series = builder.fadd(product, real(term), flags=_IN_ORDER)
    bits = builder.bitcast(builder.fadd(k, real(_TO_BITS), flags=_IN_ORDER), whole)
    power = builder.add(builder.bitcast(series, whole), builder.shl(bits, whole(52)))
    visible = builder.fcmp_ordered(">", x, real(VANISHING))
    return builder.select(visible, builder.bitcast(power, real), real(0.0))


@intrinsic  # type: ignore[untyped-decorator]
def exp_of(_: Any, exponent: Any) -> Any:
    """Lanes go half at a time, since all at once would overflow the registers."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [x] = values
        if x.type != _VECTOR:
            return _exp(builder, x)
        halves = (_pick(builder, x, x, first, LANES // 2) for first in (0, LANES // 2))
        low, high = (_exp(builder, half) for half in halves)
        return _pick(builder, low, high, 0, LANES)

    return exponent(exponent), emit


def _pick(builder: Any, left: Any, right: Any, first: int, count: int) -> Any:
    """A run of the lanes of two vectors, laid end to end."""
    places = ir.VectorType(ir.IntType(32), count)(list(range(first, first + count)))
    return builder.shuffle_vector(left, right, places)
