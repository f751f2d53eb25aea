/**
 * Write the page's types for every answer from the server's OpenAPI document.
 * With --check, write nothing, and fail if the types are stale.
 */

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const TYPES = "static/js/training/schema.d.ts";
const PYTHON = process.env.PYTHON ?? ".venv/bin/python";
const PRINT_DOCUMENT = `
from svm_core.web.factory import create_app
print(create_app().test_client().get("/openapi.json").text)`;

/** Give no field a type name of its own, and let a number that is null only on overflow be one. */
function simplify(key, schema) {
  if (key === "additionalProperties") return undefined; // the option below says it for all
  if (schema?.["x-null-on-overflow"]) return { type: "number", description: schema.description };
  if (schema?.prefixItems) return { ...schema, items: schema.prefixItems, title: undefined };
  if (schema?.$ref) return { $ref: schema.$ref };
  if (typeof schema?.title === "string" && !schema.properties) delete schema.title;
  return schema;
}

const printed = execFileSync(PYTHON, ["-c", PRINT_DOCUMENT], { encoding: "utf8" });
const { components, paths } = JSON.parse(printed, simplify);
const anyOf = Object.values(paths)
  .flatMap((operations) => Object.values(operations))
  .flatMap(({ responses }) => Object.values(responses[200].content))
  .flatMap(({ schema }) => schema?.oneOf ?? schema ?? []);
const types = await compile({ anyOf, components }, "Answer", {
  additionalProperties: false,
  bannerComment: "// Generated from /openapi.json by `npm run answer-types`. Do not edit.",
});

if (!process.argv.includes("--check")) {
  writeFileSync(TYPES, types);
} else if (readFileSync(TYPES, "utf8") !== types) {
  console.error(`${TYPES} is stale: run \`npm run answer-types\`.`);
  process.exitCode = 1;
}
