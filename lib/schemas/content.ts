import { z } from 'zod';
import { AVAILABILITIES } from '@/lib/segment/types';
import { Box } from './common';

const text = z.string().nullable();
const Moment = text.describe('ISO 8601: a day, or a day and a time.');
const Currency = text.describe('An ISO 4217 code, where the page settles it.');

export const PageRecord = z
  .object({
    title: text,
    url: text,
    image: text,
    price: text.describe('The current one, as the page writes it.'),
    amount: z.number().nullable().describe('The price as a number. It is 0 for an item that the page calls free.'),
    currency: Currency,
    date: text.describe('YYYY-MM-DD where the day is certain, and otherwise as the page writes it.'),
    text: z.string(),
    box: Box.nullable().describe('Null from markup.'),
  })
  .meta({ id: 'Record' });
export type PageRecord = z.infer<typeof PageRecord>;

export const Content = z
  .object({
    title: z.string(),
    text: z.string(),
    markdown: z.string(),
    genre: z.string().describe('The page type that guided the extraction.'),
    boxes: z.array(Box).describe('Where the content is on the page. Empty from markup.'),
    authors: z.array(z.string()),
    published: Moment,
    modified: Moment,
    language: text.describe('A BCP 47 tag.'),
    description: text,
    image: text,
    records: z.array(PageRecord).describe('The main listing.'),
    next: text.describe('The address of the listing’s or the thread’s next page.'),
    product: z
      .object({
        name: text,
        price: z.number().nullable(),
        currency: Currency,
        sku: text,
        brand: text,
        availability: z.enum(AVAILABILITIES).nullable(),
      })
      .nullable(),
    posts: z.array(z.object({ author: text, published: Moment, text: z.string() })),
  })
  .meta({ id: 'Content' });
export type Content = z.infer<typeof Content>;
