import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

/** Every screen reads the database, so a gallery of links must not fetch them all ahead. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

/** A stranger's address: a link only if it is a web page's, and one that learns nothing of Pagekin. */
export function OutsideLink({ url }: { url: string }): ReactNode {
  if (!/^https?:\/\//i.test(url)) return <bdi>{url}</bdi>;
  return (
    <a href={url} target="_blank" rel="noreferrer nofollow" className="hover:text-ink hover:underline">
      <bdi>{url}</bdi>
    </a>
  );
}

export function shortUrl(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, '').replace(/\/$/, '');
}
