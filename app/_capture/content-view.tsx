'use client';
import type { ReactNode } from 'react';
import type { Capture, Content } from '@/lib/schemas';
import { counted } from '@/lib/quantities';
import { useAnalysis, useParam } from '../_client/hooks';
import { CopyButton } from '../_ui/copy';
import { Section } from '../_ui/layout';
import { WhenAnalysed } from '../_ui/status';
import { Switch } from '../_ui/tabs';
import { FieldsView } from './fields-view';
import { Mark, ScreenshotView, SplitView } from './screenshot';

const FORMS = { text: 'Text', markdown: 'Markdown', pictures: 'With pictures' };

export function ContentView({ capture }: { capture: Capture }): ReactNode {
  const [wanted, setForm] = useParam('form');
  const chosen = wanted === 'markdown' || wanted === 'pictures' ? wanted : 'text';
  const form = chosen === 'text' ? 'text' : 'markdown';
  const analysis = useAnalysis<Content>(`/captures/${capture.id}/content`, { pictures: String(chosen === 'pictures') });
  const picture = (
    <ScreenshotView capture={capture}>
      {analysis.result?.boxes.map((box, index) => (
        <Mark key={index} box={box} />
      ))}
    </ScreenshotView>
  );
  return (
    <SplitView picture={picture} wide>
      <WhenAnalysed analysis={analysis} doing="Finding the main content">
        {(content) => (
          <Section
            title="Main content"
            hint={`${counted(content.text.match(/\S+/g)?.length ?? 0, 'word')}, read as the page type ${content.genre}`}
            actions={
              <>
                <Switch label="Form" options={FORMS} value={chosen} onChange={setForm} />
                <CopyButton text={content[form]} />
              </>
            }
          >
            <FieldsView content={content} />
            <div
              tabIndex={0}
              role="group"
              aria-label="Main content"
              dir="auto"
              className={`card max-h-[min(60vh,38rem)] overflow-y-auto p-4 wrap-anywhere whitespace-pre-wrap ${form === 'markdown' ? 'font-mono text-xs/5' : 'leading-6'}`}
            >
              {content[form] || (
                <span className="text-muted">This page has no main content that Pagekin can find.</span>
              )}
            </div>
          </Section>
        )}
      </WhenAnalysed>
    </SplitView>
  );
}
