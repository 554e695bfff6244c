/** Stands in for what the oldest browsers lack. Each part does nothing in a browser that has the real thing. */

export function fillGaps() {
  if (!Array.prototype.at) addArrayAt();
  if (!("showModal" in document.createElement("dialog"))) addDialogs();
  if (!("SubmitEvent" in window)) addSubmitters();
  if (!CSS.supports("width", "1cqw")) measureArenas();
}

function addArrayAt() {
  Object.defineProperty(Array.prototype, "at", {
    /** @param {number} index */
    value(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}

function addDialogs() {
  /** @type {Element | null} */
  let opener = null;
  /** @param {HTMLElement} dialog @param {boolean} isOpen */
  function setOpen(dialog, isOpen) {
    if (dialog.hasAttribute("open") === isOpen) return;
    dialog.toggleAttribute("open", isOpen);
    dialog.classList.add("is-modal");
    const isAnyOpen = Boolean(document.querySelector("dialog[open]"));
    document.querySelector("main")?.classList.toggle("is-behind-a-dialog", isAnyOpen);
    const focused = isOpen ? dialog.querySelector("[autofocus], button, a[href]") : opener;
    if (isOpen) opener = document.activeElement;
    if (focused instanceof HTMLElement) focused.focus();
    if (!isOpen) dialog.dispatchEvent(new Event("close"));
  }
  Object.defineProperties(Object.getPrototypeOf(document.createElement("dialog")), {
    open: {
      get() {
        return this.hasAttribute("open");
      },
    },
    showModal: {
      value() {
        setOpen(this, true);
      },
    },
    close: {
      value() {
        setOpen(this, false);
      },
    },
  });
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    form.closest("dialog")?.close();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  });
}

/** Enter in a field clicks the form's first button, so a click comes before every submit that has one. */
function addSubmitters() {
  /** @type {HTMLButtonElement | null} */
  let pressed = null;
  /** @param {Event} event */
  function notePress({ target }) {
    pressed = target instanceof Element ? target.closest("button") : null;
  }
  /** @param {Event} event */
  function name(event) {
    Object.defineProperty(event, "submitter", { value: pressed?.form === event.target ? pressed : null });
  }
  addEventListener("click", notePress, { capture: true });
  addEventListener("submit", name, { capture: true });
}

function measureArenas() {
  const observer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const { style } = /** @type {HTMLElement} */ (target);
      style.setProperty("--cqw", `${contentRect.width / 100}px`);
      style.setProperty("--cqh", `${contentRect.height / 100}px`);
    }
  });
  function watch() {
    observer.disconnect();
    for (const arena of document.querySelectorAll(".arena")) observer.observe(arena);
  }
  watch();
  document.addEventListener("pageswapped", watch);
}
