// What else the game asks of a browser: storage, files, links, the clipboard and sound.

/** The folder that this copy of the game is served from. Two copies share nothing. */
export const HOME = new URL(".", location).pathname;

/** A copy of a Python `bytes`. */
export function bytesOf(pythonBytes) {
  const buffer = pythonBytes.getBuffer("u8");
  const bytes = buffer.data.slice();
  buffer.release();
  return bytes;
}

/** Long texts cross as UTF-8, since Pyodide hands over a string one character at a time. */
export const utf8 = (text) => new TextEncoder().encode(text);

let askedToLast = false;
const noteLasting = (answer) => answer?.then((yes) => (storage.lasting = yes)).catch(() => {});

export const storage = {
  lasting: false,
  read(key) {
    const text = localStorage.getItem(`sweet-sorter:${HOME}:${key}`);
    return text === null ? undefined : utf8(text);
  },
  write(key, bytes) {
    const [name, text] = [`sweet-sorter:${HOME}:${key}`, new TextDecoder().decode(bytesOf(bytes))];
    if (!text) return localStorage.removeItem(name);
    localStorage.setItem(name, text);
    // Firefox puts the question to the player, so it waits until there is work to keep.
    if (askedToLast || key === "settings") return;
    askedToLast = true;
    noteLasting(navigator.storage?.persist?.());
  },
};
noteLasting(navigator.storage?.persisted?.());

export function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()];
}

// Its picker greys out every ending that iOS does not know. An iPad says that it is a Mac.
const IOS = /iP(hone|ad|od)|Mac/.test(navigator.platform) && navigator.maxTouchPoints > 1;

export class Files {
  limit = 0;
  #arrived = [];
  #picker = document.getElementById("picker");

  constructor(send, log) {
    this.read = async ([...files]) => {
      if (!files.length) return;
      const names = files.map((file) => file.name);
      const size = files.reduce((sum, file) => sum + file.size, 0);
      const buffers = [];
      for (const file of files.length > 1 && size > this.limit ? [] : files) {
        try {
          buffers.push(await file.slice(0, this.limit + 1).arrayBuffer());
        } catch {
          return log(`Error: could not read ${file.name}. It may be a folder, or have been moved.`);
        }
      }
      this.#arrived.push(buffers);
      send("Files", names);
    };
    this.#picker.addEventListener("change", () => this.read(this.#picker.files));
  }

  /** The contents that belong to the next `Files` event: none, if they were too large. */
  take() {
    return this.#arrived.shift();
  }

  pick(accept, multiple) {
    Object.assign(this.#picker, { accept: IOS ? "" : accept, multiple, value: "" }).click();
  }

  save(name, content) {
    const buffer = content.getBuffer("u8");
    const href = URL.createObjectURL(new Blob([buffer.data]));
    buffer.release();
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

const SHOWN = "shown";

export class Links {
  constructor(send) {
    // Each step of the history is marked once it has been shown, so a marked one is a return.
    history.replaceState(SHOWN, "");
    addEventListener("hashchange", () => {
      send("Navigate", this.current(), history.state === SHOWN);
      history.replaceState(SHOWN, "");
    });
  }

  current() {
    return location.hash.slice(1);
  }

  address(link) {
    return new URL(`#${link}`, location).href;
  }

  show(link, push) {
    history[push ? "pushState" : "replaceState"](SHOWN, "", `#${link}`);
  }
}

/** Gives whether the text is now on the clipboard. */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP and some frames have no clipboard API, but still have the old command.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!copied) prompt("Copy this:", text);
    return copied;
  }
}

let audio = null;

/** Opening the sound device stops the page for tens of milliseconds. True if that was now. */
export function openSound() {
  return !audio && Boolean((audio = new AudioContext()));
}

/** Play mono, signed 16-bit samples. Browsers allow none before the player's first input. */
export function play(bytes, sampleRate) {
  const samples = new Int16Array(bytesOf(bytes).buffer);
  if (!samples.length || navigator.userActivation?.hasBeenActive === false) return;
  setTimeout(sound, 0, samples, sampleRate); // The frame should not wait for the device.
}

function sound(samples, sampleRate) {
  openSound();
  audio.resume();
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) channel[at] = samples[at] / 32768;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}
