// The columns of each command's Parquet file. They are the fields of its JSON.
import type { Fields, PageRecord, Post, Product } from '@/lib/segment/types';
import type { Column, Columns } from './parquet';

type ColumnsOf<Value> = Record<keyof Value, Column>;

const LINE: Columns = {
  position: 'count',
  id: 'text',
  input: 'text',
  outcome: 'text',
  message: 'text',
  finalUrl: 'text',
  notes: ['text'],
  pageType: { name: 'text', kind: 'text', confidence: 'number', unsure: 'flag', probabilities: 'chances' },
  rendered: 'flag',
};

const RECORD: ColumnsOf<PageRecord> = {
  title: 'text',
  url: 'text',
  image: 'text',
  price: 'text',
  amount: 'number',
  currency: 'text',
  date: 'text',
  text: 'text',
  box: { x: 'number', y: 'number', width: 'number', height: 'number' },
};

const PRODUCT: ColumnsOf<Product> = {
  name: 'text',
  price: 'number',
  currency: 'text',
  sku: 'text',
  brand: 'text',
  availability: 'text',
};

const FIELDS: ColumnsOf<Fields> = {
  authors: ['text'],
  published: 'text',
  modified: 'text',
  language: 'text',
  description: 'text',
  image: 'text',
  records: [RECORD],
  next: 'text',
  product: PRODUCT,
  posts: [{ author: 'text', published: 'text', text: 'text' } satisfies ColumnsOf<Post>],
};

export const COLUMNS = {
  extract: { ...LINE, title: 'text', genre: 'text', text: 'text', markdown: 'text', ...FIELDS },
  records: { ...LINE, records: [RECORD] },
  predict: {
    ...LINE,
    model: 'text',
    category: 'text',
    confidence: 'number',
    unsure: 'flag',
    unsureReason: 'text',
    noneOfThese: 'flag',
    probabilities: 'chances',
    neighbours: [
      {
        url: 'text',
        category: 'text',
        similarity: 'number',
        colour: 'text',
        title: 'text',
        pageId: 'text',
        captureId: 'text',
      },
    ],
    prediction: 'text',
  },
} satisfies Record<string, Columns>;
