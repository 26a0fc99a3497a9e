import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { read, repositoryPath } from '../wasm/support';
import { PAGES, proseOf } from './pages';

/** As GitHub makes them of the headings. */
function anchorsOf(page: string): string[] {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
}

/** Paths from the top of the repository. */
function linksOf(page: string): { file: string; anchor?: string }[] {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return Array.from(prose.matchAll(/(?:\]\(|<img src=")(?!https?:)([^)"]+)/g), ([, target]) => {
    const [file, ...anchor] = target.split('#');
    return { file: file ? join(dirname(page), file) : page, anchor: anchor.at(0) };
  });
}

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(repositoryPath(file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ file }) => file)];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

test('every task of ./run that a page names exists', () => {
  const tasksIn = (text: string) => Array.from(text.matchAll(/\.\/run ([a-z-]+)/g), ([, task]) => task);
  const tasks = tasksIn(execFileSync(repositoryPath('run'), ['help'], { encoding: 'utf8' }));
  expect(tasks).toEqual(expect.arrayContaining(PAGES.flatMap((page) => tasksIn(read(page).toString()))));
});
