"""Exports through the API, and links and figures in the browser, from small to large."""

from statistics import median

from benchmarks.measure import median_seconds, print_table
from benchmarks.page import open_page
from benchmarks.server import running_server
from svm_core.data import generate
from svm_core.web.factory import create_app
from tests.browser.playground import launch_chromium

# Milliseconds for each step, and the link's length.
_TIME_IN_PAGE = """(async () => {
  const [link, text, { planeForExport }, { keep }] = await Promise.all(
    ["share/link.js", "share/document.js", "share/caption.js", "work/keeper.js"].map(load));
  const fragment = await link.toFragment(state.doc);
  const saved = text.writeDocument(state.doc);
  const image = (format, scale) => {
    const figure = planeForExport(state);
    const { width, height } = figure.layout;
    return Plotly.toImage(figure, { format, width, height, scale });
  };
  const steps = [
    () => keep({ doc: state.doc, piece: { id: "benchmark", name: null } }),
    () => link.toFragment(state.doc),
    () => (fragment ? link.fromFragment(fragment) : text.readDocument(saved)),
    () => image("png", 3),
    () => image("svg", 1),
  ];
  const times = [];
  for (const step of steps) {
    const started = performance.now();
    await step();
    times.push(performance.now() - started);
  }
  return [times, fragment?.length];
})()"""


def export_row(client, size, repeats):
    data = generate("moons", size=size)
    body = {"solver": "exact"}
    for suffix, rows in (("", ~data.test), ("_test", data.test)):
        body |= {f"X{suffix}": data.X[rows].tolist(), f"y{suffix}": data.y[rows].tolist()}

    def milliseconds(path):
        def post():
            assert client.post(f"/api/{path}", json=body).status_code == 200

        post()
        return f"{1000 * median_seconds(post, repeats):.1f}"

    paths = ("train", "export/table", "export/model", "export/script")
    return [f"{size:,}", *map(milliseconds, paths)]


def page_row(playground, size, repeats):
    playground.load_dataset("moons", {"solver": "exact"}, size=size)
    runs = [playground.js(_TIME_IN_PAGE) for _ in range(repeats)]
    steps = zip(*(times for times, _ in runs), strict=True)
    length = f"{runs[0][1]:,}" if runs[0][1] else "goes by file"
    return [f"{size:,}", length, *(f"{median(times):.1f}" for times in steps)]


def main(sizes=(200, 2_000, 20_000), repeats=5):
    client = create_app().test_client()
    print_table(
        "Exports, training included (ms; moons, RBF, exact)",
        ["Points", "/api/train", "Table", "Model", "Script"],
        [export_row(client, size, repeats) for size in sizes],
    )
    with running_server() as url, launch_chromium() as browser:
        playground = open_page(browser, url)
        print_table(
            "Links and figures in the browser (ms)",
            ["Points", "Link (characters)", "Store", "Make link", "Open", "PNG", "SVG"],
            [page_row(playground, size, repeats) for size in sizes],
        )


if __name__ == "__main__":
    main()
