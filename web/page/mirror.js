// The game's widgets as invisible elements over the canvas, for keyboards and screen readers.
// Text fields are the exception: they are real and visible, so every way of typing works.
import { isField } from "./input.js";

const TAGS = { textbox: "input", textarea: "textarea", heading: "h2", text: "p" };
const ARIA_ROLES = { option: "button" };
const STATES = { switch: "aria-checked", option: "aria-pressed" };
const PASSIVE = ["img", "heading", "text"];

export class Mirror {
  #root = document.getElementById("mirror");
  #canvas = document.getElementById("canvas");
  #speech = document.getElementById("announcements");
  #entries = new Map(); // by role and id: the element, and the widget that it shows
  #updating = false;
  #made = 0;
  #dialog = ""; // the title of the one that is open

  constructor(send) {
    document.addEventListener("focusin", (event) => {
      if (!this.#updating) send("Focus", event.target.dataset?.id ?? null);
    });
    this.#root.addEventListener("input", ({ target }) => {
      send("Edit", target.dataset.id, target.value);
    });
    addEventListener("keydown", (event) => {
      const ours = this.#dialog && !document.querySelector("dialog[open]");
      if (event.key === "Tab" && ours) this.#tabInDialog(event);
    });
  }

  announce(text) {
    this.#speech.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (this.#speech.childElementCount > 5) this.#speech.firstChild.remove();
  }

  /** Say whether the widgets are about to change again. */
  setBusy(busy) {
    this.#root.setAttribute("aria-busy", busy);
  }

  update(json) {
    const [place, title, dialog, widgets, focus] = JSON.parse(json);
    const active = document.activeElement;
    const mayMoveFocus = active === document.body || this.#root.parentNode.contains(active);
    if (document.body.dataset.scene !== place) document.body.dataset.scene = place;
    if (document.title !== title) document.title = title;
    if (dialog !== this.#dialog) this.#showDialog(dialog);
    this.#updating = true;

    const old = this.#entries;
    this.#entries = new Map();
    for (const widget of widgets) {
      const [id, role] = widget;
      let key = `${role} ${id}`;
      while (this.#entries.has(key)) key += "+";
      const entry = old.get(key) ?? this.#make(id, role);
      old.delete(key);
      const shown = JSON.stringify(widget);
      if (entry.shown !== shown || isField(entry.element)) describe(entry, widget);
      this.#entries.set(key, Object.assign(entry, { shown }));
    }
    for (const { holder } of old.values()) holder.remove();
    this.#order();

    const elements = [...this.#entries.values()].map(({ element }) => element);
    const focused = elements.find((some) => some.dataset.id === focus && some.tabIndex === 0);
    // Even focusing the element that has the focus would lay the page out.
    const wanted = focused ?? this.#canvas;
    if (mayMoveFocus && wanted !== document.activeElement) wanted.focus({ preventScroll: true });
    this.#updating = false;
  }

  #showDialog(title) {
    this.#dialog = title;
    const marks = { role: "dialog", "aria-modal": "true", "aria-label": title };
    for (const [name, value] of Object.entries(marks)) {
      if (title) this.#root.setAttribute(name, value);
      else this.#root.removeAttribute(name);
    }
  }

  /** A dialog keeps the focus: after its last control comes its first. */
  #tabInDialog(event) {
    const stops = [...this.#root.querySelectorAll("[tabindex='0']")];
    const here = stops.indexOf(document.activeElement);
    event.preventDefault();
    stops.at(event.shiftKey ? Math.max(here, 0) - 1 : (here + 1) % stops.length)?.focus();
  }

  /** Put the elements in the widgets' order. Moving the focused one would blur it. */
  #order() {
    let next = this.#root.firstChild;
    for (const { holder } of this.#entries.values()) {
      if (holder.contains(document.activeElement)) next = holder;
      if (holder === next) next = next.nextSibling;
      else this.#root.insertBefore(holder, next);
    }
  }

  #make(id, role) {
    const holder = document.createElement("div");
    const element = holder.appendChild(document.createElement(TAGS[role] ?? "div"));
    element.dataset.id = id;
    element.dataset.role = role;
    if (!TAGS[role]) element.setAttribute("role", ARIA_ROLES[role] ?? role);
    if (!PASSIVE.includes(role)) element.tabIndex = 0;
    if (isField(element)) {
      Object.assign(element, { spellcheck: false, autocomplete: "off", autocapitalize: "off" });
    }
    // A picture's text stands beside it, where a screen reader can go through it line by line.
    const reading = ["application", "img"].includes(role) ? document.createElement("p") : null;
    if (reading) {
      Object.assign(reading, { id: `reading-${this.#made++}`, className: "unseen" });
      element.setAttribute("aria-describedby", reading.id);
      holder.append(reading);
    }
    return { holder, element, reading };
  }
}

function describe({ element, reading }, [, role, label, box, value, on, enabled, span]) {
  const set = (name, text) => {
    if (text === null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${text}`) element.setAttribute(name, text);
  };
  const write = (target, text) => {
    if (target.textContent !== text) target.textContent = text;
  };
  const [left, top, width, height] = box.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  set("data-label", label);

  if (role === "heading" || role === "text") {
    write(element, [label, value].filter(Boolean).join(" "));
    return;
  }
  set("aria-label", label);
  if (role !== "img") set("aria-disabled", enabled ? null : true);
  if (isField(element)) {
    element.readOnly = !enabled;
    // The text grows with its box in projector mode. Below 16px, iPhones zoom in on a field.
    if (role === "textbox") element.style.fontSize = `${Math.max(16, box[3] / 2.75)}px`;
    if (element.value !== value) element.value = value;
  } else if (reading) {
    write(reading, value);
  } else if (role === "slider") {
    ["min", "now", "max"].forEach((end, index) => set(`aria-value${end}`, span?.[index] ?? 0));
    set("aria-valuetext", value || null);
  } else {
    write(element, label);
    set("aria-description", value || null);
    if (STATES[role]) set(STATES[role], on);
    if (role === "link") set("aria-current", on ? "page" : null);
  }
}
