// Turn the page's events into the game's: `send(kind, ...fields)`, as in game/events.py.

const stage = document.getElementById("stage");
const canvas = document.getElementById("canvas");

const NAMED_KEYS = {
  " ": "space",
  Enter: "enter",
  Escape: "escape",
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "home",
  End: "end",
  PageUp: "pageup",
  PageDown: "pagedown",
  Backspace: "backspace",
  Delete: "delete",
};
const WHEEL_UNITS = [1, 33, 400]; // pixels in a pixel, a line and a page
const CLICK_MS = 400;

export const isField = (element) => element.matches?.("input, textarea");

export function listen(send, files) {
  listenToKeys(send);
  listenToPointers(send);
  addEventListener("blur", () => send("Blur"));
  addEventListener("paste", (event) => {
    if (isField(event.target)) return;
    const text = event.clipboardData.getData("text/plain");
    if (text) send("Paste", text);
    else files.read(event.clipboardData.files);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    files.read(event.dataTransfer.files);
  });
}

function listenToKeys(send) {
  function onKey(event) {
    const { key = "", target } = event;
    const name = NAMED_KEYS[key] ?? ([...key].length === 1 ? key.toLowerCase() : null);
    const typedWithAlt = event.getModifierState?.("AltGraph");
    if (!name || event.isComposing || (event.altKey && !typedWithAlt)) return;
    if (document.querySelector("dialog[open]")) return;
    if (isField(target) && name !== "enter" && name !== "escape") return;
    // The log scrolls with the arrows, and its button is pressed as any button is.
    if (target.closest?.("footer") && (target.matches("button") || name !== "space")) return;
    const control = (event.ctrlKey || event.metaKey) && !typedWithAlt;
    // The browser keeps its own shortcuts, zoom among them.
    if (!isField(target) && (!control || name === "z" || name === "y")) event.preventDefault();
    send("Key", name, event.type === "keydown", event.shiftKey, control, event.repeat);
  }
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
}

function listenToPointers(send) {
  const fingers = new Map(); // The game numbers them from 0, the browser without end.
  let lastLifted = -Infinity;

  function position(event) {
    const { left, top } = stage.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function point(phase, event) {
    const touch = event.pointerType === "touch";
    send("Pointer", phase, ...position(event), fingers.get(event.pointerId) ?? 0, touch);
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || isField(event.target)) return;
    let finger = 0;
    while ([...fingers.values()].includes(finger)) finger++;
    fingers.set(event.pointerId, fingers.get(event.pointerId) ?? finger);
    canvas.focus({ preventScroll: true });
    point("down", event);
  });
  // The game decides where a press leaves the focus.
  stage.addEventListener("mousedown", (event) => isField(event.target) || event.preventDefault());
  addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId) || stage.contains(event.target)) point("move", event);
  });
  for (const [type, phase] of [
    ["pointerup", "up"],
    ["pointercancel", "leave"],
  ]) {
    addEventListener(type, (event) => {
      if (!fingers.has(event.pointerId)) return;
      point(phase, event);
      fingers.delete(event.pointerId);
      lastLifted = event.timeStamp;
    });
  }
  stage.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch" && !fingers.has(event.pointerId)) point("leave", event);
  });
  // A click that no press led up to comes from a screen reader or voice control.
  stage.addEventListener("click", (event) => {
    const id = event.target.closest("[data-id]")?.dataset.id;
    const pressed = event.isTrusted && event.timeStamp - lastLifted < CLICK_MS;
    if (id !== undefined && !pressed && !isField(event.target)) send("Activate", id);
  });
  stage.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey || event.target.matches("textarea")) return;
      event.preventDefault();
      const unit = WHEEL_UNITS[event.deltaMode];
      send("Wheel", ...position(event), event.deltaX * unit, event.deltaY * unit);
    },
    { passive: false },
  );
}
