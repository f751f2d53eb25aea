/** Requests to the server: JSON or streamed, abortable, and retried while it is busy. */

import { kindsOf } from "../state/cells.js";
import { rowsWhere, takeRows } from "../state/points.js";

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {() => void} [onBusy] called before each wait for a busy server
 */

const BUSY_ATTEMPTS = 8;
export const ROOT = new URL(document.body.dataset.root ?? "/", location.href);

/** @typedef {{method: string, headers: object, body: Blob | string, signal?: AbortSignal}} Posting */

/** @type {(url: URL, request: Posting) => Promise<Response>} */
let send = (url, request) => fetch(url, /** @type {RequestInit} */ (request));
let readyAt = 0;

/**
 * The static edition has no server, and answers requests itself.
 * @param {typeof send} answer
 * @param {Promise<void>} ready resolves once its Python has loaded
 */
export function answerWith(answer, ready) {
  [send, readyAt] = [answer, Infinity];
  ready.then(() => {
    readyAt = performance.now();
  });
}

/**
 * How many milliseconds a request has taken, without any wait for Python to load.
 * @param {number} started
 */
export const timeTaken = (started) => Math.max(0, performance.now() - Math.max(started, readyAt));

export class ApiError extends Error {
  /**
   * @param {"refused" | "busy" | "unreachable" | "cut"} kind only "refused" is the input's fault
   * @param {string} message
   * @param {string | null} [field]
   */
  constructor(kind, message, field = null) {
    super(message);
    this.kind = kind;
    this.field = field;
  }
}

const unreachable = () => new ApiError("unreachable", "The server cannot be reached.");
const cut = () => new ApiError("cut", "The connection was cut before the answer was complete.");

/**
 * Waits for a network step, and names its failure unless the caller aborted it.
 * @template T
 * @param {Promise<T>} step
 * @param {() => ApiError} failure
 * @param {AbortSignal} [signal]
 */
async function orFail(step, failure, signal) {
  const result = await step.catch(() => {
    signal?.throwIfAborted();
    throw failure();
  });
  signal?.throwIfAborted();
  return result;
}

/** @param {Response} response */
async function refusal(response) {
  const error = (await response.json().catch(() => null))?.error;
  if (response.status === 503) return new ApiError("busy", "The server is busy.");
  if (error) return new ApiError("refused", error.message, error.field);
  if (response.status >= 500) return unreachable();
  return new ApiError("refused", `The server refused the request (${response.status}).`);
}

/**
 * Posts a Blob as it is and anything else as JSON. Throws an ApiError unless the answer is 2xx.
 * @param {string} path such as "api/train"
 * @param {unknown} body
 * @param {Options & {accept?: string}} [options]
 */
export async function post(path, body, { signal, onBusy, accept = "application/json" } = {}) {
  const raw = body instanceof Blob;
  const request = {
    method: "POST",
    headers: { Accept: accept, "Content-Type": `application/${raw ? "octet-stream" : "json"}` },
    body: raw ? body : JSON.stringify(body),
    signal,
  };
  const url = new URL(path.replace(/^\//, ""), ROOT);
  for (let attempt = 1; ; attempt += 1) {
    const response = await orFail(send(url, request), unreachable, signal);
    if (response.ok) return response;
    if (response.status !== 503 || attempt === BUSY_ATTEMPTS) throw await refusal(response);
    onBusy?.();
    // The jitter keeps a lecture hall from coming back all at once.
    const seconds = (Number(response.headers.get("Retry-After")) || 1) * (1 + Math.random() / 2);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function postJson(path, body, options = {}) {
  return orFail((await post(path, body, options)).json(), cut, options.signal);
}

/**
 * Yields a stream's records up to and including `done`. An `error` record or an early end throws.
 * @param {string} path
 * @param {unknown} body
 * @param {Options} [options]
 * @returns {AsyncGenerator<any>}
 */
export async function* streamRecords(path, body, options = {}) {
  const response = await post(path, body, { ...options, accept: "application/x-ndjson" });
  if (!response.body) throw cut();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { done, value } = await orFail(reader.read(), cut, options.signal);
    if (done) throw cut();
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      options.signal?.throwIfAborted();
      const record = JSON.parse(line);
      if (record.type === "error") {
        const kind = record.status === 503 ? "busy" : "refused";
        throw new ApiError(kind, record.error.message, record.error.field);
      }
      yield record;
      if (record.type === "done") return;
    }
  }
}

/**
 * The body of /api/train for a document: its settings, training points and test points.
 * @param {Pick<import("../state/state.js").Doc, "points" | "settings">} doc
 */
export function trainRequest({ points, settings }) {
  const { X, y, weight } = takeRows(points, rowsWhere(points, false));
  const test = takeRows(points, rowsWhere(points, true));
  const { categorical, hasGaps } = kindsOf(points.X);
  const cells = {
    ...(categorical.length > 0 && { categorical }),
    ...(hasGaps && { impute: true }),
  };
  return {
    ...settings,
    ...cells,
    X,
    y,
    ...(weight && { weights: weight }),
    ...(test.y.length ? { X_test: test.X, y_test: test.y } : {}),
  };
}
