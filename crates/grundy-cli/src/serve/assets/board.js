// Draws a scene, and turns touches on its spots into one of the moves that came with it.

import { button, fill, html, set, svg } from "./dom.js";
import { picture } from "./prose.js";

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, at: Point, look: string, mark: string}} Spot */
/** @typedef {{at: Point, text: string, ends: boolean}} Label */
/** @typedef {{points: Point[], look: string}} Stroke */
/** @typedef {{spots: Spot[], links: Point[][], strokes: Stroke[], frames: Point[][], labels: Label[]}} Scene */
/** @typedef {"win" | "draw" | "loss"} Result */
/** @typedef {{to: string, said: string, touches: string[][], changes: string[], result: Result | null}} Move */
/**
 * @typedef {object} View
 * @property {string} rule
 * @property {string} how_to_move
 * @property {string} position
 * @property {string[]} picture
 * @property {Move[]} moves
 * @property {boolean} complete
 * @property {Scene | null} scene
 */

const RESULTS = { win: ["✓", "wins"], draw: ["=", "draws"], loss: ["✗", "loses"] };
/** @type {Record<string, string>} */
const LOOKS = { aside: "the last coin", left: "Left's", right: "Right's", coin: "a coin" };
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Result[]} */
const BEST_FIRST = ["win", "draw", "loss"];
const MOST_CHOICES = 12;
const SMALLEST_UNIT_REM = 2;
const LARGEST_UNIT_REM = 3.6;

/**
 * @param {Move} move
 * @param {(move: Move) => void} play
 */
export function moveButton(move, play) {
  const [sign, word] = move.result ? RESULTS[move.result] : [];
  const text = sign ? `${sign} ${move.said} (${word})` : move.said;
  return button(text, () => play(move), { class: `move ${move.result ?? ""}` });
}

/**
 * The corners of a box round the scene. A label is about a fifth of a unit a letter.
 * @param {Scene} scene
 */
function extent({ spots, strokes, labels }) {
  const points = [...spots.map((spot) => spot.at), ...strokes.flatMap((stroke) => stroke.points)];
  for (const { at, text, ends } of labels) {
    const width = Math.max(0, text.length * 0.2 - 0.6);
    points.push(
      [at[0] - (ends ? width + 0.3 : width / 2), at[1]],
      [at[0] + (ends ? 0 : width / 2), at[1]],
    );
  }
  return [Math.min, Math.max].map((end) =>
    [0, 1].map((axis) => end(0, ...points.map((at) => at[axis]))),
  );
}

export class Board {
  #backdrop = svg("g", { "aria-hidden": "true" });
  #drawing = svg("svg", { role: "group", "aria-label": "Board" }, this.#backdrop);
  #stage = html("div", { class: "stage" });
  #choices = html("div", { class: "choices", "aria-live": "polite" });
  element = html("div", { class: "board" }, this.#stage, this.#choices);
  /** @type {Map<string, {spot: Spot, node: SVGGElement}>} kept from move to move, so that they slide */
  #spots = new Map();
  /** @type {Move[]} */
  #moves = [];
  /** @type {string[]} */
  #touched = [];
  #rule = "";
  #focused = "";
  #play;

  /** @param {(move: Move) => void} play */
  constructor(play) {
    this.#play = play;
  }

  /** @param {View} view */
  show(view) {
    [this.#moves, this.#rule, this.#touched] = [view.moves, view.rule, []];
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.#choices);
    if (!view.scene) return void fill(this.#stage, picture(view.picture));
    if (this.#drawing.parentNode !== this.#stage) fill(this.#stage, this.#drawing);
    this.#drawBackdrop(view.scene);
    const names = new Set(view.scene.spots.map((spot) => spot.name));
    for (const [name, { node }] of this.#spots) {
      if (!names.has(name) && this.#spots.delete(name)) node.remove();
    }
    for (const spot of view.scene.spots) this.#drawSpot(spot);
    this.#mark();
    const playable = [...this.#spots.keys()].findLast((name) => this.#fitting([name]).length > 0);
    this.#focus(this.#spots.has(this.#focused) ? this.#focused : (playable ?? ""), hadFocus);
  }

  /** @param {Scene} scene */
  #drawBackdrop(scene) {
    const [[left, top], [right, bottom]] = extent(scene);
    const [width, height] = [right - left + 1.4, bottom - top + 1.4];
    set(this.#drawing, { viewBox: `${left - 0.7} ${top - 0.7} ${width} ${height}` });
    this.#drawing.style.maxWidth = `${width * LARGEST_UNIT_REM}rem`;
    this.#drawing.style.maxHeight = `max(60vh, ${height * SMALLEST_UNIT_REM}rem)`;
    fill(
      this.#backdrop,
      ...scene.links.map(([[x1, y1], [x2, y2]]) => svg("line", { x1, y1, x2, y2 })),
      ...scene.strokes.map(({ points, look }) =>
        svg("polyline", { class: `stroke ${look}`, points: points.join(" ") }),
      ),
      ...scene.frames.map(([[x, y], [end]]) =>
        svg("rect", {
          class: "frame",
          x: x - 0.56,
          y: y - 0.56,
          width: end - x + 1.12,
          height: 1.12,
          rx: 0.56,
        }),
      ),
      ...scene.labels.map(({ at: [x, y], text, ends }) =>
        svg("text", { x, y, dy: "0.35em", class: ends && "ends" }, text),
      ),
    );
  }

  /** @param {Spot} spot */
  #drawSpot(spot) {
    const { name, at, look, mark } = spot;
    const node =
      this.#spots.get(name)?.node ??
      this.#drawing.appendChild(
        svg("g", {
          click: () => this.#touch(name),
          keydown: (event) => this.#press(name, /** @type {KeyboardEvent} */ (event)),
          pointerenter: () => this.#preview(name),
          pointerleave: () => this.#preview(""),
          focus: () => this.#preview(name),
          blur: () => this.#preview(""),
        }),
      );
    this.#spots.set(name, { spot, node });
    // A spot is marked with the best result of the moves that touch it.
    const results = this.#fitting([name]).map((move) => move.result);
    const result = BEST_FIRST.find((own) => results.includes(own));
    const isSquare = ["empty", "filled", "poison"].includes(look);
    const said = [
      name,
      !name.includes(look) && (LOOKS[look] ?? look),
      result && RESULTS[result][1],
    ];
    set(node, {
      class: `spot ${look} ${result ?? ""}`,
      role: look === "base" ? "img" : "button",
      "aria-label": said.filter(Boolean).join(", "),
      "data-name": name,
    });
    node.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
    fill(
      node,
      isSquare
        ? svg("rect", { x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: 0.1 })
        : svg("circle", { r: 0.42 }),
      svg("text", { dy: "0.35em" }, result ? RESULTS[result][0] + mark : mark),
    );
  }

  /** @param {string[]} touched */
  #fitting(touched) {
    return this.#moves.filter((move) =>
      move.touches.some((way) => touched.every((name) => way.includes(name))),
    );
  }

  /**
   * The move that these touches make, if they make just one.
   * @param {string[]} touched
   */
  #single(touched) {
    const fitting = this.#fitting(touched);
    /** @param {string[]} way */
    const isWhole = (way) =>
      way.length === touched.length && touched.every((name) => way.includes(name));
    const whole =
      fitting.length > 1 ? fitting.filter((move) => move.touches.some(isWhole)) : fitting;
    return whole.length === 1 ? whole[0] : undefined;
  }

  /** @param {string} name */
  #touch(name) {
    if (this.#moves.length === 0) return;
    this.#focus(name, false);
    const others = this.#touched.filter((own) => own !== name);
    const extended = this.#fitting([...others, name]).length > 0 ? [...others, name] : [name];
    this.#touched = this.#touched.includes(name) ? others : extended;
    const fitting = this.#touched.length > 0 ? this.#fitting(this.#touched) : [];
    if (fitting.length === 1) return this.#play(fitting[0]);
    if (fitting.length > 0) {
      fitting.sort((a, b) => a.changes.length - b.changes.length);
      const buttons = fitting.slice(0, MOST_CHOICES).map((move) => moveButton(move, this.#play));
      const more = fitting.length > MOST_CHOICES ? ` of ${fitting.length}` : "";
      fill(
        this.#choices,
        html("p", {}, `Choose a move${more}, or pick more on the board.`),
        ...buttons,
      );
    } else {
      const refusal =
        this.#touched.length > 0 &&
        html("p", { class: "bad" }, `No move starts there. ${this.#rule}`);
      fill(this.#choices, refusal);
      this.#touched = [];
    }
    this.#mark();
  }

  #mark() {
    const open = new Set(this.#fitting(this.#touched).flatMap((move) => move.touches.flat()));
    for (const [name, { spot, node }] of this.#spots) {
      node.classList.toggle("open", open.has(name));
      node.classList.toggle("next", open.has(name) && this.#touched.length > 0);
      if (spot.look !== "base") set(node, { "aria-pressed": String(this.#touched.includes(name)) });
    }
  }

  /** @param {string} name */
  #preview(name) {
    const changes = (name && this.#single([...this.#touched, name])?.changes) || [];
    for (const [own, { node }] of this.#spots)
      node.classList.toggle("changing", changes.includes(own));
  }

  /**
   * Only one spot is in the tab order; the arrow keys reach the others.
   * @param {string} name
   * @param {boolean} now
   */
  #focus(name, now) {
    this.#focused = name;
    for (const [own, { node }] of this.#spots) set(node, { tabindex: own === name ? 0 : -1 });
    if (now) this.#spots.get(name)?.node.focus({ preventScroll: true });
  }

  /**
   * @param {string} name
   * @param {KeyboardEvent} event
   */
  #press(name, event) {
    const [arrow, from] = [ARROWS[event.key], this.#spots.get(name)?.spot.at];
    if (event.key === "Enter" || event.key === " ") {
      this.#touch(name);
    } else if (arrow && from) {
      const ahead = [...this.#spots.values()].flatMap(({ spot }) => {
        const [x, y] = [spot.at[0] - from[0], spot.at[1] - from[1]];
        const [along, aside] = [x * arrow[0] + y * arrow[1], Math.abs(x * arrow[1] - y * arrow[0])];
        return along > 0.01 ? [{ name: spot.name, distance: along + 2 * aside }] : [];
      });
      this.#focus(ahead.sort((a, b) => a.distance - b.distance)[0]?.name ?? name, true);
    } else {
      return;
    }
    event.preventDefault();
  }
}
