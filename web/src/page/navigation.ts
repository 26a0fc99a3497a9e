import { html } from 'lit/html.js';
import { valueOf } from '../ui/choice';
import { type Example, examples } from './gallery';

/** The example that the address names, or the first. */
export function addressedExample(): Example {
  return examples.find(({ name }) => location.hash === `#${name}`) ?? examples[0];
}

/** A list for wide screens and a menu for narrow ones. Both only change the address. */
export function navigation(current: Example) {
  const link = (example: Example) =>
    html`<li><a href="#${example.name}" aria-current=${example === current}>${example.title}</a></li>`;
  const option = (example: Example) =>
    html`<option value=${example.name} .selected=${example === current}>${example.title}</option>`;
  return html`
    <ul>
      ${examples.map(link)}
    </ul>
    <select aria-label="Example" @change=${(event: Event) => (location.hash = valueOf(event))}>
      ${examples.map(option)}
    </select>
  `;
}
