// Runs the test files that the command line names, and then ends what they started.
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { closeBrowsers } from "./browser.js";
import { stopServers } from "./program.js";

// A file that fails to load must not leave them running, or the process would never end.
try {
  for (const file of process.argv.slice(2)) await import(pathToFileURL(file));
} finally {
  test("the browsers and the servers end cleanly", () => closeBrowsers().finally(stopServers));
}
