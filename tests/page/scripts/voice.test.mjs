import assert from "node:assert/strict";
import { test } from "node:test";
import { voiceFor } from "../../../tilesight/page/kit/voice.js";

const voice = (lang, more) => ({ lang, localService: true, voiceURI: lang, ...more });

test("a language is recognised however the system writes it", () => {
  for (const lang of ["cs", "cs-CZ", "cs_CZ", "ces-CZE-f00"])
    assert.equal(voiceFor([voice(""), voice("en-US"), voice(lang)], "cs").lang, lang);
});

test("neither another language nor an online voice speaks", () => {
  assert.equal(
    voiceFor([voice("en-US"), voice("csb"), voice("cs", { localService: false })], "cs"),
    undefined,
  );
});

test("a joke voice is passed over", () => {
  const joke = voice("en-US", { voiceURI: "com.apple.speech.synthesis.voice.Bahh", default: true });
  assert.equal(voiceFor([joke, voice("en-GB")], "en").lang, "en-GB");
});
