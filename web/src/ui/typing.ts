/** Blurs the focused field, which commits its text. Returns that field. */
export function leaveField(): HTMLElement | undefined {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  field.blur();
  return field;
}
