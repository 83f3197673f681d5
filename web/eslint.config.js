import js from "@eslint/js";
import globals from "globals";

// The paths are from the top of the repository.
export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/tests/**"], languageOptions: { globals: globals.node } },
];
