import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // The answer page and Practise load fields.js first, the answer page defines DATA, and the renderer fills in each message.
    languageOptions: { globals: { ...globals.browser, answerText: "readonly", DATA: "readonly", message: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  { files: ["templates/{html,practice}/*.js"], languageOptions: { sourceType: "script" } },
];
