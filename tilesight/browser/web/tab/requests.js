// Gives Streamlit's front end and our parts a socket and routes that end in the Python worker.
// What they send goes there from the tab itself, so it cannot reach the network, whatever dies.
import { language } from "../install/language.js";
import { noteReading } from "./kills.js";
import { multipart } from "./multipart.js";
import { FetchingRequest } from "./xhr.js";

const HOME = new URL(".", location.href).href;
const ROUTES = /^(api|_stcore|media)\//;
// Streamlit asks these before it opens its socket, and would give up on a Python that is still starting.
const AT_ONCE = { "/_stcore/health": "ok", "/_stcore/host-config": '{"allowedOrigins": [], "metricsUrl": "off"}' };

const own = () => [["host", "localhost"], ["cookie", document.cookie], ["accept-language", language()]];

// `python` is the worker. `watch` hears of all that is sent to it.
export let forwardTo;
const forwarded = new Promise((resolve) => (forwardTo = resolve));

// Resolves to the `status`, the `headers` and the `body`, which is a Blob or bytes like the one given.
export async function askPython({ method = "GET", path, query = "", headers = [] }, body = new Uint8Array()) {
  const all = new Map([...headers, ...own(), ["content-length", String(body.size ?? body.length)]]);
  ["origin", "accept-encoding"].forEach((name) => all.delete(name));
  const { python, watch } = await forwarded;
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  python.postMessage({ scope: { type: "http", method, path, query, headers: [...all] }, body }, [port2]);
  watch(answer);
  if (method === "PUT" && path.includes("/photos/")) noteReading(answer);
  return answer.finally(() => port1.close());
}

// The path and the query of one of Python's addresses.
export function routeOf(address) {
  const { origin, pathname, search } = new URL(address, location.href);
  const path = `${origin}${pathname}`.replace(HOME, "");
  return ROUTES.test(path) && { path: `/${decodeURIComponent(path)}`, query: search.slice(1) };
}

// Requests wait until `open` resolves.
export function connect(open) {
  const fetchFile = fetch.bind(window);
  window.fetch = async (input, options = {}) => {
    const route = routeOf(input.url ?? input);
    if (!route) return fetchFile(input, options);
    if (Object.hasOwn(AT_ONCE, route.path)) return new Response(AT_ONCE[route.path]);
    const [request, body] = await withBody(input, options);
    await open;
    const answer = await askPython({ ...route, method: request.method, headers: request.headers }, body);
    return new Response(answer.body.length === 0 ? null : answer.body, answer);
  };
  window.XMLHttpRequest = FetchingRequest;

  // An <img> cannot be caught here. Its request, which holds two random ids, comes by the service worker.
  navigator.serviceWorker.onmessage = async ({ data: { body, ...route }, ports: [port] }) => {
    await open;
    const answer = await askPython(route, body);
    port.postMessage({ ...answer, body: new Blob([answer.body]) });
  };
  window.WebSocket = PythonSocket;
}

// A file stays where it is, since a backup can be larger than memory.
async function withBody(input, { body, ...options }) {
  if (body instanceof FormData) {
    const [request, form] = [new Request(input, options), await multipart(body)];
    request.headers.set("content-type", form.type);
    return [request, form];
  }
  if (body instanceof Blob) return [new Request(input, options), body];
  if (body instanceof ArrayBuffer) return [new Request(input, options), new Uint8Array(body)];
  const request = new Request(input, { ...options, body });
  return [request, new Uint8Array(await request.arrayBuffer())];
}

class PythonSocket extends EventTarget {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSED = 3;
  readyState = PythonSocket.OPEN; // at once, as Streamlit would give up on a Python that is still starting

  constructor(_url, subprotocols) {
    super();
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => {
      if (data) return data.forEach((message) => this.dispatchEvent(new MessageEvent("message", { data: message })));
      this.readyState = PythonSocket.CLOSED;
      this.dispatchEvent(new Event("close"));
    };
    const headers = [...own(), ["sec-websocket-protocol", subprotocols.join(", ")]];
    const scope = { type: "websocket", path: "/_stcore/stream", query: "", headers, subprotocols };
    forwarded.then(({ python }) => python.postMessage({ scope }, [port2]));
    setTimeout(() => this.dispatchEvent(new Event("open")));
  }

  send(bytes) {
    this.port.postMessage(bytes.slice());
    forwarded.then(({ watch }) => watch());
  }

  close() {
    this.port.postMessage(null);
  }
}
