import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Page } from '@/lib/schemas';
import { FAILURES } from '@/lib/snapshot/outcome';
import { apiUrl } from '../_client/api';
import { LabelOrGuess } from './category';
import { Link, shortUrl } from './link';
import { PageTypeText } from './page-type';
import { Spinner } from './status';

/** When there is no capture to show, `state` says why: it is a stage or an outcome. */
export function Thumbnail({ captureId, state = 'waiting' }: { captureId: string | null; state?: string }): ReactNode {
  const frame = 'aspect-4/3 w-full bg-sunken';
  // The capture of an old evaluation may be gone. As a background, it then leaves no broken image.
  if (captureId)
    return (
      <span
        className={`${frame} block bg-cover bg-top`}
        style={{ backgroundImage: `url(${apiUrl(`/captures/${captureId}/thumbnail`)})` }}
      />
    );
  const failure = FAILURES[state as keyof typeof FAILURES];
  return (
    <span className={`${frame} flex flex-col items-center justify-center gap-1.5 text-xs text-muted`}>
      {failure || state === 'ok' ? <ImageOff aria-hidden /> : <Spinner />}
      {failure ?? (state === 'ok' ? 'No screenshot was kept' : 'Waiting to render')}
    </span>
  );
}

interface CardFace {
  picture: ReactNode;
  title: string | null;
  name: string;
  left: ReactNode;
  right?: ReactNode;
}

export function CardBody({ picture, title, name, left, right }: CardFace): ReactNode {
  return (
    <>
      {picture}
      <span className="flex flex-col gap-0.5 border-t px-2.5 py-2 text-left">
        <bdi className="truncate font-medium">{title || shortUrl(name)}</bdi>
        <bdi className="truncate text-xs text-muted">{shortUrl(name)}</bdi>
        <span className="mt-1 flex flex-wrap items-center justify-between gap-x-2 text-xs">
          {left}
          <span className="max-w-full truncate text-muted tabular-nums">{right}</span>
        </span>
      </span>
    </>
  );
}

export const CARD = 'card block w-full min-w-0 overflow-hidden transition hover:border-edge hover:shadow-sm';

/** For a button that is one of several to choose from. */
export const CHOICE_CARD = `${CARD} aria-pressed:border-accent aria-pressed:ring-2 aria-pressed:ring-accent/30`;

export function Card({ href, ...face }: CardFace & { href: string }): ReactNode {
  return (
    <Link href={href} className={CARD}>
      <CardBody {...face} />
    </Link>
  );
}

export function PageCard({ page, right }: { page: Page; right?: ReactNode }): ReactNode {
  const { id, cover, failure, title, name, pageType } = page;
  const picture = (
    <span className="relative block">
      <Thumbnail captureId={cover} state={failure?.outcome} />
      {cover && failure && (
        <span className="absolute inset-x-0 bottom-0 border-t bg-surface px-2.5 py-1 text-xs text-bad">
          Last capture failed: {FAILURES[failure.outcome]}
        </span>
      )}
    </span>
  );
  return (
    <Card
      href={`/pages/${id}`}
      picture={picture}
      title={title}
      name={name}
      left={<LabelOrGuess page={page} />}
      right={right ?? (pageType && <PageTypeText pageType={pageType} />)}
    />
  );
}
