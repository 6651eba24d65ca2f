// As much of XMLHttpRequest as our parts and Streamlit's uploader use, on top of the tab's `fetch`.

export class FetchingRequest {
  status = 0;
  timeout = 0;
  responseType = "";
  responseText = "";
  /** @type {unknown} */
  response = null;
  /** @type {(() => void) | null} */
  onloadend = null;
  /** @type {EventTarget & {onload?: () => void}} */
  upload = new EventTarget();
  #method = "";
  #url = "";
  #sent = new Headers();
  #received = new Headers();
  #ended = false;

  /**
   * @param {string} method
   * @param {string} url
   */
  open(method, url) {
    [this.#method, this.#url] = [method, url];
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  setRequestHeader(name, value) {
    this.#sent.append(name, value);
  }

  getAllResponseHeaders() {
    return [...this.#received].map(([name, value]) => `${name}: ${value}\r\n`).join("");
  }

  abort() {
    this.#ended = true;
  }

  /** @param {BodyInit | null} [body] */
  async send(body) {
    const timer = this.timeout ? setTimeout(() => this.#end(), this.timeout) : undefined;
    this.upload.onload?.();
    try {
      const answer = await fetch(this.#url, { method: this.#method, headers: this.#sent, body });
      const text = await answer.text();
      if (this.#ended) return;
      [this.status, this.responseText, this.#received] = [answer.status, text, answer.headers];
      this.response = this.responseType === "json" ? JSON.parse(text) : text;
    } catch {
      // As with the original, the status stays 0 without an answer, and the response null without JSON.
    }
    clearTimeout(timer);
    this.#end();
  }

  #end() {
    if (this.#ended) return;
    this.#ended = true;
    this.onloadend?.();
  }
}
