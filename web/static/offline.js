// The service worker, which keeps one whole build of the site for use without a network.

// web/build fills in these two.
const FILES = ["./"];
const BUILD = "";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const family = `grundy ${worker.registration.scope} `;
const cacheName = family + BUILD;

// A new build waits until the old one's pages are closed, so that no page mixes the two.
worker.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(fresh)));
});

async function takeOver() {
  const older = (await caches.keys()).filter((own) => own.startsWith(family) && own !== cacheName);
  await Promise.all(older.map((own) => caches.delete(own)));
  await worker.clients.claim();
}

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
