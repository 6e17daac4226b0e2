import type { ReactNode } from 'react';
import { canCurate, load, loadCorpus, queryOf, type ScreenProps } from '@/app/_server/screen';
import { Empty } from '@/app/_ui/layout';
import { Refresh } from '@/app/_ui/refresh';
import { Bar, Notice, Working } from '@/app/_ui/status';
import { getEvaluation, getSpotCheck, listCorpora, listEvaluations } from '@/lib/use-cases';
import type { Evaluation } from '@/lib/schemas';
import { isUserError } from '@/lib/errors';
import { Headline } from './headline';
import { NewRun } from './new-run';
import { EvaluationView } from './report';
import { Runs } from './runs';
import { SideBySide } from './side-by-side';
import { TheRest } from './spot-check';

const SHOWN_RUNS = 30;

export default async function Dashboard(props: ScreenProps<'id'>): Promise<ReactNode> {
  const corpus = await loadCorpus((await props.params).id);
  const query = await queryOf(props);
  const curates = await canCurate();
  const { items: runs } = await load((db, actor) => listEvaluations(db, actor, corpus.id, { limit: SHOWN_RUNS }));
  // A colleague may have deleted a run that the address still names.
  const read = (id: string): Promise<Evaluation | null> =>
    load((db, actor) =>
      getEvaluation(db, actor, id).catch((error: unknown) => {
        if (isUserError(error) && error.kind === 'not-found') return null;
        throw error;
      }),
    );
  const asked = query.run ? await read(query.run) : undefined;
  const run = asked ?? runs.at(0);
  const others = await Promise.all(query.compare?.split(',').slice(0, SHOWN_RUNS).map(read) ?? []);
  const compared = others.filter((other) => other !== null);
  const [corpora, check] = await load((db, actor) =>
    Promise.all([listCorpora(db, actor), getSpotCheck(db, actor, corpus.id)]),
  );
  const testSets = corpora.filter(({ id, categories }) => id !== corpus.id && categories.length > 0);
  const start = curates && <NewRun corpus={corpus} others={testSets} />;
  const theRest = <TheRest corpus={corpus} check={check} curates={curates} />;

  if (!run) {
    return (
      <>
        {theRest}
        <Empty title="How well will it do on new sites?" actions={corpus.model.state !== 'lacking' && start}>
          {corpus.model.state === 'lacking'
            ? corpus.model.message
            : 'An evaluation trains on some sites and tests on the others. It shows how often the model is right, and which categories it confuses.'}
        </Empty>
      </>
    );
  }
  return (
    <>
      {(asked === null || others.includes(null)) && (
        <Notice tone="warn">A run that this link names has been deleted.</Notice>
      )}
      {corpus.sample && (
        <Notice>
          These pages are made up, so these figures only show how the screen works. They say nothing about Pagekin’s
          accuracy.
        </Notice>
      )}
      {check && theRest}
      {run.report?.headline && (
        <Headline text={run.report.headline}>
          {run.outdated && 'Labels have changed since this evaluation. '}
          {run.report.advice?.text}
        </Headline>
      )}
      {!check && theRest}
      {run.report ? <EvaluationView run={run} report={run.report} actions={start} /> : <Unfinished {...run} />}
      <Runs
        corpusId={corpus.id}
        runs={runs}
        shown={run}
        compared={compared.map(({ id }) => id)}
        curates={curates}
        actions={!run.report && start}
      />
      <SideBySide runs={[run, ...compared.filter(({ id }) => id !== run.id)]} />
      {runs.some(({ state }) => state === 'queued' || state === 'running') && <Refresh everyMs={600} />}
    </>
  );
}

function Unfinished({ state, message, progress }: Evaluation): ReactNode {
  if (state === 'failed') return <Notice tone="bad">This evaluation failed. {message}</Notice>;
  return (
    <div className="card flex flex-col items-center gap-3 px-4 py-20">
      <Working>{state === 'queued' ? 'Waiting for a worker…' : 'Evaluating…'}</Working>
      <div className="w-64">
        <Bar share={progress} />
      </div>
    </div>
  );
}
