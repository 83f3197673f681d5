// The engine of the static site: WebAssembly in workers, one for each call that is under way.

/** So many idle workers wait for the next call. */
const MOST_IDLE = 2;

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch("grundy_wasm_bg.wasm");
  if (!response.ok) throw new Error(response.statusText);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function newWorker() {
  const module = await (compiled ??= compile()).catch((cause) => {
    compiled = undefined;
    throw new Error("The solver could not be loaded. Are you online?", { cause });
  });
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage(module);
  return worker;
}

/**
 * @param {string} call
 * @param {AbortSignal} signal aborting it stops the work
 * @param {(line: string) => void} report is given the progress
 * @returns {Promise<string>} the reply
 */
export async function ask(call, signal, report) {
  const worker = idle.pop() ?? (await newWorker());
  const listening = new AbortController();
  try {
    signal.throwIfAborted();
    /** @type {{reply: string, isLarge: boolean}} */
    const { reply, isLarge } = await new Promise((resolve, reject) => {
      const fail = () => reject(new Error("The solver failed, or ran out of memory."));
      signal.addEventListener("abort", () => reject(signal.reason), { signal: listening.signal });
      worker.addEventListener("error", fail, { signal: listening.signal });
      worker.onmessage = ({ data }) => {
        if (typeof data === "string") report(data);
        else if (data) resolve(data);
        else fail();
      };
      worker.postMessage(call);
    });
    // WebAssembly never gives memory back.
    if (isLarge || idle.length >= MOST_IDLE) worker.terminate();
    else idle.push(worker);
    return reply;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    listening.abort();
  }
}

// Without HTTPS there is no service worker, and the page works online only.
navigator.serviceWorker?.register("offline.js").catch(() => {});
