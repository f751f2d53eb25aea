/** Starts the static edition: the same page, with Python in a worker where the server would be. */

import { prepared } from "./site/example.js";
import { fetchPacked, scriptAddress } from "./site/packed.js";
import { Python } from "./site/python.js";
import { answerWith, ROOT } from "./training/api.js";
import { el } from "./ui/dom.js";

const [plotly, example] = await Promise.all([
  scriptAddress("plotly.js"),
  fetchPacked("example.json").then((response) => response.json()),
]);
const python = new Python();
answerWith(async (url, request) => {
  const path = url.href.slice(ROOT.href.length - 1);
  return (!python.isReady && prepared(example, path, request)) || python.answer(path, request);
}, python.ready);
await new Promise((onload) => document.head.append(el("script", { src: plotly, onload })));
await import("./main.js");
// Only now, unless a request has needed it: Python would take the line and the cores from the page.
python.load();

// By now the browser's own cache holds nearly all that the service worker will ask for.
await python.ready;
// Browsers allow none without HTTPS, and some none in private windows or in frames.
navigator.serviceWorker?.register(new URL("service-worker.js", ROOT)).catch(console.warn);
