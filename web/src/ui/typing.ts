/** Makes the field that is being typed in hand over its text, which it does when it loses the focus. Returns that field. */
export function leaveField(): HTMLElement | undefined {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
  field.blur();
  return field;
}
