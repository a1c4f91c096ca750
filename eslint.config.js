import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools/", ".venv/", "data/"] },
  js.configs.recommended,
  { files: ["static/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
