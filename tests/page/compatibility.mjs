// Finds what scripts and styles use that given browsers lack, by MDN's compatibility data.
// Reads `{ oldest, sources, probes }` as JSON, and writes `{ lacking, probes, newerBuiltins }`.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Parser } from "acorn";
import { ancestor } from "acorn-walk";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { oldest, sources, probes } = JSON.parse(readFileSync(0, "utf8"));
const REGEXP_FLAGS = { d: "hasIndices", v: "unicodeSets" };
const INSTANCES = {
  navigator: "Navigator",
  document: "Document",
  crypto: "Crypto",
  performance: "Performance",
};
const GLOBAL_OBJECTS = ["window", "self", "globalThis"];
// A method's owner cannot be told from the source. Its name counts if all of these that have it are too new.
const OWNERS = [
  ..."Array Map Promise Set String Uint8Array WeakMap"
    .split(" ")
    .map((name) => `javascript.builtins.${name}`),
  ..."Blob Document Element FileSystemFileHandle HTMLDialogElement HTMLElement HTMLInputElement HTMLVideoElement Response"
    .split(" ")
    .map((name) => `api.${name}`),
];
const GIVES_ITERATOR = ["keys", "values", "entries", "matchAll"];
// Without these, a style only goes without a nicety.
const COSMETIC = /cursor|forced-color-adjust|user-select|text-decoration|text-wrap|scrollbar|selectors\.-/;

const entry = (path) =>
  path.split(".").reduce((node, key) => (node && Object.hasOwn(node, key) ? node[key] : null), mdn);
const firstKnown = (...paths) => paths.find((path) => entry(path)?.__compat);

/** The first version of the browser that has the feature, if need be behind a prefix. */
function since(path, browser) {
  const versions = [entry(path).__compat.support[browser]]
    .flat()
    .filter((way) => way?.version_added && !way.flags && !way.prefix && !way.alternative_name)
    .map((way) => Number.parseFloat(way.version_added.replace("≤", "")));
  return Math.min(...versions.filter(Number.isFinite));
}

const isLacking = (path) =>
  Object.entries(oldest).some(([browser, version]) => since(path, browser) > version);
const globalNamed = (name) =>
  firstKnown(`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`, `webassembly.api.${name}`);

function memberOf(owner, name) {
  if (GLOBAL_OBJECTS.includes(owner)) return globalNamed(name);
  if (Object.hasOwn(INSTANCES, owner)) return firstKnown(`api.${INSTANCES[owner]}.${name}`);
  if (owner === "WebAssembly") return firstKnown(`webassembly.api.${name}`, `webassembly.api.${name}_static`);
  return (
    firstKnown(`javascript.builtins.${owner}.${name}`, `api.${owner}.${name}_static`) ?? globalNamed(owner)
  );
}

const members = (owner) => Object.keys(entry(owner)).filter((name) => firstKnown(`${owner}.${name}`));
const methodPaths = OWNERS.flatMap((owner) => members(owner).map((name) => [name, `${owner}.${name}`]));
const oldMethods = new Set(methodPaths.filter(([, path]) => !isLacking(path)).map(([name]) => name));
const newMethods = new Map(methodPaths.filter(([name]) => !oldMethods.has(name)));
const isIterator = ({ callee }) =>
  GIVES_ITERATOR.includes(callee?.property?.name) && callee.object.name !== "Object";

// Its search for names declared twice takes a time that grows with the square of a bundle's size.
class QuickParser extends Parser {
  declareName() {}
  checkLocalExport() {}
}

function scriptFeatures(source) {
  const [found, names] = [new Set(), new Set()];
  const regexp = (flags) => {
    for (const flag of flags) found.add(firstKnown(`javascript.builtins.RegExp.${REGEXP_FLAGS[flag]}`));
  };
  function call({ callee, arguments: [, flags], optional }) {
    if (callee.name === "RegExp") regexp(String(flags?.value ?? flags?.quasis?.[0].value.raw ?? ""));
    if (optional) return;
    if (callee.type === "Identifier") names.add(callee.name);
    else if (callee.type !== "MemberExpression" || callee.computed) return;
    else if (isIterator(callee.object))
      found.add(firstKnown(`javascript.builtins.Iterator.${callee.property.name}`));
    else found.add(newMethods.get(callee.property.name));
  }
  // Later syntax does not parse. Of ES2024's, only the flag v is newer than the browsers that we name.
  ancestor(QuickParser.parse(source, { ecmaVersion: 2024, sourceType: "module" }), {
    Literal: ({ regex }) => regexp(regex?.flags ?? ""),
    CallExpression: call,
    NewExpression: call,
    MemberExpression({ object, property, computed }, ancestors) {
      const { optional, operator } = ancestors.at(-2);
      // The one or two letters of a minified variable name no global.
      if (object.name?.length > 2 && !computed && !optional && !["typeof", "!"].includes(operator))
        found.add(memberOf(object.name, property.name));
    },
  });
  return [...found, ...[...names].map(globalNamed)];
}

function styleFeatures(source) {
  const style = source.replace(/\/\*.*?\*\/|"[^"]*"/gs, '""');
  const named = (pattern, find) => [...style.matchAll(pattern)].map(([, ...parts]) => find(...parts));
  const values = (property, value) =>
    value.split(/[\s,]+/).map((word) => firstKnown(`css.properties.${property}.${word}`));
  return [
    ...named(/[{;]\s*([a-z-]+)\s*:/g, (name) => firstKnown(`css.properties.${name}`)),
    ...named(/[{;]\s*([a-z-]+)\s*:([^;{}]*)/g, values).flat(),
    ...named(/:([a-z-]+)(?=[^;{}]*\{)/g, (name) => firstKnown(`css.selectors.${name}`)),
    ...named(/@([a-z-]+)/g, (name) => firstKnown(`css.at-rules.${name}`)),
    ...named(/([a-z-]+)\(/g, (name) => firstKnown(`css.types.${name}`, `css.types.color.${name}`)),
    ...named(/content:[^;}]*\//g, () => "css.properties.content.alt_text"),
  ];
}

const lacking = {};
for (const [name, source] of Object.entries(sources))
  for (const path of new Set((name.endsWith(".css") ? styleFeatures : scriptFeatures)(source)))
    if (path && isLacking(path) && !COSMETIC.test(path)) lacking[path] = [...(lacking[path] ?? []), name];
const passesFrom = (browser) => [browser, Math.max(...probes.map((path) => since(path, browser)))];
const newerBuiltins = members("javascript.builtins")
  .flatMap((owner) => members(`javascript.builtins.${owner}`).map((name) => [owner, name]))
  .filter((path) => isLacking(`javascript.builtins.${path.join(".")}`));
console.log(
  JSON.stringify({ lacking, probes: Object.fromEntries(Object.keys(oldest).map(passesFrom)), newerBuiltins }),
);
