// Finding and making elements. Text only ever enters the page as text.

type Elements = HTMLElementTagNameMap;

export function find<Tag extends keyof Elements = "div">(id: string, _tag?: Tag): Elements[Tag] {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as Elements[Tag];
}

export function make<Tag extends keyof Elements>(
  tag: Tag,
  properties: Partial<Elements[Tag]> = {},
  ...children: (Node | string)[]
): Elements[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(label: string, onclick: () => unknown): HTMLButtonElement {
  return make("button", { onclick }, label);
}

export function onToggle(toggle: HTMLElement, follow: (isOn: boolean) => void): void {
  toggle.onclick = () => {
    const isOn = toggle.getAttribute("aria-pressed") !== "true";
    toggle.setAttribute("aria-pressed", String(isOn));
    follow(isOn);
  };
}

export function pickFiles(take: (files: File[]) => unknown, fromCamera = false): void {
  const input = make("input", { type: "file", multiple: true, onchange: () => take([...(input.files ?? [])]) });
  if (fromCamera) {
    input.accept = "image/jpeg,image/png";
    input.setAttribute("capture", "environment");
  }
  input.click();
}

export function download(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
