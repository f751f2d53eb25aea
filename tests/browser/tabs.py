"""Reading back the tables and charts of the deeper tabs."""

_SUPERSCRIPTS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",%")


def number(text):
    """A number as the page writes it."""
    return float(text.replace("×10", "e").translate(_SUPERSCRIPTS))


def table_rows(page, selector):
    return page.locator(f"{selector} tbody tr:not([aria-hidden])").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    )


def chart_traces(page, name):
    return page.locator(f"#{name}-chart").evaluate(
        """(chart) => JSON.parse(JSON.stringify(
             chart.data, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value)))"""
    )
