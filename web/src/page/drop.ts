/** Takes files that are dropped anywhere on the page, and shows that it will. */
export function acceptDrops(take: (files: File[]) => void): void {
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
    take([...(event.dataTransfer?.files ?? [])]);
  });
}

/** Returns the function that opens the browser's file chooser. */
export function filePicker(take: (files: File[]) => void): () => void {
  const accept = '.json,.jsonc,application/json';
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple: true, hidden: true });
  input.addEventListener('change', () => {
    take([...(input.files ?? [])]);
    input.value = ''; // Or the same file could not be chosen again.
  });
  document.body.append(input);
  return () => input.click();
}
