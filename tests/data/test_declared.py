import pytest

from svm_core.data.guess import guess_columns
from svm_core.data.tables import read_table
from svm_core.errors import InputError

ARFF = r"""% Kites
@RELATION kites
@attribute 'span (m)' REAL
@attribute "maker" string
@attribute flown date "yyyy-MM-dd"
@attribute grade {0, 1, 'not known'}

@data
1.250, 'O\'Hara, Ltd', 2024-01-31, 1 % the first
?,Box,?,'not known'
{0 3.5, 1 Box, 2 2024-02-01}
"""


def described(table):
    return [(column.name, column.type, list(column.values)) for column in table.columns]


def test_arff_with_quotes_comments_gaps_and_a_sparse_row():
    assert described(read_table(ARFF.encode())) == [
        ("span (m)", "number", [1.25, None, 3.5]),
        ("maker", "text", ["O'Hara, Ltd", "Box", "Box"]),
        ("flown", "date", ["2024-01-31", None, "2024-02-01"]),
        ("grade", "text", ["1", "not known", "0"]),
    ]


def test_a_short_arff_row_is_named():
    with pytest.raises(InputError, match="Line 12 has 2 cells"):
        read_table(f"{ARFF}1,2\n".encode())


@pytest.mark.parametrize(("flags", "target"), [("class\t\tmeta\t", 0), ("\t\t\t", 3)])
@pytest.mark.parametrize("separator", "\t,")
def test_orange_declares_types_and_the_target(flags, target, separator):
    text = f"k\tx\tcode\tm\nd\tcontinuous\tc\tlow high\n{flags}\n1\t2.500\t7\tlow\n0\t?\t9\thigh\n"
    table = read_table(text.replace("\t", separator).encode())
    assert described(table)[:2] == [("k", "text", ["1", "0"]), ("x", "number", [2.5, None])]
    guess = guess_columns(table.columns)
    assert (guess.target, guess.set_aside[2] is None) == (target, target == 3)


def test_gene_data_is_wide_but_within_the_cells():
    rows = [
        ",".join([*(f"{row * gene % 97}.25" for gene in range(2308)), "ab"[row % 2]])
        for row in range(83)
    ]
    columns = read_table("\n".join(rows).encode()).columns
    assert (len(columns), len(columns[0].values), guess_columns(columns).target) == (2309, 83, 2308)
