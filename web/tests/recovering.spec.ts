import { editor, expect, file, open, projectFile, saved, screen, status, test, visit } from "./support";

const PAGES = ["docs/images/guess5-1.jpg", "docs/images/guess5-2.jpg"].map(projectFile);
const READING = { timeout: 120_000 };

test("two pages are read, proofread and run", async ({ page }) => {
  await visit(page);
  await open(page, ...PAGES);
  await expect(status(page)).toContainText("89 lines read", READING);
  const doubts = async () => Number((await page.locator("#next-doubt").textContent())?.match(/\d+/));
  const atFirst = await doubts();
  const before = `${await saved(page)}`;

  const rival = page.locator(".readings button", { hasNotText: "It is right" }).first();
  for (let tries = 0; tries < atFirst && !(await rival.isVisible()); tries++) await page.keyboard.press("F8");
  await expect(page.locator(".sheet .here")).toBeInViewport();
  await rival.click();
  expect(await doubts()).toBe(atFirst - 1);
  expect(`${await saved(page)}`).not.toBe(before);
  await editor(page).press("Control+z");
  expect(await doubts()).toBe(atFirst);

  await page.reload();
  await expect(page.locator(".sheet img")).toHaveCount(2);
  expect(await doubts()).toBe(atFirst);
  await page.click("#run");
  await expect(screen(page)).toContainText("Press J to continue");
});

test("a dragged region is read alone, and a click on the page moves the cursor", async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 1200 });
  await visit(page);
  await open(page, PAGES[0]);
  await expect(status(page)).toContainText("lines read", READING);
  await expect(editor(page)).toContainText("10 REM ***");
  const sheet = page.locator(".sheet");
  const { x = 0, y = 0, width = 0, height = 0 } = (await sheet.boundingBox()) ?? {};
  await page.mouse.move(x + 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 2, y + height - 2);
  await page.mouse.up();
  await expect(editor(page)).not.toContainText("10 REM *** I HAVE", READING);
  await expect(editor(page)).toContainText("110 CLS: COLOR 2");

  await sheet.click({ position: { x: width / 5, y: height * 0.7 } });
  const here = await page.locator(".sheet .here").boundingBox();
  expect(Math.abs((here?.y ?? 0) - (y + height * 0.7))).toBeLessThan(20);
});

test("a damaged picture is refused by name", async ({ page }) => {
  await visit(page);
  await open(page, file("cut.jpg", PAGES[0].buffer.subarray(0, 100)));
  await expect(status(page)).toContainText("Cannot read cut.jpg");
});

test("a page of the same name is added after the corrections, and can be removed", async ({ page }) => {
  await visit(page);
  await open(page, file("image.jpg", PAGES[0].buffer));
  await expect(status(page)).toContainText("lines read", READING);
  await editor(page).pressSequentially("1 REM mine\n");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#add-page")]);
  await chooser.setFiles(file("image.jpg", PAGES[1].buffer));
  await expect(status(page)).toContainText("89 lines read", READING);
  const rows = `${await saved(page, "")}`.trimEnd().split("\n");
  expect([rows[0], rows.length]).toEqual(["1 REM mine", 90]);

  await page.getByRole("button", { name: "Remove image.jpg (2)" }).click();
  await expect(status(page)).toContainText("you had edited is under Programs", READING);
  await expect(page.locator(".sheet img")).toHaveCount(1);
});

test("a region without lines leaves the listing as it was", async ({ page }) => {
  await visit(page);
  await open(page, PAGES[0]);
  await expect(status(page)).toContainText("lines read", READING);
  await page.getByLabel("Region", { exact: true }).fill("0,0,3,3");
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("stays as it was", READING);
  await expect(editor(page)).toContainText("10 REM ***");
});

test("a picture survives a reload in the middle of its reading", async ({ page }) => {
  await visit(page);
  await open(page, ...PAGES);
  await expect(page).toHaveURL(/#own=/);
  await page.reload();
  await expect(status(page)).toContainText("89 lines read", READING);
});
