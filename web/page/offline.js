// Have the service worker store this release, and say so when it has.
import { HOME } from "./services.js";

export async function storeOffline(release) {
  async function check() {
    // The worker stores the page last, once every other file is in.
    const cacheName = `sweet-sorter:${HOME}:${release.id}`;
    if (!(await caches.match("index.html", { cacheName }))) return;
    navigator.serviceWorker.controller?.postMessage(release.id);
    document.body.dataset.offline = "ready";
  }
  try {
    navigator.serviceWorker.addEventListener("controllerchange", check);
    const registration = await navigator.serviceWorker.register("worker.js", {
      updateViaCache: "none",
    });
    if (registration.active) await check();
    await registration.update();
  } catch (error) {
    // Plain HTTP, private windows and some frames have no service workers. The game needs none.
    console.info(`Not stored for offline use: ${error}`);
  }
}

/** If the connection dropped while storing, finish when it returns. */
export function retryWhenOnline(release) {
  addEventListener("online", () => document.body.dataset.offline || storeOffline(release));
}
