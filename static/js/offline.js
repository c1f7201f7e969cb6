// Keeps the shopping list on this device, for the service worker to show when there is no signal.
(() => {
  if (!("serviceWorker" in navigator)) return; // it needs HTTPS, or localhost
  const { worker, visitor } = document.currentScript.dataset;
  const LIST = "/list/";
  const OFFLINE_PAGE = "/offline/";
  const PATIENCE_MS = 4000;

  // Each page has a cache of its own name, with exactly the static files that it uses.
  async function keep(name, address) {
    const response = await fetch(address, { redirect: "manual" });
    if (response.type === "opaqueredirect") return caches.delete(name); // logged out elsewhere
    if (!response.ok) throw new Error(`The site answered ${response.status}`);
    const paths = (await response.clone().text()).matchAll(/(?:href|src)="(\/static\/[^"#]+)/g);
    const assets = new Set([...paths].map(([, path]) => new URL(path, location).href));
    const cache = await caches.open(name);
    const kept = (await cache.keys()).map((request) => request.url);
    await cache.addAll([...assets].filter((url) => !kept.includes(url)));
    await cache.put(name, response);
    const unused = kept.filter((url) => url.includes("/static/") && !assets.has(url));
    return Promise.all(unused.map((url) => cache.delete(url)));
  }

  async function keepList() {
    const slow = setTimeout(announce, PATIENCE_MS);
    try {
      await keep(LIST, location.href);
      document.getElementById("offline-notice")?.remove();
    } catch {
      announce();
    } finally {
      clearTimeout(slow);
    }
  }

  async function announce() {
    const kept = await caches.match(LIST);
    if (!kept || document.getElementById("offline-notice")) return;
    const seen = new Date(kept.headers.get("Date"));
    const when = seen.toLocaleString("en-GB", { weekday: "long", hour: "2-digit", minute: "2-digit" });
    const notice = Object.assign(document.createElement("p"), {
      id: "offline-notice",
      className: "notice warning",
      role: "status",
      textContent: `No connection. This is your list as it was on ${when}.`,
    });
    document.getElementById("main").prepend(notice);
  }

  if (visitor === "anonymous") {
    caches.delete(LIST); // the session ended without a log-out, or the account is gone
  } else if (visitor === "member") {
    navigator.serviceWorker.register(worker).catch(() => {});
    if (!sessionStorage.offlinePageKept) {
      keep(OFFLINE_PAGE, OFFLINE_PAGE).then(() => (sessionStorage.offlinePageKept = true), () => {});
    }
    if (location.pathname === LIST) {
      let waiting;
      const keepSoon = () => {
        clearTimeout(waiting);
        waiting = setTimeout(keepList, 300);
      };
      keepList();
      document.addEventListener("htmx:afterOnLoad", keepSoon);
      window.addEventListener("online", keepSoon);
    }
  } else {
    caches.match(LIST).then((kept) => kept && document.getElementById("kept-list")?.removeAttribute("hidden"));
  }
})();
