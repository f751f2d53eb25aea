/** The build's large files. They are stored compressed, since a static host may not compress. */

/**
 * @param {string} name
 * @param {(count: number) => void} [onBytes] told of each piece as it arrives
 */
export async function fetchPacked(name, onBytes) {
  const response = await fetch(new URL(`../../../packed/${name}.bin`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(piece, out) {
      onBytes?.(piece.length);
      out.enqueue(piece);
    },
  });
  const content = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
  return new Response(content, { headers: { "Content-Type": type } });
}

/**
 * An address from which a packed script can be run.
 * @type {(...file: Parameters<typeof fetchPacked>) => Promise<string>}
 */
export const scriptAddress = async (...file) =>
  URL.createObjectURL(await (await fetchPacked(...file)).blob());
