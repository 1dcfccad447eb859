// Bundles the released TypeScript program into SCRATCH, and plays rigs with it: node run-released.mjs SCRATCH RIG...
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";

const [scratch, ...folders] = process.argv.slice(2);
const outfile = join(scratch, "program.mjs");
const entryPoints = [join(import.meta.dirname, "released/program.ts")];
buildSync({ entryPoints, outfile, bundle: true, format: "esm", platform: "node" });
const { play, rebuilt } = await import(pathToFileURL(outfile));
for (const folder of folders) {
  console.error(folder);
  const rig = JSON.parse(readFileSync(join(folder, "rig.json"), "utf8"));
  const glb = new Uint8Array(readFileSync(join(folder, "rig.glb"))).buffer;
  await play(rig, glb);
  await play(rebuilt(rig), glb);
}
console.log("all holds");
