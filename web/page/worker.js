// The service worker: it stores one whole release, and serves it when the network does not.

const RELEASE = /* release */ null;
const HOME = new URL(".", location);
const PREFIX = `sweet-sorter:${HOME.pathname}:`;
const CACHE = PREFIX + RELEASE.id;
const FILES = new Set(RELEASE.files.map((path) => new URL(path, HOME).href));
const PATIENCE_MS = 2500; // for the newest page, before the stored one is shown

addEventListener("install", (event) => event.waitUntil(store().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === HOME.href || address === `${HOME}index.html`) {
    event.respondWith(page());
  } else if (FILES.has(address)) {
    event.respondWith(stored(address).then((response) => response ?? fetch(event.request)));
  }
});

const stored = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/** All or nothing. Whatever fails here leaves the release before in place. */
async function store() {
  if (await stored("index.html")) return;
  const response = await fetch(HOME, { cache: "no-cache" });
  const html = await response.text();
  if (!html.includes(RELEASE.id)) throw new Error("The site changed while it was being stored");
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files);
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await cache.put("index.html", new Response(html, { headers }));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

/** The newest page if it comes soon. It names its own release's files, so nothing is mixed. */
async function page() {
  const newest = fetch(HOME, { cache: "no-cache", redirect: "manual" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([newest.catch(() => null), late]);
  return response?.ok ? response : ((await stored("index.html")) ?? newest);
}
