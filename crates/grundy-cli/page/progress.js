// The steps of the course that this browser has completed.

const KEY = "grundy-progress";
const VERSION = 1;

/** @returns {{version: number, done: string[]}} */
function stored() {
  try {
    const progress = JSON.parse(localStorage.getItem(KEY) ?? "");
    if (progress.version > VERSION) return { version: progress.version, done: [] };
    if (Array.isArray(progress.done)) return progress;
  } catch {
    // Nothing is stored yet, or storage is switched off.
  }
  return { version: VERSION, done: [] };
}

const done = new Set(stored().done);

/** @param {string} step */
export function isDone(step) {
  return done.has(step);
}

/** @param {string} step */
export function complete(step) {
  if (done.has(step)) return;
  const { version, done: elsewhere } = stored();
  for (const own of [...elsewhere, step]) done.add(own);
  try {
    // What a later version has stored is left alone.
    if (version === VERSION)
      localStorage.setItem(KEY, JSON.stringify({ version, done: [...done] }));
  } catch {
    // Then the progress lasts as long as the page.
  }
}
