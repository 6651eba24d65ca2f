// A form as the bytes of a request. The browser cannot be left to it: WebKit refuses to hand out the
// body of a form with a file in memory, and some versions of iOS send a file on the disk empty.

/** @param {string} name */
const quoted = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;

/**
 * @param {FormData} form
 * @returns {Promise<Blob>} Its type is the request's content type.
 */
export async function multipart(form) {
  const boundary = crypto.randomUUID();
  /** @type {BlobPart[]} */
  const parts = [];
  for (const [name, value] of form) {
    parts.push(`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`);
    if (typeof value === "string") parts.push("\r\n\r\n", value);
    else parts.push(`; filename=${quoted(value.name)}\r\n\r\n`, await value.arrayBuffer());
    parts.push("\r\n");
  }
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}
