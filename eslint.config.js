import js from "@eslint/js";
import globals from "globals";

const foundryGlobals = Object.fromEntries(
  ["game", "canvas", "ui", "foundry", "CONFIG", "CONST", "Hooks", "ChatMessage", "Roll", "fromUuidSync"].map(
    (name) => [name, "readonly"],
  ),
);

export default [
  { ignores: ["node_modules", ".venv*", "dist", "test-results"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  // Only these may touch Foundry: the connection and the console also run on the bridge's own page.
  { files: ["foundry-module/scripts/**"], languageOptions: { globals: foundryGlobals } },
];
