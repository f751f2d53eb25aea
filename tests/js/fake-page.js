/** The little of a page that state/boot.js reads. Import it before anything from state/. */

const boot = {
  settings: {
    properties: { task: { default: "classification" }, C: { default: 1 } },
    "x-rules": [],
  },
};

globalThis.location = { search: "" };
globalThis.document = {
  getElementById: () => ({ textContent: JSON.stringify(boot) }),
  body: { classList: { contains: () => false } },
};
