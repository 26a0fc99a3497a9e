// The script of live.html. _live.py answers it.

/** @typedef {{ x: number, y: number, scale: number, mesh: boolean }} View */

const image = /** @type {HTMLImageElement} */ (document.querySelector('img'));
const notice = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));

/** @param {'first' | 'fitted'} which @returns {Promise<View>} */
const fetchView = async (which) => (await fetch(which)).json();

let view = await fetchView('first');
let paused = false;
let ended = false;
let drawing = false;
let stale = false;

/** Asks for one picture at a time, and so skips the frames that come faster than that. */
async function redraw() {
  stale = true;
  if (drawing) return;
  drawing = true;
  try {
    while (stale && !ended) {
      stale = false;
      const query = new URLSearchParams(Object.entries(view).map(([key, value]) => [key, String(value)]));
      const response = await fetch(`picture?${query}`);
      if (!response.ok) continue;
      const before = image.src;
      image.src = URL.createObjectURL(await response.blob());
      URL.revokeObjectURL(before);
    }
  } catch {
    end();
  }
  drawing = false;
}

function end() {
  ended = true;
  notice.textContent = 'The view has ended.';
}

/** @param {Partial<View>} change */
function look(change) {
  view = { ...view, ...change };
  void redraw();
}

/** In pixels of the picture. @param {number} right @param {number} up */
const move = (right, up) => look({ x: view.x + right * view.scale, y: view.y + up * view.scale });

/** @type {Partial<Record<string, () => unknown>>} */
const keys = {
  arrowleft: () => move(-60, 0),
  arrowright: () => move(60, 0),
  arrowup: () => move(0, 60),
  arrowdown: () => move(0, -60),
  '+': () => look({ scale: view.scale / 1.25 }),
  '=': () => keys['+']?.(),
  '-': () => look({ scale: view.scale * 1.25 }),
  f: async () => look({ ...(await fetchView('fitted')), mesh: view.mesh }),
  r: async () => look({ ...(await fetchView('first')), mesh: view.mesh }),
  x: () => look({ mesh: !view.mesh }),
  ' ': () => {
    paused = !paused;
    notice.textContent = paused ? 'Paused.' : '';
    return fetch(paused ? 'pause' : 'resume', { method: 'POST' });
  },
  escape: () => fetch('close', { method: 'POST' }).finally(end),
};

addEventListener('keydown', (event) => {
  const act = keys[event.key.toLowerCase()];
  if (!act || ended || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
image.addEventListener('wheel', (event) => {
  event.preventDefault();
  look({ scale: view.scale * 1.002 ** event.deltaY });
});
image.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
  const magnified = image.naturalWidth / image.width;
  if (buttons) move(-movementX * magnified, movementY * magnified);
});

try {
  await fetch('resume', { method: 'POST' });
  for (let frame = -1; !ended;) {
    /** @type {number} */
    const latest = await (await fetch(`next?after=${frame}`)).json();
    if (latest !== frame) void redraw();
    frame = latest;
  }
} catch {
  end();
}

export {};
