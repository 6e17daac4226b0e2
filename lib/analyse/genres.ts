/** The genres that the starter model knows. This file imports nothing, so that screens can use it. */
export const STARTER_GENRES: { name: string; description: string }[] = [
  { name: 'article', description: 'One piece of writing: a news story, blog post, guide, review or recipe.' },
  { name: 'collection', description: 'A shop’s range of products, usually a grid with prices and filters.' },
  { name: 'documentation', description: 'A manual, an API reference, a technical tutorial or a help page.' },
  { name: 'forum', description: 'A discussion among users: a thread, or a question and its answers.' },
  { name: 'listing', description: 'An index of other pages: a news front, an archive, a directory, search results.' },
  { name: 'product', description: 'One thing for sale, with its price, pictures and details.' },
  { name: 'service', description: 'A business presenting what it offers: a landing, features or pricing page.' },
];
