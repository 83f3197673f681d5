// A control that takes the text of a file, however that was saved.

import { result } from "./answers.js";
import { field } from "./controls.js";
import { h } from "./dom.js";
import { standIn } from "./prose.js";
import { redraw } from "./redraw.js";

/** As a list of numbers, a larger file would be too long for a call. */
const LARGEST_BYTES = 250_000;

/** @type {{file: File, at: string, time: number} | undefined} */
let chosen;

/** @param {(text: string) => void} use */
export function fileOpener(use) {
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    chosen = file && { file, at: location.hash, time: Date.now() };
    target.value = "";
    redraw();
  };
  const file = chosen?.at === location.hash && chosen.file;
  const reading =
    file &&
    result(chosen, async (call) => {
      if (file.size > LARGEST_BYTES) throw new Error("The page reads files of up to 250 kB.");
      /** @type {{text: string}} */
      const { text } = await call({
        verb: "decode",
        bytes: [...new Uint8Array(await file.arrayBuffer())],
      });
      chosen = undefined;
      use(text);
      return true;
    });
  const control = field("Or take the text from a file", h("input", { type: "file", change }));
  return h("div", { class: "full", key: "opener" }, control, reading && standIn(reading));
}
