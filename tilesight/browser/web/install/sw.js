// Serves the installed release from the cache, and hands the page's pictures to the tab that runs Python.
// It knows nothing of any one release, so that a newer copy of it can serve an older one.
// Release 0.1.0 sends all its requests this way.
const scope = new URL(registration.scope);
const ROUTES = /^(api|_stcore|media)\//;
// Streamlit asks these before it opens its socket, and would give up on a Python that is still starting.
const AT_ONCE = { "_stcore/health": "ok", "_stcore/host-config": '{"allowedOrigins": [], "metricsUrl": "off"}' };

// With these the first page can try shared memory before it downloads anything.
const ISOLATING = { "Content-Type": "text/html", "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

let release;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  if (url.origin !== scope.origin || !url.pathname.startsWith(scope.pathname)) return;
  const path = decodeURIComponent(url.pathname.slice(scope.pathname.length));
  if (path === "release.json" || path.startsWith("files/")) return;
  if (Object.hasOwn(AT_ONCE, path)) event.respondWith(new Response(AT_ONCE[path]));
  else if (ROUTES.test(path)) event.respondWith(askTab(event, path, url.search.slice(1)));
  else event.respondWith(installed(event.request, path));
});

async function installed(request, path) {
  const cache = await caches.open(`tilesight ${scope.pathname}`);
  const isPage = path === "" || path === "index.html";
  if (isPage || !release) release = await (await cache.match("current"))?.json();
  const file = release?.files[isPage ? "app.html" : path];
  const kept = file && (await cache.match(`files/${file.hash}`));
  // A script finds its imports by the address that it bears, which may be from a release that had it elsewhere.
  if (kept) return kept.url && kept.url !== request.url ? new Response(kept.body, kept) : kept;
  const answer = await fetch(request);
  return isPage && answer.ok ? new Response(answer.body, { headers: ISOLATING }) : answer;
}

async function askTab({ request, clientId }, path, query) {
  const tab = await clients.get(clientId);
  if (!tab) return new Response(null, { status: 503 });
  const { port1, port2 } = new MessageChannel();
  const { method, headers } = request;
  tab.postMessage({ method, path: `/${path}`, query, headers: [...headers], body: await request.blob() }, [port2]);
  const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
  port1.close();
  return new Response(data.body.size ? data.body : null, data);
}
