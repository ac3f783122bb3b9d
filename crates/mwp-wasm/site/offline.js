// The service worker, which serves the page's small files from a cache. worker.js keeps the large ones.
// The build puts VERSION and FILES above this, so that any change to them makes browsers install it again.
/* global VERSION, FILES */

const PREFIX = `mwp page ${location.pathname} `;
const NAME = PREFIX + VERSION;

addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "reload" }));
  event.waitUntil(caches.open(NAME).then((cache) => cache.addAll(fresh)));
});

// A new version waits until the old one's tabs are closed, so no page mixes the two.
addEventListener("activate", (event) => {
  const outdated = (names) => names.filter((name) => name.startsWith(PREFIX) && name !== NAME);
  event.waitUntil(caches.keys().then((names) => Promise.all(outdated(names).map((name) => caches.delete(name)))));
});

addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (!FILES.some((file) => new URL(file, location).href === address)) return;
  event.respondWith(caches.match(address, { cacheName: NAME }).then((kept) => kept ?? fetch(event.request)));
});
