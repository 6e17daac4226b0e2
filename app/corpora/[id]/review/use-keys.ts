import { useEffect, useEffectEvent, useRef } from 'react';
import { withNone } from '@/app/_client/labels';
import type { Corpus } from '@/lib/schemas';
import type { ReviewQueue } from './use-queue';

export const NUMBER_KEYS = [...'1234567890'];

export function useKeys({ categories }: Corpus, { current, decide, undo }: ReviewQueue): void {
  /** The control that Tab last moved to, while it keeps the focus. */
  const tabbedTo = useRef<EventTarget | null>(null);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (
      event.repeat ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest('dialog, input, select, textarea')
    )
      return;
    const key = event.key.toLowerCase();
    // Enter presses a control that was reached with Tab, but not one that a click or a closed dialog left in focus.
    const accepts = key === 'enter' && !(target.matches('a, button, summary') && tabbedTo.current === target);
    const choices = withNone(categories);
    const none = choices.pop();
    const suggested = current?.suggestion?.noneOfThese ? none : current?.suggestion?.category;
    const category = accepts ? suggested : key === 'n' ? none : choices[NUMBER_KEYS.indexOf(key)];
    if (category) decide(category);
    else if (key === 's') decide(null);
    else if (key === 'u') undo();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const controller = new AbortController();
    let tabbing = false;
    const noteInput = (event: Event): void => {
      tabbing = event instanceof KeyboardEvent && event.key === 'Tab';
    };
    const onFocus = ({ target }: FocusEvent): void => {
      tabbedTo.current = tabbing ? target : null;
    };
    for (const type of ['keydown', 'pointerdown']) document.addEventListener(type, noteInput, controller);
    document.addEventListener('keydown', onKey, controller);
    document.addEventListener('focusin', onFocus, controller);
    return () => controller.abort();
  }, []);
}
