// Builds an element. Children are appended as nodes or text, never parsed, so users' text stays text.
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null && value !== false) element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter((child) => child || child === 0));
}

export function button(className, onclick, ...children) {
  return el("button", { type: "button", class: className, onclick }, ...children);
}

// Streamlit ships this icon font, so nothing is fetched from outside.
export function icon(name) {
  return el("span", { class: "ts-icon", "aria-hidden": "true", translate: "no" }, name);
}

// Over plain HTTP a phone has no crypto.randomUUID.
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

// A picture or a video's current frame as a JPEG whose long side is at most `longest` pixels.
export function toJpeg(source, longest, quality) {
  const width = source.videoWidth ?? source.displayWidth ?? source.width;
  const height = source.videoHeight ?? source.displayHeight ?? source.height;
  const scale = Math.min(1, longest / Math.max(width, height));
  const canvas = el("canvas", { width: Math.round(width * scale), height: Math.round(height * scale) });
  const context = canvas.getContext("2d");
  context.fillStyle = "white"; // behind a transparent PNG
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  // Emptied afterwards, as iPhones count a canvas against a small limit until it is collected.
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality)).finally(() => (canvas.width = 0));
}

// Sends a body to one of our routes. Resolves to status 0 when the server cannot be reached.
// XMLHttpRequest, unlike fetch, tells when the upload is through and the server's work begins.
export function send(method, url, body, { timeout = 0, onsent } = {}) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "json";
    request.timeout = timeout;
    if (onsent) request.upload.onload = onsent;
    request.onloadend = () => resolve({ ...request.response, status: request.status });
    request.send(body);
  });
}
