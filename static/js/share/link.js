/** A document in a URL's fragment, which browsers never send to a server. */

import { readDocument, requireReadableSize, writeDocument } from "./document.js";
import { DocumentError } from "./readers.js";

/** @import {Doc} from "../state/state.js" */

const PREFIX = "#state=";
/** The zlib format, whose checksum catches a link that was cut or altered. */
const COMPRESSION = "deflate";
/** Browsers take longer links, but much of what carries them does not. */
const LONGEST_LINK = 32_000;

/** @param {string} fragment */
export const holdsDocument = (fragment) => fragment.startsWith(PREFIX);

/**
 * Unticked columns stay behind: they are often names, and nothing on the plot shows that they are there.
 * @param {Doc} doc
 * @returns {Promise<string | null>} null when the document is too large for a link
 */
export async function toFragment(doc) {
  const plain = new Blob([writeDocument({ ...doc, spare: [] })]).stream();
  const packed = await new Response(
    plain.pipeThrough(new CompressionStream(COMPRESSION)),
  ).arrayBuffer();
  if ((packed.byteLength * 4) / 3 > LONGEST_LINK) return null;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(packed)));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Throws a DocumentError unless the fragment holds a sound document.
 * @param {string} fragment
 */
export async function fromFragment(fragment) {
  // Mail and chat often stick the sentence's full stop or bracket to the end of a link.
  const [packed] = fragment.slice(PREFIX.length).split(/[^\w-]/);
  const text = await unpack(packed).catch((error) => {
    if (error instanceof DocumentError) throw error;
    throw new DocumentError("It is cut short or altered. Ask for it again, or for a saved file.");
  });
  return readDocument(text);
}

/**
 * Reads piece by piece, so that a short link cannot unpack into all of the memory.
 * @param {string} base64url
 */
async function unpack(base64url) {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream(COMPRESSION)).getReader();
  const pieces = [];
  let bytes = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes += piece.value.length;
    requireReadableSize(bytes);
    pieces.push(piece.value);
  }
  return new Blob(pieces).text();
}
