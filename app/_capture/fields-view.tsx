import type { ReactElement, ReactNode } from 'react';
import { counted } from '@/lib/quantities';
import type { Content } from '@/lib/schemas';
import { Folded } from '../_ui/layout';
import { OutsideLink } from '../_ui/link';

const AVAILABILITY = {
  InStock: 'In stock',
  OutOfStock: 'Out of stock',
  PreOrder: 'Pre-order',
  BackOrder: 'Back order',
};

/** What the page says of itself. A field that it lacks is left out. */
export function FieldsView({ content }: { content: Content }): ReactNode {
  const { authors, published, modified, language, description, image, product, records, next, posts } = content;
  const price = product?.price?.toLocaleString('en-GB', { minimumFractionDigits: product.price % 1 ? 2 : 0 });
  const fields: [string, ReactElement | string | false | null | undefined][] = [
    [authors.length > 1 ? 'Authors' : 'Author', authors.join(', ')],
    ['Published', published && readable(published)],
    ['Modified', modified && readable(modified)],
    ['Language', language && `${new Intl.DisplayNames('en-GB', { type: 'language' }).of(language)} (${language})`],
    ['Product', product?.name],
    ['Price', price && `${price} ${product!.currency ?? '(the currency is not stated)'}`],
    ['Availability', product?.availability && AVAILABILITY[product.availability]],
    ['Brand', product?.brand],
    ['SKU', product?.sku],
    ['Listing', records.length > 0 && `${counted(records.length, 'record')}, under Records`],
    ['Next page', next && <OutsideLink url={next} />],
    ['Description', description],
    // Showing it would call its site from the reader's browser.
    ['Picture', image && <OutsideLink url={image}>Open</OutsideLink>],
  ];
  const known = fields.filter(([, value]) => value);
  return (
    <>
      {known.length > 0 && (
        <dl aria-label="Fields" className="card grid grid-cols-[auto_1fr] gap-x-4 gap-y-1 p-4">
          {known.map(([name, value]) => (
            <div key={name} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">
                <bdi>{value}</bdi>
              </dd>
            </div>
          ))}
        </dl>
      )}
      {posts.length > 0 && (
        <Folded label={counted(posts.length, 'post')}>
          <ol className="flex flex-col gap-2">
            {posts.map((post, at) => (
              <li key={at} className="wrap-anywhere">
                <bdi className="font-medium">{post.author ?? 'No name'}</bdi>{' '}
                <span className="text-muted">{post.published && readable(post.published)}</span>
                <p dir="auto" className="line-clamp-2">
                  {post.text}
                </p>
              </li>
            ))}
          </ol>
        </Folded>
      )}
    </>
  );
}

/** In the page's own time zone, so that the day is the one that its readers see. */
function readable(time: string): string {
  return time.replace(
    /T(\d\d:\d\d):\d\d(.*)/,
    (_, clock: string, zone: string) => ` ${clock} ${zone && `UTC${zone.replace(/Z|\+00:00/, '')}`}`,
  );
}
