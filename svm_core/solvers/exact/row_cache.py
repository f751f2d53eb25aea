"""Rows of the kernel matrix, kept for as long as there is room.

In many dimensions a row costs several times more to compute than to read back. Only the rows of
points whose multipliers move are ever computed, and the oldest make way first.
"""

import numpy as np

from svm_core.arrays import Floats, Indices, blocks, compiled_brief, compiled_or
from svm_core.kernels import Rbf
from svm_core.lanes import padded
from svm_core.spaces import KernelSpace
from svm_core.threads import THREAD_WORK, spread, spread_sum

# What a value costs, in terms of an inner product: to store in fresh memory, to read back with its
# row, and to pick out of its row.
_STORING_TERMS, _READING_TERMS, _PICKING_TERMS = 50, 8, 64
_PIECES = 4  # into which a sum of rows is cut for threads
_ALWAYS_STORED = 2000  # points, whose rows stay in the processor's cache


class _AnyKernel:
    """What `GaussianStrips` offers, through a kernel's own matrix."""

    def __init__(self, space: KernelSpace) -> None:
        self._space, self.gram = space, space.gram

    def sums(self, rows: Indices, weights: Floats, store: Floats, slots: Indices) -> Floats:
        kernel, points = self._space.kernel, self._space.points

        def of_block(some: slice) -> Floats:
            values, kept = kernel.matrix(points.take(rows[some], axis=0), points), slots[some] >= 0
            store[slots[some][kept], : len(points)] = values if kept.all() else values[kept]
            return weights[some] @ values

        count, dimension = points.shape
        most = len(rows) * count * dimension // THREAD_WORK
        return spread_sum(of_block, list(blocks(len(rows), count)), np.zeros(count), most)


class RowCache:
    def __init__(self, space: KernelSpace, memory: int) -> None:
        kernel, points, count = space.kernel, space.points, len(space.diagonal)
        strips = isinstance(kernel, Rbf) and kernel.strips(points, points)
        self._source = strips or _AnyKernel(space)
        terms = strips.terms if strips else _PICKING_TERMS
        self._picks = terms >= _PICKING_TERMS
        uses = -(-_STORING_TERMS // (terms - _READING_TERMS)) if count > _ALWAYS_STORED else 1
        self._uses_to_go = np.full(count, uses)  # until a row is stored
        room = min(max(memory, 0) // padded(count), count)
        self._store = np.empty((room, padded(count)))
        self._slots = np.full(count, -1)  # each point's row of the store
        self._owners = np.full(room, -1)  # each row's point
        self._next = 0  # the row to fill next

    def shrink(self, memory: int) -> None:
        """Hold no more than this many numbers from now on."""
        room = max(memory, 0) // self._store.shape[1]
        if room < len(self._store):
            self._slots[self._slots >= room] = -1
            self._owners, self._next = self._owners[:room], min(self._next, room)
            self._store.resize((room, self._store.shape[1]), refcheck=False)  # it has no views

    def gram(self, rows: Indices) -> Floats:
        """The kernel matrix of some points. Only pairs with no row kept are computed."""
        slots = self._slots[rows]
        missing = (slots < 0).nonzero()[0]
        if len(missing) == len(rows) or not self._picks:
            return self._source.gram(rows)
        computed = self._source.gram(rows[missing]) if len(missing) else np.empty((0, 0))
        gram = np.empty((len(rows), len(rows)))
        _assemble(self._store, slots, rows, missing, computed, gram)
        return gram

    def values(self, dual_coef: Floats) -> Floats:
        """Kβ."""
        kept, missing, self._next = _house(
            dual_coef, self._slots, self._owners, self._uses_to_go, self._next
        )
        values = self._source.sums(missing, dual_coef[missing], self._store, self._slots[missing])
        slots, weights = self._slots[kept], dual_coef[kept]
        threads = min(len(kept) * len(values) * _READING_TERMS // THREAD_WORK, _PIECES)
        width = -(-len(values) // max(threads, 1))
        spread(
            lambda first: add_rows(
                self._store, slots, weights, values[first : first + width], first
            ),
            range(0, len(values) if len(kept) else 0, width),
            most=threads,
        )
        return values


@compiled_brief
def _house(
    dual_coef: Floats, slots: Indices, owners: Indices, uses_to_go: Indices, slot: int
) -> tuple[Indices, Indices, int]:
    """Return the points of a sum that have a row kept, those that do not, and the next slot.

    Those that do not are given slots in turn, passing over the rows that this sum needs.
    """
    kept = np.nonzero((dual_coef != 0) & (slots >= 0))[0]
    missing = np.nonzero((dual_coef != 0) & (slots < 0))[0]
    spare = len(owners) - len(kept)
    for point in missing:
        uses_to_go[point] -= 1
        if uses_to_go[point] <= 0 and spare:
            slot %= len(owners)
            while owners[slot] >= 0 and dual_coef[owners[slot]] != 0:
                slot = (slot + 1) % len(owners)
            if owners[slot] >= 0:
                slots[owners[slot]] = -1
            slots[point], owners[slot] = slot, point
            slot, spare = slot + 1, spare - 1
    return kept, missing, slot


def _assemble_blocks(
    store: Floats, slots: Indices, rows: Indices, missing: Indices, computed: Floats, gram: Floats
) -> None:
    gram[slots >= 0] = store[np.ix_(slots[slots >= 0], rows)]
    gram[missing] = gram[:, missing].T
    gram[np.ix_(missing, missing)] = computed


@compiled_or(_assemble_blocks)
def _assemble(
    store: Floats, slots: Indices, rows: Indices, missing: Indices, computed: Floats, gram: Floats
) -> None:
    kept = np.nonzero(slots >= 0)[0]
    for k in kept:
        row, source = gram[k], store[slots[k]]
        for column in range(len(rows)):
            row[column] = source[np.uint64(rows[column])]
    for place, i in enumerate(missing):
        row = gram[i]
        for j in kept:
            row[np.uint64(j)] = gram[np.uint64(j), i]
        for other in range(len(missing)):
            row[np.uint64(missing[other])] = computed[place, other]


@compiled_or(
    lambda rows, slots, w, v, first: np.add(v, w @ rows[slots, first:][:, : len(v)], out=v)
)
def add_rows(rows: Floats, slots: Indices, weights: Floats, values: Floats, first: int) -> None:
    """Add a weighted sum of rows to `values`, which stands for the columns from `first` on."""
    # Reading four rows side by side hides the wait for memory.
    fours = len(slots) - len(slots) % 4
    for k in range(0, fours, 4):
        a, b = rows[slots[k], first:], rows[slots[k + 1], first:]
        c, d = rows[slots[k + 2], first:], rows[slots[k + 3], first:]
        u, v, w, x = weights[k], weights[k + 1], weights[k + 2], weights[k + 3]
        for i in range(len(values)):
            values[i] += u * a[i] + v * b[i] + w * c[i] + x * d[i]
    for k in range(fours, len(slots)):
        a, u = rows[slots[k], first:], weights[k]
        for i in range(len(values)):
            values[i] += u * a[i]
