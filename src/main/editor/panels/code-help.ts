import { type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, gutter, GutterMarker, keymap } from '@codemirror/view';
import { h } from '../../code/element.ts';

export interface Breakpoint {
  readonly line: number;
  /** Why it cannot stop, if it cannot. */
  readonly hindrance?: string;
}

class Dot extends GutterMarker {
  constructor(private readonly hindrance: string | undefined) {
    super();
  }

  override eq(other: Dot): boolean {
    return other.hindrance === this.hindrance;
  }

  override toDOM(): Node {
    return this.hindrance
      ? h('span', { class: 'breakpoint hollow', title: this.hindrance }, '○')
      : h('span', { class: 'breakpoint' }, '●');
  }
}

const shown = StateEffect.define<readonly Breakpoint[]>();

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { changes, effects, state: { doc } }) {
    const breakpoints = effects.find((effect) => effect.is(shown))?.value as readonly Breakpoint[] | undefined;
    if (!breakpoints) return old.map(changes);
    const present = breakpoints.filter(({ line }) => line <= doc.lines);
    return RangeSet.of(
      present.map(({ line, hindrance }) => new Dot(hindrance).range(doc.line(line).from)),
      true,
    );
  },
});

export const showBreakpoints = (view: EditorView, breakpoints: readonly Breakpoint[]): void =>
  view.dispatch({ effects: shown.of(breakpoints) });

export const cursorLine = ({ state }: EditorView): number => state.doc.lineAt(state.selection.main.head).number;

/** A gutter for breakpoints. A click, or F9, asks to toggle one. */
export function breakpointGutter(toggle: (line: number) => void): Extension {
  return [
    dots,
    keymap.of([{ key: 'F9', run: (view) => (toggle(cursorLine(view)), true) }]),
    gutter({
      class: 'cm-breakpoints',
      markers: ({ state }) => state.field(dots),
      domEventHandlers: { mousedown: ({ state }, { from }) => (toggle(state.doc.lineAt(from).number), true) },
    }),
  ];
}
