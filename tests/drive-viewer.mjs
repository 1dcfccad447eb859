// Drives a four-wheeler's drive.html with the keyboard and a gamepad, and prints what happened: CHROMIUM URL
import { readFileSync } from "node:fs";
import { open } from "./browser.mjs";

const { browser, page, faults } = await open(process.argv[2], process.argv[3], { width: 400, height: 300 });
const matrixOf = (name) => page.evaluate((node) => art.getObjectByName(node).matrixWorld.elements, name);
const until = (element, sign, bound) =>
  page.waitForFunction(
    ([k, s, b]) => s * art.getObjectByName("chassis").matrixWorld.elements[k] > b,
    [element, sign, bound],
  );
const [headingX, headingZ, positionZ] = [8, 10, 14];
const seen = { name: await page.textContent("#name"), reasons: await page.textContent("#reasons") };

await page.setViewportSize({ width: 1100, height: 400 });
await page.keyboard.press("e");
await page.check("[value=drop_wheel]");
const hub = await page.evaluate(() => {
  const wheel = art.getObjectByName("wheel_rear_left");
  return wheel.getWorldPosition(wheel.position.clone()).project(stage.camera);
});
await page.mouse.click(550 * (1 + hub.x), 200 * (1 - hub.y));
const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
seen.corrections = readFileSync(await download.path(), "utf8");
seen.correctionsName = download.suggestedFilename();
await page.keyboard.press("e");
await page.setViewportSize({ width: 400, height: 300 });

for (const key of ["1", "2", "3", "4"]) await page.keyboard.press(key);
await page.keyboard.down("w");
seen.wheelUps = [];
for (const distance of [0.5, 1, 1.5, 3]) {
  await until(positionZ, 1, distance);
  seen.wheelUps.push((await matrixOf("wheel_rear_left"))[5]);
}
seen.straight = await matrixOf("chassis");
seen.speed = Number(await page.textContent("#speed"));
await page.keyboard.down("a");
await until(headingX, 1, 0.4);
seen.turned = await matrixOf("chassis");
await page.keyboard.up("a");
await page.keyboard.up("w");

await page.keyboard.press("f");
await until(headingZ, -1, 0.99);
seen.command = await page.textContent("#command");
await page.evaluate(() => {
  const buttons = Array.from({ length: 16 }, (_, number) => ({ value: number === 7 ? 1 : 0 }));
  navigator.getGamepads = () => [{ buttons, axes: [1, 0] }];
});
await until(positionZ, 1, 2);
seen.flipped = await matrixOf("chassis");

seen.injected = await page.evaluate(() => "injected" in window);
console.log(JSON.stringify({ ...seen, faults }));
await browser.close();
