"""The shape of a trained model as the API sends it, written once.

These models list the keys that `answers/` fills in, and generate the OpenAPI document. The page's
types come from that: run `npm run answer-types` after a change.
"""

from typing import Annotated, Literal

from pydantic import Field

from svm_core.kernels.approximation import Approximation
from svm_core.model import Status
from svm_core.problem import Method
from svm_core.solvers.sgd import SgdUpdate
from svm_core.solvers.textbook_sgd import TextbookUpdate
from svm_core.web.schemas.judgement import Judgement
from svm_core.web.schemas.requests import Schema

SentLabel = int | float | str
# JSON has no infinity, so a number that has overflowed is sent as null.
Real = Annotated[float | None, Field(json_schema_extra={"x-null-on-overflow": True})]
Pair = tuple[int, int]


class Notice(Schema):
    """Something about the result that the user should know."""

    code: str
    message: str


class KktCase(Schema):
    """How many points are in one KKT case, and how many of them meet its condition."""

    count: int
    satisfied: int


class Test(Schema):
    """One of the certificate's conditions. It is passed when `value` is at most `limit`."""

    name: Literal["kkt", "balance", "stationarity", "rounding", "expansion", "gap", "nu"]
    value: float | None = Field(description="Null when it is infinite.")
    limit: float | None
    passed: bool


class Line(Schema):
    """f(x) = w·x + b in the data's own units, standardised or not."""

    w: list[Real]
    b: Real


class SmoUpdate(Schema):
    """One step of SMO in Platt's terms, with α = |β|. Each pair of numbers is i's, then j's."""

    kind: Literal["smo"]
    rows: Pair = Field(description="As indices into X.")
    targets: tuple[Real, Real]
    signs: tuple[Real, Real] = Field(description="y; in regression, the side of 0 that β is on.")
    errors: tuple[Real, Real] = Field(description="E, without b, which cancels.")
    kernel: tuple[Real, Real, Real] = Field(description="Kᵢᵢ, Kⱼⱼ and Kᵢⱼ.")
    eta: Real = Field(description="Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.")
    before: tuple[Real, Real]
    unclipped: Real = Field(description="αⱼ + yⱼ(Eᵢ − Eⱼ)/η.")
    L: Real
    H: float | None = Field(description="Null when nothing limits αⱼ.")
    after: tuple[Real, Real]
    lower: tuple[Real, Real]
    upper: tuple[float | None, float | None] = Field(description="C; null for the hard margin.")
    slope: Real = Field(description="Of the constraint's line: dαᵢ/dαⱼ.")


class Machine(Schema):
    """One binary or regression SVM. Lists have an entry for each of `rows` unless they say not.

    With `standardize`, everything but `decision` and `margin` is in standardised units.
    """

    classes: Pair | None = Field(description="Indices of the negative and positive class.")
    rows: list[int] = Field(description="The indices into X that it trained on.")
    support: list[int] = Field(description="The support vectors, as indices into X.")
    dual_coef: list[Real] = Field(description="β: αy, or a − â in regression.")
    alpha: list[Real] = Field(description="The multiplier |β|.")
    bound: list[float | None] = Field(description="The point's own C; null for the hard margin.")
    decision: list[Real] = Field(description="f(x).")
    margin: list[Real] = Field(description="y·f; t − f in regression; f for one class.")
    distance: list[Real] | None = Field(description="f/‖w‖; null in regression or if w = 0.")
    slack: list[Real] = Field(description="ξ.")
    slack_above: list[Real] | None = Field(description="Regression: ξ of points above the tube.")
    slack_below: list[Real] | None = Field(description="Regression: ξ of points below it.")
    case: list[Literal[0, 1, 2]] = Field(description="0: α = 0. 1: free. 2: α = C.")
    violation: list[Real] = Field(description="By how much the point misses its KKT condition.")
    satisfied: list[bool] = Field(description="Whether that is within the tolerance.")
    intercept: Real
    w: list[Real] | None = Field(description="Linear kernel: one weight for each input.")
    line: Line | None = Field(description="Linear kernel: the model in the data's units.")
    norm: Real = Field(description="‖w‖.")
    margin_width: float | None = Field(description="2/‖w‖; null in regression or if w = 0.")
    regulariser: Real = Field(description="½‖w‖².")
    loss: float | None = Field(description="CΣξ.")
    primal: float | None = Field(description="Null while an iterate breaks a hard margin.")
    dual: Real
    gap: float | None = Field(
        description="Primal minus dual: a bound on the distance from the optimum."
    )
    narrowest: float | None = Field(
        description="Hard margin: the least y·f, up to 1. Then primal = regulariser / narrowest²."
    )
    expansion_error: Real = Field(description="How far Σβk + b may be from f at a training point.")
    bounded: bool = Field(description="False, and `gap` null, if the kernel may be indefinite.")
    implied: float | None = Field(description="The C, or in regression the ε, that ν amounts to.")
    nu_bounds: tuple[float, float] | None = Field(
        description="The shares of margin errors and of support vectors, between which ν lies."
    )
    balance_residual: Real = Field(description="The residual of Σβ = 0.")
    stationarity_residual: Real = Field(description="The residual of w = Σβφ(x).")
    kkt_satisfied: float = Field(ge=0, le=1, description="The share of rows that meet KKT.")
    kkt_cases: list[KktCase] = Field(description="One entry for each value of `case`.")
    tolerance: Real = Field(description="The `violation` that a point is allowed.")
    tests: list[Test] = Field(description="It has converged when all of these are passed.")
    converged: bool
    method: Method
    step: int = Field(description="Whole epochs, or iterations of the exact method, so far.")
    updates: int = Field(description="SGD's single updates so far; otherwise the same as `step`.")
    update: SgdUpdate | TextbookUpdate | SmoUpdate | None = Field(
        description="In a frame that shows a single update: its arithmetic."
    )
    moved: list[int] | None = Field(description="SMO's latest pair, as indices into X.")
    estimated: bool = Field(description="Whether α is an estimate, as with the textbook update.")
    kernel_error: float | None = Field(
        description="RMS error of the kernel that SGD's features give."
    )
    n_components: int | None = Field(description="The number of Fourier features or landmarks.")


class Predictions(Schema):
    """The model's output on some points."""

    prediction: list[int | str | Real]
    decision: list[Real] | None = Field(None, description="f(x), where there is one machine.")


class Scores(Predictions):
    """Predictions set against the truth. For training points, `decision` is in the machines."""

    accuracy: float | None = None
    confusion: list[list[int]] | None = Field(None, description="Counts, as [true][predicted].")
    rmse: float | None = None
    r2: float | None = Field(None, description="Null when the targets do not vary.")


class Overlap(Schema):
    """Why no hard margin exists."""

    classes: list[int] = Field(description="Indices of the two classes that clash.")
    rows: list[int] = Field(description="The clashing points, as indices into X.")
    remove: list[int] = Field(description="A few points without which a hard margin exists.")
    twins: bool = Field(description="Whether they are one point with both labels.")
    hulls: list[list[int]] | None = Field(
        description="Linear kernel in the plane: each class's convex hull, as indices into X."
    )


class Plane(Schema):
    """The model on a grid over two inputs. The lines are closer where the kernel is narrow."""

    x: list[float]
    y: list[float]
    values: str = Field(description="f of machine `pair`: base64 of little-endian float16, [y][x].")
    vote: str | None = Field(description="Past two classes, the winner's index: base64 of uint8.")


class Curve(Schema):
    """The model along its one input."""

    x: list[float]
    curve: list[Real] = Field(description="f of machine `pair`.")
    vote: str | None = Field(description="Past two classes, the winner's index: base64 of uint8.")


class Projection(Schema):
    """Where to draw the rows of X and then of X_test, however many columns they have."""

    pair: int
    f: list[Real] | None = Field(description="Of machine `pair`; null if there is no model.")
    least: list[Real] | None = Field(
        description="Past two classes: the least y·f among the pairs that the row's class is in."
    )
    remaining: list[list[Real]] = Field(
        description="Along the principal axes within the classes: one, two if there is no model, "
        "and none in regression."
    )


class Snapshot(Schema):
    """A model and its certificate: the answer, or one iterate on the way to it."""

    status: Status
    stop_reason: Literal["epochs", "deadline", "precision", "features"] | None
    step: int
    updates: int = Field(description="The most of any machine. It rises from frame to frame.")
    change: float | None = Field(
        description="The RMS change in f since the last frame, in margins or the targets' spread."
    )
    features: Approximation | None = Field(description="What stood in for the RBF kernel in SGD.")
    classes: list[SentLabel] | None = Field(description="Sorted; of two, the second is positive.")
    gamma: Real = Field(description="The γ in use, with `scale` resolved.")
    tube: float | None = Field(description="Regression: ε in the user's units.")
    target_scale: float = Field(description="What standardising divided targets by, or 1.")
    support_count: int = Field(description="Points that support at least one machine.")
    kkt_satisfied: float | None = Field(
        description="The share of all machines' rows that meet KKT."
    )
    machines: list[Machine] = Field(description="One, or one a pair; none if not separable.")
    train: Scores | None
    test: Scores | None
    judgement: Judgement | None = Field(description="The test score beside the constant guess.")
    query: Predictions | None = Field(description="For X_query; never in a frame.")
    field: Plane | Curve | None = Field(description="On `grid`; coarser in a frame.")
    projection: Projection | None
    overlap: Overlap | None
    warnings: list[Notice] = Field(description="Advice on the result; none in a frame.")


class StartRecord(Schema):
    """The request was accepted."""

    type: Literal["start"]


class FrameRecord(Snapshot):
    """A real iterate, with its lists rounded to what can be drawn."""

    type: Literal["frame"]


class DoneRecord(Snapshot):
    """The answer, in full precision."""

    type: Literal["done"]


class Fault(Schema):
    """What went wrong."""

    message: str
    field: str | None = Field(description="The request field at fault, if there is one.")


class Refusal(Schema):
    """The body of every 4xx and 5xx answer."""

    error: Fault


class ErrorRecord(Refusal):
    """Ends a stream that cannot go on."""

    type: Literal["error"]
    status: int = Field(description="The HTTP status it would have had; 503 is worth a retry.")
