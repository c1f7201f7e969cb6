// Answers from the copies that js/offline.js keeps, when the site cannot be reached.
const OFFLINE_PAGE = "{% url 'offline' %}";
const LIST = "/list/";
const PATIENCE_MS = 4000; // a weak signal in a shop hangs rather than fails

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== self.location.origin) return;
  if (request.mode === "navigate") {
    event.respondWith(pathname === LIST ? list(request) : page(request));
  } else if (pathname.startsWith("/static/")) {
    event.respondWith(asset(request));
  }
});

async function page(request) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(OFFLINE_PAGE)) ?? Response.error();
  }
}

async function list(request) {
  const kept = await caches.match(LIST);
  if (!kept) return page(request);
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

// An address with a content hash never changes. Any other is asked for first.
async function asset(request) {
  const kept = await caches.match(request.url.split("#")[0]);
  if (kept && new URL(request.url).searchParams.has("v")) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}
