"""What real phones do by their makers' sources, as flags and scripts for Chromium."""

IPHONE = (
    "--user-agent=Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)
UPDATED_ANDROID = "--user-agent=Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/999.0"
# A WebView that does not say so.
DUCKDUCKGO = """window.SharedArrayBuffer = undefined;
Object.defineProperty(navigator, "userAgent", { value: "Android 14 Version/4.0 Chrome/150 DuckDuckGo/5" });"""
SAFARI_ON_A_MAC = (
    'navigator.standalone = false; Object.defineProperty(navigator, "maxTouchPoints", { value: 0 });'
)
HISTORY_TAKES_NO_PHOTO = """history.replaceState = new Proxy(history.replaceState, { apply(real, self, how) {
    if (how[0]?.restarted?.photos.length) throw new DOMException("", "DataCloneError");
    return real.apply(self, how);
} });"""
UPLOADS_WAIT = """() => {
    const { send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function (body) { window.upload = () => send.call(this, body); };
}"""
WITHOUT_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} };"
OUTBOX_HOLDS_A_PHOTO = """new Promise((resolve) => (indexedDB.open("tilesight").onsuccess = ({ target }) =>
    (target.result.transaction("photos").objectStore("photos").count().onsuccess = (event) =>
        resolve(event.target.result))))"""


# iOS 18 has no JSPI, and crashes on the instruction ref.test in Pyodide's two small modules.
CRASHES_ON_WASM_GC = """delete WebAssembly.Suspending;
delete WebAssembly.promising;
const crashing = (target, [bytes, ...rest]) => {
    const code = new Uint8Array(bytes);
    if (code.length < 2000 && code.some((byte, at) => byte === 0xfb && code[at + 1] === 0x14))
        reportError(new Error("wasm-gc crashed the tab"));
    return target === Module ? new Module(bytes, ...rest) : target(bytes, ...rest);
};
const { Module } = WebAssembly;
WebAssembly.Module = new Proxy(Module, { construct: crashing });
WebAssembly.compile = new Proxy(WebAssembly.compile, { apply: (real, _, args) => crashing(real, args) });"""
# iOS 26.2.
TRAPS_ON_THREADS = "globalThis.Worker = function () { throw new WebAssembly.RuntimeError('out of bounds'); };"
# Chrome before 127 and iOS 27.3 ignore the format that is asked for.
SWAPS_RED_AND_BLUE = """const { copyTo } = VideoFrame.prototype;
VideoFrame.prototype.copyTo = function (data) { return copyTo.call(this, data, { format: "BGRX" }); };"""
# A fault of the fast path that only the reading shows.
GARBLES_LATER_PHOTOS = """const { copyTo } = VideoFrame.prototype;
let calls = 0;
VideoFrame.prototype.copyTo = async function (...how) { if (!calls++) await copyTo.apply(this, how); };"""
HAS_NO_MEMORY = "WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError('Out of memory'));"

# iOS has ended WebKit's network process while the camera app was in front.
PORTS_AND_STORAGE_DIE = """() => {
    MessagePort.prototype.postMessage = () => {};
    indexedDB.open = () => ({});
    window.doomed = true;
}"""
LACKS_ITERATOR_HELPERS = "delete Iterator.prototype.toArray; delete window.Iterator;"  # before iOS 18.4
# The first share comes too long after its tap, and the next within one.
HOME_SCREEN_APP = """navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
    const late = !window.shared;
    window.shared ??= [];
    if (late || !navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
    shared.push(files[0].name);
};"""
# The browser's own invitation may come later, and would take the place of this one.
INVITES_WHILE_LOADING = """addEventListener("beforeinstallprompt", (event) =>
    event.isTrusted && event.stopImmediatePropagation());
addEventListener("load", () =>
    dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.added = 1) })));"""
