// Fetch Pyodide and the first archives side by side, and start Python on them.
import { download, measure } from "./download.js";

const DOWNLOADS_SHARE = 0.85; // of the progress bar
const STEPS = 50;

export async function loadPython(shell, archives, extraTitles) {
  const { release } = shell;
  const folder = new URL(`${release.pyodide}/`, location).href;
  const { wasm } = release;
  const paths = [wasm, ...release.first, ...extraTitles.map((title) => release.later[title])];
  const total = paths.reduce((sum, path) => sum + release.sizes[path], 0);
  let received = 0;
  const count = (bytes) => {
    const before = Math.floor((STEPS * received) / total);
    received = Math.min(received + bytes, total);
    if (Math.floor((STEPS * received) / total) === before) return;
    const step = received < total ? "Fetching the robot" : "Waking the robot";
    shell.progress(step, (DOWNLOADS_SHARE * received) / total);
  };

  const scripts = Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(folder + name)));
  const compiled = compile(wasm, release.sizes[wasm], count);
  const unpacked = Promise.all(paths.slice(1).map((path) => archives.fetch(path, count)));
  const [[{ loadPyodide }], module, tars] = await Promise.all([
    scripts.catch((error) => Promise.reject(Object.assign(error, { kind: "download" }))),
    compiled,
    unpacked,
  ]);
  performance.mark("downloaded");

  let libraries;
  const python = await withModule(module, () =>
    loadPyodide({
      indexURL: folder,
      lockFileContents: release.lock,
      stdLibURL: "data:,", // The modules come from our archives, as bytecode.
      env: {
        HOME: "/assets",
        // The page shows the pixels and plays the sounds, so SDL is to open no device.
        SDL_VIDEODRIVER: "none",
        SDL_AUDIODRIVER: "none",
        // Without SIMD, SDL blends 17 times as fast as pygame's own code does.
        PYGAME_BLEND_ALPHA_SDL2: "1",
        PYGAME_HIDE_SUPPORT_PROMPT: "1",
        PYTHONDONTWRITEBYTECODE: "1",
        PYTHONNOUSERSITE: "1",
      },
      fsInit(files) {
        archives.files = files;
        const written = tars.flatMap((tar) => archives.unpack(tar));
        extraTitles.forEach((title) => archives.states.set(title, "ready"));
        libraries = written.filter((path) => path.endsWith(".so"));
      },
    }),
  );
  performance.mark("python");
  // As `loadPackage` does for a wheel: browsers limit what may be compiled during an import.
  for (const library of libraries) await python._api.loadDynlib(library);
  performance.mark("pygame");
  return python;
}

/** Compile WebAssembly as it arrives, whatever type the host says that it has. */
async function compile(path, size, count) {
  const response = await download(path);
  const type = { "Content-Type": "application/wasm" };
  const whole = measure(response.clone(), path, size, count);
  // Browsers cache the compiled code only for a response that is untouched.
  const typed = response.headers.get("Content-Type") === type["Content-Type"];
  const module = WebAssembly.compileStreaming(
    typed ? response : new Response(response.body, { headers: type }),
  );
  module.catch(() => {}); // A broken download is the better explanation, so it goes first.
  await whole;
  return module.catch((error) => Promise.reject(Object.assign(error, { kind: "browser" })));
}

/**
 * Run `load` with a module that is compiled already. Pyodide has no option for that: it would
 * fetch its own, with no progress, and wait for ever if that failed.
 */
async function withModule(module, load) {
  const [fetchAny, instantiateAny] = [window.fetch, WebAssembly.instantiateStreaming];
  try {
    return await new Promise((resolve, reject) => {
      window.fetch = (url, options) => (`${url}`.endsWith(".wasm") ? {} : fetchAny(url, options));
      WebAssembly.instantiateStreaming = (_, imports) =>
        WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }), reject);
      addEventListener("unhandledrejection", (event) => reject(event.reason), { once: true });
      load().then(resolve, reject);
    });
  } finally {
    [window.fetch, WebAssembly.instantiateStreaming] = [fetchAny, instantiateAny];
  }
}
