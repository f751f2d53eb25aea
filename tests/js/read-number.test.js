import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber } from "../../static/js/ui/read-number.js";

const ANYWHERE = {
  "0,5": 0.5,
  "0,125": 0.125,
  "12,5": 12.5,
  "1234,567": 1234.567,
  " .5 ": 0.5,
  "1.000": 1,
  "−2": -2,
  "1,5e-3": 0.0015,
  "5.71×10⁻⁴": 0.000571,
  "1,000,000": 1e6,
  "1,000.5": 1000.5,
  "1.000,5": 1000.5,
  "20 000": 20000,
};

test("a number reads the same in every locale", () => {
  for (const locale of ["en-GB", "de-DE"]) {
    for (const [text, value] of Object.entries(ANYWHERE)) {
      assert.equal(readNumber(text, locale), value, text);
    }
  }
});

test("the locale decides where a comma reads two ways", () => {
  assert.equal(readNumber("1,250", "en-GB"), 1250);
  assert.equal(readNumber("1,250", "de-DE"), 1.25);
});

test("anything else is no number", () => {
  for (const text of ["", " ", "x", "1,2,3", "1 2", "0x10", "Infinity", "1e999", "2²", "1.2.3"]) {
    assert.ok(Number.isNaN(readNumber(text, "en-GB")), text);
  }
});
