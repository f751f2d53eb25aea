/** Keeps one whole build for use offline. The build writes its version and its files above this. */

// Several courses may share an origin, and so its caches.
const FAMILY = `svm-playground ${registration.scope} `;
const CACHE = FAMILY + VERSION;
// Other files of the course may lie beside ours, and are left alone.
const OF_A_BUILD = /^\w+\/(static|packed)\//;
const PATIENCE_MS = 3000;

async function keepBuild() {
  const cache = await caches.open(CACHE);
  await cache.addAll([
    ...PAGES.map((page) => new Request(page, { cache: "reload" })),
    // A file's address has the version in it, so any copy that the browser holds is right.
    ...FILES.map((file) => new Request(file, { cache: "force-cache" })),
  ]);
}

/** Runs once no tab uses the build before, so a page that is open never loses its files. */
async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

/** The host's page if it answers in time, so that a new build shows at the next visit. */
async function page(request) {
  const url = new URL(request.url);
  const path = url.pathname.replace(/index\.html$/, "");
  const kept = await caches.match(path.replace(/\/?$/, "/"), { cacheName: CACHE });
  if (!kept) return fetch(request);
  if (!path.endsWith("/")) {
    url.pathname += "/";
    return Response.redirect(url);
  }
  return Promise.race([
    fetch(request, { cache: "no-cache" }).catch(() => kept),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept)),
  ]);
}

const file = async (request) => (await caches.match(request)) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(keepBuild()));
addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(registration.scope, "");
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (OF_A_BUILD.test(path)) event.respondWith(file(request));
});
