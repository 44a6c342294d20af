// The rules for the trace page's scripts.
// This file is CommonJS so that NODE_PATH finds the packages, which .ci/run keeps outside the tree.
const js = require("@eslint/js");
const globals = require("globals");

const markupSinks = /^(innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|createContextualFragment|srcdoc)$/;
const message = "What the program says must stay text: make elements with dom.js.";

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "module", globals: globals.browser },
    rules: {
      curly: ["error", "multi-line"],
      "max-len": ["error", { code: 120 }],
      "no-cond-assign": ["error", "always"],
      "no-multi-assign": "error",
      "no-nested-ternary": "error",
      "no-return-assign": ["error", "always"],
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${markupSinks}]`, message },
        { selector: `Literal[value=${markupSinks}]`, message },
        { selector: "MemberExpression[object.name='document'][property.name=/^write(ln)?$/]", message },
      ],
    },
  },
];
