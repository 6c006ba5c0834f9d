// The report of every shipped experiment, from a few trials.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { pageTest } from "./browser.js";
import { figureFaults } from "./figure_faults.js";
import { lazily, reportOf } from "./program.js";

const KEY = /[a-z][._=][a-z]/i; // as in weights.grass, king_value and game=english
const LABELS = ".findings p, h2, th, option, .chart text, .sheet > div";
const long = ["phone", "dark", "print", "firefox"];

const textsOf = (tab, selector) =>
  tab.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));

for (const file of readdirSync("experiments").filter((name) => name.endsWith(".yaml"))) {
  const name = basename(file, ".yaml");
  const hasDesign = /^design:/m.test(readFileSync(`experiments/${file}`, "utf8"));
  const fewer = hasDesign ? ["trials=8", "--set", "design.samples=32"] : ["trials=5"];
  const address = lazily(() => reportOf(name, name, "--set", ...fewer));
  pageTest(`the report of ${name} is in words, and can be read whole`, { long }, async (tab) => {
    await tab.page.goto(address());
    assert.match(await tab.text(".findings"), /\d/);
    const keys = (await textsOf(tab, LABELS)).filter((text) => KEY.test(text));
    assert.deepEqual(keys, []);
    const headings = await textsOf(tab, "h2");
    assert.deepEqual(headings, [...new Set(headings)]);
    assert.deepEqual(await tab.page.evaluate(figureFaults), []);
    if (tab.screen === "dark") await tab.audit();
    await tab.screenshot(name, { fullPage: true });
  });
}
