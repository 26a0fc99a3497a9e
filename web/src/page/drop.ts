import './drop.css';

/** Takes files that are dropped anywhere on the page, and shows that it will. */
export function acceptDrops(take: (files: File[], target: EventTarget | null) => void): void {
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') ?? false;
  const highlight = (on: boolean) => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (highlight(hasFiles(event))) event.preventDefault();
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...(event.dataTransfer?.files ?? [])], event.target);
  });
}

/** Elsewhere on the page, a table is a mask. */
export function areMeasurements(files: File[], target: EventTarget | null): boolean {
  const isOnPlots = target instanceof Element && target.closest('#plots, #fit-panel') !== null;
  return isOnPlots && files.every(({ name }) => /\.(csv|tsv|txt|dat|xlsx?)$/i.test(name));
}

/** Takes a pasted picture, or pasted SVG, unless a text field has a use for what is pasted. */
export function acceptPastes(take: (files: File[]) => void): void {
  addEventListener('paste', (event) => {
    const { clipboardData, target } = event;
    const text = clipboardData?.getData('text/plain') ?? '';
    const inField = target instanceof Element && target.closest('input, textarea, [contenteditable]');
    if (inField && text !== '') return;
    const drawings = /^\s*<[^]*?<\/svg>\s*$/.test(text) ? [new File([text], 'drawing.svg')] : [];
    const files = drawings.length > 0 ? drawings : [...(clipboardData?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    take(files);
  });
}

/** Returns the function that opens the browser's file chooser. */
export function filePicker(
  take: (files: File[]) => void,
  accept = '.json,.jsonc,image/*,.npy,.csv,.tsv,.txt,.msh,.obj,.node,.ele',
): () => void {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple: true, hidden: true });
  input.addEventListener('change', () => {
    take([...(input.files ?? [])]);
    input.value = ''; // Or the same file could not be chosen again.
  });
  document.body.append(input);
  return () => input.click();
}
