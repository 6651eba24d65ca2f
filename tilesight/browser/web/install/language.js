// The host's own texts, which are needed before Python runs. The build takes them from the catalogues.
import catalogues from "./texts.js";

const COOKIES = "tilesight-cookies";

export const cookies = () => JSON.parse(localStorage.getItem(COOKIES)) ?? {};

// Real cookies would travel to the site's host, and Safari drops a script's after a week.
export function keepCookiesHere() {
  Object.defineProperty(document, "cookie", {
    get: () => Object.entries(cookies()).map((pair) => pair.join("=")).join("; "),
    set(text) {
      const [name, value] = text.split(";")[0].split("=");
      try {
        if (cookies()[name] !== value) localStorage.setItem(COOKIES, JSON.stringify({ ...cookies(), [name]: value }));
      } catch {
        // The storage is full; the choice holds until the next start.
      }
    },
  });
}

export function spokenLanguages() {
  return [cookies()["tilesight-language"], ...navigator.languages].filter(Boolean).map((tag) => tag.split("-")[0]);
}

export const language = () => spokenLanguages().find((code) => code in catalogues) ?? "en";

export function t(key, values) {
  return catalogues[language()][key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function megabytes(bytes) {
  return (bytes / 1e6).toLocaleString(language(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}
