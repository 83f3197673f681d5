// The engine of `grundy serve`. The static site has another file of this name.

/**
 * @param {string} call
 * @param {AbortSignal} signal aborting it stops the work
 * @param {(line: string) => void} report is given the progress
 * @returns {Promise<string>} the reply
 */
export async function ask(call, signal, report) {
  /** @type {(cause: unknown) => never} */
  const fail = (cause) => {
    throw new Error("The server does not answer. Is it still running?", { cause });
  };
  const response = await fetch("call", { method: "POST", body: call, signal }).catch(fail);
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  // Each whole line is progress, and what follows the last is the reply.
  for (let rest = ""; ;) {
    const { value, done } = await reader.read().catch(fail);
    if (done) return rest || fail(undefined);
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    lines.forEach(report);
  }
}
