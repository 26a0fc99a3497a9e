import { html } from 'lit/html.js';
import { icon } from '../ui/icon';
import { TOOL_IDS, type ToolId, TOOLS } from './catalogue';

export function rail(current: ToolId, choose: (tool: ToolId) => void) {
  const button = (id: ToolId) => {
    const { label, key, does } = TOOLS[id];
    return html`<button
      type="button"
      class="tool"
      data-tool=${id}
      title="${label} (${key}): ${does}"
      aria-keyshortcuts=${key}
      aria-pressed=${id === current}
      @click=${() => choose(id)}
    >
      ${icon(TOOLS[id].icon)}<span>${label}</span>
    </button>`;
  };
  return (['Use', 'Draw', 'Rig'] as const).map(
    (group) =>
      html`<div class="tool-group" role="group" aria-label=${group}>
        <h2 class="overline" aria-hidden="true" ?hidden=${group === 'Use'}>${group}</h2>
        ${TOOL_IDS.filter((id) => TOOLS[id].group === group).map(button)}
      </div>`,
  );
}
