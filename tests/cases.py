"""Small training inputs with known answers, as requests to POST /api/train.

The library's tests and the API's both go through this table. Expected values are those of the
only machine; `digits` is their precision where they are known to fewer than six.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Case:
    name: str
    request: dict
    status: str = "converged"
    w: list | None = None
    intercept: float | None = None
    alpha: list | None = None
    decision: list | None = None
    warning: str | None = None
    prediction: list | None = None  # for the request's X_query
    digits: int = 6
    solvers: tuple = field(default=("exact", "sgd"))


def two_classes(negative, positive, **settings):
    rows = [list(p) if isinstance(p, tuple) else [p] for p in [*negative, *positive]]
    labels = [-1] * len(negative) + [1] * len(positive)
    return {"X": rows, "y": labels, "kernel": "linear", **settings}


def line(x, y, **settings):
    return {"X": [[value] for value in x], "y": list(y), "kernel": "linear", **settings}


EXACT = ("exact",)
OVERLAP = [(0, 0), (2, 0), (1, 2)], [(1, 0.5), (3, 2), (3, 3)]
UNSCALED = (
    [(25, 31000), (32, 88000), (38, 61000), (44, 97000)],
    [(47, 52000), (51, 120000), (29, 45000), (58, 39000)],
)
EPOCH = 1_700_000_000
TIMESTAMPS = range(EPOCH, EPOCH + 3), range(EPOCH + 3, EPOCH + 6)
TWINS = [(1, 1), (-1, -1)], [(1, 1), (3, 3)]
COPIES = two_classes([(0, 0)] * 3, [(2, 0)], C=10)
FAR_APART = [(100, 100), (150, 120), (120, 160)], [(400, 400), (450, 380)]
LARGE = [(300, 200), (310, 250)], [(500, 480), (520, 450)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
ISLAND = two_classes(CORNERS, [(0.013, 0.013)], kernel="rbf", gamma=2000, C=10)
LARGE_TARGETS = line(range(5), range(1000, 9001, 2000), task="regression", kernel="rbf", gamma=0.5)

CASES = [
    Case(
        "by hand",
        two_classes([(1, 1)], [(2, 3)], hard_margin=True),
        w=[0.4, 0.8],
        intercept=-2.2,
        alpha=[0.4, 0.4],
        solvers=EXACT,
    ),
    Case(
        "xor",
        two_classes(
            [(1, -1), (-1, 1)],
            [(1, 1), (-1, -1)],
            hard_margin=True,
            kernel="poly",
            degree=2,
            gamma=1,
        ),
        intercept=0,
        alpha=[1 / 8] * 4,
        decision=[-1, -1, 1, 1],
        solvers=EXACT,
    ),
    *(
        Case(f"overlap at C={C:g}", two_classes(*OVERLAP, C=C), w=[1, 0.5], intercept=-3)
        for C in (1, 1e3, 1e6)
    ),
    Case("overlap, hard", two_classes(*OVERLAP, hard_margin=True), "not_separable", solvers=EXACT),
    Case("unscaled columns", two_classes(*UNSCALED), solvers=EXACT),
    Case("unscaled columns, large C", two_classes(*UNSCALED, C=1e3), solvers=EXACT),
    Case("standardised columns", two_classes(*UNSCALED, standardize=True)),
    Case(
        "off-centre",
        two_classes([(20, 20), (21, 20)], [(23, 20), (24, 20)]),
        w=[1, 0],
        intercept=-22,
    ),
    Case("timestamps", two_classes(*TIMESTAMPS), w=[1], decision=[-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]),
    Case(
        "timestamps, rbf",
        two_classes(*TIMESTAMPS, kernel="rbf", gamma=0.5),
        decision=[-1, -1, -0.5, 0.5, 1, 1],
        digits=2,
    ),
    Case(
        "no free support vector",
        two_classes([0, 1], [3, 6], C=0.01),
        w=[0.08],
        intercept=-0.24,
        alpha=[0.01] * 4,
    ),
    Case("copies", COPIES, w=[1, 0], intercept=-1),
    Case("twins", two_classes(*TWINS), w=[0.25, 0.25], intercept=-0.5),
    *(
        Case(
            f"twins, hard {kernel}",
            two_classes(*TWINS, hard_margin=True, kernel=kernel),
            "not_separable",
            solvers=EXACT,
        )
        for kernel in ("linear", "poly", "rbf")
    ),
    Case("twins alone", two_classes([(1, 1)], [(1, 1)]), w=[0, 0], intercept=0, alpha=[1, 1]),
    Case("label values", line([0, 1, 3, 4], [7, 7, 12, 12]), w=[1], intercept=-2),
    Case("reversed rows", line([4, 3, 1, 0], [12, 12, 7, 7]), w=[1], intercept=-2),
    Case("text labels", line([0, 1, 3, 4], ["no", "no", "yes", "yes"]), w=[1], intercept=-2),
    Case(
        "minority ignored",
        two_classes(range(9), [9], C=0.1, X_query=[[0], [9]]),
        warning="class_ignored",
        prediction=[-1, -1],
    ),
    Case(
        "minority, balanced",
        two_classes(range(9), [9], C=0.1, class_weight="balanced"),
        w=[0.5],
        intercept=-3.5,
    ),
    Case(
        "gamma too large",
        two_classes(*FAR_APART, kernel="rbf", gamma=1),
        warning="gamma_too_large",
    ),
    Case(
        "default gamma",
        two_classes(*FAR_APART, kernel="rbf", X_query=[[410, 395]]),
        prediction=[1],
    ),
    Case(
        "tiny alpha",
        two_classes(*LARGE, kernel="poly", gamma=1, X_query=[[300, 220], [510, 460]]),
        prediction=[-1, 1],
        solvers=EXACT,
    ),
    Case(
        "tiny island",
        ISLAND | {"X_query": [[0.013, 0.013], [0.5, 0.5]]},
        prediction=[1, -1],
        solvers=EXACT,
    ),
    Case(
        "empty tube",
        line(range(4), [0.5, 0.51, 0.52, 0.58], task="regression"),
        alpha=[0] * 4,
        decision=[0.54] * 4,
        warning="empty_tube",
    ),
    Case("large targets", LARGE_TARGETS, warning="c_limits_fit"),
]

# Requests that are refused: the field to blame, and words that the message must hold.
REFUSALS = [
    (two_classes([], [(0, 0), (1, 2)]), "y", "one class"),
    (two_classes([], []), "X", "no points"),
    (two_classes(*LARGE, kernel="poly", gamma=1, degree=60), "degree", "overflow"),
    (two_classes(*OVERLAP, hard_margin=True, solver="sgd"), "solver", "exact solver"),
    (line([0, 1], [0, 1], task="regression", hard_margin=True), "hard_margin", "classification"),
]
