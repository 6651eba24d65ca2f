// Lets Python, which cannot await, call a worker that must. Bytes cross in shared memory.
const HEAD_BYTES = 16; // whether the answer is there, where its description lies, and the calls made
const LINE_BYTES = 48_000_000; // the largest picture that is read; only what is touched takes memory

// Made by the tab: WebKit shares memory with a worker, but not through a port.
export function openLine() {
  const shared = new SharedArrayBuffer(LINE_BYTES);
  const { port1, port2 } = new MessageChannel();
  return [port1, port2].map((port) => ({ port, shared }));
}

export const callsMade = ({ shared }) => Atomics.load(new Int32Array(shared), 3);

// Resolves to `ask(job, args, inputs)`, which blocks. Its outputs hold until the next call.
export async function call({ port, shared }) {
  await new Promise((resolve) => (port.onmessage = resolve));
  const head = new Int32Array(shared, 0, 4);
  return (job, args, inputs = []) => {
    const fits = inputs.reduce((sum, { length }) => sum + aligned(length), HEAD_BYTES) <= shared.byteLength;
    Atomics.store(head, 0, 0);
    Atomics.add(head, 3, 1);
    port.postMessage({ job, args, inputs: fits ? layOut(shared, inputs) : inputs.map((bytes) => bytes.slice()) });
    Atomics.wait(head, 0, 0);
    const { error, value, outputs } = JSON.parse(new TextDecoder().decode(at(shared, [head[1], head[2]]).slice()));
    if (error) throw Object.assign(new Error(error.message), { name: error.name });
    return { value, outputs: outputs.map((span) => at(shared, span)) };
  };
}

// A job takes `(args, inputs, give, room)` and returns a value. `give(...outputs)` copies them over the inputs.
// `room(length)` is where the first goes, for a job that can make it there.
export function answer({ port, shared }, jobs) {
  const head = new Int32Array(shared, 0, 3);
  const room = (length) => at(shared, [HEAD_BYTES, length]);
  port.onmessage = async ({ data: { job, args, inputs } }) => {
    let reply = { outputs: [] };
    try {
      const given = inputs.map((input) => (Array.isArray(input) ? at(shared, input) : input));
      reply.value = await jobs[job](args, given, (...outputs) => (reply.outputs = layOut(shared, outputs)), room);
    } catch (error) {
      // After a trap nothing can be believed. Left unanswered, the photo waits for the next start.
      if (error instanceof WebAssembly.RuntimeError) return postMessage({ failed: String(error) });
      reply = { error: { name: error?.name ?? "Error", message: String(error?.message ?? error) }, outputs: [] };
    }
    const [start, length] = reply.outputs.at(-1) ?? [HEAD_BYTES, 0];
    head.set(layOut(shared, [new TextEncoder().encode(JSON.stringify(reply))], start + length)[0], 1);
    Atomics.store(head, 0, 1);
    Atomics.notify(head, 0);
  };
  port.postMessage("listening");
}

function layOut(shared, parts, start = HEAD_BYTES) {
  return parts.map((bytes) => {
    const span = [start, bytes.length];
    if (bytes.buffer !== shared || bytes.byteOffset !== start) at(shared, span).set(bytes);
    start += aligned(bytes.length);
    return span;
  });
}

const at = (shared, [start, length]) => new Uint8Array(shared, start, length);
const aligned = (length) => Math.ceil(length / 8) * 8;
