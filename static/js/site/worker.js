/** Runs the Flask app under Pyodide, off the page's thread. */

import { fetchPacked, scriptAddress } from "./packed.js";

/** @import {Question, Report} from "./python.js" */

/** Checking a ticket takes about a millisecond, and solvers may pause far more often. */
const CHECK_EVERY_MS = 25;
const PACKAGES = "/packages";

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  tell({ type: "failed" });
}

let bytes = 0;
/** @param {number} count */
function countBytes(count) {
  bytes += count;
  tell({ type: "progress", bytes });
}

/** @param {string} name */
const download = (name) => fetchPacked(name, countBytes);

/**
 * An archive is one line of JSON with each file's path and size, and then their contents.
 * Python's own unpackers would take a second longer.
 * @param {any} files Emscripten's file system
 * @param {Uint8Array} archive
 */
function unpack(files, archive) {
  let at = archive.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, archive.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

async function startPython() {
  // Pyodide fetches these two itself, and its loader neither unpacks nor reports a failure.
  const own = new Map(["pyodide.asm.wasm", "python_stdlib.zip"].map((n) => [n, download(n)]));
  const modules = ["pyodide.mjs", "pyodide.asm.mjs"].map(
    async (name) => import(await scriptAddress(name, countBytes)),
  );
  const archives = ["wheels", "app"].map(async (name) => (await download(name)).arrayBuffer());
  const lock = download("pyodide-lock.json").then((response) => response.json());
  const [[{ loadPyodide }, runtime]] = await Promise.all([Promise.all(modules), ...own.values()]);
  self.fetch = async (url) => (await own.get(`${url}`.split("/").pop() ?? "")) ?? Response.error();

  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: runtime.default,
    lockFileContents: await lock,
    env: { PYTHONPATH: PACKAGES },
  });
  for (const archive of archives) unpack(pyodide.FS, new Uint8Array(await archive));
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide;
}

/**
 * Says whether the page has revoked a ticket. A worker that is computing hears no messages, and
 * shared memory needs headers that a static host may not send; but it can try to read a blob.
 * @param {string} ticket
 */
function departureCheck(ticket) {
  let [hasLeft, nextCheck] = [false, 0];
  return () => {
    if (hasLeft || performance.now() < nextCheck) return hasLeft;
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    try {
      request.send();
    } catch {}
    hasLeft = request.status !== 200;
    nextCheck = performance.now() + CHECK_EVERY_MS;
    return hasLeft;
  };
}

/** Lets other requests have a turn. A timer would add 4 ms to every frame. */
function giveWay() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

async function serve() {
  const pyodide = await startPython();
  const host = pyodide.pyimport("svm_core.web.browser");

  /** @param {Question} question */
  async function respond({ ticket, path, headers, body }) {
    const hasLeft = departureCheck(ticket);
    if (hasLeft()) return;
    const given = [headers, body].map((value) => pyodide.toPy(value));
    const parts = host.answer(path, ...given, hasLeft);
    for (const proxy of given) proxy.destroy();
    let isStream = false;
    while (!hasLeft()) {
      const { done, value } = parts.next();
      if (done) break;
      const part = value.toJs();
      value.destroy();
      if (part instanceof Uint8Array) tell({ type: "piece", ticket, piece: part });
      else {
        tell({ type: "head", ticket, head: part });
        isStream = !("Content-Length" in part.headers);
      }
      // A whole answer is not kept waiting behind the next request.
      if (isStream) await giveWay();
    }
    parts.close();
    parts.destroy();
    tell({ type: "end", ticket });
  }

  addEventListener("message", ({ data }) => respond(data).catch(fail));
  tell({ type: "ready" });
}

// Any of the downloads may fail while another is being awaited.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));
serve().catch(fail);
