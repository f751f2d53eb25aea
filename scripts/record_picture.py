"""Records the README's picture: the opening page, playing the frames of Train SVM.

Run from the project's root: python -m scripts.record_picture
"""

import logging
import threading
from io import BytesIO
from pathlib import Path

from PIL import Image
from werkzeug.serving import make_server

from svm_core.web.factory import create_app
from tests.browser.playground import Playground, launch_chromium

PICTURE = Path(__file__).parents[1] / "docs" / "training.webp"
MOST_FRAMES = 32
FRAME_MS = 180
RESULT_MS = 2500
QUALITY = 70


def film(playground: Playground) -> list[Image.Image]:
    """One screenshot for each of the timeline's frames, so a slow machine drops none."""
    page = playground.page
    page.get_by_role("button", name="Train SVM").click()
    playground.settle()
    scrubber = page.get_by_role("slider", name="Iterate")
    last = int(scrubber.get_attribute("max") or 0)
    shots = []
    for frame in sorted({round(at * last / MOST_FRAMES) for at in range(MOST_FRAMES + 1)}):
        scrubber.fill(str(frame))
        scrubber.blur()
        playground.settle()
        shots.append(Image.open(BytesIO(page.screenshot())))
    return shots


def main() -> None:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, create_app(), threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        playground = Playground(page, url)
        page.goto(url)
        playground.settle()
        *steps, result = film(playground)
    # The result comes first, for a viewer that shows only a still.
    durations = [RESULT_MS] + [FRAME_MS] * len(steps)
    result.save(PICTURE, save_all=True, append_images=steps, duration=durations, quality=QUALITY)
    print(f"{PICTURE}: {len(durations)} frames, {PICTURE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
