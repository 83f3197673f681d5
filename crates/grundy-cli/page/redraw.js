// Whatever changes the state asks for the whole page to be drawn again.

/** @type {() => void} */
let draw = () => {};
/** @type {(() => void)[]} */
const effects = [];
let isDue = false;

/** @param {() => void} own */
export function drawWith(own) {
  draw = own;
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
    for (const effect of effects.splice(0)) effect();
  });
}

/**
 * Runs once the document matches the state, to measure, scroll or focus.
 * @param {() => void} effect
 */
export function afterDraw(effect) {
  effects.push(effect);
}

/** @param {string} selector */
export function focusOn(selector) {
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus({
    preventScroll: true,
  });
}
