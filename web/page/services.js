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

export const storage = {
  read(key) {
    const text = localStorage.getItem(`sweet-sorter:${HOME}:${key}`);
    return text === null ? undefined : utf8(text);
  },
  write: (key, bytes) =>
    localStorage.setItem(`sweet-sorter:${HOME}:${key}`, new TextDecoder().decode(bytesOf(bytes))),
};

export class Files {
  limit = 0;
  #arrived = [];
  #picker = document.getElementById("picker");

  constructor(send, log) {
    this.read = async (file) => {
      if (!file) return;
      try {
        this.#arrived.push(await file.slice(0, this.limit + 1).arrayBuffer());
        send("File", file.name);
      } catch {
        log(`Error: could not read ${file.name}. It may be a folder, or have been moved.`);
      }
    };
    this.#picker.addEventListener("change", () => this.read(this.#picker.files[0]));
  }

  /** The contents that belong to the next `File` event. */
  take() {
    return this.#arrived.shift();
  }

  pick(accept) {
    Object.assign(this.#picker, { accept, value: "" }).click();
  }

  save(name, content) {
    const buffer = content.getBuffer("u8");
    const href = URL.createObjectURL(new Blob([buffer.data]));
    buffer.release();
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

export class Links {
  constructor(send) {
    addEventListener("hashchange", () => send("Navigate", this.current()));
  }

  current() {
    return location.hash.slice(1);
  }

  address(link) {
    return new URL(`#${link}`, location).href;
  }

  show(link, push) {
    history[push ? "pushState" : "replaceState"](null, "", `#${link}`);
  }
}

export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Plain HTTP and some frames have no clipboard API, but still have the old command.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    if (!document.execCommand("copy")) prompt("Copy this:", text);
    document.removeEventListener("copy", fill);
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
