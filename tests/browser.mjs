import { chromium } from "playwright-core";

/** Opens a page in headless Chromium, and collects its errors and whatever it asks the network for. */
export async function open(executablePath, url, viewport) {
  const browser = await chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"],
  });
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on(
    "request",
    (request) => request.url() !== url && !/^(data|blob):/.test(request.url()) && faults.push(request.url()),
  );
  await page.goto(url);
  await page.waitForFunction(() => window.art || document.getElementById("notice").textContent);
  return { browser, page, faults };
}
