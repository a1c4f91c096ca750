import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".tools/", ".venv/", "data/"] },
  js.configs.recommended,
  {
    files: ["static/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        { property: "querySelector", message: "It takes the first of several matches in silence. Use find or findIfAny." },
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
