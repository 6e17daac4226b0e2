import { expect, test } from 'vitest';
import { cleanName, nameKey } from '@/lib/formats/names';

test('cleanName keeps only what can be seen', () => {
  expect(cleanName('\ufeff Cafe\u0301\u0000 \t\n\u00a0menu\u200b ')).toBe('Café menu');
});

test('spellings of one name share a key', () => {
  expect(['News', 'news ', 'NEWS', 'ＮＥＷＳ'].map(nameKey)).toEqual(['news', 'news', 'news', 'news']);
  expect(nameKey('Straße')).toBe(nameKey('STRASSE'));
  expect(nameKey('résumé')).not.toBe(nameKey('resume'));
});
