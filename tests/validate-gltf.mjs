// Prints the errors that the Khronos validator finds in a GLB file, as a JSON list.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const report = await validator.validateBytes(new Uint8Array(readFileSync(process.argv[2])));
console.log(JSON.stringify(report.issues.messages.filter((message) => message.severity === 0)));
