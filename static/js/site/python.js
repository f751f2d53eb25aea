/** The page's side of the worker that runs the Flask app. */

import { hideNotice, showFailure, showLoading, showProgress, showSlowness } from "./notice.js";

/**
 * @typedef {object} Question
 * @property {string} ticket a blob's address, which is revoked once the answer is not wanted
 * @property {string} path
 * @property {object} headers
 * @property {ArrayBuffer} body
 *
 * @typedef {{type: "progress", bytes: number} | {type: "ready"} | {type: "failed"}
 *   | {type: "head", ticket: string, head: ResponseInit}
 *   | {type: "piece", ticket: string, piece: Uint8Array} | {type: "end", ticket: string}} Report
 *
 * @typedef {object} Exchange
 * @property {Question} question
 * @property {((head: ResponseInit) => void) | null} begin null once the answer has begun
 * @property {ReadableStreamDefaultController} content
 * @property {number[]} timers
 * @property {string[]} [overtaken] the tickets to ask again once this one is over
 */

const PYTHON_BYTES = Number(document.body.dataset.pythonBytes);
/** The part of the progress bar that is for downloading. Starting takes the rest. */
const DOWNLOAD_SHARE = 0.85;
const SLOW_MS = 8000;
const PATIENCE_MS = 1500;

const newTicket = () => URL.createObjectURL(new Blob());

export class Python {
  isReady = false;
  /** @type {Map<string, Exchange>} by ticket */
  #open = new Map();
  /** @type {Worker | null} */
  #worker = null;
  #onReady = () => {};

  constructor() {
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve) => {
      this.#onReady = resolve;
    });
  }

  /** Begins to load Python, unless that has been done. */
  load() {
    if (!this.#worker) this.#start();
  }

  /**
   * Like `fetch`. A request waits for as long as Python is loading.
   * @param {string} path
   * @param {import("../training/api.js").Posting} request
   * @returns {Promise<Response>}
   */
  async answer(path, { headers, body, signal }) {
    this.load();
    const bytes = body instanceof Blob ? await body.arrayBuffer() : encoded(body);
    signal?.throwIfAborted();
    const question = { ticket: newTicket(), path, headers, body: bytes };
    return new Promise((resolve, reject) => {
      const stream = new ReadableStream({
        start: (content) => {
          const begin = (/** @type {ResponseInit} */ head) => resolve(new Response(stream, head));
          this.#open.set(question.ticket, { question, begin, content, timers: [] });
        },
      });
      signal?.addEventListener("abort", () => {
        this.#close(question.ticket)?.error(signal.reason);
        reject(signal.reason);
      });
      if (this.isReady) this.#ask(question.ticket);
    });
  }

  #start() {
    showLoading();
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#fail();
  }

  /** @param {string} ticket */
  #ask(ticket) {
    const exchange = /** @type {Exchange} */ (this.#open.get(ticket));
    hideNotice();
    exchange.overtaken = [];
    exchange.timers = [
      setTimeout(showSlowness, SLOW_MS),
      setTimeout(() => exchange.begin && this.#overtake(exchange), PATIENCE_MS),
    ];
    this.#worker?.postMessage(exchange.question);
  }

  /**
   * Python has one thread, so the older requests that hold this one up start again after it.
   * @param {Exchange} waiting
   */
  #overtake(waiting) {
    const queue = [...this.#open.values()];
    for (const exchange of queue.slice(0, queue.indexOf(waiting)).filter(({ begin }) => begin)) {
      const { question } = exchange;
      this.#open.delete(question.ticket);
      URL.revokeObjectURL(question.ticket);
      question.ticket = newTicket();
      this.#open.set(question.ticket, exchange);
      waiting.overtaken?.push(question.ticket);
    }
  }

  /** @param {Report} report */
  #hear(report) {
    if (report.type === "failed") return this.#fail();
    if (report.type === "progress")
      return showProgress((DOWNLOAD_SHARE * report.bytes) / PYTHON_BYTES);
    if (report.type === "ready") {
      this.isReady = true;
      hideNotice();
      for (const ticket of this.#open.keys()) this.#ask(ticket);
      return this.#onReady();
    }
    const exchange = this.#open.get(report.ticket);
    if (!exchange) return;
    if (report.type === "end") return this.#close(report.ticket)?.close();
    if (report.type === "piece") return exchange.content.enqueue(report.piece);
    exchange.begin?.(report.head);
    exchange.begin = null;
  }

  /** @param {string} ticket */
  #close(ticket) {
    const exchange = this.#open.get(ticket);
    this.#open.delete(ticket);
    exchange?.timers.forEach(clearTimeout);
    URL.revokeObjectURL(ticket);
    for (const next of exchange?.overtaken ?? []) {
      const question = this.#open.get(next)?.question;
      if (question && this.isReady) this.#worker?.postMessage(question);
    }
    return exchange?.content;
  }

  /** Answers that had begun are cut short. The others wait for the next worker. */
  #fail() {
    this.isReady = false;
    this.#worker?.terminate();
    for (const [ticket, { begin, timers }] of this.#open) {
      timers.forEach(clearTimeout);
      if (!begin) this.#close(ticket)?.close();
    }
    showFailure(() => this.#start());
  }
}

/** @param {string} text */
const encoded = (text) => new TextEncoder().encode(text).buffer;
