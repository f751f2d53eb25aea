"""When the active-set method takes over from SMO.

SMO's steps are cheap, but their number grows with C. An active-set step costs the square of the
number of free points, but few are needed. Work is counted in points visited by an SMO step.
"""

# The active-set method's costs, fitted to timings and then quartered, because SMO that has run
# for a quarter of that time usually has far longer to go.
_FACTORISING = 1 / 170  # for each of the free points³ in a Cholesky factorisation
_PER_STEP = 180  # whatever the sizes
_PER_ENTRY = 1 / 14  # for each entry of R and of the free points' kernel rows, which a step reads
# With more free points than this, those entries overflow the processor's cache and cost more.
_CACHED_FREE, _UNCACHED_FACTOR = 1000, 10


class Handover:
    def __init__(self, most_free: int, cheap_free: int) -> None:
        """Active sets can hold `most_free` free points, and polish `cheap_free` at little cost."""
        self._most_free, self._cheap_free = most_free, cheap_free
        self.smo_work = 0.0
        self.pivoting = False

    def decide(self, free: int, size: int, polishing: bool = False) -> None:
        """Choose the method for a working set of `size` points, when `free` points are free.

        `polishing` says that SMO has met its tolerance and the certificate wants more.
        """
        steps = (size + free) / 2
        work = _FACTORISING * free**3 + steps * (_PER_STEP + _PER_ENTRY * free * (free + size))
        work *= _UNCACHED_FACTOR if free > _CACHED_FREE else 1
        wanted = self.pivoting or self.smo_work > work or (polishing and free <= self._cheap_free)
        self.pivoting = wanted and free <= self._most_free
