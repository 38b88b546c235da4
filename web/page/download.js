// Downloads that report their progress, and fail with a reason.

const STALL_MS = 60_000;

function failure(path, reason) {
  return Object.assign(new Error(`Could not download ${path}: ${reason}`), { kind: "download" });
}

/** Reject if the network is silent for too long, as it is when a connection dies unnoticed. */
async function unlessStalled(promise, path) {
  let timer;
  const stalled = new Promise((_, reject) => {
    timer = setTimeout(reject, STALL_MS, new Error("the connection stalled"));
  });
  try {
    return await Promise.race([promise, stalled]);
  } catch (error) {
    throw failure(path, error.message);
  } finally {
    clearTimeout(timer);
  }
}

export async function download(path) {
  const response = await unlessStalled(window.sweetSorterShell.started[path] ?? fetch(path), path);
  if (!response.ok) throw failure(path, `the server answered ${response.status}`);
  return response;
}

async function* chunks(response, path) {
  const reader = response.body.getReader();
  for (;;) {
    const { value, done } = await unlessStalled(reader.read(), path);
    if (done) return;
    yield value;
  }
}

/** Read a response to its end, telling `count` of each piece, and check that it is all there. */
export async function measure(response, path, size, count) {
  let length = 0;
  for await (const chunk of chunks(response, path)) {
    length += chunk.length;
    count(chunk.length);
  }
  if (length !== size) throw failure(path, `it has ${length} bytes, not ${size}`);
}

/** A gzipped tar archive's plain bytes. Some hosts, itch.io for one, have the browser unzip it. */
export async function downloadTar(path, count = () => {}) {
  const pieces = [];
  for await (const chunk of chunks(await download(path), path)) {
    pieces.push(chunk);
    count(chunk.length);
  }
  const blob = new Blob(pieces);
  const zipped = pieces[0]?.[0] === 0x1f;
  const plain = zipped ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob;
  const tar = new Uint8Array(await new Response(plain).arrayBuffer().catch(() => 0));
  if (new TextDecoder().decode(tar.subarray(257, 262)) !== "ustar") {
    throw failure(path, "it arrived damaged");
  }
  return tar;
}
