import { readdirSync } from 'node:fs';
import { read, repositoryPath } from '../wasm/support';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(repositoryPath('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

export function blocksOf(page: string): { language: string; code: string }[] {
  return Array.from(read(page).toString().matchAll(FENCED), ([, language, code]) => ({ language, code }));
}

export function codeIn(page: string, language: string): string[] {
  return blocksOf(page).flatMap((block) => (block.language === language ? [block.code] : []));
}

export function proseOf(page: string): string {
  return read(page).toString().replace(FENCED, '');
}
