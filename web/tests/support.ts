import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const project = (path: string) => new URL(`../../${path}`, import.meta.url).pathname;
export const PAGE = `file://${project("target/web/rbasic.html")}`;
/** The same page on a static host, which sends no special header. */
export const HOSTED = "http://localhost/rbasic.html";

/** Every test also fails if the page asks the network for anything, or throws. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const complaints: string[] = [];
    await context.route(HOSTED, (route) => route.fulfill({ path: project("target/web/rbasic.html") }));
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) complaints.push(request.url());
    });
    context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    await use(context);
    expect(complaints).toEqual([]);
  },
});

export async function visit(page: Page, address = PAGE) {
  await page.goto(address);
  await expect(page.locator("#bundled a").first()).toBeAttached();
}

export const file = (name: string, content: string | Buffer) => ({ name, mimeType: "", buffer: Buffer.from(content) });
export const projectFile = (path: string) => file(path.replace(/.*\//, ""), readFileSync(project(path)));

export async function open(page: Page, ...files: ReturnType<typeof file>[]) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  await chooser.setFiles(files);
}

export async function load(page: Page, listing: string, address = PAGE) {
  await visit(page, address);
  await open(page, file("test.bas", listing));
  await expect(page.locator("#status")).toContainText("Opened test.bas");
}

export async function run(page: Page, listing: string) {
  await load(page, listing);
  await page.click("#run");
}

export const screen = (page: Page) => page.locator("#screen-text");
export const editor = (page: Page) => page.locator(".cm-content");
export const status = (page: Page) => page.locator("#status");

export async function reaches(page: Page, state: "running" | "stopped" | "over") {
  await expect(page.locator("#monitor")).toHaveAttribute("data-state", state);
}

export async function downloaded(page: Page, act: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path());
}

export async function saved(page: Page, form = "utf8") {
  await page.click("#show-save");
  return downloaded(page, () => page.click(`#forms [value="${form}"]`));
}

/** The canvas's colour at a pixel of a PC's screen of that size. */
export function colourAt(page: Page, [x, y]: number[], [width, height]: number[]) {
  return page.locator("#picture").evaluate(
    (canvas: HTMLCanvasElement, [across, down]) => {
      const pixel = canvas.getContext("2d")?.getImageData(across * canvas.width, down * canvas.height, 1, 1);
      return `#${Array.from(pixel?.data.slice(0, 3) ?? [], (part) => part.toString(16).padStart(2, "0")).join("")}`;
    },
    [(x + 0.5) / width, (y + 0.5) / height],
  );
}
