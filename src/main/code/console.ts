import { placeOfWarning } from '../../shared/warnings.ts';
import type { Actor, Stage } from '../index.ts';
import { h } from './element.ts';

const MOST_LINES = 200;
const LONGEST_LINE = 2000;

type Kind = 'print' | 'warning' | 'fault';

interface Line {
  readonly who: string;
  readonly text: string;
  readonly kind: Kind;
  count: number;
  element?: HTMLElement;
}

/** The latest prints, warnings and faults. It touches the page once a frame, and counts repeats in place. */
export class Console {
  readonly element = h('div', {
    class: 'console',
    role: 'log',
    'aria-label': 'Console',
    tabindex: '0',
    part: 'console',
    'data-empty': 'What scripts print appears here.',
  });
  private lines: Line[] = [];
  private due = false;

  /** The warnings about `unseen` are left out. */
  listen(stage: Stage, unseen?: () => Actor | undefined): void {
    stage.on('print', ({ actor, text }) => this.add(actor.name, text));
    stage.on('fault', ({ actor, file, line, message, from }) =>
      this.add(actor.name, `${from ? `${from.file}:${from.line}: in ` : ''}${file}:${line}: ${message}`, 'fault'),
    );
    stage.on('restart', ({ actor }) => this.add(actor.name, 'starts again, on a new worker', 'fault'));
    const warned = new Set<string>();
    stage.on('warning', (warning) => {
      const { actor, file, line, message } = warning;
      if (warned.has(placeOfWarning(warning)) || (actor && actor === unseen?.())) return;
      warned.add(placeOfWarning(warning));
      this.add(actor?.name ?? '', `${file}${line ? `:${line}` : ''}: warning: ${message}`, 'warning');
    });
  }

  clear(): void {
    this.lines = [];
    this.element.replaceChildren();
  }

  /** Keeps only the prints. */
  forgetProblems(): void {
    for (const { kind, element } of this.lines) if (kind !== 'print') element?.remove();
    this.lines = this.lines.filter(({ kind }) => kind === 'print');
  }

  add(who: string, given: string, kind: Kind = 'print'): void {
    const text = given.length > LONGEST_LINE ? `${given.slice(0, LONGEST_LINE)}…` : given;
    const last = this.lines.at(-1);
    const twin =
      kind === 'fault'
        ? this.lines.findLast((line) => line.kind === kind && line.text === text)
        : last?.who === who && last.text === text && last;
    if (twin) twin.count++;
    else if (this.lines.push({ who, text, kind, count: 1 }) > MOST_LINES) this.lines.shift()!.element?.remove();
    if (!this.due) requestAnimationFrame(() => this.show());
    this.due = true;
  }

  private show(): void {
    const { element } = this;
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 30;
    this.due = false;
    for (const line of this.lines) {
      line.element ??= element.appendChild(
        h(
          'div',
          { class: line.kind },
          h('span', { class: 'who' }, line.who && `${line.who} `),
          line.text,
          h('span', { class: 'who' }),
        ),
      );
      if (line.count > 1) line.element.lastChild!.textContent = ` × ${line.count}`;
    }
    if (atEnd) element.scrollTop = element.scrollHeight;
  }
}
