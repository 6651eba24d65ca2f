let copies = 0;

/** Imports a script of the page anew, as a reload does, in a browser that has these globals. */
export function load(name, globals = {}) {
  for (const [key, value] of Object.entries(globals))
    Object.defineProperty(globalThis, key, { value, configurable: true });
  return import(`../../../tilesight/page/${name}.js?${copies++}`);
}

export function emptyStorage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
}
