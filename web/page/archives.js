// Put the site's archives into Python's file system.
import { downloadTar } from "./download.js";
import { bytesOf } from "./services.js";

const BLOCK = 512;
const decoder = new TextDecoder();

export class Archives {
  files = null; // Python's file system, once there is one
  states = new Map(); // for each later archive: loading, ready or failed
  fetch = downloadTar;

  constructor(release, wake) {
    this.paths = release.later;
    this.wake = wake;
  }

  /** Write a tar archive's files, and return their paths. */
  unpack(tar) {
    const written = [];
    const folders = new Set();
    for (let at = 0; tar[at]; ) {
      const field = (start, length) =>
        decoder.decode(tar.subarray(at + start, at + start + length)).split("\0")[0];
      const path = `/${[field(345, 155), field(0, 100)].filter(Boolean).join("/")}`;
      const size = parseInt(field(124, 12), 8);
      if (field(156, 1) === "0") {
        const folder = path.slice(0, path.lastIndexOf("/"));
        if (!folders.has(folder)) this.files.mkdirTree(folder);
        folders.add(folder);
        this.files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
        written.push(path);
      }
      at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    }
    return written;
  }

  /** The state of a later archive, which is fetched if need be. A failure is told once. */
  request(title) {
    const state = this.states.get(title);
    if (state === "failed") this.states.delete(title);
    else if (!state) this.#load(title);
    return state ?? "loading";
  }

  /** Fetch ahead, so that a tab left open does not need files that a new release has replaced. */
  async fetchAll() {
    for (const title of Object.keys(this.paths)) {
      if (this.states.has(title)) continue;
      await this.#load(title);
      if (this.states.get(title) === "failed") this.states.delete(title);
    }
  }

  async #load(title) {
    this.states.set(title, "loading");
    const tar = await downloadTar(this.paths[title]).catch((error) => console.warn(error));
    if (this.states.get(title) === "ready") return;
    if (tar) this.unpack(tar);
    this.states.set(title, tar ? "ready" : "failed");
    this.wake();
  }

  /** Block until an archive is here, for an import that cannot wait. One character is a byte. */
  fetchNow(title, module) {
    if (this.states.get(title) === "ready") return "";
    console.warn(`${module} was imported before its archive had arrived`);
    const request = new XMLHttpRequest();
    request.open("GET", this.paths[title], false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    if (request.status !== 200) throw new Error(`Could not download ${this.paths[title]}`);
    return request.responseText.replace(/[^\0-\x7f]/g, (high) =>
      String.fromCharCode(high.charCodeAt(0) & 0xff),
    );
  }

  installNow(title, tar) {
    this.unpack(bytesOf(tar));
    this.states.set(title, "ready");
  }
}
