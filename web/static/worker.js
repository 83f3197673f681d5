// Runs the engine. The first message is its compiled module, and each later one is a call.

import { initSync, reply } from "./grundy_wasm.js";

const LARGE_BYTES = 64 << 20;

/** @type {WebAssembly.Memory} */
let memory;

addEventListener("message", ({ data }) => {
  if (typeof data !== "string") return void ({ memory } = initSync({ module: data }));
  try {
    postMessage({ reply: reply(data), isLarge: memory.buffer.byteLength > LARGE_BYTES });
  } catch {
    postMessage(null);
  }
});
