// Prints the widths of the colour textures that a page has loaded: node textures-in-viewer.mjs CHROMIUM URL
import { open } from "./browser.mjs";

const { browser, page, faults } = await open(process.argv[2], process.argv[3], { width: 320, height: 240 });
const widths = await page.evaluate(() => {
  const found = new Set();
  window.art.traverse((node) => node.material?.map && found.add(node.material.map.image.width));
  return [...found];
});
await browser.close();
console.log(JSON.stringify({ faults, widths }));
