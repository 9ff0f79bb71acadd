// Save, Share and Settings.

import { facts } from "#core";
import { tools } from "./core";
import { work } from "./desk";
import { button, counted, download, find, make, pickFiles } from "./dom";
import { recheck } from "./editor";
import { addDataFiles, editFile, followCodepage } from "./opening";
import { wrap } from "./parcel";
import { adjust } from "./player";
import { pristine } from "./pristine";
import { withFile } from "./program";
import { say, sayFailed, trying } from "./stage";

const CHOICES = ["machine", "speed", "caps", "codepage"] as const;
/** Messages and mail may cut a longer link. */
const LONG_LINK = 8000;

function listFiles(): void {
  const files = work.program.files.filter(([name]) => !name.endsWith("\\"));
  const items = files.map(([name, bytes]) => {
    const open = button("Edit", async () => {
      await editFile(new File([bytes], name));
      find("save", "dialog").close();
    });
    open.hidden = !/\.(BAS|ASC)$/.test(name);
    const discard = button("Delete", () => {
      if (confirm(`Delete ${name}?`)) work.change({ files: withFile(work.program.files, name) });
      listFiles();
    });
    const label = make("span", {}, name, make("small", {}, counted(bytes.length, "byte")));
    return make(
      "li",
      {},
      label,
      open,
      button("Save", () => download(name, bytes)),
      discard,
    );
  });
  find("files").replaceChildren(...(items.length > 0 ? items : [make("li", {}, make("small", {}, "None yet."))]));
}

async function saveAs(form: string): Promise<void> {
  const { name, listing, options } = work.program;
  const { file, obstacles, notes } = form
    ? await trying(`convert ${name}`, () => tools().converted(listing, form, options))
    : { file: listing, obstacles: [], notes: [] };
  download(`${name}.bas`, file);
  find("save", "dialog").close();
  if (obstacles.length > 0)
    sayFailed(...obstacles.map((obstacle) => `${name}.bas is saved, but ${obstacle}`), ...notes);
  else say(`Saved ${name}.bas.`, ...notes);
}

async function share(): Promise<void> {
  const { program } = work;
  const parcel = await trying(`share ${program.name}`, () => wrap(program));
  const [field, note] = [find("link", "input"), find("link-note")];
  field.value = new URL(`#${parcel}`, location.href).href;
  note.textContent = `${field.value.length} characters${field.value.length > LONG_LINK ? ", which a message may cut short" : ""}`;
  if (location.protocol === "file:") note.append("; it leads to this file, so send a friend the HTML file instead");
  find("copy-link").onclick = async () => {
    field.select();
    const copy = async () => navigator.clipboard.writeText(field.value);
    note.textContent = await copy().then(
      () => "copied",
      () => "the browser does not allow it; copy the link from below",
    );
  };
  find("save-page").onclick = () => {
    pristine.querySelector("#shared")?.replaceChildren(parcel);
    download(`${program.name}.html`, `<!doctype html>\n${pristine.outerHTML}`, "text/html");
    find("share", "dialog").close();
  };
  find("share", "dialog").showModal();
}

function showSettings(): void {
  const { options, files, input } = work.program;
  find("input").replaceChildren(new Option("The keyboard", ""), ...files.map(([name]) => new Option(name, name)));
  find("input", "select").value = files.some(([name]) => name === input) ? input : "";
  for (const choice of CHOICES) find(choice, "select").value = options[choice];
  find("double", "input").checked = options.double;
  find("settings", "dialog").showModal();
}

async function takeSettings({ target }: Event): Promise<void> {
  const options = { ...work.program.options, double: find("double", "input").checked };
  for (const choice of CHOICES) options[choice] = find(choice, "select").value || options[choice];
  work.change({ options, input: find("input", "select").value });
  adjust(options);
  recheck();
  if (target === find("codepage")) await followCodepage();
}

export function connectDialogs(): void {
  find("show-save").onclick = () => {
    listFiles();
    find("save", "dialog").showModal();
  };
  for (const form of find("forms").querySelectorAll("button")) form.onclick = () => saveAs(form.value);
  find("add-files").onclick = () => pickFiles((files) => addDataFiles(files).then(listFiles));
  find("show-share").onclick = share;
  find("codepage").append(...facts().codepages.map((number) => new Option(String(number))));
  find("show-settings").onclick = showSettings;
  find("settings").onchange = takeSettings;
}
