// Start Python and the game, then give it a frame whenever it has something to do.
import { Archives } from "./archives.js";
import { listen } from "./input.js";
import { Mirror } from "./mirror.js";
import { retryWhenOnline, storeOffline } from "./offline.js";
import { loadPython } from "./python.js";
import { Screen } from "./screen.js";
import { Files, Links, copyText, openSound, play, storage, today, utf8 } from "./services.js";

const GESTURES = ["Key", "Pointer", "Activate"];
const KEPT_FRAMES = 4096;
const LONG_TEXT = 2000; // characters
const [REST_MS, BUSY_MS] = [20, 500]; // before the next piece of idle work

/** `shell` comes from index.html: the release, the log, and the loading and failure messages. */
async function boot(shell) {
  const queue = [];
  let frame = null;
  let work = null;
  let idle = null;
  let requested = 0; // the pending animation frame, if there is one
  let posted = false;
  const chores = new MessageChannel(); // A message comes at once, where a timer waits 4 ms.
  chores.port1.onmessage = doChore;

  function wake() {
    if (frame && !requested) requested = requestAnimationFrame(tick);
  }

  function workSoon() {
    if (!posted) chores.port2.postMessage(null);
    posted = true;
  }

  function send(...event) {
    const last = queue.at(-1);
    const isMove = (some) => some?.[0] === "Pointer" && some[1] === "move";
    if (isMove(event) && isMove(last) && event[4] === last[4]) queue.pop();
    queue.push(event);
    // WebKit lets a frame open the picker, copy or play only if it was asked for during a gesture.
    if (GESTURES.includes(event[0]) && !isMove(event)) {
      cancelAnimationFrame(requested);
      requested = 0;
    }
    wake();
  }

  const archives = new Archives(shell.release, wake);
  const screen = new Screen(wake);
  const page = {
    archives,
    screen,
    mirror: new Mirror(send),
    files: new Files(send, shell.log),
    links: new Links(send),
    reducedMotion: matchMedia("(prefers-reduced-motion: reduce)"),
    log: shell.log,
    storage,
    // Python here has no event loop for a promise, so the answer comes as an event.
    copyText: (text) => void copyText(text).then((copied) => send("Copied", copied)),
    today,
    play,
    workSoon,
    news() {
      const text = JSON.stringify([screen.viewport(), screen.wasWiped(), queue.splice(0)]);
      return text.length < LONG_TEXT ? text : utf8(text);
    },
  };
  // For benchmarks: the milliseconds of work in each of the latest frames and slices.
  const figures = (window.sweetSorter = { drawn: [], undrawn: [], frames: 0, python: null });

  /** Run a frame, or a slice of work between frames, and note its time. */
  function run(step) {
    if (!frame || document.hidden) return;
    const [began, presented] = [performance.now(), screen.presented];
    try {
      step();
    } catch (error) {
      frame = null;
      shell.fail("crash", error);
    }
    const times = screen.presented > presented ? figures.drawn : figures.undrawn;
    if (times.push(performance.now() - began) > KEPT_FRAMES) times.shift();
  }

  function tick(now) {
    requested = 0;
    run(() => {
      if (frame(now / 1000, page.news())) wake();
      figures.frames += 1;
      if (screen.presented && document.body.dataset.state === "loading") begin();
    });
  }

  /** A hidden page gets no frames, and may never be shown again. So it has a last one now. */
  function hide() {
    queue.push(["Hidden"]);
    frame?.(performance.now() / 1000, page.news());
    wake();
  }

  function doChore() {
    posted = false;
    run(() => (work() ? workSoon() : wake()));
  }

  function begin() {
    listen(send, page.files);
    for (let presses = shell.ready(); presses > 0; presses--) {
      send("Key", "space", true);
      send("Key", "space", false);
    }
    // Let the first frame reach the screen before anything else competes for the network.
    setTimeout(async () => {
      await archives.fetchAll();
      storeOffline(shell.release);
      retryWhenOnline(shell.release);
      if (archives.states.get("places") === "ready") workWhileIdle();
    });
  }

  function workWhileIdle() {
    const more = frame && (requested || openSound() || idle());
    if (more) setTimeout(workWhileIdle, requested ? BUSY_MS : REST_MS);
  }

  // A link with fields, or to another place, needs the later code at once.
  const elsewhere = !/^(warehouse)?$/.test(page.links.current());
  const python = await loadPython(shell, archives, elsewhere ? ["places"] : []);
  figures.python = python;
  shell.progress("Opening the warehouse", 0.97);
  [frame, work, idle] = python.pyimport("main").start(page).toJs();
  performance.mark("game");
  document.addEventListener("visibilitychange", () => (document.hidden ? hide() : wake()));
  addEventListener("pagehide", () => document.hidden || hide());
  page.reducedMotion.addEventListener("change", wake);
  tick(document.timeline.currentTime);
}

boot(window.sweetSorterShell).catch((error) => window.sweetSorterShell.fail("crash", error));
