// The service worker. It runs a release only when all of it is stored, so a half-published or
// half-downloaded one never takes the place of one that works.

const ID = /* release */ null;
const HOME = new URL(".", location);
const PREFIX = `sweet-sorter:${HOME.pathname}:`;
const OURS = /^([\w-]+\.pack$|boot-|pyodide-|icon|manifest\.webmanifest$|font-licence\.txt$)/;
const PAGE_MS = 2500; // the wait for the newest page, before the stored one is shown
const FILES_MS = 8000; // and for a new release's files; if they are late, it runs at the next visit

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
// A page says which release it runs. Until that is this one, the one before is still needed.
addEventListener("message", (event) => event.data === ID && event.waitUntil(dropOthers()));
addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (address === HOME.href || address === `${HOME}index.html`) {
    event.respondWith(page(event));
  } else if (address.startsWith(HOME.href) && OURS.test(address.slice(HOME.href.length))) {
    event.respondWith(anywhere(address).then((response) => response ?? fetch(event.request)));
  }
});

const stored = (path, id) => caches.match(path, { cacheName: PREFIX + id, ignoreVary: true });
const anywhere = async (path) =>
  (await stored(path, ID)) ?? caches.match(path, { ignoreVary: true });
const releaseOf = (html) => JSON.parse(/var release = (\{.*\});/.exec(html)?.[1] ?? "null");

/** What a promise gives, or null if it fails or is late. */
function within(milliseconds, promise) {
  const late = new Promise((resolve) => setTimeout(resolve, milliseconds, null));
  return Promise.race([promise.catch(() => null), late]);
}

async function install() {
  if (!(await stored("index.html", ID))) {
    const html = await (await fetch(HOME, { cache: "no-cache" })).text();
    if (releaseOf(html)?.id !== ID) throw new Error("The site changed while it was being stored");
    await store(html);
  }
  await skipWaiting();
}

/** Store the release that a page names, and give the page. That goes in last, as the seal. */
async function store(html) {
  const { id, files, sizes } = releaseOf(html);
  if (!(await stored("index.html", id))) {
    const cache = await caches.open(PREFIX + id);
    // A file whose size is listed is named by its hash or version, so a stored copy will do.
    const get = async (path) => (sizes[path] && (await anywhere(path))) || whole(path, sizes[path]);
    await Promise.all(files.map(async (path) => cache.put(path, await get(path))));
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    await cache.put("index.html", new Response(html, { headers }));
  }
  return stored("index.html", id);
}

async function whole(path, size) {
  for (const cache of ["default", "reload"]) {
    const response = await fetch(path, { cache });
    const bytes = new Uint8Array(await response.clone().arrayBuffer());
    // Some hosts, itch.io for one, have the browser unzip an archive.
    const unzipped = new TextDecoder().decode(bytes.subarray(257, 262)) === "ustar";
    if (response.ok && (!size || bytes.length === size || unzipped)) return response;
  }
  throw new Error(`Could not download all of ${path}`);
}

async function dropOthers() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + ID) await caches.delete(name);
  }
}

/** The newest release's page if all of that release comes soon, or else the stored one's. */
async function page(event) {
  const newest = fetch(HOME, { cache: "no-cache", redirect: "manual" });
  const read = newest.then((response) => (response.ok ? response.clone().text() : null));
  const [html, ours] = await Promise.all([within(PAGE_MS, read), stored("index.html", ID)]);
  if (!ours || (html && !releaseOf(html))) return newest; // The site is no longer the game.
  if (!html) return ours;
  const storing = store(html);
  event.waitUntil(storing.catch(() => {}));
  return (await within(FILES_MS, storing)) ?? ours;
}
