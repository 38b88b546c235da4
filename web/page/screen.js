// The canvas: its size, and the pixels that pygame drew.
import { bytesOf } from "./services.js";

export class Screen {
  presented = 0;
  #stage = document.getElementById("stage");
  #canvas = document.getElementById("canvas");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #pen = null;
  #wiped = false;
  #size = [this.#stage.clientWidth, this.#stage.clientHeight];
  #pixels = null; // a Python bytearray
  #image = null; // the same memory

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

  resize(width, height, pixels) {
    Object.assign(this.#canvas, { width, height });
    // One pixel for each of the screen's, even at a zoom such as 110%.
    this.#canvas.style.width = `${width / devicePixelRatio}px`;
    this.#canvas.style.height = `${height / devicePixelRatio}px`;
    this.#pixels?.destroy();
    this.#pixels = pixels.copy();
    this.#image = null;
  }

  /** Show boxes of the pixels, each as four numbers, straight from Python's memory. */
  present(...boxes) {
    // A view of that memory is emptied whenever the memory grows.
    if (!this.#image?.data.length) {
      const buffer = this.#pixels.getBuffer("u8clamped");
      this.#image = new ImageData(buffer.data, this.#canvas.width);
      buffer.release();
    }
    while (boxes.length) this.#context.putImageData(this.#image, 0, 0, ...boxes.splice(0, 4));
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
