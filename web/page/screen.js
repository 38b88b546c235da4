// The canvas: its size, and the pixels that pygame drew.
import { bytesOf } from "./services.js";

/** Turn BGRX into RGBA. Reading big-endian reverses the bytes, in one instruction. */
function copyRow(from, offset, to, start, length) {
  for (let n = 0; n < length; n++) {
    to[start + n] = (from.getInt32(offset + n * 4) >> 8) | 0xff000000;
  }
}

export class Screen {
  presented = 0;
  #stage = document.getElementById("stage");
  #canvas = document.getElementById("canvas");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #pen = null;
  #wiped = false;
  #size = [this.#stage.clientWidth, this.#stage.clientHeight];
  #scratch = new Int32Array();

  constructor(wake) {
    new ResizeObserver(() => {
      this.#size = [this.#stage.clientWidth, this.#stage.clientHeight];
      wake();
    }).observe(this.#stage);
    // A phone that is short of memory may wipe the canvas.
    this.#canvas.addEventListener("contextrestored", () => {
      this.#wiped = true;
      wake();
    });
    // Moving to another monitor changes the density and nothing else.
    const watchDensity = () => {
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", watchDensity, { once: true });
      wake();
    };
    watchDensity();
  }

  viewport() {
    return [...this.#size.map((length) => Math.max(length, 1)), devicePixelRatio];
  }

  /** Whether the canvas has lost its pixels since this was last asked. */
  wasWiped() {
    const wiped = this.#wiped;
    this.#wiped = false;
    return wiped;
  }

  resize(width, height) {
    Object.assign(this.#canvas, { width, height });
    // One pixel for each of the screen's, even at a zoom such as 110%.
    this.#canvas.style.width = `${width / devicePixelRatio}px`;
    this.#canvas.style.height = `${height / devicePixelRatio}px`;
    this.#scratch = new Int32Array(width * height);
  }

  /** Copy boxes of a surface, straight from Python's memory. */
  present(surface, boxes) {
    const buffer = surface.getBuffer("dataview");
    const [from, to, stride] = [buffer.data, this.#scratch, this.#canvas.width];
    for (const [x, y, width, height] of JSON.parse(boxes)) {
      for (let row = 0; row < height; row++) {
        copyRow(from, ((y + row) * stride + x) * 4, to, row * width, width);
      }
      const bytes = new Uint8ClampedArray(to.buffer, 0, width * height * 4);
      this.#context.putImageData(new ImageData(bytes, width, height), x, y);
    }
    buffer.release();
    this.presented += 1;
  }

  /** Let the log and the text fields use the game's typeface, with no second download. */
  addFont(file, weight) {
    const bytes = bytesOf(file);
    // Checking a font takes a while, and the first frame need not wait for it.
    setTimeout(() => document.fonts.add(new FontFace("Source Sans Pro", bytes, { weight })));
  }

  /** A line of text in the system's fonts, as `ImageData`. */
  lettering(text, pixels, colour, bold) {
    this.#pen ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const pen = this.#pen;
    const font = `${bold ? 600 : 400} ${pixels}px system-ui, sans-serif`;
    pen.font = font;
    const width = Math.min(Math.max(Math.ceil(pen.measureText(text).width), 1), 8192);
    const height = Math.ceil(pixels * 1.26);
    Object.assign(pen.canvas, { width, height }); // This resets the pen.
    Object.assign(pen, { font, fillStyle: colour });
    pen.fillText(text, 0, pixels * 0.98);
    return pen.getImageData(0, 0, width, height);
  }
}
