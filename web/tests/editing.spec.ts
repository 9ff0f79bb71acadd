import {
  downloaded,
  editor,
  expect,
  file,
  HOSTED,
  load,
  open,
  projectFile,
  run,
  saved,
  screen,
  status,
  test,
  visit,
} from "./support";

test("a typo is marked as it is typed, and mended with a click", async ({ page }) => {
  await visit(page);
  await page.click("#new");
  await page.keyboard.type('10 PRIMT "HELLO"\n20 END');
  await expect(page.locator(".cm-content .keyword")).toHaveText("END");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("PRIMT");
  await page.keyboard.press("F8");
  await page.getByRole("button", { name: "Write PRINT" }).click();
  await expect(page.locator("#tally")).toHaveText("No faults found");
  await page.keyboard.press("Control+Enter");
  await expect(screen(page)).toHaveText("HELLO");
});

test("the safe repairs are made at once, and can be taken back", async ({ page }) => {
  await visit(page);
  await open(page, projectFile("programs/damaged/lander.bas"));
  await page.click("#repair");
  await expect(editor(page)).toContainText("40 H=100");
  await page.keyboard.press("Control+z");
  await expect(editor(page)).toContainText("40 H=1O0");
});

test("an error of a run is marked in its line, and a click goes there", async ({ page }) => {
  const filler = Array.from({ length: 200 }, (_, n) => `${n + 1} REM ✓ é`).join("\n");
  await run(page, `${filler}\n300 A$="é":PRINT SQR(-4)`);
  await expect(status(page)).toContainText("Illegal function call in 300");
  await expect(page.locator(".failure").first()).toBeInViewport();
  await page.getByRole("button", { name: "Go to it" }).click();
  await page.keyboard.type("REM ");
  await expect(editor(page)).toContainText(":REM PRINT SQR(-4)");
});

test("each form is saved, and opens again as the same listing", async ({ page }) => {
  const listing = '10 PRINT "╔é╗";1.5\n20 GOTO 10\n';
  await load(page, listing);
  const dos = Buffer.from('10 PRINT "\xc9\x82\xbb";1.5\r\n20 GOTO 10\r\n\x1a', "latin1");
  expect(await saved(page, "dos")).toEqual(dos);
  const [tokenised, guarded] = [await saved(page, "tokenised"), await saved(page, "protected")];
  expect([tokenised[0], guarded[0]]).toEqual([0xff, 0xfe]);
  const windows = Buffer.from(`\ufeff${listing.replaceAll("\n", "\r\n")}`);
  for (const [index, form] of [dos, tokenised, guarded, windows].entries()) {
    await open(page, file(`form${index}.bas`, form));
    await expect(status(page)).toContainText(`Opened form${index}.bas`);
    expect(`${await saved(page)}`).toBe(listing);
  }
});

test("a dropped program and its files survive a reload", async ({ page }) => {
  await visit(page);
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    const listing = '10 OPEN "I",1,"score.dat":INPUT#1,S:CLOSE:PRINT S\n20 OPEN "O",1,"score.dat":PRINT#1,S+1';
    dropped.items.add(new File(["41\r\n"], "score.dat"));
    dropped.items.add(new File([listing], "count.bas"));
    return dropped;
  });
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await expect(status(page)).toContainText("with 1 file");
  await page.click("#run");
  await expect(screen(page)).toHaveText("41");
  await page.click("#show-save");
  const score = await downloaded(page, () => page.locator("#files").getByRole("button", { name: "Save" }).click());
  expect(`${score}`).toContain(" 42 \r\n");
  await page.reload();
  await expect(editor(page)).toContainText("score.dat");
  await page.click("#run");
  await expect(screen(page)).toHaveText("42");
});

test("two tabs on one program both keep their work", async ({ page, context }) => {
  await load(page, "10 REM shared");
  const other = await context.newPage();
  await visit(other, page.url());
  for (const [tab, word] of [
    [page, " first"],
    [other, " second"],
  ] as const) {
    await expect(editor(tab)).toHaveText("10 REM shared");
    await editor(tab).press("Control+End");
    await tab.keyboard.type(word);
  }
  await expect(status(other)).toContainText("goes on with a copy");
  await expect(other).not.toHaveURL(page.url());
  await Promise.all([page.reload(), other.reload()]);
  await expect(editor(page)).toHaveText("10 REM shared first");
  await expect(editor(other)).toHaveText("10 REM shared second");
});

test("a full store is reported, and the work can still be saved", async ({ page, context }) => {
  await visit(page, HOSTED);
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(HOSTED).origin, quotaSize: 1 });
  await open(page, file("big.bas", "10 REM mine\n"), projectFile("docs/images/guess5-1.jpg"));
  await expect(page.locator("#alarm")).toContainText("cannot keep big: its store is full");
  expect(`${await saved(page)}`).toBe("10 REM mine\n");
});

test("a file that is no program is refused by name, and the open one stays", async ({ page }) => {
  await load(page, "10 REM mine");
  await open(page, file("quick.bas", 'DECLARE SUB Go ()\nCLS\nPRINT "hi"\nEND\n'));
  await expect(status(page)).toContainText(/Cannot open quick.bas: .*no line number/);
  await expect(editor(page)).toHaveText("10 REM mine");
});

test("unfinished text is saved as it stands", async ({ page }) => {
  await visit(page);
  await page.click("#new");
  await page.keyboard.type("My game\nPRINT");
  expect(`${await saved(page, "")}`).toBe("My game\nPRINT");
});

test("another code page reads an opened file again, and saving names what it lacks", async ({ page }) => {
  const choose = async (codepage: string) => {
    await page.click("#show-settings");
    await page.selectOption("#codepage", codepage);
    await page.keyboard.press("Escape");
  };
  await visit(page);
  await open(page, file("da.bas", Buffer.from('10 PRINT "\x84\x80"\r\n', "latin1")));
  await expect(editor(page)).toContainText("äÇ");
  await choose("866");
  await expect(editor(page)).toContainText("ДА");
  await editor(page).pressSequentially("5 REM\n");
  await choose("437");
  await saved(page, "dos");
  await expect(editor(page)).toContainText("ДА");
  await expect(status(page)).toContainText("■ stands in");
});

test("a chained program is mended in its place", async ({ page }) => {
  const editOther = async (name: string) => {
    await page.click("#show-save");
    await page.locator("#files").getByRole("button", { name: "Edit" }).click();
    await expect(status(page)).toContainText(`Opened ${name}`);
  };
  await visit(page);
  await open(page, file("a.bas", '10 CHAIN "B"'), file("b.bas", "10 PRINT 1"));
  await expect(status(page)).toContainText("with 1 file");
  await editOther("B.BAS");
  await editor(page).press("Control+End");
  await page.keyboard.type("\n20 PRINT 2");
  await editOther("A.BAS");
  await expect(page.locator("#own li")).toHaveCount(1);
  await page.click("#run");
  await expect(screen(page)).toHaveText("1 2");
});

test("a data file is replaced only with consent", async ({ page }) => {
  await load(page, '10 OPEN "I",1,"N.DAT":INPUT#1,N:PRINT N');
  await open(page, file("n.dat", "1"));
  await expect(status(page)).toContainText("Added as data");
  const [question] = await Promise.all([page.waitForEvent("dialog"), open(page, file("n.dat", "2"))]);
  await question.dismiss();
  await page.click("#run");
  await expect(screen(page)).toHaveText("1");
});

test("a deleted program stays deleted, though it was writing a file", async ({ page }) => {
  await run(page, '10 OPEN "O",1,"N":N=N+1:PRINT#1,N:CLOSE:LOCATE 1,1:PRINT "busy":GOTO 10');
  await expect(screen(page)).toHaveText("busy");
  await page.click("#show-shelf");
  page.once("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "Delete test" }).dispatchEvent("click");
  await open(page, file("next.bas", "10 PRINT 2"));
  await expect(status(page)).toContainText("Opened next.bas");
  await page.click("#run");
  await expect(screen(page)).toHaveText("2");
  await page.click("#show-shelf");
  await expect(page.locator("#own a")).toHaveText([/^next/]);
});
