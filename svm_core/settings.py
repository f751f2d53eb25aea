"""Every training parameter's default, range and help, written once.

The API's request schema inherits these fields, and the page builds its controls from them.
"""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from svm_core.errors import InputError
from svm_core.kernels import KERNELS
from svm_core.tasks import TaskName

LARGEST_INPUT = 1e50  # of a coordinate or a target, so that products cannot overflow
DEFAULT_NU = 0.5


def slider(low: float, high: float, scale: Literal["log", "linear"] = "log") -> dict[str, Any]:
    """The part of a parameter's range that is worth a slider; a typed value may go beyond it."""
    return {"x-slider": {"min": low, "max": high, "scale": scale}}


@dataclass(frozen=True)
class Rule:
    """Unless `setting` has one of the values `unless`, `needs` must have one of `allowed`."""

    setting: str
    unless: tuple[Any, ...]
    needs: str
    allowed: tuple[Any, ...]
    message: str


# The settings that cannot hold together. The page reads these from the schema.
RULES = (
    Rule(
        "hard_margin",
        unless=(False,),
        needs="task",
        allowed=("classification",),
        message="The hard margin is for classification only.",
    ),
    Rule(
        "hard_margin",
        unless=(False,),
        needs="solver",
        allowed=("exact",),
        message="The hard margin needs the exact solver; SGD needs a finite C.",
    ),
    Rule(
        "nu",
        unless=(None,),
        needs="hard_margin",
        allowed=(False,),
        message="ν and the hard margin each set C. Choose one of them.",
    ),
    Rule(
        "nu",
        unless=(None,),
        needs="solver",
        allowed=("exact",),
        message="ν needs the exact solver; SGD needs C and ε themselves.",
    ),
    Rule(
        "task",
        unless=("classification", "regression"),
        needs="solver",
        allowed=("exact",),
        message="The one-class machine needs the exact solver.",
    ),
    Rule(
        "kernel",
        unless=("rbf", "linear", "poly"),
        needs="solver",
        allowed=("exact",),
        message="This kernel needs the exact solver; SGD has no features for it.",
    ),
)


def _describe(schema: dict[str, Any], model: type) -> None:
    """Add what the page needs beyond single fields. Requests that inherit them go without."""
    if model is Settings:
        schema["x-rules"] = [asdict(rule) for rule in RULES]
        offered = schema["properties"]["kernel"]["enum"]
        schema["x-kernels"] = {name: KERNELS[name].parameters for name in offered}


class Settings(BaseModel):
    """What to train, and how."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, json_schema_extra=_describe
    )

    task: TaskName = Field("classification", title="Task")
    solver: Literal["sgd", "exact"] = Field(
        "sgd",
        title="Solver",
        description="SGD on the hinge loss, or the dual solved exactly, which serves every model.",
    )
    kernel: Literal["rbf", "linear", "poly", "sigmoid", "laplacian"] = Field("rbf", title="Kernel")
    C: float = Field(
        1.0,
        ge=1e-12,
        le=1e12,
        title="C",
        description="Low forgives errors; high fits every point.",
        json_schema_extra=slider(0.01, 1e6),
    )
    gamma: Literal["scale"] | Annotated[float, Field(ge=1e-30, le=1e30)] = Field(
        "scale",
        title="γ",
        description="Low is smooth; high bends around single points.",
        json_schema_extra=slider(0.01, 1000),
    )
    degree: int = Field(
        3,
        ge=1,
        le=100,
        title="Degree",
        description="Low is nearly straight; high allows more bends.",
        json_schema_extra=slider(1, 6, "linear"),
    )
    coef0: float = Field(
        1.0,
        ge=-1e12,
        le=1e12,
        title="coef0",
        description="Low favours high powers; high favours low.",
        json_schema_extra=slider(0, 5, "linear"),
    )
    epsilon: float = Field(
        0.1,
        ge=0,
        le=1e100,
        title="ε",
        description="Low follows every point; high ignores more.",
        json_schema_extra=slider(0.001, 1),
    )
    nu: Annotated[float, Field(gt=0, le=1)] | None = Field(
        None,
        title="ν",
        description="At most this share of points are errors, and at least this share are "
        "support vectors. It replaces C, or ε in regression. "
        f"The one-class machine takes null as {DEFAULT_NU}.",
        json_schema_extra=slider(0.01, 1, "linear") | {"x-usual": DEFAULT_NU},
    )
    hard_margin: bool = Field(
        False, title="Hard margin", description="No point may enter the margin: C = ∞."
    )
    class_weight: Literal["balanced"] | None = Field(
        None,
        title="Class weights",
        description="Balanced scales C so that each class counts the same in all.",
    )
    standardize: bool = Field(
        False,
        title="Standardise",
        description="Scale inputs, and regression targets, by the training rows' mean and spread.",
    )
    learning_rate: float = Field(
        1.0,
        ge=1e-6,
        le=1e6,
        title="Learning rate",
        description="Low creeps; high overshoots; 1 is natural.",
        json_schema_extra=slider(0.01, 100),
    )
    epochs: int = Field(
        20_000,
        ge=1,
        le=1_000_000,
        title="Epochs",
        description="Low stops early; high lets SGD converge.",
        json_schema_extra=slider(1, 100_000),
    )
    n_components: Literal["auto"] | Annotated[int, Field(ge=1, le=8192)] = Field(
        "auto",
        title="Fourier features",
        description="Few copy the kernel roughly; many, closely.",
        json_schema_extra=slider(2, 4096),
    )
    seed: int = Field(
        0,
        ge=0,
        le=2**32 - 1,
        title="Seed",
        description="Fixes SGD's order of points and the Fourier frequencies.",
    )
    update: Literal["variance_reduced", "plain"] = Field(
        "variance_reduced",
        title="Update",
        description="Variance-reduced keeps real multipliers; the textbook one estimates them.",
    )
    tolerance: float = Field(
        1e-3,
        ge=1e-12,
        le=0.5,
        title="Tolerance",
        description="How closely the KKT conditions and the duality gap must hold.",
    )
    # These two describe a table. They have no default in the schema, so the page makes no control
    # for them.
    categorical: tuple[Annotated[int, Field(ge=0)], ...] = Field(
        default_factory=tuple,
        fail_fast=True,
        title="Categorical columns",
        description="Columns of X, counted from 0, that hold text or numbers as categories. "
        "They are one-hot encoded and left unscaled.",
    )
    impute: bool = Field(
        default_factory=bool,
        title="Fill missing cells",
        description="Allow null cells. A number takes the training median, and a missing "
        "category is one of its own.",
    )

    @model_validator(mode="before")
    @classmethod
    def _default_to_a_solver_that_serves(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or "solver" in fields:
            return fields
        for rule in RULES:
            chosen = rule.setting in fields and fields[rule.setting] not in rule.unless
            if chosen and rule.needs == "solver":
                return {"solver": rule.allowed[0], **fields}
        return fields

    def check_rules(self) -> None:
        """Raise InputError if two settings cannot hold together."""
        for rule in RULES:
            chosen = getattr(self, rule.setting) not in rule.unless
            if chosen and getattr(self, rule.needs) not in rule.allowed:
                # The task comes with the data, so it is never the one to change.
                raise InputError(rule.message, rule.setting if rule.needs == "task" else rule.needs)
