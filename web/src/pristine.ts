// The page as it came, from which a shared page is made.

export const pristine = document.documentElement.cloneNode(true) as HTMLElement;
