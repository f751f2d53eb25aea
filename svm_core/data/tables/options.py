"""The user's word on how to read a file."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day_first", "month_first"]
ColumnType = Literal["number", "date", "text"]
Separator = Literal["tab", "semicolon", "bar", "comma", "space"]
Encoding = Literal[
    "utf-8", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "cp932", "gb18030", "cp950", "cp949", "mac_roman",
]  # fmt: skip


class ReadOptions(BaseModel):
    """Answers to what a file may leave open. Each is worked out from the file when absent."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    decimal: DecimalMark | None = Field(None, description="The decimal mark in 1.234 or 1,234.")
    date_order: DateOrder | None = Field(None, description="The order in 01/02/2024.")
    header: bool | None = Field(None, description="Whether the table's first row holds names.")
    sheet: int | None = Field(None, ge=0, description="Which of `sheets` to read, from 0.")
    encoding: Encoding | None = Field(None, description="The encoding of a text file.")
    separator: Separator | None = Field(None, description="What stands between cells.")
    uneven: Literal["leave_out"] | None = Field(
        None, description="Leave out rows with too many or too few cells, instead of refusing."
    )


class Edits(BaseModel):
    """Corrections to the reader's judgements. Rows go by line, and columns by position from 0."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    header_line: int | None = None
    rows: dict[int, bool] = {}  # Whether the row is data.
    types: dict[int, ColumnType] = {}
    cells: dict[int, dict[str, str | None]] = {}  # What to read for a cell; None is missing.
    missing: list[str] = []  # In every column.
