// Bundles the viewer into one page, and writes that as a C++ source file: node bundle.mjs OUTPUT
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

const read = (path) => readFileSync(join(import.meta.dirname, path), "utf8");
const script = buildSync({
  entryPoints: [join(import.meta.dirname, "main.ts")],
  bundle: true,
  minify: true,
  format: "esm",
  external: ["module", "node:*"],
  legalComments: "none",
  write: false,
}).outputFiles[0].text;
const licences = ["three", "jolt-physics"].map(
  (name) => `${name}\n${read(`../node_modules/${name}/LICENSE`)}`,
);
const page = Buffer.from(
  `${read("page.html")}<!-- This page includes:\n${licences.join("\n")}-->\n<script type="module">${script}</script>\n`,
).toString("latin1");

// Some compilers limit the length of a string literal.
const octal = (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
const pieces = page
  .match(/.{1,16000}/gs)
  .map((piece) => `{"${piece.replace(/[^ -~]|["\\?]/g, octal)}", ${piece.length}}`);
writeFileSync(
  process.argv[2],
  `#include "export/viewer.hpp"
std::span<const std::string_view> rigmyride::viewerPage() {
static constexpr std::string_view pieces[]{${pieces.join(",\n")}};
return pieces;
}\n`,
);
