// Starts the page, follows its address, and connects the buttons that belong to no other part.

// First, since other modules draw in the page as they load.
import "./pristine";
import { facts } from "#core";
import { boot } from "./core";
import { lay, layNew, reread, showTitle, work } from "./desk";
import { connectDialogs } from "./dialogs";
import { find, pickFiles } from "./dom";
import { view } from "./editor";
import { addPages, openFiles } from "./opening";
import { isParcel, unwrap } from "./parcel";
import { connectPlayer, run } from "./player";
import { newProgram } from "./program";
import { listBundled, listOwn } from "./shelf";
import { causeOf, say, sayFailed, show, trying } from "./stage";
import { unstored, Work, works } from "./work";

/** A link or a bundled game is a new work each time, so it never takes the place of the visitor's own. */
async function followAddress(): Promise<void> {
  // Some mail programs escape the sign.
  const word = location.hash.slice(1).replace(/%3D/i, "=") || find("shared").textContent;
  const wishes = new URLSearchParams(word);
  const [name, id] = [wishes.get("play"), wishes.get("own")];
  lay(new Work(newProgram("untitled")));
  void refreshShelf();
  if (id) {
    const own = await trying("open your program", () => Work.own(id));
    if (!own) throw new Error("That program is not kept in this browser. Share makes a link for others.");
    lay(own);
    if (own.scan && !own.scan.recovered) await reread(() => ({}));
  } else if (name) {
    const bundled = facts().programs.find((program) => program.name === name.toLowerCase());
    if (!bundled) throw new Error(`There is no bundled program ${name}.`);
    lay(new Work(newProgram(bundled.name, bundled.listing)));
    await run(work);
  } else if (isParcel(word)) {
    lay(new Work(await trying("open the shared program", () => unwrap(word))));
    await run(work);
  }
}

function refreshShelf(): Promise<void> {
  return listOwn((id) => {
    if (id !== work.id) return;
    work.discard();
    history.replaceState(null, "", "#new");
    lay(new Work(newProgram("untitled")));
  });
}

function afterStoring(): void {
  if (work.isOwn && location.hash !== `#own=${work.id}`) history.replaceState(null, "", `#own=${work.id}`);
  const failed = [...unstored].find(({ failure }) => failure !== undefined);
  const isFull = failed?.failure instanceof DOMException && failed.failure.name === "QuotaExceededError";
  const cause = isFull ? "its store is full. Delete some under Programs, or" : `${causeOf(failed?.failure)}. So`;
  find("alarm").textContent = failed
    ? `This browser cannot keep ${failed.program.name}: ${cause} use Save before you leave.`
    : "";
  if (!find("shelf").hidden) void refreshShelf();
}

function connectButtons(): void {
  find("run").onclick = () => run(work);
  find("open").onclick = find("open-any").onclick = () => pickFiles(openFiles);
  find("take-photo").onclick = () => pickFiles(openFiles, true);
  find("add-page").onclick = () => pickFiles(addPages);
  find("pages").onchange = () => reread(() => ({ pages: find("pages", "input").value.trim() }));
  find("name").oninput = () => {
    work.change({ name: find("name", "input").value.trim() || "untitled" });
    showTitle();
  };
  find("new").onclick = () => {
    layNew(new Work(newProgram("untitled")));
    find("listing").scrollIntoView({ block: "nearest" });
    view.focus();
  };
  find("show-screen").onclick = () => show("screen");
  find("show-scan").onclick = () => show("scan");
  find("show-shelf").onclick = () => {
    show("shelf");
    return refreshShelf();
  };
  // A link to where the page already is changes no address.
  find("shelf").onclick = ({ target }) => {
    if ((target as Element).closest("a")?.hash === location.hash) void followAddress();
  };
}

function connectWindow(): void {
  addEventListener("hashchange", ({ newURL }) => {
    // The event comes late, and a program that was stored meanwhile has put its own address back.
    history.replaceState(null, "", newURL);
    return followAddress();
  });
  addEventListener("keydown", (event) => {
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void run(work);
    else if (event.key === "F8" && !event.defaultPrevented)
      find(find("next-doubt").hidden ? "next-fault" : "next-doubt").click();
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void openFiles([...event.dataTransfer.files]);
    });
  }
  addEventListener("beforeunload", (event) => {
    if ([...unstored].some(({ failure }) => failure !== undefined)) event.preventDefault();
  });
  works.addEventListener("stored", afterStoring);
  works.addEventListener("copied", () => say("Another tab has changed this program, so this tab goes on with a copy."));
}

// Whatever fails, its cause is shown.
addEventListener("unhandledrejection", ({ reason }) => sayFailed(causeOf(reason)));

void trying("start in this browser", boot).then(() => {
  listBundled();
  connectPlayer();
  connectDialogs();
  connectButtons();
  connectWindow();
  return followAddress();
});
