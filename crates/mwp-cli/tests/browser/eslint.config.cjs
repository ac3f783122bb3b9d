// `.ci/browser` installs these packages under target/, and points NODE_PATH at them.
const { configs } = require("@eslint/js");
const { browser, node, serviceworker } = require("globals");

module.exports = [
  configs.recommended,
  { languageOptions: { globals: browser } },
  { files: ["**/offline.js"], languageOptions: { sourceType: "script", globals: serviceworker } },
  { files: ["**/*.test.js"], languageOptions: { globals: node } },
];
