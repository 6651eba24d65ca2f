// Chooses who reads the moves out.

// Apple's joke voices stand among the real ones, and one of them is often the first.
const NOVELTY = /\b(speech\.synthesis|eloquence)\./;

/**
 * An installed voice of that language. An online one would send the players' names to the browser's maker.
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language
 */
export function voiceFor(voices, language) {
  const fitting = voices.filter((voice) => voice.localService && languageOf(voice) === language);
  const serious = fitting.filter(({ voiceURI }) => !NOVELTY.test(voiceURI));
  return serious.find((voice) => voice.default) ?? serious[0] ?? fitting[0];
}

/**
 * Android has codes such as `cs_CZ`, and its Firefox `ces-CZE-f00`.
 * @param {SpeechSynthesisVoice} voice
 */
function languageOf({ lang }) {
  return new Intl.Locale(lang.match(/^[a-z]{2,3}(?![a-z])/i)?.[0] ?? "und").language;
}
