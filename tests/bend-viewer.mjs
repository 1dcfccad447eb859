// Steers a semi-trailer's drive.html to the left, and prints what happened: CHROMIUM URL
import { readFileSync } from "node:fs";
import { open } from "./browser.mjs";

const { browser, page, faults } = await open(process.argv[2], process.argv[3], { width: 320, height: 240 });
for (const key of ["4", "5"]) await page.keyboard.press(key);
for (const key of ["w", "a"]) await page.keyboard.down(key);
const headings = await page.waitForFunction(() => {
  const [tractor, trailer] = ["chassis", "trailer"].map((name) => {
    const { elements } = art.getObjectByName(name).matrixWorld;
    return Math.atan2(elements[8], elements[10]);
  });
  return tractor > 0.4 && { tractor, trailer };
});
const seen = await headings.jsonValue();

await page.keyboard.press("f");
seen.notice = await page.textContent("#notice");
seen.command = await page.textContent("#command");

// The panel covers so small a page, so the clicks go straight to their elements.
await page.keyboard.press("e");
await page.dispatchEvent("[value=drop_hitch]", "click");
for (const event of ["pointerdown", "click"])
  await page.dispatchEvent("canvas", event, { clientX: 160, clientY: 120, pointerId: 1 });
const [download] = await Promise.all([page.waitForEvent("download"), page.dispatchEvent("#save", "click")]);
seen.corrections = JSON.parse(readFileSync(await download.path(), "utf8"));
console.log(JSON.stringify({ ...seen, faults }));
await browser.close();
