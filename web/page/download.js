// Downloads that report their progress, and fail with a reason.

const STALL_MS = 60_000;
const GZIP_MARK = 0x1f;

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
  const source = chunks(await download(path), path);
  let next = await source.next();
  const zipped = next.value?.[0] === GZIP_MARK;
  const stream = new ReadableStream({
    async pull(controller) {
      if (next.done) return controller.close();
      count(next.value.length);
      controller.enqueue(next.value);
      next = await source.next();
    },
  });
  const plain = zipped ? stream.pipeThrough(new DecompressionStream("gzip")) : stream;
  const tar = new Uint8Array(await new Response(plain).arrayBuffer().catch(() => 0));
  if (new TextDecoder().decode(tar.subarray(257, 262)) !== "ustar") {
    throw failure(path, "it arrived incomplete");
  }
  return tar;
}
