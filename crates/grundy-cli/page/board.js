// A board that is played on, by mouse, finger or keyboard.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { afterClick, gestureOf, resultAt } from "./gesture.js";
import { boxOf, folded, union } from "./layout.js";
import { capitalised, picture } from "./prose.js";
import { afterDraw, focusOn, redraw } from "./redraw.js";
import { drawing, shape, spotFigure } from "./scene.js";

/** @import {Gesture, Move, Touch} from "./gesture.js" */
/** @import {Box, Point, Scene, Spot} from "./layout.js" */
/**
 * @typedef {object} View
 * @property {string} rule
 * @property {string} ending
 * @property {string} how_to_click
 * @property {string} how_to_type
 * @property {string} position
 * @property {Scene | null} scene
 * @property {string[]} picture
 * @property {Move[]} moves
 * @property {boolean} has_more_moves
 * @property {string[]} commands
 * @property {{look: string, name: string}[]} players
 * @property {[number, number] | null} scores
 * @property {{by: string, move: Move, before: View | null} | null} last
 */
/**
 * @typedef {object} Options
 * @property {string} game stays the same for as long as the board should keep its size
 * @property {Move[]} moves those that may be made now
 * @property {Move} [coming] the computer's move, which is about to be made
 * @property {(move: Move) => void} play
 */

const RESULTS = { win: ["✓", "wins"], draw: ["=", "draws"], loss: ["✗", "loses"] };
/** @type {Record<string, string>} */
const LOOKS = {
  aside: "the last coin",
  left: "Left's",
  right: "Right's",
  coin: "a coin",
  card: "",
};
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A unit is what a finger needs, where the screen allows it. */
const FINGER_PX = 44;
const LARGEST_UNIT_REM = 3.9;
const MOST_IN_A_LINE = 17.5;
const MOST_BUTTONS = 24;

const state = {
  /** @type {View | undefined} */ view: undefined,
  /** @type {string[]} */ picked: [],
  pointed: "",
  focused: "",
  isRefused: false,
  byFinger: false,
  widthPx: innerWidth,
  /** @type {{key: string, box: Box} | undefined} */ room: undefined,
};

/**
 * @param {Move} move
 * @param {(move: Move) => void} play
 */
export function moveButton(move, play, kind = "") {
  const [sign, word] = move.result ? RESULTS[move.result] : [];
  const said = capitalised(move.said);
  const text = sign ? `${sign} ${said} (${word})` : said;
  // The second click of a double click would fall on the next position.
  const click = (/** @type {MouseEvent} */ { detail }) => detail <= 1 && play(move);
  return button(text, click, { class: `move ${move.result ?? kind}` });
}

/**
 * @param {Options} options
 * @param {string} name
 * @param {{detail: number}} event
 */
function click({ moves, play }, name, { detail }) {
  const { gesture, plays, confirms } = afterClick(moves, gestureOf(moves, state.picked), name);
  if (moves.length === 0 || (detail > 1 && !confirms)) return;
  // A finger cannot point without pressing, so it sees the move before it makes it.
  if (plays && (confirms || !state.byFinger)) {
    Object.assign(state, { picked: [], pointed: "", focused: name });
    return play(plays);
  }
  const isRefused = gesture.whole.length + gesture.next.size === 0;
  Object.assign(state, {
    picked: isRefused ? [] : gesture.picked,
    isRefused,
    focused: name,
    pointed: "",
  });
  redraw();
}

/**
 * @param {Spot[]} spots
 * @param {Point} from
 * @param {Point} arrow
 */
function neighbour(spots, from, [across, down]) {
  const ahead = spots.flatMap(({ name, at }) => {
    const [x, y] = [at[0] - from[0], at[1] - from[1]];
    const [along, aside] = [x * across + y * down, Math.abs(x * down - y * across)];
    return name && along > 0.01 ? [{ name, distance: along + 2 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.name;
}

/**
 * @param {Options} options
 * @param {Scene} scene
 * @param {Spot} spot
 * @param {KeyboardEvent} event
 */
function press(options, scene, { name, at }, event) {
  if (event.key === "Enter" || event.key === " ") {
    state.byFinger = false;
    if (!event.repeat) click(options, name, { detail: 1 });
  } else if (event.key === "Escape") {
    state.picked = [];
  } else if (Object.hasOwn(ARROWS, event.key)) {
    state.focused = state.pointed = neighbour(scene.spots, at, ARROWS[event.key]) ?? name;
    afterDraw(() => focusOn('.spot[tabindex="0"]'));
  } else return;
  event.preventDefault();
  redraw();
}

/**
 * How each spot will look after a move.
 * @param {{move: Move, touch?: Touch} | undefined} shown
 * @returns {Record<string, string>}
 */
function previewOf(shown) {
  const { move, touch } = shown ?? {};
  if (touch?.kind !== "each" && touch?.kind !== "cuts") return move?.changes ?? {};
  const look = (/** @type {string} */ name) =>
    touch.kind === "cuts" ? "cut" : (move?.changes[name] ?? "vacant");
  return Object.fromEntries(touch.spots.map((name) => [name, look(name)]));
}

/**
 * The box keeps the size that it has had in this game, so that the board stays where it is.
 * @param {Scene} scene
 * @param {string} key
 */
function roomFor(scene, key) {
  const own = boxOf(scene);
  const both = union([own, state.room?.key === key ? state.room.box : own]);
  const isTooWide = (both.right - both.left) * FINGER_PX > state.widthPx + 1;
  const box = isTooWide ? { ...both, left: own.left, right: own.right } : both;
  state.room = { key, box };
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const fitted = (innerHeight * (innerWidth < 960 ? 0.42 : 0.56)) / (box.bottom - box.top);
  const unit = Math.max(FINGER_PX, Math.min(fitted, LARGEST_UNIT_REM * rem));
  return { box, widthPx: unit * (box.right - box.left) };
}

/**
 * @param {Scene} whole
 * @param {Options} options
 * @param {Gesture} gesture
 * @param {Record<string, string>} preview
 */
function playable(whole, options, gesture, preview) {
  const width = Math.min(MOST_IN_A_LINE, state.widthPx / FINGER_PX);
  const scene = folded(whole, width);
  const { box, widthPx } = roomFor(scene, `${options.game} ${width}`);
  const named = scene.spots.filter((spot) => spot.name);
  const focused =
    named.find(({ name }) => name === state.focused) ??
    named.findLast(({ name }) => gesture.next.has(name)) ??
    named[0];
  const point = (/** @type {string} */ name) => {
    state.pointed = name;
    redraw();
  };
  const spots = scene.spots.map((spot) => {
    const { name, look, width } = spot;
    if (!name) return spotFigure(spot, { "aria-hidden": "true" });
    const [result, becomes] = [resultAt(gesture, name), preview[name]];
    const isNext = gesture.next.has(name);
    const said = [
      name,
      !name.includes(look) && (LOOKS[look] ?? look),
      result && RESULTS[result][1],
    ];
    const attributes = {
      key: name,
      class: ["spot", result, isNext && (gesture.picked.length > 0 ? "open next" : "open")]
        .filter(Boolean)
        .join(" "),
      role: "button",
      tabindex: spot === focused ? 0 : -1,
      "aria-label": said.filter(Boolean).join(", "),
      "aria-pressed": String(gesture.picked.includes(name)),
      "data-name": name,
      "data-becomes": becomes,
      click: (/** @type {MouseEvent} */ event) => click(options, name, event),
      keydown: (/** @type {KeyboardEvent} */ event) => press(options, scene, spot, event),
      pointerdown: (/** @type {PointerEvent} */ { pointerType }) =>
        (state.byFinger = pointerType === "touch"),
      pointermove: (/** @type {PointerEvent} */ { pointerType }) =>
        pointerType !== "touch" && state.pointed !== name && point(name),
      pointerleave: () => state.pointed && point(""),
    };
    return spotFigure(
      spot,
      attributes,
      becomes === "cut" && h("path", { class: "cut", d: "M-0.5,-0.5 v1" }),
      becomes && !["cut", "vacant", "empty"].includes(becomes) && shape(becomes, "ghost", width),
      result && h("circle", { class: "badge", cx: 0.3, cy: -0.3, r: 0.19 }),
      result && h("text", { class: "sign", x: 0.3, y: -0.3, dy: "0.35em" }, RESULTS[result][0]),
      h("rect", { class: "target", x: -width / 2, y: -0.5, width, height: 1, rx: 0.12 }),
    );
  });
  const attributes = { role: "group", "aria-label": "Board", style: `width: ${widthPx}px` };
  return drawing(scene, box, attributes, spots);
}

/**
 * What the next click will do, or how one is made.
 * @param {View} view
 * @param {Options} options
 * @param {Gesture} gesture
 * @param {Move | undefined} pointed the move that a click would make
 */
function guidance(view, { moves, play }, { picked, whole, next }, pointed) {
  if (picked.length === 0) {
    const unclickable = moves.filter((move) => move.touches.length === 0);
    const more =
      (view.has_more_moves || unclickable.length > MOST_BUTTONS) &&
      "Other moves can be typed below.";
    const how = moves.length > 0 && [view.how_to_click, more].filter(Boolean).join(" ");
    const buttons = unclickable
      .slice(0, MOST_BUTTONS)
      .map((move) => moveButton(move, play, "primary"));
    if (state.isRefused)
      return [h("p", { class: "bad" }, `No move starts there. ${view.rule}`), ...buttons];
    return [h("p", {}, pointed ? `Click to play: ${pointed.said}` : how || more), ...buttons];
  }
  const ways = [
    whole.length === 1 && `${state.byFinger ? "Tap" : "Click"} it again to play`,
    whole.length > 1 && "Choose the move",
    next.size > 0 && `${whole.length > 0 ? "or pick" : "Now pick"} one of the outlined spots`,
  ];
  const clear = () => {
    state.picked = [];
    redraw();
  };
  const advice = `${ways.filter(Boolean).join(", ")}.`;
  return [
    h("p", {}, pointed ? `Click to play: ${pointed.said}` : advice),
    ...whole.slice(0, MOST_BUTTONS).map(({ move }) => moveButton(move, play, "primary")),
    button("Clear", clear),
  ];
}

function measure() {
  const widthPx = document.querySelector(".stage")?.clientWidth ?? state.widthPx;
  if (widthPx !== state.widthPx) redraw();
  state.widthPx = widthPx;
}

/**
 * @param {View} view
 * @param {Options} options
 */
export function board(view, options) {
  if (view !== state.view)
    Object.assign(state, { view, picked: [], pointed: "", isRefused: false });
  afterDraw(measure);
  const { moves, coming } = options;
  const gesture = gestureOf(moves, state.picked);
  const ahead = state.pointed ? afterClick(moves, gesture, state.pointed) : undefined;
  const [shown] = [ahead?.gesture.whole, gesture.whole].find((own) => own?.length === 1) ?? [];
  const preview = previewOf(coming ? { move: coming, touch: coming.touches[0] } : shown);
  const drawn = view.scene
    ? playable(view.scene, options, gesture, preview)
    : picture(view.picture);
  return [
    h("div", { class: "stage", key: "stage" }, drawn),
    h(
      "div",
      { class: "choices guidance", key: "guidance" },
      guidance(view, options, gesture, ahead?.plays),
    ),
  ];
}
