// Does for Python what needs OpenCV, the nets or the browser's picture codecs.
import { byCanvas, byDecoder, getsSampleRight, onCanvas } from "./decoding.js";
import { precautions } from "./engine.js";
import { answer } from "./line.js";
import { tidySoon } from "./memory.js";

const runtime = (name) => new URL(`../../runtime/${name}`, import.meta.url).href;
const DEPTHS = { "|u1": "8U", "|i1": "8S", "<u2": "16U", "<i2": "16S", "<i4": "32S", "<f4": "32F", "<f8": "64F" };

let choices, loading, cv, nets, decodesFast;

onmessage = ({ data }) => {
  if (data.load) return load().then(postMessage);
  choices = data;
  const jobs = Object.entries({ callOpenCv, runNet, decode: tidied(decode), encode: tidied(encode) });
  if (data.line) answer(data.line, Object.fromEntries(jobs.map(([name, job]) => [name, (...how) => load().then(() => job(...how))])));
};

// After a failure it never settles, and the tab starts again.
function load() {
  return (loading ??= new Promise((resolve) => loadInTurn().then(resolve, (error) => postMessage({ failed: String(error) }))));
}

async function loadInTurn() {
  const threads = choices.safely ? 1 : precautions(navigator).threads;
  cv = await loadOpenCv();
  postMessage({ halfway: true });
  [nets, decodesFast] = await Promise.all([loadNets(choices.nets, threads), !choices.safely && getsSampleRight(byDecoder)]);
  return { done: { threads } };
}

async function loadOpenCv() {
  const compiled = WebAssembly.compileStreaming(fetch(runtime("opencv.wasm")));
  const [{ default: start }, module] = await Promise.all([import(runtime("opencv.mjs")), compiled]);
  return start({ instantiateWasm: (imports, done) => WebAssembly.instantiate(module, imports).then(done, reportError) });
}

async function loadNets(paths, threads) {
  const ort = await import(runtime("ort.wasm.min.mjs"));
  ort.env.wasm.numThreads = threads;
  const sessions = {};
  for (const path of paths) {
    const model = new URL(`../../${path}`, import.meta.url).href;
    sessions[path.match(/([^/]+)\.onnx$/)[1]] = await ort.InferenceSession.create(model, { logSeverityLevel: 3, enableCpuMemArena: false });
  }
  return { Tensor: ort.Tensor, sessions };
}

// Each argument is a plain value, `{picture}` for the next input, `{out}` for the result, or `{make}`.
function callOpenCv({ name, args }, inputs, give) {
  const mats = [];
  let out;
  const owned = (mat) => mats[mats.push(mat) - 1];
  const argument = (arg) => {
    if (arg.out) return (out = owned(new cv.Mat()));
    if (arg.make) return arg.make === "Mat" ? owned(new cv.Mat()) : new cv[arg.make](...arg.of);
    if (!arg.picture) return arg;
    const [rows, columns, channels] = arg.picture;
    const mat = owned(new cv.Mat(rows, columns, cv[`CV_${DEPTHS[arg.type]}C${channels}`]));
    mat.data.set(inputs.shift());
    return mat;
  };
  try {
    let value = cv[name](...args.map(argument));
    if (value instanceof cv.Mat) [out, value] = [owned(value), undefined];
    if (!out) return { value };
    give(out.data);
    const type = Object.keys(DEPTHS).find((key) => cv[`CV_${DEPTHS[key]}`] === out.depth());
    return { value, type, shape: [out.rows, out.cols, ...(out.channels() > 1 ? [out.channels()] : [])] };
  } finally {
    mats.forEach((mat) => mat.delete());
  }
}

async function runNet({ net, shape }, [bytes], give) {
  const { Tensor, sessions } = nets;
  const x = new Tensor("float32", new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4), shape);
  const { data, dims } = (await sessions[net].run({ x }))[sessions[net].outputNames[0]];
  give(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return { type: "<f4", shape: dims };
}

async function decode({ reduction, plainJpeg }, [bytes], give, room) {
  const file = bytes.slice();
  const picture = (plainJpeg && decodesFast && (await byDecoder(file, room).catch(() => {}))) || (await byCanvas(file, reduction));
  if (!picture) return {};
  const { width, height, data } = picture;
  withoutAlpha(data, room(data.length));
  give(room(width * height * 3));
  return { type: "|u1", shape: [height, width, 3] };
}

// Red-green-blue-alpha to blue-green-red, also in place: four pixels make three words.
function withoutAlpha(...pictures) {
  const [words, packed] = pictures.map(({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4));
  const bgr = (word) => ((word & 0xff) << 16) | (word & 0xff00) | ((word >> 16) & 0xff);
  for (let from = 0, to = 0; from < words.length; from += 4) {
    const first = bgr(words[from]), second = bgr(words[from + 1]), third = bgr(words[from + 2]), fourth = bgr(words[from + 3]);
    packed[to++] = first | (second << 24);
    packed[to++] = (second >> 8) | (third << 16);
    packed[to++] = (third >> 16) | (fourth << 8);
  }
}

async function encode({ width, height, quality }, [bytes], give) {
  const picture = new ImageData(width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  for (let from = 0, to = 0; to < pixels.length; from += 3, to += 1)
    pixels[to] = 0xff000000 | (bytes[from] << 16) | (bytes[from + 1] << 8) | bytes[from + 2];
  const jpeg = await onCanvas(width, height, (context) => {
    context.putImageData(picture, 0, 0);
    return context.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  });
  give(new Uint8Array(await jpeg.arrayBuffer()));
  return { type: "|u1", shape: [jpeg.size] };
}

function tidied(job) {
  return (...args) => job(...args).finally(tidySoon);
}
