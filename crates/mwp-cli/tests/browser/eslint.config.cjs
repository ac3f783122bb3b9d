// `.ci/browser` installs these packages under target/, and points NODE_PATH at them.
const { configs } = require("@eslint/js");
const { browser } = require("globals");

module.exports = [configs.recommended, { languageOptions: { globals: browser } }];
