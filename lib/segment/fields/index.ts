// What a page says of itself. Declared values are held against what it shows, and a field that is in doubt is null.
import type { ChosenContent } from '../content';
import { recordsOf } from '../records';
import type { Fields, KnownType } from '../types';
import { authorsOf } from './authors';
import { Declared } from './declared';
import { languageOf } from './language';
import { nextOf } from './next';
import { bylineOf, TEXT_TYPE, WORK, type FieldPage } from './page';
import { postsOf } from './posts';
import { productOf } from './product';
import { timesOf } from './times';

export function fieldsOf(content: ChosenContent, type: KnownType): Fields {
  const { snapshot, tree, pageType, resolve } = content;
  const declared = new Declared(snapshot, tree);
  const language = languageOf(content, declared);
  const page: FieldPage = {
    ...content,
    declared,
    language: language ?? '',
    isText: TEXT_TYPE.test(pageType),
    byline: bylineOf(content),
  };
  const posts = pageType === 'forum' ? postsOf(page) : [];
  const records = recordsOf(snapshot, type);
  const { published, modified } = timesOf(page, posts[0]?.published ?? undefined);
  const works = declared.ofType(WORK).concat(declared.ofType(/^Product/));
  const images = [
    ...declared.meta('og:image og:image:url og:image:secure_url twitter:image twitter:image:src'),
    ...works.flatMap((work) => declared.textsIn(work, 'image', 'url')),
  ];
  const descriptions = [
    ...declared.meta('description og:description twitter:description'),
    ...works.flatMap((work) => declared.textsIn(work, 'description')),
  ];
  return {
    authors: posts[0]?.author ? [posts[0].author] : authorsOf(page),
    published,
    modified,
    language,
    description: descriptions[0] ?? null,
    image: images.map((address) => resolve(address, { element: 0 })).find(Boolean) ?? null,
    records,
    next: records.length + posts.length > 0 ? nextOf(page) : null,
    product: productOf(page),
    posts,
  };
}
